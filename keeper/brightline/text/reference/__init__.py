"""Brightline's rules to read. Whatever the engine holds as data is taken from there."""
