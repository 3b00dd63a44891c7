"""The page between its two side panels, which fold away when there is no room."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

LIBRARY_WIDTH, SIDE_WIDTH = 195, 280
FOLD_LIBRARY_BELOW = 1180
FOLD_SIDE_BELOW = 1000
ONE_PANEL_BELOW = 980
CRAMPED_BELOW = 820


class Panels(QSplitter):
    """The library, the pages and the side panel, side by side."""

    def __init__(self, library: QWidget, pages: QWidget, side: QWidget) -> None:
        super().__init__()
        self._fold_below = {library: FOLD_LIBRARY_BELOW, side: FOLD_SIDE_BELOW}
        self._side = side
        self._width_wanted = 0
        self._side_is_needed = True
        self._library_gives_way = False
        # Those that the user has put away where they would otherwise be out.
        self._closed: set[QWidget] = set()
        self._had_room: dict[QWidget, bool] = {}
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        for part in (library, pages, side):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        with_text_size(self, Panels._set_usual_widths)

    def _set_usual_widths(self) -> None:
        """Give each side panel its usual width at this text size, and the page the rest."""
        sizes = [px(LIBRARY_WIDTH), 930, px(SIDE_WIDTH)]
        self.setSizes(sizes)
        if self.isVisible():
            # Again once the panels' own least widths have followed the text.
            sizes[1] = self.width() - sizes[0] - sizes[2] - 2
            QTimer.singleShot(0, self, lambda: self.setSizes(sizes))

    def toggle(self, panel: QWidget) -> None:
        """Hide a side panel if it is in sight, and otherwise show it and give it the focus."""
        if panel.isVisible():
            panel.hide()
            if self._had_room.get(panel):
                self._closed.add(panel)
        else:
            self.unfold(panel)
            panel.setFocus()

    def unfold(self, panel: QWidget) -> None:
        """Show a side panel, hiding the other if both would leave the page too little room."""
        if not panel.isVisible() and self.width() < px(ONE_PANEL_BELOW):
            for each in self._fold_below:
                each.hide()
        if self._had_room.get(panel):
            self._closed.discard(panel)
        panel.show()

    def make_room(self) -> None:
        """Hide the side panel if the window is very narrow."""
        if self.width() < px(CRAMPED_BELOW):
            self._side.hide()

    @property
    def side_crowds_page(self) -> bool:
        """Whether the side panel would leave the page in sight less width than it wants."""
        panels = SIDE_WIDTH + (LIBRARY_WIDTH if self.width() >= px(FOLD_LIBRARY_BELOW) else 0)
        return bool(self._width_wanted) and self.width() < px(self._width_wanted + panels)

    def fit_page(self, width_wanted: int, *, side_is_needed: bool, folds_library: bool) -> None:
        """Fold the side panel for a page that wants its room or has no use for it, and no other.

        With `folds_library`, the library gives way to the page too.
        """
        self._library_gives_way = folds_library
        self._side_is_needed = side_is_needed
        self._width_wanted = width_wanted
        self._fold_to_fit()

    def _is_in_the_way(self, panel: QWidget) -> bool:
        if panel is self._side:
            return self.side_crowds_page or not self._side_is_needed
        return self._library_gives_way and self.width() < px(self._width_wanted + LIBRARY_WIDTH)

    def _fold_to_fit(self) -> None:
        """Hide or show each side panel as there ceases to be room for it, or comes to be."""
        # Only when that changes, so that a panel that the user has asked for stays.
        for panel, least in self._fold_below.items():
            roomy = self.width() >= px(least) and not self._is_in_the_way(panel)
            if roomy != self._had_room.get(panel):
                self._had_room[panel] = roomy
                panel.setVisible(roomy and panel not in self._closed)

    def unfold_side(self) -> None:
        self.unfold(self._side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold_to_fit()
        super().resizeEvent(event)
