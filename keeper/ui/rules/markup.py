"""Lays a reference's pages out as Qt's rich text. All of their words are escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from keeper.core.reference import Entry, Reference, Rows, Section
from keeper.core.words import counted, cut_short, dotted
from keeper.ui.widgets.theme import Type, font, look, px

CHAPTER = "chapter:"
MOST_FOUND = 20
_LONGEST_SUMMARY = 110


def _face(kind: Type) -> str:
    """Return the style for one of the theme's types of text."""
    face = font(kind)
    size, weight = face.pixelSize(), face.weight().value
    return f"font-family: '{face.family()}'; font-size: {size}px; font-weight: {weight}"


def style_sheet() -> str:
    """Return the pages' style, for the theme and the text size in use."""
    colours = look.colours
    return f"""
        a {{ color: {colours.link}; text-decoration: none }}
        p {{ margin: 0 0 {px(7)}px 0 }}
        .title {{ {_face("number")}; margin-bottom: {px(3)}px }}
        .heading {{ {_face("heading")}; color: {colours.muted}; text-transform: uppercase;
                    margin: {px(11)}px 0 {px(3)}px 0 }}
        .muted {{ {_face("small")}; color: {colours.muted} }}
        .above {{ {_face("small")}; color: {colours.muted}; margin: 0 }}
        .name {{ {_face("strong")} }}
        table {{ border-collapse: collapse; margin: {px(3)}px 0 {px(5)}px 0 }}
        td {{ padding: {px(3)}px {px(6)}px {px(3)}px 0; border-bottom: 1px solid {colours.line} }}
        td.ruling {{ background: {colours.tile}; padding: {px(6)}px;
                     border-bottom: 3px solid {colours.card} }}
        td.house {{ background: {colours.accent_wash}; padding: {px(6)}px; border: none }}
    """


def _link(key: str, text: str) -> str:
    return f'<a href="rule:{quote(key, safe="")}">{escape(text)}</a>'


def _paragraph(markup: str, style: str = "") -> str:
    return f'<p class="{style}">{markup}</p>' if markup else ""


def _table(rows: Iterable[str]) -> str:
    """Return a table of these rows of cells, or "" if there are none."""
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table width="100%" cellspacing="0">{body}</table>' if body else ""


def _listed(key: str, name: str, about: str) -> str:
    """Return one item of a list: a link, with a line below it."""
    below = f'<br><span class="muted">{escape(cut_short(about, _LONGEST_SUMMARY))}</span>'
    return _paragraph(f'<span class="name">{_link(key, name)}</span>{below if about else ""}')


def contents_page(reference: Reference) -> str:
    """Return the list of chapters."""
    chapters = (_listed(CHAPTER + name, name, about) for name, about in reference.chapters.items())
    return _paragraph(escape(reference.game), "title") + "".join(chapters)


def chapter_page(reference: Reference, title: str) -> str:
    """Return the list of a chapter's entries."""
    entries = (
        _listed(e.key, e.name, dotted(e.origin, e.summary)) for e in reference.chapter(title)
    )
    return _paragraph(escape(title), "title") + "".join(entries)


def results_page(found: Sequence[Entry], query: str) -> str:
    """Return the best of the entries that a search found."""
    if not found:
        return _paragraph(escape(f"No rule mentions “{query}”. Try another word, or Contents."))
    entries = (
        _listed(e.key, e.name, dotted(e.origin or e.chapter, e.summary)) for e in found[:MOST_FOUND]
    )
    more = len(found) - MOST_FOUND
    rest = f"And {counted(more, 'other')}. Add a word to narrow it." if more > 0 else ""
    return "".join(entries) + _paragraph(rest, "muted")


class EntryPage:
    """Lays out one entry, with a link wherever it names another."""

    def __init__(self, reference: Reference, entry: Entry) -> None:
        self._reference = reference
        self._entry = entry

    def _linked(self, text: str) -> str:
        """Return text in which each other entry is a link, where it is first named."""
        seen = {"", self._entry.key}
        parts = []
        for span in self._reference.terms.split(text):
            parts.append(escape(span.text) if span.key in seen else _link(span.key, span.text))
            seen.add(span.key)
        return "".join(parts)

    def _paragraphs(self, text: str) -> str:
        return "".join(_paragraph(self._linked(line)) for line in text.splitlines())

    def _grid(self, rows: Rows) -> str:
        """Return a table whose first row holds its headings."""
        if not rows:
            return ""
        head = "".join(f'<td class="muted">{escape(cell)}</td>' for cell in rows[0])
        body = ("".join(f"<td>{self._linked(cell)}</td>" for cell in cells) for cells in rows[1:])
        return _table((head, *body))

    def _section(self, section: Section) -> str:
        """Return a section under its heading, or "" if it holds nothing."""
        entries = self._reference.entries
        links = ", ".join(_link(key, entries[key].name) for key in section.links)
        body = self._paragraphs(section.text) + self._grid(section.table) + _paragraph(links)
        return _paragraph(escape(section.heading), "heading") + body if body else ""

    def _notes(self, heading: str, notes: Sequence[str], style: str) -> str:
        """Return tinted notes under a heading, or "" if there are none."""
        table = _table(f'<td class="{style}">{self._linked(note)}</td>' for note in notes if note)
        return _paragraph(escape(heading), "heading") + table if table else ""

    def markup(self) -> str:
        """Return the whole entry."""
        entry = self._entry
        facts = (
            f'<td class="muted" width="30%">{escape(label)}</td><td>{self._linked(value)}</td>'
            for label, value in entry.facts
        )
        above = dotted(_link(CHAPTER + entry.chapter, entry.chapter), escape(entry.origin))
        rulings = "Keeper's ruling" if len(entry.rulings) == 1 else "Keeper's rulings"
        parts = (
            _paragraph(above, "above"),
            _paragraph(escape(entry.name), "title"),
            self._paragraphs(entry.text),
            self._notes("House rule", [entry.house_rule], "house"),
            _table(facts),
            *map(self._section, entry.sections),
            self._notes(rulings, entry.rulings, "ruling"),
            *map(self._section, entry.lists()),
            self._section(Section("See also", links=entry.see_also)),
        )
        return "".join(parts)
