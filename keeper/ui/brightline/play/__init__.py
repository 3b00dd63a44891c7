"""Rolls, attacks and hits, on any page."""
