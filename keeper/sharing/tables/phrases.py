"""The words of an attack, read from left to right so that every one is accounted for."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from keeper.brightline.model.traits import DEFENCES, rulebook
from keeper.core.errors import KeeperError
from keeper.sharing.tables.cells import conditions_in, whole

Fields = dict[str, Any]
# A dash with a space after it is punctuation, and not a minus.
SIGNED = r"(?:\+ ?|[-−–])\d{1,9}"
_NUMBER = rf"(?:{SIGNED}|\d{{1,9}})"
_CONDITION = "|".join(("defenseless", "paralyzed", *rulebook().conditions))
# As in "Impaired > Disabled + Prone".
_LADDER = rf"(?:{_CONDITION})(?: *(?:[>›→/+&]|and) *(?:{_CONDITION}))*"
_HARMS = {
    "kinetic": "kinetic|physical|blunt|bludgeoning|slashing|ballistic",
    "energy": "energy|fire|heat|cold|ice|electric|electricity|lightning|laser|radiation|sonic",
    "mental": "mental|psychic",
}
_HARM = "|".join(_HARMS.values())
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNIT = r" ?(?:ft\.?|feet|m|yards)"
# Understood, but no part of the rules.
_ASIDE = "aside"


def _harm(found: re.Match[str]) -> Fields:
    """Return the harm field for a matched word such as "fire"."""
    return {"harm": next(k for k, e in _HARMS.items() if re.fullmatch(e, found[1], re.IGNORECASE))}


def _targets(found: re.Match[str]) -> Fields:
    """Return the targets field for a matched count, in digits or as a word."""
    count = found[1].lower()
    return {"targets": _COUNTS.index(count) + 1 if count in _COUNTS else whole(count)}


# Each phrase's pattern, and how to turn its match into fields. The first that matches is used.
_READERS: dict[str, Callable[[re.Match[str]], Fields]] = {
    rf"(?:also )?leaves (?:them )?({_CONDITION})": lambda m: {
        "also_leaves": conditions_in(m[1])[0]
    },
    r"knock(?:s|ing) (?:them |the target )?(?:prone|down)": lambda _: {"also_leaves": "prone"},
    _LADDER: lambda m: {"ladder": list(map(conditions_in, re.split("[>›→/]", m[0])))},
    r"(?:against|vs?\.?) *(?:10 *\+ *)?(evade|guard)": lambda m: {
        "reach": "ranged" if m[1].lower() == "evade" else "close"
    },
    rf"(?:resisted (?:by|with) |against |vs?\.? *)?({'|'.join(DEFENCES)})": lambda m: {
        "defence": m[1].lower()
    },
    r"area|burst": lambda _: {"area": True},
    r"no[ -]?roll(?: to hit)?|perception": lambda _: {"reach": "no-roll"},
    r"(?:close|melee)(?: attack)?": lambda _: {"reach": "close"},
    rf"ranged(?: attack)?|range:? \d{{2,}}{_UNIT}": lambda _: {"reach": "ranged"},
    rf"(?:reach:? )?\d+{_UNIT}": lambda m: {_ASIDE: m[0]},
    rf"(?:a hit of )?(?:damage rank|rank|damage|dmg) *:? *({_NUMBER})": lambda m: {
        "rank": whole(m[1])
    },
    rf"(\d{{1,9}})(?: damage| dmg|(?= (?:{_HARM}) damage))": lambda m: {"rank": whole(m[1])},
    r"dc *:? *(\d{1,9})": lambda m: {"dc": whole(m[1])},
    rf"(?:up to )?(\d{{1,9}}|{'|'.join(_COUNTS)}) targets?": _targets,
    rf"(?:bonus|to hit) *:? *({_NUMBER})": lambda m: {"bonus": whole(m[1])},
    rf"({SIGNED})(?: to hit|(?! (?:damage|dmg)(?! *:? *\+?\d)))": lambda m: {"bonus": whole(m[1])},
    rf"({_HARM})(?: (?:harm|damage)(?! *:? *\+?\d))?": _harm,
    r"includes a move": lambda _: {"includes_move": True},
    r"flurry|piercing|unreliable": lambda m: {m[0].lower(): True},
}
_PHRASES = [
    (re.compile(rf"(?:{pattern})(?!\w|[-–.]\d|-\w)", re.IGNORECASE), read)
    for pattern, read in _READERS.items()
]
_CLAUSE = re.compile(r"[^,;()\[\]·\n]+")
_GAP = re.compile(r"(?:[\s:./&]|[-–—](?!\d)|and\b)*", re.IGNORECASE)
# What follows these may be about another attack, or hold only sometimes.
_ANOTHER = re.compile(rf"^(?:or|then|plus|if|when|unless)\b|(?<!\w){SIGNED}", re.IGNORECASE)
_TITLES = {"dc": "DC", "also_leaves": "condition", "ladder": "conditions", "harm": "effect"}


class _Phrase(NamedTuple):
    fields: Fields
    end: int


def add(fields: Fields, more: Fields) -> None:
    """Add `more` to `fields`, or raise KeeperError if they give one field different values."""
    for key, value in more.items():
        if fields.setdefault(key, value) != value:
            raise KeeperError(f"It gives its {_TITLES.get(key, key)} twice, and the two differ.")


def _past_gap(text: str, at: int) -> int:
    """Return the position after any spaces, punctuation and "and" that start at `at`."""
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _phrase_at(text: str, at: int) -> _Phrase | None:
    """Return the known phrase that starts there, with where the next one would start."""
    for pattern, read in _PHRASES:
        if found := pattern.match(text, at):
            return _Phrase(read(found), _past_gap(text, found.end()))
    return None


def starts_with_figure(text: str) -> bool:
    """Return whether the text starts with a bonus, a rank or a DC, as "damage +8" does."""
    phrase = _phrase_at(text, 0)
    return bool(phrase and phrase.fields.keys() & {"bonus", "rank", "dc"})


def _clause(text: str) -> tuple[list[Fields], str]:
    """Return what a clause says, and the end of it that isn't understood."""
    phrases = [_Phrase({}, _past_gap(text, 0))]
    while phrase := _phrase_at(text, phrases[-1].end):
        phrases.append(phrase)
    if text[phrases[-1].end :]:
        # The "fire" of "fire resistance" is no harm, so only figures are trusted here.
        while len(phrases) > 1 and not phrases[-1].fields.keys() & {"bonus", "rank", "dc"}:
            phrases.pop()
    return [each.fields for each in phrases], text[phrases[-1].end :].strip()


def read_into(fields: Fields, text: str) -> str:
    """Add what the text says to the fields, and return the words that Keeper can't play.

    Raise KeeperError if it gives a field two different values.
    """
    unread = []
    for clause in _CLAUSE.finditer(text):
        said, rest = _clause(clause[0])
        if rest and "bonus" in fields and any("bonus" in each for each in said):
            # Such as "+2 when charging".
            said, rest = [], clause[0].strip()
        for each in said:
            if _ASIDE in each:
                unread.append(each[_ASIDE])
            else:
                add(fields, each)
        if _ANOTHER.search(rest):
            after = text[clause.start() + clause[0].rindex(rest) :]
            unread.append(after if "(" in after else after.rstrip(") "))
            break
        unread.append(rest)
    return ", ".join(filter(None, unread))
