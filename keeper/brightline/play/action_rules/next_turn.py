"""Going on to the next turn of an encounter."""

from keeper.brightline.play import turns
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import NextTurn
from keeper.brightline.play.offers import Obstacle, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


def _obstacle(scene: Scene, action: NextTurn) -> Obstacle | None:
    """Return an obstacle if there is no turn order yet."""
    return impossible("Roll Initiative first.") if scene.turn is None else None


def _next_turn(play: Progress, action: NextTurn) -> Playing[None]:
    """End the present squad's turn, and start that of whoever is next."""
    assert play.scene.turn is not None
    yield from turns.end_squads_turn(play, play.scene.turn)
    yield from turns.pass_turn(play)


RULES = ActionRules(NextTurn, _next_turn, obstacle=_obstacle, needs_offer=False, needs_actor=False)
