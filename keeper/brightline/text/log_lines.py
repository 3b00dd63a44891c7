"""The lines that an action adds to a fight's log, with the players' wording and kind of each."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from keeper.brightline.model.encounter import LogKind, OwnRoll
from keeper.brightline.play.events import Attacked, Event, HazardResult, Resisted
from keeper.brightline.play.fighter import Fighter, Participant
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.stories import public_line
from keeper.core.words import listed


class LogLine(NamedTuple):
    text: str
    public: str = ""
    about: Sequence[Participant] = ()
    kind: LogKind = "deed"
    own: OwnRoll | None = None
    # It tells of a player's own roll, which GM-only rolls don't hide.
    is_a_players: bool = False


def _kind_of(event: Event) -> LogKind:
    match event:
        case Attacked(results=(first, *_)) if first.roll and first.roll.face == 20:
            return "critical"
        case Resisted(lands=lands) | HazardResult(lands=lands) if not OUT.isdisjoint(lands):
            return "down" if "down" in lands else "out"
    return "deed"


def line_for(event: Event, text: str, unseen: Collection[int]) -> LogLine:
    """Return an event's line, which the GM reads as `text`. The players can't see `unseen`."""
    return LogLine(text, *public_line(event, unseen), _kind_of(event))


def _has_dropped_out(fighter: Fighter, before: Scene) -> bool:
    """Return whether a fighter has a condition that ends their fight, which they hadn't before."""
    was = before.find(fighter.key)
    return was is not None and bool(OUT.intersection(fighter.conditions).difference(was.conditions))


def line_for_changes(
    text: str, before: Scene, after: Scene, events: Sequence[Event], unseen: Collection[int]
) -> LogLine:
    """Return the line for all that an action changed, which the GM reads as `text`.

    The players are told only of those in sight who went out of the fight with no event to say so,
    as when the GM marks someone Down.
    """
    told = {
        each.who.key
        for each in events
        if isinstance(each, Resisted | HazardResult) and _kind_of(each) != "deed"
    }
    out = [
        each
        for each in after.fighters
        if not each.hidden and each.key not in told.union(unseen) and _has_dropped_out(each, before)
    ]
    if not out:
        return LogLine(text)
    subject = f"{listed(each.name for each in out)} {'is' if len(out) == 1 else 'are'}"
    about = [each.participant for each in out]
    if all("down" in each.conditions for each in out):
        return LogLine(text, f"{subject} Down.", about, "down")
    return LogLine(text, f"{subject} out of the fight.", about, "out")
