"""Taking back the conditions that an Undoable hit left."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import TakeBack
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import end_conditions_of
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _take_back_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to take back each of the fighter's Undoable hits that left conditions."""
    for nth, (bearer, at, mark) in enumerate(scene.marks_by(fighter.key)):
        if "undoable" in mark.features and mark.conditions:
            label = f"Release {bearer.name}"
            about = f"Takes back {fighter.catalog.name_of(mark.source)}"
            action = TakeBack(actor=fighter.key, bearer=bearer.key, mark=at)
            yield Offer(action, "release", label, label, about=about, cost=("free",), mark=nth)


def _take_back(play: Progress, action: TakeBack) -> None:
    """End the conditions that the actor's Undoable hit left on its bearer, and record that."""
    who = play.get(action.actor)
    bearer = play.get(action.bearer)
    mark = bearer.status.marks[action.mark]
    name = who.catalog.name_of(mark.source)
    story = f"{who.name} takes {name} back from {bearer.name}"
    play.tell(ActionTaken(who.participant, f"Take back {name}", (bearer.participant,), story=story))
    end_conditions_of(play, bearer.key, mark)


RULES = ActionRules(TakeBack, _take_back, _take_back_offers)
