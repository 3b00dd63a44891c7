"""A Burn Bryte character, laid out."""

from dataclasses import replace

from keeper.burnbryte.advancement import raise_text
from keeper.burnbryte.character import COMPLEXITIES, DIE_SIZES, GROUPS, Character, skills_in
from keeper.burnbryte.rolls import chance, chance_text
from keeper.core.words import counted, dotted, listed, signed
from keeper.printing.blocks import (
    Block,
    Cell,
    Columns,
    Lines,
    Printout,
    Prose,
    Table,
    Ticks,
    Tile,
    Tiles,
    Track,
    filled,
    notes,
    stars,
    strong,
    with_badge,
)

RULES = (
    "Pick any skill that you can justify. Roll as many of its dice as the complexity, and fail if "
    "any two match. Complexity never goes below 2. Every roll ticks its die size; all five give a "
    "Nova point and clear."
)
_BEST_SHOWN = 3


def _group(character: Character, group: str, blank: bool) -> Table:
    """Return a table of one group's skills and their dice, or of spaces for them if `blank`."""
    rows = [
        (
            Cell(character.skill_name(skill)),
            strong("d ____" if blank else f"d{character.skills[skill]}"),
        )
        for skill in skills_in(group)
    ]
    return Table(group.title(), (1, 0), rows, right=(1,), roomy=True, in_a_line=True)


def odds_table() -> Table:
    """Return a table of the chance of success for each die at each complexity."""
    rows = [
        (strong(f"d{die}"), *(Cell(chance_text(chance(die, n))) for n in COMPLEXITIES))
        for die in DIE_SIZES
    ]
    header = ("Die", *(f"{n} {name}" for n, name in COMPLEXITIES.items()))
    return Table("Chance of success", (1,) * 7, rows, right=(1, 2, 3, 4, 5, 6), header=header)


def character_printout(character: Character, *, blank: bool = False) -> Printout:
    """Lay out a Burn Bryte character's sheet, or with `blank` one to fill in by hand."""
    nova = character.nova
    spare = [(Cell(),) * 3] * 4 if blank else []
    abilities = [
        (strong(e.name), Cell(e.text), Cell(counted(e.cost, "point")))
        for e in character.nova_abilities
    ]
    adjustments = [
        (
            strong(e.name, f"({e.source}{'' if e.active else ', off'})"),
            Cell(character.scope_name(e.applies_to)),
            Cell(signed(e.amount)),
        )
        for e in character.adjustments
    ]
    raised = [(Cell(e.date), Cell(raise_text(character, e))) for e in character.raised_dice]
    first, second, third = (_group(character, group, blank) for group in GROUPS)
    blocks: list[Block] = [
        Prose("Against the rules:", "" if blank else " ".join(character.problems), boxed=True),
        Ticks("Nova ticks", [Track(f"Nova d{die}", int(die in nova.ticks)) for die in DIE_SIZES]),
        Columns([first], [Columns([second], [third])], 32),
        Table("Nova abilities", (2, 6, 1), [*abilities, *spare], right=(2,), roomy=blank),
        Table(
            "Adjustments to complexity", (4, 4, 1), [*adjustments, *spare], right=(2,), roomy=blank
        ),
        Table("Advancement", (1, 6), [] if blank else raised),
        *notes(character.notes, character.private_notes),
        odds_table(),
        Prose("At the table", RULES),
    ]
    most = "" if nova.maximum is None else f"at most {counted(nova.maximum, 'Nova point')}"
    tracks = [stars("Nova points", nova.points)]
    printout = Printout("", dotted("Burn Bryte", most), filled(blocks), tracks, type_size=118)
    if blank:
        return printout
    return with_badge(replace(printout, title=character.name), character.badge, character.portrait)


def character_summary(character: Character) -> Printout:
    """Lay out a character's best skills, every die and their Nova abilities, in brief."""
    by_size = sorted(character.skills, key=character.skills.__getitem__, reverse=True)
    best = [e for e in by_size[:_BEST_SHOWN] if character.skills[e] > min(DIE_SIZES)]
    tiles = [Tile(character.skill_name(each), f"d{character.skills[each]}") for each in best]
    abilities = [
        (e.name, dotted(counted(e.cost, "Nova point"), e.text)) for e in character.nova_abilities
    ]
    blocks: list[Block] = [
        *([Tiles("Best skills", tiles)] if tiles else []),
        *(_group(character, group, blank=False) for group in GROUPS),
        *([Lines("Nova abilities", abilities)] if abilities else []),
    ]
    printout = Printout(
        character.name,
        dotted("Burn Bryte", counted(character.nova.points, "Nova point")),
        blocks,
        tagline=f"Best at {listed(each.label for each in tiles)}" if tiles else "",
    )
    return with_badge(printout, character.badge, character.portrait)
