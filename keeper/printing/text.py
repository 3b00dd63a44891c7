"""A printout as Markdown, or as plain text for a terminal."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import assert_never

from keeper.core.words import cut_short, dotted
from keeper.printing.blocks import (
    Cell,
    Lines,
    Printout,
    Prose,
    Table,
    Ticks,
    Tiles,
    Track,
    flattened,
)

MOST_IN_CHAT = 2_000
_LONGEST_IN_CHAT = 200
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@]|(?<=\w):(?=//)")
_LINE_START = re.compile(r"^(\d*)((?:[-+=]|(?<=\d)[.)])(?![\w]))")


def escaped(text: str) -> str:
    """So that what a user typed shows as typed."""
    lines = [_MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.splitlines()]
    return "  \n".join(_LINE_START.sub(r"\1\\\2", line) for line in lines)


def _marked(tracks: Sequence[Track]) -> str:
    return dotted(
        *(
            t.label if t.boxes == 1 or t.ticked > t.boxes else f"{t.label} {t.ticked}"
            for t in tracks
            if t.ticked or t.boxes > 1
        )
    )


def _sections(
    printout: Printout, plain: Callable[[str], str], bold: Callable[[str], str]
) -> Iterator[tuple[str, list[str], bool]]:
    """Each section's title, its items, and whether each has a line to itself."""

    def cell(each: Cell) -> str:
        text = plain(" ".join(each.text.split()))
        text = bold(text) if each.style == "strong" and text else text
        return f"{text} {plain(each.after)}".strip()

    for block in flattened(printout.blocks):
        match block:
            case Tiles():
                tiles = (f"{plain(t.label)} {bold(t.value)}" for t in block.tiles)
                yield block.title, list(tiles), False
            case Table(in_a_line=True):
                yield (
                    block.title,
                    [f"{cell(r[0])} {cell(r[-1])}".strip() for r in block.rows],
                    False,
                )
            case Table():
                heads = [f"{each} " if each and at else "" for at, each in enumerate(block.header)]
                heads = heads or [*[""] * (len(block.widths) - 1), block.unit and f"{block.unit} "]
                rows = (
                    dotted(
                        *(cell(c) and head + cell(c) for head, c in zip(heads, row, strict=True))
                    )
                    for row in block.rows
                )
                yield block.title, [row for row in rows if row], True
            case Lines():
                named = (
                    f"{bold(plain(name))}{':' if name and text else ''} {plain(text)}"
                    for name, text in block.lines
                )
                yield block.title, [each.strip() for each in named], True
            case Prose():
                yield block.title.rstrip(":"), [plain(block.text)], False
            case Ticks():
                yield block.title, [plain(text)] if (text := _marked(block.tracks)) else [], False
            case _:
                assert_never(block)


def as_markdown(printout: Printout) -> str:
    parts = [f"# {escaped(' '.join(printout.title.split()))}"]
    parts.append(escaped(dotted(printout.subtitle, _marked(printout.tracks))))
    for title, lines, is_list in _sections(printout, escaped, lambda text: text and f"**{text}**"):
        if lines:
            parts += [f"## {escaped(title)}"] if title else []
            parts.append("\n".join(f"- {line}" for line in lines) if is_list else dotted(*lines))
    return "\n\n".join(parts) + "\n"


def as_chat(printout: Printout) -> str:
    """One message. To fit, the longest section gives up its last items, and counts them."""

    def short(text: str) -> str:
        text = " ".join(text.split())
        return escaped(cut_short(text, _LONGEST_IN_CHAT))

    def bold(text: str) -> str:
        return text and f"**{text}**"

    def section(at: int) -> str:
        title, items, is_list = sections[at]
        more = [f"and {len(items) - shown[at]} more"] if items[shown[at] :] else []
        head, kept = bold(short(title)), [*items[: shown[at]], *more]
        if is_list:
            return "\n".join(filter(None, (head, *(f"- {each}" for each in kept)))) + "\n"
        return f"{head} {dotted(*kept)}  ".lstrip()

    sections = [each for each in _sections(printout, short, bold) if each[1]]
    shown = [len(items) for _, items, _ in sections]
    heading = dotted(bold(short(printout.title)), short(printout.subtitle)) + "  "
    while True:
        parts = list(map(section, range(len(sections))))
        text = "\n".join((heading, *parts)).rstrip() + "\n"
        # Chats count an emoji as two.
        if len(text.encode("utf-16-le")) <= 2 * MOST_IN_CHAT:
            return text
        longest = max(
            (at for at, count in enumerate(shown) if count), key=lambda at: len(parts[at])
        )
        shown[longest] -= 1


def as_plain_text(printout: Printout) -> str:
    parts = [f"{printout.title}\n{dotted(printout.subtitle, _marked(printout.tracks))}"]
    for title, lines, is_list in _sections(printout, str, str):
        if lines:
            body = "\n".join(lines) if is_list else dotted(*lines)
            parts.append(f"{title}\n{textwrap.indent(body, '  ')}".lstrip("\n"))
    return "\n\n".join(parts)
