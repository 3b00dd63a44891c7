"""What it would be true to a hero to buy, for each purpose.

Entries are picked by what they do and never by name, so that homebrew is picked too.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from keeper.brightline.analysis.plans.purchases import (
    Boost,
    EdgeRanks,
    PowerRanks,
    Purchase,
    Ranks,
    Swap,
)
from keeper.brightline.build.attacks import Attack, attack_traits
from keeper.brightline.build.powers import BuiltPower, Modifier
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.effects import Feature, PlayEffectKind
from keeper.brightline.model.pack import Entry, RankedRule
from keeper.brightline.model.traits import BOUGHT_DEFENCES, DEFENCES

E = TypeVar("E", bound=Entry)
ATTACK_SKILLS = ("brawling", "marksmanship")
# Only a hero's strongest few are raised, which keeps plans short and quick.
_MOST_ATTACKS = 3
_MOST_POWERS = 4
# An attack is one that the hero relies on if its rank is this share of their highest.
_RELIED_ON = 0.7
_RANKS_OF_A_HELPER = 3
# The abilities that most skills for outside a fight are built on.
_SKILL_ABILITIES = ("mind", "sense", "heart", "agility")
# The defences that share a cap and both have ranks of their own.
_BOUGHT_PAIRS = (("nerve", "vigor"),)
# What helps in play without changing a number on the sheet, the most useful first.
_CLOSE_EFFECTS: tuple[PlayEffectKind, ...] = (
    "trade-attack-for-rank",
    "takedown",
    "first-attack-bonus",
    "trade-defence-for-attack",
    "hold",
)
_RANGED_EFFECTS: tuple[PlayEffectKind, ...] = (
    "attack-bonus",
    "trade-attack-for-rank",
    "first-attack-bonus",
)
_ATTACK_FEATURES: tuple[Feature, ...] = ("attack-again", "fork")
_LASTING_EFFECTS: tuple[PlayEffectKind, ...] = ("regenerate", "clear-dinged", "reroll")
_TEAM_EFFECTS: tuple[PlayEffectKind, ...] = ("heal", "aid", "end-condition")


def _trait(key: str) -> Ranks:
    return Ranks(Ranked("trait", key))


def _does(rule: RankedRule, kind: PlayEffectKind) -> bool:
    return rule.play_effect is not None and rule.play_effect.does == kind


def _adds_to(rule: RankedRule, traits: Collection[str]) -> bool:
    """Return whether a rule's ranks add to one of those traits."""
    return any(bonus.to in traits and bonus.per_rank > 0 for bonus in rule.bonuses)


class Suited:
    """The purchases that suit one hero. New homebrew comes only from the packs with those ids."""

    def __init__(self, sheet: Sheet, packs: Collection[str]) -> None:
        self.sheet = sheet
        self._packs = packs
        # The powers that build points pay for, by place.
        self.powers = {at: e for at, e in enumerate(sheet.built) if not e.power.paid_by}
        self.attacks = self._relied_on()

    def allowed(self, entries: Mapping[str, E]) -> dict[str, E]:
        """Return the entries that the hero may newly take."""
        return {
            ref: entry
            for ref, entry in entries.items()
            if not is_homebrew(ref) or ref.partition("/")[0] in self._packs
        }

    def _relied_on(self) -> list[Attack]:
        """Return the attacks that the hero relies on, the highest rank first.

        Strike and Hurl count only if Might is near their best attack's rank or, with no attack
        power, half their best ability.
        """
        sheet = self.sheet
        attacks = [each for each in sheet.attacks if each.power in self.powers]
        attacks = sorted(attacks, key=lambda each: -each.rank.value)[:_MOST_ATTACKS]
        needed = max(each.value for each in sheet.abilities.values()) / 2
        if attacks:
            needed = _RELIED_ON * attacks[0].rank.value
        if sheet.abilities["might"].value >= max(1, needed):
            attacks = [*sheet.basic_actions, *attacks]
        return sorted(attacks, key=lambda each: -each.rank.value)

    def _own_adding_to(self, traits: Collection[str]) -> list[Purchase]:
        """Return ranks of the hero's powers and Edges that add to one of those traits."""
        found: list[Purchase] = []
        for source in self.sheet.sources:
            if not any(source.adds(each) > 0 for each in traits):
                continue
            if source.index is None:
                found.append(EdgeRanks(source.ref))
            elif source.index in self.powers:
                found.append(Ranks(Ranked("powers", source.index)))
        return found[:_MOST_POWERS]

    def _homebrew_edges_adding_to(self, traits: Collection[str]) -> list[Purchase]:
        edges = self.allowed(self.sheet.catalog.edges).items()
        found = [ref for ref, rule in edges if is_homebrew(ref) and _adds_to(rule, traits)]
        return [EdgeRanks(ref) for ref in found[:_MOST_POWERS]]

    def _boosts_for(self, power: BuiltPower) -> Iterator[Modifier]:
        """Yield the Boosts that a power lacks and can take."""
        for ref, rule in self.allowed(self.sheet.catalog.boosts).items():
            boost = Modifier("boosts", ref, rule)
            if ref not in power.power.boosts and not power.objection(boost):
                yield boost

    def _doing(self, kinds: Collection[PlayEffectKind]) -> list[Purchase]:
        """Return ranks of the hero's own powers, and of any Edge, with those effects in play."""
        edges = self.allowed(self.sheet.catalog.edges)
        found: list[Purchase] = []
        for kind in kinds:
            found += [
                Ranks(Ranked("powers", at)) for at, e in self.powers.items() if _does(e.rule, kind)
            ]
            found += [EdgeRanks(ref) for ref, rule in edges.items() if _does(rule, kind)]
        return found

    def for_hitting(self) -> list[Purchase]:
        """Return what could raise the numbers of the attacks that the hero relies on."""
        if not self.attacks:
            return [PowerRanks("blast"), _trait("marksmanship")]
        ranks: list[Purchase] = []
        aiming: list[Purchase] = []
        boosts: list[Purchase] = []
        for attack in self.attacks:
            if attack.bonus:
                traits = attack_traits(attack.range)
                aiming += [_trait(traits[0]), *self._homebrew_edges_adding_to(traits)]
            if attack.power is None:
                ranks += [*self._own_adding_to(["might"]), _trait("might")]
                continue
            ranks.append(Ranks(Ranked("powers", attack.power)))
            boosts += [
                Boost(attack.power, each.ref)
                for each in self._boosts_for(self.powers[attack.power])
                if each.rule.flurry or each.rule.piercing or each.rule.attack_bonus > 0
            ]
        return list(dict.fromkeys((*ranks, *aiming, *boosts)))

    def for_lasting(self) -> list[Purchase]:
        """Return what could raise the defences. New armour is only for a hero who has none."""
        found = [*map(_trait, BOUGHT_DEFENCES), *self._own_adding_to(["grit", *DEFENCES])]
        if not any(_adds_to(each.rule, ["durability"]) for each in self.powers.values()):
            edges = self.allowed(self.sheet.catalog.edges).items()
            found += [EdgeRanks(ref) for ref, rule in edges if _adds_to(rule, ["durability"])]
            found += [
                PowerRanks(ref)
                for ref, rule in self.allowed(self.sheet.catalog.powers).items()
                if _adds_to(rule, ["durability"]) and rule.duration == "permanent"
            ]
        found += [_trait("grit"), *self._homebrew_edges_adding_to(DEFENCES)]
        return list(dict.fromkeys(found))

    def swaps_for(self, defences: Collection[str]) -> list[Swap]:
        """Return the ways to raise one of those defences with ranks of another under its cap."""
        return [
            Swap(Ranked("trait", raised), Ranked("trait", lowered))
            for pair in _BOUGHT_PAIRS
            for raised, lowered in (pair, pair[::-1])
            if raised in defences
        ]

    def defences(self) -> list[Ranks]:
        """Return the defences that have ranks of their own, the lowest first."""
        total = self.sheet.numbers.total
        return [_trait(each) for each in sorted(BOUGHT_DEFENCES, key=lambda e: total(e).value)]

    def main_attack_ranks(self) -> list[Purchase]:
        """Return the ranks of the attack power that the hero has paid most for, if it leads."""
        if not self.attacks or self.attacks[0].power is None:
            return []
        places = [each.power for each in self.attacks if each.power is not None]
        return [Ranks(Ranked("powers", max(places, key=lambda at: self.powers[at].cost.points)))]

    def attack_options(self) -> list[Purchase]:
        """Return the Edges and Boosts that give more ways to land the best attack that rolls."""
        aimed = next((each for each in self.attacks if each.bonus), None)
        if aimed is None:
            return []
        kinds = _RANGED_EFFECTS if aimed.range == "ranged" else _CLOSE_EFFECTS
        if not aimed.effect.harm:
            kinds = tuple(each for each in kinds if each != "trade-attack-for-rank")
        edges = self._doing(kinds)
        if aimed.power is None:
            return edges
        boosts = [
            Boost(aimed.power, each.ref)
            for each in self._boosts_for(self.powers[aimed.power])
            if any(feature in each.rule.features for feature in _ATTACK_FEATURES)
        ]
        return [*boosts[:1], *edges, *boosts[1:]]

    def recovery(self) -> list[Purchase]:
        """Return what helps the hero to shake harm off, or to roll again."""
        edges = self.allowed(self.sheet.catalog.edges).items()
        shine = [EdgeRanks(ref) for ref, rule in edges if rule.rest_effects]
        return [*self._doing(_LASTING_EFFECTS), *shine]

    def teamwork(self) -> list[Purchase]:
        """Return what helps allies, starting with what the hero has already."""
        return sorted(self._doing(_TEAM_EFFECTS), key=lambda each: -self._ranks_had(each))

    def _ranks_had(self, purchase: Purchase) -> int:
        """Return the ranks that the hero has already of what a purchase adds to."""
        hero = self.sheet.hero
        if isinstance(purchase, EdgeRanks):
            return sum(each.rank for each in hero.edges if each.edge == purchase.ref)
        return purchase.place.rank(hero) if isinstance(purchase, Ranks) else 0

    @property
    def is_a_helper(self) -> bool:
        """Whether helping allies is already a real part of the hero."""
        return sum(map(self._ranks_had, self.teamwork())) >= _RANKS_OF_A_HELPER

    def skills(self) -> list[Ranks]:
        """Return the skills for outside a fight: the trained first, each lot from the best down."""
        totals, trained = self.sheet.skills, self.sheet.hero.skill_ranks
        keys = [each for each in totals if each not in ATTACK_SKILLS]
        keys.sort(key=lambda each: (each not in trained, -totals[each].value))
        return [_trait(each) for each in keys]

    def abilities(self) -> list[Ranks]:
        """Return the abilities that help outside a fight, the hero's best first."""
        totals = self.sheet.abilities
        return [_trait(each) for each in sorted(_SKILL_ABILITIES, key=lambda e: -totals[e].value)]

    def movement(self) -> list[Ranks]:
        """Return the hero's best movement power that is below their Scale and in no suite."""
        places = [
            at
            for at, each in self.powers.items()
            if each.rule.category == "Movement"
            and each.rank < self.sheet.hero.scale
            and not each.power.suite
        ]
        places.sort(key=lambda at: -self.powers[at].cost.points)
        return [Ranks(Ranked("powers", at)) for at in places[:1]]
