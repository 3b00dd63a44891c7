"""A seat's link as a QR code, and the cards that carry the codes on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import TYPE_CHECKING

import segno

from keeper.brightline.model.hero import Hero
from keeper.printing.job import Job
from keeper.printing.options import PrintOptions

if TYPE_CHECKING:
    from keeper.printing.typeset import Typeset

# In modules. A scanner needs this much white round a code.
QUIET_ZONE = 4


def _code(link: str) -> segno.QRCode:
    # Not `segno.make`, which may choose a Micro QR code. Phones can't read those.
    return segno.make_qr(link, error="m")


def code_rows(link: str) -> list[list[bool]]:
    """Return whether each module of a link's code is dark, by row, with its quiet zone."""
    return [list(map(bool, row)) for row in _code(link).matrix_iter(border=QUIET_ZONE)]


@dataclass(frozen=True)
class PrintedSeat:
    """One hero's card, as `seat_cards.typ` reads it."""

    title: str
    colour: str
    icon: str
    portrait: str
    framing: tuple[int, int, int]
    # As SVG.
    code: str


def printed_seat(hero: Hero, link: str) -> PrintedSeat:
    """Return the card of a hero who has that link."""
    svg = BytesIO()
    _code(link).save(svg, "svg", border=QUIET_ZONE, light="#fff", omitsize=True)
    code = svg.getvalue().decode()
    badge = hero.badge
    return PrintedSeat(hero.name, badge.colour, badge.emblem, hero.portrait, badge.framing, code)


@dataclass
class _CardsJob(Job):
    seats: Sequence[PrintedSeat] = field(default_factory=list)


def card_pages(
    seats: Sequence[PrintedSeat], options: PrintOptions, ppi: float | None = None
) -> "Typeset":
    """Make the cards to cut out, as a picture of each page at `ppi` or else as one PDF."""
    from keeper.printing.typeset import typeset  # noqa: PLC0415

    job = _CardsJob("Phones", seats=seats)
    return typeset(job, options, "png" if ppi else "pdf", ppi=ppi, template="seat_cards.typ")
