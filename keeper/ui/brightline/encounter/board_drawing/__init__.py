"""The painters that the GM's board and the player view share."""
