"""Letting go of someone who is Grabbed."""

from collections.abc import Iterator

from keeper.brightline.model.status import GRAB
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import LetGo
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _let_go_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to let go of each one whom the fighter has Grabbed."""
    for held in scene.fighters:
        if fighter.key in held.status.grabbed_by:
            label = f"Let go of {held.name}"
            action = LetGo(actor=fighter.key, held=held.key)
            yield Offer(action, "release", label, label, cost=("free",))


def _let_go(play: Progress, action: LetGo) -> None:
    """End the actor's grab on the one who is `held`."""
    play.end_timed(
        lambda held, t: held.key == action.held and (t.source, t.by) == (GRAB, action.actor)
    )


RULES = ActionRules(LetGo, _let_go, _let_go_offers)
