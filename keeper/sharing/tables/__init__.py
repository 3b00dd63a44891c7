"""Villains in and out of spreadsheets."""
