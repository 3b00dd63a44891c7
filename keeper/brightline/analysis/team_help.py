"""What a hero's attacks and play effects do for their team, in a typical fight.

Everything is counted in villains: putting one out is worth 1, and so is giving an ally a whole
life back. An effect is valued by its kind and its numbers, so homebrew counts as the core does.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import Literal, NamedTuple

from keeper.brightline.analysis.endurance import Endurance, attacks_needed, chances_of
from keeper.brightline.analysis.odds import FAILED_STEPS, dcs_set
from keeper.brightline.analysis.typical_fight import (
    ALLIES,
    FOES,
    ROUNDS,
    ally_at,
    ally_lasts,
    ally_speed,
    bare,
    foes_at,
    speed_against,
    speed_of,
)
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.effects import PlayEffectKind
from keeper.brightline.model.status import check_penalty
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.aiming import hit_of, needed
from keeper.brightline.play.effect_rules.healing import HEALING_LIFTS_DOWN
from keeper.brightline.play.effect_rules.summon import helper_block
from keeper.brightline.play.fighter import UNHURT, ActivePlayEffect, Fighter, fighter_of
from keeper.brightline.play.harm import OUT, lands
from keeper.brightline.play.scene import HouseRules

HelpKind = Literal["area", "set-up", "healing", "aid", "cover", "interpose", "rally", "helpers"]

# An ally can shake someone out of this, which costs that ally's turn and half the time their own.
_SHAKEN_OFF = "entranced"
_TURNS_LOST_TO_SHAKING = 1.5
# The foes who are left to catch, on average, as they fall one by one.
_FOES_STANDING = (FOES + 1) / 2
# A condition lands halfway through its target's fight, on average.
_FIGHT_LEFT = 0.5
# The Dinged of an ally who needs healing, and how many allies come to that.
_BADLY_DINGED = 3
_PATIENTS = ALLIES / 2
# Few of a fight's rolls are checks rather than attacks.
_SHARE_OF_CHECKS = 0.25
# The share of rounds in which an ally in danger is hit while the hero can spare the harm.
_SHARE_INTERPOSED = 0.25


class Use(NamedTuple):
    """Something that a hero can do for the team in a fight."""

    kind: HelpKind
    # What one use is worth, in villains.
    worth: float
    times: float = ROUNDS
    takes_turn: bool = True


class AttackWorth(NamedTuple):
    """What one attack is worth against one foe, in villains."""

    # Putting its first target out.
    direct: float = 0
    # The lesser conditions that it leaves on them.
    set_up: float = 0
    # The same again on its other targets.
    area: float = 0


@cache
def _worth_of_conditions(conditions: tuple[str, ...], scale: int) -> float:
    """Return the share of a villain that is lost to conditions which don't put them out.

    It counts how much sooner allies put them out, and how much less they hit.
    """
    fresh = ally_at(scale)
    held = fresh.with_status(UNHURT.but(conditions=conditions))
    if _SHAKEN_OFF in held.conditions:
        return _TURNS_LOST_TO_SHAKING * ally_speed(scale)
    attack = fresh.attacks[0]
    life_left = speed_of(attack, fresh) / speed_of(attack, held)
    harm_left = ally_lasts(scale) / ally_lasts(scale, check_penalty(held.conditions).value)
    return _FIGHT_LEFT * (1 - life_left * harm_left)


def _affliction_worth(attack: Attack, foe: Fighter, scale: int) -> AttackWorth:
    """Return what an affliction is worth against a foe whose allies can shake them."""
    hit = hit_of(attack, HouseRules())
    endurance = Endurance(hit, foe)
    if endurance.immune:
        return AttackWorth()
    landed = [(), *(lands(hit, foe, steps) for steps in FAILED_STEPS)]
    outs = tuple(not (OUT - {_SHAKEN_OFF}).isdisjoint(each) for each in landed)
    needs = endurance.faces_to_resist(dcs_set(attack, needed(attack, foe)), 0)
    direct = 1 / attacks_needed(needs, outs, (False,) * len(outs))
    set_up = sum(
        chance * _worth_of_conditions(tuple(e for e in landed[steps] if e != "dinged"), scale)
        for chance, steps, _ in chances_of(needs, outs, False)
        if landed[steps] and not outs[steps]
    )
    works = 1 - attack.fails_on / 20
    return AttackWorth(direct * works, set_up * works)


@lru_cache(maxsize=2_000)
def speeds_against_foes(attack: Attack, scale: int) -> list[float]:
    """Return the attack's `speed_of` against each of the bestiary's villains at that Scale."""
    return [speed_of(attack, foe) for foe in foes_at(scale)]


@lru_cache(maxsize=2_000)
def _worths_against_foes(attack: Attack, scale: int) -> list[AttackWorth]:
    """Return what the attack is worth against each of the bestiary's villains at that Scale."""
    if attack.effect.affliction:
        worths = [_affliction_worth(attack, foe, scale) for foe in foes_at(scale)]
    else:
        worths = [AttackWorth(speed) for speed in speeds_against_foes(attack, scale)]
    others = min(attack.targets, _FOES_STANDING) - 1
    return [each._replace(area=others * sum(each)) for each in worths]


@lru_cache(maxsize=2_000)
def attacking_worth(attacks: tuple[Attack, ...], scale: int) -> AttackWorth:
    """Return what a turn is worth, on average, with the best of these attacks for each foe."""
    by_attack = [_worths_against_foes(each, scale) for each in attacks]
    best = [max(worths, key=sum) for worths in zip(*by_attack, strict=True)]
    return AttackWorth(*map(fmean, zip(*best, strict=True)))


def _times(active: ActivePlayEffect, sheet: Sheet) -> float:
    """Return how often an effect can be used in a fight, given the Shine that it costs."""
    cost = active.effect.shine
    return sheet.hero.status.shine // cost if cost else ROUNDS


def _targets(active: ActivePlayEffect, sheet: Sheet) -> int:
    """Return how many allies one use of an effect reaches."""
    if active.effect.everyone:
        return ALLIES
    index = active.source.index
    return 1 if index is None else min(ALLIES, sheet.built[index].targets)


def _healing(active: ActivePlayEffect, sheet: Sheet, lasts: float) -> Use:
    """Value Healing by the life that it gives back: clearing Dinged, or ending Down if it can."""
    scale = sheet.hero.scale
    hurt = ally_lasts(scale, dinged=_BADLY_DINGED)
    gained = ally_lasts(scale, dinged=max(0, _BADLY_DINGED - active.size)) - hurt
    if active.size >= HEALING_LIFTS_DOWN:
        gained = max(gained, hurt)
    at_once = min(_PATIENTS, _targets(active, sheet))
    return Use("healing", at_once * gained / ally_lasts(scale), _PATIENTS / at_once)


def _aid(active: ActivePlayEffect, sheet: Sheet, lasts: float) -> Use:
    """Value aid by what it adds to allies' rolls, or takes from the attacks on them."""
    scale, allies, times = sheet.hero.scale, _targets(active, sheet), _times(active, sheet)
    if active.effect.gives == "cover":
        spared = 1 / ally_lasts(scale) - 1 / ally_lasts(scale, -active.size)
        return Use("cover", allies * spared, times)
    gained = ally_speed(scale, active.size) - ally_speed(scale)
    if active.effect.gives != "check-or-attack":
        gained *= _SHARE_OF_CHECKS
    return Use("aid", allies * gained, times)


def _interposing(active: ActivePlayEffect, sheet: Sheet, lasts: float) -> Use:
    """Value Interpose by the harm that a badly hurt ally is spared, less what the hero takes."""
    spared = 1 / ally_lasts(sheet.hero.scale, dinged=_BADLY_DINGED) - 1 / lasts
    return Use("interpose", max(0, spared), ROUNDS * _SHARE_INTERPOSED, takes_turn=False)


def _rallying(active: ActivePlayEffect, sheet: Sheet, lasts: float) -> Use:
    """Value ending an ally's condition as giving them a turn, once for each ally at most."""
    worth = ally_speed(sheet.hero.scale) if active.effect.conditions else 0
    return Use("rally", worth, min(ALLIES, _times(active, sheet)), takes_turn=False)


@lru_cache(maxsize=200)
def _helper_worth(block_json: str) -> tuple[float, float]:
    """Return what one helper is worth until they fall, and how many rounds that takes.

    The helper is a stat block as JSON, so that the answer can be cached.
    """
    block = Villain.model_validate_json(block_json)
    helper = fighter_of(block)
    if not helper.attacks:
        return 0, ROUNDS
    # Villains spread their attacks, so each helper draws about one a round.
    rounds = 1 / max(1 / ROUNDS, speed_against(helper, block.scale))
    turn = sum(attacking_worth(tuple(map(bare, helper.attacks)), block.scale))
    return rounds * (turn + 1 / ally_lasts(block.scale)), rounds


def _bringing(active: ActivePlayEffect, sheet: Sheet, lasts: float) -> Use:
    """Value helpers by their attacks, and by the attacks that they draw from the team."""
    worth, rounds = _helper_worth(helper_block(sheet.hero, active).model_dump_json())
    count = min(FOES, active.size) if active.effect.helper == "copy" else 1
    # Those brought late in the fight have less of it left.
    return Use("helpers", count * worth, max(1, _FIGHT_LEFT * ROUNDS / rounds))


_VALUERS: dict[PlayEffectKind, Callable[[ActivePlayEffect, Sheet, float], Use]] = {
    "heal": _healing,
    "aid": _aid,
    "interpose": _interposing,
    "end-condition": _rallying,
    "helper": _bringing,
}


def help_given(
    sheet: Sheet, effects: Sequence[ActivePlayEffect], attacking: AttackWorth, lasts: float
) -> dict[HelpKind, float]:
    """Return what each kind of help adds to the hero's turns, in villains for each turn.

    Help that takes a turn counts only by how much it beats `attacking`, and the best takes the
    turns first. `lasts` is how many attacks the hero lasts.
    """
    given: dict[HelpKind, float] = {"area": attacking.area, "set-up": attacking.set_up}
    turns_left: float = ROUNDS
    uses = [_VALUERS[e.effect.does](e, sheet, lasts) for e in effects if e.effect.does in _VALUERS]
    for use in sorted(uses, key=lambda each: -each.worth):
        gain, times = use.worth, use.times
        if use.takes_turn:
            gain, times = gain - sum(attacking), min(times, turns_left)
            turns_left -= times
        given[use.kind] = given.get(use.kind, 0) + max(0, gain) * times / ROUNDS
    return {kind: worth for kind, worth in given.items() if worth > 0}
