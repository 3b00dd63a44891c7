"""The fight that a rating imagines: a hero and three typical allies against the bestiary."""

from functools import cache
from statistics import fmean

from keeper.brightline.analysis.endurance import Endurance
from keeper.brightline.analysis.odds import dcs_set
from keeper.brightline.build import conversion
from keeper.brightline.build.attacks import Attack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.traits import DEFENCES
from keeper.brightline.model.villain import Villain, VillainAttack
from keeper.brightline.play.aiming import hit_of, needed
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import HouseRules
from keeper.core.total import Term, Total

ALLIES = 3
FOES = 4
ROUNDS = 8


def speed_of(attack: Attack, target: Fighter, dinged: int = 0) -> float:
    """Return one over the number of such attacks that put the target out, on average."""
    endurance = Endurance(hit_of(attack, HouseRules()), target)
    speed, _ = endurance.speed_and_chance(dcs_set(attack, needed(attack, target)), dinged)
    return speed * (1 - attack.fails_on / 20)


def with_bonus(attack: Attack, amount: int) -> Attack:
    """Return the attack with that much more to hit, if it rolls to hit."""
    return attack._replace(bonus=attack.bonus and attack.bonus.plus(Term("", amount)))


def bare(attack: Attack) -> Attack:
    """Return the attack with only what its odds depend on, so that equal ones share a cache."""
    bonus = attack.bonus and Total.of("", attack.bonus.value)
    return attack._replace(
        name="",
        bonus=bonus,
        rank=Total.of("", attack.rank.value),
        power=None,
        key="",
        active=True,
        automatic=(),
        reminders=(),
    )


@cache
def foes_at(scale: int) -> list[Fighter]:
    """Return the bestiary's villains, less Mooks and bystanders, at that Scale."""
    villains = (each for each in bestiary().values() if each.role == "villain")
    return [fighter_of(conversion.rescaled(each, scale)) for each in villains]


@cache
def ally_at(scale: int) -> Fighter:
    """Return a typical ally, who is at every cap: each defence and attack number is the Scale."""
    attack = VillainAttack(name="Strike", bonus=scale, rank=scale)
    return fighter_of(
        Villain(name="Ally", defences=dict.fromkeys(DEFENCES, scale), attacks=(attack,))
    )


@cache
def ally_speed(scale: int, bonus: int = 0) -> float:
    """Return how many villains a typical ally puts out in a turn, with that much more to hit."""
    attack = with_bonus(ally_at(scale).attacks[0], bonus)
    return fmean(speed_of(attack, foe) for foe in foes_at(scale))


def speed_against(target: Fighter, scale: int, bonus: int = 0, dinged: int = 0) -> float:
    """Return the mean `speed_of` the bestiary's harmful attacks, with that much more to hit."""
    attacks = (each for foe in foes_at(scale) for each in foe.attacks if each.effect.harm)
    return fmean(speed_of(with_bonus(each, bonus), target, dinged) for each in attacks)


@cache
def ally_lasts(scale: int, bonus: int = 0, dinged: int = 0) -> float:
    """Return how many attacks with that much more to hit a typical ally lasts, from that Dinged."""
    return 1 / speed_against(ally_at(scale), scale, bonus, dinged)
