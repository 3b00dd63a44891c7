"""An encounter, laid out for the GM."""

from collections.abc import Sequence

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.board_words import board_lines
from keeper.brightline.text.hazards import clock_sentence, hazard_description
from keeper.core.brief import picture_names
from keeper.core.words import counted, dotted, listed, number, signed
from keeper.printing.blocks import (
    Block,
    Brief,
    Cell,
    Columns,
    Lines,
    Printout,
    Prose,
    Row,
    Table,
    Track,
    filled,
    strong,
)
from keeper.printing.board.pages import PictureFinder, gm_page

ROUNDS_TRACKED = 5
# A table with no more rows than this isn't split between pages.
_MOST_KEPT_WHOLE = 16
_BRIEFS_SHARE = 68


def encounter_subtitle(encounter: Encounter) -> str:
    """Return a line such as "Round 2 · 3 heroes · 4 others", with "Encounter" before round 1."""
    heroes = len(encounter.heroes)
    others = counted(len(encounter.combatants) - heroes, "other")
    return dotted(
        f"Round {encounter.round}" if encounter.round else "Encounter",
        counted(heroes, "hero", "heroes"),
        others,
    )


def has_fight(encounter: Encounter) -> bool:
    """Return whether Initiative has been rolled, or anyone is on the villains' side."""
    return bool(encounter.round) or any(e.side == "villains" for e in scene_of(encounter).fighters)


def _figures(fighter: Fighter) -> list[str]:
    """Return a fighter's defences, Initiative and harm, as a table has them."""
    harm = [f"Dinged {fighter.status.dinged}"] if fighter.status.dinged else []
    harm += [held.name for held in fighter.conditions.values() if not held.implied_by]
    harm += fighter.status.markers
    defences = (number(total.value) for total in fighter.resting_defences.values())
    return [*defences, signed(fighter.initiative.value), listed(harm)]


def defences_table(
    title: str, encounter: Encounter, *, heroes: bool, in_play: bool = True
) -> Table:
    """Return a table of the heroes' or the others' defences, with a like squad in one row.

    With `in_play`, it also gives their harm and says who is hidden.
    """
    hidden = {each.key for each in encounter.combatants if each.hidden and in_play}
    header = ("Name", *map(name_of, DEFENCES), "Initiative", "Harm")
    columns = len(header) if in_play else len(header) - 1
    rows = []
    for squad in scene_of(encounter).squads():
        if squad[0].is_hero != heroes:
            continue
        standings = [(each.key in hidden, _figures(each)) for each in squad]
        are_alike = all(each == standings[0] for each in standings)
        for group in [squad] if are_alike else [[each] for each in squad]:
            name = strong(name_of_group(group), "(hidden)" if group[0].key in hidden else "")
            rows.append((name, *map(Cell, _figures(group[0])))[:columns])
    return Table(
        title,
        (2, *[0] * 6, 2) if in_play else (9, 3, 3, 3, 4, 3, 4),
        rows,
        right=(1, 2, 3, 4, 5, 6),
        header=header[:columns],
        whole=len(rows) <= _MOST_KEPT_WHOLE,
    )


def _member_box(member: Fighter) -> Track:
    """Return the box for one of a squad, labelled with the number in their name if it has one."""
    last_word = member.name.split()[-1]
    return Track(last_word if last_word.isdigit() else member.name, ticked=int(member.is_down))


def _tracker_row(encounter: Encounter, squad: Sequence[Fighter]) -> Row:
    """Return the tracker's first three cells for a squad, or for one who acts alone."""
    first = encounter.get(squad[0].key)
    return (
        Cell(
            name_of_group(squad),
            "strong" if first.is_hero else "",
            icon=first.character.badge.emblem,
        ),
        Cell("" if first.initiative is None else number(first.initiative)),
        Cell(members=[_member_box(each) for each in squad] if len(squad) > 1 else ()),
    )


def tracker(encounter: Encounter) -> Table:
    """Return the turn tracker: a row for each turn, and spare rows for whoever isn't here yet."""
    rounds = (f"Round {n + 1}" for n in range(ROUNDS_TRACKED))
    header = ("Name", "Initiative", "Dinged or Down", "Conditions", *rounds)
    blank = (Cell(),) * len(header)
    # A bystander takes no turn.
    squads = [each for each in scene_of(encounter).squads() if each[0].side]
    rows = [(*_tracker_row(encounter, each), *blank[3:]) for each in squads]
    rows += [blank] * max(3 if encounter.heroes else 6, 8 - len(rows))
    return Table(
        "Turn tracker",
        (9, 0, 7, 6, *[0] * ROUNDS_TRACKED),
        rows,
        header=header,
        roomy=True,
        ruled=True,
        whole=len(rows) <= _MOST_KEPT_WHOLE,
        spare_columns=ROUNDS_TRACKED,
    )


def villains_in(encounter: Encounter) -> list[Villain]:
    """Return an encounter's villains, each once however many combatants share it."""
    found: list[Villain] = []
    for each in encounter.combatants:
        if isinstance(each.character, Villain) and each.character not in found:
            found.append(each.character)
    return found


def brief_blocks(
    encounter: Encounter, find_picture: PictureFinder | None, beside: Sequence[Block] = ()
) -> list[Block]:
    """Return the blocks that print a scene's brief, private notes, hazards and clocks.

    The blocks in `beside` go with the hazards and clocks.
    """
    names = picture_names(encounter.brief_text)
    pictures = {name: find_picture(name) for name in names} if find_picture else {}
    hazards = [(each.name, hazard_description(each)) for each in encounter.hazards]
    clocks = [(e.name, clock_sentence(e, encounter.round)) for e in encounter.clocks]
    brief = Brief("Brief", encounter.brief_blocks, pictures)
    main: list[Block] = filled([brief, Prose("Private notes", encounter.private_notes)])
    aside = filled([*beside, Lines("Hazards", hazards), Lines("Clocks", clocks)])
    return [Columns(main, aside, _BRIEFS_SHARE)] if main and aside else [*main, *aside]


def gm_printout(encounter: Encounter, find_picture: PictureFinder | None = None) -> Printout:
    """Lay out the GM's page: brief, hazards, clocks, combatants, tracker and board."""
    blocks = [
        *brief_blocks(encounter, find_picture),
        defences_table("The party", encounter, heroes=True),
        defences_table("The others", encounter, heroes=False),
    ]
    if has_fight(encounter):
        blocks.append(tracker(encounter))
    return Printout(
        encounter.name,
        encounter_subtitle(encounter),
        filled(blocks),
        portrait_box=False,
        board=gm_page(encounter, find_picture),
        in_words=filled([Lines("The board", board_lines(encounter))]),
    )
