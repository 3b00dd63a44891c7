"""Is this fight fair? Everyone's best attack on everyone on the other side, as things stand."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from keeper.brightline.analysis.odds import Odds, attack_odds, usable_attacks
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.scene import Scene
from keeper.core.words import listed, percent

BARELY = Fraction(1, 20)
LIKELY_DOWN = Fraction(1, 4)


@dataclass(frozen=True)
class Matchup:
    attacker: Fighter
    target: Fighter
    # The attack most likely to land something. None for someone with no attacks.
    best: tuple[Attack, Odds] | None
    # By whichever attack is likeliest to.
    downs: Fraction

    @property
    def lands(self) -> Fraction:
        return self.best[1].lands if self.best else Fraction(0)

    @property
    def working(self) -> str:
        if self.best is None:
            return f"{self.attacker.name} has no attacks."
        attack, odds = self.best
        head = f"{self.attacker.name}'s {attack.name} on {self.target.name}: {attack.text}."
        names = dict.fromkeys(
            [*([attack.against] if attack.bonus else []), attack.effect.resisted_with]
        )
        theirs = listed(f"{name.title()} {self.target.defences[name].value}" for name in names)
        theirs += f", Dinged {self.target.status.dinged}" if self.target.status.dinged else ""
        chances = " · ".join(f"{e.label} {percent(e.chance)}" for e in odds.outcomes if e.chance)
        return f"{head} They have {theirs}.\n{chances}"


def matchup(scene: Scene, attacker: Fighter, attacks: Sequence[Attack], target: Fighter) -> Matchup:
    possible = (
        e for e in attacks if e.target_must_be is None or e.target_must_be in target.conditions
    )
    tried = [(attack, attack_odds(scene, attacker, attack, target)) for attack in possible]
    best = max(tried, key=lambda pair: (pair[1].lands, pair[1].landing[1]), default=None)
    downs = max((odds.downs for _, odds in tried if odds.landing[1]), default=Fraction(0))
    return Matchup(attacker, target, best, downs)


@dataclass(frozen=True)
class Fairness:
    heroes: list[Fighter]
    villains: list[Fighter]
    # For each villain, for each hero: the hero attacking, then the villain.
    cells: list[list[tuple[Matchup, Matchup]]]
    flags: list[str]


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"])


def _matchup_flags(matchups: list[Matchup]) -> Iterator[str]:
    attacker = matchups[0].attacker
    if not attacker.attacks:
        yield f"{attacker.name} has no attacks."
        return
    if names := [each.target.name for each in matchups if not each.lands]:
        yield f"{attacker.name} can't hurt {_some(names)}."
    if names := [each.target.name for each in matchups if 0 < each.lands < BARELY]:
        yield f"{attacker.name} can hardly hurt {_some(names)}."
    # For a Mook, that is the idea.
    fragile = [e for e in matchups if e.downs >= LIKELY_DOWN and not e.target.is_mook]
    if names := [f"{each.target.name} ({percent(each.downs)})" for each in fragile]:
        yield f"One attack by {attacker.name} may well put Down {_some(names)}."


def _hero_flags(sheets: list[tuple[str, Sheet]]) -> Iterator[str]:
    scales = Counter(sheet.hero.scale for _, sheet in sheets)
    for name, sheet in sheets:
        yield "\n".join(f"{name}: {problem}" for problem in sheet.problems)
        if sheet.hero.scale != (usual := scales.most_common(1)[0][0]):
            yield f"{name} is Scale {sheet.hero.scale}; the rest of the party is Scale {usual}."


def like_groups(fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    """Those with the same stat block and the same harm."""
    groups: dict[str, list[list[Fighter]]] = {}
    for each in fighters:
        known = groups.setdefault(each.character.name, [])
        same = (g for g in known if (g[0].character, g[0].status) == (each.character, each.status))
        if group := None if each.is_hero else next(same, None):
            group.append(each)
        else:
            known.append([each])
    return [group for known in groups.values() for group in known]


def _grouped(fighters: Sequence[Fighter]) -> list[Fighter]:
    return [
        replace(g[0], name=name_of_group(g)) if len(g) > 1 else g[0] for g in like_groups(fighters)
    ]


def working_out_fairness(scene: Scene) -> Generator[None, None, Fairness]:
    """It yields now and then, so that a window can get on between."""
    standing = [each for each in scene.fighters if "down" not in each.conditions]
    heroes, villains = (
        _grouped([e for e in standing if e.side == side]) for side in ("heroes", "villains")
    )
    attacks, cells, flags = {}, [], list[str]()
    for each in (*heroes, *villains):
        attacks[each.key] = usable_attacks(scene, each)
        yield

    def meeting(attacker: Fighter, target: Fighter) -> Matchup:
        return matchup(scene, attacker, attacks[attacker.key], target)

    for villain in villains:
        cells.append([(meeting(hero, villain), meeting(villain, hero)) for hero in heroes])
        yield
    for flag in _hero_flags([(e.name, e.sheet) for e in scene.fighters if e.sheet]):
        flags += flag.splitlines()
        yield
    if heroes and villains:
        for column in zip(*cells, strict=True):
            flags += _matchup_flags([forward for forward, _ in column])
            yield
        for line in cells:
            flags += _matchup_flags([back for _, back in line])
            yield
    return Fairness(heroes, villains, cells, flags)
