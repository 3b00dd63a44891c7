"""Brightline on screen."""
