"""Regenerate: harm clears at the end of each turn. `turns.end_turn` applies it."""

from keeper.brightline.model.status import REGENERATING, Status
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.lasting_wounds import healable_dinged, is_lasting
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.core.words import listed

RULES = EffectRules("regenerate")

# The ranks from which it does each of these.
CLEARS_ALL_DINGED = 10
LIFTS_DOWN = 20
# How many turns one Dinged takes at the ranks below those. The rulebook gives no figures.
TURNS_BY_RANK = {1: 5, 2: 4, 3: 3, 4: 2}


def _rank_of(fighter: Fighter) -> int:
    """Return the fighter's best rank of Regenerate that is working, or 0."""
    return max((each.size for each in fighter.effects_that(RULES.does)), default=0)


def regenerated(fighter: Fighter) -> Status:
    """Return the fighter's status without what Regenerate clears at the end of this turn.

    Up to rank 4 it clears one Dinged every few turns, from rank 5 one a turn, from rank 10 all, and
    from rank 20 it ends Down too. What Lasting Wounds left stays.
    """
    status = fighter.status
    if not (rank := _rank_of(fighter)):
        return status
    is_due = status.times_used(REGENERATING) + 1 >= TURNS_BY_RANK.get(rank, 1)
    if is_due and (healable := healable_dinged(status)):
        status = status.less_dinged(healable if rank >= CLEARS_ALL_DINGED else 1)
    if rank >= LIFTS_DOWN and not is_lasting(status, "down"):
        status = status.losing("down")
    return status


def _without_count(status: Status) -> Status:
    """Return the status with no turns counted towards clearing the next Dinged."""
    if not status.times_used(REGENERATING):
        return status
    return status.but(used=[each for each in status.used if each.source != REGENERATING])


def _what_cleared(before: Status, after: Status) -> str:
    """Return words such as "clears 2 Dinged and ends Down", naming only what changed."""
    cleared = before.dinged - after.dinged
    has_got_up = before.holds("down") and not after.holds("down")
    parts = (f"clears {cleared} Dinged" if cleared else "", "ends Down" if has_got_up else "")
    return listed(filter(None, parts))


def at_end_of_turn(play: Progress, key: int) -> Playing[None]:
    """Apply Regenerate to that fighter, unless the table says that it doesn't work this turn.

    At a rank that takes several turns, one that ends with Dinged to clear is counted.
    """
    fighter = play.get(key)
    status = regenerated(fighter)
    if status is not fighter.status and status != fighter.status:
        name = fighter.effects_that(RULES.does)[0].source.name
        if not (yield from play.ask("skip-regenerate", key, f"No {name} this turn")):
            story = f"{fighter.name}'s {name} {_what_cleared(fighter.status, status)}"
            play.tell(ActionTaken(fighter.participant, name, story=story))
            play.change_status(key, lambda _: _without_count(status))
    elif _rank_of(fighter) and healable_dinged(status):
        play.change_status(key, lambda _: status.using(REGENERATING))
    else:
        play.change_status(key, _without_count)
