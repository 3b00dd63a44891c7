"""Making one stat block from another, or from a hero."""

from fractions import Fraction

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.numbers import has_effect
from keeper.brightline.build.sheet import EdgeLine, PowerLine, Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import name_of
from keeper.brightline.model.villain import (
    HIGHEST,
    LOWEST,
    AttackSource,
    OtherAction,
    Reach,
    Villain,
    VillainAttack,
)
from keeper.core.record import LONGEST_NAME, LONGEST_REMARK
from keeper.core.words import dotted

_LONGEST_NAME_BEFORE_RANK = LONGEST_NAME - len(" 20")


def clamped(value: int) -> int:
    """Return the nearest number that a stat block can hold."""
    return max(LOWEST, min(HIGHEST, value))


def _source_of(attack: Attack) -> AttackSource | None:
    """Return the source with which Dampen, Nullify and Disarm treat a hero's attack as before.

    All three reach a Gadget that isn't Inborn, so that has none.
    """
    is_power = attack.power is not None and "inborn" not in attack.features
    if "gadget" in attack.features:
        return None if is_power else "weapon"
    return "power" if is_power else "natural"


def _stat_block_attack(attack: Attack, note: str) -> VillainAttack:
    """Convert an attack on a hero's sheet to one on a stat block."""
    reach: Reach = "ranged" if attack.range == "ranged" else "close"
    return VillainAttack(
        name=attack.name,
        source=_source_of(attack),
        reach=reach if attack.bonus else "no-roll",
        bonus=clamped(attack.bonus.value) if attack.bonus else 0,
        rank=clamped(attack.rank.value),
        effect=attack.effect,
        targets=attack.targets,
        flurry=bool(attack.flurry),
        piercing=attack.piercing,
        unreliable=bool(attack.fails_on),
        note=note[:LONGEST_REMARK],
    )


def defender_from(sheet: Sheet) -> Villain:
    """Return a stat block called "Defender", with the hero's defences as they stand.

    It also has their Protection and immunities, and is a Mook if they are. It has no attacks.
    """
    effects = (s.rule.play_effect for s in sheet.sources if s.active and has_effect(s, "immunity"))
    return Villain(
        name="Defender",
        role="mook" if sheet.hero.status.mook else "villain",
        defences={key: clamped(total.value) for key, total in sheet.defences.items()},
        protection=max(0, clamped(sheet.numbers.pierceable)),
        immune_to=sorted({e for line in sheet.powers if line.active for e in line.built.covered}),
        insubstantial=any(each and each.harm == "kinetic" for each in effects),
    )


def _power_note(sheet: Sheet, line: PowerLine) -> str:
    """Describe a power's pack, suite, Boosts and Limits, followed by the player's note."""
    power = line.built.power
    suite = f"{line.suite} suite" if line.suite else ""
    return dotted(sheet.catalog.origin(power.power), suite, line.modifier_names, power.note)


def _is_only_a_number(line: PowerLine) -> bool:
    """Return whether a power is always counted in the block's numbers, and so needs no line."""
    return bool(line.adds) and line.active and not (line.built.rule.switch or line.suite)


def _power_action(sheet: Sheet, line: PowerLine) -> OtherAction:
    """Convert a power that isn't an attack to a stat block's line, named like "Flight 4"."""
    built = line.built
    does = built.rule.summary
    if line.adds:
        does = f"{line.adds}, {'counted' if line.active else 'not counted'}"
    return OtherAction(
        name=f"{built.name[:_LONGEST_NAME_BEFORE_RANK]} {built.rank}",
        note=dotted(does, _power_note(sheet, line))[:LONGEST_REMARK],
    )


def _edge_action(line: EdgeLine) -> OtherAction:
    """Convert an Edge to a line on a stat block."""
    name = line.rule.name[:_LONGEST_NAME_BEFORE_RANK]
    rank = f" {line.edge.rank}" if line.rule.max_rank > 1 else ""
    return OtherAction(name=name + rank, note=line.rule.summary)


def villain_from(hero: Hero) -> Villain:
    """Convert a hero to a stat block, with their resting numbers as the switches stand."""
    sheet = sheet_of(at_rest(hero))
    attacks, actions = [], []
    for line in sheet.powers:
        if line.attack:
            attacks.append(_stat_block_attack(line.attack, _power_note(sheet, line)))
        elif not _is_only_a_number(line):
            actions.append(_power_action(sheet, line))
    attacks += [_stat_block_attack(each, "") for each in sheet.basic_actions]
    actions += [_edge_action(line) for line in sheet.edges if not line.adds]
    return defender_from(sheet).but(
        name=hero.name,
        scale=hero.scale,
        initiative=clamped(sheet.initiative.value),
        skills={key: clamped(total.value) for key, total in sheet.skills.items() if total.value},
        attacks=tuple(attacks),
        actions=tuple(actions),
        notes=hero.notes,
        private_notes=hero.private_notes,
        appearance=hero.appearance,
        portrait=hero.portrait,
    )


def rescaled(villain: Villain, scale: int) -> Villain:
    """Return the stat block at another Scale, with every number changed in proportion."""

    def scaled(value: int) -> int:
        """Return one number at the new Scale. A half rounds away from zero."""
        size = int(Fraction(abs(value) * scale, villain.scale) + Fraction(1, 2))
        return clamped(-size if value < 0 else size)

    return villain.but(
        scale=scale,
        defences={key: scaled(value) for key, value in villain.defences},
        protection=scaled(villain.protection),
        initiative=scaled(villain.initiative),
        skills={key: scaled(value) for key, value in villain.skills.items()},
        attacks=[a.but(bonus=scaled(a.bonus), rank=scaled(a.rank)) for a in villain.attacks],
    )


def adjusted(villain: Villain, *, bonus: int, rank: int, defence: int) -> Villain:
    """Return the stat block with these added to each attack's bonus and rank, and each defence."""

    def moved(value: int, amount: int) -> int:
        """Return one number with the amount added. Nothing is taken below 0."""
        return clamped(max(min(0, value), value + amount))

    defences = {key: moved(value, defence) for key, value in villain.defences}
    attacks = [
        each.but(
            bonus=each.bonus if each.reach == "no-roll" else moved(each.bonus, bonus),
            rank=moved(each.rank, rank),
        )
        for each in villain.attacks
    ]
    protection = min(villain.protection, max(0, defences["durability"]))
    return villain.but(
        defences=defences,
        attacks=attacks,
        protection=protection if defence < 0 else villain.protection,
    )


def figures_of(villain: Villain) -> list[tuple[str, int]]:
    """Return a stat block's defences, Protection, Initiative, skills and attacks' numbers.

    Each has its name, such as ("Evade", 8) or ("Claw rank", 10).
    """
    figures = [(name_of(key), value) for key, value in villain.defences]
    figures += [("Protection", villain.protection), ("Initiative", villain.initiative)]
    figures += [(name_of(key), value) for key, value in villain.skills.items()]
    for attack in villain.attacks:
        figures += [(f"{attack.name} bonus", attack.bonus), (f"{attack.name} rank", attack.rank)]
    return figures
