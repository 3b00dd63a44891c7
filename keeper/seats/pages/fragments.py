"""Draws a seat's view as the fragments that fill its page."""

from typing import NamedTuple

from keeper.seats.pages.board import board_fragments, table_pictures
from keeper.seats.pages.hero import hero_fragments
from keeper.seats.pages.now import now_fragments
from keeper.seats.pages.offers import all_fields
from keeper.seats.pages.pictures import served_portrait
from keeper.seats.view import SeatView


class Drawn(NamedTuple):
    # The HTML inside each element of the page, by the element's id.
    fragments: dict[str, str]
    # The pictures that they show, by digest.
    pictures: dict[str, bytes]


def drawn(view: SeatView) -> Drawn:
    """Return all that a seat's phone is sent. A part that hasn't changed isn't drawn again."""
    fragments = now_fragments(view) | hero_fragments(view) | board_fragments(view)
    fragments["fields"] = all_fields(view)
    pictures = dict(table_pictures(view.table)) if view.table else {}
    if portrait := served_portrait(view.header.portrait):
        pictures[portrait.digest] = portrait.data
    return Drawn(fragments, pictures)
