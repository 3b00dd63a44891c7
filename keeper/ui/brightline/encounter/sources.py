"""The files that an encounter's copies came from."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path, PurePath

from keeper.brightline.model.encounter import MOST_COPIES, Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character
from keeper.storage.summaries import COMBATANTS, Summary
from keeper.ui.session.session import Session


class Sources:
    """Made for one job, because it looks through the library once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_id: dict[str, list[Summary]] = defaultdict(list)
        for each in session.documents.summaries_of(*COMBATANTS):
            self._by_id[identity_of(each)].append(each)

    def source_of(self, path: Path) -> str:
        """Within the library if it can be, so that it holds when the library moves."""
        root, path = self._session.library.root, self._session.library.listed_as(path)
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)

    def copies_of(self, path: Path, character: Hero | Villain) -> list[str]:
        own = str(self._session.library.listed_as(path))
        names = {each.name for each in self._by_id[identity_of(character)] if each.path != own}
        return sorted(names)[:MOST_COPIES]

    def _moved(self, combatant: Combatant) -> list[Summary]:
        """Where it may have gone. Another combatant's file or a mere copy never counts."""
        copy, file_name = combatant.character, PurePath(combatant.source).name
        found = [each for each in self._by_id[identity_of(copy)] if not each.is_copy]
        namesakes = [each for each in found if each.name == copy.name]
        if not combatant.source:
            return namesakes or found
        unchanged = [each for each in namesakes if Path(each.path).name == file_name]
        return unchanged or [each for each in found if each.name not in combatant.copies]

    def _holding(self, path: Path, combatant: Combatant) -> Hero | Villain | None:
        try:
            kept = self._session.documents.peek(path)
        except KeeperError:
            # The preview names everyone whose file wasn't found.
            return None
        if isinstance(kept, Hero | Villain) and same_character(kept, combatant.character):
            return kept
        return None

    def originals(self, encounter: Encounter) -> dict[int, tuple[Path, Hero | Villain]]:
        """By key: the file where it was, or else the only one that it can have become."""
        found = {}
        for each in encounter.combatants:
            path = self._session.library.root / each.source
            if each.source and (kept := self._holding(path, each)):
                found[each.key] = (self._session.library.listed_as(path), kept)
        claimed = {str(path) for path, _ in found.values()}
        for each in encounter.combatants:
            if each.key not in found and (each.source or each.is_hero):
                moved = [Path(e.path) for e in self._moved(each) if e.path not in claimed]
                if len(moved) == 1 and (kept := self._holding(moved[0], each)):
                    found[each.key] = (moved[0], kept)
        return found

    def relinked(self, encounter: Encounter) -> Encounter:
        """With each hero's source as it is now, so that two encounters' can be compared."""
        now = {key: self.source_of(path) for key, (path, _) in self.originals(encounter).items()}
        return encounter.but(
            combatants=[
                each.but(source=now[each.key]) if each.is_hero and each.key in now else each
                for each in encounter.combatants
            ]
        )
