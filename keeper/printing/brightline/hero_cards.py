"""A hero's powers and attacks as cards."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import as_printed
from keeper.brightline.build.groups import FormGroup, grouped_powers
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.descriptions import (
    attack_figures,
    attack_icon,
    form_changes,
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
from keeper.printing.brightline.hero_powers import (
    Group,
    attacks_in_order,
    group_title,
    helper_attacks,
    items_of,
)
from keeper.printing.brightline.hero_sheet import about_modifier, ladder_cell


def _figures(attack: Attack) -> list[Tile]:
    """Return a tile for an attack's bonus to hit, and one for its DC."""
    return [Tile(caption, figure) for figure, caption in attack_figures(attack)]


def _basic_card(hero: Hero, attack: Attack) -> Card:
    """Return the card for Strike or Hurl."""
    about = f"Basic action · {attack.range.title()} · Rank {number(attack.rank.value)}"
    lines = [Cell(about, "muted"), ladder_cell(attack)]
    made = card(hero.name, attack.name, lines)
    return replace(made, icon=attack_icon(attack), tiles=_figures(attack))


def _power_card(sheet: Sheet, at: int, boxes: tuple[Group, ...]) -> Card:
    """Return the card for the power at index `at`, which is in those forms and suites."""
    line = sheet.powers[at]
    built = line.built
    on_form_card = any(isinstance(each, FormGroup) and each.all_gadgets for each in boxes)
    modifiers = [e for e in built.modifiers if not (on_form_card and "gadget" in e.rule.features)]
    about = dotted(
        "Lost" if line.blocked == "lost" else "",
        sheet.catalog.origin(built.power.power),
        built.rule.name if built.power.label else "",
        line.rank_text if line.attack or built.cut else "",
        built.cost.text,
        power_facts(line),
    )
    lines = [
        Cell(about, "muted"),
        ladder_cell(line.attack) if line.attack else strong(line.adds),
        strong(built.gives),
        *map(strong, helper_attacks(sheet, at)),
        strong(built.power.note),
        Cell(dotted(*homebrew_notes(built.power.power, built.rule))),
        *(Cell(f"{m.title}: {about_modifier(m.ref, m.rule)}") for m in modifiers),
        Cell(built.rule.description, flavour=True),
    ]
    return replace(
        card(sheet.hero.name, built.name, lines),
        icon=built.rule.icon or FALLBACK,
        tiles=_figures(line.attack) if line.attack else [Tile("Rank", str(built.rank))],
        inside=[group_title(each) for each in boxes],
    )


def _form_card(sheet: Sheet, form: FormGroup) -> Card:
    """Return the card that says what a form changes, what is in it, and if it is all a Gadget."""

    def names(places: Iterable[int]) -> str:
        return ", ".join(f"{sheet.built[at].name} {sheet.built[at].rested_rank}" for at in places)

    lines = [
        Cell("Gadget: all of it is one device, which can be lost" if form.all_gadgets else ""),
        strong(form_changes(sheet, sheet.forms[form.key])),
        *(
            Cell(f"{group_title(each)}: {names(each.members)}")
            for each in form.items
            if not isinstance(each, int)
        ),
        Cell(names(each for each in form.items if isinstance(each, int))),
    ]
    return replace(card(sheet.hero.name, group_title(form), lines), icon=sheet.hero.badge.emblem)


def _boxes_by_place(
    items: Iterable[Group | int], outer: tuple[Group, ...] = ()
) -> dict[int, tuple[Group, ...]]:
    """Return the form and suite that each power is in, by its place and in the sheet's order."""
    found = {}
    for item in items:
        if isinstance(item, int):
            found[item] = outer
        else:
            found |= _boxes_by_place(items_of(item), (*outer, item))
    return found


def _cards(sheet: Sheet) -> Iterator[Card]:
    """Yield the attacks' cards, best first, and then those of the forms and the other powers."""
    grouped = grouped_powers(sheet)
    boxes = _boxes_by_place(grouped)
    for attack in attacks_in_order(sheet):
        if attack.power is None:
            yield _basic_card(sheet.hero, attack)
        else:
            yield _power_card(sheet, attack.power, boxes[attack.power])
    for item in grouped:
        if isinstance(item, FormGroup):
            yield _form_card(sheet, item)
        for at in _boxes_by_place([item]):
            if not sheet.powers[at].attack:
                yield _power_card(sheet, at, boxes[at])


def hero_cards(hero: Hero) -> list[Card]:
    """Return a card for each of a hero's attacks, forms and other powers."""
    return [replace(each, colour=hero.badge.colour) for each in _cards(sheet_of(as_printed(hero)))]
