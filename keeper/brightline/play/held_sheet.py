"""A hero's own sheet while a fight holds them: it shows the fight's state, and changes that."""

from collections.abc import Sequence
from typing import TypeVar

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.choices import Power
from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.play.holding import (
    hero_of,
    joint_status,
    play_state_of,
    played_on,
    with_play,
)

T = TypeVar("T")


def _away_from_the_fight(status: Status) -> Status:
    """Return a status as a sheet shows it, where the keys of other fighters would mean nothing."""
    return status.but(
        timed=[each.but(by=None) for each in status.timed],
        marks=[each.but(by=None) for each in status.marks],
        follow_ups=(),
    )


def on_their_sheet(hero: Hero, holder: Combatant) -> Hero:
    """Return the hero of a file as their own sheet shows them while a fight holds them."""
    live = played_on(hero, holder)
    return live.but(status=_away_from_the_fight(live.status))


def _still_there(own: Sequence[T], shown: Sequence[T], edited: Sequence[T]) -> list[T]:
    """Return a fight's own list, after the sheet's view of it has been edited.

    `shown` is `own` as the sheet showed it, item for item, and `edited` is that after the edit.
    """
    kept = [each for each, view in zip(own, shown, strict=True) if view in edited]
    return kept + [each for each in edited if each not in shown]


def changed_on_sheet(holder: Combatant, before: Hero, after: Hero) -> Combatant:
    """Return a held combatant with the change of play state that an edit of their sheet made.

    `before` and `after` are the hero as the sheet showed them on each side of the edit.
    """
    own = holder.status
    shown = _away_from_the_fight(own)
    # At an Undo the fight may have moved on since `before`, and what it has dealt must stay.
    edited = joint_status(before.status, shown, _away_from_the_fight(after.status))
    status = edited.but(
        timed=_still_there(own.timed, shown.timed, edited.timed),
        marks=_still_there(own.marks, shown.marks, edited.marks),
        follow_ups=own.follow_ups,
    )
    return holder.but(character=with_play(hero_of(holder), play_state_of(before), after, status))


def _powers_as_filed(edited: Hero, in_file: Hero) -> list[Power]:
    """Return the edited powers with the file's switches and fading, less those for the scene."""
    filed = {each.id: each for each in in_file.powers}
    # A suite's switches must be settled together, so one with new members takes the sheet's.
    members = {(each.suite_key, each.id) for each in in_file.powers}
    grown = {e.suite_key for e in edited.powers if e.suite and (e.suite_key, e.id) not in members}
    powers = []
    for power in edited.powers:
        if was := filed.get(power.id):
            active = power.active if power.suite_key in grown else was.active
            powers.append(power.but(active=active, faded=was.faded))
        elif power.paid_by != "scene":
            powers.append(power)
    return powers


def without_play(edited: Hero, shown: Hero, in_file: Hero) -> Hero:
    """Return what a held hero's file takes from an edit of their sheet: all but the play state.

    `shown` is the sheet before the edit, and `in_file` is the hero as their file has them.
    """
    powers = _powers_as_filed(edited, in_file)
    on_sheet = {each.id for each in shown.powers}
    ended = [each for each in in_file.powers if each.id not in on_sheet]
    amounts = {each.id: each.current for each in in_file.resources}
    resources = [each.but(current=amounts.get(each.id, each.current)) for each in edited.resources]
    hero = equipped(edited, in_file.homebrew) if ended else edited
    hero = hero.but(status=in_file.status, powers=powers + ended, resources=resources)
    return hero if len(hero.powers) == len(edited.powers) else trimmed(hero)
