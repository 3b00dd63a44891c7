"""Numbers, lists and names as Keeper writes them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache


def plain_number(value: int | Fraction) -> int | float:
    """A whole number where it is one. Halves are exact as floats."""
    return int(value) if value.denominator == 1 else float(value)


def number(value: int | Fraction) -> str:
    return str(plain_number(value)).replace("-", "−")


def signed(value: int | Fraction) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def counted(value: int | Fraction, noun: str, plural: str = "") -> str:
    return f"{number(value)} {noun if abs(value) == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def first_of(lines: Sequence[str], most: int) -> list[str]:
    """With a last line that counts any left out."""
    more = len(lines) - most
    return [*lines[:most], f"And {more} more."] if more > 0 else list(lines)


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def with_tally(word: str, count: int, out_of: int) -> str:
    return word if count == out_of else f"{word} ({count} of {out_of})"


def tallied(groups: Sequence[Iterable[str]]) -> list[str]:
    """Each word that any group has, with its count unless they all have it."""
    counts = Counter(word for group in groups for word in group)
    return [with_tally(word, n, len(groups)) for word, n in counts.items()]


def dotted(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


@lru_cache(maxsize=1024)
def id_of(name: str) -> str:
    """Lower case, apostrophes dropped, hyphens for spaces."""
    return "-".join(name.lower().replace("'", "").replace("’", "").replace("_", " ").split())


_BRITISH = {
    "armor": "armour",
    "defense": "defence",
    "color": "colour",
    "favor": "favour",
    "paralyz": "paralys",
}
_AMERICAN = re.compile("|".join(_BRITISH))


def british(name: str) -> str:
    """An id or a key as Keeper spells it."""
    return _AMERICAN.sub(lambda found: _BRITISH[found[0]], name)


# Letters with a stroke have no accent for Unicode to take off.
_STROKED = str.maketrans("łøđħı", "lodhi")
_APOSTROPHES = str.maketrans("", "", "'’‘`\u02bc\u00b4")


def folded(text: str) -> str:
    """Text as a search sees it: without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    text = text.translate(_APOSTROPHES)
    apart = unicodedata.normalize("NFKD", text.casefold()).translate(_STROKED)
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def matches(query: str, text: str) -> bool:
    haystack = folded(text)
    return all(word in haystack for word in folded(query).split())


def percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what might not."""
    hundreds, whole = 100 * chance.numerator, chance.denominator
    if 0 < hundreds < whole:
        return "<1%"
    if 99 * whole < hundreds < 100 * whole:
        return ">99%"
    return f"{(2 * hundreds + whole) // (2 * whole)}%"


def in_order(name: str) -> str:
    """For sorting, so that Drone 2 comes before Drone 10."""
    return re.sub("[0-9]+", lambda found: found[0].zfill(12), folded(name))
