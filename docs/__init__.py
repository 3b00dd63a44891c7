"""The manual. It ships with Keeper, so that F1 works offline."""
