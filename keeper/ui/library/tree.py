"""The library tree, as it is drawn."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QTreeView,
)

from keeper.core.words import dotted
from keeper.storage.summaries import Summary
from keeper.ui.library.dragging import OURS, start_drag
from keeper.ui.library.tree_model import BESTIARY, ELSEWHERE, PATH, TreeModel
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import as_tooltip
from keeper.ui.widgets.icons import draw_emblem, draw_icon
from keeper.ui.widgets.list_model import Index
from keeper.ui.widgets.painted import draw_box, draw_text
from keeper.ui.widgets.portrait_button import dropped_paths
from keeper.ui.widgets.theme import Type, px, with_text_size

MOST_FOLDERS_REMEMBERED = 200
ADVENTURE_ICON = "map"


class _Delegate(QStyledItemDelegate):
    """Draws a row of the library's tree: its icon, title and detail."""

    def __init__(self, tree: LibraryTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(60), px(26))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary = self._tree.summary_at(index)
        is_heading = summary.is_folder and not index.parent().isValid()
        campaign = self._tree.files.campaign_at(summary.path) if summary.is_folder else None
        area = QRect(option.rect).adjusted(5, 0, -3, 0)
        painter.save()
        self._draw_background(painter, option, summary)
        is_adventure = summary.path in self._tree.files.scene_places
        if campaign or is_adventure or not is_heading:
            icon = ADVENTURE_ICON if is_adventure else (campaign or summary).icon
            self._draw_icon(painter, area, summary, icon)
            area.adjust(px(25), 0, 0, 0)
        self._draw_words(painter, area, summary, is_heading)
        painter.restore()

    def _draw_background(
        self, painter: QPainter, option: QStyleOptionViewItem, summary: Summary
    ) -> None:
        """Fill a selected row, and outline one that has the focus or would take a drop."""
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, option.rect, "accent_wash")
        if option.state & QStyle.StateFlag.State_HasFocus or summary.path == self._tree.drop_target:
            draw_box(painter, option.rect, line="focus")

    def _draw_icon(self, painter: QPainter, area: QRect, summary: Summary, icon: str) -> None:
        place = QRect(area.left(), area.center().y() - px(9), px(20), px(20))
        if summary.badge:
            draw_emblem(painter, place, icon, summary.badge.colour)
        else:
            draw_icon(painter, place, icon, "bad" if summary.fault else "muted", 0.7)

    def _draw_words(
        self, painter: QPainter, area: QRect, summary: Summary, is_heading: bool
    ) -> None:
        """Draw a row's title, and then its detail if there is room."""
        kind: Type = "body"
        if is_heading:
            kind = "heading"
        elif self._tree.is_open(summary):
            kind = "strong"
        ink = "text"
        if summary.fault:
            ink = "bad"
        elif summary.is_copy:
            # A long name can push a copy's mark out of sight, so its colour tells too.
            ink = "muted"
        took = draw_text(painter, area, summary.title, kind, ink)
        if area.width() - took > px(28):
            detail = self._tree.detail_of(summary)
            draw_text(painter, area.adjusted(took + 5, 0, 0, 0), detail, "small", "muted")


class LibraryTree(QTreeView):
    """The side panel's tree of folders and files, which can be dragged between folders."""

    chosen = Signal(object)
    # Paths, and the folder that they were dropped on.
    dropped = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._marked = ""
        self._stale = False
        self.drop_target = ""
        self.files = TreeModel(session, self)
        self.setAccessibleName("Library")
        self.setModel(self.files)
        self.setItemDelegate(_Delegate(self))
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        with_text_size(self, lambda w: w.setIndentation(px(14)))
        with_text_size(self, QTreeView.doItemsLayout)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("keeps_focus", True)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setAutoExpandDelay(600)
        self.clicked.connect(self._choose)
        self.expandToDepth(0)
        self._to_open = set(session.preferences.settings.open_folders)
        self.expanded.connect(self._fill_folder)
        self.expanded.connect(lambda index: self._remember_expanded(index, True))
        self.collapsed.connect(lambda index: self._remember_expanded(index, False))
        session.library.settled.connect(self._reopen_folders)
        self.files.scenes_moved.connect(self._mark_again)
        self.files.top_added.connect(self.expand)
        session.library.changed.connect(self._library_changed)
        session.library.settled.connect(self._recount)
        session.documents.changed.connect(self._repaint)

    def summary_at(self, index: Index) -> Summary:
        return self.files.summaries[index.data(PATH)]

    def detail_of(self, summary: Summary) -> str:
        """Return the small text after a row's title, which may be "".

        A folder has its count of files, or "can't be read". A pack that is switched off has "off",
        a copy has nothing, a file outside the library has its file name, and any other file has its
        summary's detail.
        """
        if self.files.is_outside(summary):
            return Path(summary.path).name
        if summary.is_folder and summary.fault:
            return "can't be read"
        if summary.is_folder:
            return str(self.files.count_in(summary.path) or "")
        packs_off = self._session.preferences.settings.packs_off
        if summary.category == "pack" and summary.id in packs_off:
            return "off"
        return "" if summary.is_copy else summary.detail

    def is_open(self, summary: Summary) -> bool:
        """Return whether a row's file, or its folder's campaign, is an open document."""
        path = (self.files.campaign_at(summary.path) or summary).path
        return any(str(each.path) == path for each in self._session.documents)

    def _choose(self, index: QModelIndex) -> None:
        """Emit `chosen` for a row, unless several rows are selected."""
        if index.isValid() and len(self.selectionModel().selectedRows()) <= 1:
            self.chosen.emit(self.summary_at(index))

    def _repaint(self) -> None:
        self.viewport().update()

    def _recount(self) -> None:
        """Count each folder's files again, if the library has changed since they were counted."""
        if self._stale:
            self._stale = False
            self.files.recount()
            self.viewport().update()

    def _fill_folder(self, index: QModelIndex) -> None:
        """Add the rows of a folder that has just been expanded."""
        path = index.data(PATH)
        # Later, because the view is in the middle of laying that folder out.
        QTimer.singleShot(0, self, lambda: self.files.open_folder(path))

    def _remember_expanded(self, index: QModelIndex, is_open: bool) -> None:
        """Save in the settings whether a subfolder is expanded, for the next start."""
        if index.parent().isValid():
            path = index.data(PATH)
            preferences = self._session.preferences
            others = [each for each in preferences.settings.open_folders if each != path]
            folders = others[-MOST_FOLDERS_REMEMBERED:]
            if is_open:
                folders.append(path)
            preferences.remember(open_folders=sorted(folders))

    def _reopen_folders(self) -> None:
        """Expand the folders that were expanded when Keeper last closed."""
        for path in sorted(self._to_open):
            if (index := self.files.index_of(path)).isValid():
                self.files.open_folder(path)
                self.expand(index)
        self._to_open.clear()

    def mark(self, path: str) -> None:
        """Select a path's row and scroll to it, now or when the library's listing reaches it.

        Until it has a row, nothing is selected.
        """
        if path == self._marked == "":
            return
        self._marked = path
        if (index := self.files.index_of(path)).isValid():
            self.setCurrentIndex(index)
            self.scrollTo(index)
        else:
            self.clearSelection()

    def _mark_again(self) -> None:
        """Select the marked row if it has lost the selection."""
        if not self.selectionModel().hasSelection():
            self.mark(self._marked)

    def _library_changed(self, found: list[Summary]) -> None:
        """Mark the counts as out of date, and select the marked file if it has just been listed."""
        self._stale = True
        several = len(self.selectionModel().selectedRows()) > 1
        marked = (self._marked, self.files.row_for(self._marked))
        if not several and any(each.path in marked for each in found):
            self.mark(self._marked)

    @property
    def selected(self) -> list[Summary]:
        """The selected files and folders, without the rows that aren't on disk."""
        found = map(self.summary_at, self.selectionModel().selectedRows())
        return [each for each in found if each.path not in (BESTIARY, ELSEWHERE)]

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.selected:
            start_drag(self, [each.path for each in self.selected])

    def _folder_at(self, event: QDropEvent) -> Path | None:
        """Return the folder that would take a drop: the row's, or on no row the library's own.

        Return None if the row is outside the library.
        """
        if not (index := self.indexAt(event.position().toPoint())).isValid():
            return self._session.library.root
        summary = self.summary_at(index)
        folder = Path(summary.path) if summary.is_folder else Path(summary.path).parent
        return folder if folder.is_relative_to(self._session.library.root) else None

    def _outline_drop_target(self, folder: Path | None) -> None:
        self.drop_target = str(folder or "")
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept only a drag that began in Keeper."""
        # Anything else is left to the window, which opens it.
        event.setAccepted(event.mimeData().hasFormat(OURS))
        if event.isAccepted():
            self.setState(QTreeView.State.DraggingState)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        self._outline_drop_target(folder := self._folder_at(event))
        event.setAccepted(folder is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._outline_drop_target(None)

    def dropEvent(self, event: QDropEvent) -> None:
        """Emit `dropped` with the paths and the library folder that takes them, if any does."""
        self.setState(QTreeView.State.NoState)
        self._outline_drop_target(None)
        if folder := self._folder_at(event):
            event.accept()
            self.dropped.emit(dropped_paths(event.mimeData()), folder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Choose the current row on Enter, and leave other keys to Qt."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _tooltip_for(self, index: QModelIndex) -> str:
        """Return a row's title, its fault or detail, and its file's name."""
        if not index.isValid():
            return ""
        summary = self.summary_at(index)
        file = Path(summary.path).name if summary.opens else ""
        detail = "Campaign" if self.files.campaign_at(summary.path) else summary.detail
        return dotted(summary.title, summary.fault or detail, file)

    def viewportEvent(self, event: QEvent) -> bool:
        """Show the tooltip of the row under the pointer, as plain text."""
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            text = self._tooltip_for(self.indexAt(event.pos()))
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)
