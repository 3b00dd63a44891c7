"""Compelled and Controlled: someone else chooses what is done in the turn."""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.brightline.model.effects import Effect
from keeper.brightline.model.encounter import Side
from keeper.brightline.model.status import Mark
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

_SOURCE = "compulsion"
# What the other one chooses. Controlled comes first, as it counts for someone who has both.
_CHOICES = {"controlled": "everything in this turn", "compelled": "this turn's one action"}


class Compulsion(NamedTuple):
    """The condition that takes a fighter's choices away, and who makes them instead."""

    condition: str
    # None if Keeper doesn't know who caused it, or they have left the scene.
    chooser: Fighter | None

    @property
    def name(self) -> str:
        """The condition's name."""
        return condition_names([self.condition])

    @property
    def who_chooses(self) -> str:
        """Words such as "Lantern chooses this turn's one action"."""
        who = self.chooser.name if self.chooser else "Whoever caused it"
        return f"{who} chooses {_CHOICES[self.condition]}"


def note_cause(play: Progress, key: int, landed: Sequence[str], by: int | None) -> None:
    """Remember who has just left that fighter Compelled or Controlled, if a hit did so.

    The mark has nothing of the attack in it, since a hero's player may read their marks.
    """
    if conditions := [each for each in landed if each in _CHOICES]:
        mark = Mark(
            source=_SOURCE, effect=Effect(harm="mental"), rank=0, by=by, conditions=conditions
        )
        play.change_status(key, lambda s: s.but(marks=[*(e for e in s.marks if e != mark), mark]))


def _latest_cause(scene: Scene, fighter: Fighter, condition: str) -> Fighter | None:
    """Return the last one still in the scene to have given the fighter that condition."""
    keys = [each.by for each in fighter.status.timed if each.condition == condition]
    keys += [each.by for each in fighter.status.marks if condition in each.conditions]
    return next(filter(None, map(scene.find, reversed(keys))), None)


def compulsion_of(scene: Scene, fighter: Fighter) -> Compulsion | None:
    """Return who chooses for a Compelled or Controlled fighter who can act, or else None."""
    condition = next((each for each in _CHOICES if each in fighter.conditions), None)
    if condition is None or fighter.why_cannot_act:
        return None
    return Compulsion(condition, _latest_cause(scene, fighter, condition))


def side_served(scene: Scene, fighter: Fighter) -> Side | None:
    """Return the side for which a fighter's turn is chosen.

    If Keeper doesn't know who Compelled or Controlled them, it takes that to be a foe.
    """
    found = compulsion_of(scene, fighter)
    if found is None or fighter.is_turned or fighter.side is None:
        return fighter.side
    if found.chooser and found.chooser.side:
        return found.chooser.side
    return "villains" if fighter.side == "heroes" else "heroes"


def played_by_the_gm(scene: Scene) -> list[Fighter]:
    """Return those who have the turn and a side, less any hero who is acting for the heroes."""
    fighter = scene.find(scene.turn)
    squad = scene.squad_of(fighter) if fighter and fighter.side else []
    return [e for e in squad if not (e.is_hero and side_served(scene, e) == "heroes")]


def why_gm_has_no_turn(scene: Scene) -> str:
    """Return why the GM has nobody to fight with in the present turn, or "" if they have."""
    fighter = scene.find(scene.turn)
    if fighter is None:
        return "Roll Initiative first."
    if not fighter.side:
        return f"{fighter.name} is on neither side."
    if not (squad := played_by_the_gm(scene)):
        return f"It is {fighter.name}'s turn, so their player chooses."
    return fighter.why_cannot_act if all(each.why_cannot_act for each in squad) else ""


def turn_notice(scene: Scene, key: int | None) -> str:
    """Return a sentence on who chooses that fighter's turn, or "" if they do so themselves."""
    fighter = scene.find(key)
    if fighter is None or (found := compulsion_of(scene, fighter)) is None:
        return ""
    return f"{fighter.name} is {found.name}. {found.who_chooses}."


def announce(play: Progress, key: int) -> None:
    """Record who chooses the turn that is starting, if that isn't the fighter who has it."""
    fighter = play.get(key)
    if found := compulsion_of(play.scene, fighter):
        named = (found.chooser.participant,) if found.chooser else ()
        story = f"{fighter.name} is {found.name}. {found.who_chooses}"
        play.tell(ActionTaken(fighter.participant, found.name, story=story, tells_of=named))
