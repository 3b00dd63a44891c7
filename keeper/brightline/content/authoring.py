"""Making and checking a pack."""

from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from typing import Any, NamedTuple, TypeVar

from keeper.brightline.content.homebrew import trimmed
from keeper.brightline.model.catalog import ENTRY_NOUNS, catalog_with, references
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.effects import CHOSEN
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS, Archetype, Entry, ModifierRule, Pack
from keeper.core.bundled import bundled
from keeper.core.errors import unknown
from keeper.core.record import LONGEST_NAME, Record, without_item
from keeper.core.words import id_of

R = TypeVar("R", bound=Record)

# Shorter than an id may be, which leaves room for the number that `with_entry` may add.
_LONGEST_SLUG = 80
_REFERENCE_FIELDS: dict[type[Record], tuple[str, ...]] = {
    Power: ("power", "boosts", "limits"),
    Edge: ("edge",),
    ModifierRule: ("excludes", "needs"),
}


class _Fault(NamedTuple):
    """Something wrong with one field of one entry in a pack."""

    section: str
    entry: Entry
    field: str
    cause: str


# A name and a mark in brackets, as in "Heists (version 2)", must together fit in a name.
LONGEST_MARK = 18
LONGEST_MARKED_NAME = LONGEST_NAME - LONGEST_MARK - len(" ()")


def _archetype_faults(pack: Pack) -> Iterator[_Fault]:
    """Yield a fault for each power, Boost, Limit or Edge in an archetype that doesn't exist."""
    catalog = catalog_with((pack,))
    for archetype in pack.archetypes:
        for place, section, ref in references(archetype.powers, archetype.edges):
            if ref not in (known := getattr(catalog, section)):
                list_name, index, key = place
                cause = unknown(ENTRY_NOUNS[section], ref, known)
                yield _Fault("archetypes", archetype, f"{list_name}[{index}].{key}", cause)


def _modifier_faults(pack: Pack) -> Iterator[_Fault]:
    """Yield a fault where a Boost or Limit names an unknown one, or needs what it excludes."""
    catalog = catalog_with((pack,))
    modifiers = {*catalog.boosts, *catalog.limits}
    for section in ("boosts", "limits"):
        for rule in getattr(pack, section):
            for field in ("excludes", "needs"):
                for ref in sorted(set(getattr(rule, field)) - modifiers):
                    yield _Fault(section, rule, field, unknown("Boost or Limit", ref, modifiers))
            if set(rule.excludes) & set(rule.needs):
                yield _Fault(section, rule, "needs", "It needs something that it can't go with.")


def _power_and_edge_faults(pack: Pack) -> Iterator[_Fault]:
    """Yield a fault for each power or Edge whose fields can't work together."""
    for edge in pack.edges:
        if any(bonus.to == CHOSEN for bonus in edge.bonuses):
            cause = "Only a power can add to a number that the player names."
            yield _Fault("edges", edge, "bonuses", cause)
    for section in ("powers", "edges"):
        for rule in getattr(pack, section):
            if any(e.does == "end-condition" and not e.condition for e in rule.rest_effects):
                yield _Fault(section, rule, "rest_effects", "Say which condition ends.")
    for power in pack.powers:
        if power.attack and power.range == "personal":
            yield _Fault("powers", power, "range", "An attack must be close, ranged or perception.")


def pack_problems(pack: Pack, most: int = 20) -> list[str]:
    """Describe up to `most` faults in a pack. A pack that has any is offered to no hero.

    Each is like "Power “Zap”, range: An attack must be close, ranged or perception."
    """
    faults = chain(_archetype_faults(pack), _modifier_faults(pack), _power_and_edge_faults(pack))
    lines = (
        f"{ENTRY_NOUNS[fault.section]} “{fault.entry.name}”, {fault.field}: {fault.cause}"
        for fault in islice(faults, most)
    )
    return [line[0].upper() + line[1:] for line in lines]


def _relinked(value: Any, refs: Mapping[str, str]) -> Any:
    """Return a value in which each reference that `refs` maps is replaced, at any depth."""
    if isinstance(value, tuple):
        return tuple(_relinked(each, refs) for each in value)
    if not isinstance(value, Record):
        return value
    fields = {name: _relinked(each, refs) for name, each in value}
    for name in _REFERENCE_FIELDS.get(type(value), ()):
        held = fields[name]
        if isinstance(held, str):
            fields[name] = refs.get(held, held)
        else:
            fields[name] = [refs.get(ref, ref) for ref in held]
    return value.but(**fields)


def slug(name: str) -> str:
    """Make an id from a pack's or an entry's name, such as "my-pack", or else "unnamed"."""
    return id_of(name.replace("/", " "))[:_LONGEST_SLUG] or "unnamed"


def with_id(pack: Pack, new_id: str) -> Pack:
    """Return the pack under a new id, with its references to its own entries changed to match."""
    entries = [entry for section in SECTIONS for entry in getattr(pack, section)]
    relinked: Pack = _relinked(pack, {pack.ref(entry): f"{new_id}/{entry.id}" for entry in entries})
    return relinked.but(id=new_id)


def named_apart(pack: Pack, twin: Pack) -> Pack:
    """Return the pack under a name that differs from its twin's, or as it is if it does already.

    "Heists" becomes "Heists (version 2)" if it has a different version, or else "Heists (copy)".
    """
    if pack.name != twin.name:
        return pack
    mark = "copy"
    if pack.pack_version and pack.pack_version != twin.pack_version:
        mark = f"version {pack.pack_version}"[:LONGEST_MARK]
    return pack.but(name=f"{pack.name[:LONGEST_MARKED_NAME]} ({mark})")


def starter_pack(name: str) -> Pack:
    """Return a new pack that has one example of each kind of entry."""
    pack = Pack.model_validate_json(bundled("packs/starter.json").read_bytes())
    return with_id(pack.but(name=name), slug(name))


def with_entry(pack: Pack, section: str, entry: Record) -> Pack:
    """Add an entry at the end of a section, such as "powers", with an id made from its name.

    The id gets a number, as in "zap-2", if anything else in the pack has it.
    """
    taken = {each.id for name in (*SECTIONS, "gear", "villains") for each in getattr(pack, name)}
    stem = slug(dict(entry)["name"])
    candidates = chain([stem], (f"{stem}-{n}" for n in count(2)))
    free = next(each for each in candidates if each not in taken)
    return pack.but(**{section: (*getattr(pack, section), entry.but(id=free))})


def without_entry(pack: Pack, section: str, at: int) -> Pack:
    """Remove the entry at a place in a section, and every reference to it in the pack."""
    entries = getattr(pack, section)
    pack = pack.but(**{section: without_item(entries, at)})
    if section not in ("powers", "boosts", "limits", "edges"):
        return pack
    ref = pack.ref(entries[at])

    def without_ref(record: R, *fields: str) -> R:
        """Return the record with the removed entry taken out of those lists of references."""
        return record.but(**{f: [e for e in getattr(record, f) if e != ref] for f in fields})

    archetypes = [
        each.but(
            powers=[without_ref(p, "boosts", "limits") for p in each.powers if p.power != ref],
            edges=[edge for edge in each.edges if edge.edge != ref],
        )
        for each in pack.archetypes
    ]
    boosts = [without_ref(each, "excludes", "needs") for each in pack.boosts]
    limits = [without_ref(each, "excludes", "needs") for each in pack.limits]
    return pack.but(archetypes=archetypes, boosts=boosts, limits=limits)


def replacing(mine: Pack, incoming: Pack) -> Pack:
    """Return the incoming version of a pack, keeping the user's private notes on its villains.

    If it has no villains, the user's are kept: a copy for players must not cost a GM theirs.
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


def _with_homebrew_of(pack: Pack, hero: Hero) -> tuple[Pack, dict[str, str]]:
    """Copy in the homebrew that a hero uses. Return the pack, and each new reference by its old."""
    new_refs = {}
    for carried in trimmed(hero.but(archetype=None)).homebrew:
        for section in SECTIONS:
            ids = {entry.id for entry in getattr(pack, section)}
            for entry in getattr(carried, section):
                if carried.id != pack.id or entry.id not in ids:
                    pack = with_entry(pack, section, entry)
                    new_refs[carried.ref(entry)] = pack.ref(getattr(pack, section)[-1])
    return pack, new_refs


def _without_lost_references(pack: Pack, new_refs: Mapping[str, str]) -> Pack:
    """Stop copied Boosts and Limits from needing or excluding entries that weren't copied too."""
    catalog = catalog_with((pack,))
    known = {*catalog.boosts, *catalog.limits, *new_refs}
    for section in ("boosts", "limits"):
        rules = []
        for rule in getattr(pack, section):
            if pack.ref(rule) in new_refs.values():
                rule = rule.but(excludes=set(rule.excludes) & known, needs=set(rule.needs) & known)
            rules.append(rule)
        pack = pack.but(**{section: rules})
    return pack


def adopt_build(pack: Pack, hero: Hero, archetype: Archetype) -> tuple[Pack, Archetype]:
    """Give an archetype a hero's build, and copy any homebrew that it uses into the pack.

    Return both. The archetype is not added to the pack.
    """
    pack, new_refs = _with_homebrew_of(pack, hero)
    pack = _without_lost_references(pack, new_refs)
    archetype = archetype.but(
        abilities=hero.abilities,
        defence_ranks=hero.defence_ranks,
        skill_ranks=hero.skill_ranks,
        powers=[power.but(faded=0, from_archetype=False, id="") for power in hero.powers],
        edges=[edge.but(from_archetype=False) for edge in hero.edges],
    )
    return _relinked(pack, new_refs), _relinked(archetype, new_refs)


def with_archetype_of(pack: Pack, hero: Hero, name: str) -> Pack:
    """Add a new archetype to the pack, made from a hero's build."""
    pack, archetype = adopt_build(
        pack, hero, Archetype(name=name, summary=f"Built for Scale {hero.scale}")
    )
    return with_entry(pack, "archetypes", archetype)
