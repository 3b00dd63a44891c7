"""The entries for conditions, abilities, defences and skills."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import get_args

from keeper.brightline.build import budget
from keeper.brightline.build.caps import PAIRS, most_for_skill, most_for_sum
from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS
from keeper.brightline.model.effects import CHOSEN, Effect, HarmType
from keeper.brightline.model.pack import Entry as PackEntry
from keeper.brightline.model.pack import ModifierRule, PowerRule, RankedRule
from keeper.brightline.model.traits import (
    BOUGHT_DEFENCES,
    DODGING_DEFENCES,
    Condition,
    condition_names,
    name_of,
    needed_to_hit,
    rulebook,
    traits,
)
from keeper.brightline.play.harm import HARM_LADDER
from keeper.brightline.text.reference.topics import range_text
from keeper.brightline.text.terms import SECTION_SORTS, trait_key
from keeper.core.reference import Entry, Section
from keeper.core.words import counted, listed, number, signed

Facts = tuple[tuple[str, str], ...]
_SWITCHES_OFF = ("", "Switch off, unless Steadfast", "Switch off, even if Steadfast")
_DEFENCES_ARE = {None: "", "halved": "Halved, rounded up", "zero": "0"}
# How a condition ends, besides with the scene.
_ENDS = {
    "dinged": "Catch Your Breath and Second Wind each clear one. Healing and Regenerate clear "
    "more, and New Session clears all.",
    "rattled": "Spend 1 Shine, or have Healing or an ally's Born Leader.",
    "reeling": "Spend 1 Shine, or have Healing.",
    "down": "Someone gets you up. High ranks of Healing and Regenerate can do it.",
    "entranced": "Any harm, an ally's shake, or their Born Leader.",
    "prone": "Use a move to stand.",
    "grabbed": "Break free, or be let go.",
}
_SEE_ALSO = {
    "dinged": ("topic:resisting", "topic:rests"),
    "rattled": ("topic:turns", "topic:durations"),
    "reeling": ("topic:turns", "topic:durations"),
    "impaired": ("topic:modifiers", "condition:disabled"),
    "disabled": ("topic:modifiers",),
    "grabbed": ("topic:grabs",),
    "compelled": ("condition:controlled",),
    "controlled": ("condition:compelled",),
}


def given(*facts: tuple[str, str]) -> Facts:
    """Return those facts that have a value."""
    return tuple(fact for fact in facts if fact[1])


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".")


def _keys_where(catalog: Catalog, test: Callable[[PackEntry], bool]) -> tuple[str, ...]:
    """Return the keys of the powers, Boosts, Limits and Edges that pass a test."""
    return tuple(
        f"{sort}:{ref}"
        for section, sort in SECTION_SORTS.items()
        for ref, rule in getattr(catalog, section).items()
        if test(rule)
    )


def _conditions_given_by(rule: PackEntry) -> Iterator[str]:
    """Yield each condition that a rule can give to its user or to a target."""
    if isinstance(rule, PowerRule | ModifierRule):
        yield from rule.while_on
    if isinstance(rule, PowerRule) and rule.attack and rule.attack.affliction:
        for rung in rule.attack.affliction.ladder:
            yield from rung
    if isinstance(rule, ModifierRule) and rule.leaves:
        yield rule.leaves.condition
    if (
        isinstance(rule, RankedRule)
        and rule.play_effect
        and rule.play_effect.does == "opposed-check"
    ):
        yield from rule.play_effect.conditions


def _causes(condition: str, catalog: Catalog) -> Iterable[Section]:
    """Return a list of everything that can bring a condition."""
    harm = ("topic:harm",) if any(condition in rung for rung in HARM_LADDER) else ()
    others = (f"condition:{k}" for k, e in rulebook().conditions.items() if condition in e.implies)
    bought = _keys_where(catalog, lambda rule: condition in _conditions_given_by(rule))
    return [Section("Comes from", links=(*harm, *others, *bought))]


def _condition_facts(key: str, rule: Condition) -> Facts:
    """Return what a condition does, counting the conditions that it brings."""
    held = [rule, *(rulebook().conditions[each] for each in rule.implies)]
    actions = "One a turn" if any(each.one_action for each in held) else ""
    penalty = max(each.check_penalty for each in held)
    scene = "" if key == "dinged" else "It ends with the scene."
    return given(
        ("Brings", condition_names(rule.implies)),
        ("Replaces", condition_names(rule.replaces)),
        ("Actions", "None" if rule.stops_actions else actions),
        ("Checks, attacks", signed(-penalty) if penalty else ""),
        ("Evade, Guard", _DEFENCES_ARE[next((e.defences for e in held if e.defences), None)]),
        ("Sustained powers", _SWITCHES_OFF[rule.switches_off]),
        ("Ending it", f"{_ENDS.get(key, '')} {scene}".strip()),
    )


def condition_entries(catalog: Catalog) -> Iterator[Entry]:
    """Yield an entry for each condition."""
    for key, rule in rulebook().conditions.items():
        yield Entry(
            f"condition:{key}",
            rule.name,
            "Conditions",
            summary=_first_sentence(rule.description),
            text=rule.description,
            facts=_condition_facts(key, rule),
            lists=partial(_causes, key, catalog),
            see_also=(*_SEE_ALSO.get(key, ()), "topic:scenes"),
        )


def _uses(trait: str, catalog: Catalog) -> Iterable[Section]:
    """Return lists of what changes a trait, what it resists, and what else rolls it."""

    def changes(rule: PackEntry) -> bool:
        return isinstance(rule, RankedRule) and any(e.to in (trait, CHOSEN) for e in rule.bonuses)

    def is_resisted(rule: PackEntry) -> bool:
        attack = rule.attack if isinstance(rule, PowerRule) else None
        return attack is not None and attack.resisted_with == trait

    def rolls(rule: PackEntry) -> bool:
        rolled: list[str | None] = []
        if isinstance(rule, RankedRule) and (effect := rule.play_effect):
            rolled += [*effect.traits, *effect.against, effect.defence]
        if isinstance(rule, PowerRule):
            rolled += [
                rule.dc.trait if rule.dc else None,
                rule.check.ability if rule.check else None,
            ]
        return trait in rolled

    return (
        Section("Changed by", links=_keys_where(catalog, changes)),
        Section("Resists", links=_keys_where(catalog, is_resisted)),
        Section("Also rolled for", links=_keys_where(catalog, rolls)),
    )


def _ability_facts(ability: str) -> Facts:
    return given(
        ("Cost", f"{counted(budget.ABILITY_COST, 'point')} a rank"),
        ("Ranks", range_text(ABILITY_RANKS)),
        ("Adds to", listed(each.name for each in traits().values() if each.ability == ability)),
    )


def _against_harm(defence: str) -> str:
    """Return how a defence is rolled against harm, or "" if it resists none."""
    effects = [Effect(harm=each) for each in get_args(HarmType)]
    kinds = listed((str(e.harm).title() for e in effects if e.resisted_with == defence), "or")
    roll = f"d20 + {name_of(defence)} − Dinged, at DC {effects[0].base_dc} + rank"
    return f"{kinds}: {roll}" if kinds else ""


def _defence_facts(defence: str) -> Facts:
    is_bought = defence in BOUGHT_DEFENCES
    ability = name_of(traits()[defence].ability)
    partners = [name_of(e) for pair in PAIRS if defence in pair for e in pair if e != defence]
    lowering = (each.name for each in rulebook().conditions.values() if each.defences)
    is_dodging = defence in DODGING_DEFENCES
    return given(
        ("Total", f"{ability}{' + ranks' if is_bought else ''} + powers and Edges"),
        ("Hit on", f"{needed_to_hit(0)} + {name_of(defence)}" if is_dodging else ""),
        ("Against harm", _against_harm(defence)),
        ("Lowered by", listed(lowering) if is_dodging else ""),
        ("Cost", f"{counted(budget.DEFENCE_COST, 'point')} a rank" if is_bought else ""),
        ("Ranks", range_text(DEFENCE_RANKS) if is_bought else ""),
        ("Cap", f"With {listed(partners, 'or')}, {most_for_sum(1)} × Scale"),
    )


def _skill_facts(skill: str) -> Facts:
    return (
        ("Total", f"{name_of(traits()[skill].ability)} + ranks"),
        ("Cost", f"1 point for {number(1 / budget.SKILL_COST)} ranks"),
        ("Ranks", range_text(SKILL_RANKS)),
        ("Cap", f"Scale + {most_for_skill(0)}"),
    )


def trait_entries(catalog: Catalog) -> Iterator[Entry]:
    """Yield an entry for each ability, defence and skill."""
    book = rulebook()
    for rules, chapter, facts, see_also in (
        (book.abilities, "Abilities and defences", _ability_facts, ("checks", "building")),
        (book.defences, "Abilities and defences", _defence_facts, ("attacks", "resisting", "caps")),
        (book.skills, "Skills", _skill_facts, ("checks", "difficulty", "caps")),
    ):
        for key, rule in rules.items():
            yield Entry(
                trait_key(key),
                rule.name,
                chapter,
                summary=_first_sentence(rule.description),
                text=rule.description,
                facts=facts(key),
                lists=partial(_uses, key, catalog),
                see_also=tuple(f"topic:{each}" for each in see_also),
            )
