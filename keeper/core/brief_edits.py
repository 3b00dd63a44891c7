"""What the editor's buttons do to a brief's text and its selection."""

import re
from typing import NamedTuple

from keeper.core.brief import LineKind, cast_link, read_line

BOLD = "**"
ITALIC = "*"
_MARKS: dict[LineKind, str] = {
    "heading": "# ",
    "bullet": "- ",
    "read-aloud": "> ",
    "secret": "!! ",
}


class Writing(NamedTuple):
    """A brief's text, and the part that is selected. With nothing selected, both are the cursor."""

    text: str
    start: int
    end: int

    @property
    def selected(self) -> str:
        return self.text[self.start : self.end]

    @property
    def whole_lines(self) -> "Writing":
        """The text with all of each line that the selection touches selected."""
        last = self.end - 1 if self.selected.endswith("\n") else self.end
        end = f"{self.text}\n".index("\n", last)
        return Writing(self.text, self.text.rfind("\n", 0, self.start) + 1, end)

    def typed(self, new: str) -> "Writing":
        """Return the text with `new` in place of the selection, and the cursor after that."""
        after = self.start + len(new)
        return Writing(self.text[: self.start] + new + self.text[self.end :], after, after)


def with_lines_as(writing: Writing, kind: LineKind) -> Writing:
    """Return the text with the selected lines made that kind, or made plain if they all are.

    Pictures stay as they are, and so does a secret among other lines.
    """
    whole = writing.whole_lines
    lines = [read_line(each) for each in whole.selected.split("\n")]
    is_one = len(lines) == 1
    kept = {"picture"} if is_one or kind == "secret" else {"picture", "secret"}
    written = [each for each in lines if each.kind not in kept and (is_one or each.rest.strip())]
    mark = "" if all(each.kind == kind for each in written) else _MARKS[kind]
    # A passage runs on through its blank lines, and a list has no blank items.
    between = mark if kind in ("read-aloud", "secret") else ""
    made = []
    for each in lines:
        if each.kind in kept:
            made.append(each.mark + each.rest)
        else:
            made.append((mark if is_one or each.rest.strip() else between) + each.rest)
    changed = whole.typed("\n".join(made))
    if not is_one:
        return changed._replace(start=whole.start)
    moved = changed.end - whole.end
    first = whole.start + len(mark)
    start, end = (max(first, min(at, whole.end) + moved) for at in (writing.start, writing.end))
    return Writing(changed.text, start, end)


def _trimmed(writing: Writing) -> Writing:
    """Return the text with any space, stars and line's mark left out of the selection's ends."""
    whole = writing.whole_lines
    start = max(writing.start, whole.start + len(read_line(whole.selected).mark))
    words = writing.text[start : writing.end]
    start += len(words) - len(words.lstrip(" \n*"))
    return Writing(writing.text, start, start + len(words.strip(" \n*")))


def _word_at_cursor(writing: Writing) -> Writing:
    """Return the text with the word that the cursor is inside selected, if it is inside one."""
    whole = writing.whole_lines
    for word in re.compile(r"[^\W_]+").finditer(writing.text, whole.start, whole.end):
        if word.start() < writing.start < word.end():
            return Writing(writing.text, *word.span())
    return writing


def _has_emphasis(before: str, after: str, mark: str) -> bool:
    """Return whether the stars on both sides of some words give them that emphasis."""
    stars = min(len(before) - len(before.rstrip("*")), len(after) - len(after.lstrip("*")))
    return stars >= len(BOLD) if mark == BOLD else stars % 2 == 1


def _emphasis_at_cursor(writing: Writing, mark: str) -> Writing:
    """Return the text with that emphasis begun at the cursor, or ended if it is at the end."""
    before, after = writing.text[: writing.start], writing.text[writing.end :]
    if _has_emphasis(before, after, mark):
        start = writing.start - len(mark)
        return Writing(writing.text, start, writing.end + len(mark)).typed("")
    if after.startswith(mark) and before.rpartition("\n")[2].count(mark) % 2:
        # Emphasis can't end with a space, so that goes outside it.
        words = before.rstrip(" ")
        ending = Writing(writing.text, len(words), writing.end + len(mark))
        return ending.typed(mark + before[len(words) :])
    inside = writing.start + len(mark)
    return Writing(before + mark * 2 + after, inside, inside)


def with_emphasis(writing: Writing, mark: str) -> Writing:
    """Return the text with `BOLD` or `ITALIC` put on the selection, or taken off if it has it."""
    chosen = _trimmed(writing) if writing.selected else _word_at_cursor(writing)
    if not chosen.selected:
        return _emphasis_at_cursor(writing._replace(start=writing.end), mark)
    if "\n" in chosen.selected:
        # Emphasis ends with its line, so each line has its own.
        text = chosen.text
        lines = list(re.compile(".+").finditer(text, chosen.start, chosen.end))
        for line in reversed(lines):
            part = _trimmed(Writing(text, *line.span()))
            if part.selected and read_line(line[0]).kind != "picture":
                text = with_emphasis(part, mark).text
        return Writing(text, chosen.start, chosen.end + len(text) - len(chosen.text))
    before, after = chosen.text[: chosen.start], chosen.text[chosen.end :]
    if _has_emphasis(before, after, mark):
        before, after = before.removesuffix(mark), after.removeprefix(mark)
    else:
        before, after = before + mark, mark + after
    text = before + chosen.selected + after
    return Writing(text, len(before), len(before) + len(chosen.selected))


def with_new_line(writing: Writing) -> Writing:
    """Return the text after Enter, which goes on with a list or a passage, or ends an empty one."""
    whole = writing._replace(end=writing.start).whole_lines
    line = read_line(whole.selected)
    if line.kind == "heading" or not line.mark or writing.start < whole.start + len(line.mark):
        return writing.typed("\n")
    if not line.rest.strip() and not writing.selected:
        return whole.typed("\n")
    return writing.typed("\n" + re.sub("[0-9]+", lambda n: str(int(n[0]) + 1), line.mark))


def with_pasted(writing: Writing, text: str) -> Writing:
    """Return the text with more pasted in. All of what goes into a passage or a secret stays so."""
    line = read_line(writing._replace(end=writing.start).whole_lines.selected)
    mark = line.mark if line.kind in ("read-aloud", "secret") else ""
    return writing.typed(re.sub(r"\r\n?|\n", f"\n{mark}", text))


def with_own_line(writing: Writing, line: str) -> Writing:
    """Return the text with a line added below the cursor's, and the cursor below that."""
    whole = writing.whole_lines
    above = "\n" if whole.selected else ""
    return whole._replace(start=whole.end).typed(f"{above}{line}\n")


def with_cast_link(writing: Writing, key: int, name: str) -> Writing:
    """Return the text with the selected words made a link to someone, or else their name added."""
    chosen = _trimmed(writing)
    if not chosen.selected or re.search(r"[\n\[\]]", chosen.selected):
        chosen = writing._replace(start=writing.end)
    return chosen.typed(cast_link(key, name, chosen.selected))
