"""What might matter in a fight that the forecast doesn't play."""

from collections.abc import Iterator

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


def _of_a_hero(fighter: Fighter) -> Iterator[str]:
    sheet = fighter.sheet
    assert sheet
    for source in sheet.sources:
        rule, effect = source.rule, source.rule.play_effect
        power = None if source.index is None else fighter.power(source.index)
        attacks = bool(power and power.rule.attack)
        immune = effect and effect.does == "immunity" and (effect.harm or (power and power.covered))
        counts = rule.bonuses or rule.rest_effects or immune or (effect and effect.does in _PLAYED)
        if not (
            attacks or (counts and source.active) or (effect and effect.does in _NOT_IN_A_FIGHT)
        ):
            yield source.name + (" (switched off)" if counts else "")
        elif power:
            for each in power.modifiers:
                unplayed = set(each.rule.features) - _PLAYED_FEATURES - _IDLE_FEATURES
                if unplayed or each.rule.target_must_be or not each.rule.is_applied:
                    yield f"{source.name}: {each.rule.name}"


def left_out(scene: Scene) -> list[str]:
    """For a starting scene. Like combatants are listed once."""
    found: list[str] = []
    for fighter in scene.fighters:
        block, status = fighter.character, fighter.status
        if isinstance(block, Hero):
            found += [f"{fighter.name}'s {each}" for each in _of_a_hero(fighter)]
        else:
            found += [f"{block.name}'s {each.name}" for each in block.actions]
        shared = [e.source for e in status.timed if e.by is not None]
        waiting = (*shared, *(each.source for each in status.follow_ups))
        found += [f"{fighter.catalog.name_of(each)} on {fighter.name}" for each in waiting]
    return list(dict.fromkeys(found))
