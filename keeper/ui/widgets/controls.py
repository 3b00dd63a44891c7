"""Labels and buttons in Keeper's look. Whatever text they are given stays text."""

from __future__ import annotations

import html
from collections.abc import Callable
from textwrap import wrap
from typing import Literal, TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QCursor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolTip,
    QWidget,
)

from keeper.ui.widgets.theme import Type, metrics, set_type, text_width

Tone = Literal["", "muted", "bad", "good"]
ButtonLook = Literal[
    "", "primary", "small", "link", "chip", "harm", "quiet", "lit", "unlit", "bar", "open"
]
_ON_PURPOSE = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
W = TypeVar("W", bound=QWidget)


def as_tooltip(text: str) -> str:
    """Return text as a tooltip's markup, escaped so that it shows just as it is."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def as_caption(text: str) -> str:
    """Return text for a button or menu: on one line, with "&" doubled so it marks no shortcut."""
    return " ".join(text.replace("&", "&&").split())


def explain(widget: W, text: str) -> W:
    """Give a widget text for its tooltip and for screen readers, and return the widget."""
    if widget.accessibleDescription() != text:
        widget.setAccessibleDescription(text)
        widget.setToolTip(as_tooltip(text))
    return widget


def explain_on_focus(_: QWidget | None, now: QWidget | None) -> None:
    """Show the tooltip of a widget that has just taken the focus from the keyboard."""
    if now is None or not now.toolTip() or QApplication.mouseButtons():
        return
    by_keyboard = now.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    if by_keyboard and now.isVisible():
        # Below a number are usually more numbers to type, which the tooltip mustn't cover.
        is_number = isinstance(now, QSpinBox)
        corner = QPoint(now.width() + 4, -16) if is_number else QPoint(0, now.height() - 12)
        QToolTip.showText(now.mapToGlobal(corner), now.toolTip(), now)


def named(widget: W, name: str) -> W:
    """Give a widget its name for screen readers, and return the widget."""
    widget.setAccessibleName(name)
    return widget


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet selects by, and apply the style again."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            # Polishing restores the font that the widget first had, whatever the text size is now.
            has_own_font = widget.testAttribute(Qt.WidgetAttribute.WA_SetFont)
            font = widget.font()
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            if has_own_font:
                widget.setFont(font)


def allow(widget: QWidget, why_not: str, otherwise: str = "") -> None:
    """Enable a widget unless there is a reason not to, which then becomes its tooltip.

    `otherwise` is the tooltip while it is enabled.
    """
    widget.setEnabled(not why_not)
    explain(widget, why_not or otherwise)


class Text(QLabel):
    """A label that never reads its text as markup."""

    def __init__(
        self, text: str = "", kind: Type = "body", tone: Tone = "", *, wrap: bool = False
    ) -> None:
        super().__init__()
        self._kind: Type = kind
        self._tone: Tone = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        if kind != "body":
            set_type(self, kind)
        if wrap:
            self.setWordWrap(True)
            # One very long word must not push the window wider.
            self.setMinimumWidth(1)
        self.say(text, tone)

    def say(self, text: str, tone: Tone | None = None) -> None:
        """Show this text, and change the tone if one is given."""
        self._set_text(text)
        if tone is not None and tone != self._tone:
            self._tone = tone
            restyle(self, "tone", tone)

    def say_or_hide(self, text: str, tone: Tone | None = None) -> None:
        """Show this text, or hide the label if there is none."""
        self.say(text, tone)
        show_if(self, bool(text))

    def _set_text(self, text: str) -> None:
        self.setText(text)


class Elided(Text):
    """One line, cut short with an ellipsis where it doesn't fit."""

    whole = ""

    def _set_text(self, text: str) -> None:
        if text != self.whole:
            self.whole = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self._elide()

    def fitted(self) -> str:
        """Return as much of the text as fits."""
        if text_width(self._kind, self.whole) <= self.width():
            return self.whole
        return metrics(self._kind).elidedText(self.whole, Qt.TextElideMode.ElideRight, self.width())

    def _elide(self) -> None:
        """Show as much of the text as fits, with all of it in the tooltip if it is cut."""
        shown = self.fitted()
        explain(self, self.whole if shown != self.whole else "")
        self.setText(shown)

    def sizeHint(self) -> QSize:
        return QSize(text_width(self._kind, self.whole) + 2, metrics(self._kind).height())

    def minimumSizeHint(self) -> QSize:
        return QSize(20, metrics(self._kind).height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._elide()


def is_put_away(widget: QWidget) -> bool:
    """Return whether a widget is hidden on purpose, and not just waiting for its parent."""
    return widget.isHidden() and widget.testAttribute(_ON_PURPOSE)


def delete_with(owner: QWidget, widget: QWidget) -> None:
    """Have a widget that may never be put in a layout deleted with its owner.

    Otherwise Qt keeps its slots for ever, and they keep the owner's page and document.
    """
    owner.destroyed.connect(widget.deleteLater)


def show_if(widget: QWidget, wanted: bool) -> None:
    """Show or hide a widget. This is safe even before it has a parent."""
    parent = widget.parentWidget()
    if not wanted or (parent and (parent.isVisible() or is_put_away(widget))):
        widget.setVisible(wanted)
    elif parent is None:
        # Showing it now would flash it up as a window of its own.
        widget.setAttribute(_ON_PURPOSE, False)
    # Otherwise it comes with its parent. Showing it sooner would style it twice.


class _Button(QPushButton):
    """A button that Enter clicks, whether or not it is a dialog's default."""

    def leaveEvent(self, event: QEvent) -> None:
        """Take the highlight off, which Qt doesn't repaint for while a menu is open."""
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str,
    act: Callable[[], object] | None,
    look: ButtonLook = "",
    *,
    name: str = "",
    tip: str = "",
) -> QPushButton:
    """Return a button that calls `act`. `name` is for screen readers, if the text won't do."""
    made = _Button(as_caption(text))
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    made.setAccessibleName(name)
    if look:
        made.setProperty("look", look)
        set_type(made, "strong" if look == "primary" else "small")
    if act:
        made.clicked.connect(lambda: act())
    return explain(made, tip)


def wrap_caption(made: QPushButton, line_length: int) -> QPushButton:
    """Break a button's text into a few lines, which Qt never does, and return the button."""
    caption = made.text()
    if len(caption) > line_length:
        made.setAccessibleName(caption.replace("&&", "&"))
        made.setText("\n".join(wrap(caption, line_length, max_lines=4, placeholder="…")))
    return made


def wide(made: QPushButton) -> QPushButton:
    """Let a button fill the width that it is given, and return it."""
    made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return made


def add_item(
    menu: QMenu, text: str, act: Callable[[], object], *, why_not: str = "", tip: str = ""
) -> QAction:
    """Add a menu item that calls `act`. With `why_not`, it is disabled and says why."""
    action = menu.addAction(as_caption(f"{text} ({why_not})" if why_not else text))
    # Otherwise macOS would take a hero called Settings for its own menu item.
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setEnabled(not why_not)
    if tip:
        menu.setToolTipsVisible(True)
        action.setToolTip(as_tooltip(tip))
    action.triggered.connect(lambda: act())
    return action


def pop_up(anchor: QWidget, fill: Callable[[QMenu], object], *, at_pointer: bool = False) -> None:
    """Open a menu that `fill` fills, below the anchor or at the pointer."""
    # The window owns the menu, because one of its items may remove the anchor.
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    below = anchor.mapToGlobal(QPoint(0, min(anchor.height(), 60)))
    menu.popup(QCursor.pos() if at_pointer and anchor.underMouse() else below)


def menu_button(
    text: str, fill: Callable[[QMenu], object], look: ButtonLook = "", *, name: str = ""
) -> QPushButton:
    """Return a button that opens a menu, which `fill` fills afresh each time."""
    made: QPushButton = button(text, lambda: pop_up(made, fill), look, name=name)
    if not text.startswith("+") and look != "primary":
        made.setIcon(QtGui.QIcon("icons:down.svg"))
        made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    return made


def rolls_on_click(target: QAbstractButton, roll: Callable[[bool], object]) -> None:
    """Have a click call `roll`, telling it whether the user wants the options first.

    A right click, the Menu key, or Shift with Enter or a click asks for the options.
    """

    def clicked() -> None:
        roll(bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier))

    target.clicked.connect(clicked)
    target.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    target.customContextMenuRequested.connect(lambda: roll(True))
