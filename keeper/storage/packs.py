"""The packs that are installed: the files in the library's Packs folder."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.content import authoring
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.pack import Pack
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage.files import load
from keeper.storage.folders import is_json, walk
from keeper.storage.safe_write import FileError
from keeper.storage.summaries import Stamp, stamp_of


class Installed(NamedTuple):
    """A pack's file in the library, with any problems that keep it from being used."""

    path: Path
    pack: Pack
    problems: tuple[str, ...]
    # The pack with the same id that is used in its place.
    twin: Pack | None = None


def _marked_if_twin(installed: Installed, earlier: list[Installed]) -> Installed:
    """Return an installed pack, with a problem added if an earlier one has the same id."""
    twin = next((other for other in earlier if other.pack.id == installed.pack.id), None)
    if twin is None:
        return installed
    clash = f"{twin.path.name} is a copy of the same pack, and is used in its place."
    return installed._replace(problems=(clash, *installed.problems), twin=twin.pack)


class Packs:
    """The installed packs, each read again only when its file changes."""

    def __init__(
        self,
        library: Path,
        opened: Callable[[], dict[str, SavedFile]] = dict,
        switched_off: Callable[[], Collection[str]] = tuple,
        is_unread: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """Prepare to list a library's packs. Nothing is read until they are asked for.

        `opened` gives the open documents, by path: they may be ahead of their files.
        `is_unread` tells of files that are known to be slow or failing, and so are left alone.
        """
        self._is_unread = is_unread
        self.folder = library / FOLDERS[Pack]
        self._opened = opened
        self._switched_off = switched_off
        self._read: dict[str, tuple[Stamp | Pack, Installed | None]] = {}

    def _read_one(self, path: str, mark: Stamp | Pack) -> None:
        """Remember the pack at a path. `mark` is the file's stamp, or the pack itself if open."""
        try:
            pack = mark if isinstance(mark, Pack) else load(Path(path), patient=False)
        except FileError as fault:
            # The library lists it with the reason. One that is only busy stays as it was.
            if not fault.may_pass:
                self._read[path] = (mark, None)
            return
        installed = None
        if isinstance(pack, Pack):
            installed = Installed(Path(path), pack, tuple(authoring.pack_problems(pack)))
        self._read[path] = (mark, installed)

    def _installed_at(self, entry: os.DirEntry[str], edited: Pack | None) -> Installed | None:
        """Return the pack in a file, or its `edited` form. It is read again only if it changed."""
        path = entry.path
        mark = edited or stamp_of(entry)
        has_changed = path not in self._read or self._read[path][0] != mark
        if has_changed and (edited or not self._is_unread(path)):
            self._read_one(path, mark)
        _, installed = self._read.get(path, (None, None))
        return installed

    def listing(self) -> list[Installed]:
        """Return every installed pack. A second pack with one id has that as a problem."""
        found: list[Installed] = []
        edited = {path: each for path, each in self._opened().items() if isinstance(each, Pack)}
        files = (e for e in walk(self.folder) if not isinstance(e, FileError) and is_json(e.name))
        # The shortest name first, so that an original is used and never its copy.
        for entry in sorted(files, key=lambda each: (len(each.path), each.path)):
            if installed := self._installed_at(entry, edited.get(entry.path)):
                found.append(_marked_if_twin(installed, found))
        return found

    def in_use(self, campaign: Campaign | None = None) -> list[Pack]:
        """Return the packs without problems that the campaign, or else the settings, have on."""
        sound = (each.pack for each in self.listing() if not each.problems)
        if campaign:
            return [pack for pack in sound if pack.id in campaign.packs]
        return [pack for pack in sound if pack.id not in self._switched_off()]
