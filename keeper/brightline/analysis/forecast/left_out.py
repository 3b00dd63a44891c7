"""What could change a fight, and isn't played by its forecast."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.states import is_out
from keeper.brightline.analysis.forecast.tactician.played import PLAYED, Played
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.numbers import Source
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.effects import CHOSEN, THEIR_POWER, Feature, PlayEffect, PlayEffectKind
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import PowerRule
from keeper.brightline.model.traits import DEFENCES
from keeper.brightline.model.villain import AttackSource, Villain
from keeper.brightline.play.actions import SwitchOn
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.core.words import listed

# These do their work before a fight or outside one.
_NOT_IN_A_FIGHT: frozenset[PlayEffectKind] = frozenset(
    {"check-bonus", "favour", "equipment", "never-surprised", "invent"}
)
_FIGHTING_TRAITS = frozenset(
    {*DEFENCES, CHOSEN, "might", "grit", "combat", "brawling", "marksmanship"}
)
# The features that change whom an attack hits, or what follows.
_FIGHTING_FEATURES: frozenset[Feature] = frozenset(
    {
        "fork",
        "stack",
        "spread",
        "attack-again",
        "resist-again",
        "linger",
        "lend",
        "phase",
        "shake-off",
        "hit-on-failure",
        "resist-on-failure",
    }
)


class _Company(NamedTuple):
    """Whom one fighter stands with, and what they are up against."""

    has_allies: bool
    foes: list[Fighter]
    foe_attacks: list[Attack]

    def faces(self, source: AttackSource) -> bool:
        """Return whether a foe has an attack, other than a basic one, that may be of that kind."""
        return any(each.key and each.may_be(source) for each in self.foe_attacks)


def _company_of(fighter: Fighter, scene: Scene) -> _Company:
    others = [each for each in scene.fighters if each.key != fighter.key]
    foes = [each for each in others if each.side != fighter.side and not is_out(each)]
    has_allies = any(each.side == fighter.side for each in others)
    return _Company(has_allies, foes, [attack for each in foes for attack in each.attacks])


def _effect_matters(effect: PlayEffect, company: _Company) -> bool:
    """Return whether an effect has anyone or anything to work on in this fight."""
    match effect.does:
        case "aid":
            return company.has_allies and effect.gives != "check"
        case "interpose" | "end-condition":
            return company.has_allies
        case "reroll":
            return any(each.effect.resisted_with == effect.defence for each in company.foe_attacks)
        case "field":
            return company.faces("power")
        case "takedown":
            return any(each.is_mook for each in company.foes)
        case "opposed-check" if effect.result == "disarm":
            return company.faces("weapon")
        case _:
            return effect.does not in _NOT_IN_A_FIGHT


def _could_matter(source: Source, company: _Company) -> bool:
    """Return whether a power or Edge that is no attack does something to a fight like this."""
    rule = source.rule
    if rule.play_effect:
        return _effect_matters(rule.play_effect, company)
    if isinstance(rule, PowerRule) and rule.check:
        return rule.check.reads == THEIR_POWER and company.faces("power")
    return False


def _is_movement(source: Source) -> bool:
    """Return whether it is a power that is used as a move, and does nothing else."""
    rule = source.rule
    return (
        isinstance(rule, PowerRule) and rule.action == "move" and not (rule.is_applied or rule.dc)
    )


def _unplayed_modifiers(power: BuiltPower, played: Played) -> Iterator[str]:
    """Yield the names of the power's Boosts and Limits that could matter and aren't played."""
    for each in power.modifiers:
        rule = each.rule
        unplayed = _FIGHTING_FEATURES.intersection(rule.features) - played.features
        # A Limit that only the table can rule on, and that is worth points for every rank.
        hampers = each.price < 0 and rule.per == "rank" and not rule.is_applied
        if unplayed or rule.target_must_be or hampers:
            yield rule.name


def _left_out_of_hero(fighter: Fighter, company: _Company, played: Played) -> Iterator[str]:
    """Yield the names of a hero's powers, Edges, Boosts and Limits that could matter."""
    for source in fighter.sources:
        effect = source.rule.play_effect
        power = None if source.index is None else fighter.power(source.index)
        attacks = power is not None and power.rule.attack is not None
        fighting_bonus = any(each.to in _FIGHTING_TRAITS for each in source.rule.bonuses)
        if not (attacks or fighting_bonus or _could_matter(source, company)):
            continue
        if not (attacks or fighting_bonus or (effect and effect.does in played.effects)):
            yield source.name
        elif not (attacks or source.active or SwitchOn in played.actions):
            yield f"{source.name} (switched off)"
        elif power:
            yield from (f"{source.name}: {name}" for name in _unplayed_modifiers(power, played))


def _left_out_of_block(block: Villain, played: Played) -> Iterator[str]:
    """Yield the names of a stat block's attacks and actions that could matter and aren't played.

    An action that is only a note counts if it is limited or has a moment, as a fight's would.
    """
    for action in block.actions:
        if action.terms and not (action.brings and played.whole_scene):
            yield action.name
    if played.whole_scene:
        return
    for attack in block.attacks:
        if attack.when:
            yield attack.name
        elif attack.brings:
            yield f"{attack.name}: its helpers"


def _may_dazzle(attack: Attack) -> bool:
    """Return whether the attack can leave someone Dazzled."""
    ladder = attack.effect.affliction.ladder if attack.effect.affliction else ()
    return attack.also_leaves == "dazzled" or any("dazzled" in rung for rung in ladder)


def _is_hampered_by_dazzled(fighter: Fighter, company: _Company) -> bool:
    """Return whether the fighter has an attack that reaches far, and is or may be Dazzled."""
    at_risk = "dazzled" in fighter.conditions or any(map(_may_dazzle, company.foe_attacks))
    return at_risk and any(each.range != "close" for each in fighter.attacks)


def _ways_out_of_reach(fighter: Fighter, company: _Company) -> list[str]:
    """Return the fighter's movement powers, if some foe can attack only at close range."""
    foes = (each.attacks for each in company.foes if each.attacks)
    if not any(all(each.range == "close" for each in attacks) for attacks in foes):
        return []
    return [f"{fighter.name}'s {each.name}" for each in fighter.sources if _is_movement(each)]


def _pending(fighter: Fighter) -> list[str]:
    """Return what an earlier turn has set going for the fighter, and the forecast drops."""
    status = fighter.status
    shared = [each.source for each in status.timed if each.by is not None]
    waiting = (*shared, *(each.source for each in status.follow_ups))
    arrivals = [each.text for each in status.arrivals]
    return arrivals + [f"{fighter.catalog.name_of(each)} on {fighter.name}" for each in waiting]


def left_out(scene: Scene, tactics: Tactics = "sensible") -> list[str]:
    """Return what could change a starting scene's fight and those tactics don't play, once each."""
    played = PLAYED[tactics]
    found: list[str] = []
    movement: list[str] = []
    for fighter in scene.fighters:
        if not played.whole_scene:
            found += _pending(fighter)
        if is_out(fighter):
            continue
        block, company = fighter.character, _company_of(fighter, scene)
        if isinstance(block, Hero):
            found += [
                f"{fighter.name}'s {each}" for each in _left_out_of_hero(fighter, company, played)
            ]
            movement += _ways_out_of_reach(fighter, company)
        else:
            found += [f"{block.name}'s {each}" for each in _left_out_of_block(block, played)]
        if not played.whole_scene and _is_hampered_by_dazzled(fighter, company):
            found.append("Dazzled's limit on targets")
    if movement:
        found.append(f"Keeping out of reach with {listed(dict.fromkeys(movement))}")
    return list(dict.fromkeys(found))
