"""Update: a player's newer file, joined with what the GM has changed in their own copy."""

from pydantic import ValidationError

from keeper.brightline.build.building import with_one_active_in_each_suite
from keeper.brightline.model.hero import Hero
from keeper.burnbryte.character import Character
from keeper.core.comparison import paired
from keeper.core.merging import merged
from keeper.kinds import SavedFile

Played = Hero | Character


def as_received(own: Played, incoming: Played) -> Played:
    """Private notes are their owner's, so neither side's cross over."""
    if isinstance(own, Hero) and isinstance(incoming, Hero):
        incoming = incoming.but(story=incoming.story.received_by(own.story))
    return incoming.but(private_notes=own.private_notes, id=incoming.id or own.id)


def _with_every_award(own: Hero, joined: Hero) -> Hero:
    """The log only grows, so an award that one side lacks hasn't reached them yet."""
    pairs = paired(own.advancement, joined.advancement, lambda entry: entry)
    only_own = [was for was, now in pairs if was and not now and was.points]
    log = sorted([*joined.advancement, *only_own], key=lambda entry: entry.date)
    return joined.but(advancement=log) if only_own else joined


def updated(own: Played, incoming: Played, baseline: SavedFile | None) -> Played:
    """`baseline` is what both started from. Where both changed one thing, the newcomer wins."""
    incoming = as_received(own, incoming)
    if isinstance(own, Hero) and isinstance(incoming, Hero) and not isinstance(baseline, Hero):
        # With nothing to go by, only the status can be told apart: no build changes it.
        baseline = own.but(status=incoming.status)
    try:
        joined: Played = merged(baseline if type(baseline) is type(own) else own, own, incoming)
    except ValidationError:
        # The two sets of changes don't fit together. The preview shows what that loses.
        joined = incoming
    if isinstance(joined, Hero) and isinstance(own, Hero):
        return _with_every_award(own, with_one_active_in_each_suite(joined))
    return joined
