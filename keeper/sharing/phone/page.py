"""The page. Every number is written into it, so it is a whole sheet with scripts off."""

import base64
import json
from collections.abc import Iterator
from hashlib import sha256
from xml.etree.ElementTree import Element, tostring

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.building import at_rest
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
    form_text,
    icon_on,
)
from keeper.core.bundled import bundled
from keeper.core.icons import FALLBACK, ICON_CREDIT
from keeper.core.portraits import picture_in
from keeper.core.words import dotted, number, signed
from keeper.printing.brightline.hero_sheet import ladder_cell, reference_blocks, to_play
from keeper.sharing.phone.markup import card, cards_for, icon, tag
from keeper.sharing.phone.tables import MENTAL, tables_for

# The id of the element that holds the hero's own file.
CARRIED = "keeper-file"
# How much of the file's digest names its counts in the browser's storage.
_STORAGE_KEY_LENGTH = 24
_LOADS_NOTHING = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'"
)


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


def _header(sheet: Sheet) -> Element:
    """Return the page's header, with the portrait or emblem, the name and the Scale."""
    hero, badge = sheet.hero, sheet.hero.badge
    face = icon(badge.emblem)
    if picture := picture_in(hero.portrait):
        across, down, zoom = badge.framing
        place = f"{across}% {down}%"
        face = tag(
            "img",
            src=f"data:image/{picture.format};base64,{base64.b64encode(picture.data).decode()}",
            alt="",
            style=f"object-position:{place};transform-origin:{place};transform:scale({zoom / 100})",
        )
    about = dotted(sheet.archetype, f"Scale {hero.scale}", "Mook" if hero.status.mook else "")
    return tag("header", tag("div.face", face), tag("div", tag("h1", hero.name), tag("p", about)))


def _counter(key: str, name: str, value: int) -> Element:
    """Return a number between buttons that lower and raise it.

    `key` is what the page's script calls the count, and `name` is its label.
    """

    def step_button(by: int, sign: str, word: str) -> Element:
        return tag("button.step", sign, data_count=key, data_by=by, aria_label=f"{word} {name}")

    middle = tag("span", tag("small", name), tag("b", str(value), data_counted=key))
    return tag("div.counter", step_button(-1, "−", "Less"), middle, step_button(1, "+", "More"))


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
            _counter("dinged", "Dinged", status.dinged),
            _counter("shine", "Shine", status.shine),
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


def _forms(sheet: Sheet) -> Iterator[Element]:
    """Yield a row for each form, with a switch if it can be turned off."""
    for at, (form_key, form) in enumerate(sheet.forms.items()):
        numbers = tag("small", form_text(sheet, form), data_form_text=str(at))
        words = tag("span.words", tag("b", form.name), numbers)
        switch = _switch(form.name, f"form-{at}", sheet.is_on(form))
        yield tag("div.row", words, switch if switched_by_form(sheet.hero, form_key) else None)


def _powers(sheet: Sheet, today: Hero) -> Iterator[Element]:
    """Yield a row for each power. `today` is the hero before resting, for what has faded."""
    for at, line in enumerate(sheet.powers):
        built, power = line.built, line.built.power
        about = dotted(
            sheet.catalog.origin(power.power),
            f"{line.suite} suite" if line.suite else "",
            power.form,
            line.adds,
            power.note,
            built.gives or ("" if line.adds or power.note else built.rule.summary),
            line.modifier_names,
            *to_play(sheet, at, today.powers[at].faded),
        )
        yield tag(
            "div.row",
            tag("span.icon", icon(built.rule.icon or FALLBACK)),
            tag("span.words", tag("b", f"{built.name} {built.rested_rank}"), tag("small", about)),
            _switch(built.name, str(at), line.active) if built.has_switch else None,
        )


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
            tag("div", _counter("difficulty", "Against", 0), id="against"),
            tag("button.main", "Reroll with Shine", id="reroll"),
            tag("button.close", "×", id="close", aria_label="Close"),
        ),
        tag("code", id="chat"),
        id="result",
        hidden="",
    )


def _json(name: str, text: str) -> Element:
    """Return a script element with the id `name` that holds JSON text as data."""
    # A script's content is never escaped, so nothing in it may look like a tag.
    return tag("script", text.replace("<", "\\u003c"), type="application/json", id=name)


def _style(colour: str) -> str:
    """Return the page's CSS, with the hero's colour and the embedded font."""
    font = bundled("fonts/BarlowCondensed-Bold.ttf").read_bytes()
    source = f"url(data:font/ttf;base64,{base64.b64encode(font).decode()})"
    own = f":root{{--hero:{colour}}}@font-face{{font-family:Display;font-weight:700;src:{source}}}"
    return own + bundled("phone/sheet.css").read_text(encoding="utf-8")


def _head(hero: Hero) -> Element:
    """Return the HTML head, with the title, the style and the policy that nothing is loaded."""
    children = [
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_LOADS_NOTHING),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", hero.name),
        tag("style", _style(hero.badge.colour)),
    ]
    return tag("head", *children)


def _main(hero: Hero, fighter: Fighter, sheet: Sheet) -> Element:
    """Return all of the page below its header: the notices, the cards and the footer."""
    abilities = (_tile(e, name_of(e), added_to_die(fighter, e).value) for e in ABILITIES)
    attacks = [_attack(sheet, at, each) for at, each in enumerate(sheet.attacks)]
    children = [
        tag("noscript", tag("p.notice", "To roll and keep count, open this file in a browser.")),
        tag("p.notice", "This browser won't remember your changes.", id="forgets", hidden=""),
        _status(fighter),
        card("Forms", *_forms(sheet)) if sheet.forms else None,
        card("Attacks", *attacks),
        _defences(fighter),
        card("Abilities", tag("div.tiles", *abilities)),
        card("Skills", tag("div.skills", *_skills(fighter))),
        card("Powers", *_powers(sheet, hero)) if hero.powers else None,
        *cards_for(reference_blocks(sheet)),
        tag(
            "footer",
            tag("button.chip", "Start again", id="reset"),
            tag("p", f"Keeper opens this file as the hero was when it was made. {ICON_CREDIT}"),
        ),
    ]
    return tag("main", *children)


def phone_sheet(hero: Hero, file: bytes) -> str:
    """Return the page for a hero. It carries `file`, so that Keeper can open it again."""
    fighter = fighter_of(_in_play(hero))
    sheet = fighter.sheet
    assert sheet
    # The key follows the file, so that a new sheet doesn't pick up an older sheet's counts.
    tables = tables_for(sheet) | {"key": f"keeper-{sha256(file).hexdigest()[:_STORAGE_KEY_LENGTH]}"}
    body = [
        _header(sheet),
        _main(hero, fighter, sheet),
        _result(),
        _json("tables", json.dumps(tables, separators=(",", ":"))),
        _json(CARRIED, file.decode()),
        tag("script", bundled("phone/sheet.js").read_text(encoding="utf-8")),
    ]
    page = tostring(
        tag("html", _head(hero), tag("body", *body), lang="en"), "unicode", method="html"
    )
    return f"<!doctype html>\n{page}\n"
