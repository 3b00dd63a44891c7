"""Is this fight fair? Everyone's best attack on everyone on the other side, as things stand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from keeper.brightline.analysis.odds import Odds, attack_odds
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.aiming import aimed, plain_aim
from keeper.brightline.play.fighter import Fighter, combatant_fighter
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


def matchup(attacker: Fighter, target: Fighter) -> Matchup:
    aim = plain_aim(target)
    attacks = [aimed(each, aim) for each in attacker.attacks if not each.spent]
    tried = [(attack, attack_odds(attack, target)) for attack in attacks]
    best = max(tried, key=lambda pair: pair[1].landing, default=None)
    worst = max((odds for _, odds in tried), key=lambda odds: odds.landing[1], default=None)
    return Matchup(attacker, target, best, worst.downs if worst else Fraction(0))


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
    fragile = [e for e in matchups if e.downs >= LIKELY_DOWN and not e.target.status.mook]
    if names := [f"{each.target.name} ({percent(each.downs)})" for each in fragile]:
        yield f"One attack by {attacker.name} may well put Down {_some(names)}."


def _hero_flags(heroes: list[tuple[str, Hero]]) -> Iterator[str]:
    scales = Counter(hero.scale for _, hero in heroes)
    for name, hero in heroes:
        yield from (f"{name}: {problem}" for problem in sheet_of(hero).problems)
        if hero.scale != (usual := scales.most_common(1)[0][0]):
            yield f"{name} is Scale {hero.scale}; the rest of the party is Scale {usual}."


def fairness_of(encounter: Encounter) -> Fairness:
    heroes = [combatant_fighter(each) for each in encounter.heroes]
    villains = [
        combatant_fighter(each)
        for each in encounter.combatants
        if isinstance(each.character, Villain) and each.character.role != "bystander"
    ]
    heroes, villains = (
        [e for e in side if "down" not in e.conditions] for side in (heroes, villains)
    )
    cells = [
        [(matchup(hero, villain), matchup(villain, hero)) for hero in heroes]
        for villain in villains
    ]
    flags = list(
        _hero_flags(
            [(e.name, e.character) for e in encounter.heroes if isinstance(e.character, Hero)]
        )
    )
    if heroes and villains:
        for column in zip(*cells, strict=True):
            flags += _matchup_flags([forward for forward, _ in column])
        for line in cells:
            flags += _matchup_flags([back for _, back in line])
    return Fairness(heroes, villains, cells, flags)
