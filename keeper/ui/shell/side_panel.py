"""The panel beside the page: the window's tabs, such as Rolls, and then the page's own."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar

from keeper.core.report import Report
from keeper.ui.session.page import Page, SideTab
from keeper.ui.widgets.controls import named
from keeper.ui.widgets.layout import bring_to_front, column, discard
from keeper.ui.widgets.roll_strip import ROLLS, RollStrip
from keeper.ui.widgets.theme import GAP, px, set_type, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class SidePanel(QFrame):
    """Tabs beside the page. Each is made when it is first shown, and the first is the usual one."""

    def __init__(self, *tabs: SideTab) -> None:
        super().__init__()
        self.setObjectName("panel")
        with_text_size(self, lambda made: made.setMinimumWidth(px(240)))
        self._own = tabs
        self._tabs: list[SideTab] = []
        self._page: Page[Any] | None = None
        # By the page that it belongs to, or None for the window's, and its title.
        self._made: dict[tuple[Page[Any] | None, str], QWidget] = {}
        # The user's choice, which comes back when a leading tab goes, or its own page returns.
        self._chosen = tabs[0].title
        self.tab_bar = named(QTabBar(), "Side panel")
        self.tab_bar.setObjectName("side_tabs")
        set_type(self.tab_bar, "tab")
        self.tab_bar.setExpanding(False)
        self.tab_bar.setUsesScrollButtons(False)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tab_bar.currentChanged.connect(lambda at: self.show_tab(self._tabs[at].title))
        self.roll_strip = RollStrip(partial(self.show_tab, ROLLS))
        self._stack = QStackedWidget()
        head = column(self.tab_bar)
        head.setContentsMargins(GAP, 6, GAP, 0)
        # At the foot, it pushes nothing down when it comes.
        foot = column(self.roll_strip)
        foot.setContentsMargins(GAP, 0, GAP, 0)
        self.setLayout(column(head, (self._stack, 1), foot, gap=0))
        self.follow(None)

    @property
    def titles(self) -> list[str]:
        return [each.title for each in self._tabs]

    @property
    def title(self) -> str:
        """The title of the tab in front."""
        return self._tabs[self.tab_bar.currentIndex()].title

    def follow(self, page: Page[Any] | None) -> None:
        """Show the window's tabs and this page's. One that leads comes to the front as it comes."""
        tabs = [*self._own, *(page.side_tabs() if page else ())]
        if page is self._page and [each.title for each in tabs] == self.titles:
            return
        self._page, self._tabs = page, tabs
        with QSignalBlocker(self.tab_bar):
            while self.tab_bar.count():
                self.tab_bar.removeTab(0)
            for each in tabs:
                self.tab_bar.addTab(each.title)
        usual = self._chosen if self._chosen in self.titles else tabs[0].title
        self._bring_forward(next((each.title for each in tabs if each.leads), usual))

    def widget(self, title: str) -> QWidget:
        """Return a tab's contents, making them if this is the first time."""
        tab = self._tabs[self.titles.index(title)]
        key = (None if tab in self._own else self._page, title)
        if key not in self._made:
            self._made[key] = tab.make()
            self._stack.addWidget(self._made[key])
        return self._made[key]

    def show_tab(self, title: str) -> None:
        """Bring a tab to the front, if there is one with that title."""
        if title not in self.titles:
            return
        if not self._tabs[self.titles.index(title)].leads:
            self._chosen = title
        self._bring_forward(title)

    def _bring_forward(self, title: str) -> None:
        with QSignalBlocker(self.tab_bar):
            self.tab_bar.setCurrentIndex(self.titles.index(title))
        bring_to_front(self._stack, self.widget(title))
        self.roll_strip.hide()

    def tell_of_roll(self, report: Report) -> None:
        """Show a roll below the tab in front, unless that is Rolls, total and meaning first."""
        if self.title != ROLLS:
            self.roll_strip.tell_of(report)

    def forget(self, page: Page[Any]) -> None:
        """Discard the tabs of a page that is going."""
        if page is self._page:
            self.follow(None)
        for key in [each for each in self._made if each[0] is page]:
            made = self._made.pop(key)
            self._stack.removeWidget(made)
            discard(made)
