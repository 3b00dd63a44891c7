"""The characters and fights that the window knows of, for finding one by its id."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.identity import identity_of
from keeper.kinds import SavedFile
from keeper.storage import disk_listing
from keeper.storage.files import load
from keeper.storage.safe_write import errors_about
from keeper.storage.scopes import Listed, Scopes
from keeper.ui.session.library_index import LibraryIndex

if TYPE_CHECKING:
    from keeper.ui.session.document import Document

# By their size on disk. It is enough for a long adventure and its party, with portraits.
MOST_BYTES_REMEMBERED = 32 * 2**20


class KnownFiles:
    """The files that `scopes` searches: the library's, open ones, and an outside campaign's."""

    def __init__(
        self, library: LibraryIndex, opened: Callable[[], Iterable[Document[Any]]]
    ) -> None:
        self._library = library
        self._opened = opened
        self.scopes = Scopes(library.root, self._listing, self._read)
        self._listed: dict[tuple[str, Path], dict[Path, Listed]] = {}
        self._remembered: dict[Path, tuple[tuple[int, ...], SavedFile]] = {}
        self._sizes: dict[Path, int] = {}

    def forget(self, *_: object) -> None:
        """Drop the cached listings, so that the next search looks at which files there are."""
        self._listed.clear()
        self.scopes.forget()

    def _read(self, path: Path) -> SavedFile:
        """Return what a file holds: its open document's, or else read from disk if it has changed.

        Raise FileError if it can't be read.
        """
        for document in self._opened():
            if document.path == path:
                stored: SavedFile = document.stored
                return stored
        with errors_about(path):
            facts = path.stat()
        stamp = (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)
        if path not in self._remembered or self._remembered[path][0] != stamp:
            if sum(self._sizes.values()) >= MOST_BYTES_REMEMBERED:
                self._remembered.clear()
                self._sizes.clear()
            self._remembered[path] = (stamp, load(path))
            self._sizes[path] = facts.st_size
        return self._remembered[path][1]

    def _on_disk(self, kind: str, scope: Path) -> Iterable[Listed]:
        """Yield the saved files of that kind, less sync copies and encounters that hold no hero.

        These are the library's, and also those under `scope` if that folder is outside it.
        """
        for each in self._library.summaries.values():
            is_wanted = each.category != "encounter" or each.holds_heroes
            if each.kind == kind and is_wanted and not each.is_copy:
                yield Listed(Path(each.path), kind, each.id, each.name, identity_of(each))
        if not scope.is_relative_to(self._library.root):
            yield from disk_listing.listed_under(kind, scope)

    def _listing(self, kind: str, scope: Path) -> list[Listed]:
        """Return the files of that kind, with each open one as it stands now."""
        if (kind, scope) not in self._listed:
            self._listed[kind, scope] = {each.path: each for each in self._on_disk(kind, scope)}
        found: dict[Path, Listed | None] = dict(self._listed[kind, scope])
        for document in self._opened():
            if document.stored.kind == kind:
                summary = self._library.summaries.get(str(document.path))
                if not (summary and summary.is_copy):
                    found[document.path] = disk_listing.listed(document.path, document.stored)
        return list(filter(None, found.values()))
