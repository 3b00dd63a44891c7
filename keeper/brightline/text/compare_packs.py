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
    was, now = list(rule_facts(section, old)), list(rule_facts(section, new))
    lost, gained = ([e for e in one if e not in other] for one, other in ((was, now), (now, was)))
    if not (lost or gained):
        yield from field_changes(old, new)
        return
    if lost and gained:
        yield f"{dotted(*lost)} → {dotted(*gained)}"
    else:
        yield f"now {dotted(*gained)}" if gained else f"no longer {dotted(*lost)}"
    yield from changes_to(old, new, *_WORDS)


def _changes(old: Pack, new: Pack, *, comings: bool) -> Iterator[str]:
    for section, noun in _NOUNS.items():
        for was, now in paired(getattr(old, section), getattr(new, section), lambda each: each.id):
            if was and now and was != now:
                yield from (f"{now.name}: {line}" for line in _entry_changes(section, was, now))
            elif comings and not (was and now) and (only := was or now):
                yield f"{'Added' if now else 'Removed'} the {noun} {only.name}"


def carried_changes(old: Sequence[Pack], new: Sequence[Pack]) -> Iterator[str]:
    """For a hero, whose own lines say which entries came and went."""
    for was, now in paired(old, new, lambda each: each.id):
        if was and now:
            yield from _changes(was, now, comings=False)


def compare_packs(old: Pack, new: Pack) -> Comparison:
    return Comparison(
        tuple(_changes(old, new, comings=True)), (), tuple(field_changes(old, new, ("id", *_NOUNS)))
    )
