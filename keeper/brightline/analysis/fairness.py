"""Is this fight fair? Everyone's best attack on everyone on the other side, as things stand."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from keeper.brightline.analysis.odds import Odds, attack_odds, usable_attacks
from keeper.brightline.build.attacks import Attack
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.scene import Scene
from keeper.core.words import listed, percent

BARELY = Fraction(1, 20)
LIKELY_DOWN = Fraction(1, 4)
MOST_NAMES_LISTED = 4


@dataclass(frozen=True)
class Matchup:
    """The best that one attacker can do to one target."""

    attacker: Fighter
    target: Fighter
    # The attack most likely to land something. None for someone with no attacks.
    best: tuple[Attack, Odds] | None
    # The chance of putting the target Down, with whichever attack is likeliest to.
    downs: Fraction

    @property
    def lands(self) -> Fraction:
        """The chance that the best attack lands any condition."""
        return self.best[1].lands if self.best else Fraction(0)

    @property
    def working(self) -> str:
        """The text that explains the best attack: its numbers, the defences and each chance."""
        if self.best is None:
            return f"{self.attacker.name} has no attacks."
        attack, odds = self.best
        head = f"{self.attacker.name}'s {attack.name} on {self.target.name}: {attack.text}."
        names = [attack.effect.resisted_with]
        if attack.bonus and attack.against not in names:
            names.insert(0, attack.against)
        theirs = listed(f"{name.title()} {self.target.defences[name].value}" for name in names)
        if self.target.status.dinged:
            theirs += f", Dinged {self.target.status.dinged}"
        chances = " · ".join(f"{e.label} {percent(e.chance)}" for e in odds.outcomes if e.chance)
        return f"{head} They have {theirs}.\n{chances}"


def _merit(tried: tuple[Attack, Odds]) -> tuple[Fraction, int]:
    """Return what attacks are ranked by: the chance of landing, then the throws that land Down."""
    _, odds = tried
    _, throws_down = odds.landing
    return odds.lands, throws_down


def matchup(scene: Scene, attacker: Fighter, attacks: Sequence[Attack], target: Fighter) -> Matchup:
    """Return the best that the attacker can do to the target with any of these attacks."""
    possible = (
        e for e in attacks if e.target_must_be is None or e.target_must_be in target.conditions
    )
    tried = [(attack, attack_odds(scene, attacker, attack, target)) for attack in possible]
    best = max(tried, key=_merit, default=None)
    downs = max((odds.downs for _, odds in tried), default=Fraction(0))
    return Matchup(attacker, target, best, downs)


@dataclass(frozen=True)
class Fairness:
    """Every matchup between the two sides of a scene, with warnings for the GM."""

    heroes: list[Fighter]
    villains: list[Fighter]
    # For each villain, for each hero: the hero attacking, then the villain.
    cells: list[list[tuple[Matchup, Matchup]]]
    flags: list[str]


def _short_list(names: list[str]) -> str:
    """Return the names as a phrase, ending in “and 5 others” if there are too many."""
    if len(names) <= MOST_NAMES_LISTED:
        return listed(names)
    shown = names[: MOST_NAMES_LISTED - 1]
    return listed([*shown, f"{len(names) - len(shown)} others"])


def _matchup_flags(matchups: list[Matchup]) -> Iterator[str]:
    """Yield warnings about one attacker: whom they can't or can hardly hurt, or may put Down.

    One with no attacks gets a single warning that says so.
    """
    attacker = matchups[0].attacker
    if not attacker.attacks:
        yield f"{attacker.name} has no attacks."
        return
    if names := [each.target.name for each in matchups if not each.lands]:
        yield f"{attacker.name} can't hurt {_short_list(names)}."
    if names := [each.target.name for each in matchups if 0 < each.lands < BARELY]:
        yield f"{attacker.name} can hardly hurt {_short_list(names)}."
    # A Mook is meant to go Down to one attack.
    fragile = [e for e in matchups if e.downs >= LIKELY_DOWN and not e.target.is_mook]
    if names := [f"{each.target.name} ({percent(each.downs)})" for each in fragile]:
        yield f"One attack by {attacker.name} may well put Down {_short_list(names)}."


def _hero_flags(fighters: Sequence[Fighter]) -> Iterator[list[str]]:
    """Yield a list of warnings for each hero: broken rules, and a Scale unlike the party's."""
    sheets = [(each.name, each.sheet) for each in fighters if each.sheet]
    scales = Counter(sheet.hero.scale for _, sheet in sheets)
    for name, sheet in sheets:
        flags = [f"{name}: {problem}" for problem in sheet.problems]
        ((usual, _),) = scales.most_common(1)
        if sheet.hero.scale != usual:
            flags.append(
                f"{name} is Scale {sheet.hero.scale}; the rest of the party is Scale {usual}."
            )
        yield [line for flag in flags for line in flag.splitlines()]


def _table_flags(cells: list[list[tuple[Matchup, Matchup]]]) -> Iterator[list[str]]:
    """Yield a list of warnings for each hero's attacks, and then for each villain's."""
    for column in zip(*cells, strict=True):
        yield list(_matchup_flags([by_hero for by_hero, _ in column]))
    for row in cells:
        yield list(_matchup_flags([by_villain for _, by_villain in row]))


def _are_alike(first: Fighter, second: Fighter) -> bool:
    """Return whether two fighters are equal stat blocks with the same status. Heroes never are."""
    if first.side != second.side:
        return False
    return (
        not second.is_hero and first.character == second.character and first.status == second.status
    )


def like_groups(fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    """Return the fighters grouped by stat block, side and status. Each hero is a group of one."""
    groups: dict[str, list[list[Fighter]]] = {}
    for each in fighters:
        known = groups.setdefault(each.character.name, [])
        group = next((group for group in known if _are_alike(group[0], each)), None)
        if group:
            group.append(each)
        else:
            known.append([each])
    return [group for known in groups.values() for group in known]


def _one_for_each_group(scene: Scene, side: str) -> list[Fighter]:
    """Return those on a side who aren't Down, with one named for each group of like fighters."""
    standing = [e for e in scene.fighters if e.side == side and "down" not in e.conditions]
    return [
        replace(group[0], name=name_of_group(group)) if len(group) > 1 else group[0]
        for group in like_groups(standing)
    ]


def working_out_fairness(scene: Scene) -> Generator[None, None, Fairness]:
    """Return the scene's matchups and warnings, yielding often so that a window can respond."""
    heroes = _one_for_each_group(scene, "heroes")
    villains = _one_for_each_group(scene, "villains")
    attacks = {}
    for each in (*heroes, *villains):
        attacks[each.key] = usable_attacks(scene, each)
        yield

    def matchup_of(attacker: Fighter, target: Fighter) -> Matchup:
        return matchup(scene, attacker, attacks[attacker.key], target)

    cells = []
    for villain in villains:
        cells.append([(matchup_of(hero, villain), matchup_of(villain, hero)) for hero in heroes])
        yield
    flags = []
    for found in _hero_flags(scene.fighters):
        flags += found
        yield
    if heroes and villains:
        for found in _table_flags(cells):
            flags += found
            yield
    return Fairness(heroes, villains, cells, flags)
