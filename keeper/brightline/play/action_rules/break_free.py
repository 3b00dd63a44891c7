"""Breaking free: against the holder's Brawling or, if they aren't at hand, the Difficulty."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.action_rules.grab import ESCAPES, HOLDS
from keeper.brightline.play.actions import BreakFree
from keeper.brightline.play.checks import best_check, check_of
from keeper.brightline.play.contests import Challenge, contest
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer, cannot_act
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene


def _break_free_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to break free, if the fighter is Grabbed."""
    if "grabbed" in fighter.conditions:
        yield Offer(
            BreakFree(actor=fighter.key),
            group="release",
            verb="Break free",
            label="Break free",
            about="Athletics or Tumbling against the hold",
            cost=("standard",),
            ends="grabbed",
            obstacle=cannot_act(fighter),
        )


def _roll_to_escape(play: Progress, fighter: Fighter) -> Playing[bool]:
    """Roll the better of Athletics and Tumbling, and return whether the fighter gets free.

    It is opposed by the holder's Brawling. With no holder in the scene, it is against the sheet's
    Difficulty, and unless that succeeds the GM is asked.
    """
    holders = [key for key in fighter.status.grabbed_by if play.scene.find(key)]
    if holders:
        challenge = Challenge("Break free", fighter.key, ESCAPES, holders[0], HOLDS)
        return (yield from contest(play, challenge, roll_check))
    difficulty = check_of(fighter, ESCAPES[0]).difficulty
    check = best_check(fighter, ESCAPES)._replace(difficulty=difficulty)
    if (yield from roll_check(play, fighter.key, check)).succeeded:
        return True
    return (yield from play.ask("broke-free", fighter.key, "The GM says that they break free"))


def _break_free(play: Progress, action: BreakFree) -> Playing[None]:
    """Roll to escape, and end the actor's Grabbed on a success."""
    if (yield from _roll_to_escape(play, play.get(action.actor))):
        play.change_status(action.actor, lambda status: status.losing("grabbed"))


RULES = ActionRules(BreakFree, _break_free, _break_free_offers)
