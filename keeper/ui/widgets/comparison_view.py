"""A comparison on screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.core.comparison import Comparison
from keeper.core.words import first_of
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.layout import Part, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

MOST_LINES = 200


def comparison_parts(comparison: Comparison) -> list[Part]:
    """Return a title and a block of text for each section of a comparison."""
    parts: list[Part] = []
    for title, lines in comparison.sections:
        parts += [
            Text(title, "strong"),
            Text("\n".join(first_of(lines, MOST_LINES)), wrap=True),
        ]
    return parts or [Text("No differences.", tone="muted")]


def comparison_card(comparison: Comparison) -> tuple[QWidget, int]:
    """Return a comparison as a scrolling card, with its stretch for a layout."""
    return scrolling_card(*comparison_parts(comparison), gap=6, name="Differences"), 1
