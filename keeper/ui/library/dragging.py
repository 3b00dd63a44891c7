"""Dragging library files: to a folder, or into an encounter."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# Marks a drag that began in Keeper. Only such a one moves files.
OURS = "application/x-keeper-files"


def dragged(paths: Sequence[str]) -> QMimeData:
    """Return the data for a drag of these files, marked as having begun in Keeper."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(each) for each in paths])
    data.setData(OURS, b"1")
    return data


def start_drag(source: QWidget, paths: Sequence[str]) -> None:
    """Drag these files from a widget, as a copy, and return once the drag has ended."""
    drag = QDrag(source)
    drag.setMimeData(dragged(paths))
    # A copy as far as any other program is concerned, so that none takes a file away.
    drag.exec(Qt.DropAction.CopyAction)
