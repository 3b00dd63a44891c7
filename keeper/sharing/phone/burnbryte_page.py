"""A Burn Bryte character's phone sheet. It can be read with scripts off."""

from xml.etree.ElementTree import Element

from keeper.burnbryte.character import (
    COMPLEXITIES,
    DIE_SIZES,
    GROUPS,
    MOST_POINTS,
    Character,
    skills_in,
)
from keeper.burnbryte.rolls import FAILURE_IN_COMBAT, chance_text, pool_of
from keeper.core.words import counted, dotted, signed
from keeper.printing.blocks import Cell, Prose, Table, filled, notes, strong
from keeper.printing.burnbryte.sheet import RULES
from keeper.sharing.phone.frame import Tab, body_of, counter, looked_up, result_panel, whole_page
from keeper.sharing.phone.lookups import Lookups, Step, Wording, all_of, among, no, was
from keeper.sharing.phone.markup import card, cards_for, tag
from keeper.sharing.phone.parts import words


def _add_ticks(tables: Lookups, most: int) -> None:
    """Add the moves that tick a die for Nova, as a roll does, and that flip a tick by hand."""
    ticks = [f"ticked:{die}" for die in DIE_SIZES]
    is_full = among("nova", *range(most, max(most, tables.start["nova"]) + 1))
    at_most = "Every die size is ticked, but Nova points are at their maximum."
    tables.moves["earn"] = [
        Step(is_full, say=at_most),
        Step(no(is_full), add={"nova": 1}, say="Every die size is ticked: a Nova point!"),
        Step(put=dict.fromkeys(ticks, 0)),
    ]
    for die, tick in zip(DIE_SIZES, ticks, strict=True):
        tables.moves[f"tick:{die}"] = [
            Step(no(tick), put={tick: 1}, say=f"The d{die} is ticked for Nova."),
            Step(all_of(*ticks), then=("earn",)),
        ]
        tables.moves[f"flip:{die}"] = [
            Step(was(tick), put={tick: 0}, say=f"The d{die} is no longer ticked."),
            Step(no(was(tick)), then=(f"tick:{die}",)),
        ]


def _lookups(character: Character) -> Lookups:
    """Return the character's counts and ticks, and each skill's odds at each complexity."""
    nova = character.nova
    start = {"complexity": character.complexity, "nova": nova.points}
    most = MOST_POINTS if nova.maximum is None else nova.maximum
    tables = Lookups(
        start | {f"ticked:{die}": 1 for die in nova.ticks},
        limits={"complexity": (min(COMPLEXITIES), max(COMPLEXITIES)), "nova": (0, most)},
        counts={"complexity": "Complexity", "nova": "Nova points"},
    )
    _add_ticks(tables, most)
    for skill in character.skills:
        pools = ((called, pool_of(character, skill, called)) for called in COMPLEXITIES)
        tables.texts[f"odds:{skill}"] = [
            Wording(among("complexity", called), dotted(pool.dice, chance_text(pool.chance)))
            for called, pool in pools
        ]
    return tables


def _rolls(character: Character) -> dict[str, object]:
    """Return what the dice need: each skill's pool at each complexity, and what a failure adds."""
    skills = {}
    for skill, die in character.skills.items():
        pools = {called: pool_of(character, skill, called) for called in COMPLEXITIES}
        skills[skill] = {
            "name": character.skill_name(skill),
            "die": die,
            "pools": {
                called: {"count": pool.complexity.value, "working": pool.explanation}
                for called, pool in pools.items()
            },
        }
    return {"skills": skills, "failure": FAILURE_IN_COMBAT if character.in_combat else ""}


def _status(tables: Lookups) -> Element:
    """Return the section with the complexity, the Nova points and the dice ticked for Nova."""
    ticks = (
        tag(
            "button.chip",
            f"d{die}",
            data_tap="move",
            data_move=f"flip:{die}",
            data_on=f"ticked:{die}",
            aria_label=f"Nova tick for the d{die}",
            aria_pressed=str(tables.passes(f"ticked:{die}")).lower(),
        )
        for die in DIE_SIZES
    )
    counters = (counter(tables, fact, name) for fact, name in tables.counts.items())
    about = tag("p.quiet", "Roll a die of every size to earn a Nova point.")
    return tag("section", tag("div.pair", *counters), about, tag("div.ticks", *ticks))


def _skill(character: Character, tables: Lookups, skill: str) -> Element:
    """Return the button that shows a skill's die and its odds, and rolls it."""
    named = words(character.skill_name(skill), looked_up(tables, f"odds:{skill}"))
    die = tag("span.figure", tag("b", f"d{character.skills[skill]}"))
    return tag("button.row", named, die, data_tap="skill", data_roll=skill)


def _reference(character: Character) -> list[Table | Prose]:
    """Return the blocks that are read in play but never rolled."""
    abilities = [
        (strong(e.name, counted(e.cost, "Nova point")), Cell(e.text))
        for e in character.nova_abilities
    ]
    adjustments = [
        (
            strong(e.name, "(already counted)" if e.active else "(off)"),
            Cell(f"{character.scope_name(e.applies_to)} {signed(e.amount)}"),
        )
        for e in character.adjustments
    ]
    tables = (
        Table("Nova abilities", (1, 1), abilities),
        Table("Adjustments to complexity", (1, 1), adjustments),
    )
    written = notes(character.notes, character.private_notes)
    return [*filled(tables), *written, Prose("At the table", RULES)]


def phone_sheet(character: Character, file: bytes) -> str:
    """Return the page for a character. It carries `file`, so that Keeper can open it again."""
    tables = _lookups(character)
    groups = (
        card(group.title(), *(_skill(character, tables, each) for each in skills_in(group)))
        for group in GROUPS
    )
    pages = [
        Tab("now", "Now", "dice", [_status(tables), *groups]),
        Tab("character", "Character", "user", list(cards_for(_reference(character)))),
    ]
    body = [*body_of(character, "Burn Bryte", pages), result_panel(tag("div", id="faces"))]
    data = tables.as_data() | _rolls(character)
    return whole_page(character, body, tables=data, script="burn_bryte.js", file=file)
