"""One module for each kind of play effect, named after the power or Edge that is known for it."""
