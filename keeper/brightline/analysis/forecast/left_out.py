"""What might matter in a fight that the forecast doesn't play."""

from collections.abc import Iterator

from keeper.brightline.build.numbers import Source
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.effects import Feature, PlayEffectKind
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene

_PLAYED: tuple[PlayEffectKind, ...] = (
    "first-attack-bonus",
    "clear-dinged",
    "regenerate",
    "takedown",
)
_NOT_IN_A_FIGHT: tuple[PlayEffectKind, ...] = ("check-bonus", "favour", "equipment")
_PLAYED_FEATURES: frozenset[Feature] = frozenset(
    {
        "phase",
        "shake-off",
        "hit-on-failure",
        "resist-on-failure",
        "on-until-down",
        "on-when-down",
        "always-on",
    }
)
# With nobody healing, moving, disarming or Nullifying, these change nothing.
_IDLE_FEATURES: frozenset[Feature] = frozenset(
    {"any-rank", "spare-allies", "lasting", "undoable", "inborn", "gadget", "readying"}
)


def _is_played_when_on(source: Source, power: BuiltPower | None) -> bool:
    """Return whether the forecast counts this power or Edge while it is switched on."""
    rule = source.rule
    if rule.bonuses or rule.rest_effects:
        return True
    effect = rule.play_effect
    if effect is None:
        return False
    if effect.does == "immunity":
        return bool(effect.harm or (power and power.covered))
    return effect.does in _PLAYED


def _unplayed_modifiers(power: BuiltPower) -> Iterator[str]:
    """Yield the names of the power's Boosts and Limits that the forecast doesn't play."""
    for each in power.modifiers:
        unplayed = set(each.rule.features) - _PLAYED_FEATURES - _IDLE_FEATURES
        if unplayed or each.rule.target_must_be or not each.rule.is_applied:
            yield each.rule.name


def _left_out_of_hero(fighter: Fighter) -> Iterator[str]:
    """Yield the names of a hero's powers, Edges, Boosts and Limits that aren't played."""
    sheet = fighter.sheet
    assert sheet
    for source in sheet.sources:
        effect = source.rule.play_effect
        power = None if source.index is None else fighter.power(source.index)
        attacks = power is not None and power.rule.attack is not None
        irrelevant = effect is not None and effect.does in _NOT_IN_A_FIGHT
        played_when_on = _is_played_when_on(source, power)
        if attacks or irrelevant or (played_when_on and source.active):
            if power:
                yield from (f"{source.name}: {name}" for name in _unplayed_modifiers(power))
        elif played_when_on:
            yield f"{source.name} (switched off)"
        else:
            yield source.name


def _involves_dazzled(fighter: Fighter) -> bool:
    """Return whether the fighter is Dazzled, or has an attack that can leave someone so."""
    conditions: list[str | None] = [*fighter.conditions]
    for attack in fighter.attacks:
        conditions.append(attack.also_leaves)
        if affliction := attack.effect.affliction:
            conditions += [each for rung in affliction.ladder for each in rung]
    return "dazzled" in conditions


def left_out(scene: Scene) -> list[str]:
    """Return the names of all in a starting scene that the forecast doesn't play, once each."""
    found: list[str] = []
    for fighter in scene.fighters:
        block, status = fighter.character, fighter.status
        if isinstance(block, Hero):
            found += [f"{fighter.name}'s {each}" for each in _left_out_of_hero(fighter)]
        else:
            found += [f"{block.name}'s {each.name}" for each in block.actions]
            for attack in block.attacks:
                if attack.when:
                    found.append(f"{block.name}'s {attack.name}")
                elif attack.brings:
                    found.append(f"{block.name}'s {attack.name}: its helpers")
        found += [each.text for each in status.arrivals]
        shared = [e.source for e in status.timed if e.by is not None]
        waiting = (*shared, *(each.source for each in status.follow_ups))
        found += [f"{fighter.catalog.name_of(each)} on {fighter.name}" for each in waiting]
    if any(map(_involves_dazzled, scene.fighters)):
        found.append("Dazzled's limit on targets")
    return list(dict.fromkeys(found))
