"""The main window: it puts the parts together, and starts and ends the session."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6 import QtGui
from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from keeper.storage import drafts
from keeper.storage.copies import marked_name
from keeper.ui.files import opening, other_versions, saving
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.shell.menus import Menus
from keeper.ui.shell.rules import Rules
from keeper.ui.shell.workspace import Workspace
from keeper.ui.widgets import tab_order
from keeper.ui.widgets.dialog import Dialog, lines_card
from keeper.ui.widgets.layout import boxed, column, lay_out_before_painting
from keeper.ui.widgets.message_line import MessageLine
from keeper.ui.widgets.portrait_button import dropped_paths
from keeper.ui.widgets.theme import apply_theme

if TYPE_CHECKING:
    from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent

WAIT_FOR_DIALOG_MS = 200


def _accept_as_copy(event: QDropEvent) -> None:
    """Accept a drag or a drop as a copy, whatever action was proposed.

    Told of a move, the other program could delete its original.
    """
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(event.dropAction() == Qt.DropAction.CopyAction)


class MainWindow(QMainWindow):
    """Keeper's window. It opens `paths`, or with none and `reopens`, the file last open."""

    def __init__(self, paths: Sequence[Path] = (), *, reopens: bool = True) -> None:
        super().__init__()
        self.session = session = Session(self)
        self._apply_theme()
        self.workspace = Workspace(session, Rules(self, session))
        self.menus = Menus(self.menuBar(), self.workspace, session)
        strip = self.menus.strip
        self.setCentralWidget(
            boxed(column(strip, (self.workspace, 1), gap=0)) if strip else self.workspace
        )
        self.message = MessageLine(strip or self.menuBar(), self.menus.toggles, session.undo.undo)
        self._may_close_unsaved = False
        self._may_drop_actions = False
        self._has_painted = False
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 360)
        self._restore_geometry()
        session.documents.conflicted.connect(
            partial(other_versions.tell_of_conflict, self, session)
        )
        session.documents.reloaded.connect(partial(other_versions.tell_of_reload, self, session))
        session.library.changed.connect(partial(opening.note_copies, self, session))
        session.navigator.message.connect(self.message.say)
        session.undo.changed.connect(self.message.withdraw_undo)
        session.documents.edited.connect(self.message.withdraw_stale)
        session.rolls.rolled.connect(self.message.withdraw_stale)
        self.message.focus_released.connect(self.workspace.pages.setFocus)
        session.undo.changed.connect(self._show_title)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        session.navigator.seats_wanted.connect(self._show_phones)
        self._open_first_files(paths, reopens)

    def _restore_geometry(self) -> None:
        """Put the window where it last was, or else size it to suit the screen."""
        saved = QByteArray.fromBase64(self.session.preferences.settings.geometry.encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableGeometry()
            self.resize(min(1400, room.width() - 40), min(840, room.height() - 60))
            if room.height() < 900:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _open_first_files(self, paths: Sequence[Path], reopens: bool) -> None:
        """Open those files, or with none the last one used, or else show the welcome page."""
        last = self.session.preferences.settings.last_open
        reopening = reopens and not paths and bool(last) and os.path.lexists(last)
        opening.open_files(
            self, self.session, [Path(last)] if reopening else paths, review=not reopening
        )
        if self.session.navigator.document is None:
            self.workspace.show_latest()

    def open(self, paths: Sequence[Path]) -> None:
        """Open those files, as soon as no modal dialog is showing."""
        # A dialog is about the page beneath it, so that page stays until it closes.
        if QApplication.activeModalWidget():
            QTimer.singleShot(WAIT_FOR_DIALOG_MS, self, lambda: self.open(paths))
        else:
            opening.open_files(self, self.session, paths)

    def open_from_outside(self, paths: Sequence[Path]) -> None:
        """Bring the window to the front, and open files that another program handed over."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.open(paths)

    def event(self, event: QEvent) -> bool:
        """Pass an event on to Qt, laying out before a paint. The first paint finishes starting."""
        lay_out_before_painting(event)
        # What the first frame doesn't show waits for it, and so does listing a library of any size.
        if event.type() == QEvent.Type.Paint and not self._has_painted:
            self._has_painted = True
            QTimer.singleShot(0, self, self._finish_starting)
        return super().event(event)

    def _finish_starting(self) -> None:
        """Fill the menus, list the library, restore the player screen and offer unfinished work."""
        QApplication.setWindowIcon(QtGui.QIcon("icons:keeper.svg"))
        self.workspace.finish_starting()
        self.menus.fill()
        self.session.library.look()
        if self.session.preferences.settings.projected:
            from keeper.ui.brightline.encounter import projection  # noqa: PLC0415

            projection.PlayerScreen.of(self, self.session).restore()
        if paths := drafts.draft_paths(self.session.library.root):
            from keeper.ui.library import unfinished  # noqa: PLC0415

            unfinished.offer_drafts(self, self.session, paths)
        opening.offer_rescued(self, self.session)

    def _show_phones(self, document: Document[Any] | None) -> None:
        from keeper.ui.seats.phones_dialog import show_phones  # noqa: PLC0415

        show_phones(self, self.session, document)

    def _apply_theme(self) -> None:
        settings = self.session.preferences.settings
        apply_theme(settings.theme, settings.text_percent)

    def _show_title(self) -> None:
        """Put the name of the document in sight in the window's title."""
        document = self.session.navigator.document
        name = marked_name(str(document.path), document.value.name) if document else ""
        # Qt takes a lone "[*]" for the place of its own mark for unsaved edits.
        self.setWindowTitle(f"{name} – Keeper".replace("[*]", "[*][*]") if name else "Keeper")

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Move the focus for Tab, or back unless `onward`, in Keeper's own order."""
        return tab_order.tab_onward(self.workspace, onward, self.message)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()) or event.mimeData().hasImage():
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        under = self.childAt(event.position().toPoint())
        on_library = under is not None and self.workspace.library.isAncestorOf(under)
        self.workspace.take_drop(event.mimeData(), on_library=on_library)

    def shut_down(self, status: int = 0) -> None:
        """Save what can be saved and exit with that status, without asking the user anything."""
        self.session.documents.save_all()
        if not any(each.unsaved for each in self.session.documents):
            self._may_drop_actions = True
            self.close()
        QApplication.exit(status)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Save everything and close, unless a conflict, a failed save or a roll needs the user."""

        def close_anyway() -> None:
            """Close the window after all, although some documents may be unsaved."""
            self._may_close_unsaved = True
            QTimer.singleShot(0, self, self.close)

        documents = self.session.documents
        paths = [each.path for each in documents]
        documents.save_all()
        if paths != [each.path for each in documents]:
            # Saving met another version and kept both. The user must hear of that.
            event.ignore()
            return
        if self.workspace.pages.unsettled and not (
            self._may_drop_actions or self._may_close_unsaved
        ):
            event.ignore()
            self._ask_about_actions()
            return
        self._may_drop_actions = False
        unsaved = [each for each in documents if each.unsaved]
        if unsaved and not self._may_close_unsaved:
            event.ignore()
            saving.when_saved(self, self.session, unsaved, close_anyway)
            return
        self._end_session()

    def _ask_about_actions(self) -> None:
        """Show the actions that quitting would lose, and ask whether to quit all the same."""

        def quit_anyway() -> None:
            self._may_drop_actions = True
            QTimer.singleShot(0, self, self.close)

        pages = self.workspace.pages.unsettled
        self.session.navigator.show(pages[0].document)
        lines = [
            f"{e.unsettled_action()}, in {e.document.value.name}, isn't applied." for e in pages
        ]
        dialog = Dialog(self, "An action isn't settled", 520)
        dialog.add(lines_card([*lines, "If you quit now, its rolls are lost and nothing lands."]))
        dialog.add_other("Quit without it", quit_anyway)
        dialog.add_buttons("Go back to it", cancel="")
        dialog.present()

    def _end_session(self) -> None:
        """Stop watching the disk, close every file and other window, and remember the geometry."""
        documents = self.session.documents
        self.session.navigator.quitting.emit()
        self.session.library.stop()
        documents.watch.stop()
        self.session.rolls.save_now()
        for document in documents:
            document.retire()
        # Another window, such as the player view, would otherwise keep Keeper running.
        for each in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if each.isWindow():
                each.hide()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.session.preferences.remember(geometry=geometry)
