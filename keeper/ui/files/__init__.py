"""Opening, saving and getting back a file."""
