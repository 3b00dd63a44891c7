"""The field in which a brief is typed."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QFont,
    QKeyEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from keeper.core.brief import parse, read_line
from keeper.core.brief_edits import Writing, with_new_line, with_pasted
from keeper.core.comparison import shared_length
from keeper.ui.widgets.fields import leave_undo_alone
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.portrait_button import dropped_paths, holds_picture
from keeper.ui.widgets.theme import colour

_WASHES = {"read-aloud": "accent_wash", "secret": "link_wash", "picture": "tile"}
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_ITALIC = re.compile(r"(?<![*\\])\*[^*]+\*(?!\*)")
_LINK = re.compile(r"\[[^\[\]]+\]\(cast:[0-9]+\)")
_SIGNS = re.compile(r"\*+|\\|\[@|\]\([\w:.]+\)")
_TYPING = "typing the brief"


def _qt_length(text: str) -> int:
    """Return a text's length as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _index_in(text: str, position: int) -> int:
    """Return the index in a text of one of Qt's positions."""
    units = text.encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))


def is_picture_to_add(data: QMimeData) -> bool:
    """Return whether this is a picture, and not text that comes with a picture of itself."""
    return holds_picture(data) and (data.hasUrls() or not data.hasText())


class _Highlighter(QSyntaxHighlighter):
    """Shows each line in its own style, with the marks that give it faint."""

    def highlightBlock(self, text: str) -> None:
        line = read_line(text)
        base = QTextCharFormat()
        if line.kind in _WASHES:
            base.setBackground(colour(_WASHES[line.kind]))
        if line.kind == "heading":
            base.setFontWeight(QFont.Weight.Bold)
        self.setFormat(0, _qt_length(text), base)
        bold, italic, link, faint = (QTextCharFormat(base) for _ in range(4))
        bold.setFontWeight(QFont.Weight.Bold)
        italic.setFontItalic(True)
        link.setForeground(colour("link"))
        faint.setForeground(colour("muted"))
        for pattern, style in ((_BOLD, bold), (_ITALIC, italic), (_LINK, link), (_SIGNS, faint)):
            for found in pattern.finditer(text):
                self.setFormat(_qt_length(text[: found.start()]), _qt_length(found[0]), style)
        self.setFormat(0, len(line.mark), faint)


class BriefField(QPlainTextEdit):
    """An encounter's brief as text. Each keystroke is an edit of the encounter."""

    picture_pasted = Signal(QMimeData)

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        # The brief as it was when this field last showed it or stored it.
        self._shown = ""
        self._is_replacing = False
        self._highlighter = _Highlighter(self.document())
        self.setAccessibleName("Brief's text")
        self.setPlaceholderText("Type here. The buttons above work on the line or the selection.")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        leave_undo_alone(self)
        form.watch(self._show_outside_change)
        self.textChanged.connect(self._store_typing)

    @property
    def writing(self) -> Writing:
        """The text and its selection."""
        text, cursor = self.toPlainText(), self.textCursor()
        ends = (cursor.selectionStart(), cursor.selectionEnd())
        return Writing(text, *(_index_in(text, each) for each in ends))

    def change(self, name: str, edit: Callable[[Writing], Writing], run: str = "") -> None:
        """Edit the text and its selection, as an undo step with that name."""
        text, start, end = edit(self.writing)
        self._replace_text(text)
        cursor = self.textCursor()
        cursor.setPosition(_qt_length(text[:start]))
        cursor.setPosition(_qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        self._store(name, run)
        if self.toPlainText() == text:
            self.setTextCursor(cursor)
        self.setFocus()

    def go_to_block(self, index: int) -> None:
        """Put the cursor at the end of the first line of one of the brief's blocks."""
        lines = self.toPlainText().split("\n")
        at = bisect(range(len(lines)), index, key=lambda n: len(parse("\n".join(lines[: n + 1]))))
        cursor = self.textCursor()
        cursor.setPosition(_qt_length("\n".join(lines[: at + 1])))
        self.setTextCursor(cursor)

    def _replace_text(self, new: str) -> None:
        """Replace only the part that differs, so that the cursor and the scroll bar stay put."""
        old = self.toPlainText()
        start = shared_length(old, new)
        tail = shared_length(reversed(old[start:]), reversed(new[start:]))
        cursor = QTextCursor(self.document())
        cursor.setPosition(_qt_length(old[:start]))
        cursor.setPosition(_qt_length(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        self._is_replacing = True
        cursor.insertText(new[start : len(new) - tail])
        self._is_replacing = False

    def _show_outside_change(self) -> None:
        """Show the brief if something other than this field has changed it, or refused an edit."""
        text = self._form.read().brief_text
        if text != self._shown:
            self._shown = text
            self._replace_text("\n".join(re.split(r"\r\n?|\n", text)))

    def _store_typing(self) -> None:
        if not self._is_replacing:
            self._store("Change the brief", _TYPING)

    def _store(self, name: str, run: str) -> None:
        """Make the field's text the brief, and put the text back if that is refused."""
        text = self._shown = self.toPlainText()
        self._form.apply(name, lambda encounter: encounter.with_brief(text), run)
        self._show_outside_change()

    def changeEvent(self, event: QEvent) -> None:
        """Take up a new theme's colours."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            # Qt reports new colours as a change to the text.
            self._is_replacing = True
            self._highlighter.rehighlight()
            self._is_replacing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.change("Change the brief", with_new_line, _TYPING)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Leave files and pictures to the tab and the window, which never move the original."""
        if dropped_paths(event.mimeData()) or is_picture_to_add(event.mimeData()):
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or holds_picture(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if is_picture_to_add(source):
            self.picture_pasted.emit(source)
        elif source.hasText():
            self.change("Paste", lambda writing: with_pasted(writing, source.text()))
