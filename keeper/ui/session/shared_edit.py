"""An edit of a hero's sheet that is made in their fight too. Each has its own Undo for it."""

from pathlib import Path


class SharedEdit:
    """Remembers where the edit has been undone or redone apart, so that none happens twice."""

    def __init__(self, text: str, run: str) -> None:
        self.text = text
        self.run = run
        self._ahead: set[Path] = set()

    def note_reversed_in(self, path: Path) -> None:
        """Note that the other file's own Undo or Redo has reversed its part of the edit."""
        self._ahead ^= {path}

    def catch_up_with(self, path: Path) -> bool:
        """Return whether that file has taken this Undo or Redo already. It counts only once."""
        is_ahead = path in self._ahead
        self._ahead.discard(path)
        return is_ahead
