"""Rules: a game's reference, to search, browse and follow links in."""
