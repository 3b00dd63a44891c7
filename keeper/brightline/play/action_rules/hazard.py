"""Facing a hazard: a check, and a condition or a hit for those who fail it."""

from keeper.brightline.model.effects import Effect
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import FaceHazard
from keeper.brightline.play.checks import plain_check
from keeper.brightline.play.events import HazardResult
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.hits import take_hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.core.total import Total


def _face_hazard(play: Progress, action: FaceHazard) -> Playing[None]:
    """Have each target roll the hazard's check. Those who fail take its condition and its hit.

    With no check, everyone fails.
    """
    hazard = action.hazard
    for key in action.targets:
        fighter = play.get(key)
        failed = True
        if hazard.check:
            check = plain_check(fighter, hazard.check, hazard.difficulty)
            check = check._replace(has_fixed_effect=True)
            failed = not (yield from roll_check(play, key, check)).succeeded
        landed: tuple[str, ...] = ()
        if failed and hazard.condition and hazard.condition not in fighter.cannot_be:
            landed = (hazard.condition,)
        play.tell(HazardResult(fighter.participant, hazard.name, hazard.note, failed, landed))
        play.gain(key, landed)
        if failed and hazard.harm:
            hit = Hit(
                Effect(harm=hazard.harm),
                Total.of("rank", hazard.rank),
                reeling_goes_down=play.scene.rules.reeling_goes_down,
            )
            yield from take_hit(play, key, hit, hazard.name)


RULES = ActionRules(FaceHazard, _face_hazard, needs_offer=False, needs_actor=False)
