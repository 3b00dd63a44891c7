"""The main window: the library beside the open page."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
    QResizeEvent,
    QUndoGroup,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from keeper.ui.common.desk import Desk
from keeper.ui.common.document import Document
from keeper.ui.common.portrait_button import dropped_paths, holds_picture
from keeper.ui.common.tab_order import order_tabs
from keeper.ui.common.theme import apply_theme, px
from keeper.ui.common.toast import Toast
from keeper.ui.file_actions import FileActions
from keeper.ui.library.browser import Browser
from keeper.ui.library.dragging import OURS
from keeper.ui.library.organiser import Organiser
from keeper.ui.library.panel import LibraryPanel
from keeper.ui.menus import Menus
from keeper.ui.pages import Pages
from keeper.ui.roll_panel import RollPanel
from keeper.ui.welcome import welcome

FOLD_LIBRARY_BELOW = 1180
FOLD_ROLLS_BELOW = 1000


class MainWindow(QMainWindow):
    def __init__(self, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self.desk = Desk(self)
        self.set_look()
        self.undo_group = QUndoGroup(self)
        self.files = FileActions(self)
        self.pages = Pages(self.desk)
        self.rolls = RollPanel(self.desk)
        self.menus = Menus(self)
        self.library = LibraryPanel(self.desk, self.menus.fill_new)
        self.organiser = Organiser(self)
        self.browser = Browser(self)
        self.toast = Toast(self)
        self._welcome: QWidget | None = None
        self._may_close = self._painted = False
        self._room: dict[QWidget, bool] = {}
        self._lay_out()
        self.pages.save_as_wanted.connect(self._save_as)
        self.pages.print_wanted.connect(self.files.print_current)
        self.desk.rolls.rolled.connect(self.rolls.show)
        self.desk.split.connect(self.files.show_conflict)
        self.desk.trash_wanted.connect(lambda path: self.organiser.trash([path]))
        self.desk.said.connect(self.toast.say)
        self.desk.open_wanted.connect(self.show_document)
        self.undo_group.indexChanged.connect(self._edited)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._start_with(paths)

    def _lay_out(self) -> None:
        self._splitter = QSplitter()
        self._splitter.setHandleWidth(1)
        self._splitter.setChildrenCollapsible(False)
        for part in (self.library, self.pages, self.rolls):
            self._splitter.addWidget(part)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([px(195), 930, px(230)])
        self.setCentralWidget(self._splitter)
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 360)
        saved = QByteArray.fromBase64(self.desk.settings.geometry.encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableGeometry()
            self.resize(min(1400, room.width() - 40), min(840, room.height() - 60))
            if room.height() < 900:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _start_with(self, paths: Sequence[Path]) -> None:
        last = self.desk.settings.last_open
        reopening = not paths and bool(last) and os.path.lexists(last)
        self.files.open([Path(last)] if reopening else paths, review=not reopening)
        if self.pages.page is None:
            self.show_latest()

    def open_from_outside(self, paths: Sequence[Path]) -> None:
        """For files that another start of Keeper, or the system, has handed over."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.files.open(paths)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Only now, so that a big library adds nothing to the wait for the window.
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.desk.shelf, self.desk.shelf.look)

    def set_look(self, **changes: object) -> None:
        self.desk.remember(**changes)
        apply_theme(self.desk.settings.theme, self.desk.settings.text_percent)

    def _follow_system(self) -> None:
        self.set_look()

    def _save_as(self) -> None:
        if page := self.pages.page:
            self.files.save_as(page.document)

    def _edited(self) -> None:
        self.toast.withdraw_undo()
        self.rolls.refresh()
        page = self.pages.page
        name = page.document.value.name.replace("[*]", "[*][*]") if page else ""
        self.setWindowTitle(f"{name} – Keeper" if name else "Keeper")

    def _page_changed(self) -> None:
        page = self.pages.page
        self.undo_group.setActiveStack(page.document.undo_stack if page else None)  # type: ignore[arg-type]
        self.menus.refresh()
        self._edited()

    def show_document(self, document: Document[Any]) -> None:
        self.undo_group.addStack(document.undo_stack)
        self.pages.show_document(document)
        self.library.tree.mark(str(document.path))
        self.desk.note_recent(document.path)
        self._page_changed()

    def show_latest(self) -> None:
        if latest := self.pages.latest:
            self.show_document(latest)
            return
        actions = [
            ("New hero", self.files.new_hero),
            ("Open", self.files.choose_and_open),
            ("Run Checkpoint North-7", self.files.new_checkpoint),
        ]
        self._welcome = self._welcome or welcome(actions)
        self.show_view(self._welcome, "")

    def show_view(self, view: QWidget, mark: str) -> None:
        """For anything that isn't a document."""
        changed = view is not self.pages.currentWidget()
        self.pages.show_widget(view)
        self.library.tree.mark(mark)
        if changed:
            self._page_changed()

    def drop_document(self, document: Document[Any]) -> None:
        in_sight = self.pages.page is not None and self.pages.page.document is document
        if in_sight and self.pages.isAncestorOf(self.focusWidget()):
            # Or it would fall to the search box, and stay there.
            self.pages.setFocus()
        self.pages.forget(document)
        self.undo_group.removeStack(document.undo_stack)
        self.desk.close(document)
        if self.desk.settings.last_open == str(document.path):
            self.desk.remember(last_open="")
        if in_sight:
            self.show_latest()

    def cycle(self, step: int) -> None:
        documents, latest = self.desk.documents, self.pages.latest
        if latest:
            self.show_document(documents[(documents.index(latest) + step) % len(documents)])

    def toggle_library(self) -> None:
        self.library.setVisible(not self.library.isVisible())
        if self.library.isVisible():
            self.library.tree.setFocus()

    def search_library(self) -> None:
        self.library.show()
        self.library.search.setFocus()
        self.library.search.selectAll()

    def toggle_rolls(self) -> None:
        self.rolls.setVisible(not self.rolls.isVisible())

    def type_dice(self) -> None:
        self.rolls.show()
        self.rolls.dice.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Only on crossing the width, so that a panel the user has asked for stays.
        for panel, least in ((self.library, FOLD_LIBRARY_BELOW), (self.rolls, FOLD_ROLLS_BELOW)):
            roomy = self.width() >= px(least)
            if roomy != self._room.get(panel):
                self._room[panel] = roomy
                panel.setVisible(roomy)

    def focusNextPrevChild(self, onward: bool) -> bool:
        order_tabs(self._splitter)
        return super().focusNextPrevChild(onward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()) or holds_picture(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        data, page = event.mimeData(), self.pages.page
        if page and dropped_paths(data) and page.take_files(dropped_paths(data)):
            page.setFocus()
            return
        if not holds_picture(data):
            self.files.open(
                path for path in dropped_paths(data) if not (data.hasFormat(OURS) and path.is_dir())
            )
        elif page and page.portrait:
            page.portrait.take(data)
        else:
            self.desk.say("Open a character first, then drop the picture on it.")

    def closeEvent(self, event: QCloseEvent) -> None:
        def leave() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        paths = [each.path for each in self.desk.documents]
        stuck = [each for each in self.desk.documents if each.unsaved and not each.save()]
        if paths != [each.path for each in self.desk.documents]:
            # Saving met another version and kept both. The user must hear of that.
            event.ignore()
            return
        if stuck and not self._may_close:
            event.ignore()
            self.files.when_saved(stuck, leave)
            return
        self.desk.shelf.stop()
        self.desk.watch.stop()
        for document in self.desk.documents:
            document.keep_version()
        for each in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if each.isWindow():
                each.hide()
        self.desk.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
