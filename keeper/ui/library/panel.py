"""The side panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QMenu

from keeper.ui.common.desk import Desk
from keeper.ui.common.fields import line_field
from keeper.ui.common.layout import column, row
from keeper.ui.common.theme import GAP, px
from keeper.ui.common.widgets import Text, menu_button, show_if
from keeper.ui.library.tree import LibraryTree


class LibraryPanel(QFrame):
    def __init__(self, desk: Desk, fill_new_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._shelf = desk.shelf
        self.tree = LibraryTree(desk)
        self._empty = Text("Your heroes and villains will be listed here.", tone="muted", wrap=True)
        self.search = line_field("Search the library", "Search")
        self.search.setProperty("keeps_focus", True)
        self.search.setMinimumWidth(px(80))
        top = row((self.search, 1), menu_button("New", fill_new_menu, "primary"))
        self.setLayout(column(top, (self.tree, 1), self._empty, pad=GAP))
        self._empty.hide()
        desk.shelf.settled.connect(self._say_if_empty)

    def _say_if_empty(self) -> None:
        show_if(self._empty, not self._shelf.summaries)
