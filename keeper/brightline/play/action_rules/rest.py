"""A rest for every hero in the scene. What a rest does to one hero is in `play/rest.py`."""

from functools import partial

from keeper.brightline.model.traits import REST_NAMES
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import TakeRest
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rest import take_rest


def _rest_everyone(play: Progress, action: TakeRest) -> None:
    """Give every hero the rest. A New Session first removes helpers and a sheet's targets."""
    if action.alone:
        who = play.get(action.actor).participant
        name = REST_NAMES[action.rest]
        play.tell(ActionTaken(who, name, story=f"{who.name} takes a rest: {name}"))
        play.change_hero(action.actor, partial(take_rest, rest=action.rest))
        return
    if action.rest == "new-session":
        play.remove_helpers_and_targets()
    for key in [each.key for each in play.scene.fighters]:
        play.change_hero(key, partial(take_rest, rest=action.rest))


RULES = ActionRules(TakeRest, _rest_everyone, needs_offer=False, needs_actor=False)
