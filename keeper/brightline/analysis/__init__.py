"""Exact odds, and what is built on them: ratings, advice and the forecast."""
