"""Keeper's JSON: from bytes to a record, and back."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from keeper.core.caching import Same
from keeper.core.errors import LONGEST_QUOTE, KeeperError, unknown
from keeper.core.record import Record
from keeper.core.words import id_of
from keeper.kinds import KINDS, SavedFile
from keeper.storage import typed_json, validation_messages
from keeper.storage.pictures import resolve_pictures, share_pictures
from keeper.storage.upgrades import FORMAT_VERSION, Tree, upgrade

MOST_BYTES = 32 * 2**20
MOST_VALUES = 120_000
# A little more than a full log.
LOG_ENTRIES_KEPT = 3_200
# A wall on a board, which is one value with two commas inside it.
_WALL = re.compile(rb'"[-0-9.]{1,12},[-0-9.]{1,12} [-0-9.]{1,12},[-0-9.]{1,12}"')


class ForeignFile(KeeperError):
    """Good JSON that belongs to some other program."""


def _marks_in(data: bytes) -> int:
    """Return how many commas and opening brackets there are, or any number over the limit."""
    # `replace` gets past a portrait ten times as fast as `count`, and can stop at the limit.
    left = (len(data.replace(mark, b"", MOST_VALUES + 1)) for mark in (b",", b"[", b"{"))
    return sum(len(data) - each for each in left)


def values_in(data: bytes) -> int:
    """Estimate how many values some JSON holds by counting punctuation, as parsing is slow."""
    if (marks := _marks_in(data)) <= MOST_VALUES:
        return marks
    return _marks_in(_WALL.sub(b"", data, MOST_VALUES))


def _refuse_if_huge(data: bytes) -> None:
    """Raise KeeperError if the JSON has too many bytes or too many values."""
    if len(data) > MOST_BYTES:
        raise KeeperError(f"It is larger than the limit of {MOST_BYTES // 2**20} MB.")
    if len(data) > MOST_VALUES and values_in(data) > MOST_VALUES:
        raise KeeperError(f"It holds more than the limit of {MOST_VALUES:,} values.")


def parse(data: bytes) -> Any:
    """Return the JSON in a saved or typed file's bytes, or raise with a plain reason."""
    _refuse_if_huge(data)
    if not data or data.isspace():
        raise KeeperError("The file is empty.")
    if data.startswith(b"%PDF-"):
        raise ForeignFile(
            "This is a PDF. “keeper import” gets the files out of one that Keeper made."
        )
    if not data[0] and not data.strip(b"\0"):
        raise KeeperError("The file holds only zero bytes, as a crash or a failed sync can leave.")
    return typed_json.read(data)


def from_tree(found: Any) -> SavedFile:
    """Upgrade and validate parsed JSON, and return its record. This changes `found`.

    Raise ForeignFile if it is another program's, and KeeperError if it is invalid or too new.
    """
    if not isinstance(found, dict):
        raise ForeignFile("This isn't a Keeper file: it has no “kind”.")
    kind = id_of(str(found.get("kind", ""))[:LONGEST_QUOTE])
    version = found.get("version")
    # Before the kind is judged, because a newer Keeper may have kinds that this one lacks.
    if kind in KINDS or (type(version) is int and kind.startswith(("bright", "burn"))):
        found["kind"] = kind
        upgrade(found)
    if kind not in KINDS:
        fault = KeeperError if type(version) is int and "name" in found else ForeignFile
        if not kind:
            raise fault("This isn't a Keeper file: it has no “kind”.")
        raise fault(f"kind: {unknown('kind of file', kind, KINDS)}")
    resolve_pictures(found)
    try:
        kept: SavedFile = KINDS[kind].model.model_validate(found)
    except ValidationError as error:
        raise KeeperError(
            validation_messages.validation_message(error, KINDS[kind].model, found)
        ) from None
    return kept


def _json_bytes(tree: Tree) -> bytes:
    """Return JSON laid out as Keeper saves it."""
    return to_json(tree, indent=2) + b"\n"


def decode(data: bytes, find_pictures: Callable[[Tree], None] | None = None) -> SavedFile:
    """Return the record in a file's bytes, or raise a `KeeperError` that says what is wrong.

    `find_pictures` changes its JSON values first.
    """

    def record_in(tree: Any) -> SavedFile:
        if find_pictures and isinstance(tree, dict):
            find_pictures(tree)
        return from_tree(tree)

    _refuse_if_huge(data)
    # Bytes that are just as Keeper writes them hold no key twice, and can skip the slower reading.
    # That reading also finds any fault again, and says what it is.
    with suppress(ValueError, KeeperError):
        if _json_bytes(tree := from_json(data)) == data:
            return record_in(tree)
    return record_in(parse(data))


# These fields default to None, which means something other than being empty.
SAVED_WHEN_EMPTY = frozenset({"prepared", "fixed_loadout"})


def _without_empties(value: Any) -> Any:
    """Return JSON without the empty texts and lists that are their fields' defaults."""
    if isinstance(value, list):
        return [each if type(each) is str else _without_empties(each) for each in value]
    if isinstance(value, dict):
        return {
            key: _without_empties(each)
            for key, each in value.items()
            if each not in ("", []) or key in SAVED_WHEN_EMPTY
        }
    return value


def to_tree(kept: SavedFile) -> Tree:
    """Return a record as JSON values, with its kind and the format's version first."""
    fields: Tree = _without_empties(kept.model_dump(mode="json", exclude_none=True))
    return {"kind": kept.kind, "version": FORMAT_VERSION} | fields


def dump(tree: Tree) -> bytes:
    """Return JSON values as bytes, or raise if they are too big for `parse` to read back."""
    data = _json_bytes(tree)
    _refuse_if_huge(data)
    return data


# A fight saves after every action, and all but the end of its log is the same as last time.
@lru_cache(maxsize=LOG_ENTRIES_KEPT)
def _log_entry(entry: Same[Record]) -> bytes:
    """Return an entry of a log as it is laid out in the file, after a comma."""
    fields = _without_empties(entry.value.model_dump(mode="json", exclude_none=True))
    return b",\n    " + to_json(fields, indent=2).replace(b"\n", b"\n    ")


def encode(kept: SavedFile, place_pictures: Callable[[Tree], None] = share_pictures) -> bytes:
    """Return a record as a file's bytes, which are always the same for the same record.

    `place_pictures` changes its JSON values first. Raise KeeperError if the bytes would be too big
    to read back.
    """
    if kept.kind != "brightline-encounter" or not kept.log:
        tree = to_tree(kept)
        place_pictures(tree)
        return dump(tree)
    tree = to_tree(kept.but(log=())) | {"log": []}
    place_pictures(tree)
    # A line break inside text is escaped, so this can only be the file's own key.
    before, opening, after = _json_bytes(tree).partition(b'\n  "log": [')
    first, *rest = (_log_entry(Same(each)) for each in kept.log)
    data = b"".join([before, opening, first.removeprefix(b","), *rest, b"\n  ", after])
    _refuse_if_huge(data)
    return data
