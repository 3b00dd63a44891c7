"""What a hero carries of a pack. A hero never depends on what is installed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from keeper.brightline.model.catalog import references
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS, Pack


def _merged(first: Pack, second: Pack) -> Pack:
    """Return `first` with any entries that only `second` has, and without gear or villains."""
    entries = {}
    for section in SECTIONS:
        ids = {entry.id for entry in getattr(first, section)}
        entries[section] = (
            *getattr(first, section),
            *(e for e in getattr(second, section) if e.id not in ids),
        )
    return first.but(**entries, gear=(), villains=())


def _with_packs(hero: Hero, packs: Iterable[Pack], merge: Callable[[Pack, Pack], Pack]) -> Hero:
    """Return the hero carrying these packs, each combined by `merge(carried, given)`."""
    carried = {pack.id: pack for pack in hero.homebrew}
    for pack in packs:
        carried[pack.id] = merge(carried.get(pack.id, pack), pack)
    return hero.but(homebrew=tuple(carried.values()))


def equipped(hero: Hero, installed: Sequence[Pack]) -> Hero:
    """Return the hero carrying every installed entry, so that any can be chosen.

    An entry that they already carry stays as it is.
    """
    return _with_packs(hero, installed, _merged) if installed else hero


def trimmed(hero: Hero) -> Hero:
    """Return the hero carrying only the homebrew entries that they use."""
    if not hero.homebrew:
        return hero
    used = {(section, ref) for _, section, ref in hero.references()}
    if hero.archetype:
        archetype = hero.catalog.archetypes[hero.archetype]
        used |= {
            (section, ref) for _, section, ref in references(archetype.powers, archetype.edges)
        }
    packs = []
    for pack in sorted(hero.homebrew, key=lambda each: each.id):
        entries = {
            section: sorted(
                (e for e in getattr(pack, section) if (section, pack.ref(e)) in used),
                key=lambda e: e.id,
            )
            for section in SECTIONS
        }
        if any(entries.values()):
            packs.append(pack.but(**entries, gear=(), villains=()))
    return hero.but(homebrew=packs)


def _differing(carried: Pack, installed: Pack) -> Iterator[Any]:
    """Yield the carried entries that the installed pack has in a different version."""
    for section in SECTIONS:
        now = {entry.id: entry for entry in getattr(installed, section)}
        yield from (
            entry for entry in getattr(carried, section) if now.get(entry.id, entry) != entry
        )


def outdated_by(hero: Hero, installed: Sequence[Pack]) -> list[Pack]:
    """Return the installed packs that have another version of an entry that the hero carries."""
    carried = {pack.id: pack for pack in hero.homebrew}
    return [
        pack for pack in installed if pack.id in carried and any(_differing(carried[pack.id], pack))
    ]


def updated_from(hero: Hero, packs: Sequence[Pack]) -> Hero:
    """Return the hero with these packs' versions of their homebrew. Dropped entries stay.

    An entry is dropped if its pack no longer has it. Homebrew that the hero doesn't use is removed.
    """
    return trimmed(_with_packs(hero, outdated_by(hero, packs), lambda old, new: _merged(new, old)))
