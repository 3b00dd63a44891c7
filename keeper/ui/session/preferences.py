"""The settings, saved as they change."""

from pathlib import Path

from keeper.storage.settings import load_settings, save_settings

MOST_RECENT = 10


class Preferences:
    def __init__(self) -> None:
        self.settings = load_settings()

    def remember(self, **changes: object) -> bool:
        """Whether they will still hold at the next start."""
        if (settings := self.settings.but(**changes)) == self.settings:
            return True
        self.settings = settings
        return save_settings(settings)

    def note_recent(self, path: Path) -> None:
        others = [each for each in self.settings.recent if each != str(path)]
        self.remember(last_open=str(path), recent=(str(path), *others)[:MOST_RECENT])

    def follow_move(self, old: Path, new: Path) -> None:
        def moved(given: str) -> str:
            path = Path(given)
            return str(new / path.relative_to(old)) if given and path.is_relative_to(old) else given

        settings = self.settings
        self.remember(last_open=moved(settings.last_open), recent=list(map(moved, settings.recent)))

    def note_library(self, root: Path) -> None:
        if str(root) not in (seen := self.settings.libraries_seen):
            self.remember(libraries_seen=(str(root), *seen)[:MOST_RECENT])

    def has_seen(self, root: Path) -> bool:
        used = any(Path(each).is_relative_to(root) for each in self.settings.recent)
        return used or str(root) in self.settings.libraries_seen
