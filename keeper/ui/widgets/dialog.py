"""Keeper's dialogs. None blocks: each takes what to do when it is accepted."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QSpinBox, QWidget

from keeper.core.record import LONGEST_NAME
from keeper.ui.widgets import tab_order
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, allow, button
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import Part, Scroll, boxed, column, lay_out_before_painting, put, row
from keeper.ui.widgets.theme import GAP, PAD, px


class Dialog(QDialog):
    """A title band, a body and a row of buttons. It deletes itself when it closes."""

    def __init__(self, parent: QWidget, title: str, width: int = 440, height: int = 0) -> None:
        super().__init__(parent.window())
        self._size = (px(width), px(height))
        self.title = Elided(title, "number")
        self.head = row((self.title, 1))
        self.head.setContentsMargins(PAD + 4, GAP, PAD, GAP)
        self.body = column(pad=PAD)
        self.foot = row(None)
        self.foot.setContentsMargins(PAD, 0, PAD, PAD)
        self.setLayout(column(boxed(self.head, "header"), (self.body, 1), self.foot, gap=0))
        # What takes the focus when the dialog is shown. See `present` for the default.
        self.first_focus: QWidget | None = None
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)

    def add(self, *parts: Part) -> None:
        """Add parts to the body, one below another."""
        put(self.body, *parts)

    def add_buttons(
        self, verb: str, act: Callable[[], object] | None = None, cancel: str = "Cancel"
    ) -> QPushButton:
        """Add Cancel and the main button, and return the main one.

        The main button closes the dialog before it calls `act`, so that `act` can open another.
        `verb` and `cancel` are the buttons' texts. An empty `cancel` leaves that button out.
        """

        def close_and_act() -> None:
            self.accept()
            if act:
                act()

        if cancel:
            self.foot.addWidget(button(cancel, self.reject))
        return self.add_main(verb, close_and_act)

    def add_other(self, verb: str, act: Callable[[], object]) -> QPushButton:
        """Add a button at the left that closes the dialog and calls `act`, and return it."""

        def close_and_act() -> None:
            self.accept()
            act()

        self.foot.insertWidget(0, made := button(verb, close_and_act))
        return made

    def add_main(self, verb: str, act: Callable[[], object]) -> QPushButton:
        """Add and return the default button, which calls `act` and leaves the dialog open."""
        main = button(verb, act, "primary")
        self.foot.addWidget(main)
        main.setDefault(True)
        return main

    def present(self, focus: QWidget | None = None, *, modal: bool = True) -> None:
        """Size the dialog to fit the screen and show it. This returns at once.

        The focus goes to `focus`, or else to `first_focus`, or else to the first field that can be
        typed in, or else to the default button.
        """
        focus = focus or self.first_focus
        room = self.screen().availableGeometry()
        width = min(self._size[0], room.width() - 20)
        height = self._size[1] or max(self.heightForWidth(width), self.minimumSizeHint().height())
        self.resize(width, min(height, room.height() - 50))
        if modal:
            self.open()
        else:
            self.show()
        if focus is None:
            focus = tab_order.first_typed_field(self)
            if isinstance(focus, QLineEdit):
                focus.selectAll()
        default = (each for each in self.findChildren(QPushButton) if each.isDefault())
        (focus or next(default, self)).setFocus()
        if isinstance(focus, QSpinBox):
            focus.selectAll()

    def event(self, event: QEvent) -> bool:
        lay_out_before_painting(event)
        return super().event(event)

    def focusNextPrevChild(self, onward: bool) -> bool:
        return tab_order.tab_onward(self, onward)


def lines_card(lines: Sequence[str], most_in_sight: int = 12) -> QWidget:
    """Return a card of lines of text, which scrolls if there are more than `most_in_sight`."""
    box = column(*(Text(line, wrap=True) for line in lines), gap=5, pad=PAD)
    if len(lines) <= most_in_sight:
        return CardFrame(box)
    scroll = Scroll(box, "Details")
    scroll.setMinimumHeight(px(24 * most_in_sight))
    return CardFrame(column(scroll))


def tell(parent: QWidget, title: str, *lines: str) -> Dialog:
    """Show a message with an OK button, and return its dialog."""
    dialog = Dialog(parent, title, 520)
    card = lines_card(lines)
    for each in card.findChildren(Text):
        each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.add(card)
    dialog.add_buttons("OK", cancel="")
    dialog.present()
    return dialog


def preview(
    parent: QWidget,
    title: str,
    about: str,
    changes: Sequence[str],
    act: Callable[[], object],
    *,
    verb: str = "",
) -> Dialog:
    """Show `about` over the changes, call `act` if the user confirms, and return the dialog.

    The main button says `verb`, or else the title. With no changes, there is only Close.
    """
    dialog = Dialog(parent, title)
    dialog.add(
        Text(about, tone="muted", wrap=True), lines_card(changes or ["Nothing will change."])
    )
    if changes:
        dialog.add_buttons(verb or title, act)
    else:
        dialog.add_buttons("Close", cancel="")
    dialog.present()
    return dialog


def ask_name(
    parent: QWidget, title: str, verb: str, name: str, act: Callable[[str], object]
) -> None:
    """Ask for a name, starting from `name`. The `verb` button gives it to `act`, never blank."""
    dialog = Dialog(parent, title)
    field = line_field("Name", "Name", most=LONGEST_NAME, text=name)
    dialog.add(field)
    main = dialog.add_buttons(verb, lambda: act(field.text().strip()))
    field.textChanged.connect(lambda text: allow(main, "" if text.strip() else "Type a name first"))
    field.textChanged.emit(name)
    field.selectAll()
    dialog.present(field)
