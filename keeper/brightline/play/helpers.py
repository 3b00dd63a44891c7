"""Helpers who join the fight: Summon's, Clone's, and things that Barrier and Create make."""

from collections.abc import Iterator

from keeper.brightline.build import conversion
from keeper.brightline.build.attacks import BASIC_ACTIONS
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Helper
from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.brightline.model.villain import HIGHEST, LOWEST, Villain, VillainAttack
from keeper.brightline.play.actions import Action, Offer
from keeper.brightline.play.events import Did
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

# How far a copy's every number is below its maker's.
COPY_PENALTY = 5


def _ally(name: str, rank: int) -> Villain:
    rank = min(rank, HIGHEST)
    return Villain(
        name=name,
        defences=dict.fromkeys(DEFENCES, rank),
        initiative=rank,
        skills=dict.fromkeys(rulebook().skills, rank),
        attacks=(VillainAttack(name="Strike", bonus=rank, rank=rank),),
    )


def _copy(hero: Hero) -> Villain:
    """With their basic actions, and none of their powers."""

    def lower(value: int) -> int:
        return max(LOWEST, value - COPY_PENALTY)

    whole = conversion.villain_from(hero)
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


def _thing(name: str, durability: int) -> Villain:
    """It can't dodge or be afflicted, and breaks when it first fails to resist."""
    return Villain(
        name=name,
        defences={"durability": min(durability, HIGHEST)},
        immune_to=("mental",),
        cannot_be=[each for each in rulebook().conditions if each != "down"],
    )


def bring(play: Progress, who: Fighter, each: ActivePlayEffect) -> None:
    """Allies and copies take the place of the last ones. Things add up."""
    hero = who.character
    assert isinstance(hero, Hero)
    kind, name, power = each.effect.helper, each.source.name, each.source.key or each.source.ref
    helper = Helper(by=who.key, power=power, is_object=kind == "object")
    if kind != "object":
        play.remove([e.key for e in play.scene.fighters if e.helper == helper])
    block = (
        _thing(name, each.size)
        if kind == "object"
        else _copy(hero)
        if kind == "copy"
        else _ally(name, each.size)
    )
    block = block.but(role="mook", scale=hero.scale)
    stem = f"{who.name[:60]}'s {'copy' if kind == 'copy' else name}"
    after, made = who.key, []
    for _ in range(each.size if kind == "copy" else 1):
        called = play.scene.free_name(stem, numbered=kind == "copy" and each.size > 1)
        # They act straight after whoever brought them.
        fighter = Fighter(called, block, helper=helper, hidden=who.hidden, place=who.place)
        play.scene, after = play.scene.joined_by(fighter, after)
        made.append(called)
    play.tell(Did(who, name, result=made[0] if len(made) == 1 else f"{len(made)} copies"))


def dismiss(play: Progress, action: Action) -> None:
    play.remove([action.who])


def helper_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    if fighter.helper:
        yield Offer(
            Action("dismiss", fighter.key),
            "Dismiss",
            "Dismiss",
            "They leave the scene",
            seldom=True,
        )
