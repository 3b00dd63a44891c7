"""Finds the names of rules in a text."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"\w+")


class Span(NamedTuple):
    """A stretch of text, with the key of the rule that it names, if it names one."""

    text: str
    key: str = ""


class Terms:
    """Names of rules, each with its rule's key. A name with no key is never part of a link."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self.keys = keys
        # The names that start with each word, longest first, so that Mind Read beats Mind.
        self._starting: dict[str, list[str]] = {}
        for name in sorted(keys, key=len, reverse=True):
            if first := _WORD.match(name):
                self._starting.setdefault(first[0], []).append(name)

    def split(self, text: str) -> tuple[Span, ...]:
        """Return the whole text as spans. A name counts as whole words, in its own letter case."""
        if text in self.keys:
            return (Span(text, self.keys[text]),)
        spans = []
        done = 0
        for word in _WORD.finditer(text):
            start = word.start()
            if start >= done and (name := self._name_at(text, start, word[0])):
                spans += [Span(text[done:start]), Span(name, self.keys[name])]
                done = start + len(name)
        return tuple(span for span in (*spans, Span(text[done:])) if span.text)

    def _name_at(self, text: str, start: int, word: str) -> str:
        """Return the longest name that starts at this word, or "" if none does."""
        for name in self._starting.get(word, ()):
            if text.startswith(name, start) and not _WORD.match(text, start + len(name)):
                return name
        return ""


@lru_cache(maxsize=8)
def sparing(terms: Terms, names: frozenset[str]) -> Terms:
    """Return terms that link no word within those names. A rule's own name stays a link."""
    return Terms({**dict.fromkeys(names, ""), **terms.keys})
