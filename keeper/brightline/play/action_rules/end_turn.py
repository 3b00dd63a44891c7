"""Ending a turn on a lone sheet. With no turn order, everyone else then has theirs."""

from collections.abc import Iterator

from keeper.brightline.play import turns
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import EndTurn
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


def _end_turn_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to end the turn, only for a hero on their own sheet."""
    if scene.is_sheet_of(fighter):
        about = "Ends what has run its time"
        yield Offer(EndTurn(actor=fighter.key), "turn", "End turn", "End turn", about)


def _end_turn_and_round(play: Progress, action: EndTurn) -> Playing[None]:
    """End the actor's turn, renew their once-a-turn uses, and start and end everyone else's."""
    yield from turns.end_turn(play, action.actor)
    play.change_status(action.actor, lambda status: status.renewing("turn"))
    turns.renew_round_uses(play)
    for key in [each.key for each in play.scene.fighters if each.key != action.actor]:
        if play.scene.find(key):
            yield from turns.start_turn(play, key)
            yield from turns.end_turn(play, key)


RULES = ActionRules(EndTurn, _end_turn_and_round, _end_turn_offers)
