"""Setting a status by hand. A condition that is added so does all that it would from a hit."""

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SetStatus
from keeper.brightline.play.progress import Progress


def _set_status(play: Progress, action: SetStatus) -> None:
    """Replace the actor's status. New conditions act as from a hit, and may switch powers off."""
    before = play.get(action.actor).status
    after = action.status
    gained = [each for each in after.conditions if each not in before.conditions]
    known = {each.condition for each in before.timed}
    for_a_while = [t.condition for t in after.timed if t.condition and t.condition not in known]
    # Clearing no Dinged still trims the marks to the new count.
    play.change_status(action.actor, lambda _: after.less_dinged(0))
    play.gain(action.actor, gained)
    play.knock_off(action.actor, for_a_while)


RULES = ActionRules(SetStatus, _set_status, needs_offer=False)
