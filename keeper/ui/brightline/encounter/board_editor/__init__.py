"""Making a board: bringing in a picture or a map, fitting its grid, and drawing on it."""
