"""What a printout is made of. Each game lays these out; Typst, Markdown and text draw them."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from keeper.core import brief
from keeper.core.appearance import Badge
from keeper.core.words import in_order
from keeper.printing.board.pages import BoardPage

_MOST_BOXES = 10
_LONGEST_FLAVOUR = 300


@dataclass(frozen=True)
class Cell:
    """A piece of styled text in a table or on a card."""

    text: str = ""
    style: Literal["", "strong", "muted"] = ""
    # Said after the text, more quietly.
    after: str = ""
    # Before the text, on paper.
    icon: str = ""
    # A short tag after the text, such as "Gadget".
    tag: str = ""
    # On a card, it is squeezed in sooner than start another.
    flavour: bool = False
    # Before the text, a box for each member of a squad, ticked if they are Down.
    members: Sequence["Track"] = ()


Row = Sequence[Cell]


@dataclass(frozen=True)
class Box:
    """Rows of a table that belong together under a heading, such as a form's powers."""

    heading: Row
    rows: Sequence["Row | Box"]


def strong(text: str, after: str = "") -> Cell:
    """Return a cell in bold, with `after` said more quietly after its text."""
    return Cell(text, "strong", after)


@dataclass(frozen=True)
class Tile:
    """One large figure with its label."""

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
    rows: Sequence[Row | Box]
    right: Sequence[int] = ()
    header: Sequence[str] = ()
    # With room to write in.
    roomy: bool = False
    ruled: bool = False
    # Never split between pages, if it fits on one.
    whole: bool = False
    # If whole, it also goes on the same page as the next block.
    with_next: bool = False
    # How many of its last columns large type leaves out.
    spare_columns: int = 0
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
    """Lines that each have a name in bold and then its text."""

    title: str
    lines: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Track:
    """Boxes for a pencil."""

    label: str
    ticked: int = 0
    boxes: int = 1
    # They are something to spend, and are drawn as stars that are lit, not as boxes crossed off.
    stars: bool = False


@dataclass(frozen=True)
class Ticks:
    """A titled row of boxes to tick."""

    title: str
    tracks: Sequence[Track]


@dataclass(frozen=True)
class Brief:
    """A scene's formatted text."""

    title: str
    parts: Sequence[brief.Block]
    # By name, each picture that was looked for. A missing one is None.
    pictures: Mapping[str, bytes | None]


@dataclass(frozen=True)
class Pointer:
    """A line that sends the reader to a villain's stat block."""

    name: str
    detail: str
    # The stat block's place among the job's.
    stat_block: int


@dataclass(frozen=True)
class Cast:
    """Who is in a scene of a booklet."""

    title: str
    pointers: Sequence[Pointer]


@dataclass(frozen=True)
class Columns:
    """Two runs of blocks, side by side."""

    left: Sequence["Block"]
    right: Sequence["Block"]
    # Of 100, for the left.
    share: int = 50


Single = Tiles | Table | Prose | Lines | Ticks | Brief | Cast
Block = Single | Columns


@dataclass(frozen=True)
class Printout:
    """One sheet or stat block: its heading, its blocks and its look."""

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
    framing: tuple[int, int, int] = Badge().framing
    # What the character is, in a few words.
    tagline: str = ""
    # How they look. Only the picture card shows it.
    looks: str = ""
    # It has the next page to itself.
    board: BoardPage | None = None
    # In text, they follow the blocks, and stand for what paper draws.
    in_words: Sequence[Block] = ()


@dataclass(frozen=True)
class Cover:
    """A booklet's first page. It lists the job's sheets and stat blocks below its title."""

    title: str
    subtitle: str


@dataclass(frozen=True)
class Card:
    """A card to cut out, for a power, an attack or a villain."""

    owner: str
    title: str
    lines: Sequence[Cell]
    bookmark: str
    colour: str = Badge().colour
    icon: str = ""
    portrait: str = ""
    tiles: Sequence[Tile] = ()
    tracks: Sequence[Track] = ()
    framing: tuple[int, int, int] = Badge().framing
    # The boxes that it is in, outermost first.
    inside: Sequence[str] = ()


Badged = TypeVar("Badged", Printout, Card)


def with_badge(shown: Badged, badge: Badge, portrait: str) -> Badged:
    """Return a printout or a card with a character's colour, emblem and framed portrait."""
    return replace(
        shown, colour=badge.colour, icon=badge.emblem, framing=badge.framing, portrait=portrait
    )


def distinct(shown: Iterable[Badged]) -> list[Badged]:
    """Return printouts or cards in order of title, with any that would print alike only once."""
    found: list[Badged] = []
    for each in shown:
        if each not in found:
            found.append(each)
    return sorted(found, key=lambda each: in_order(each.title))


B = TypeVar("B", bound=Block)


def filled(blocks: Iterable[B]) -> list[B]:
    """Return the blocks without any table, text or list that is empty."""
    return [each for each in blocks if not _is_empty(each)]


def _is_empty(block: Block) -> bool:
    match block:
        case Table():
            return not block.rows
        case Prose():
            return not block.text.strip()
        case Lines():
            return not block.lines
        case Brief():
            return not block.parts
        case Cast():
            return not block.pointers
        case _:
            return False


def flattened(blocks: Iterable[Block]) -> list[Single]:
    """Return the blocks in reading order, with columns replaced by what they hold."""
    flat = []
    for block in blocks:
        if isinstance(block, Columns):
            flat += flattened([*block.left, *block.right])
        else:
            flat.append(block)
    return flat


def counter(label: str, count: int, boxes: int = 6) -> Track:
    """Return `boxes` boxes with `count` ticked, adding boxes for a higher count up to ten.

    A count over ten is written in the label too, as in "Dinged 12".
    """
    if count > _MOST_BOXES:
        label = f"{label} {count}"
    return Track(label, ticked=count, boxes=min(_MOST_BOXES, max(boxes, count)))


def stars(label: str, count: int) -> Track:
    """Return a row of stars with `count` lit, for points that are there to be spent."""
    return replace(counter(label, count), stars=True)


def _card_sized_pieces(text: str) -> list[str]:
    """Split text into pieces that each fit on a card."""
    # Text with many bytes to a letter, such as Chinese, has wider letters.
    width = 260 if len(text.encode()) < 1.5 * len(text) else 160
    return [
        piece
        for line in text.splitlines()
        for piece in textwrap.wrap(line, width, break_on_hyphens=False)
    ]


def card(owner: str, title: str, lines: Iterable[Cell], bookmark: str = "") -> Card:
    """Return a card, with its lines split into pieces small enough for any one to fit on it.

    Empty lines are dropped. `bookmark` names it in the PDF's outline, and by default is `owner`.
    """
    pieces = []
    for line in lines:
        after = _card_sized_pieces(line.after)
        # A line with no text of its own still needs a cell for what comes after it.
        texts = _card_sized_pieces(line.text) or ([""] if after else [])
        # Anything longer is more than a line of flavour, and may need a card of its own.
        flavour = line.flavour and len(line.text) <= _LONGEST_FLAVOUR and len(texts) <= 2
        pieces += [Cell(piece, line.style, flavour=flavour) for piece in texts]
        if after:
            pieces[-1:] = [
                replace(pieces[-1], after=after[0]),
                *(Cell(each, "muted") for each in after[1:]),
            ]
    return Card(owner, title, pieces, bookmark or owner)


def notes(public: str, private: str) -> list[Prose]:
    """Return a block for the notes and one for the private notes, leaving out either if empty.

    Private notes only get this far if the user asked for them.
    """
    return filled([Prose("Notes", public), Prose("Private notes", private)])
