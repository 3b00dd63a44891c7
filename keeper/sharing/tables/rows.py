"""What a row says of a villain, and how several rows make one villain."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keeper.brightline.model.traits import DEFENCES
from keeper.core.words import listed
from keeper.sharing.tables.attacks import TypedAttack
from keeper.sharing.tables.cells import plain
from keeper.sharing.tables.columns import REQUIRED

LISTS = ("attacks", "actions")
_SUMS, _AVERAGES = ("total", "totals", "subtotal", "grandtotal", "sum"), ("average", "mean")
_FIGURES = (*DEFENCES, "initiative")
_IS_A_SUM = "This is the spreadsheet's own sum, not a villain."


class RosterRow(NamedTuple):
    number: int
    name: str
    # By column. Only in Keeper's own tables does an empty cell say anything: that there is none.
    given: dict[str, Any]
    # How many of the villain's attacks and actions it speaks for. None is all of them.
    room: dict[str, int | None]
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # The required columns in which it has nothing.
    empty: tuple[str, ...] = ()


class Places(NamedTuple):
    """Says where a villain is as the spreadsheet does: a row's number, or a column's letter."""

    sideways: bool = False

    @property
    def noun(self) -> str:
        return "column" if self.sideways else "row"

    def label(self, number: int) -> str:
        from xlsxwriter import utility  # noqa: PLC0415

        return str(utility.xl_col_to_name(number - 1) if self.sideways else number)

    def text(self, number: int) -> str:
        return f"{self.noun} {self.label(number)}"


def with_empty_cells_named(row: RosterRow) -> RosterRow:
    if not row.empty:
        return row
    verb = "are" if row.empty[1:] else "is"
    problem = f"{listed(each.title() for each in row.empty)} {verb} empty."
    return row._replace(problems=(problem, *row.problems))


def with_sums_marked(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """A row called Total is a villain, unless its figures really do add up those above."""

    def adds_up(row: RosterRow, part: Sequence[RosterRow]) -> bool:
        count = 1 if plain(row.name) in _SUMS else len(part)
        sums = ((row.given.get(e), sum(r.given.get(e) or 0 for r in part)) for e in _FIGURES)
        return bool(part) and all(
            own is None or abs(own * count - sum_) < count for own, sum_ in sums
        )

    kept, above, since = [], list[RosterRow](), 0
    for row in rows:
        if plain(row.name) in (*_SUMS, *_AVERAGES) and (
            adds_up(row, above[since:]) or adds_up(row, above)
        ):
            kept.append(row._replace(problems=(_IS_A_SUM,), empty=()))
            since = len(above)
        else:
            kept.append(row)
            above.append(row)
    return kept


def continues(row: RosterRow) -> bool:
    """Return whether the row has no name or figures, and so belongs to the villain above."""
    return row.empty == REQUIRED and any(row.room[each] != 0 for each in LISTS)


def _name_of(doing: TypedAttack | dict[str, Any]) -> str:
    return str((doing.fields if isinstance(doing, TypedAttack) else doing)["name"])


def _as_one(rows: Sequence[RosterRow], places: Places) -> RosterRow:
    first, *others = rows
    given, problems = dict(first.given), list(first.problems)
    for row in others:
        place = places.text(row.number)
        problems += [f"In {place}: {each}" for each in row.problems if each not in first.problems]
        differing = []
        for field, value in row.given.items():
            if field in LISTS:
                had = given.get(field, [])
                more = [each for each in value if each not in had]
                names = set(map(_name_of, had))
                differing += [f"“{_name_of(e)[:40]}”" for e in more if _name_of(e) in names]
                given[field] = [*had, *more]
            elif given.setdefault(field, value) != value and field != "name":
                differing.append("Kind" if field == "role" else field.capitalize())
        if differing:
            problems.append(
                f"This villain is in {place} too, with a different {listed(differing)}. "
                "Make them agree, or give each a name of its own."
            )
    room = {
        field: None if any(e.room[field] is None for e in rows) else len(given.get(field, ()))
        for field in LISTS
    }
    remarks = [remark for row in rows for remark in row.remarks]
    remarks.append(f"Later {places.noun}s with the same name, or none, are the same villain.")
    empty = tuple(field for field in first.empty if all(field in row.empty for row in rows))
    return RosterRow(first.number, first.name, given, room, tuple(problems), tuple(remarks), empty)


def joined(rows: Sequence[RosterRow], places: Places) -> list[RosterRow]:
    """Return one row for each villain, with the attacks and actions of all that villain's rows."""
    groups: dict[str | int, list[RosterRow]] = {}
    key: str | int = 0
    for row in rows:
        if row.name and _IS_A_SUM not in row.problems:
            key = row.name.casefold()
        elif not continues(row):
            key = row.number
        groups.setdefault(key, []).append(row)
    return [_as_one(group, places) if group[1:] else group[0] for group in groups.values()]
