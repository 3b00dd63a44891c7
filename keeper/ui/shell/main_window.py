"""The main window: the library beside the open page."""

from __future__ import annotations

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
    QUndoGroup,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from keeper.storage.copies import marked_name
from keeper.ui.files.opening import NO_PLACE_FOR_A_PICTURE, FileActions
from keeper.ui.files.saving import Saving
from keeper.ui.library.panel import LibraryPanel
from keeper.ui.printing.print_actions import PrintActions
from keeper.ui.rolls.roll_panel import RollPanel
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.shell.menus import Menus
from keeper.ui.shell.new_files import NewFiles
from keeper.ui.shell.pages import Pages
from keeper.ui.shell.panels import Panels
from keeper.ui.widgets.portrait_button import dropped_paths, holds_picture
from keeper.ui.widgets.tab_order import tab_onward
from keeper.ui.widgets.theme import apply_theme
from keeper.ui.widgets.toast import Toast


class MainWindow(QMainWindow):
    def __init__(self, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self.session = Session(self)
        self.set_look()
        self.undo_group = QUndoGroup(self)
        self.files, self.new, self.printer = FileActions(self), NewFiles(self), PrintActions(self)
        self.saving = Saving(self)
        self.menus = Menus(self)
        self.toast = Toast(self)
        self._may_close = self._painted = False
        self._make_panels()
        self._place()
        self.session.split.connect(self.files.show_conflict)
        self.session.reloaded.connect(self.files.show_reload)
        self.session.trash_wanted.connect(lambda path: self.organiser.trash([path]))
        self.session.install_wanted.connect(self.files.install)
        self.session.library.changed.connect(self.files.note_copies)
        self.session.said.connect(self.toast.say)
        self.session.open_wanted.connect(self.show_document)
        self.undo_group.indexChanged.connect(self._edited)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._start_with(paths)

    def _make_panels(self) -> None:
        """Everything between the menus and the window's edges. The session has all the state."""
        self.library = LibraryPanel(self.session, self.menus.fill_new, self.files.choose_library)
        self.pages, self.rolls = Pages(self.session), RollPanel(self.session)
        self._welcome: QWidget | None = None
        self.splitter = Panels(self.library, self.pages, self.rolls)
        self.setCentralWidget(self.splitter)
        self.pages.currentChanged.connect(self.splitter.make_room)
        self.pages.editing_began.connect(self.splitter.make_room)
        self.pages.save_as_wanted.connect(self._save_as)
        self.pages.print_wanted.connect(self.printer.print_current)
        self.session.rolls.rolled.connect(self.splitter.unfold_rolls)

    def set_text_size(self, percent: int) -> None:
        latest = self.pages.latest
        self.session.rolls.withdraw()
        self.set_look(text_percent=percent)
        self.menus.follow_text_size()
        self._make_panels()
        self._add_library_tree()
        if latest:
            self.show_document(latest)
        else:
            self.show_latest()

    def _place(self) -> None:
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 360)
        saved = QByteArray.fromBase64(self.session.settings.geometry.encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableGeometry()
            self.resize(min(1400, room.width() - 40), min(840, room.height() - 60))
            if room.height() < 900:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _start_with(self, paths: Sequence[Path]) -> None:
        last = self.session.settings.last_open
        reopening = not paths and bool(last) and os.path.lexists(last)
        self.files.open([Path(last)] if reopening else paths, review=not reopening)
        if self.pages.page is None:
            self.show_latest()

    def open_from_outside(self, paths: Sequence[Path]) -> None:
        """For files that another start of Keeper, or the system, has handed over."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self._open_when_free(paths)

    def _open_when_free(self, paths: Sequence[Path]) -> None:
        # A dialog is about the page beneath it, so that page stays until it closes.
        if QApplication.activeModalWidget():
            QTimer.singleShot(200, self, lambda: self._open_when_free(paths))
        else:
            self.files.open(paths)

    def paintEvent(self, event: QPaintEvent) -> None:
        # What the first frame doesn't show waits for it, and so does listing a library of any size.
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._finish_starting)

    def _finish_starting(self) -> None:
        from PySide6.QtGui import QIcon

        from keeper.ui.library.organiser import Organiser

        QApplication.setWindowIcon(QIcon("icons:keeper.svg"))
        self.organiser = Organiser(self)
        self._add_library_tree()
        self.menus.fill()
        self.session.library.look()
        self.files.offer_rescued()

    def _add_library_tree(self) -> None:
        from keeper.ui.library.browser import Browser

        self.library.add_tree()
        self.browser = Browser(self)

    def set_look(self, **changes: object) -> None:
        self.session.remember(**changes)
        apply_theme(self.session.settings.theme, self.session.settings.text_percent)

    def _follow_system(self) -> None:
        self.set_look()

    def _save_as(self) -> None:
        if page := self.pages.page:
            self.saving.save_as(page.document)

    def _edited(self) -> None:
        self.toast.withdraw_undo()
        self.rolls.refresh()
        page = self.pages.page
        name = marked_name(str(page.document.path), page.document.value.name) if page else ""
        self.setWindowTitle(f"{name} – Keeper".replace("[*]", "[*][*]") if name else "Keeper")

    def _page_changed(self) -> None:
        page = self.pages.page
        self.undo_group.setActiveStack(page.document.undo_stack if page else None)  # type: ignore[arg-type]
        self.menus.refresh()
        self._edited()

    def show_document(self, document: Document[Any]) -> None:
        self.undo_group.addStack(document.undo_stack)
        self.pages.show_document(document)
        self.library.mark(str(document.path))
        self.session.note_recent(document.path)
        self._page_changed()

    def show_latest(self) -> None:
        if latest := self.pages.latest:
            self.show_document(latest)
            return
        actions = [
            ("New hero", self.new.hero),
            ("Open", self.files.choose_and_open),
            ("Run Checkpoint North-7", self.new.checkpoint),
        ]
        from keeper.ui.shell.welcome import welcome

        self._welcome = self._welcome or welcome(actions)
        self.show_view(self._welcome, "")

    def show_view(self, view: QWidget, mark: str) -> None:
        """For anything that isn't a document."""
        changed = view is not self.pages.currentWidget()
        self.pages.show_widget(view)
        self.library.mark(mark)
        if changed:
            self._page_changed()

    def drop_document(self, document: Document[Any]) -> None:
        in_sight = self.pages.page is not None and self.pages.page.document is document
        if in_sight and self.pages.isAncestorOf(self.focusWidget()):
            # Or it would fall to the search box, and stay there.
            self.pages.setFocus()
        self.pages.forget(document)
        self.undo_group.removeStack(document.undo_stack)
        self.session.close(document)
        if self.session.document_at(Path(self.session.settings.last_open)) is None:
            self.session.remember(last_open="")
        if in_sight:
            self.show_latest()

    def cycle(self, step: int) -> None:
        documents, latest = self.session.documents, self.pages.latest
        if latest:
            self.show_document(documents[(documents.index(latest) + step) % len(documents)])

    def search_library(self) -> None:
        self.splitter.unfold(self.library)
        self.library.search.setFocus()
        self.library.search.selectAll()

    def type_dice(self) -> None:
        self.splitter.unfold_rolls()
        self.rolls.dice.setFocus()

    def focusNextPrevChild(self, onward: bool) -> bool:
        return tab_onward(self.splitter, onward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()) or holds_picture(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        data, page = event.mimeData(), self.pages.page
        if page and dropped_paths(data) and page.take_files(dropped_paths(data)):
            page.setFocus()
            return
        if paths := dropped_paths(data):
            self.files.open(path for path in paths if not path.is_dir())
        elif page and page.portrait:
            page.portrait.take(data)
        else:
            self.session.say(NO_PLACE_FOR_A_PICTURE)

    def save_all(self) -> None:
        """What can't be saved goes to the data folder, and is offered at the next start."""
        for document in list(self.session.documents):
            if document.unsaved:
                document.save()

    def shut_down(self) -> None:
        """For when nobody is there to answer a question."""
        self.save_all()
        if not any(each.unsaved for each in self.session.documents):
            self.close()
        QApplication.exit()

    def closeEvent(self, event: QCloseEvent) -> None:
        def leave() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        paths = [each.path for each in self.session.documents]
        stuck = [each for each in self.session.documents if each.unsaved and not each.save()]
        if paths != [each.path for each in self.session.documents]:
            # Saving met another version and kept both. The user must hear of that.
            event.ignore()
            return
        if stuck and not self._may_close:
            event.ignore()
            self.saving.when_saved(stuck, leave)
            return
        self.session.library.stop()
        self.session.watch.stop()
        for document in self.session.documents:
            document.retire()
        # Such as the player view, which would otherwise keep Keeper running.
        for each in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if each.isWindow():
                each.hide()
        self.session.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
