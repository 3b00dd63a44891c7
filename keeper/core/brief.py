"""A brief's text, and the plain blocks that the window, the player view and print draw from it.

Each line's start says what it is: "# " a heading, "- " or "1. " a list's item, "> " a passage to
read aloud, and "!! " a secret. `![Caption](name)` alone on a line is a picture. Inside a line there
are `**bold**`, `*italic*` and links to the cast, such as `[the dog](cast:1)`. All else is text: a
brief has no HTML, and can name no address or path.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LineKind = Literal["heading", "bullet", "number", "read-aloud", "secret", "picture", "text"]

_STARTS: dict[LineKind, re.Pattern[str]] = {
    # A secret's mark counts after any other, so that a slip never puts one in a passage.
    "secret": re.compile(r"[\s>]*(?:(?:[-*#]+|[0-9]{1,3}\.)\s+)?!!\s?"),
    # Word processors put a tab after a list's mark, and web pages a no-break space.
    "read-aloud": re.compile(r"[ \xa0]{0,3}>\s?"),
    "heading": re.compile(r"#{1,6}\s+"),
    "bullet": re.compile(r"\s*[-*]\s+"),
    "number": re.compile(r"\s*([0-9]{1,3})\.\s+"),
}
_PICTURE = re.compile(r"!\[(.*)\]\(([A-Za-z0-9_-]{1,80}(?:\.[a-z]{3,4})?)\)\s*")
_CAST = re.compile(r"cast:([0-9]{1,5})")
_CAST_LINK = re.compile(rf"\]\({_CAST.pattern}\)")
# Starts a link's words if they are a name, which follows a renaming.
_NAMED = "@"
_NAMING_LINK = re.compile(rf"\[{_NAMED}(?:\\.|[^\]\\]){{0,160}}{_CAST_LINK.pattern}")


@dataclass(frozen=True)
class Span:
    """A run of text in one style. It may have line breaks."""

    text: str
    bold: bool = False
    italic: bool = False
    # The key of the member of the cast whom it links to.
    cast: int | None = None


Spans = tuple[Span, ...]


@dataclass(frozen=True)
class _Words:
    spans: Spans

    @property
    def text(self) -> str:
        return plain(self.spans)


class Heading(_Words):
    pass


class Paragraph(_Words):
    pass


class ReadAloud(_Words):
    """A passage that the GM reads to the players, and may show them."""


class Secret(_Words):
    """A passage for the GM alone."""


@dataclass(frozen=True)
class ItemList:
    items: tuple[Spans, ...]
    # The first item's number, or None for bullets.
    start: int | None = None

    @property
    def marks(self) -> list[str]:
        """What stands before each item: a bullet or its number."""
        if self.start is None:
            return ["•"] * len(self.items)
        return [f"{self.start + at}." for at in range(len(self.items))]

    @property
    def text(self) -> str:
        marked = zip(self.marks, self.items, strict=True)
        return "\n".join(f"{mark} {plain(item)}" for mark, item in marked)


@dataclass(frozen=True)
class Picture:
    # The name under which it is stored. It is never a path.
    name: str
    caption: str = ""

    @property
    def text(self) -> str:
        return self.caption


Block = Heading | Paragraph | ItemList | ReadAloud | Secret | Picture


class Line(NamedTuple):
    """One line of a brief's text, split into the mark that starts it and the rest."""

    kind: LineKind
    mark: str
    rest: str


def read_line(line: str) -> Line:
    """Return what kind of line this is, with its mark and the rest of it."""
    if _PICTURE.fullmatch(line):
        return Line("picture", "", line)
    for kind, start in _STARTS.items():
        if found := start.match(line):
            return Line(kind, found[0], line[found.end() :])
    return Line("text", "", line)


def parse(text: str, cast: Mapping[int, str] | None = None) -> tuple[Block, ...]:
    """Return a brief's blocks. `cast` has names by key, and a link to anyone else is plain text."""
    blocks: list[Block] = []
    lines = (read_line(each) for each in text.splitlines())
    for kind, alike in groupby(lines, _kind_or_blank):
        if kind is not None:
            blocks.extend(_blocks(kind, list(alike), cast or {}))
    return tuple(each for each in blocks if isinstance(each, Picture) or each.text.strip())


def _kind_or_blank(line: Line) -> LineKind | None:
    return line.kind if line.mark or line.rest.strip() else None


def _blocks(kind: LineKind, lines: list[Line], cast: Mapping[int, str]) -> Iterator[Block]:
    """Yield the blocks of a run of lines that are all of one kind."""
    if kind == "picture":
        found = filter(None, (_PICTURE.fullmatch(each.rest) for each in lines))
        yield from (Picture(each[2], plain(_styled(each[1]))) for each in found)
        return
    rows = tuple(tuple(_named(span, cast) for span in _styled(each.rest)) for each in lines)
    match kind:
        case "heading":
            yield from map(Heading, rows)
        case "bullet":
            yield ItemList(rows)
        case "number":
            yield ItemList(rows, int(lines[0].mark.strip().removesuffix(".")))
        case "read-aloud":
            yield ReadAloud(_joined(rows))
        case "secret":
            yield Secret(_joined(rows))
        case "text":
            yield Paragraph(_joined(rows))


def _joined(rows: Iterable[Spans]) -> Spans:
    """Return the lines' spans as one run, with a line break between each line and the next."""
    return tuple(span for row in rows for span in (Span("\n"), *row))[1:]


def _named(span: Span, cast: Mapping[int, str]) -> Span:
    """Return a span whose link, if it has one, fits the cast as it is now.

    A name that is no longer part of its owner's gives way to their new one.
    """
    if span.cast is None:
        return span
    words = span.text.removeprefix(_NAMED)
    name = cast.get(span.cast)
    if name is None:
        return Span(words, span.bold, span.italic)
    is_stale = span.text.startswith(_NAMED) and not re.search(
        rf"(?<!\w){re.escape(words)}(?!\w)", name
    )
    return Span(name if is_stale else words, span.bold, span.italic, span.cast)


@cache
def _inline_parser() -> "MarkdownIt":
    """Return a parser that knows emphasis, escapes and links to the cast, and nothing else."""
    from markdown_it import MarkdownIt  # noqa: PLC0415

    class CastLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_CAST.fullmatch(url))

    return CastLinksOnly("zero").enable(["emphasis", "escape", "link"])


@lru_cache(maxsize=2048)
def _styled(line: str) -> Spans:
    """Return one line's spans."""
    if not re.search(r"[*_\[\\]", line):
        return (Span(line),) if line else ()
    spans = []
    depth = {"strong": 0, "em": 0}
    cast = None
    for token in _inline_parser().parseInline(line)[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "a":
            found = _CAST.fullmatch(str(token.attrGet("href")))
            cast = int(found[1]) if found else None
        elif token.content:
            spans.append(Span(token.content, depth["strong"] > 0, depth["em"] > 0, cast))
    return tuple(spans)


def plain(spans: Iterable[Span]) -> str:
    """Return the spans' words, without their styles."""
    return "".join(each.text for each in spans)


def plain_text(blocks: Iterable[Block]) -> str:
    """Return a brief as plain text for a GM, with its passages, secrets and pictures labelled."""
    labels = {ReadAloud: "Read aloud", Secret: "Secret", Picture: "Picture"}
    parts = ((labels.get(type(each), ""), each.text) for each in blocks)
    return "\n\n".join(": ".join(filter(None, each)) for each in parts)


def without_marks(text: str) -> str:
    """Return a brief's words for a search. It needs no parser, which start-up mustn't wait for."""
    return re.sub(r"\]\([\w:.]+\)|\[@?|[*\\]", "", text)


def picture_names(text: str) -> list[str]:
    """Return the name of each picture in a brief, once, in order."""
    found = filter(None, map(_PICTURE.fullmatch, text.splitlines()))
    return list(dict.fromkeys(each[2] for each in found))


def linked_keys(text: str) -> set[int]:
    """Return the key of everyone whom a brief links to."""
    return {int(each) for each in _CAST_LINK.findall(text)}


def with_names_for_links(text: str, names: Mapping[int, str]) -> str:
    """Return a brief with each link that names one of those keys replaced by their whole name."""
    return _NAMING_LINK.sub(lambda link: names.get(int(link[1]), link[0]), text)


def _escaped_words(words: str) -> str:
    return re.sub(r"[*_\[\]\\]", r"\\\g<0>", words)


def escaped(text: str) -> str:
    """Return plain text as a brief's text that reads exactly as it does."""
    lines = []
    for line in map(_escaped_words, text.splitlines()):
        mark = read_line(line).mark
        lines.append(re.sub(r"[-#>!.]", r"\\\g<0>", mark) + line[len(mark) :])
    return "\n".join(lines)


def cast_link(key: int, name: str, words: str = "") -> str:
    """Return the text of a link to one of the cast, in the GM's own words if there are any."""
    if words and words not in name:
        return f"[{words}](cast:{key})"
    return f"[{_NAMED}{_escaped_words(words or name)}](cast:{key})"


def picture_line(name: str, caption: str = "") -> str:
    """Return the line that puts a stored picture in a brief."""
    return f"![{_escaped_words(' '.join(caption.split()))}]({name})"
