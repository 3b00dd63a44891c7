"""Grabbing someone, which leaves the holder Vulnerable unless they have Grab Hold."""

from collections.abc import Iterator

from keeper.brightline.model.status import GRAB, HOLDING, Timed
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Grab
from keeper.brightline.play.contests import Challenge, contest
from keeper.brightline.play.effect_rules.grab_hold import has_grab_hold
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import touch
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, cannot_act, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene

# The traits that hold someone, and those that get away.
HOLDS = ("brawling",)
ESCAPES = ("athletics", "tumbling")


def _grab_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    yield Offer(
        Grab(actor=fighter.key),
        group="use",
        verb="Grab",
        label="Grab",
        about="Brawling against their Athletics or Tumbling",
        cost=("standard",),
        obstacle=cannot_act(fighter),
        inputs=Inputs(1, rolls=True),
        seldom=not has_grab_hold(fighter),
    )


def _obstacle(scene: Scene, action: Grab) -> Obstacle | None:
    """Return an obstacle if the target cannot be Grabbed."""
    for target in map(scene.get, action.targets):
        if "grabbed" in target.cannot_be:
            return impossible(f"{target.name} cannot be Grabbed.")
    return None


def _grab(play: Progress, action: Grab) -> Playing[None]:
    """Roll Brawling against the target's Athletics or Tumbling. A win leaves them Grabbed.

    The holder is then Vulnerable unless they have Grab Hold, and may catch a Spreading hit.
    """
    challenge = Challenge(
        name="Grab",
        challenger=action.actor,
        traits=HOLDS,
        defender=next(iter(action.targets), None),
        defenders_traits=ESCAPES,
        modifiers=action.modifiers,
    )
    if not (yield from contest(play, challenge, roll_check)):
        return
    key = action.targets[0]
    held = Timed(source=GRAB, until="released", by=action.actor, condition="grabbed")
    play.change_status(key, lambda status: status.with_timed(held))
    if not has_grab_hold(play.get(action.actor)):
        busy = Timed(source=HOLDING, until="released", by=key, condition="vulnerable")
        play.change_status(action.actor, lambda status: status.with_timed(busy))
    yield from touch(play, action.actor, key)


RULES = ActionRules(Grab, _grab, _grab_offers, _obstacle)
