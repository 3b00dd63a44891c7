"""Regenerate: harm clears at the end of each turn. `turns.end_turn` applies it."""

from keeper.brightline.model.status import Status
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.lasting_wounds import healable_dinged, is_lasting
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing

RULES = EffectRules("regenerate")

# The ranks from which it does each of these.
CLEARS_ONE_DINGED = 5
CLEARS_ALL_DINGED = 10
LIFTS_DOWN = 20


def regenerated(fighter: Fighter) -> Status:
    """Return the fighter's status after one turn of Regenerate, if they have it.

    From rank 5 it clears one Dinged, from rank 10 all, and from rank 20 it ends Down too. What
    Lasting Wounds left stays.
    """
    status = fighter.status
    rank = max((each.size for each in fighter.effects_that(RULES.does)), default=0)
    if rank >= CLEARS_ONE_DINGED and (healable := healable_dinged(status)):
        status = status.less_dinged(healable if rank >= CLEARS_ALL_DINGED else 1)
    if rank >= LIFTS_DOWN and not is_lasting(status, "down"):
        status = status.losing("down")
    return status


def at_end_of_turn(play: Progress, key: int) -> Playing[None]:
    """Apply Regenerate to that fighter, unless the table says that it doesn't work this turn."""
    fighter = play.get(key)
    status = regenerated(fighter)
    if status == fighter.status:
        return
    name = fighter.effects_that(RULES.does)[0].source.name
    if not (yield from play.ask("skip-regenerate", key, f"No {name} this turn")):
        result = f"Dinged {fighter.status.dinged} → {status.dinged}"
        play.tell(ActionTaken(fighter.participant, name, result=result))
        play.change_status(key, lambda _: status)
