"""The skill rules of Burn Bryte, as values and functions."""
