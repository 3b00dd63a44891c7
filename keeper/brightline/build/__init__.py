"""From a hero's choices to their numbers, costs and caps."""
