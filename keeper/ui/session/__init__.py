"""What the window's parts share: the open documents, the library and the settings."""
