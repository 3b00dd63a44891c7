"""The board on screen: its view, its painters and the tools that work on it."""
