"""The page. Every number is written into it, so it is a whole sheet with scripts off."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from keeper.brightline.analysis.attack_order import best_first
from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.groups import SuiteGroup, grouped_powers
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import switched_by_form
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.checks import added_to_die, check_of
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.text.descriptions import (
    RANGE_NAMES,
    attack_figures,
    form_changes,
    icon_on,
)
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted, number, signed
from keeper.printing.brightline.hero_powers import (
    Group,
    group_title,
    items_of,
    modifier_names,
    suite_text,
    to_play,
)
from keeper.printing.brightline.hero_sheet import ladder_cell, reference_blocks
from keeper.sharing.phone.frame import counter, header, main, whole_page
from keeper.sharing.phone.markup import card, cards_for, icon, tag
from keeper.sharing.phone.tables import MENTAL, tables_for


def _in_play(hero: Hero) -> Hero:
    """Return the hero as the page starts them: at rest, but with their harm, Shine and conditions.

    The page counts no turns, so a condition that would end by itself becomes a plain one.
    """
    status = hero.status
    timed = (each.condition for each in status.timed if each.condition and each.gives != "opening")
    kept = Status(dinged=status.dinged, shine=status.shine, mook=status.mook)
    kept = kept.but(forms_off=status.forms_off, knocked_off=status.knocked_off)
    rested = at_rest(hero.but(status=status.but(knocked_off=())))
    return rested.but(status=kept.gaining(*status.conditions, *timed))


def _status(fighter: Fighter) -> Element:
    """Return the section with the Dinged and Shine counters and the conditions."""

    def chip(condition: str) -> Element:
        """Return the button that turns a condition on and off."""
        rule = rulebook().conditions[condition]
        held = str(condition in fighter.conditions).lower()
        return tag(
            "button.chip", icon(rule.icon), rule.name, data_condition=condition, aria_pressed=held
        )

    status = fighter.status
    return tag(
        "section",
        tag(
            "div.pair",
            counter("dinged", "Dinged", status.dinged),
            counter("shine", "Shine", status.shine),
        ),
        tag(
            "div.chips",
            *(chip(each) for each in rulebook().conditions if each != "dinged"),
            tag("button.chip.more", "+ Condition", id="more", aria_expanded="false"),
            id="conditions",
        ),
    )


def _tile(key: str, name: str, value: int, *, sign: bool = False) -> Element:
    """Return a button that shows a trait's value and rolls it.

    `key` is what the page's script calls the trait. With `sign`, 3 is shown as "+3".
    """
    figure = tag(
        "b", (signed if sign else number)(value), data_number=key, data_signed=sign or None
    )
    return tag("button.tile", tag("small", name), figure, data_roll=key)


def _defences(fighter: Fighter) -> Element:
    """Return the card with a tile for each defence, a Mental hit and Initiative."""
    tiles = [_tile(e, name_of(e), added_to_die(fighter, e).value) for e in DEFENCES]
    mental = check_of(fighter, "nerve", against_a_hit=True).modifiers.value
    tiles += [_tile(MENTAL, "Mental hit", mental)]
    tiles += [_tile(INITIATIVE, "Initiative", fighter.initiative.value, sign=True)]
    return card(
        "Defences",
        tag("div.tiles", *tiles),
        tag("p.quiet", "An attack hits on 10 + Evade or Guard."),
    )


def _attack(sheet: Sheet, place: int, attack: Attack) -> Element:
    """Return the row that shows and rolls the attack at `place` on the sheet."""
    (to_hit, against), (_, resisted) = attack_figures(attack)
    ladder = ladder_cell(attack)
    bonus_key = f"attack-{place}" if attack.bonus else None
    bonus = tag("b", to_hit, data_number=bonus_key, data_signed=True)
    return tag(
        "button.row",
        tag("span.icon", icon(icon_on(sheet, attack))),
        tag(
            "span.words",
            tag("b", attack.name),
            tag(
                "small", dotted(RANGE_NAMES[attack.range], ladder_text(attack.effect), ladder.after)
            ),
        ),
        tag("span.figure", bonus, tag("small", against)),
        tag(
            "span.figure",
            tag("b", "DC ", tag("span", str(attack.dc.value), data_number=f"dc-{place}")),
            tag("small", resisted),
        ),
        data_attack=place,
    )


def _switch(name: str, target: str, on: bool) -> Element:
    """Return an On/Off button for `target`: a power's index, or a form's such as "form-0"."""
    return tag(
        "button.switch",
        "On" if on else "Off",
        data_switch=target,
        aria_pressed=str(on).lower(),
        aria_label=name,
    )


def _power(sheet: Sheet, at: int, today: Hero, *, gadget_said: bool) -> Element:
    """Return a power's row. `today` is the hero before resting, for what has faded."""
    line = sheet.powers[at]
    built, power = line.built, line.built.power
    about = dotted(
        sheet.catalog.origin(power.power),
        line.adds,
        power.note,
        built.gives or ("" if line.adds or power.note else built.rule.summary),
        modifier_names(built, gadget_said=gadget_said),
        *to_play(sheet, at, today.powers[at].faded),
    )
    return tag(
        "div.row",
        tag("span.icon", icon(built.rule.icon or FALLBACK)),
        tag("span.words", tag("b", f"{built.name} {built.rested_rank}"), tag("small", about)),
        _switch(built.name, str(at), line.active) if built.has_switch else None,
    )


def _box_heading(sheet: Sheet, group: Group, *, gadget_said: bool) -> Element:
    """Return the row that heads a suite or a form, with a switch if the form can be turned off."""
    gadget = tag("span.tag", "Gadget") if group.all_gadgets and not gadget_said else None
    name = tag("h3", group_title(group), " ", gadget)
    if isinstance(group, SuiteGroup):
        return tag("div.row", tag("div.words", name, tag("small", suite_text(group))))
    form, at = sheet.forms[group.key], list(sheet.forms).index(group.key)
    numbers = tag("small", form_changes(sheet, form), data_form_text=str(at))
    switch = _switch(form.name, f"form-{at}", sheet.is_on(form))
    has_switch = switched_by_form(sheet.hero, group.key)
    return tag("div.row", tag("div.words", name, numbers), switch if has_switch else None)


def _powers(sheet: Sheet, today: Hero) -> list[Element]:
    """Return a row for each power, inside the boxes of its form and suite."""

    def laid_out(item: Group | int, gadget_said: bool) -> Element:
        if isinstance(item, int):
            return _power(sheet, item, today, gadget_said=gadget_said)
        heading = _box_heading(sheet, item, gadget_said=gadget_said)
        rows = (laid_out(each, item.all_gadgets) for each in items_of(item))
        return tag("div.box", heading, *rows, role="group", aria_label=group_title(item))

    return [laid_out(each, False) for each in grouped_powers(sheet)]


def _skills(fighter: Fighter) -> Iterator[Element]:
    """Yield a button for each skill, which shows its bonus and rolls it."""
    for skill in rulebook().skills:
        value = tag(
            "b", signed(added_to_die(fighter, skill).value), data_number=skill, data_signed=True
        )
        yield tag("button.skill", tag("span", name_of(skill)), value, data_roll=skill)


def _result() -> Element:
    """Return the hidden panel that the script fills in with each roll."""
    return tag(
        "aside",
        tag(
            "div.rolled",
            tag("b.die", id="die"),
            tag("div.words", tag("b", id="title"), tag("span", id="verdict")),
            tag("b.total", id="total"),
            tag("small", id="working"),
            role="status",
        ),
        tag(
            "div.after",
            tag("div", counter("difficulty", "Against", 0), id="against"),
            tag("button.main", "Reroll with Shine", id="reroll"),
            tag("button.close", "×", id="close", aria_label="Close"),
        ),
        tag("code", id="chat"),
        id="result",
        hidden="",
    )


def _main(hero: Hero, fighter: Fighter, sheet: Sheet) -> Element:
    """Return all of the page below its header: the notices, the cards and the footer."""
    abilities = (_tile(e, name_of(e), added_to_die(fighter, e).value) for e in ABILITIES)
    attacks = [_attack(sheet, at, sheet.attacks[at]) for at in best_first(sheet.hero)]
    return main(
        "hero",
        _status(fighter),
        card("Attacks", *attacks),
        _defences(fighter),
        card("Powers", *_powers(sheet, hero)) if hero.powers else None,
        card("Abilities", tag("div.tiles", *abilities)),
        card("Skills", tag("div.skills", *_skills(fighter))),
        *cards_for(reference_blocks(sheet)),
    )


def phone_sheet(hero: Hero, file: bytes) -> str:
    """Return the page for a hero. It carries `file`, so that Keeper can open it again."""
    fighter = fighter_of(_in_play(hero))
    sheet = fighter.sheet
    assert sheet
    about = dotted(sheet.archetype, f"Scale {hero.scale}", "Mook" if hero.status.mook else "")
    body = [header(hero, about), _main(hero, fighter, sheet), _result()]
    return whole_page(hero, body, tables=tables_for(sheet), script="sheet.js", file=file)
