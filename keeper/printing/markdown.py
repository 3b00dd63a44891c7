"""Users' text and a scene's brief as Markdown, in which nothing that was typed is markup."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from keeper.core import brief

READ_ALOUD = "Read aloud"
SECRET = "GM's secret"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@]|(?<=\w):(?=//)|(?<=\b[wW]{3})\.")
_LINE_START = re.compile(r"^(\d*)((?:[-+=]|(?<=\d)[.)])(?![\w]))")


def _escaped_words(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)


def _as_lines(text: str) -> str:
    """Return text with its line breaks kept, and no line that starts a list or a code block."""
    return "  \n".join(_LINE_START.sub(r"\1\\\2", line.strip()) for line in text.splitlines())


def escaped(text: str) -> str:
    """Return the text with Markdown's special characters escaped, so that it shows as typed."""
    return _as_lines(_escaped_words(text))


def _between(mark: str, text: str) -> str:
    """Return each line of the text between marks, which must touch its words."""
    return re.sub(r"\S(?:.*\S)?", rf"{mark}\g<0>{mark}", text)


def _in_italics(spans: Iterable[brief.Span]) -> str:
    """Return the spans' escaped words, with marks round those in italics."""
    runs = groupby(spans, lambda each: each.italic)
    return "".join(_between("*" * on, _escaped_words(brief.plain(run))) for on, run in runs)


def _styled(spans: Iterable[brief.Span]) -> str:
    """Return the spans with their emphasis, and the names of the cast in bold."""
    runs = groupby(spans, lambda each: each.bold or each.cast is not None)
    return _as_lines("".join(_between("**" * on, _in_italics(run)) for on, run in runs))


def _quoted(label: str, spans: brief.Spans) -> str:
    """Return a passage as a block quotation under a label."""
    lines = f"**{label}**  \n{_styled(spans)}".splitlines()
    return "\n".join(f"> {line}" if line.strip() else ">" for line in lines)


def brief_part(
    part: brief.Heading | brief.Paragraph | brief.ItemList | brief.ReadAloud | brief.Secret,
) -> str:
    """Return one of a brief's blocks of text as Markdown."""
    match part:
        case brief.Heading():
            return f"### {escaped(part.text)}"
        case brief.Paragraph():
            return _styled(part.spans)
        case brief.ItemList():
            marks = ["-"] * len(part.items) if part.start is None else part.marks
            return "\n".join(f"{m} {_styled(e)}" for m, e in zip(marks, part.items, strict=True))
        case brief.ReadAloud():
            return _quoted(READ_ALOUD, part.spans)
        case brief.Secret():
            return _quoted(SECRET, part.spans)
        case _:
            assert_never(part)
