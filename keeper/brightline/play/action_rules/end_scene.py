"""Ending a scene. The heroes get up, villains stay as they fell, and the turn order is put away."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import EndScene
from keeper.brightline.play.events import SceneEnded
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rest import (
    END_SCENE_SUMMARY,
    conditions_ending,
    hero_after_scene,
    status_after_scene,
)
from keeper.brightline.play.scene import Scene


def _end_scene_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to end the scene, only for a hero on their own sheet."""
    if scene.is_sheet_of(fighter):
        yield Offer(
            EndScene(actor=fighter.key), "turn", "End scene", "End scene", END_SCENE_SUMMARY
        )


def _end_scene(play: Progress, action: EndScene) -> None:
    """Remove helpers and a sheet's targets, end what lasts a scene, and clear the turn order.

    Heroes lose their conditions, apart from those that are kept. Villains keep theirs.
    """
    scene = play.scene
    play.remove_helpers_and_targets()
    for key in [each.key for each in play.scene.fighters]:
        ending = conditions_ending(scene.get(key).status)
        keep = [e.condition for e in action.keep if e.who == key and e.condition in ending]
        play.change_hero(key, partial(hero_after_scene, keep=keep))
        play.change_status(key, status_after_scene)
    fighters = tuple(replace(each, place=None) for each in play.scene.fighters)
    play.scene = Scene(fighters, rules=scene.rules, lone=scene.lone, last_key=scene.last_key)
    play.tell(SceneEnded())


RULES = ActionRules(EndScene, _end_scene, _end_scene_offers, needs_offer=False, needs_actor=False)
