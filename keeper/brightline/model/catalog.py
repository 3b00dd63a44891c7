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
    powers: Mapping[str, PowerRule]
    boosts: Mapping[str, ModifierRule]
    limits: Mapping[str, ModifierRule]
    edges: Mapping[str, EdgeRule]
    archetypes: Mapping[str, Archetype]
    # Each homebrew pack's name, by its id.
    packs: Mapping[str, str] = field(default_factory=dict)

    def pack_of(self, ref: str) -> str:
        return self.packs[ref.partition("/")[0]] if is_homebrew(ref) else ""

    def origin(self, ref: str) -> str:
        return f"Homebrew: {self.pack_of(ref)}" if is_homebrew(ref) else ""

    def name_of(self, ref: str) -> str:
        """For a power, an Edge, a Boost or a Limit."""
        sections = (self.edges, self.powers, self.limits, self.boosts)
        return next((each[ref].name for each in sections if ref in each), None) or name_in(ref)


def is_homebrew(ref: str) -> bool:
    return "/" in ref


def name_in(ref: str) -> str:
    """As near as its id tells, for an entry that may not be at hand."""
    return ref.rpartition("/")[2].replace("-", " ").title()


def marked(name: str, ref: str) -> str:
    return f"{name} (homebrew)" if is_homebrew(ref) else name


@cache
def core_pack() -> Pack:
    return Pack.model_validate_json(bundled("packs/brightline-core.json").read_bytes())


@cache
def core() -> Catalog:
    pack = core_pack()
    return Catalog(**{name: {e.id: e for e in getattr(pack, name)} for name in SECTIONS})


_latest: tuple[Sequence[Pack], Catalog] | None = None


def catalog_with(packs: Sequence[Pack]) -> Catalog:
    """The same packs twice running give the same object, so what is cached by it stays good."""
    global _latest
    if not packs:
        return core()
    if (latest := _latest) is None or latest[0] != tuple(packs):
        sections = {
            name: getattr(core(), name) | {p.ref(e): e for p in packs for e in getattr(p, name)}
            for name in SECTIONS
        }
        _latest = latest = tuple(packs), Catalog(**sections, packs={p.id: p.name for p in packs})
    return latest[1]


def references(powers: Iterable[Power], edges: Iterable[Edge]) -> Iterator[tuple[Place, str, str]]:
    """Each id that these choices name, with its place and its section of the catalog."""
    for index, power in enumerate(powers):
        yield ("powers", index, "power"), "powers", power.power
        for section in ("boosts", "limits"):
            for ref in getattr(power, section):
                yield ("powers", index, section), section, ref
    for index, edge in enumerate(edges):
        yield ("edges", index, "edge"), "edges", edge.edge
