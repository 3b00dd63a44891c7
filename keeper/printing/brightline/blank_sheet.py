"""A blank hero sheet, to fill in by hand."""

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import (
    DODGING_DEFENCES,
    name_of,
)
from keeper.printing.blocks import (
    Block,
    Cell,
    Columns,
    Printout,
    Table,
    Tile,
    Tiles,
    counter,
    stars,
)
from keeper.printing.brightline.hero_sheet import TABLE_RULES, condition_ticks, skills_table


def blank_hero() -> Printout:
    """Lay out a blank hero sheet to fill in by hand."""
    sheet = sheet_of(Hero(name="Blank"))

    def lined(
        title: str, count: int, header: tuple[str, ...] = (), widths: tuple[int, ...] = (1,)
    ) -> Table:
        """Return a table of `count` empty rows to write in."""
        return Table(title, widths, [(Cell(),) * len(widths)] * count, header=header, roomy=True)

    skills = skills_table(sheet, blank=True)
    defences = [
        Tile(name_of(d), "", "hit on ___" if d in DODGING_DEFENCES else "") for d in sheet.defences
    ]
    right = [
        lined(
            "Powers",
            6,
            ("Name and rank", "Boosts, Limits, suite and form", "Cost"),
            widths=(4, 7, 1),
        ),
        lined("Edges", 3),
        lined("Twists", 2),
        lined("Notes", 1),
    ]
    blocks: list[Block] = [
        condition_ticks(Status()),
        Tiles("Abilities", [Tile(name_of(ability), "") for ability in sheet.abilities]),
        Tiles("Defences", [*defences, Tile("Initiative", "")]),
        lined(
            "Attacks",
            3,
            ("Name and rank", "To hit", "Resisted with", "Ladder"),
            widths=(3, 2, 2, 4),
        ),
        Columns([skills, lined("Gear and cash", 4)], right, 31),
        TABLE_RULES,
    ]
    subtitle = "Archetype ________________   Scale _____   Points _____ of _____"
    return Printout("", subtitle, blocks, [stars("Shine", 0), counter("Dinged", 0)])
