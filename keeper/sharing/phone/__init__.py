"""The phone sheet: one HTML file that plays a hero and loads nothing."""
