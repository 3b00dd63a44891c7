"""What the GM is told of the questions that are with the players' phones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from keeper.ui.brightline.play.phone_link import PhoneLink
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPaintEvent


class _PhoneIcon(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, self.rect(), "mobile-screen", "link")


class PhoneLines(QWidget):
    """Shows what `lines` gives, afresh whenever a question changes. With none, it hides itself."""

    def __init__(self, link: PhoneLink, lines: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._lines = lines
        self._text = Text(wrap=True)
        icon = _PhoneIcon()
        with_text_size(icon, lambda each: each.setFixedSize(px(16), px(16)))
        self.setLayout(row(icon, (self._text, 1), gap=5))
        link.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        text = "\n".join(self._lines())
        if text and text != self._text.text():
            announce(self, text)
        self._text.say(text)
        show_if(self, bool(text))
