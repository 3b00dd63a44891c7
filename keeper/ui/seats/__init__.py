"""The window's side of seats."""
