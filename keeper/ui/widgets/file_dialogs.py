"""The system's dialogs for choosing a file or a folder."""

from __future__ import annotations

from pathlib import Path

from PySide6 import QtWidgets


def pick_files(parent: QtWidgets.QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    """Ask for files to open, and return them. `kinds` is Qt's filter of endings."""
    names, _ = QtWidgets.QFileDialog.getOpenFileNames(parent.window(), title, str(folder), kinds)
    return [Path(name) for name in names]


def pick_folder(parent: QtWidgets.QWidget, title: str, folder: Path) -> Path | None:
    """Ask for a folder, and return it, or None if the user cancels."""
    name = QtWidgets.QFileDialog.getExistingDirectory(parent.window(), title, str(folder))
    return Path(name) if name else None


def pick_new_file(
    parent: QtWidgets.QWidget, title: str, suggestion: Path, kinds: str
) -> Path | None:
    """Ask where to save, and return a path with the suggestion's ending, or None.

    It is an existing file only if the user has agreed to replace that.
    """
    name, _ = QtWidgets.QFileDialog.getSaveFileName(parent.window(), title, str(suggestion), kinds)
    if not name:
        return None
    if name.lower().endswith(suggestion.suffix):
        return Path(name)
    # The dialog did not ask about the name with its ending added, so that one must be free.
    path = Path(name + suggestion.suffix)
    count = 1
    while path.exists():
        count += 1
        path = Path(f"{name} {count}{suggestion.suffix}")
    return path
