"""Things to type in and choose from. The wheel changes none that lacks focus."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from keeper.ui.widgets.controls import as_caption
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_stroke, draw_text
from keeper.ui.widgets.theme import Type, font, metrics, px, with_text_size


class _LeaveShortcuts(QObject):
    """Keeps a field from taking the window's keys. On Linux it would use Ctrl+K to delete."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey
        if event.matches(keys.Undo) or event.matches(keys.Redo):
            own = isinstance(watched, QLineEdit) and watched.isUndoAvailable() and watched.text()
            asked = event.type() == QEvent.Type.ShortcutOverride
            return asked and bool(watched.property("in_document") or not own)
        # The press too, which reaches the field in a dialog, where these keys do nothing.
        letters = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)
        return event.key() in letters and event.modifiers() == Qt.KeyboardModifier.ControlModifier


def leave_shortcuts_on_focus(app: QApplication) -> None:
    """Only the field in use is watched, since a filter hears of every event."""
    watcher = _LeaveShortcuts(app)

    def follow(before: QWidget | None, now: QWidget | None) -> None:
        if before:
            before.removeEventFilter(watcher)
        if isinstance(now, QLineEdit | QPlainTextEdit | QSpinBox):
            now.installEventFilter(watcher)

    app.focusChanged.connect(follow)


def leave_undo_alone(field: QWidget) -> None:
    """The document's history covers typing too, so its fields must not keep Undo to themselves."""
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

    def _set_font(self) -> None:
        self.setFont(font(self._kind))
        # Under a style sheet, the field inside doesn't inherit a later change.
        if self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished) and (edit := self.lineEdit()):
            edit.setFont(font(self._kind))

    def show_value(self, value: int) -> None:
        """Without announcing it as the user's change."""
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
        """Past its limit, a number becomes the limit. Qt would drop the last digit typed."""
        if re.fullmatch("-?[0-9]+", text):
            held = min(max(int(text[:12]), min(0, self.minimum())), self.maximum())
            if held != int(text[:12]) and held >= self.minimum():
                return QValidator.State.Acceptable, str(held), len(str(held))
        return super().validate(text, place)

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        if edit := self.lineEdit():
            edit.deselect()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # The wheel is the page's, even just after a click here.
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        y, arm = self.height() / 2, px(7) / 2
        with QPainter(self) as painter:
            for x, limit in ((px(11), self.minimum()), (self.width() - px(11), self.maximum())):
                ink = "link" if self.isEnabled() and self.value() != limit else "edge"
                draw_stroke(painter, ink, 1.6, (x - arm, y), (x + arm, y))
            draw_stroke(painter, ink, 1.6, (x, y - arm), (x, y + arm))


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
    def __init__(
        self, name: str, options: Iterable[tuple[Any, str]] = (), value: Any = None
    ) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(18)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options, value)

    def offer(self, options: Iterable[tuple[Any, str]], value: Any = None) -> None:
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
        return self._values[self.currentIndex()] if self._values else None

    def show_value(self, value: Any) -> None:
        if value in self._values:
            self.blockSignals(True)
            self.setCurrentIndex(self._values.index(value))
            self.blockSignals(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(70), self.sizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def line_field(name: str, hint: str = "", *, most: int = 200, text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    made.setMaxLength(most)
    return made


def text_area(name: str, hint: str = "", lines: int = 5) -> QPlainTextEdit:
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
