"""A hero's page."""
