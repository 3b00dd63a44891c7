"""Drawing the player view. Sizes follow the window, because it is read from across a room."""
