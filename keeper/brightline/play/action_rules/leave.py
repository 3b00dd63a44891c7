"""Taking fighters out of the scene."""

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Leave
from keeper.brightline.play.offers import Obstacle, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import OWNER, Scene


def _obstacle(scene: Scene, action: Leave) -> Obstacle | None:
    """Return an obstacle if a lone scene's owner is among those leaving."""
    if scene.lone and OWNER in action.targets:
        return impossible("Nobody can leave their own sheet.")
    return None


def _leave(play: Progress, action: Leave) -> None:
    """Take the targets out of the scene, with their helpers."""
    play.remove(action.targets)


RULES = ActionRules(Leave, _leave, obstacle=_obstacle, needs_offer=False, needs_actor=False)
