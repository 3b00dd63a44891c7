"""The dated log of a hero's growth."""

from collections.abc import Sequence
from datetime import date
from textwrap import wrap

from keeper.brightline.model.hero import MOST_ADVANCES, MOST_BOUGHT, Advance, Hero
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_REMARK
from keeper.core.words import counted, dotted


def advance_text(advance: Advance) -> str:
    scale = "Scale {} → {}".format(*advance.scale) if advance.scale else ""
    points = (
        f"{'+' if advance.points > 0 else ''}{counted(advance.points, 'point')}"
        if advance.points
        else ""
    )
    return dotted(scale, points, advance.note, *advance.bought)


def _lengthened(log: Sequence[Advance], *entries: Advance) -> list[Advance]:
    if len(log) + len(entries) > MOST_ADVANCES:
        raise KeeperError(
            f"The advancement log is full, at {MOST_ADVANCES:,} entries. Remove some on the Build "
            "tab."
        )
    return [*log, *entries]


def with_scale(hero: Hero, scale: int, today: date) -> Hero:
    """Changes on one day are one entry, and none if they come back to where they began."""
    log, was = list(hero.advancement), hero.scale
    if scale == was:
        return hero
    last = log[-1] if log else None
    if last and last.scale and last.date == today.isoformat() and not (last.points or last.bought):
        was, log = last.scale[0], log[:-1]
    if scale != was:
        log = _lengthened(log, Advance(date=today.isoformat(), scale=(was, scale)))
    return hero.but(scale=scale, advancement=log)


def with_award(hero: Hero, points: int, note: str, today: date, award_id: str = "") -> Hero:
    """Return the hero with more points to spend, unless they have had the award with that id."""
    if award_id and any(each.id == award_id for each in hero.advancement):
        return hero
    award = Advance(date=today.isoformat(), points=points, note=note, id=award_id)
    return hero.but(advancement=_lengthened(hero.advancement, award))


def with_purchases(hero: Hero, bought: Sequence[str], today: date) -> Hero:
    """Return the hero with those changes logged. What is too long for one entry goes on in more."""
    lines = [part for each in bought for part in wrap(each, LONGEST_REMARK)]
    entries = [
        Advance(date=today.isoformat(), bought=lines[start : start + MOST_BOUGHT])
        for start in range(0, len(lines), MOST_BOUGHT)
    ]
    return hero.but(advancement=_lengthened(hero.advancement, *entries))
