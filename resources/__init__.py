"""Data that ships with Keeper."""
