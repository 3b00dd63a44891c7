"""Delaying: a squad takes a place after the target, and its turn goes on from there."""

from collections.abc import Iterator
from dataclasses import replace

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Delay
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.squads import with_squads_kept_apart
from keeper.brightline.play.turns import pass_turn, still_to_act


def _delay_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to delay, if it is the turn of the fighter's squad."""
    if scene.turn in scene.squad_keys(fighter.key):
        yield Offer(
            Delay(actor=fighter.key),
            group="turn",
            verb="Delay",
            label="Delay",
            about="Put this turn off until after someone else",
            inputs=Inputs(1, among=tuple(each.key for each in still_to_act(scene))),
            seldom=True,
        )


def _obstacle(scene: Scene, action: Delay) -> Obstacle | None:
    """Return an obstacle unless the target is in another squad whose turn is still to come."""
    waiting = {each.key for each in still_to_act(scene)} - set(scene.squad_keys(action.actor))
    if not action.targets or action.targets[0] not in waiting:
        return impossible("Pick someone whose turn is still to come.")
    return None


def _delay(play: Progress, action: Delay) -> Playing[None]:
    """Move the actor's squad to just after the target's, and pass the turn on without ending it."""
    scene = with_squads_kept_apart(play.scene)
    target = play.get(action.targets[0])
    squad = scene.squad_keys(action.actor)
    order = [each for each in scene.fighters if each.key not in squad]
    at = [each.key for each in order].index(scene.squad_keys(target.key)[-1]) + 1
    order[at:at] = [replace(scene.get(each), place=target.place) for each in squad]
    play.scene = scene._replace(
        fighters=tuple(order), turn=None, delayed=scene.delayed.union(squad)
    )
    who = scene.get(action.actor).participant
    story = f"{who.name} waits until after {target.name}"
    play.tell(ActionTaken(who, "Delay", story=story, tells_of=(target.participant,)))
    yield from pass_turn(play)


RULES = ActionRules(Delay, _delay, _delay_offers, _obstacle)
