"""JSON as people type it: read where it is unambiguous, or else its fault named at its place."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import rapidjson

from keeper.core.errors import LONGEST_QUOTE, KeeperError
from keeper.core.words import british

MOST_KEYS = 100
_AS_TYPED = rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS
# A repeated key is placed by quoting a few of the keys beside it.
_MOST_NEIGHBOURS = 3
_LONGEST_NEIGHBOUR = 40
_CURLY = re.compile("[“”„‘’]")
_CURLY_CLOSE = re.compile(r"[“”](?=\s*([:,\]}]|$))")
_CURLY_CAUSE = 'This is a curly quote. Type a straight one, ", in its place.'
_LONG_NUMBER = "This number has thousands of digits."
_OFFSET = re.compile("offset ([0-9]+): ")
# By the start of the parser's own words. Any others get the place, and a general cause.
_CAUSES = {
    "Missing a name": "A key in double quotes should come here.",
    "Missing a colon": "A colon should follow the key.",
    "Missing a comma": "A comma or a closing bracket is missing before this.",
    "Invalid value": "This should be text in double quotes, a number, true or false.",
    "Invalid escape": "A backslash in text must be written twice.",
    "Invalid encoding": "Text can't hold a tab or a control character. Write a tab as \\t.",
    "Invalid integer": _LONG_NUMBER,
    "Number too big": "This number is far too big.",
    "Miss ": "This number is unfinished.",
    "The document root": "The file's braces have closed, and more follows.",
    "The surrogate": "This text holds a broken character.",
    "Incorrect hex": "A backslash in text must be written twice.",
}


class _Pairs(list[tuple[str, Any]]):
    """An object's keys and values as they were typed, with any repeats."""


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> _Pairs:
        """Return the list in which the parser collects an object's pairs, repeats included."""
        return _Pairs()


def _tidied_object(pairs: _Pairs) -> dict[str, Any]:
    """Return typed pairs as a dict with lower-case British keys, or raise if one is repeated.

    Too many keys raise KeeperError too. Any "$schema" key is dropped.
    """
    if len(pairs) > MOST_KEYS:
        raise KeeperError(f"One part of it has more than the limit of {MOST_KEYS} keys.")
    keys = [british(key.lower()) for key, _ in pairs]
    found = {key: _tidied(value) for key, (_, value) in zip(keys, pairs, strict=True)}
    if len(found) < len(pairs):
        key = Counter(keys).most_common(1)[0][0]
        neighbours = [other for other in found if other != key][:_MOST_NEIGHBOURS]
        beside = [f"“{other[:_LONGEST_NEIGHBOUR]}”" for other in neighbours]
        where = f", beside {', '.join(beside)}" if beside else ""
        raise KeeperError(f"The key “{key[:LONGEST_QUOTE]}” is given twice{where}.")
    # An editor's note of where the schema is.
    found.pop("$schema", None)
    return found


def _tidied(value: Any) -> Any:
    """Return a parsed value with its objects as dicts and its whole floats as ints."""
    if isinstance(value, list):
        return _tidied_object(value) if isinstance(value, _Pairs) else list(map(_tidied, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _fault_near(text: str, at: int, said: str) -> tuple[int, str]:
    """Return the place and cause of a fault, which can be before where the parser stopped.

    `at` is the index in `text` at which it stopped, and `said` is its message.
    """
    if not text[at:].strip():
        return at, "The file is cut short."
    if text.startswith("```", at):
        return (
            at,
            "These backticks came from a chat or a web page. Delete the lines that have them.",
        )
    if _CURLY.match(text, at):
        return at, _CURLY_CAUSE
    line = text.rfind("\n", 0, at) + 1
    if curly := _CURLY_CLOSE.search(text, line, at):
        return curly.start(), _CURLY_CAUSE
    if said.startswith("Invalid encoding") and text[at] in "\r\n":
        return (
            at,
            "This text runs on to the next line. Close its quotes, or write a line break as \\n.",
        )
    causes = (cause for start, cause in _CAUSES.items() if said.startswith(start))
    return at, next(causes, "This isn't valid JSON.")


def _fault_of(text: str, said: str) -> tuple[int, str]:
    """Return the index in `text` and the plain cause of the error that the parser `said`."""
    if found := _OFFSET.search(said):
        at = len(text.encode()[: int(found[1])].decode(errors="ignore"))
        return _fault_near(text, at, said[found.end() :])
    # Python itself refuses a whole number of thousands of digits, and gives no place.
    longest = max(re.finditer("[0-9]+", text), key=lambda each: len(each[0]), default=None)
    if longest and len(longest[0]) > sys.get_int_max_str_digits() > 0:
        return longest.start(), _LONG_NUMBER
    return 0, "This isn't valid JSON."


def _parsed(data: bytes, parse: Callable[[str], Any]) -> Any:
    """Return what `parse` makes of the text, or raise with the place and cause of its fault."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise KeeperError(f"byte {error.start}: This isn't UTF-8 or UTF-16 text.") from None
    try:
        return parse(text)
    except RecursionError:
        raise KeeperError("Its lists are nested far deeper than in any Keeper file.") from None
    except ValueError as error:
        at, cause = _fault_of(text, str(error))
        line = text.count("\n", 0, at) + 1
        column = at - text.rfind("\n", 0, at)
        raise KeeperError(f"line {line}, column {column}: {cause}") from None


def read(data: bytes) -> Any:
    """Parse typed JSON, or raise with the line, column and cause of its fault.

    Comments and trailing commas are allowed, keys may be in any case, and 10.0 is 10.
    """
    return _parsed(data, lambda text: _tidied(_Decoder(parse_mode=_AS_TYPED)(text)))


def read_as_spelt(data: bytes) -> Any:
    """Parse typed JSON as `read` does, but leave its keys as they are, as some may be paths."""
    return _parsed(data, rapidjson.Decoder(parse_mode=_AS_TYPED))
