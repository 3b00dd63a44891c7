"""The settings, saved as they change."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from keeper.storage.settings import load_settings, save_settings

MOST_RECENT = 10


class Preferences(QObject):
    """The user's settings, which are saved whenever they change."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settings = load_settings()

    def remember(self, **changes: object) -> bool:
        """Change and save those settings. Return False if they couldn't be saved."""
        settings = self.settings.but(**changes)
        if settings == self.settings:
            return True
        self.settings = settings
        self.changed.emit()
        return save_settings(settings)

    def note_recent(self, path: Path) -> None:
        """Put a file first in Open recent, and make it the one to reopen at the next start."""
        others = [each for each in self.settings.recent if each != str(path)]
        self.remember(last_open=str(path), recent=(str(path), *others)[:MOST_RECENT])

    def follow_move(self, old: Path, new: Path) -> None:
        """Update the remembered paths after a file or a folder has moved."""

        def after_move(given: str) -> str:
            """Return where a remembered path is now."""
            path = Path(given)
            return str(new / path.relative_to(old)) if given and path.is_relative_to(old) else given

        settings = self.settings
        self.remember(
            last_open=after_move(settings.last_open), recent=list(map(after_move, settings.recent))
        )

    def note_library(self, root: Path) -> None:
        """Remember that a library has been used at that path."""
        if str(root) not in (seen := self.settings.libraries_seen):
            self.remember(libraries_seen=(str(root), *seen)[:MOST_RECENT])

    def has_seen(self, root: Path) -> bool:
        """Return whether a library has ever been used at that path."""
        used = any(Path(each).is_relative_to(root) for each in self.settings.recent)
        return used or str(root) in self.settings.libraries_seen
