"""An encounter, laid out for the GM."""

from keeper.brightline.model.encounter import Combatant, Encounter, Hazard
from keeper.brightline.model.traits import DEFENCES, condition_names, name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.scene import combatant_fighter
from keeper.core.words import counted, dotted, listed, number, signed
from keeper.printing.blocks import Block, Cell, Lines, Printout, Prose, Table, filled, strong

ROUNDS_TRACKED = 5


def hazard_text(hazard: Hazard) -> str:
    """Describe a hazard as "<check> against 15, or <condition and hit>", or "" if it has neither.

    One with no check reads "<condition and hit>, with no check".
    """
    condition = condition_names([hazard.condition]) if hazard.condition else ""
    hit = f"a rank {hazard.rank} {hazard.harm} hit" if hazard.harm else ""
    outcome = listed(filter(None, (condition, hit)))
    if hazard.check:
        check = f"{name_of(hazard.check)} against {hazard.difficulty}"
        return f"{check}, or {outcome}" if outcome else check
    return f"{outcome}, with no check" if outcome else ""


def encounter_subtitle(encounter: Encounter) -> str:
    """Return a line such as "Round 2 · 3 heroes · 4 others", with "Encounter" before round 1."""
    heroes = len(encounter.heroes)
    others = counted(len(encounter.combatants) - heroes, "other")
    return dotted(
        f"Round {encounter.round}" if encounter.round else "Encounter",
        counted(heroes, "hero", "heroes"),
        others,
    )


def _combatants_table(title: str, combatants: list[Combatant]) -> Table:
    """Return a table of the combatants' defences, Initiative and harm."""
    rows = []
    for each in combatants:
        fighter = combatant_fighter(each)
        harm = [f"Dinged {fighter.status.dinged}"] if fighter.status.dinged else []
        harm += [held.name for held in fighter.conditions.values() if not held.implied_by]
        harm += fighter.status.markers
        figures = (Cell(number(total.value)) for total in fighter.resting_defences.values())
        name = strong(each.name, "(hidden)" if each.hidden else "")
        rows.append((name, *figures, Cell(signed(fighter.initiative.value)), Cell(listed(harm))))
    header = ("Name", *map(name_of, DEFENCES), "Initiative", "Harm")
    return Table(title, (2, *[0] * 6, 2), rows, right=(1, 2, 3, 4, 5, 6), header=header)


def _tracker(encounter: Encounter) -> Table:
    """Return the turn tracker: a row for each combatant, and spare rows to write in."""
    header = (
        "Initiative",
        "Name",
        "Dinged",
        "Conditions",
        *(f"Round {n + 1}" for n in range(ROUNDS_TRACKED)),
    )
    blank = (Cell(),) * len(header)
    rows = [
        (
            Cell("" if e.initiative is None else number(e.initiative)),
            Cell(e.name, "strong" if e.is_hero else "", icon=e.character.badge.emblem),
            *blank[2:],
        )
        for e in encounter.combatants
    ]
    rows += [blank] * max(3, 8 - len(rows))
    return Table(
        "Turn tracker",
        (0, 5, 0, 5, *[0] * ROUNDS_TRACKED),
        rows,
        header=header,
        roomy=True,
        ruled=True,
    )


def villains_in(encounter: Encounter) -> list[Villain]:
    """Return an encounter's villains, each once however many combatants share it."""
    found: list[Villain] = []
    for each in encounter.combatants:
        if isinstance(each.character, Villain) and each.character not in found:
            found.append(each.character)
    return found


def gm_printout(encounter: Encounter) -> Printout:
    """Lay out the GM's page: notes, hazards, clocks, combatants and tracker, but no stat blocks."""
    hazards = [(each.name, dotted(hazard_text(each), each.note)) for each in encounter.hazards]
    hazards += [(e.name, f"Runs out after round {e.rounds}") for e in encounter.clocks]
    blocks: list[Block] = [
        Prose("Brief", encounter.notes),
        Prose("Private notes", encounter.private_notes),
        *([Lines("Hazards", hazards)] if hazards else []),
        _combatants_table("The party", encounter.heroes),
        _combatants_table(
            "The others", [each for each in encounter.combatants if not each.is_hero]
        ),
        _tracker(encounter),
    ]
    return Printout(
        encounter.name, encounter_subtitle(encounter), filled(blocks), portrait_box=False
    )
