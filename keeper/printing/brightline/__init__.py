"""Brightline, laid out."""
