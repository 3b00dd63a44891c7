"""Keeper: an offline character keeper for Brightline."""

__version__ = "3.0.0"
