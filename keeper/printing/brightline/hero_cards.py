"""A hero's powers and attacks as cards."""

from collections.abc import Iterator
from dataclasses import replace

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import as_printed
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.descriptions import (
    attack_figures,
    attack_icon,
    homebrew_notes,
    power_facts,
)
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted, number
from keeper.printing.blocks import (
    Card,
    Cell,
    Tile,
    card,
    strong,
)
from keeper.printing.brightline.hero_sheet import about_entry, ladder_cell


def _figures(attack: Attack) -> list[Tile]:
    """Return a tile for an attack's bonus to hit, and one for its DC."""
    return [Tile(caption, figure) for figure, caption in attack_figures(attack)]


def hero_cards(hero: Hero) -> Iterator[Card]:
    """Yield a card for each of a hero's basic actions and powers."""
    sheet = sheet_of(as_printed(hero))
    for attack in sheet.basic_actions:
        about = Cell(
            f"Basic action · {attack.range.title()} · Rank {number(attack.rank.value)}", "muted"
        )
        yield replace(
            card(hero.name, attack.name, [about, ladder_cell(attack)]),
            colour=hero.badge.colour,
            icon=attack_icon(attack),
            tiles=_figures(attack),
        )
    for line in sheet.powers:
        built = line.built
        kind = dotted(
            sheet.catalog.origin(built.power.power), built.rule.name if built.power.label else ""
        )
        lines = [
            Cell(
                dotted(
                    kind,
                    line.rank_text,
                    built.cost.text,
                    f"{line.suite} suite" if line.suite else "",
                ),
                "muted",
            ),
            Cell(power_facts(line), "muted"),
            ladder_cell(line.attack) if line.attack else strong(line.adds),
            strong(built.gives),
            strong(built.power.note),
            Cell(built.rule.description),
            Cell(dotted(*homebrew_notes(built.power.power, built.rule))),
            *(Cell(f"{m.title}: {about_entry(m.ref, m.rule, '')}") for m in built.modifiers),
        ]
        tiles = _figures(line.attack) if line.attack else [Tile("Rank", str(built.rank))]
        yield replace(
            card(hero.name, built.name, lines),
            colour=hero.badge.colour,
            icon=built.rule.icon or FALLBACK,
            tiles=tiles,
        )
