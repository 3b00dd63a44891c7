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
from keeper.sharing.phone.frame import counter, header, main, whole_page
from keeper.sharing.phone.markup import card, cards_for, tag


def _tables(character: Character) -> dict[str, object]:
    """Return what the script looks up: each skill's pool at each complexity, and where to start."""
    nova = character.nova
    skills = {}
    for skill, die in character.skills.items():
        pools = {called: pool_of(character, skill, called) for called in COMPLEXITIES}
        skills[skill] = {
            "name": character.skill_name(skill),
            "die": die,
            "pools": {
                called: {
                    "count": pool.complexity.value,
                    "odds": dotted(pool.dice, chance_text(pool.chance)),
                    "working": pool.explanation,
                }
                for called, pool in pools.items()
            },
        }
    most = MOST_POINTS if nova.maximum is None else nova.maximum
    return {
        "skills": skills,
        "sizes": DIE_SIZES,
        "limits": {"complexity": (min(COMPLEXITIES), max(COMPLEXITIES)), "nova": (0, most)},
        "failure": FAILURE_IN_COMBAT if character.in_combat else "",
        "start": {"complexity": character.complexity, "nova": nova.points, "ticks": nova.ticks},
    }


def _status(character: Character) -> Element:
    """Return the section with the complexity, the Nova points and the dice ticked for Nova."""
    nova = character.nova
    ticks = (
        tag(
            "button.chip",
            f"d{die}",
            data_tick=die,
            aria_label=f"d{die} ticked for Nova",
            aria_pressed=str(die in nova.ticks).lower(),
        )
        for die in DIE_SIZES
    )
    counters = (
        counter("complexity", "Complexity", character.complexity),
        counter("nova", "Nova points", nova.points),
    )
    about = tag("p.quiet", "Roll a die of every size to earn a Nova point.")
    return tag("section", tag("div.pair", *counters), about, tag("div.ticks", *ticks))


def _skill(character: Character, skill: str) -> Element:
    """Return the button that shows a skill's die and its odds, and rolls it."""
    pool = pool_of(character, skill, character.complexity)
    odds = tag("small", dotted(pool.dice, chance_text(pool.chance)), data_odds=skill)
    words = tag("span.words", tag("b", pool.name), odds)
    return tag("button.row", words, tag("span.figure", tag("b", f"d{pool.die}")), data_roll=skill)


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


def _result() -> Element:
    """Return the hidden panel that the script fills in with each roll."""
    rolled = tag(
        "div.rolled",
        tag("div.words", tag("b", id="title"), tag("span", id="verdict")),
        tag("div.faces", id="faces"),
        tag("small", id="working"),
        role="status",
    )
    close = tag("button.close", "×", id="close", aria_label="Close")
    return tag(
        "aside", rolled, tag("div.after", tag("code", id="chat"), close), id="result", hidden=""
    )


def phone_sheet(character: Character, file: bytes) -> str:
    """Return the page for a character. It carries `file`, so that Keeper can open it again."""
    groups = (
        card(group.title(), *(_skill(character, each) for each in skills_in(group)))
        for group in GROUPS
    )
    cards = main("character", _status(character), *groups, *cards_for(_reference(character)))
    body = [header(character, "Burn Bryte"), cards, _result()]
    return whole_page(character, body, tables=_tables(character), script="burn_bryte.js", file=file)
