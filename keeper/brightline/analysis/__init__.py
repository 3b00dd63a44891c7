"""Odds, worked out exactly."""
