"""Which of a hero's attacks are the best."""

from keeper.brightline.analysis.odds import dcs_set, faces_by_steps
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import needed_to_hit
from keeper.brightline.play.harm import OUT

# A basic action must be clearly better to come before a power, which the player chose and paid for.
_BASIC_SHARE = 0.8
# An affliction that can never put anyone out doesn't win a fight by itself, but each of its
# Steps takes more from a foe than a Step of harm does.
_HAMPERING_SHARE = 0.8


def _fresh_and_switched_on(hero: Hero) -> Hero:
    """Return the hero unhurt, with every power on but for the later members of each suite."""
    powers = []
    suites = set()
    for power in hero.powers:
        powers.append(power.but(faded=0, active=power.suite_key not in suites))
        if power.suite:
            suites.add(power.suite_key)
    return hero.but(status=Status(), powers=powers, others=())


def _worth(attack: Attack, scale: int) -> float:
    """Return a number that grows with the Steps by which an even foe fails to resist an attack.

    An even foe has that Scale in every defence. An affliction's DC is lower than harm's because
    each of its Steps does more, so only the rank counts.
    """
    worth = 0
    for faces, dc in dcs_set(attack, needed_to_hit(scale)):
        counts = faces_by_steps(dc - attack.effect.base_dc + needed_to_hit(0) - scale)
        worth += faces * sum(steps * count for steps, count in enumerate(counts))
    share = _BASIC_SHARE if attack.power is None else 1
    affliction = attack.effect.affliction
    if affliction and OUT.isdisjoint(affliction.ladder[-1]):
        share *= _HAMPERING_SHARE
    return worth * (20 - attack.fails_on) * share


def best_first(hero: Hero) -> list[int]:
    """Return the places of a hero's attacks, best first. Nothing that happens in play changes it.

    One that needs its target to have a condition comes last. Of equals, harm comes before an
    affliction, and then the higher bonus to hit.
    """
    attacks = sheet_of(_fresh_and_switched_on(hero)).attacks

    def sort_key(at: int) -> tuple[bool, float, bool, int]:
        attack = attacks[at]
        return (
            attack.target_must_be is not None,
            -_worth(attack, hero.scale),
            attack.effect.affliction is not None,
            -attack.bonus.value if attack.bonus else 0,
        )

    return sorted(range(len(attacks)), key=sort_key)
