"""The dialogs and cards in which a hero is built with points."""
