"""Things to type in and choose from. The wheel, Page Up and Page Down change none of them."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QWidget,
)

from keeper.ui.widgets.controls import as_caption
from keeper.ui.widgets.keys import PAGE_KEYS
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_stroke, draw_text
from keeper.ui.widgets.theme import Type, font, metrics, px, with_text_size

# A number this long is past any limit, so the rest of it needn't be read.
MOST_DIGITS = 12


def _undoes_own_typing(field: QObject) -> bool:
    """Return whether Undo belongs to this field: it has typing that no document knows of."""
    if field.property("in_document") or not isinstance(field, QLineEdit):
        return False
    return field.isUndoAvailable() and bool(field.text())


class _LeaveShortcuts(QObject):
    """Keeps a field from taking the window's keys. On Linux it would use Ctrl+K to delete."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep Ctrl+D, E and K from the field, and Undo and Redo unless it has typing to undo."""
        if not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey
        if event.matches(keys.Undo) or event.matches(keys.Redo):
            return event.type() == QEvent.Type.ShortcutOverride and not _undoes_own_typing(watched)
        # The key press is stopped too. It reaches a field in a dialog, where these keys do nothing.
        letters = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)
        return event.key() in letters and event.modifiers() == Qt.KeyboardModifier.ControlModifier


def leave_shortcuts_on_focus(app: QApplication) -> None:
    """Keep whichever field has the focus from taking the window's shortcuts.

    Only that field is watched, since a filter hears of every event.
    """
    watcher = _LeaveShortcuts(app)

    def move_filter(before: QWidget | None, now: QWidget | None) -> None:
        """Stop watching the widget that lost the focus, and watch the field that took it."""
        if before:
            before.removeEventFilter(watcher)
        if isinstance(now, QLineEdit | QPlainTextEdit | QSpinBox):
            now.installEventFilter(watcher)

    app.focusChanged.connect(move_filter)


def leave_undo_alone(field: QWidget) -> None:
    """Mark a field as part of a document, so that Undo in it goes to the document."""
    field.setProperty("in_document", True)


class Stepper(QSpinBox):
    """A number between − and +."""

    def __init__(
        self, name: str, low: int, high: int, value: int = 0, kind: Type = "strong"
    ) -> None:
        super().__init__()
        self._kind = kind
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        with_text_size(self, Stepper._set_font)
        self.setAlignment(CENTRE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if edit := self.lineEdit():
            # The field would put a caret beside the number, so that typing 4 by a 0 gave 40.
            edit.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select the number, so that typing replaces it."""
        super().focusInEvent(event)
        self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Select the number, or step it if the click is on − or +."""
        self.selectAll()
        super().mousePressEvent(event)

    def _set_font(self) -> None:
        self.setFont(font(self._kind))
        # Under a style sheet, the field inside doesn't inherit a later change.
        if self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished) and (edit := self.lineEdit()):
            edit.setFont(font(self._kind))

    def show_value(self, value: int) -> None:
        """Show a value without signalling it as the user's change."""
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def sizeHint(self) -> QSize:
        measure = metrics(self._kind)
        digits = max(3 if self._kind == "strong" else 2, len(str(self.maximum())))
        width = measure.horizontalAdvance("0" * digits) + 2 * px(18) + 8
        return QSize(width, max(px(24), measure.height() + 2))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        """Turn a number that is past a limit into that limit. Qt would drop its last digit."""
        if re.fullmatch("-?[0-9]+", text):
            typed = int(text[:MOST_DIGITS])
            held = min(max(typed, min(0, self.minimum())), self.maximum())
            if held != typed and held >= self.minimum():
                return QValidator.State.Acceptable, str(held), len(str(held))
        return super().validate(text, place)

    def stepBy(self, steps: int) -> None:
        """Step the number, without leaving its text selected."""
        super().stepBy(steps)
        if edit := self.lineEdit():
            edit.deselect()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Page Up and Page Down, so that they scroll the page and change no value."""
        if event.key() in PAGE_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # The wheel scrolls the page, even just after a click here.
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        y = self.height() / 2
        arm = px(7) / 2
        minus_x, plus_x = px(11), self.width() - px(11)
        minus_ink, plus_ink = self._sign_ink(self.minimum()), self._sign_ink(self.maximum())
        with QPainter(self) as painter:
            draw_stroke(painter, minus_ink, 1.6, (minus_x - arm, y), (minus_x + arm, y))
            draw_stroke(painter, plus_ink, 1.6, (plus_x - arm, y), (plus_x + arm, y))
            draw_stroke(painter, plus_ink, 1.6, (plus_x, y - arm), (plus_x, y + arm))

    def _sign_ink(self, limit: int) -> str:
        """Return the colour of the sign that steps towards this limit: pale if it can't."""
        return "link" if self.isEnabled() and self.value() != limit else "edge"


class StepperTile(QFrame):
    """A tile whose number can be changed."""

    def __init__(self, stepper: Stepper, least: int = 0) -> None:
        super().__init__()
        self.stepper = stepper
        stepper.setProperty("look", "bare")
        with_text_size(stepper, lambda w: w.setFixedHeight(px(30)))
        stepper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box = column(None, stepper, gap=0)
        box.setContentsMargins(0, 0, 0, 3)
        self.setLayout(box)
        with_text_size(self, lambda w: w.setFixedHeight(px(50)))
        with_text_size(
            self, lambda w: w.setMinimumWidth(max(px(least), w.stepper.sizeHint().width()))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), "tile")
            caption = QRect(0, 2, self.width(), px(17))
            draw_text(
                painter, caption, self.stepper.accessibleName(), "small", "muted", align=CENTRE
            )


class Choice(QComboBox):
    """A drop-down list of values, each with the text that stands for it."""

    def __init__(
        self, name: str, options: Iterable[tuple[Any, str]] = (), value: Any = None
    ) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        if sys.platform != "win32":
            # Elsewhere, Qt gives screen readers the chosen option in place of the name.
            self.setAccessibleDescription(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(18)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options, value)

    def offer(self, options: Iterable[tuple[Any, str]], value: Any = None) -> None:
        """Replace the options, and choose `value` if it is one of them. Nothing is signalled."""
        pairs = list(options)
        self._values = [each for each, _ in pairs]
        self.blockSignals(True)
        self.clear()
        self.addItems([text for _, text in pairs])
        self.blockSignals(False)
        self.setMinimumContentsLength(min(16, max((len(text) for _, text in pairs), default=4)))
        self.show_value(value)

    @property
    def value(self) -> Any:
        """The value that is chosen, or None if there are no options."""
        return self._values[self.currentIndex()] if self._values else None

    def show_value(self, value: Any) -> None:
        """Choose a value, if it is on offer, without signalling it as the user's change."""
        if value in self._values:
            self.blockSignals(True)
            self.setCurrentIndex(self._values.index(value))
            self.blockSignals(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(70), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Page Up and Page Down, so that they scroll the page and change no value."""
        if event.key() in PAGE_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Slider(QSlider):
    """A number that is dragged along a line."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Page Up and Page Down, so that they scroll the page and change no value."""
        if event.key() in PAGE_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def line_field(name: str, hint: str = "", *, most: int = 200, text: str = "") -> QLineEdit:
    """Return a field for one line of at most `most` characters, which shows `hint` while empty.

    `name` is for screen readers.
    """
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    made.setMaxLength(most)
    return made


def text_area(name: str, hint: str = "", lines: int = 5) -> QPlainTextEdit:
    """Return a field that is `lines` tall. With 0, it takes the room that it is given."""
    made = QPlainTextEdit()
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    made.setTabChangesFocus(True)
    if lines:
        with_text_size(made, lambda w: w.setFixedHeight(metrics("body").lineSpacing() * lines + 18))
    return made


def tick_box(text: str, ticked: bool = False) -> QCheckBox:
    made = QCheckBox(as_caption(text))
    made.setChecked(ticked)
    return made
