"""One module for each kind of action, with its offer, its obstacle and its handler."""
