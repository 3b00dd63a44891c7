"""Taking one of a stat block's other actions, which spends a use and brings its helpers."""

from collections.abc import Iterator

from keeper.brightline.model.villain import Villain
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import TakeOtherAction
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import deed_obstacle, spend_use
from keeper.brightline.play.offers import Offer, cannot_act
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.reinforcements import call_helpers
from keeper.brightline.play.scene import Scene
from keeper.core.words import dotted


def _other_action_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer for each of a stat block's actions that is more than words, in a fight."""
    if scene.lone or not isinstance(fighter.character, Villain):
        return
    for at, deed in enumerate(fighter.character.actions):
        if deed.terms:
            yield Offer(
                TakeOtherAction(actor=fighter.key, action=at),
                group="use",
                verb="Use",
                label=deed.name,
                about=dotted(*deed.terms, deed.note),
                obstacle=deed_obstacle(fighter, deed) or cannot_act(fighter),
            )


def take_other_action(play: Progress, action: TakeOtherAction) -> None:
    """Record the action by its name alone, as its note is the GM's, and bring any helpers."""
    who = play.get(action.actor)
    assert isinstance(who.character, Villain)
    deed = who.character.actions[action.action]
    play.tell(ActionTaken(who.participant, deed.name))
    spend_use(play, who.key, deed)
    call_helpers(play, who.key, deed)


RULES = ActionRules(TakeOtherAction, take_other_action, _other_action_offers)
