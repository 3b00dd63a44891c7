"""A character's colour, emblem and framing: what was chosen, and what they wear if nothing was."""

import re
import zlib
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field, StrictInt
from pydantic_core import from_json

from keeper.core.bundled import bundled
from keeper.core.ids import one_of
from keeper.core.record import CommonRecord, Label

# White text on any of them has a contrast of 4.5:1 or better.
HERO_COLOURS = {
    "blue": "#1f4fc4",
    "teal": "#0d6f66",
    "green": "#256d2a",
    "gold": "#7d5a00",
    "rust": "#a83f16",
    "crimson": "#b01e3c",
    "pink": "#a3247c",
    "violet": "#6c32b0",
    "sky": "#0b648f",
    "steel": "#465877",
}
# Darker and duller, so that the two sides are told apart at a glance.
VILLAIN_COLOURS = {
    "night": "#3a3352",
    "wine": "#5a2140",
    "ash": "#3c4049",
    "moss": "#2f4634",
    "umber": "#54382a",
    "deep": "#203f54",
}
# How many letters at either end of a word are tried as a word of their own.
_SHORTEST_PART = 4
_LONGEST_PART = 12
_WORD = re.compile("[a-z]+")
COLOURS = HERO_COLOURS | VILLAIN_COLOURS
ColourId = Annotated[str, one_of("colour", lambda: COLOURS)]
Percent = Annotated[StrictInt, Field(ge=0, le=100)]


class Appearance(CommonRecord):
    colour: ColourId | None = None
    emblem: Label = ""
    # The square of the portrait that shows. At first it is high up, where a face usually is.
    across: Percent = 50
    down: Percent = 20
    zoom: Annotated[StrictInt, Field(ge=100, le=400)] = 100


class Badge(NamedTuple):
    """What stands for a character on screen: a colour, an emblem and a portrait's framing."""

    # Such as "#1f4fc4".
    colour: str = COLOURS["steel"]
    emblem: str = "star"
    framing: tuple[int, int, int] = (50, 20, 100)


@cache
def emblem_words() -> dict[str, str]:
    """Return the emblems on offer, each with the words in a name that suggest it."""
    found: dict[str, str] = from_json(bundled("rules/emblems.json").read_bytes())
    return found


@cache
def _emblems_by_word() -> dict[str, str]:
    """Return the emblem that each known word suggests, by the word."""
    return {word: emblem for emblem, words in emblem_words().items() for word in words.split()}


@lru_cache(maxsize=2048)
def _emblem_of_word(word: str) -> str:
    """Return the emblem that a word, its start or its end suggests, or "" if none does."""
    known = _emblems_by_word()
    sizes = range(min(len(word), _LONGEST_PART), _SHORTEST_PART - 1, -1)
    parts = (word, *(word[:n] for n in sizes), *(word[-n:] for n in sizes))
    return next((known[each] for each in parts if each in known), "")


def emblem_in(name: str) -> str:
    """Return the emblem that a name suggests, such as a ghost for Ghostlight, or ""."""
    return next(filter(None, map(_emblem_of_word, _WORD.findall(name.lower()))), "")


def colour_for(text: str, palette: dict[str, str]) -> str:
    """Return the name of one of the palette's colours, always the same for the same text."""
    return list(palette)[zlib.crc32(text.casefold().encode(errors="replace")) % len(palette)]


def badge_of(chosen: Appearance, colour: str, emblem: str) -> Badge:
    """Return a badge as it was chosen, with `colour` and `emblem` where nothing was."""
    framing = chosen.across, chosen.down, chosen.zoom
    return Badge(COLOURS[chosen.colour or colour], chosen.emblem or emblem, framing)
