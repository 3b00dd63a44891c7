"""Keeper: an offline character keeper for Brightline."""

__version__ = "1.0.0"
