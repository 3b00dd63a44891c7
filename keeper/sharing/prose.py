"""Joining two versions of a text, so that what they share appears once."""

from collections.abc import Callable, Sequence

# Two additions seldom begin with many of the same words, so only so many letters are tried.
_MOST_TRIED = 200


def _goes_on_from(line: str, start: str) -> bool:
    """Return whether a line is `start` with more words after it."""
    if not (start.strip() and len(line) > len(start) and line.startswith(start)):
        return False
    return not (start[-1].isalnum() and line[len(start)].isalnum())


def _first_difference(one: Sequence[str], other: Sequence[str]) -> int:
    """Return the first place at which two sequences differ, or at which one of them ends."""
    places = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(places, min(len(one), len(other)))


def _shared_starts(one: str, other: str) -> list[str]:
    """Return the runs of whole words that two lines both go on from, the longest first."""
    shared = one[: _first_difference(one, other)]
    ends = range(len(shared), max(0, len(shared) - _MOST_TRIED), -1)
    starts = (shared[:end] for end in ends)
    return [e for e in starts if _goes_on_from(one, e) and _goes_on_from(other, e)]


def _line_both_added_to(
    mine: list[str], theirs: list[str], was_base: Callable[[str], bool]
) -> tuple[int, str] | None:
    """Return the place and the joined text of the first line that differs, if both added to it."""
    at = _first_difference(mine, theirs)
    if at in (len(mine), len(theirs)):
        return None
    their_rest = set(theirs[at + 1 :])
    rest = [each for each in mine[at + 1 :] if each in their_rest]
    for start in _shared_starts(mine[at], theirs[at]):
        if was_base("\n".join([*mine[:at], start, *rest])):
            # In an order that both sides agree on, so that their copies end up the same.
            first, second = sorted((mine[at], theirs[at]))
            added = second.removeprefix(start).lstrip()
            return at, second if _goes_on_from(second, first) else f"{first.rstrip()} {added}"
    return None


def joined_prose(mine: str, theirs: str, was_base: Callable[[str], bool]) -> str:
    """Return my text, followed by the lines that only theirs has.

    A line that one side only added to appears once. So does one that both added to, if `was_base`
    confirms the text that both began with: two lines that merely start alike are both kept.
    """
    own, other = mine.splitlines(), theirs.splitlines()
    if found := _line_both_added_to(own, other, was_base):
        at, line = found
        own[at] = other[at] = line
    shared = set(own) & set(other)
    places = [at for at, each in enumerate(own) if each not in shared]
    new = []
    for line in other:
        if line in shared or any(_goes_on_from(own[at], line) for at in places):
            continue
        shorter = next((at for at in places if _goes_on_from(line, own[at])), None)
        if shorter is None:
            new.append(line)
        else:
            own[shorter] = line
    return "\n".join([*own, *new])
