"""The entries for what a pack holds. Core rules and homebrew are made alike, from their fields."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from keeper.brightline.build.attacks import attack_traits
from keeper.brightline.build.powers import SIDES, BuiltPower, Modifier, Side
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.model import pack as packs
from keeper.brightline.model.catalog import Catalog, is_homebrew
from keeper.brightline.model.choices import Power
from keeper.brightline.model.traits import name_of, needed_to_hit
from keeper.brightline.play.harm import HARM_LADDER
from keeper.brightline.text.descriptions import PROPERTY_NAMES, bonus_text, gist, workings
from keeper.brightline.text.reference.topics import ladder_table
from keeper.brightline.text.reference.traits import Facts, given
from keeper.brightline.text.terms import SECTION_SORTS
from keeper.core.reference import Entry, Section
from keeper.core.words import counted, dotted, in_order, listed, number

_CHAPTERS = {"boosts": "Boosts", "limits": "Limits"}


def _entry(key: str, chapter: str, rule: packs.Entry, catalog: Catalog, **rest: Any) -> Entry:
    """Return an entry with what every sort of rule has. `rest` gives its other fields."""
    ref = key.partition(":")[2]
    return Entry(
        key,
        rule.name,
        chapter,
        summary=gist(ref, rule),
        text=rule.description or rule.summary,
        pack=catalog.pack_of(ref),
        words=f"{rule.words} {rule.category}",
        **rest,
    )


def _in_play(ref: str, rule: packs.RankedRule | packs.ModifierRule) -> Facts:
    """Return what Keeper does about a rule, and what it leaves to the table."""
    is_power = isinstance(rule, packs.PowerRule)
    # A core power's table of ranks says more about its effect than the general phrase would.
    has_table = isinstance(rule, packs.PowerRule) and rule.play_effect and not is_homebrew(ref)
    return given(
        ("In play", "" if has_table else ". ".join(workings(rule))),
        # A core rule's description already says what its reminder does.
        ("Remember", rule.reminder if is_homebrew(ref) else ""),
        ("Applied by", "" if rule.is_applied or is_power else "You and the GM"),
    )


def _ranked_facts(rule: packs.RankedRule) -> Facts:
    return given(
        ("Cost", f"{counted(rule.cost, 'point')} a rank"),
        ("Ranks", ranks_text(rule).capitalize()),
        ("Changes", ", ".join(map(bonus_text, rule.bonuses))),
    )


def _plain(ref: str, rule: packs.PowerRule, rank: int) -> BuiltPower:
    """Return a power at a rank, with no Boosts or Limits."""
    return BuiltPower(Power(power=ref, rank=rank), rule, ())


def _attack_facts(rule: packs.PowerRule) -> Facts:
    """Return how an attack power hits and is resisted, or nothing for another power."""
    if rule.attack is None:
        return ()
    defence = "Evade" if rule.range == "ranged" else "Guard"
    roll = f"{name_of(attack_traits(rule.range)[0])} against {needed_to_hit(0)} + {defence}"
    targets = "Any number" if rule.targets == packs.MOST_TARGETS else f"Up to {rule.targets}"
    return given(
        ("To hit", roll if rule.has("rolls-to-hit") else "No roll"),
        ("Targets", targets if rule.targets > 1 else ""),
        ("Harm", (rule.attack.harm or "").title()),
        ("Resist", f"{name_of(rule.attack.resisted_with)}, DC {rule.attack.base_dc} + rank"),
    )


def _power_tables(ref: str, rule: packs.PowerRule) -> Iterator[Section]:
    """Yield the tables of what a power's hit lands, what its Steps give and what its ranks do."""
    if rule.attack:
        ladder = rule.attack.affliction.ladder if rule.attack.affliction else HARM_LADDER
        yield Section("If they fail to resist", table=ladder_table(ladder))
    if rule.check and rule.check.steps:
        steps = ((str(at), gives) for at, gives in enumerate(rule.check.steps, 1))
        yield Section("If you succeed", table=(("Steps", "Gives"), *steps))
    ranks = {each.rank for each in rule.at_rank}
    if rule.dc or any("{" in each.text for each in rule.at_rank):
        # What grows with each rank is worked out at the middle and the top as well.
        ranks |= {rule.min_rank, (rule.min_rank + rule.max_rank) // 2, rule.max_rank}
    if len(ranks) > 1:
        rows = ((str(rank), _plain(ref, rule, rank).gives) for rank in sorted(ranks))
        yield Section("By rank", table=(("Rank", "Gives"), *rows))


def _can_take(power: BuiltPower, modifier: Modifier, catalog: Catalog) -> bool:
    """Return whether a Boost or Limit suits a plain power, once it has any others that it needs."""
    needed = tuple(
        Modifier(side, ref, getattr(catalog, side)[ref])
        for side in SIDES
        for ref in modifier.rule.needs
        if ref in getattr(catalog, side)
    )
    helped = replace(power, modifiers=needed) if needed else power
    return not helped.objection(modifier) and not helped.is_wasted(modifier)


def _modifier_lists(ref: str, catalog: Catalog) -> Iterator[Section]:
    """Yield a list of the Boosts that a power can take, and one of the Limits."""
    rule = catalog.powers[ref]
    power = _plain(ref, rule, rule.min_rank)
    for side in SIDES:
        suited = (
            f"{SECTION_SORTS[side]}:{each}"
            for each, modifier in _by_name(getattr(catalog, side))
            if _can_take(power, Modifier(side, each, modifier), catalog)
        )
        yield Section(f"{_CHAPTERS[side]} that it can take", links=tuple(suited))


def _power_entry(ref: str, rule: packs.PowerRule, catalog: Catalog) -> Entry:
    topics = ["durations", "costs"]
    if rule.attack:
        topics = ["attacks", "afflictions" if rule.attack.affliction else "resisting", *topics]
    use = (
        ("Action", rule.action.title()),
        ("Range", "At a distance" if rule.range == "ranged" else rule.range.title()),
        ("Duration", rule.duration.title()),
    )
    return _entry(
        f"power:{ref}",
        "Powers",
        rule,
        catalog,
        facts=(*_attack_facts(rule), *_ranked_facts(rule), *use, *_in_play(ref, rule)),
        sections=tuple(_power_tables(ref, rule)),
        lists=partial(_modifier_lists, ref, catalog),
        see_also=tuple(f"topic:{each}" for each in topics),
    )


def _power_list(modifier: Modifier, catalog: Catalog) -> Iterable[Section]:
    """Return a list of the powers that can take a Boost or Limit, unless they all can."""
    suited = tuple(
        f"power:{ref}"
        for ref, rule in _by_name(catalog.powers)
        if _can_take(_plain(ref, rule, rule.min_rank), modifier, catalog)
    )
    return (
        [Section("Powers that can take it", links=suited)]
        if len(suited) < len(catalog.powers)
        else []
    )


def _modifier_entry(side: Side, ref: str, rule: packs.ModifierRule, catalog: Catalog) -> Entry:
    modifier = Modifier(side, ref, rule)
    clashes = (
        other.name
        for each in SIDES
        for other_ref, other in getattr(catalog, each).items()
        if other_ref in rule.excludes or ref in other.excludes
    )
    facts = given(
        ("Cost", modifier.price_text),
        ("For", ". ".join(PROPERTY_NAMES[each] for each in rule.listed_for)),
        ("Needs", listed(map(catalog.name_of, rule.needs))),
        ("Only if", f"The power is {rule.needs_range}" if rule.needs_range else ""),
        ("Not with", listed(clashes, "or")),
    )
    return _entry(
        f"{SECTION_SORTS[side]}:{ref}",
        _CHAPTERS[side],
        rule,
        catalog,
        facts=(*facts, *_in_play(ref, rule)),
        lists=partial(_power_list, modifier, catalog),
        see_also=("topic:costs",),
    )


def _edge_entry(ref: str, rule: packs.EdgeRule, catalog: Catalog) -> Entry:
    facts = (*_ranked_facts(rule), *_in_play(ref, rule))
    return _entry(f"edge:{ref}", "Edges", rule, catalog, facts=facts, see_also=("topic:building",))


def _archetype_entry(ref: str, rule: packs.Archetype, catalog: Catalog) -> Entry:
    facts = given(
        (
            "Abilities",
            ", ".join(f"{name_of(k)} {number(n)}" for k, n in rule.abilities.items() if n),
        ),
        ("Powers", ", ".join(f"{catalog.name_of(e.power)} {e.rank}" for e in rule.powers)),
        ("Edges", ", ".join(f"{catalog.name_of(e.edge)} {e.rank}" for e in rule.edges)),
    )
    return _entry(
        f"archetype:{ref}", "Archetypes", rule, catalog, facts=facts, see_also=("topic:archetypes",)
    )


def _by_name(rules: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Return each reference with its rule, in order of name."""
    return sorted(rules.items(), key=lambda each: in_order(each[1].name))


def pack_entries(catalog: Catalog) -> Iterator[Entry]:
    """Yield an entry for each power, Boost, Limit, Edge and archetype."""
    yield from (_power_entry(ref, rule, catalog) for ref, rule in _by_name(catalog.powers))
    for side in SIDES:
        for ref, rule in _by_name(getattr(catalog, side)):
            yield _modifier_entry(side, ref, rule, catalog)
    yield from (_edge_entry(ref, rule, catalog) for ref, rule in _by_name(catalog.edges))
    yield from (_archetype_entry(ref, rule, catalog) for ref, rule in _by_name(catalog.archetypes))


def gear_entries(homebrew: Sequence[packs.Pack]) -> Iterator[Entry]:
    """Yield an entry for each piece of homebrew gear."""
    for pack in homebrew:
        for item in pack.gear:
            yield Entry(
                f"gear:{pack.ref(item)}",
                item.name,
                "Building a hero",
                summary=dotted("Gear", item.summary),
                text=item.description or item.summary,
                facts=given(("Remember", item.reminder)),
                pack=pack.name,
                see_also=("topic:gear",),
            )
