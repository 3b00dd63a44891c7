"""Takedown: after putting a Mook Down, attack another at once. `attacking.strike` offers it."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene

RULES = EffectRules("takedown")

MOST_TAKEDOWNS_OFFERED = 4


def _first_mook_downed(scene: Scene, targets: Sequence[Fighter]) -> Fighter | None:
    """Return the first of those targets who is a Mook, was standing, and is Down in the scene."""
    for before in targets:
        now = scene.find(before.key)
        if now and now.is_mook and now.side and now.is_down and not before.is_down:
            return before
    return None


def offer_next_mook(
    play: Progress, who: Fighter, targets: Sequence[Fighter]
) -> Playing[int | None]:
    """Offer another attack if one has just put a Mook Down, and return its target if it is taken.

    `targets` are as they were before the attack.
    """
    edges = who.effects_that(RULES.does)
    fallen = _first_mook_downed(play.scene, targets) if edges else None
    if fallen is None or play.get(who.key).why_cannot_act:
        return None
    name = edges[0].source.name
    same_side = [e for e in play.scene.fighters if e.side == fallen.side and e.key != who.key]
    standing = [each for each in same_side if each.is_mook and not each.is_down]
    for mook in standing[:MOST_TAKEDOWNS_OFFERED]:
        if (yield from play.ask("takedown", who.key, f"{name}: attack {mook.name}", (mook.key,))):
            return mook.key
    # A lone sheet doesn't know who else is there, so it offers another of the same.
    label = f"{name}: attack another {fallen.character.name}"
    if play.scene.lone and (yield from play.ask("takedown", who.key, label)):
        another = replace(fallen, name=play.scene.free_name(fallen.character.name), harm=None)
        play.scene, key = play.scene.joined_by(another)
        return key
    return None
