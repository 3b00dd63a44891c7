"""Making, installing and updating homebrew."""
