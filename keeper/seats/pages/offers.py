"""Offers as buttons, and their inputs as the fields of the one form that serves them all."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from typing import assert_never
from xml.etree.ElementTree import Element

from keeper.brightline.model.catalog import core
from keeper.brightline.text.terms import rule_terms
from keeper.seats.pages.elements import as_json, field, flag, html, kept_for_seats, line
from keeper.seats.view import Box, Input, Row, SeatOffer, SeatView
from keeper.sharing.phone.markup import tag
from keeper.sharing.phone.parts import words

Attributes = dict[str, object]
_KEY_LENGTH = 10


@lru_cache(maxsize=256)
def _key_of(inputs: tuple[Input, ...]) -> str:
    """Return the id of the fields for some inputs, which every offer that has them shares."""
    return f"fields-{sha256(repr(inputs).encode()).hexdigest()[:_KEY_LENGTH]}"


def rule_in(text: str) -> str | None:
    """Return the key of the first rule that a text names, if it names one."""
    return next((each.key for each in rule_terms(core()).split(text) if each.key), None)


def offer_attributes(offer: SeatOffer, *, at_once: bool = False) -> Attributes:
    """Return what the script needs to take an offer, or to open the form for it.

    With `at_once`, a tap takes it as it stands, if it can be taken and any target is picked.
    """
    is_sent = at_once and not offer.why_not
    return {
        "type": "button",
        "data_offer": offer.id,
        "data_title": offer.label,
        "data_verb": offer.verb,
        "data_about": offer.about or None,
        "data_why_not": offer.why_not or None,
        "data_fields": _key_of(offer.inputs) if offer.inputs else None,
        "data_most": offer.most_targets or None,
        "data_among": None if offer.among is None else as_json(offer.among),
        "data_neediest": offer.neediest or None,
        "data_notes": as_json(dict(offer.reach_notes)) if offer.reach_notes else None,
        "data_rolls": flag(offer.rolls),
        "data_sends": flag(is_sent),
        "aria_haspopup": None if is_sent else "dialog",
    }


def offer_row(offer: SeatOffer) -> Element:
    """Return a row that opens the form for an offer."""
    return tag(
        "button.row.opens",
        words(offer.label, offer.why_not or offer.about),
        **offer_attributes(offer),
    )


def _number(given: Input) -> Element:
    """Return a number between buttons that step it, since a phone's keypad may have no minus."""

    def step(sign: str, way: str, word: str) -> Element:
        label = f"{word} {given.label}"
        return tag("button.step", sign, type="button", data_step=way, aria_label=label)

    number = field(
        given.name,
        type="number",
        inputmode="numeric" if given.low >= 0 else None,
        min=given.low,
        max=given.high,
        value=given.start,
        aria_label=given.label,
    )
    return tag("span.counter", step("−", "down", "Lower"), number, step("+", "up", "Raise"))


def _choice(given: Input) -> Element:
    options = (
        tag(
            "option",
            f"{each.label} ({each.why_not})" if each.why_not else each.label,
            value=each.id,
            disabled=flag(each.why_not),
        )
        for each in given.choices
    )
    select = tag("select", *options)
    select.set("name", given.name)
    return select


def input_row(given: Input) -> Element:
    """Return an input's control, with its label."""
    label = words(given.label, given.about)
    match given.kind:
        case "number":
            return tag("div.field", label, _number(given))
        case "tick":
            box = field(given.name, type="checkbox", role="switch", checked=flag(given.start))
            return tag("label.field", label, box)
        case "choice":
            return tag("label.field", label, _choice(given))
        case "text":
            return tag("label.field", label, field(given.name, type="text", maxlength=200))
        case _:
            assert_never(given.kind)


@lru_cache(maxsize=256)
def _fields(inputs: tuple[Input, ...]) -> str:
    folded = [input_row(each) for each in inputs if each.is_folded]
    options = tag("details", tag("summary", "Options"), *folded) if folded else None
    plain = (input_row(each) for each in inputs if not each.is_folded)
    return html(tag("div", *plain, options, id=_key_of(inputs)))


def _offers_in(items: Iterable[Row | Box]) -> Iterator[SeatOffer]:
    for item in items:
        if isinstance(item, Box):
            yield from _offers_in((item.heading, *item.items))
        else:
            yield from filter(None, (item.offer, item.switch, *item.more))


def _offers_of(view: SeatView) -> Iterator[SeatOffer]:
    yield from _offers_in((*view.conditions, *view.attacks, *view.powers, *view.edges))
    yield from _offers_in(view.twists)
    yield from (*view.actions, *view.more_actions, *view.shine_uses, *view.rests)
    yield from (each.offer for each in (*view.defences, *view.abilities, *view.skills))
    for helper in view.helpers:
        yield from _offers_in((helper.heading, *helper.attacks))
        yield from (*helper.actions, *(each.offer for each in helper.defences))


def all_fields(view: SeatView) -> str:
    """Return the fields of every offer in a view, for the script to copy into the form."""
    return "".join(map(_fields, dict.fromkeys(e.inputs for e in _offers_of(view) if e.inputs)))


@kept_for_seats
def offers_card(title: str, offers: tuple[SeatOffer, ...], folded: tuple[SeatOffer, ...]) -> str:
    """Return a card with a row for each offer, and the `folded` ones under More."""
    if not (offers or folded):
        return ""
    summary = tag("summary", "More" if offers else f"More {title.lower()}")
    more = tag("details", summary, *map(offer_row, folded)) if folded else None
    return html(tag("section", line("h2", title if offers else ""), *map(offer_row, offers), more))
