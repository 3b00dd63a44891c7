"""Starting a turn on a lone sheet, which is offered only when something waits for it."""

from collections.abc import Iterator

from keeper.brightline.play import turns
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import StartTurn
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


def _has_something_waiting(scene: Scene, fighter: Fighter) -> bool:
    """Return whether starting the fighter's turn would end a timed effect or play a follow-up."""
    ends_then = any(
        timed.until == "next-turn" and turns.is_timed_by(fighter.key, holder, timed)
        for holder in scene.fighters
        for timed in holder.status.timed
    )
    return ends_then or any(each.does != "linger" for each in fighter.status.follow_ups)


def _start_turn_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to start a turn, for a hero on their own sheet with something waiting."""
    if scene.is_sheet_of(fighter) and _has_something_waiting(scene, fighter):
        about = "Something is waiting for it"
        yield Offer(StartTurn(actor=fighter.key), "turn", "Start turn", "Start turn", about)


def _start_turn(play: Progress, action: StartTurn) -> Playing[None]:
    return turns.start_turn(play, action.actor)


RULES = ActionRules(StartTurn, _start_turn, _start_turn_offers)
