"""Preparing and running a fight."""
