"""The rows and tiles of a seat's page: attacks, powers, Edges, conditions and traits."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from keeper.brightline.text.terms import trait_key
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted
from keeper.seats.pages.elements import line
from keeper.seats.pages.offers import Attributes, offer_attributes, offer_row, rule_in
from keeper.seats.view import Box, Row, SeatOffer, Trait
from keeper.sharing.phone.markup import icon, tag
from keeper.sharing.phone.parts import attack_row, figure, switch, words


def _explaining(row: Row) -> Attributes:
    """Return the attributes of a button that opens a row's rules and working."""
    return {
        "type": "button",
        "data_title": row.name,
        "data_about": "\n".join(filter(None, (row.trouble, row.detail, *row.details))),
        "data_rule": rule_in(f"{row.name}. {row.detail}"),
        "aria_haspopup": "dialog",
    }


def _more(offers: Iterable[SeatOffer | None]) -> Element | None:
    """Return the offers that are shown once the button before them is opened."""
    rows = [offer_row(each) for each in offers if each]
    return tag("div.more", *rows, hidden="") if rows else None


def attack(row: Row, already_said: str = "") -> Element:
    """Return an attack that one tap makes, beside a button for its options and its working.

    `already_said` is a reason why not that needn't be repeated.
    """
    offer = row.offer
    why_not = offer.why_not if offer and offer.why_not != already_said else ""
    figures = [figure(*each) for each in row.figures]
    opening = (offer_attributes(offer) if offer else {}) | _explaining(row)
    taking = offer_attributes(offer, at_once=True) if offer else opening
    about = dotted(row.trouble or why_not, offer.switches if offer and not why_not else "")
    button = attack_row(row.icon or FALLBACK, row.name, about, figures, **taking)
    label = f"{row.name}: options and rules"
    options = tag("button.options", icon("ellipsis-vertical"), aria_label=label, **opening)
    return tag("div.item.attack", button, options, _more(row.more), data_key=row.name)


def item(entry: Row | Box) -> Element:
    """Return a row with its button and switch, or a box of such rows."""
    if isinstance(entry, Box):
        inside = map(item, (entry.heading, *entry.items))
        return tag("div.box", *inside, role="group", aria_label=entry.heading.name)
    said = words(entry.name, entry.detail)
    if entry.trouble:
        said.append(tag("small.bad", entry.trouble))
    picture = tag("span.icon", icon(entry.icon)) if entry.icon else None
    use = flip = None
    if offer := entry.offer:
        label = f"{offer.verb}: {entry.name}"
        use = tag("button.chip.use", offer.verb, aria_label=label, **offer_attributes(offer))
    if entry.switch:
        at_once = not entry.switch.most_targets
        flip = switch(entry.name, entry.is_on, **offer_attributes(entry.switch, at_once=at_once))
    return tag(
        "div.item" if entry.is_on else "div.item.off",
        tag("button.row", picture, said, **_explaining(entry)),
        _more(entry.more),
        use,
        flip,
        data_key=entry.name,
    )


def condition(row: Row) -> Element:
    """Return a condition's chip, which opens its rule and the ways to end it."""
    picture = icon(row.icon) if row.icon else None
    chip = tag("button.chip.harm", picture, row.name, **_explaining(row))
    return tag("span", chip, _more((row.offer, row.switch, *row.more)), data_key=row.name)


def _rolling(trait: Trait) -> Attributes:
    explained = {"data_about": trait.working, "data_rule": trait_key(trait.id)}
    return offer_attributes(trait.offer) | explained | {"data_trait": trait.id}


def tiles(traits: Iterable[Trait]) -> Element:
    """Return a tile for each trait, which opens its working and its check."""
    made = (
        tag(
            "button.tile",
            tag("small", each.name),
            tag(f"b.{each.tone}", each.value),
            line("small", each.note),
            **_rolling(each),
        )
        for each in traits
    )
    return tag("div.tiles", *made)


def skill(trait: Trait) -> Element:
    """Return a skill's line, which opens its working and its check."""
    name = tag("b" if trait.is_trained else "span", trait.name)
    return tag("button.skill", name, tag(f"b.{trait.tone}", trait.value), **_rolling(trait))
