"""Burn Bryte on screen."""
