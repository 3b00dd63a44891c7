"""What each kind of action declares, so that the engine can find its rules."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, Offer, Option
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


class ActionRules(NamedTuple):
    """The rules of one kind of action. `Any` stands for its `action_type`."""

    action_type: type[BaseAction]
    # One that rolls and asks nothing returns None.
    handle: Callable[[Progress, Any], Playing[None] | None]
    offers: Callable[[Scene, Fighter], Iterable[Offer]] = lambda scene, fighter: ()
    # Why it can't be done as chosen. The engine checks the offer, targets and option itself.
    obstacle: Callable[[Scene, Any], Obstacle | None] = lambda scene, action: None
    options: Callable[[Scene, Any], list[Option]] = lambda scene, action: []
    # Adjusts the action of the nth member of a group, counting from 0.
    share: Callable[[Scene, Any, int], Any] = lambda scene, action, nth: action
    # False for what the table can do at any time.
    needs_offer: bool = True
    # False for what is done to the whole scene.
    needs_actor: bool = True
