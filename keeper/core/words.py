"""Numbers, lists and names as Keeper writes them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache


def plain_number(value: int | Fraction) -> int | float:
    """Return a value as an int if it is whole, or else as a float, which is exact for halves."""
    return int(value) if value.denominator == 1 else float(value)


def number(value: int | Fraction) -> str:
    """Return a number as text, with a true minus sign."""
    return str(plain_number(value)).replace("-", "−")


def signed(value: int | Fraction) -> str:
    """Return a number as text that always has its sign, such as "+3"."""
    return number(value) if value < 0 else f"+{number(value)}"


def counted(value: int | Fraction, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as "1 point" or "2 points"."""
    if abs(value) != 1:
        noun = plural or f"{noun}s"
    return f"{number(value)} {noun}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Return the items as a phrase, such as "a, b and c", with `last` before the final one."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(text: str) -> str:
    """Return text with a full stop, unless it is empty or already ends as a sentence does."""
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def first_of(lines: Sequence[str], most: int) -> list[str]:
    """Return the first `most` lines, and then a line that counts any left out."""
    more = len(lines) - most
    return [*lines[:most], f"And {more} more."] if more > 0 else list(lines)


def cut_short(text: str, most: int) -> str:
    """Return text of at most that length, ending in "…" if it was cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def with_tally(word: str, count: int, out_of: int) -> str:
    """Return a word with a count such as "(2 of 3)", or alone if the count is all of them."""
    return word if count == out_of else f"{word} ({count} of {out_of})"


def tallied(groups: Sequence[Iterable[str]]) -> list[str]:
    """Return each word that any group has, with its count unless they all have it."""
    counts = Counter(word for group in groups for word in group)
    return [with_tally(word, n, len(groups)) for word, n in counts.items()]


def dotted(*parts: str) -> str:
    """Return the parts that aren't empty, joined by " · "."""
    return " · ".join(part for part in parts if part)


@lru_cache(maxsize=1024)
def id_of(name: str) -> str:
    """Return a name as an id: in lower case, without apostrophes, with hyphens for spaces."""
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
    """Return a lower-case id or key with its American spellings made British."""
    return _AMERICAN.sub(lambda found: _BRITISH[found[0]], name)


# Letters with a stroke have no accent for Unicode to take off.
_STROKED = str.maketrans("łøđħı", "lodhi")
_APOSTROPHES = str.maketrans("", "", "’‘\u02bc\u00b4")


_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


def _without_accents(found: re.Match[str]) -> str:
    """Return a run of letters from beyond ASCII, without accents or apostrophes."""
    text = found[0].translate(_APOSTROPHES)
    apart = unicodedata.normalize("NFKD", text).translate(_STROKED)
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def folded(text: str) -> str:
    """Return text as a search sees it: without case, accents or apostrophes."""
    text = text.casefold().replace("'", "").replace("`", "")
    return text if text.isascii() else _BEYOND_ASCII.sub(_without_accents, text)


def matches(query: str, text: str) -> bool:
    """Return whether every word of a search is in the text, ignoring case and accents."""
    haystack = folded(text)
    return all(word in haystack for word in folded(query).split())


def percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage, such as "65%". Near the ends it is "<1%" or ">99%"."""
    hundreds, whole = 100 * chance.numerator, chance.denominator
    if 0 < hundreds < whole:
        return "<1%"
    if 99 * whole < hundreds < 100 * whole:
        return ">99%"
    return f"{(2 * hundreds + whole) // (2 * whole)}%"


def in_order(name: str) -> str:
    """Return a key for sorting names, by which Drone 2 comes before Drone 10."""
    return re.sub("[0-9]+", lambda found: found[0].zfill(12), folded(name))
