"""Making it someone's turn. The present turn ends, and anyone passed over still gets theirs."""

from collections.abc import Iterator

from keeper.brightline.play import turns
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import GiveTurn
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


def _give_turn_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to make it this fighter's turn, while it is another squad's.

    It has an obstacle if they have had their turn in this round.
    """
    if scene.turn is None or scene.turn in scene.squad_keys(fighter.key):
        return
    obstacle = None
    if fighter.key in scene.begun - scene.delayed:
        obstacle = Obstacle(f"{fighter.name} has had a turn in this round.")
    yield Offer(
        GiveTurn(actor=fighter.key),
        group="turn",
        verb="Make it their turn",
        label="Make it their turn",
        obstacle=obstacle,
        seldom=True,
        happens_to_them=True,
    )


def _give_turn(play: Progress, action: GiveTurn) -> Playing[None]:
    """End the present squad's turn, and give the turn to the actor's squad."""
    assert play.scene.turn is not None
    yield from turns.end_squads_turn(play, play.scene.turn)
    yield from turns.give_turn(play, action.actor)


RULES = ActionRules(GiveTurn, _give_turn, _give_turn_offers)
