"""The cells for an attack's or action's uses, moment and helpers, written and read."""

import re
from collections.abc import Mapping

from keeper.brightline.model.villain import MOMENT_NAMES, Deed, Moment
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.sharing.tables.cells import excerpt, plain
from keeper.sharing.tables.phrases import Fields

DEED_PARTS = ("uses", "when", "brings")
_MOMENT_CELLS: dict[Moment, str] = {
    "round-start": "Round start",
    "reeling": "Reeling",
    "ally-down": "Ally down",
}
_USES_IN_WORDS = {"": 0, "unlimited": 0, "atwill": 0, "once": 1, "twice": 2}
_BRINGS = re.compile(
    r"(?:([0-9]{1,4}) ?[×x]? )?(.+?)(?:,? (?:now|in ([0-9]{1,4}) rounds?))?",
    re.IGNORECASE | re.DOTALL,
)


def deed_cells(deed: Deed) -> dict[str, str | int]:
    """Return the cells for uses, moment and helpers, keyed by the ends of their headings."""
    brings = ""
    if called := deed.brings:
        delay = f"in {counted(called.in_rounds, 'round')}" if called.in_rounds else "now"
        brings = f"{called.count} × {called.name}, {delay}"
    return {
        " uses": deed.uses or "",
        " when": _MOMENT_CELLS[deed.when] if deed.when else "",
        " brings": brings,
    }


def _uses(cell: str) -> int:
    """Return the number in a cell such as "2" or "Once a scene". No limit is 0."""
    text = re.sub(r"(times?)?((a|per|each)?scene)?$", "", plain(cell), count=1)
    if re.fullmatch(r"[0-9]{1,4}(?![.,0-9])\D*", cell) and text.isdecimal():
        return int(text)
    if text in _USES_IN_WORDS:
        return _USES_IN_WORDS[text]
    raise KeeperError(f"Uses: “{excerpt(cell)}” isn't like “2” or “Once a scene”.")


def _moment(cell: str) -> Moment | None:
    """Return the moment that a cell names, or None if it is empty."""
    if not cell:
        return None
    for moment, words in _MOMENT_CELLS.items():
        if plain(cell) in (plain(words), plain(MOMENT_NAMES[moment])):
            return moment
    raise KeeperError(f"When: “{excerpt(cell)}” isn't “Round start”, “Reeling” or “Ally down”.")


def _helpers(cell: str) -> Fields | None:
    """Return the helpers in a cell such as "2 × Thug, in 1 round", or None if it is empty."""
    if not (found := _BRINGS.fullmatch(cell)):
        return None
    return {"name": found[2], "count": int(found[1] or 1), "in_rounds": int(found[3] or 0)}


def deed_fields(cells: Mapping[str, str]) -> Fields:
    """Return the uses, moment and helpers, for only those that have a cell.

    Raise KeeperError if one can't be read.
    """
    readers = {"uses": _uses, "when": _moment, "brings": _helpers}
    return {part: read(cells[part].strip()) for part, read in readers.items() if part in cells}
