"""Interpose: take a hit for an ally, once a round. `attacking.strike` offers it for each hit."""

from collections.abc import Collection

from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.nearness import NEXT_TO, is_within
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing

RULES = EffectRules("interpose", renews="round")


def ready_edges(fighter: Fighter) -> list[ActivePlayEffect]:
    """Return the Edges with which a fighter could take a hit for someone else now."""
    if fighter.why_cannot_act:
        return []
    edges = fighter.effects_that(RULES.does)
    return [each for each in edges if not fighter.status.times_used(each.source.ref)]


def use_up(play: Progress, key: int, ref: str) -> None:
    """Mark a fighter's Edge as used for this round."""
    play.change_status(key, lambda status: status.using(ref, per="round"))


def who_takes_it(play: Progress, key: int, unable: Collection[int], about: str) -> Playing[int]:
    """Offer a target's allies the chance to Interpose, and return the key of whoever is hit.

    Those whose keys are in `unable` aren't asked, nor on a board are any who aren't next to the
    target. One who accepts uses it up for the round. `about` says what hit the target.
    """
    target = play.get(key)
    for ally in play.scene.allies_of(target):
        if ally.key in unable or not is_within(play.scene, NEXT_TO, ally.key, key):
            continue
        for each in ready_edges(ally):
            name = each.source.name
            label = f"{ally.name}: {name} for {target.name}"
            if (yield from play.ask("interpose", ally.key, label, (each.at, key), pause=about)):
                use_up(play, ally.key, each.source.ref)
                targets = (target.participant,)
                story = f"{ally.name} uses {name}, and takes the hit for {targets[0].name}"
                play.tell(ActionTaken(ally.participant, name, targets, story=story))
                return ally.key
    return key
