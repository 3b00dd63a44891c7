"""Seats: each player's hero, live on their own phone."""
