"""Which file is meant by a character: the one in the same campaign, or in the rest of the library.

A scope is named by its folder. That is a campaign's, or the library's for all that is in none.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.core.identity import Identified, identity_of, same_character
from keeper.kinds import SavedFile
from keeper.storage.campaigns import campaign_folder
from keeper.storage.safe_write import FileError


class Listed(NamedTuple):
    """A character's or an encounter's file, which is no sync's copy of another."""

    path: Path
    kind: str
    id: str
    name: str
    # Its id, or else the one that its name implies.
    identity: str


# Gives the files of one kind that Keeper knows of. It has at least those in that scope.
Listing = Callable[[str, Path], Sequence[Listed]]


class Scopes:
    """Finds characters' files within a campaign, or within the rest of the library."""

    def __init__(self, library: Path, listing: Listing, read: Callable[[Path], SavedFile]) -> None:
        self.library = library
        self.listing = listing
        self.read = read
        self._campaigns: dict[Path, Path | None] = {}

    def forget(self) -> None:
        """Look at the disk again for which folders are campaigns."""
        self._campaigns.clear()

    def campaign_of(self, path: Path) -> Path | None:
        """Return the folder of the campaign that a file is in, if it is in one."""
        if (folder := path.parent) not in self._campaigns:
            self._campaigns[folder] = campaign_folder(folder)
        return self._campaigns[folder]

    def scope_of(self, path: Path) -> Path | None:
        """Return the scope that a file is in. One outside the library and any campaign has none."""
        if campaign := self.campaign_of(path):
            return campaign
        return self.library if path.is_relative_to(self.library) else None

    def scope_for(self, path: Path) -> Path:
        """Return the scope in which the encounter at that path looks for its heroes."""
        return self.campaign_of(path) or self.library

    def name_of(self, scope: Path) -> str:
        """Return "your library" for the library, or else the name of the campaign's folder."""
        return "your library" if scope == self.library else scope.name

    def files_of(self, character: Identified, scope: Path) -> list[Path]:
        """Return the files in a scope that have this character's id.

        One who was typed without an id is also known by name, as their file may have gained one.
        """
        listed = self.listing(character.kind, scope)
        identity = identity_of(character)
        found = [e for e in listed if e.identity == identity and self._is_in(e, scope)]
        if not found and not character.id:
            found = [e for e in listed if same_character(e, character) and self._is_in(e, scope)]
        return sorted(each.path for each in found)

    def _is_in(self, listed: Listed, scope: Path) -> bool:
        return self.scope_of(listed.path) == scope

    def hero_at(self, path: Path, character: Identified) -> Hero | None:
        """Return what a file holds, if it can be read and is that hero."""
        try:
            kept = self.read(path)
        except FileError:
            # The encounter names each hero whose file it can't find.
            return None
        return kept if isinstance(kept, Hero) and same_character(kept, character) else None

    def _candidates(self, encounter: Path, combatant: Combatant) -> list[Path]:
        """Return the files that may be a combatant's: the chosen one, or else those in scope."""
        campaign = self.campaign_of(encounter)
        in_scope = self.files_of(combatant.character, campaign or self.library)
        if not combatant.file:
            return in_scope
        chosen = Path(os.path.normpath(encounter.parent / combatant.file))
        place = self.campaign_of(chosen)
        # The choice may date from before a copy or a move. It never reaches into another campaign,
        # nor out of this one for a hero who has a file here.
        return in_scope if place != campaign and (place or in_scope) else [chosen]

    def hero_files(
        self, path: Path, encounter: Encounter, only: Sequence[Combatant] | None = None
    ) -> dict[int, tuple[Path, Hero]]:
        """Return each hero's file and what it holds, by key. One with none, or two, is left out.

        `path` is the encounter's own file. With `only`, just those combatants are looked up.
        """
        found: dict[int, tuple[Path, Hero]] = {}
        taken: set[Path] = set()
        for each in encounter.heroes if only is None else only:
            files = self._candidates(path, each)
            is_plain = len(files) == 1 and files[0] not in taken
            if is_plain and (hero := self.hero_at(files[0], each.character)):
                found[each.key] = (files[0], hero)
                taken.add(files[0])
        return found

    def reference_to(self, file: Path, hero: Hero, encounter: Path) -> str:
        """Return the path that an encounter needs to find a hero's file, or "" if the id will do.

        It is relative to the encounter's folder if both are in one scope, and otherwise absolute.
        """
        scope = self.scope_for(encounter)
        if self.scope_of(file) != scope or not encounter.is_relative_to(scope):
            return "" if self.files_of(hero, scope) == [file] else str(file)
        if set(self.files_of(hero, scope)) <= {file}:
            return ""
        return Path(os.path.relpath(file, encounter.parent)).as_posix()
