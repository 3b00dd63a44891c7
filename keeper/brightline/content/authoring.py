"""Making and checking a pack."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any, TypeVar

from keeper.brightline.content.homebrew import trimmed
from keeper.brightline.model.catalog import ENTRY_NOUNS, catalog_with, references
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.effects import CHOSEN
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS, Archetype, Entry, ModifierRule, Pack
from keeper.core.bundled import bundled
from keeper.core.errors import unknown
from keeper.core.record import Record, without_item
from keeper.core.words import id_of

R = TypeVar("R", bound=Record)

_REFERENCE_FIELDS: dict[type[Record], tuple[str, ...]] = {
    Power: ("power", "boosts", "limits"),
    Edge: ("edge",),
    ModifierRule: ("excludes", "needs"),
}


def _faults(pack: Pack) -> Iterator[tuple[str, Entry, str, str]]:
    catalog = catalog_with((pack,))
    for archetype in pack.archetypes:
        for place, section, ref in references(archetype.powers, archetype.edges):
            if ref not in (known := getattr(catalog, section)):
                field = f"{place[0]}[{place[1]}].{place[2]}"
                yield "archetypes", archetype, field, unknown(ENTRY_NOUNS[section], ref, known)
    modifiers = {*catalog.boosts, *catalog.limits}
    for section in ("boosts", "limits"):
        for rule in getattr(pack, section):
            for field in ("excludes", "needs"):
                for ref in sorted(set(getattr(rule, field)) - modifiers):
                    yield section, rule, field, unknown("Boost or Limit", ref, modifiers)
            if set(rule.excludes) & set(rule.needs):
                yield section, rule, "needs", "It needs something that it can't go with."
    for edge in pack.edges:
        if any(bonus.to == CHOSEN for bonus in edge.bonuses):
            yield (
                "edges",
                edge,
                "bonuses",
                "Only a power can add to a number that the player names.",
            )
    for section in ("powers", "edges"):
        for rule in getattr(pack, section):
            if any(e.does == "end-condition" and not e.condition for e in rule.rest_effects):
                yield section, rule, "rest_effects", "Say which condition ends."
    for power in pack.powers:
        if power.attack and power.range == "personal":
            yield "powers", power, "range", "An attack must be close, ranged or perception."


def pack_problems(pack: Pack, most: int = 20) -> list[str]:
    """A pack with any is offered to no hero."""
    faults = (
        f"{ENTRY_NOUNS[section]} “{entry.name}”, {field}: {cause}"
        for section, entry, field, cause in _faults(pack)
    )
    return [each[0].upper() + each[1:] for each in islice(faults, most)]


def _relinked(value: Any, refs: Mapping[str, str]) -> Any:
    """With each reference to one entry made a reference to another, at any depth."""
    if isinstance(value, tuple):
        return tuple(_relinked(each, refs) for each in value)
    if not isinstance(value, Record):
        return value
    fields = {name: _relinked(each, refs) for name, each in value}
    for name in _REFERENCE_FIELDS.get(type(value), ()):
        held = fields[name]
        fields[name] = (
            refs.get(held, held) if isinstance(held, str) else [refs.get(e, e) for e in held]
        )
    return value.but(**fields)


def slug(name: str) -> str:
    return id_of(name.replace("/", " "))[:80] or "unnamed"


def with_id(pack: Pack, new_id: str) -> Pack:
    entries = [entry for section in SECTIONS for entry in getattr(pack, section)]
    relinked: Pack = _relinked(pack, {pack.ref(entry): f"{new_id}/{entry.id}" for entry in entries})
    return relinked.but(id=new_id)


def starter_pack(name: str) -> Pack:
    """With one example of each kind of entry."""
    pack = Pack.model_validate_json(bundled("packs/starter.json").read_bytes())
    return with_id(pack.but(name=name), slug(name))


def with_entry(pack: Pack, section: str, entry: Record) -> Pack:
    """Under an id that nothing else in the pack has."""
    taken = {each.id for name in (*SECTIONS, "gear", "villains") for each in getattr(pack, name)}
    stem = slug(dict(entry)["name"])
    free = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)
    return pack.but(**{section: (*getattr(pack, section), entry.but(id=free))})


def without_entry(pack: Pack, section: str, at: int) -> Pack:
    """Whatever else in the pack named it lets go of it."""
    entries = getattr(pack, section)
    pack = pack.but(**{section: without_item(entries, at)})
    if section not in ("powers", "boosts", "limits", "edges"):
        return pack
    ref = pack.ref(entries[at])

    def less(record: R, *fields: str) -> R:
        return record.but(**{f: [e for e in getattr(record, f) if e != ref] for f in fields})

    archetypes = [
        each.but(
            powers=[less(p, "boosts", "limits") for p in each.powers if p.power != ref],
            edges=[edge for edge in each.edges if edge.edge != ref],
        )
        for each in pack.archetypes
    ]
    boosts, limits = (
        [less(each, "excludes", "needs") for each in rules] for rules in (pack.boosts, pack.limits)
    )
    return pack.but(archetypes=archetypes, boosts=boosts, limits=limits)


def replacing(mine: Pack, incoming: Pack) -> Pack:
    """A newer pack, with the private notes that its owner has written on its villains.

    A copy for players has no villains, and must not cost a GM theirs.
    """
    if not incoming.villains:
        return incoming.but(villains=mine.villains)
    notes = {each.id or each.name: each.private_notes for each in mine.villains}
    return incoming.but(
        villains=[
            each.but(private_notes=notes.get(each.id or each.name) or each.private_notes)
            for each in incoming.villains
        ]
    )


def adopt_build(pack: Pack, hero: Hero, archetype: Archetype) -> tuple[Pack, Archetype]:
    """The archetype with that hero's build. Other packs' entries that it uses are copied in."""
    refs = {}
    for carried in trimmed(hero.but(archetype=None)).homebrew:
        for section in SECTIONS:
            held = (
                {entry.id for entry in getattr(pack, section)} if carried.id == pack.id else set()
            )
            for entry in getattr(carried, section):
                if entry.id not in held:
                    pack = with_entry(pack, section, entry)
                    refs[carried.ref(entry)] = pack.ref(getattr(pack, section)[-1])
    known = catalog_with((pack,))
    gone = {ref for rule in (*pack.boosts, *pack.limits) for ref in (*rule.excludes, *rule.needs)}
    gone -= {*known.boosts, *known.limits, *refs}
    for section in ("boosts", "limits"):
        # What a copied Boost excluded in its own pack has not come with it.
        rules = [
            rule.but(excludes=set(rule.excludes) - gone, needs=set(rule.needs) - gone)
            if pack.ref(rule) in refs.values()
            else rule
            for rule in getattr(pack, section)
        ]
        pack = pack.but(**{section: rules})
    archetype = archetype.but(
        abilities=hero.abilities,
        defence_ranks=hero.defence_ranks,
        skill_ranks=hero.skill_ranks,
        powers=[power.but(faded=0, from_archetype=False, id="") for power in hero.powers],
        edges=[edge.but(from_archetype=False) for edge in hero.edges],
    )
    return _relinked(pack, refs), _relinked(archetype, refs)


def with_archetype_of(pack: Pack, hero: Hero, name: str) -> Pack:
    pack, archetype = adopt_build(
        pack, hero, Archetype(name=name, summary=f"Built for Scale {hero.scale}")
    )
    return with_entry(pack, "archetypes", archetype)
