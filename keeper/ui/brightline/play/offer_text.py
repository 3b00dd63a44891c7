"""The words on an offer's button or menu item."""

from __future__ import annotations

from keeper.brightline.play.offers import Offer
from keeper.brightline.text.offers import what_it_does
from keeper.core.words import dotted


def caption_of(offer: Offer) -> str:
    """Return an offer's label, with an ellipsis if it asks for inputs or is to take a hit."""
    asks = offer.inputs or offer.group == "hit"
    return f"{offer.label}…" if asks else offer.label


def about(offer: Offer) -> str:
    """Return an offer's tooltip: its obstacle, what it does, and its cost."""
    return dotted(offer.obstacle.reason if offer.obstacle else "", what_it_does(offer))


def why_not(offer: Offer) -> str:
    """Return why an offer can't be taken, or "" if it can or if the GM could allow it."""
    return offer.obstacle.reason if offer.obstacle and not offer.obstacle.can_overrule else ""
