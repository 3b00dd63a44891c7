"""Starting a turn on a lone sheet, which is offered only when something waits for it."""

from collections.abc import Iterator

from keeper.brightline.model.traits import condition_names
from keeper.brightline.play import turns
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import StartTurn
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.core.words import dotted, listed


def _what_waits(scene: Scene, fighter: Fighter) -> str:
    """Return the timed effects that starting a turn would end, and its follow-ups, or ""."""
    name_of = fighter.catalog.name_of
    ending = [
        f"{condition_names([timed.condition])} from {name_of(timed.source)}"
        if timed.condition
        else name_of(timed.source)
        for holder in scene.fighters
        for timed in holder.status.timed
        if timed.until == "next-turn" and turns.is_timed_by(fighter.key, holder, timed)
    ]
    rolling = [name_of(each.source) for each in fighter.status.follow_ups if each.does != "linger"]
    return dotted(
        f"Ends {listed(dict.fromkeys(ending))}" if ending else "",
        f"Rolls for {listed(dict.fromkeys(rolling))}" if rolling else "",
    )


def _start_turn_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to start a turn, for a hero on their own sheet with something waiting."""
    if scene.is_sheet_of(fighter) and (about := _what_waits(scene, fighter)):
        yield Offer(StartTurn(actor=fighter.key), "turn", "Start turn", "Start turn", about)


def _start_turn(play: Progress, action: StartTurn) -> Playing[None]:
    return turns.start_turn(play, action.actor)


RULES = ActionRules(StartTurn, _start_turn, _start_turn_offers)
