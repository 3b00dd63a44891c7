"""A game's rules as entries to read, search and link. Everything here is plain text."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from string import Template
from typing import NamedTuple

from keeper.core.bundled import bundled
from keeper.core.record import Record
from keeper.core.terms import Terms
from keeper.core.words import folded

Rows = tuple[tuple[str, ...], ...]
_WORD = re.compile(r"\w+")
# A search passes over these, so that a question finds what its other words would.
_FILLER = frozenset({"a", "an", "the", "how", "what", "do", "does", "i", "is", "my", "to", "of"})


class Section(NamedTuple):
    """A part of an entry. It has any of these, and shows them in this order."""

    heading: str = ""
    text: str = ""
    # The first row holds the columns' headings.
    table: Rows = ()
    # The keys of other entries.
    links: tuple[str, ...] = ()


@dataclass(frozen=True)
class Entry:
    """One rule, with the numbers needed to play it."""

    key: str
    name: str
    chapter: str
    # One line, for lists.
    summary: str = ""
    text: str = ""
    # Each is a label and its value.
    facts: tuple[tuple[str, str], ...] = ()
    sections: tuple[Section, ...] = ()
    # Returns long lists of other entries, which are made only to be read and aren't searched.
    lists: Callable[[], Iterable[Section]] = tuple
    house_rule: str = ""
    rulings: tuple[str, ...] = ()
    see_also: tuple[str, ...] = ()
    # For homebrew, the name of its pack.
    pack: str = ""
    # Whatever else a player might call it.
    words: str = ""

    @property
    def origin(self) -> str:
        """The word "Homebrew" and the name of its pack, or "" for a rule of the game itself."""
        return f"Homebrew: {self.pack}" if self.pack else ""

    @property
    def texts(self) -> Iterator[str]:
        """Everything that it says, but for its name and its links."""
        yield from (self.summary, self.text, self.house_rule, self.pack, *self.rulings)
        yield from (f"{label} {value}" for label, value in self.facts)
        for section in self.sections:
            yield from (section.heading, section.text, *map(" ".join, section.table))


class Ruling(Record):
    text: str
    # The keys of the entries that it stands in.
    about: tuple[str, ...] = ()


class RulingGroup(Record):
    heading: str
    preface: str = ""
    rulings: tuple[Ruling, ...]


@cache
def ruling_groups() -> tuple[RulingGroup, ...]:
    """Return what Keeper does where the rules are silent, grouped as the manual has it."""
    groups = tomllib.loads(bundled("rules/rulings.toml").read_text(encoding="utf-8"))["groups"]
    return tuple(map(RulingGroup.model_validate, groups))


@cache
def _rulings_by_key() -> dict[str, list[str]]:
    """Return the rulings that stand in each entry, by its key."""
    found: dict[str, list[str]] = {}
    for group in ruling_groups():
        for ruling in group.rulings:
            for key in ruling.about:
                found.setdefault(key, []).append(ruling.text)
    return found


def written_topics(
    path: str, numbers: Mapping[str, object], tables: Mapping[str, Rows]
) -> Iterator[Entry]:
    """Yield the entries of a bundled file of topics.

    Each "$name" in it is filled from `numbers`, and a section's `table` is one of `tables`.
    """
    filled = Template(bundled(path).read_text(encoding="utf-8")).substitute(numbers)
    for key, topic in tomllib.loads(filled).items():
        sections = tuple(
            Section(
                each.get("heading", ""),
                each.get("text", ""),
                tables[each["table"]] if "table" in each else (),
            )
            for each in topic.pop("sections", ())
        )
        yield Entry(key, sections=sections, see_also=tuple(topic.pop("see_also", ())), **topic)


def _searchable(*texts: str) -> str:
    """Return the words of some texts as a search sees them, each after a space."""
    return "".join(f" {word}" for word in _WORD.findall(folded(" ".join(texts))))


class _Indexed(NamedTuple):
    """An entry's words. Each of the three includes those before it."""

    name: str
    about: str
    everything: str
    entry: Entry

    @classmethod
    def of(cls, entry: Entry) -> "_Indexed":
        name = _searchable(entry.name)
        about = name + _searchable(entry.words, entry.summary)
        return cls(name, about, about + _searchable(entry.chapter, *entry.texts), entry)

    def distance(self, phrase: str, words: Sequence[str]) -> tuple[bool, ...]:
        """Return a key that sorts better matches for a search first."""
        return (
            self.name != phrase,
            not self.name.startswith(phrase),
            not all(word in self.name for word in words),
            phrase not in self.about,
            not all(word in self.about for word in words),
            phrase not in self.everything,
        )


class Reference:
    """All of one game's entries, with Keeper's rulings put in their places.

    `chapters` gives each chapter's title and a line about it, in order.
    """

    def __init__(
        self, game: str, chapters: Mapping[str, str], entries: Iterable[Entry], terms: Terms
    ) -> None:
        self.game = game
        self.chapters = chapters
        self.terms = terms
        rulings = _rulings_by_key()
        self.entries = {e.key: replace(e, rulings=tuple(rulings.get(e.key, ()))) for e in entries}
        self._index = list(map(_Indexed.of, self.entries.values()))

    def chapter(self, title: str) -> list[Entry]:
        """Return a chapter's entries, in order."""
        return [each for each in self.entries.values() if each.chapter == title]

    def search(self, query: str) -> list[Entry]:
        """Return the entries in which each word of a search starts a word, best first."""
        phrase = _searchable(query)
        typed = phrase.split()
        words = [f" {word}" for word in [e for e in typed if e not in _FILLER] or typed]
        if not words:
            return []
        found = [each for each in self._index if all(word in each.everything for word in words)]
        found.sort(key=lambda each: each.distance(phrase, words))
        return [each.entry for each in found]

    def named(self, name: str) -> Entry | None:
        """Return the first entry with that name, whatever its letter case, if there is one."""
        wanted = _searchable(name)
        return next((each.entry for each in self._index if each.name == wanted), None)
