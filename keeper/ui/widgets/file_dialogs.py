"""The system's dialogs for choosing a file or a folder."""

from __future__ import annotations

from pathlib import Path

from PySide6 import QtWidgets


def pick_files(parent: QtWidgets.QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    names, _ = QtWidgets.QFileDialog.getOpenFileNames(parent.window(), title, str(folder), kinds)
    return [Path(name) for name in names]


def pick_folder(parent: QtWidgets.QWidget, title: str, folder: Path) -> Path | None:
    name = QtWidgets.QFileDialog.getExistingDirectory(parent.window(), title, str(folder))
    return Path(name) if name else None


def pick_new_file(
    parent: QtWidgets.QWidget, title: str, suggestion: Path, kinds: str
) -> Path | None:
    """The system's dialog asks before it names an existing file."""
    name, _ = QtWidgets.QFileDialog.getSaveFileName(parent.window(), title, str(suggestion), kinds)
    if not name or name.lower().endswith(suggestion.suffix):
        return Path(name) if name else None
    # It did not ask about the name with its ending added, so that one must be free.
    path, count = Path(name + suggestion.suffix), 1
    while path.exists():
        count += 1
        path = Path(f"{name} {count}{suggestion.suffix}")
    return path
