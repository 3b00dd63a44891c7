"""Two versions of a pack, compared by what their entries do."""

from collections.abc import Iterator, Sequence

from keeper.brightline.model.catalog import ENTRY_NOUNS
from keeper.brightline.model.pack import Entry, Pack
from keeper.brightline.text.descriptions import rule_facts
from keeper.core.comparison import Comparison, changes_to, field_changes, paired
from keeper.core.words import dotted

_NOUNS = ENTRY_NOUNS | {"gear": "gear"}
_WORDS = ("name", "summary", "description")


def _entry_changes(section: str, old: Entry, new: Entry) -> Iterator[str]:
    """Yield what differs between two versions of an entry, by what it does where possible."""
    was, now = list(rule_facts(section, old)), list(rule_facts(section, new))
    lost = [fact for fact in was if fact not in now]
    gained = [fact for fact in now if fact not in was]
    if not (lost or gained):
        yield from field_changes(old, new)
        return
    if lost and gained:
        yield f"{dotted(*lost)} → {dotted(*gained)}"
    else:
        yield f"now {dotted(*gained)}" if gained else f"no longer {dotted(*lost)}"
    yield from changes_to(old, new, *_WORDS)


def _pack_changes(old: Pack, new: Pack, *, added_and_removed: bool) -> Iterator[str]:
    """Yield the changes to each entry of a pack and, if asked, which were added and removed."""
    for section, noun in _NOUNS.items():
        for was, now in paired(getattr(old, section), getattr(new, section), lambda each: each.id):
            if was and now:
                if was != now:
                    yield from (f"{now.name}: {line}" for line in _entry_changes(section, was, now))
            elif added_and_removed and now:
                yield f"Added the {noun} {now.name}"
            elif added_and_removed and was:
                yield f"Removed the {noun} {was.name}"


def carried_changes(old: Sequence[Pack], new: Sequence[Pack]) -> Iterator[str]:
    """Yield the changes to homebrew entries that both versions of a hero carry.

    Entries that were added or removed are left out, since the hero's own comparison names them.
    """
    for was, now in paired(old, new, lambda each: each.id):
        if was and now:
            yield from _pack_changes(was, now, added_and_removed=False)


def compare_packs(old: Pack, new: Pack) -> Comparison:
    """List the differences between two versions of a pack: its entries, then its other fields."""
    return Comparison(
        build=tuple(_pack_changes(old, new, added_and_removed=True)),
        other=tuple(field_changes(old, new, ("id", *_NOUNS))),
    )
