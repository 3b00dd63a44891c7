"""Sheets for paper, a chat or a terminal."""
