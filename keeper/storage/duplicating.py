"""Duplicating files, folders and campaigns, and deciding who each duplicate is."""

import shutil
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path

from keeper.brightline.content import authoring
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.burnbryte.character import Character
from keeper.core.identity import identity_of
from keeper.core.record import LONGEST_NAME, name_ending_in
from keeper.kinds import SavedFile
from keeper.storage import file_names, organise
from keeper.storage.adventures import ADVENTURE_FILE, SceneFile, scenes_of, set_order
from keeper.storage.campaigns import CAMPAIGN_FILE, campaign_folder
from keeper.storage.copies import original_of
from keeper.storage.files import load, save
from keeper.storage.folders import is_json
from keeper.storage.library import add_to, with_fresh_id
from keeper.storage.safe_write import FileError, errors_about
from keeper.storage.scene_pictures import carry_pictures
from keeper.storage.sendings import as_received, as_sent

# The folder of the campaign that a file is in, or None outside every campaign.
Scope = Path | None


def duplicate_of(kept: SavedFile, new_id: str | None = None, *, renamed: bool = True) -> SavedFile:
    """Return the duplicate of one record, under that id or else a fresh one.

    If `renamed`, its name ends in " (copy)". A character who keeps their id counts as a received
    copy, and any other loses their lineage.
    """
    if new_id is None:
        new_id = with_fresh_id(kept).id
    copy = authoring.with_id(kept, new_id) if isinstance(kept, Pack) else kept.but(id=new_id)
    if isinstance(copy, Hero | Character):
        is_same_person = new_id == kept.id
        copy = as_received(as_sent(copy)) if is_same_person else copy.but(lineage=None)
    return copy.but(name=name_ending_in(kept.name, " (copy)")) if renamed else copy


class Duplication:
    """One use of Duplicate. Call `make_folders`, and then `write` for each file that it returns.

    Heroes whose campaign is duplicated keep their ids: they are the same people at another table.
    Everything else gets a fresh id, and encounters follow the heroes duplicated with them.
    """

    def __init__(self, chosen: Sequence[Path], read: Callable[[Path], SavedFile] = load) -> None:
        """Prepare to duplicate the chosen files and folders. None may be inside another."""
        self._chosen = dict.fromkeys(chosen)
        self._read = read
        self._names = file_names.FreeNames()
        self._scope_of = cache(campaign_folder)
        self._fresh_ids: dict[tuple[Scope, str, str], str] = {}
        self._files: list[Path] = []
        # The new folder for each that is duplicated, at any depth.
        self.folders: dict[Path, Path] = {}
        # The duplicate of each chosen file and folder, as far as they have been made.
        self.made: list[Path] = []

    def make_folders(self) -> list[Path]:
        """Make the new folders, empty, and return every file that is to be duplicated."""
        for path in self._chosen:
            if path.is_dir():
                folders, files = organise.copy_folders(path)
                self.folders |= folders
                self.made.append(folders[path])
                self._files += files
            else:
                self._files.append(path)
        # Campaigns first, so that a hero is never left outside one, under their original's id.
        return sorted(self._files, key=lambda each: each.name != CAMPAIGN_FILE)

    def write(self, path: Path) -> None:
        """Write one file's duplicate. Inside a new folder it has the file name that it had."""
        kept = self._record_at(path)
        folder = self.folders.get(path.parent)
        if folder and path.name == ADVENTURE_FILE:
            self._write_order(path.parent, folder)
            return
        if kept is None:
            self._copy_bytes(path, folder)
            return
        copy = duplicate_of(kept, self._id_for(path, kept), renamed=folder is None)
        if isinstance(copy, Encounter):
            copy = self._with_duplicated_heroes(copy, self._scope_of(path.parent))
        carry_pictures(kept, path, (folder or path.parent) / path.name)
        if folder is None:
            self.made.append(add_to(path.parent, copy, names=self._names))
            return
        if isinstance(copy, Campaign) and path.parent in self._chosen:
            copy = copy.but(name=folder.name[-LONGEST_NAME:])
        save(folder / path.name, copy)

    def _write_order(self, adventure: Path, folder: Path) -> None:
        """Give a duplicated adventure its original's order, under its own scenes' ids."""
        paths = scenes_of(adventure, self._read)
        set_order(folder, [SceneFile(each, self._id_for(each, self._read(each))) for each in paths])

    def _record_at(self, path: Path) -> SavedFile | None:
        """Return what the file holds, or None if it is damaged or isn't one of Keeper's.

        Raise FileError if the system fails to read it.
        """
        try:
            return self._read(path) if is_json(path.name) else None
        except FileError as fault:
            if fault.may_pass:
                raise
            return None

    def _copy_bytes(self, path: Path, folder: Path | None) -> None:
        """Copy a file as it is into that folder, or else beside itself under a free name."""
        with errors_about(path):
            if folder:
                shutil.copy2(path, folder / path.name)
            else:
                beside = self._names.claim(path.parent, path.stem, path.suffix)
                shutil.copy2(path, beside)
                self.made.append(beside)

    def _id_for(self, path: Path, kept: SavedFile) -> str:
        """Return the id of a file's duplicate, which is the same each time it is asked for.

        A character whose whole campaign is duplicated keeps their id. Anything else gets a fresh
        one.
        """
        scope = self._scope_of(path.parent)
        if isinstance(kept, Hero | Character) and scope in self.folders:
            return kept.id
        # A sync's copy gets the same id as its original, and so is still known for a copy.
        who = (scope, kept.kind, kept.id or str(original_of(path, kept, self._read) or path))
        if who not in self._fresh_ids:
            self._fresh_ids[who] = with_fresh_id(kept).id
        return self._fresh_ids[who]

    @cached_property
    def _hero_ids(self) -> dict[tuple[Scope, str], str]:
        """The id of each hero's duplicate, by the original's scope and identity."""
        ids = {}
        for path in self._files:
            try:
                kept = self._record_at(path)
            except FileError:
                # It gets no duplicate, and `write` reports that when its turn comes.
                continue
            if isinstance(kept, Hero):
                ids[self._scope_of(path.parent), identity_of(kept)] = self._id_for(path, kept)
        return ids

    def _with_duplicated_heroes(self, encounter: Encounter, scope: Scope) -> Encounter:
        """Return an encounter that names its heroes' duplicates, where they have any."""
        if scope in self.folders:
            return encounter
        combatants = []
        for each in encounter.combatants:
            original = (scope, identity_of(each.character))
            if each.is_hero and (new_id := self._hero_ids.get(original)):
                each = each.but(character=each.character.but(id=new_id), file="")
            combatants.append(each)
        return encounter.but(combatants=combatants)
