"""Whole fights, played thousands of times from tables that the engine fills."""
