"""What a printout is made of. Each game lays out these; Typst, Markdown and text draw them."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from keeper.core.appearance import Badge


@dataclass(frozen=True)
class Cell:
    text: str = ""
    style: Literal["", "strong", "muted"] = ""
    # Said after the text, more quietly.
    after: str = ""
    indent: bool = False
    # Before the text, on paper.
    icon: str = ""


def strong(text: str, after: str = "") -> Cell:
    return Cell(text, "strong", after)


@dataclass(frozen=True)
class Tile:
    label: str
    value: str
    # Said after the label on paper, and left out of text.
    detail: str = ""


@dataclass(frozen=True)
class Tiles:
    title: str
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Table:
    title: str
    # Shares of the width. 0 is as wide as its content, which must then be short.
    widths: Sequence[int]
    rows: Sequence[Sequence[Cell]]
    right: Sequence[int] = ()
    header: Sequence[str] = ()
    # With room to write in.
    roomy: bool = False
    ruled: bool = False
    # Short, and never split between pages.
    whole: bool = False
    # As text, it is one line of each row's first and last cells.
    in_a_line: bool = False
    # As text, what the number in its last column counts.
    unit: str = ""


@dataclass(frozen=True)
class Prose:
    title: str
    text: str
    boxed: bool = False


@dataclass(frozen=True)
class Lines:
    """Each is a name in bold and its text."""

    title: str
    lines: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Track:
    """Boxes for a pencil."""

    label: str
    ticked: int = 0
    boxes: int = 1


@dataclass(frozen=True)
class Ticks:
    title: str
    tracks: Sequence[Track]


@dataclass(frozen=True)
class Columns:
    left: Sequence["Block"]
    right: Sequence["Block"]
    # Of 100, for the left.
    share: int = 50


Block = Tiles | Table | Prose | Lines | Ticks | Columns


@dataclass(frozen=True)
class Printout:
    title: str
    subtitle: str
    blocks: Sequence[Block]
    tracks: Sequence[Track] = ()
    portrait: str = ""
    portrait_box: bool = True
    # For a sheet with room to spare: its type, in hundredths of the usual size.
    type_size: int = 100
    colour: str = Badge().colour
    # It stands in for a portrait.
    icon: str = ""


@dataclass(frozen=True)
class Card:
    owner: str
    title: str
    lines: Sequence[Cell]
    bookmark: str
    colour: str = Badge().colour
    icon: str = ""
    portrait: str = ""
    tiles: Sequence[Tile] = ()
    tracks: Sequence[Track] = ()


B = TypeVar("B", bound=Block)


def filled(blocks: Iterable[B]) -> list[B]:
    """Without those that have nothing in them."""
    return [
        each
        for each in blocks
        if not (isinstance(each, Table) and not each.rows)
        and not (isinstance(each, Prose) and not each.text.strip())
    ]


def flattened(blocks: Iterable[Block]) -> list[Tiles | Table | Prose | Lines | Ticks]:
    return [
        inner
        for each in blocks
        for inner in (flattened([*each.left, *each.right]) if isinstance(each, Columns) else [each])
    ]


def counter(label: str, count: int, boxes: int = 6) -> Track:
    """A count that is too big for its boxes is written out as well."""
    return Track(f"{label} {count}" if count > 10 else label, count, min(10, max(boxes, count)))


def _short(text: str) -> list[str]:
    width = 260 if len(text.encode()) < 1.5 * len(text) else 160
    return [
        piece
        for line in text.splitlines()
        for piece in textwrap.wrap(line, width, break_on_hyphens=False)
    ]


def card(owner: str, title: str, lines: Iterable[Cell], bookmark: str = "") -> Card:
    """In pieces small enough that any one of them fits on a card."""
    pieces = []
    for line in lines:
        pieces += [Cell(piece, line.style) for piece in _short(line.text)]
        if after := _short(line.after):
            pieces[-1:] = [
                replace(pieces[-1], after=after[0]),
                *(Cell(each, "muted") for each in after[1:]),
            ]
    return Card(owner, title, pieces, bookmark or owner)


def notes(public: str, private: str) -> list[Prose]:
    """Private notes are only here if the user asked: they are taken out before anything prints."""
    return filled([Prose("Notes", public), Prose("Private notes", private)])
