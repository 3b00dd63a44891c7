"""Keeper's JSON: from bytes to a record, and back."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError

from keeper.core.errors import KeeperError, unknown
from keeper.core.words import id_of
from keeper.kinds import KINDS, SavedFile
from keeper.storage.pictures import resolve_pictures, share_pictures
from keeper.storage.upgrades import FORMAT_VERSION, Tree, upgrade
from keeper.storage.validation_messages import validation_message

MOST_BYTES = 32 * 2**20
MOST_VALUES = 120_000
MOST_KEYS = 100


class ForeignFile(KeeperError):
    """Good JSON that belongs to some other program."""


def values_in(data: bytes) -> int:
    """Counted in the bytes, because it is the parsing of so many that would take the time."""
    # `replace` gets past a portrait ten times as fast as `count`, and can stop at the limit.
    left = (len(data.replace(mark, b"", MOST_VALUES + 1)) for mark in (b",", b"[", b"{"))
    return sum(len(data) - each for each in left)


def _refuse_if_huge(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise KeeperError(f"It is larger than the limit of {MOST_BYTES // 2**20} MB.")
    if len(data) > MOST_VALUES and values_in(data) > MOST_VALUES:
        raise KeeperError(f"It holds more than the limit of {MOST_VALUES:,} values.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_KEYS:
        raise KeeperError(f"One part of it has more than the limit of {MOST_KEYS} keys.")
    found = dict(pairs)
    if not "".join(found).islower():
        found = {key.lower(): value for key, value in pairs}
    if len(found) < len(pairs):
        key = Counter(key.lower() for key, _ in pairs).most_common(1)[0][0]
        beside = [f"“{other[:40]}”" for other in found if other != key][:3]
        where = f", beside {', '.join(beside)}" if beside else ""
        raise KeeperError(f"The key “{key[:80]}” is given twice{where}.")
    return found


def parse(data: bytes) -> Any:
    _refuse_if_huge(data)
    if not data or data.isspace():
        raise KeeperError("The file is empty.")
    if data.startswith(b"%PDF-"):
        raise ForeignFile(
            "This is a PDF. “keeper import” gets the files out of one that Keeper made."
        )
    if not data[0] and not data.strip(b"\0"):
        raise KeeperError("The file holds only zero bytes, as a crash or a failed sync can leave.")
    try:
        return json.loads(data, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise KeeperError(f"{place}: The file is cut short.") from None
        raise KeeperError(f"{place}: This isn't valid JSON ({error.msg.lower()}).") from None
    except UnicodeDecodeError as error:
        raise KeeperError(f"byte {error.start}: This isn't UTF-8 or UTF-16 text.") from None
    except RecursionError:
        raise KeeperError("Its lists are nested far deeper than in any Keeper file.") from None
    except ValueError:
        raise KeeperError("It holds a number with thousands of digits.") from None


def from_tree(found: Any) -> SavedFile:
    """Validates parsed JSON of any released version, and uses it up."""
    if not isinstance(found, dict):
        raise ForeignFile("This isn't a Keeper file: it has no “kind”.")
    kind, version = id_of(str(found.get("kind", ""))[:80]), found.get("version")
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
        raise KeeperError(validation_message(error, KINDS[kind].model, found)) from None
    return kept


def decode(data: bytes) -> SavedFile:
    return from_tree(parse(data))


def _without_empties(value: Any) -> Any:
    """Every field that can be empty is empty by default, so leaving it out loses nothing."""
    if isinstance(value, list):
        return [_without_empties(each) for each in value]
    if isinstance(value, dict):
        return {key: _without_empties(each) for key, each in value.items() if each not in ("", [])}
    return value


def to_tree(kept: SavedFile) -> Tree:
    fields: Tree = _without_empties(kept.model_dump(mode="json", exclude_none=True))
    return {"kind": kept.kind, "version": FORMAT_VERSION} | fields


def dump(tree: Tree) -> bytes:
    """Never bytes that `parse` would refuse."""
    data = (json.dumps(tree, indent=2, ensure_ascii=False) + "\n").encode()
    _refuse_if_huge(data)
    return data


def encode(kept: SavedFile) -> bytes:
    """The same value always gives the same bytes."""
    share_pictures(tree := to_tree(kept))
    return dump(tree)
