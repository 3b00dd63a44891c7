"""Taking the party's names out of what a GM has written."""

import re
from collections.abc import Iterable
from typing import TypeVar

from keeper.core.record import LONGEST_NAME, LONGEST_REMARK, Record

R = TypeVar("R", bound=Record)

STAND_IN = "a hero"
_LONGEST_NOTES = 200_000
# The fields that hold a GM's own words, and how long each may be.
_PROSE = {
    "name": LONGEST_NAME,
    "note": LONGEST_REMARK,
    "notes": _LONGEST_NOTES,
    "brief": _LONGEST_NOTES,
    "private_notes": _LONGEST_NOTES,
}
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[\s#>*_\[“\"-]*\Z", re.MULTILINE)
_LOOK_BACK = 12


class PartyNames:
    """Puts "a hero" in the place of each hero's name, and remembers which it has found."""

    def __init__(self, heroes: Iterable[str], villains: Iterable[str]) -> None:
        """Prepare to replace those names. A villain's name stays, even if it holds a hero's."""
        villains = set(villains)
        self._heroes = set(heroes) - villains
        self.found: set[str] = set()
        staying = {name for name in villains if any(hero in name for hero in self._heroes)}
        longest_first = sorted(self._heroes | staying, key=len, reverse=True)
        # An underscore marks emphasis, so only letters and digits join a name to a longer word.
        self._names = re.compile(
            rf"(?<![^\W_])(?:{'|'.join(map(re.escape, longest_first))})(?![^\W_])"
        )

    def _replacement(self, match: re.Match[str]) -> str:
        """Return what stands in a name's place, with a capital if it starts a sentence."""
        if match[0] not in self._heroes:
            return match[0]
        self.found.add(match[0])
        start = match.start()
        is_first = _SENTENCE_START.search(match.string, max(0, start - _LOOK_BACK), start)
        return STAND_IN.capitalize() if is_first else STAND_IN

    def out_of_text(self, text: str) -> str:
        return self._names.sub(self._replacement, text) if self._heroes else text

    def _out_of_field(self, name: str, value: object) -> object:
        if isinstance(value, str):
            return self.out_of_text(value)[: _PROSE[name]] if name in _PROSE else value
        if isinstance(value, tuple):
            return tuple(self._out_of_field(name, each) for each in value)
        return self.out_of(value) if isinstance(value, Record) else value

    def out_of(self, record: R) -> R:
        """Return a record with no hero's name in any name or note inside it."""
        if not self._heroes:
            return record
        fields = {name: self._out_of_field(name, value) for name, value in record}
        return record if fields == dict(record) else record.but(**fields)
