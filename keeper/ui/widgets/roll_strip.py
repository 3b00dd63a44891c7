"""The latest roll in a line or two, for when the Rolls tab is out of sight."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from keeper.core.report import Report
from keeper.core.words import dotted, first_of
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.report_view import heading_of, tone_of, unparted

# The title of the side panel's tab.
ROLLS = "Rolls"
MOST_RESULTS = 3


class RollStrip(QFrame):
    """A roll's total and meaning, with a link that calls `see`. It starts hidden."""

    def __init__(self, see: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("note")
        self.result = Text(kind="strong", wrap=True)
        self.line = Text(kind="small", wrap=True)
        words = column(self.result, self.line, gap=0)
        link = button("See", see, "link", name="See the roll")
        self.setLayout(row((words, 1), link, gap=2, pad=4))
        self.hide()

    def tell_of(self, report: Report) -> None:
        """Show a roll, total and meaning first."""
        result = unparted(dotted(report.total, report.verdict, report.outcome))
        self.result.say_or_hide(result, tone_of(report, report.good))
        # A whole party's checks have no one total, and could fill the panel.
        story = " ".join(first_of(report.results, MOST_RESULTS)) or report.story
        self.line.say(heading_of(report) if result else unparted(story))
        show_if(self, True)
