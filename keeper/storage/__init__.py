"""Files: reading them, saving them safely, and finding them."""
