"""Ambushes, and Danger Sense against them. Rolling Initiative calls `spring_ambush`."""

from keeper.brightline.model.encounter import Side
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.progress import Progress

RULES = EffectRules("never-surprised")


def spring_ambush(play: Progress, surprised: Side) -> None:
    """Count this round's turn as gone for everyone on that side who can be surprised."""
    for fighter in [each for each in play.scene.fighters if each.side == surprised]:
        if senses := fighter.effects_that(RULES.does):
            title = senses[0].source.name
            story = f"{fighter.name} is not surprised, thanks to {title}"
        else:
            play.scene = play.scene._replace(
                begun=play.scene.begun | {fighter.key},
                surprised=play.scene.surprised | {fighter.key},
            )
            title = "Surprised"
            story = f"{fighter.name} is surprised, and has no turn in round 1"
        play.tell(ActionTaken(fighter.participant, title, story=story))
