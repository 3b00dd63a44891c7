"""Finds the rule that an id stands for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from keeper.brightline.choices import Edge, Power
from keeper.brightline.pack import SECTIONS, Archetype, EdgeRule, ModifierRule, Pack, PowerRule
from keeper.core.bundled import bundled

Place = tuple[str | int, ...]

ENTRY_NOUNS = {
    "powers": "power",
    "boosts": "Boost",
    "limits": "Limit",
    "edges": "Edge",
    "archetypes": "archetype",
}


@dataclass(frozen=True)
class Catalog:
    powers: Mapping[str, PowerRule]
    boosts: Mapping[str, ModifierRule]
    limits: Mapping[str, ModifierRule]
    edges: Mapping[str, EdgeRule]
    archetypes: Mapping[str, Archetype]


@cache
def core_pack() -> Pack:
    return Pack.model_validate_json(bundled("packs/brightline-core.json").read_bytes())


@cache
def core() -> Catalog:
    pack = core_pack()
    return Catalog(*({entry.id: entry for entry in getattr(pack, name)} for name in SECTIONS))


def references(powers: Iterable[Power], edges: Iterable[Edge]) -> Iterator[tuple[Place, str, str]]:
    """Each id that these choices name, with its place and its section of the catalog."""
    for index, power in enumerate(powers):
        yield ("powers", index, "power"), "powers", power.power
        for section in ("boosts", "limits"):
            for ref in getattr(power, section):
                yield ("powers", index, section), section, ref
    for index, edge in enumerate(edges):
        yield ("edges", index, "edge"), "edges", edge.edge
