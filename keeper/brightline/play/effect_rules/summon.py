"""Summon, Clone, Barrier and Create: helpers and things that join the scene."""

from dataclasses import replace

from keeper.brightline.build import conversion
from keeper.brightline.build.attacks import BASIC_ACTIONS
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Helper
from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.brightline.model.villain import HIGHEST, LOWEST, Villain, VillainAttack
from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.progress import Progress

# How far a copy's every number is below its maker's.
COPY_PENALTY = 5
# This leaves room in a helper's name for what it is.
_LONGEST_MAKERS_NAME = 60


def _summoned_ally(name: str, rank: int) -> Villain:
    """Return a stat block whose defences, skills, Initiative and one Strike are all that rank."""
    rank = min(rank, HIGHEST)
    return Villain(
        name=name,
        defences=dict.fromkeys(DEFENCES, rank),
        initiative=rank,
        skills=dict.fromkeys(rulebook().skills, rank),
        attacks=(VillainAttack(name="Strike", source="natural", bonus=rank, rank=rank),),
    )


def _clone_of(hero: Hero) -> Villain:
    """Return a weaker copy of a hero, from their figures and basic actions with every power off."""

    def lower(value: int) -> int:
        """Return a number less the copy's penalty of 5, but no lower than a stat block allows."""
        return max(LOWEST, value - COPY_PENALTY)

    whole = conversion.villain_from(hero.but(powers=()))
    return Villain(
        name=hero.name,
        defences={key: lower(value) for key, value in whole.defences},
        initiative=lower(whole.initiative),
        skills={key: lower(whole.skills.get(key, 0)) for key in rulebook().skills},
        attacks=[
            e.but(bonus=lower(e.bonus), rank=lower(e.rank))
            for e in whole.attacks[-len(BASIC_ACTIONS) :]
        ],
    )


def _created_object(name: str, durability: int) -> Villain:
    """Return a thing that can't dodge or be afflicted, and breaks when it first fails to resist."""
    return Villain(
        name=name,
        defences={"durability": min(durability, HIGHEST)},
        immune_to=("mental",),
        cannot_be=[each for each in rulebook().conditions if each != "down"],
    )


def helper_block(hero: Hero, active: ActivePlayEffect) -> Villain:
    """Return the object, copy or ally that the effect brings, as a Mook at the hero's Scale."""
    if active.effect.helper == "object":
        block = _created_object(active.source.name, active.size)
    elif active.effect.helper == "copy":
        block = _clone_of(hero)
    else:
        block = _summoned_ally(active.source.name, active.size)
    return block.but(role="mook", scale=hero.scale)


def _bring(play: Progress, use: EffectUse, action: UseEffect) -> None:
    """Add the helpers to the scene. Allies and copies replace the last ones, but things add up."""
    who = use.user
    assert isinstance(who.character, Hero)
    source = use.active.source
    kind = use.active.effect.helper
    helper = Helper(by=who.key, power=source.key or source.ref, is_object=kind == "object")
    if not helper.is_object:
        play.remove([e.key for e in play.scene.fighters if e.helper == helper])
    block = helper_block(who.character, use.active)
    stem = f"{who.name[:_LONGEST_MAKERS_NAME]}'s {'copy' if kind == 'copy' else source.name}"
    count = use.active.size if kind == "copy" else 1
    # They act straight after whoever brought them.
    after = who.key
    names = []
    for _ in range(count):
        names.append(play.scene.free_name(stem, numbered=count > 1))
        fighter = Fighter(names[-1], block, helper=helper, hidden=who.hidden, place=who.place)
        if fighter.side and fighter.side != who.side:
            fighter = replace(fighter, given_side=who.side)
        play.scene, after = play.scene.joined_by(fighter, after)
    story = f"{names[0]} appears" if count == 1 else f"{count} copies of {who.name} appear"
    play.tell(ActionTaken(who.participant, source.name, story=story))


def _verb(active: ActivePlayEffect) -> str:
    """Return the word for the effect's button: "Make" for an object, and otherwise "Bring"."""
    return "Make" if active.effect.helper == "object" else "Bring"


RULES = EffectRules("helper", Usable(_bring, verb=_verb))
