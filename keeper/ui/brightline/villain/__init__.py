"""Stat blocks."""
