"""The text of the Log tab."""

from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from keeper.brightline.model.encounter import Logged, text_of_log


def _added_to(old: tuple[Logged, ...], new: tuple[Logged, ...]) -> tuple[Logged, ...] | None:
    """Return the entries that `new` adds, or None unless the rest of it is the end of `old`."""
    if not old:
        return None
    kept = next((at for at in range(len(new), 0, -1) if new[at - 1] is old[-1]), 0)
    return new[kept:] if kept and new[:kept] == old[-kept:] else None


def _lines_of(entries: tuple[Logged, ...]) -> list[str]:
    # The last line counts even if it is empty.
    return f"{text_of_log(entries)}\n".splitlines()


class LogText(QPlainTextEdit):
    """Shows a fight's log. It adds only what is new, as a full one is slow to lay out again."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("Log")
        self.setPlaceholderText("Rolls and turns are recorded here once the fight starts.")
        self._shown: tuple[Logged, ...] = ()

    def show_log(self, log: tuple[Logged, ...]) -> None:
        """Show the log, scrolled to its end."""
        added, self._shown = _added_to(self._shown, log), log
        if added is None:
            self.setPlainText("\n".join(_lines_of(log)))
        elif added:
            self.appendPlainText("\n".join(_lines_of(added)))
        if added is not None:
            # This drops the lines that a full log has lost from its start.
            self.setMaximumBlockCount(len(_lines_of(log)))
            self.setMaximumBlockCount(0)
        self._go_to_end()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._go_to_end()

    def _go_to_end(self) -> None:
        # Qt scrolls back to the cursor when the text is next shown.
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
