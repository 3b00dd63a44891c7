"""An encounter's board on paper and as a picture."""
