"""Burn Bryte, laid out."""
