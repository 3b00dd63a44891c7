"""A hero's powers and attacks as cards."""

from collections.abc import Iterator

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.descriptions import homebrew_notes, power_facts
from keeper.core.words import dotted, number
from keeper.printing.blocks import (
    Card,
    Cell,
    card,
    strong,
)
from keeper.printing.brightline.hero_sheet import about_entry, ladder_cell


def attack_lines(attack: Attack) -> list[Cell]:
    return [
        strong(attack.to_hit_text),
        strong(attack.resist_text),
        ladder_cell(attack),
    ]


def hero_cards(hero: Hero) -> Iterator[Card]:
    sheet = sheet_of(at_rest(hero))
    for attack in sheet.basic_actions:
        about = Cell(
            f"Basic action · {attack.range.title()} · Rank {number(attack.rank.value)}", "muted"
        )
        yield card(hero.name, attack.name, [about, *attack_lines(attack)])
    for line in sheet.powers:
        built = line.built
        kind = dotted(
            sheet.catalog.origin(built.power.power), built.rule.name if built.power.label else ""
        )
        lines = [
            Cell(
                dotted(kind, line.rank_text, built.cost.text, line.suite and f"{line.suite} suite"),
                "muted",
            ),
            Cell(power_facts(line), "muted"),
            *(attack_lines(line.attack) if line.attack else [strong(line.adds)]),
            strong(built.gives),
            strong(built.power.note),
            Cell(built.rule.description),
            Cell(dotted(*homebrew_notes(built.power.power, built.rule))),
            *(Cell(f"{m.title}: {about_entry(m.ref, m.rule, '')}") for m in built.modifiers),
        ]
        yield card(hero.name, built.name, lines)
