"""The packs that are installed: the files in the library's Packs folder."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.authoring import pack_problems
from keeper.brightline.pack import Pack
from keeper.core.errors import KeeperError
from keeper.storage.files import load
from keeper.storage.summaries import Stamp, walk


class Installed(NamedTuple):
    path: Path
    pack: Pack
    problems: tuple[str, ...]
    # The pack with the same id that is used in its place.
    twin: Pack | None = None


class Packs:
    def __init__(self, folder: Path, edited: Callable[[], dict[str, Pack]] = dict) -> None:
        """`edited` gives those that are open, by path: they may be ahead of their files."""
        self.folder, self._edited = folder, edited
        self._read: dict[str, tuple[Stamp | Pack, Installed | None]] = {}

    def _one(self, path: str, pack: object) -> Installed | None:
        try:
            pack = pack or load(path)
        except KeeperError:
            # The library lists it as damaged, with the reason.
            return None
        return (
            Installed(Path(path), pack, tuple(pack_problems(pack)))
            if isinstance(pack, Pack)
            else None
        )

    def listing(self) -> list[Installed]:
        found: list[Installed] = []
        edited = self._edited()
        for path, stamp in sorted(
            (each for each in walk(str(self.folder)) if each[1]), key=lambda e: (len(e[0]), e[0])
        ):
            mark = edited.get(path) or stamp
            assert mark
            if path not in self._read or self._read[path][0] != mark:
                self._read[path] = (mark, self._one(path, edited.get(path)))
            if each := self._read[path][1]:
                if twin := next((other for other in found if other.pack.id == each.pack.id), None):
                    clash = (
                        f"{twin.path.name} is a copy of the same pack, and is used in its place."
                    )
                    each = each._replace(problems=(clash, *each.problems), twin=twin.pack)
                found.append(each)
        return found
