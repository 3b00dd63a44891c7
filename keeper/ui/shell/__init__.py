"""The main window, which puts the other parts together."""
