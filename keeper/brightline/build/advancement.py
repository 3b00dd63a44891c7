"""The dated log of a hero's growth."""

from collections.abc import Sequence
from datetime import date
from textwrap import shorten

from keeper.brightline.model.hero import MOST_BOUGHT, Advance, Hero
from keeper.core.record import LONGEST_REMARK
from keeper.core.words import counted, dotted, first_of


def advance_text(advance: Advance) -> str:
    scale = "Scale {} → {}".format(*advance.scale) if advance.scale else ""
    points = (
        f"{'+' if advance.points > 0 else ''}{counted(advance.points, 'point')}"
        if advance.points
        else ""
    )
    return dotted(scale, points, advance.note, *advance.bought)


def with_scale(hero: Hero, scale: int, today: date) -> Hero:
    """Changes on one day are one entry, and none if they come back to where they began."""
    log, was = list(hero.advancement), hero.scale
    if scale == was:
        return hero
    last = log[-1] if log else None
    if last and last.scale and last.date == today.isoformat() and not (last.points or last.bought):
        was, log = last.scale[0], log[:-1]
    if scale != was:
        log.append(Advance(date=today.isoformat(), scale=(was, scale)))
    return hero.but(scale=scale, advancement=log)


def with_award(hero: Hero, points: int, note: str, today: date) -> Hero:
    award = Advance(date=today.isoformat(), points=points, note=note)
    return hero.but(advancement=(*hero.advancement, award))


def with_purchases(hero: Hero, bought: Sequence[str], today: date) -> Hero:
    lines = [shorten(e, LONGEST_REMARK, placeholder="…") for e in first_of(bought, MOST_BOUGHT - 1)]
    entry = Advance(date=today.isoformat(), bought=lines)
    return hero.but(advancement=(*hero.advancement, entry)) if bought else hero
