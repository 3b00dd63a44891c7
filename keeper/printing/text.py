"""A printout as Markdown, or as plain text for a terminal."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from keeper.core import brief
from keeper.core.words import cut_short, dotted
from keeper.printing.blocks import (
    Box,
    Brief,
    Cast,
    Cell,
    Lines,
    Printout,
    Prose,
    Row,
    Table,
    Ticks,
    Tiles,
    Track,
    flattened,
)
from keeper.printing.job import Job
from keeper.printing.markdown import READ_ALOUD, SECRET, brief_part, escaped

MOST_IN_CHAT = 2_000
_LONGEST_IN_CHAT = 200
# How many of a box's rows are named when it is written in a line.
_MOST_IN_A_BOX = 12


def _bold_markdown(text: str) -> str:
    return f"**{text}**" if text else ""


def _tracks_text(tracks: Sequence[Track]) -> str:
    """Return the counters and ticked boxes in one line, such as "Shine 1 · Prone"."""
    items = []
    for track in tracks:
        if track.ticked or track.boxes > 1:
            label_says_it_all = track.boxes == 1 or track.ticked > track.boxes
            items.append(track.label if label_says_it_all else f"{track.label} {track.ticked}")
    return dotted(*items)


class _Section(NamedTuple):
    title: str
    items: list[str]
    # Whether each item has a line to itself.
    is_list: bool = False


class _Markup(NamedTuple):
    """How one text format writes a user's words, and how it makes them bold."""

    plain: Callable[[str], str]
    bold: Callable[[str], str]
    is_markdown: bool = True


def _cell_text(cell: Cell, markup: _Markup) -> str:
    """Return a cell's text on one line, in bold if it is strong, and then its `after`."""
    text = markup.plain(" ".join(cell.text.split()))
    if cell.style == "strong" and text:
        text = markup.bold(text)
    tag = f"({cell.tag})" if cell.tag else ""
    return " ".join(filter(None, (text, markup.plain(tag), markup.plain(cell.after))))


def _column_labels(table: Table) -> list[str]:
    """Return the word to put before each column's cells: its heading, the unit, or nothing."""
    if table.header:
        return ["", *table.header[1:]]
    return [""] * (len(table.widths) - 1) + [table.unit]


def _row_text(row: Sequence[Cell], labels: list[str], markup: _Markup) -> str:
    """Return a row's filled cells in one line, each after its column's label."""
    items = []
    for label, cell in zip(labels, row, strict=True):
        if text := _cell_text(cell, markup):
            items.append(f"{label} {text}" if label else text)
    return dotted(*items)


def _in_a_line(row: Row | Box, markup: _Markup, *, nested: bool = False) -> str:
    """Return a row's first and last cells, or a box's name and then what it holds."""
    if not isinstance(row, Box):
        return f"{_cell_text(row[0], markup)} {_cell_text(row[-1], markup)}".strip()
    items = [_in_a_line(each, markup, nested=True) for each in row.rows[:_MOST_IN_A_BOX]]
    if len(row.rows) > _MOST_IN_A_BOX:
        items.append(f"and {len(row.rows) - _MOST_IN_A_BOX} more")
    # In bold, it would run into the title of its section.
    name = _cell_text(replace(row.heading[0], style=""), markup)
    held = ", ".join(items)
    return f"{name} ({held})" if nested else f"{name}: {held}"


def _listed_row(row: Row | Box, labels: list[str], markup: _Markup) -> str:
    """Return a row on one line, or a box's heading with its rows as an indented list below."""
    if not isinstance(row, Box):
        return _row_text(row, labels, markup)
    held = "\n".join(f"- {_listed_row(each, labels, markup)}" for each in row.rows)
    return f"{_row_text(row.heading, labels, markup)}\n{textwrap.indent(held, '  ')}"


def _table_section(table: Table, markup: _Markup) -> _Section:
    """Return a table as a line for each row, or as one line if it asks for that."""
    if table.in_a_line:
        return _Section(table.title, [_in_a_line(row, markup) for row in table.rows])
    labels = _column_labels(table)
    rows = (_listed_row(row, labels, markup) for row in table.rows)
    return _Section(table.title, [row for row in rows if row], is_list=True)


def _named_line(name: str, text: str, markup: _Markup) -> str:
    """Return the name in bold and then the text, with a colon between if there are both."""
    colon = ":" if name and text else ""
    return f"{markup.bold(markup.plain(name))}{colon} {markup.plain(text)}".strip()


def _picture_text(picture: brief.Picture, block: Brief) -> str:
    """Return the words that stand for a picture, such as "Picture: The gate"."""
    is_missing = picture.name in block.pictures and block.pictures[picture.name] is None
    label = "Missing picture" if is_missing else "Picture"
    return f"{label}: {picture.caption}" if picture.caption else label


def _brief_part_text(part: brief.Block, block: Brief, markup: _Markup) -> str:
    """Return one part of a brief. In plain text, a passage has a bar down its side."""
    if isinstance(part, brief.Picture):
        return markup.plain(f"[{_picture_text(part, block)}]")
    if markup.is_markdown:
        return brief_part(part)
    if isinstance(part, brief.ReadAloud | brief.Secret):
        label = SECRET if isinstance(part, brief.Secret) else READ_ALOUD
        return "\n".join(f"| {line}".rstrip() for line in (f"{label}:", *part.text.splitlines()))
    if isinstance(part, brief.Heading):
        return f"{part.text}\n{'-' * len(part.text)}"
    return part.text


def _sections(printout: Printout, markup: _Markup) -> Iterator[_Section]:
    """Yield each of a printout's blocks as a title and items of text."""
    for block in flattened([*printout.blocks, *printout.in_words]):
        match block:
            case Tiles():
                tiles = [f"{markup.plain(e.label)} {markup.bold(e.value)}" for e in block.tiles]
                yield _Section(block.title, tiles)
            case Table():
                yield _table_section(block, markup)
            case Lines():
                lines = [_named_line(name, text, markup) for name, text in block.lines]
                yield _Section(block.title, lines, is_list=True)
            case Prose():
                yield _Section(block.title.rstrip(":"), [markup.plain(block.text)])
            case Brief():
                parts = (_brief_part_text(each, block, markup) for each in block.parts)
                yield _Section(block.title, ["\n\n".join(parts)])
            case Cast():
                lines = [_named_line(each.name, each.detail, markup) for each in block.pointers]
                yield _Section(block.title, lines, is_list=True)
            case Ticks():
                ticked = _tracks_text(block.tracks)
                yield _Section(block.title, [markup.plain(ticked)] if ticked else [])
            case _:
                assert_never(block)


def as_markdown(printout: Printout) -> str:
    """Return a printout as Markdown, with a heading for each titled block and its text escaped."""
    parts = [f"# {escaped(' '.join(printout.title.split()))}"]
    parts.append(escaped(dotted(printout.subtitle, _tracks_text(printout.tracks))))
    for title, lines, is_list in _sections(printout, _Markup(escaped, _bold_markdown)):
        if lines:
            if title:
                parts.append(f"## {escaped(title)}")
            parts.append("\n".join(f"- {line}" for line in lines) if is_list else dotted(*lines))
    return "\n\n".join(parts) + "\n"


def job_as_markdown(job: Job) -> str:
    """Return a job's sheets and stat blocks as Markdown, after a booklet's title and contents."""
    printouts = job.printouts
    if job.cover:
        scenes = Lines("Contents", [(each.title, each.subtitle) for each in job.sheets])
        printouts = [Printout(job.cover.title, job.cover.subtitle, [scenes]), *printouts]
    return "\n".join(map(as_markdown, printouts))


def _shortened_for_chat(text: str) -> str:
    """Return the text on one line, cut short and escaped."""
    return escaped(cut_short(" ".join(text.split()), _LONGEST_IN_CHAT))


def _chat_section(section: _Section, shown: int) -> str:
    """Return a section with its first `shown` items, and a count of the rest."""
    title = _bold_markdown(_shortened_for_chat(section.title))
    items = section.items[:shown]
    if shown < len(section.items):
        items.append(f"and {len(section.items) - shown} more")
    if section.is_list:
        return "\n".join(filter(None, (title, *(f"- {each}" for each in items)))) + "\n"
    return f"{title} {dotted(*items)}  ".lstrip()


def as_chat(printout: Printout) -> str:
    """Return a printout as one chat message, dropping items from the longest section to fit."""
    markup = _Markup(_shortened_for_chat, _bold_markdown)
    sections = [each for each in _sections(printout, markup) if each.items]
    shown = [len(each.items) for each in sections]
    title = markup.bold(markup.plain(printout.title))
    about = (markup.plain(printout.subtitle), markup.plain(printout.tagline))
    heading = dotted(title, *about) + "  "
    while True:
        parts = list(map(_chat_section, sections, shown))
        text = "\n".join((heading, *parts)).rstrip() + "\n"
        # Chats count an emoji as two.
        if len(text.encode("utf-16-le")) <= 2 * MOST_IN_CHAT:
            return text
        longest = max(
            (at for at, count in enumerate(shown) if count), key=lambda at: len(parts[at])
        )
        shown[longest] -= 1


def as_plain_text(printout: Printout) -> str:
    """Return a printout for a terminal, with each block indented under its title."""
    parts = [f"{printout.title}\n{dotted(printout.subtitle, _tracks_text(printout.tracks))}"]
    for title, lines, is_list in _sections(printout, _Markup(str, str, is_markdown=False)):
        if lines:
            body = "\n".join(lines) if is_list else dotted(*lines)
            parts.append(f"{title}\n{textwrap.indent(body, '  ')}".lstrip("\n"))
    return "\n\n".join(parts)
