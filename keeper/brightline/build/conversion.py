"""Making one stat block from another, or from a hero."""

from fractions import Fraction

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.numbers import has_effect
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import name_of
from keeper.brightline.model.villain import (
    HIGHEST,
    LOWEST,
    OtherAction,
    Reach,
    Villain,
    VillainAttack,
)
from keeper.core.words import dotted


def _held(value: int) -> int:
    return max(LOWEST, min(HIGHEST, value))


def _attack(attack: Attack, note: str) -> VillainAttack:
    reach: Reach = "ranged" if attack.range == "ranged" else "close"
    return VillainAttack(
        name=attack.name,
        reach=reach if attack.bonus else "no-roll",
        bonus=_held(attack.bonus.value) if attack.bonus else 0,
        rank=_held(attack.rank.value),
        effect=attack.effect,
        targets=attack.targets,
        flurry=bool(attack.flurry),
        piercing=attack.piercing,
        unreliable=bool(attack.fails_on),
        note=note[:2_000],
    )


def defender_from(sheet: Sheet) -> Villain:
    """Only what meets an attack."""
    effects = (s.rule.play_effect for s in sheet.sources if s.active and has_effect(s, "immunity"))
    return Villain(
        name="Defender",
        role="mook" if sheet.hero.status.mook else "villain",
        defences={key: _held(total.value) for key, total in sheet.defences.items()},
        protection=max(0, _held(sheet.numbers.pierceable)),
        immune_to=sorted({e for line in sheet.powers if line.active for e in line.built.covered}),
        insubstantial=any(each and each.harm == "kinetic" for each in effects),
    )


def villain_from(hero: Hero) -> Villain:
    """With the hero's resting numbers, as the switches stand."""
    sheet = sheet_of(at_rest(hero))
    attacks, actions = [], []
    for line in sheet.powers:
        built = line.built
        note = dotted(
            sheet.catalog.origin(built.power.power),
            line.suite and f"{line.suite} suite",
            line.modifier_names,
            built.power.note,
        )
        if line.attack:
            attacks.append(_attack(line.attack, note))
        elif not (line.adds and line.active) or built.rule.switch or line.suite:
            counted = (
                f"{line.adds}, {'counted' if line.active else 'not counted'}" if line.adds else ""
            )
            note = dotted(counted or built.rule.summary, note)[:2_000]
            actions.append(OtherAction(name=f"{built.name[:77]} {built.rank}", note=note))
    for edge in sheet.edges:
        if not edge.adds:
            rank = f" {edge.edge.rank}" if edge.rule.max_rank > 1 else ""
            actions.append(OtherAction(name=edge.rule.name[:77] + rank, note=edge.rule.summary))
    return defender_from(sheet).but(
        name=hero.name,
        scale=hero.scale,
        initiative=_held(sheet.initiative.value),
        skills={skill: _held(total.value) for skill, total in sheet.skills.items() if total.value},
        attacks=(*attacks, *(_attack(each, "") for each in sheet.basic_actions)),
        actions=tuple(actions),
        notes=hero.notes,
        private_notes=hero.private_notes,
        appearance=hero.appearance,
        portrait=hero.portrait,
    )


def rescaled(villain: Villain, scale: int) -> Villain:
    """Every figure in proportion, as the caps are. A half rounds away from zero."""

    def scaled(value: int) -> int:
        size = int(Fraction(abs(value) * scale, villain.scale) + Fraction(1, 2))
        return _held(-size if value < 0 else size)

    return villain.but(
        scale=scale,
        defences={key: scaled(value) for key, value in villain.defences},
        protection=scaled(villain.protection),
        initiative=scaled(villain.initiative),
        skills={key: scaled(value) for key, value in villain.skills.items()},
        attacks=[a.but(bonus=scaled(a.bonus), rank=scaled(a.rank)) for a in villain.attacks],
    )


def figures_of(villain: Villain) -> list[tuple[str, int]]:
    """Every number on the block, by name."""
    figures = [(name_of(key), value) for key, value in villain.defences]
    figures += [("Protection", villain.protection), ("Initiative", villain.initiative)]
    figures += [(name_of(key), value) for key, value in villain.skills.items()]
    for attack in villain.attacks:
        figures += [(f"{attack.name} bonus", attack.bonus), (f"{attack.name} rank", attack.rank)]
    return figures
