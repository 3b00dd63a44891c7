"""What an attacker can choose before the roll, and what using a power then costs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import switch_power
from keeper.brightline.build.powers import built
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.core.record import with_item
from keeper.core.total import Term

PRONE = 5


class Aim(NamedTuple):
    # The situational modifier and an ally's help.
    extras: tuple[Term, ...] = ()
    prone: bool = False
    # Each effect that is used, and by how much.
    active_effects: tuple[tuple[ActivePlayEffect, int], ...] = ()


def plain_aim(target: Fighter) -> Aim:
    """The aim of an attacker who picks no option: only what the target's state brings."""
    return Aim(prone="prone" in target.conditions)


def effects_on_offer(attacker: Fighter, attack: Attack) -> list[ActivePlayEffect]:
    """They all change the attack roll, so an attack without one gets none."""
    if attack.bonus is None:
        return []
    always = attacker.effects_that(
        "attack-bonus", "trade-attack-for-rank", "trade-defence-for-attack"
    )
    opening = attacker.effects_that("first-attack-bonus")
    return always + [each for each in opening if not attacker.status.has_used(each.ref)]


def aimed(attack: Attack, aim: Aim) -> Attack:
    if attack.bonus is None or aim == Aim():
        return attack
    bonus, rank = attack.bonus.plus(*aim.extras), attack.rank
    if aim.prone:
        bonus = bonus.plus(Term("Prone target", PRONE if attack.against == "guard" else -PRONE))
    for active_effect, amount in aim.active_effects:
        if active_effect.play_effect.does == "trade-attack-for-rank":
            bonus, rank = (
                bonus.plus(Term(active_effect.name, -amount)),
                rank.plus(Term(active_effect.name, amount)),
            )
        else:
            bonus = bonus.plus(Term(active_effect.name, amount))
    return replace(attack, bonus=bonus, rank=rank)


def _leaving(status: Status, effects: Sequence[Timed]) -> Status:
    """A second use renews what the first left, and doesn't pile on it."""
    for new in effects:
        same = [t for t in status.timed if (t.source, t.condition) == (new.source, new.condition)]
        lowers = max([new.lowers_defences, *(t.lowers_defences for t in same if not t.due)])
        others = [each for each in status.timed if each not in same]
        status = status.but(timed=(*others, new.but(lowers_defences=lowers)))
    return status


def after_aiming(status: Status, attacker: Fighter, aim: Aim) -> Status:
    # The first attack has been made, whether or not it took the bonus.
    status = status.using(*(each.ref for each in attacker.effects_that("first-attack-bonus")))
    lowered = [
        Timed(source=active_effect.ref, until="next-turn", lowers_defences=min(20, amount))
        for active_effect, amount in aim.active_effects
        if active_effect.play_effect.does == "trade-defence-for-attack" and amount
    ]
    return _leaving(status, lowered)


def after_using(hero: Hero, index: int, *, worked: bool = True) -> Hero:
    """It is switched on. Unless Unreliable let it down, Tiring, Exposing and Fading then bite."""
    hero = switch_power(hero, index, True)
    power = hero.powers[index]
    modifiers = built(power, hero.catalog).modifiers if worked else ()
    if any(each.rule.fades for each in modifiers):
        power = power.but(faded=min(power.rank, power.faded + 1))
    left = [
        Timed(source=ref, until=rule.leaves.until, condition=rule.leaves.condition)
        for _, ref, rule in modifiers
        if rule.leaves
    ]
    return hero.but(powers=with_item(hero.powers, index, power), status=_leaving(hero.status, left))


def after_attacking(hero: Hero, attacker: Fighter, attack: Attack, aim: Aim, worked: bool) -> Hero:
    if attack.power is not None:
        hero = after_using(hero, attack.power, worked=worked)
    return hero.but(status=after_aiming(hero.status, attacker, aim)) if worked else hero
