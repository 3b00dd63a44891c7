"""The hero that a phone sheet carries."""

from html.parser import HTMLParser
from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.sharing.phone import frame
from keeper.storage.file_format import MOST_BYTES, decode
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about


class _Finder(HTMLParser):
    """Collects in `found` the text of the element that holds the hero's file."""

    inside = False
    found = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.inside = ("id", frame.CARRIED) in attrs

    def handle_endtag(self, tag: str) -> None:
        self.inside = False

    def handle_data(self, data: str) -> None:
        if self.inside:
            self.found += data


def files_in_page(path: Path) -> list[SavedFile]:
    """Return the hero that a phone sheet carries, or raise if the page has none."""
    with errors_about(path):
        data = read_bytes(path, 2 * MOST_BYTES)
        finder = _Finder()
        # Any other page, however large, is refused without being parsed.
        if frame.CARRIED.encode() in data:
            finder.feed(data.decode(errors="surrogateescape"))
        if not finder.found:
            raise KeeperError("This page carries no hero. Only one of Keeper's phone sheets does.")
        return [decode(finder.found.encode(errors="surrogateescape"))]
