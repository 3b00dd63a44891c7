"""The rules of Brightline, as values and functions."""
