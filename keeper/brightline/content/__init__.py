"""What comes with Keeper, and what homebrew adds."""
