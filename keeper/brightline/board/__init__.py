"""Squares, sight and fog on an encounter's board."""
