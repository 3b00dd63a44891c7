"""A hero's saved sheet. Every number is written into it, so it is whole with scripts off."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from keeper.brightline.analysis.attack_order import best_first
from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Hero, Resource
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    INITIATIVE,
    REST_NAMES,
    name_of,
    rulebook,
)
from keeper.brightline.play.action_rules.shake_off import SHAKEABLE
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.dinged import is_rolled_only_against_harm
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.rest import END_SCENE_SUMMARY, REST_SUMMARIES
from keeper.brightline.text.descriptions import RANGE_NAMES, attack_figures, icon_on
from keeper.brightline.text.in_play import costs_of_attack
from keeper.core.money import MOST_CENTS, dollars
from keeper.core.words import dotted
from keeper.printing.blocks import filled, notes
from keeper.printing.brightline.hero_sheet import (
    TABLE_RULES,
    about_entry,
    edges_table,
    ladder_cell,
    modifiers_table,
    twists_table,
)
from keeper.sharing.phone.facts import for_the_page
from keeper.sharing.phone.frame import (
    Tab,
    action,
    body_of,
    counter,
    kept_number,
    looked_up,
    result_panel,
    shown_if,
    whole_page,
)
from keeper.sharing.phone.harm_tables import CONDITIONS
from keeper.sharing.phone.lookups import Lookups
from keeper.sharing.phone.markup import Child, card, cards_for, icon, tag
from keeper.sharing.phone.parts import attack_row, figure, tile, words
from keeper.sharing.phone.power_rows import PowerRows
from keeper.sharing.phone.rest_tables import END_SCENE
from keeper.sharing.phone.roll_card import number_field, real_die_field, roll_card
from keeper.sharing.phone.tables import HeroTables, tables_for

_LEFT_TO_YOU = (
    "This page counts no turns: end a timed condition by tapping it, and apply Regenerate "
    "yourself. Put help, or an Edge such as Sure Aim, in a roll's modifier. Take Backlash as a hit."
)


def _rule(name: str, text: str, *more: Child) -> Element:
    """Return a name over its rule."""
    return tag("p.line", tag("b", name), tag("span", text), *more)


def _condition_chip(tables: Lookups, condition: str) -> Element:
    """Return the button that turns a condition on and off."""
    rule, held = rulebook().conditions[condition], f"held:{condition}"
    data = {"data_tap": "move", "data_move": f"flip:{condition}", "data_on": held}
    data["data_listed"] = f"listed:{condition}"
    pressed = str(tables.passes(held)).lower()
    return tag("button.chip", icon(rule.icon), rule.name, aria_pressed=pressed, **data)


def _offers(tables: HeroTables) -> Iterator[Element]:
    """Yield the buttons that are there only when they apply, such as shaking off Rattled."""
    for each in SHAKEABLE:
        label = f"Spend Shine to shake off {rulebook().conditions[each].name}"
        button = action(label, "move", data_move=f"shake-off:{each}")
        yield shown_if(tables.lookups, f"can-shake-off:{each}", button)
    for move, label in tables.recoveries:
        yield shown_if(tables.lookups, move, action(label, "move", data_move=move))


def _status(tables: HeroTables) -> Element:
    """Return the section with Dinged, Shine, the conditions in force, and Take a hit."""
    lookups, rules = tables.lookups, rulebook().conditions
    chips = (_condition_chip(lookups, each) for each in CONDITIONS)
    more = action("Conditions…", "conditions", "chip", id="more", aria_expanded="false")
    in_force = (
        shown_if(lookups, f"listed:{each}", _rule(rules[each].name, rules[each].description))
        for each in CONDITIONS
    )
    return tag(
        "section",
        tag("div.pair", counter(lookups, "dinged", "Dinged"), counter(lookups, "shine", "Shine")),
        tag("div.chips", more, *chips, id="conditions"),
        tag("div", *in_force),
        tag("div.stack", action("Take a hit", "hit", "main", id="take-hit"), *_offers(tables)),
    )


def _tiles(fighter: Fighter, *traits: str) -> Element:
    """Return a tile that shows and rolls each trait. Durability is rolled by taking a hit."""
    tiles = (
        tile(
            name_of(each),
            kept_number(each, added_to_die(fighter, each).value, sign=each == INITIATIVE),
            data_tap="hit" if is_rolled_only_against_harm(each) else "check",
            data_roll=each,
        )
        for each in traits
    )
    return tag("div.tiles", *tiles)


def _attack(sheet: Sheet, tables: Lookups, place: int) -> Element:
    """Return the row that shows and rolls the attack at `place` on the sheet."""
    attack = sheet.attacks[place]
    (no_roll, against), (_, resisted) = attack_figures(attack)
    bonus = (
        kept_number(f"attack-{place}", attack.bonus.value, sign=True) if attack.bonus else no_roll
    )
    dc = tag("span", "DC ", kept_number(f"dc-{place}", attack.dc.value))
    does = dotted(
        RANGE_NAMES[attack.range],
        ladder_text(attack.effect),
        ladder_cell(attack).after,
        *costs_of_attack(sheet, attack),
    )
    about = tag("span", does, looked_up(tables, f"unusable:{attack.power}", "span.bad.words"))
    figures = (figure(bonus, against), figure(dc, resisted))
    return attack_row(
        icon_on(sheet, attack), attack.name, about, figures, data_tap="attack", data_attack=place
    )


def _rests() -> Element:
    """Return the card with End scene and both rests, which is there only with the script."""
    rests = [(END_SCENE, "End scene", END_SCENE_SUMMARY)]
    rests += [(key, name, REST_SUMMARIES[key]) for key, name in sorted(REST_NAMES.items())]
    rows = (
        tag("button.row", words(name, about), data_tap="move", data_move=move, data_label=name)
        for move, name, about in rests
    )
    return tag("div.needs-script", card("Rest", *rows))


def _now(sheet: Sheet, tables: HeroTables) -> list[Child]:
    """Return the cards for a fight: harm and attacks."""
    attacks = (_attack(sheet, tables.lookups, at) for at in best_first(sheet.hero))
    return [_status(tables), card("Attacks", *attacks)]


def _skills(fighter: Fighter) -> Iterator[Element]:
    """Yield a button for each skill, which shows its bonus and rolls it."""
    for each in rulebook().skills:
        value = tag("b", kept_number(each, added_to_die(fighter, each).value, sign=True))
        yield tag(
            "button.skill", tag("span", name_of(each)), value, data_tap="check", data_roll=each
        )


def _hero(fighter: Fighter, sheet: Sheet, tables: HeroTables) -> list[Child]:
    """Return the cards for what a hero can do: traits, powers, Edges and rests."""
    hero = sheet.hero
    read = filled([edges_table(sheet, full=True), twists_table(hero)])
    hit_on = tag("p.quiet", "An attack hits on 10 + Evade or Guard.")
    defences = card("Defences", _tiles(fighter, *DEFENCES, INITIATIVE), hit_on)
    return [
        tag("div", defences, id="defences"),
        card("Abilities", _tiles(fighter, *ABILITIES)),
        card("Skills", tag("div.skills", *_skills(fighter))),
        card("Powers", *PowerRows(sheet, tables).rows()) if hero.powers else None,
        *cards_for([*read, *notes(hero.notes, hero.private_notes)]),
        _rests(),
    ]


def _gear(hero: Hero, tables: Lookups) -> list[Child]:
    """Return the cards for cash, resources and gear, each with the means to change it."""

    def row(fact: str, *about: str) -> Element:
        name = tables.counts[fact]
        return tag("div.row", words(name, *about), counter(tables, fact, name, labelled=False))

    amount = number_field("Amount", "amount", (0.01, MOST_CENTS // 100), step="0.01", required="")
    ways = (action(name, "cash", data_by=by) for name, by in (("Spend", -1), ("Gain", 1)))
    cash = tag("b.headline", dollars(hero.cash_cents), id="cash")
    resources = [
        row(f"resource:{at}", dotted(f"Of {each.maximum}", _refilled(each)))
        for at, each in enumerate(hero.resources)
    ]
    gear = [row(f"gear:{at}", each.note) for at, each in enumerate(hero.gear)]
    return [
        card("Cash", cash, tag("div.stack.needs-script", amount, tag("div.pair", *ways))),
        card("Resources", *resources) if resources else None,
        card("Gear", *gear) if gear else None,
    ]


def _refilled(resource: Resource) -> str:
    """Return which rest refills a resource, or "" if none does."""
    return f"{REST_NAMES[resource.refilled_by]} refills it" if resource.refilled_by else ""


def _rules(sheet: Sheet) -> list[Child]:
    """Return the cards with the rules of play, of every condition, and of the hero's powers."""
    conditions = (_rule(each.name, each.description) for each in rulebook().conditions.values())
    used = {each.power.power: each.rule for each in sheet.built}
    powers = [_rule(e.name, about_entry(ref, e, e.description)) for ref, e in used.items()]
    return [
        tag("p.notice.needs-script", _LEFT_TO_YOU),
        *cards_for([TABLE_RULES]),
        card("Conditions", *conditions),
        card("Rules of your powers", *powers) if powers else None,
        *cards_for(filled([modifiers_table(sheet, full=True)])),
    ]


def phone_sheet(hero: Hero, file: bytes) -> str:
    """Return the page for a hero. It carries `file`, so that Keeper can open it again."""
    fighter = fighter_of(for_the_page(hero))
    sheet = fighter.sheet
    assert sheet
    tables = tables_for(fighter)
    pages = [
        Tab("now", "Now", "dice-d20", _now(sheet, tables)),
        Tab("hero", "Hero", "mask", _hero(fighter, sheet, tables)),
        Tab("gear", "Gear", "toolbox", _gear(hero, tables.lookups)),
        Tab("rules", "Rules", "book", _rules(sheet)),
    ]
    about = dotted(sheet.archetype, f"Scale {hero.scale}", "Mook" if hero.status.mook else "")
    offers = tag("div.stack", id="offers")
    result = result_panel(real_die_field("Your real die, to reroll", "real-reroll"), offers)
    body = [*body_of(hero, about, pages), result, roll_card(tables)]
    data = tables.lookups.as_data() | tables.rolls
    return whole_page(hero, body, tables=data, script="sheet.js", file=file)
