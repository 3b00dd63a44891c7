"""Villains as a table that reads back as them. No cell of it can run as a formula."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Literal

from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.model.villain import ROLE_NAMES, Villain, VillainAttack
from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import as_text, items_text
from keeper.sharing.tables.columns import CONTINUED, ID
from keeper.sharing.tables.error_cells import is_error_text
from keeper.sharing.tables.separators import list_separator
from keeper.sharing.tables.table import MOST_CELLS, MOST_ROWS, MOST_TABLE_BYTES

Cell = str | int
Rows = Sequence[Sequence[Cell]]
# Excel's cells hold 32,767, counted in UTF-16, so longer notes go on in further columns.
_LONGEST_CELL = 16_000
_TOO_MUCH = "That is more than Keeper could import again. Export fewer villains at a time."


def _attack_cells(attack: VillainAttack) -> dict[str, Cell]:
    effect = (attack.effect.harm or "").title()
    if affliction := attack.effect.affliction:
        rungs = (" + ".join(condition_names([e]) for e in rung) for rung in affliction.ladder)
        effect = f"{name_of(affliction.resisted_with)}: {' > '.join(rungs)}"
    extras = [
        each.title() for each in ("flurry", "piercing", "unreliable") if getattr(attack, each)
    ]
    extras += [f"{attack.targets} targets"] if attack.targets > 1 else []
    extras += [f"Also leaves {condition_names([attack.also_leaves])}"] if attack.also_leaves else []
    return {
        "": attack.name,
        " reach": attack.reach.replace("-", " ").capitalize(),
        " bonus": attack.bonus,
        " rank": attack.rank,
        " effect": effect,
        " extras": ", ".join(extras),
        " note": attack.note,
    }


def _long(heading: str, texts: Sequence[str]) -> Iterator[tuple[str, list[Cell]]]:
    for at in range(0, max(1, *map(len, texts)), _LONGEST_CELL):
        pieces: list[Cell] = [each[at : at + _LONGEST_CELL] for each in texts]
        yield f"{heading} {CONTINUED}" if at else heading, pieces


def _figures(villain: Villain) -> dict[str, Cell]:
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


def _columns(villains: Sequence[Villain], private_notes: bool) -> Iterator[tuple[str, list[Cell]]]:
    figures = list(map(_figures, villains))
    for heading in figures[0]:
        yield heading, [each[heading] for each in figures]
    for skill in (e for e in rulebook().skills if any(e in each.skills for each in villains)):
        yield name_of(skill), [each.skills.get(skill, "") for each in villains]
    for at in range(max(1, *(len(each.attacks) for each in villains))):
        cells = [_attack_cells(e.attacks[at]) if e.attacks[at:] else {} for e in villains]
        for part in _attack_cells(VillainAttack(name="Any")):
            yield f"Attack {at + 1}{part}", [each.get(part, "") for each in cells]
    for at in range(max(1, *(len(each.actions) for each in villains))):
        actions = [each.actions[at] if each.actions[at:] else None for each in villains]
        yield f"Action {at + 1}", [each.name if each else "" for each in actions]
        yield f"Action {at + 1} note", [each.note if each else "" for each in actions]
    yield from _long("Notes", [each.notes for each in villains])
    if private_notes:
        yield from _long("Private notes", [each.private_notes for each in villains])
    yield "Colour", [each.appearance.colour or "" for each in villains]
    yield "Emblem", [each.appearance.emblem for each in villains]
    yield ID.capitalize(), [each.id for each in villains]


def rows_of(villains: Sequence[Villain], *, private_notes: bool = False) -> Rows:
    """The header is first."""
    columns = ([heading, *cells] for heading, cells in _columns(villains, private_notes))
    return list(zip(*columns, strict=True))


def _within_limit(rows: Rows, data: bytes) -> bytes:
    if (
        len(rows) - 1 > MOST_ROWS
        or len(rows) * len(rows[0]) > MOST_CELLS
        or len(data) > MOST_TABLE_BYTES
    ):
        raise KeeperError(_TOO_MUCH)
    return data


def as_separated(rows: Rows, separator: str, *, quote_text: bool = False) -> str:
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL
    writer = csv.writer(stream := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([as_text(e) if isinstance(e, str) else e for e in row] for row in rows)
    return stream.getvalue()


def as_csv(rows: Rows) -> bytes:
    """Return a CSV with this computer's separator, and the mark that tells Excel it is UTF-8."""
    # All text is quoted, so that a program which splits at another character finds no formula.
    text = as_separated(rows, list_separator(), quote_text=True)
    return _within_limit(rows, text.encode("utf-8-sig"))


def as_workbook(rows: Rows) -> bytes:
    from xlsxwriter import Workbook  # noqa: PLC0415

    with Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Villains"), book.add_format({"bold": True})
        # It stays text when it is edited, too.
        text = book.add_format({"quote_prefix": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(down, across, cell)
                elif cell:
                    # Reading takes an apostrophe off, so one that is really there needs another.
                    # Text such as #N/A needs one too, or it would be read as an error.
                    shown = as_text(cell) if cell.startswith("'") or is_error_text(cell) else cell
                    look = bold if not down else text if as_text(cell) != cell else None
                    sheet.write_string(down, across, shown, look)
        sheet.freeze_panes(1, 1)
        sheet.autofit(260)
    return _within_limit(rows, stream.getvalue())
