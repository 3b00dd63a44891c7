"""The side panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QMenu

from keeper.ui.common.desk import Desk
from keeper.ui.common.layout import column, row
from keeper.ui.common.theme import GAP
from keeper.ui.common.widgets import Text, menu_button, show_if
from keeper.ui.library.tree import LibraryTree


class LibraryPanel(QFrame):
    def __init__(self, desk: Desk, fill_new_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.tree = LibraryTree(desk)
        self._empty = Text("Your heroes will be listed here.", tone="muted", wrap=True)
        top = row(
            Text("Library", "heading", "muted"), None, menu_button("New", fill_new_menu, "primary")
        )
        self.setLayout(column(top, self._empty, (self.tree, 1), pad=GAP))
        self._empty.hide()
        desk.shelf.settled.connect(self._say_if_empty)

    def _say_if_empty(self) -> None:
        show_if(self._empty, not self.tree.files.summaries)
