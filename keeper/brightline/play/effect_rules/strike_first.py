"""Strike First: a bonus on the first attack of the first round. `aiming.aimed` adds it."""

from functools import partial

from keeper.brightline.model.status import Status
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

RULES = EffectRules("first-attack-bonus", renews="scene")


def opening_bonuses(scene: Scene, attacker: Fighter) -> list[ActivePlayEffect]:
    """Return the attacker's first-attack bonuses that haven't yet been used or lapsed."""
    if scene.round > 1:
        return []
    bonuses = attacker.effects_that(RULES.does)
    return [each for each in bonuses if not attacker.status.times_used(each.source.ref)]


def use_up(play: Progress, fighter: Fighter) -> None:
    """End the bonus, as any attack does, with or without a roll, and as the end of a turn does."""
    for each in opening_bonuses(play.scene, fighter):
        play.change_status(fighter.key, partial(Status.using, source=each.source.ref))
