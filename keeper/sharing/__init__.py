"""Ways in and out of Keeper that need both files and printing."""
