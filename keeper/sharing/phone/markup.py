"""HTML built as a tree, so that text can never become markup."""

from collections.abc import Iterable
from typing import assert_never
from xml.etree.ElementTree import Element, fromstring

from keeper.core.icons import icon_svg
from keeper.printing.blocks import Box, Cell, Prose, Table

Child = Element | str | None


def tag(name: str, *children: Child, **attributes: object) -> Element:
    """Return an HTML element with these children and attributes, leaving out any that are None.

    `name` can have classes, as in "p.quiet". An attribute such as `data_roll` becomes "data-roll".
    """
    name, *classes = name.split(".")
    given = {key.replace("_", "-"): str(e) for key, e in attributes.items() if e is not None}
    made = Element(name, given | ({"class": " ".join(classes)} if classes else {}))
    for child in children:
        if isinstance(child, Element):
            made.append(child)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + (child or "")
        else:
            made.text = (made.text or "") + (child or "")
    return made


def icon(name: str) -> Element:
    """Return the named icon as inline SVG in the colour of the text."""
    svg = fromstring(icon_svg(name, "currentColor"))
    paths = (tag("path", d=each.get("d")) for each in svg)
    return tag("svg", *paths, viewBox=svg.get("viewBox"), aria_hidden="true")


def card(title: str, *children: Child) -> Element:
    """Return a section of the page under a heading."""
    return tag("section", tag("h2", title), *children)


def _cell(cell: Cell) -> Element:
    """Return a table's cell as styled text."""
    style = {"strong": "b", "muted": "span.quiet", "": "span"}[cell.style]
    return tag(
        "span", tag(style, cell.text), tag("span.quiet", f" {cell.after}") if cell.after else None
    )


def cards_for(blocks: Iterable[Table | Prose]) -> Iterable[Element]:
    """Yield a card for each block, without the column of costs, which play has no use for.

    Boxes are left out: only powers have them, and the page lays those out itself.
    """
    for block in blocks:
        match block:
            case Table():
                plain = (row for row in block.rows if not isinstance(row, Box))
                rows = (row[:-1] if block.right else row for row in plain)
                yield card(block.title, *(tag("p.line", *map(_cell, row)) for row in rows))
            case Prose():
                yield card(block.title, tag("p.prose", block.text))
            case _:
                assert_never(block)
