"""Finds the rule that an id stands for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.pack import (
    SECTIONS,
    Archetype,
    EdgeRule,
    ModifierRule,
    Pack,
    PowerRule,
)
from keeper.core.bundled import bundled

# The path to a field in a file, such as ("powers", 2, "boosts").
Place = tuple[str | int, ...]

ENTRY_NOUNS = {
    "powers": "power",
    "boosts": "Boost",
    "limits": "Limit",
    "edges": "Edge",
    "archetypes": "archetype",
}


@dataclass(frozen=True, eq=False)
class Catalog:
    """The rules that a hero can choose from, by reference: "blast", or "my-pack/zap"."""

    powers: Mapping[str, PowerRule]
    boosts: Mapping[str, ModifierRule]
    limits: Mapping[str, ModifierRule]
    edges: Mapping[str, EdgeRule]
    archetypes: Mapping[str, Archetype]
    # Each homebrew pack's name, by its id.
    packs: Mapping[str, str] = field(default_factory=dict)

    def pack_of(self, ref: str) -> str:
        """Return the name of the homebrew pack that an entry is from, or "" for a core entry."""
        return self.packs[ref.partition("/")[0]] if is_homebrew(ref) else ""

    def origin(self, ref: str) -> str:
        """Return "Homebrew: " and the name of an entry's pack, or "" for a core entry."""
        return f"Homebrew: {self.pack_of(ref)}" if is_homebrew(ref) else ""

    def name_of(self, ref: str) -> str:
        """Return the name of a power, Edge, Boost or Limit, guessing it if it is unknown."""
        sections = (self.edges, self.powers, self.limits, self.boosts)
        return next((each[ref].name for each in sections if ref in each), None) or name_in(ref)


def is_homebrew(ref: str) -> bool:
    """Return whether a reference names a pack, as "my-pack/zap" does and "blast" doesn't."""
    return "/" in ref


def name_in(ref: str) -> str:
    """Guess an entry's name from its id alone: "my-pack/big-zap" gives "Big Zap"."""
    return ref.rpartition("/")[2].replace("-", " ").title()


def marked(name: str, ref: str) -> str:
    """Return the name, followed by "(homebrew)" if the entry is homebrew."""
    return f"{name} (homebrew)" if is_homebrew(ref) else name


@cache
def core_pack() -> Pack:
    """Return the Brightline Core pack, which comes with Keeper."""
    return Pack.model_validate_json(bundled("packs/brightline-core.json").read_bytes())


@cache
def core() -> Catalog:
    """Return the catalog of the core rules, with no homebrew."""
    pack = core_pack()
    return Catalog(**{name: {e.id: e for e in getattr(pack, name)} for name in SECTIONS})


_latest: tuple[Sequence[Pack], Catalog] | None = None


def catalog_with(packs: Sequence[Pack]) -> Catalog:
    """Return the catalog of the core rules and these packs.

    The same packs twice running give the same object, so that caches keyed by a catalog still hit.
    """
    global _latest
    if not packs:
        return core()
    if _latest is not None:
        latest_packs, catalog = _latest
        if latest_packs == tuple(packs):
            return catalog
    sections = {
        name: getattr(core(), name) | {p.ref(e): e for p in packs for e in getattr(p, name)}
        for name in SECTIONS
    }
    catalog = Catalog(**sections, packs={pack.id: pack.name for pack in packs})
    _latest = tuple(packs), catalog
    return catalog


def references(powers: Iterable[Power], edges: Iterable[Edge]) -> Iterator[tuple[Place, str, str]]:
    """Yield the place, catalog section and id of each rule that these powers and Edges name.

    An example is (("powers", 2, "boosts"), "boosts", "area").
    """
    for index, power in enumerate(powers):
        yield ("powers", index, "power"), "powers", power.power
        for section in ("boosts", "limits"):
            for ref in getattr(power, section):
                yield ("powers", index, section), section, ref
    for index, edge in enumerate(edges):
        yield ("edges", index, "edge"), "edges", edge.edge
