"""A GM's roster, as villains."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import listed
from keeper.sharing.tables import MOST_TABLE_BYTES, plain, table_in, text_of
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about
from keeper.storage.validation_messages import validation_message

REQUIRED = ("name", *DEFENCES, "initiative")
_OPTIONAL = (
    "kind",
    "scale",
    "faction",
    "tags",
    "cannot be",
    "protection",
    "notes",
    "private notes",
)
_ALSO = {
    "villain": "name",
    "villainname": "name",
    "character": "name",
    "charactername": "name",
    "type": "kind",
    "role": "kind",
    "vigour": "vigor",
    "init": "initiative",
    "cantbe": "cannot be",
    "tag": "tags",
    "note": "notes",
}
_ROLES = {"villain": "villain", "mook": "mook", "bystander": "bystander", "npc": "bystander"}
_SUMMARIES = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_NOTHING = ("", "none", "na")


@dataclass(frozen=True)
class RosterRow:
    number: int
    name: str
    villain: Villain | None
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roster:
    rows: list[RosterRow]
    unused: list[str]
    code_page: str = ""

    @property
    def doubt(self) -> str:
        """A file doesn't say which code page it is in, and a short one can mislead."""
        advice = "If a name looks wrong, save the table as CSV UTF-8."
        return self.code_page and f"Its letters were read as {self.code_page}. {advice}"

    @property
    def villains(self) -> list[Villain]:
        return [row.villain for row in self.rows if row.villain]


@cache
def _headings() -> dict[str, str]:
    return {plain(each): each for each in (*REQUIRED, *_OPTIONAL, *rulebook().skills)} | _ALSO


def _column(heading: str) -> str | None:
    return _headings().get(plain(heading))


def _is_nothing(cell: str) -> bool:
    """A database writes NULL. The game has a Null Society, and a GM may write "???"."""
    return cell == "NULL" or (plain(cell) in _NOTHING and "?" not in cell)


def _whole(cell: str) -> int:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).removeprefix("'")
    # Two zeros at most: "1,000" is not 1.
    if found := re.fullmatch(r"([-+]?) ?([0-9]{1,9})(?:[.,]00?)?", text):
        return int(found[1] + found[2])
    raise KeeperError(f"“{cell[:40]}” isn't a whole number.")


def _listed(cell: str, more_separators: str = "") -> list[str]:
    parts = re.split(f"[,;\n]{more_separators}", cell, flags=re.IGNORECASE)
    return [part.strip() for part in parts if not _is_nothing(part)]


def _kind(cell: str) -> dict[str, Any]:
    """Such as "Mook", or "Villain, Scale 13"."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    found = re.fullmatch(r"([a-z]*?)s?(?:\W*scale[\s:]*([0-9]{1,3}))?\W*", text)
    if not found or (found[1] and found[1] not in _ROLES):
        raise KeeperError(f"“{cell[:40]}” isn't like “Mook”, “Bystander” or “Villain, Scale 13”.")
    role = {"role": _ROLES[found[1]]} if found[1] else {}
    return role | ({"scale": int(found[2])} if found[2] else {})


def _is_kind(cell: str) -> bool:
    try:
        return bool(_kind(cell))
    except KeeperError:
        return False


def _cannot_be(cell: str) -> list[str]:
    known = {plain(each): each for each in rulebook().conditions}
    known |= {"defenseless": "defenceless", "paralyzed": "paralysed"}
    names = _listed(cell, r"|[/|&]|\b(?:and|or)\b")
    if stranger := next((each for each in names if plain(each) not in known), None):
        raise KeeperError(unknown("condition", stranger.lower(), rulebook().conditions))
    return [known[plain(each)] for each in names]


_READERS: dict[str, Callable[[str], Any]] = {
    "name": lambda cell: " ".join(cell.split()),
    "faction": lambda cell: " ".join(cell.split()),
    "tags": _listed,
    "cannot be": _cannot_be,
    "kind": _kind,
    "scale": lambda cell: _whole(re.sub("^scale *", "", cell, flags=re.IGNORECASE)),
    "notes": str,
    "private notes": str,
}


def _row(number: int, cells: dict[str, str], spare: list[str]) -> RosterRow:
    values: dict[str, Any] = {}
    problems = []
    if spare:
        problems.append(
            f"“{spare[0][:40]}” is past the last column. Is a comma missing its quotes?"
        )
    if plain(cells.get("name", "")) in _SUMMARIES:
        problems.append("This looks like the spreadsheet's own sum, not a villain.")
    if empty := [each.title() for each in REQUIRED if not cells.get(each)]:
        problems.append(f"{listed(empty)} {'is' if len(empty) == 1 else 'are'} empty.")
    for column, cell in cells.items():
        try:
            if not _is_nothing(cell) or (cell and column in (*REQUIRED, "notes", "private notes")):
                values[column] = _READERS.get(column, _whole)(cell)
        except KeeperError as error:
            problems.append(f"{column.title()}: {error}")
    kind = values.pop("kind", {})
    if "scale" in kind and values.get("scale", kind["scale"]) != kind["scale"]:
        problems.append(f"Kind says Scale {kind['scale']}, but Scale says {values['scale']}.")
    villain = None
    if not problems:
        defences = {each: values.pop(each) for each in DEFENCES}
        skills = {each: values.pop(each) for each in rulebook().skills if each in values}
        fields = {column.replace(" ", "_"): value for column, value in values.items()}
        try:
            villain = Villain.model_validate(
                fields | kind | {"defences": defences, "skills": skills}
            )
        except ValidationError as error:
            problems.append(validation_message(error, Villain))
    return RosterRow(number, cells.get("name", "")[:80], villain, tuple(problems))


def roster_in(text: str) -> Roster:
    table = table_in(text, lambda heading: _column(heading) is not None)
    columns = list(map(_column, table.header))
    # A heading in the rulebook's own word wins over one that only might mean the same.
    exact = {plain(heading) for heading in table.header}
    for at, (heading, column) in enumerate(zip(table.header, columns, strict=True)):
        if column and plain(heading) in _ALSO and plain(column) in exact:
            columns[at] = None
        elif column == "kind" and plain(heading) in _ALSO:
            # A Type or a Role may be the GM's own idea, such as Robot or Boss.
            cells = (cell for _, row in table.rows for cell in row[at : at + 1])
            columns[at] = column if any(map(_is_kind, cells)) else None
    if twice := next((each for each in columns if each and columns.count(each) > 1), None):
        raise KeeperError(f"Two columns are both {twice.title()}. Rename or remove one.")
    if missing := [each.title() for each in REQUIRED if each not in columns]:
        raise KeeperError(f"It has no column for {listed(missing)}.")
    if not table.rows:
        raise KeeperError("It has a header and no rows.")
    unused = [
        heading or f"column {at + 1}, which has no heading"
        for at, (heading, column) in enumerate(zip(table.header, columns, strict=True))
        if not column and (heading or any(any(cells[at : at + 1]) for _, cells in table.rows))
    ]
    rows = [
        _row(
            number,
            {column: cell for column, cell in zip(columns, cells, strict=False) if column},
            [cell for cell in cells[len(columns) :] if cell],
        )
        for number, cells in table.rows
    ]
    return Roster(rows, unused)


def roster_at(path: Path) -> Roster:
    with errors_about(path):
        text, code_page = text_of(read_bytes(path, MOST_TABLE_BYTES))
        return replace(roster_in(text), code_page=code_page)
