"""What a row says of a villain, and how several rows make one villain."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keeper.brightline.model.traits import DEFENCES
from keeper.core.words import listed
from keeper.sharing.tables.attacks import TypedAttack
from keeper.sharing.tables.cells import excerpt, plain
from keeper.sharing.tables.columns import REQUIRED

LISTS = ("attacks", "actions")
_SUMS = ("total", "totals", "subtotal", "grandtotal", "sum")
_AVERAGES = ("average", "mean")
_FIGURES = (*DEFENCES, "initiative")
_IS_A_SUM = "This is the spreadsheet's own sum, not a villain."


class RosterRow(NamedTuple):
    """What one row of a table says of a villain."""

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
        """Return a row's number, or a column's letter if the table is sideways."""
        from xlsxwriter import utility  # noqa: PLC0415

        return str(utility.xl_col_to_name(number - 1) if self.sideways else number)

    def text(self, number: int) -> str:
        """Return a place in words, such as "row 3" or "column C"."""
        return f"{self.noun} {self.label(number)}"


def with_empty_cells_named(row: RosterRow) -> RosterRow:
    """Return the row with a problem that names its empty required cells, if it has any."""
    if not row.empty:
        return row
    verb = "are" if len(row.empty) > 1 else "is"
    problem = f"{listed(each.title() for each in row.empty)} {verb} empty."
    return row._replace(problems=(problem, *row.problems))


def with_sums_marked(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """Return the rows with a problem on each that is the sum or average of those above.

    A row called Total is a villain, unless its figures really do add up.
    """

    def adds_up(row: RosterRow, part: Sequence[RosterRow]) -> bool:
        """Return whether the row's figures are the sums, or the averages, of those in `part`."""
        count = 1 if plain(row.name) in _SUMS else len(part)
        sums = ((row.given.get(e), sum(r.given.get(e) or 0 for r in part)) for e in _FIGURES)
        return bool(part) and all(
            own is None or abs(own * count - sum_) < count for own, sum_ in sums
        )

    kept = []
    above: list[RosterRow] = []
    last_sum_at = 0
    for row in rows:
        if plain(row.name) in (*_SUMS, *_AVERAGES) and (
            adds_up(row, above[last_sum_at:]) or adds_up(row, above)
        ):
            kept.append(row._replace(problems=(_IS_A_SUM,), empty=()))
            last_sum_at = len(above)
        else:
            kept.append(row)
            above.append(row)
    return kept


def continues(row: RosterRow) -> bool:
    """Return whether a row only adds attacks or actions to the villain above.

    Such a row has no name, defences or Initiative.
    """
    return row.empty == REQUIRED and any(row.room[each] != 0 for each in LISTS)


def _name_of(attack_or_action: TypedAttack | dict[str, Any]) -> str:
    return str(
        (
            attack_or_action.fields
            if isinstance(attack_or_action, TypedAttack)
            else attack_or_action
        )["name"]
    )


def _merge_into(given: dict[str, Any], row: RosterRow) -> list[str]:
    """Add a later row's fields to `given`, and return the names of those that disagree."""
    differing = []
    for field, value in row.given.items():
        if field in LISTS:
            had = given.get(field, [])
            more = [each for each in value if each not in had]
            names = set(map(_name_of, had))
            differing += [f"“{excerpt(name)}”" for name in map(_name_of, more) if name in names]
            given[field] = [*had, *more]
        elif given.setdefault(field, value) != value and field != "name":
            differing.append("Kind" if field == "role" else field.capitalize())
    return differing


def _as_one(rows: Sequence[RosterRow], places: Places) -> RosterRow:
    """Merge one villain's rows into the first, with a problem wherever they disagree."""
    first, *others = rows
    given = dict(first.given)
    problems = list(first.problems)
    for row in others:
        place = places.text(row.number)
        problems += [f"In {place}: {each}" for each in row.problems if each not in first.problems]
        if differing := _merge_into(given, row):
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
    return first._replace(
        given=given, room=room, problems=tuple(problems), remarks=tuple(remarks), empty=empty
    )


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
    return [_as_one(group, places) if len(group) > 1 else group[0] for group in groups.values()]
