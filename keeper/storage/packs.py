"""The packs that are installed: the files in the library's Packs folder."""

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
    path: Path
    pack: Pack
    problems: tuple[str, ...]
    # The pack with the same id that is used in its place.
    twin: Pack | None = None


class Packs:
    def __init__(
        self,
        library: Path,
        opened: Callable[[], dict[str, SavedFile]] = dict,
        switched_off: Callable[[], Collection[str]] = tuple,
        is_unread: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`opened` gives the open documents, by path: they may be ahead of their files.

        `is_unread` tells of files that are known to be slow or failing, and so are left alone.
        """
        self._is_unread = is_unread
        self.folder = library / FOLDERS[Pack]
        self._opened, self._switched_off = opened, switched_off
        self._read: dict[str, tuple[Stamp | Pack, Installed | None]] = {}

    def _read_one(self, path: str, mark: Stamp | Pack) -> None:
        try:
            pack = mark if isinstance(mark, Pack) else load(Path(path), patient=False)
        except FileError as fault:
            # The library lists it with the reason. One that is only busy stays as it was.
            if not fault.may_pass:
                self._read[path] = (mark, None)
            return
        problems = tuple(authoring.pack_problems(pack)) if isinstance(pack, Pack) else ()
        installed = Installed(Path(path), pack, problems) if isinstance(pack, Pack) else None
        self._read[path] = (mark, installed)

    def listing(self) -> list[Installed]:
        found: list[Installed] = []
        edited = {path: each for path, each in self._opened().items() if isinstance(each, Pack)}
        files = (e for e in walk(self.folder) if not isinstance(e, FileError) and is_json(e.name))
        # The shortest name first, so that an original is used and never its copy.
        for entry in sorted(files, key=lambda each: (len(each.path), each.path)):
            path = entry.path
            mark = edited.get(path) or stamp_of(entry)
            is_news = path not in self._read or self._read[path][0] != mark
            if is_news and (path in edited or not self._is_unread(path)):
                self._read_one(path, mark)
            if each := self._read.get(path, (None, None))[1]:
                if twin := next((other for other in found if other.pack.id == each.pack.id), None):
                    clash = (
                        f"{twin.path.name} is a copy of the same pack, and is used in its place."
                    )
                    each = each._replace(problems=(clash, *each.problems), twin=twin.pack)
                found.append(each)
        return found

    def in_use(self, campaign: Campaign | None = None) -> list[Pack]:
        sound = (each.pack for each in self.listing() if not each.problems)
        if campaign:
            return [pack for pack in sound if pack.id in campaign.packs]
        return [pack for pack in sound if pack.id not in self._switched_off()]
