"""The dated log of a hero's growth."""

from collections.abc import Sequence
from datetime import date
from textwrap import wrap

from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.model.hero import MOST_ADVANCES, MOST_BOUGHT, Advance, Hero
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_REMARK
from keeper.core.words import counted, dotted


def advance_text(advance: Advance) -> str:
    """Describe one entry of the log: its change of Scale, points, note and purchases."""
    scale = "Scale {} → {}".format(*advance.scale) if advance.scale else ""
    sign = "+" if advance.points > 0 else ""
    points = sign + counted(advance.points, "point") if advance.points else ""
    return dotted(scale, points, advance.note, *advance.bought)


def _with_entries(log: Sequence[Advance], *entries: Advance) -> list[Advance]:
    """Return the log with the entries added. Raise KeeperError if they don't fit."""
    if len(log) + len(entries) > MOST_ADVANCES:
        raise KeeperError(
            f"The advancement log is full, at {MOST_ADVANCES:,} entries. Remove some on the Build "
            "tab."
        )
    return [*log, *entries]


def with_scale(hero: Hero, scale: int, today: date) -> Hero:
    """Return the hero at another Scale, with the change logged.

    Changes on one day are one entry, and none if they come back to where they began. Raise
    KeeperError if the log is full.
    """
    log = list(hero.advancement)
    was = hero.scale
    if scale == was:
        return hero
    last = log[-1] if log else None
    if last and last.scale and last.date == today.isoformat() and not (last.points or last.bought):
        was = last.scale[0]
        log.pop()
    if scale != was:
        log = _with_entries(log, Advance(date=today.isoformat(), scale=(was, scale)))
    return hero.but(scale=scale, advancement=log)


def with_award(hero: Hero, points: int, note: str, today: date, award_id: str = "") -> Hero:
    """Return the hero with an award of points logged, unless they have had `award_id` already.

    Raise KeeperError if the log is full.
    """
    if award_id and any(each.id == award_id for each in hero.advancement):
        return hero
    award = Advance(date=today.isoformat(), points=points, note=note, id=award_id)
    return hero.but(advancement=_with_entries(hero.advancement, award))


def latest_gain(hero: Hero) -> tuple[Advance, int] | None:
    """Return the log's last entry and the points that it gave, if it is a new Scale or an award."""
    if not hero.advancement:
        return None
    last = hero.advancement[-1]
    was, now = last.scale or (0, 0)
    points = last.points + POINTS_PER_SCALE * (now - was)
    return (last, points) if points > 0 else None


def with_purchases(hero: Hero, bought: Sequence[str], today: date) -> Hero:
    """Return the hero with those lines, each a change to the build, in the advancement log.

    What is too long for one entry goes on in more. Raise KeeperError if the log is full.
    """
    lines = [part for each in bought for part in wrap(each, LONGEST_REMARK)]
    entries = [
        Advance(date=today.isoformat(), bought=lines[start : start + MOST_BOUGHT])
        for start in range(0, len(lines), MOST_BOUGHT)
    ]
    return hero.but(advancement=_with_entries(hero.advancement, *entries))
