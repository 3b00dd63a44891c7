"""Villains as a table that reads back as them. No cell of it can run as a formula."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Literal

from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.model.villain import (
    ROLE_NAMES,
    SOURCE_NAMES,
    OtherAction,
    Villain,
    VillainAttack,
)
from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import as_text, items_text
from keeper.sharing.tables.columns import CONTINUED, ID
from keeper.sharing.tables.deeds import deed_cells
from keeper.sharing.tables.error_cells import is_error_text
from keeper.sharing.tables.separators import list_separator
from keeper.sharing.tables.table import MOST_CELLS, MOST_ROWS, MOST_TABLE_BYTES

Cell = str | int
Rows = Sequence[Sequence[Cell]]
# Each column's heading, and its cell for each villain.
_Columns = Iterator[tuple[str, list[Cell]]]
# Excel's cells hold 32,767, counted in UTF-16, so longer notes go on in further columns.
_LONGEST_CELL = 16_000
_TOO_MUCH = "That is more than Keeper could import again. Export fewer villains at a time."


def _attack_cells(attack: VillainAttack) -> dict[str, Cell]:
    """Return an attack's cells, keyed by what follows "Attack 1" in their headings."""
    effect = (attack.effect.harm or "").title()
    if affliction := attack.effect.affliction:
        rungs = (" + ".join(condition_names([e]) for e in rung) for rung in affliction.ladder)
        effect = f"{name_of(affliction.resisted_with)}: {' > '.join(rungs)}"
    extras = [
        each.title() for each in ("flurry", "piercing", "unreliable") if getattr(attack, each)
    ]
    if attack.targets > 1:
        extras.append(f"{attack.targets} targets")
    if attack.includes_move:
        extras.append("Includes a move")
    if attack.also_leaves:
        extras.append(f"Also leaves {condition_names([attack.also_leaves])}")
    return {
        "": attack.name,
        " reach": attack.reach.replace("-", " ").capitalize(),
        " bonus": attack.bonus,
        " rank": attack.rank,
        " effect": effect,
        " source": SOURCE_NAMES[attack.source] if attack.source else "",
        " extras": ", ".join(extras),
        " note": attack.note,
        **deed_cells(attack),
    }


def _action_cells(action: OtherAction) -> dict[str, Cell]:
    """Return an action's cells, keyed by what follows "Action 1" in their headings."""
    return {"": action.name, " note": action.note, **deed_cells(action)}


def _long_text_columns(heading: str, texts: Sequence[str]) -> _Columns:
    """Yield a column of texts, and "(continued)" columns for any too long for one cell."""
    for at in range(0, max(1, *map(len, texts)), _LONGEST_CELL):
        pieces: list[Cell] = [each[at : at + _LONGEST_CELL] for each in texts]
        yield f"{heading} {CONTINUED}" if at else heading, pieces


def _basic_cells(villain: Villain) -> dict[str, Cell]:
    """Return a villain's cells by heading, from Name through the defences to Insubstantial."""
    return {
        "Name": villain.name,
        "Kind": ROLE_NAMES[villain.role],
        "Scale": villain.scale,
        "Faction": villain.faction,
        "Tags": items_text(villain.tags),
        **{name_of(defence): value for defence, value in villain.defences},
        "Initiative": villain.initiative,
        "Protection": villain.protection,
        "Cannot be": condition_names(villain.cannot_be),
        "Immune to": ", ".join(each.title() for each in villain.immune_to),
        "Insubstantial": "Yes" if villain.insubstantial else "",
    }


def _skill_columns(villains: Sequence[Villain]) -> _Columns:
    """Yield a column for each skill that any of the villains has."""
    for skill in rulebook().skills:
        if any(skill in each.skills for each in villains):
            yield name_of(skill), [each.skills.get(skill, "") for each in villains]


def _attack_columns(villains: Sequence[Villain]) -> _Columns:
    """Yield the columns for as many attacks as any villain has, and for at least one."""
    for at in range(max(1, *(len(each.attacks) for each in villains))):
        cells = [_attack_cells(e.attacks[at]) if at < len(e.attacks) else {} for e in villains]
        for part in _attack_cells(VillainAttack(name="Any")):
            yield f"Attack {at + 1}{part}", [each.get(part, "") for each in cells]


def _action_columns(villains: Sequence[Villain]) -> _Columns:
    """Yield the columns for as many actions as any villain has, and for at least one."""
    for at in range(max(1, *(len(each.actions) for each in villains))):
        cells = [_action_cells(e.actions[at]) if at < len(e.actions) else {} for e in villains]
        for part in _action_cells(OtherAction(name="Any")):
            yield f"Action {at + 1}{part}", [each.get(part, "") for each in cells]


def _columns(villains: Sequence[Villain], private_notes: bool) -> _Columns:
    """Yield every column of the table, from left to right."""
    basics = list(map(_basic_cells, villains))
    for heading in basics[0]:
        yield heading, [each[heading] for each in basics]
    yield from _skill_columns(villains)
    yield from _attack_columns(villains)
    yield from _action_columns(villains)
    yield from _long_text_columns("Notes", [each.notes for each in villains])
    if private_notes:
        yield from _long_text_columns("Private notes", [each.private_notes for each in villains])
    yield "Colour", [each.appearance.colour or "" for each in villains]
    yield "Emblem", [each.appearance.emblem for each in villains]
    yield ID.capitalize(), [each.id for each in villains]


def rows_of(villains: Sequence[Villain], *, private_notes: bool = False) -> Rows:
    """Return a header, and then a row for each villain."""
    columns = ([heading, *cells] for heading, cells in _columns(villains, private_notes))
    return list(zip(*columns, strict=True))


def _within_limit(rows: Rows, data: bytes) -> bytes:
    """Return `data`, or raise KeeperError if the table is too large to import again."""
    if (
        len(rows) - 1 > MOST_ROWS
        or len(rows) * len(rows[0]) > MOST_CELLS
        or len(data) > MOST_TABLE_BYTES
    ):
        raise KeeperError(_TOO_MUCH)
    return data


def as_separated(rows: Rows, separator: str, *, quote_text: bool = False) -> str:
    """Return the rows as text with that separator, where no cell can run as a formula."""
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL
    writer = csv.writer(stream := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([as_text(e) if isinstance(e, str) else e for e in row] for row in rows)
    return stream.getvalue()


def as_csv(rows: Rows) -> bytes:
    """Return a CSV with this computer's separator, and the mark that tells Excel it is UTF-8.

    Raise KeeperError if the table is too large to import again.
    """
    # All text is quoted, so that a program which splits at another character finds no formula.
    text = as_separated(rows, list_separator(), quote_text=True)
    return _within_limit(rows, text.encode("utf-8-sig"))


def as_workbook(rows: Rows) -> bytes:
    """Return the rows as an Excel workbook, where no cell can run as a formula.

    Raise KeeperError if the table is too large to import again.
    """
    from xlsxwriter import Workbook  # noqa: PLC0415

    with Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Villains")
        bold = book.add_format({"bold": True})
        # This format keeps a cell that looks like a formula as text, even after it is edited.
        text = book.add_format({"quote_prefix": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(down, across, cell)
                elif cell:
                    # Reading takes an apostrophe off, so one that is really there needs another.
                    # Text such as #N/A needs one too, or it would be read as an error.
                    shown = as_text(cell) if cell.startswith("'") or is_error_text(cell) else cell
                    body_format = text if as_text(cell) != cell else None
                    sheet.write_string(down, across, shown, bold if down == 0 else body_format)
        sheet.freeze_panes(1, 1)
        sheet.autofit(260)
    return _within_limit(rows, stream.getvalue())
