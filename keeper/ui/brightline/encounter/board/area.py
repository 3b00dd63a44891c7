"""The middle of the Fight tab with a board: the board, and the brief or the numbers below it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QSplitter, QWidget

from keeper.brightline.text.board_words import board_lines
from keeper.ui.brightline.encounter.board.panel import BoardPanel
from keeper.ui.brightline.encounter.board.viewport import READABLE_SIDE
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.controls import button, restyle, show_if
from keeper.ui.widgets.fields import text_area
from keeper.ui.widgets.layout import Flow, ResponsiveRow, boxed, column, row
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

PANES = "Order", "Brief", "Numbers", "Who is where"
ORDER, BRIEF, NUMBERS, WORDS = range(len(PANES))
# The least and the most share of the height that the panes have, and the least with the turn order.
LEAST_SHARE, MOST_SHARE, ORDER_SHARE = 0.24, 0.55, 0.42
# The height of the tools and the columns' letters.
ABOVE_BOARD = 42
# In a narrower area than this, what is beside the tabs goes below them.
ONE_LINE_NEEDS = 450


class BoardArea(QSplitter):
    """The board above one pane of a few. With the board gone, it shows what the tab did before."""

    def __init__(
        self, controller: EncounterController, panel: BoardPanel, brief: QWidget, numbers: QWidget
    ) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._controller = controller
        self.panel = panel
        self._words = text_area("The board in words", lines=0)
        self._words.setReadOnly(True)
        self._words.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByKeyboard
            | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        # The turn order goes here when the tab is too narrow to have it at the side.
        self.order_slot = column()
        self._panes = boxed(self.order_slot), brief, numbers, self._words
        # The share of the height that the user has dragged the panes to.
        self._share: float | None = None
        self._laid_out_for: object = None
        self._tabs = QButtonGroup(self)
        for at, name in enumerate(PANES):
            self._tabs.addButton(tab := button(name, self.refresh_panes, "unlit"), at)
            tab.setCheckable(True)
        self._tabs.button(self._usual_pane()).setChecked(True)
        # What is wanted whichever pane is showing goes at the end of this.
        self.beside_tabs: QBoxLayout = row()
        tabs = Flow(*self._tabs.buttons(), gap=4)
        self._strip = ResponsiveRow(
            tabs, boxed(self.beside_tabs), stack_below=ONE_LINE_NEEDS, shares=(1, 0), gap=2
        )
        # Notices go here, so that they take their room from the panes and not from the board.
        self.notices = column(panel.extras, gap=4)
        self.below = column(self.notices, self._strip, *self._panes, gap=4)
        self.below.setStretchFactor(self._panes[ORDER], 1)
        self.setObjectName("board")
        self.setHandleWidth(6)
        self.setChildrenCollapsible(False)
        self.addWidget(panel)
        self.addWidget(boxed(self.below))
        self.splitterMoved.connect(self._keep_share)
        self.offer_order(False)

    def _usual_pane(self) -> int:
        """Return the brief's pane, or the numbers' if there is no brief."""
        return BRIEF if self._controller.encounter.brief_text.strip() else NUMBERS

    def offer_order(self, is_offered: bool) -> None:
        """Give the turn order a tab and show it, or take that tab away."""
        tab = self._tabs.button(ORDER)
        show_if(tab, is_offered)
        if is_offered or tab.isChecked():
            self._tabs.button(ORDER if is_offered else self._usual_pane()).setChecked(True)
        self.refresh_panes()

    def _keep_share(self) -> None:
        self._share = self.sizes()[1] / sum(self.sizes())

    def _usual_share(self) -> float:
        """Return the panes' share of the height: what the board doesn't use, whichever is shown."""
        board = self._controller.encounter.board
        least = LEAST_SHARE if self._tabs.button(ORDER).isHidden() else ORDER_SHARE
        if board is None or self.width() / board.columns < READABLE_SIDE:
            return least
        wanted = self.width() * board.rows / board.columns + px(ABOVE_BOARD)
        return max(least, min(MOST_SHARE, 1 - wanted / max(1, self.height())))

    def _share_height(self) -> None:
        share = self._usual_share() if self._share is None else self._share
        if self._laid_out_for != (wanted := (share, self.size())):
            self._laid_out_for = wanted
            lower = round(share * self.height())
            self.setSizes([self.height() - lower, lower])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    def refresh_panes(self) -> None:
        """Show the chosen pane, or both the brief and the numbers if there is no board."""
        encounter = self._controller.encounter
        shown = {self._tabs.checkedId()} if encounter.board else {BRIEF, NUMBERS}
        for at in sorted(range(len(PANES)), key=lambda each: each in shown):
            show_if(self._panes[at], at in shown)
            restyle(self._tabs.button(at), "look", "lit" if at in shown else "unlit")
        for each in (self.panel, self.panel.extras, self._strip):
            show_if(each, encounter.board is not None)
        if WORDS in shown:
            text = "\n".join(f"{name}: {words}" for name, words in board_lines(encounter))
            if text != self._words.toPlainText():
                scrolled = self._words.verticalScrollBar().value()
                self._words.setPlainText(text)
                self._words.verticalScrollBar().setValue(scrolled)
        self._share_height()
