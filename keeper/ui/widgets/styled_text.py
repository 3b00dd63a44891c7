"""A label for a brief's words."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, Signal

from keeper.core.brief import Spans, plain
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.theme import Type, look, metrics

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_REDRAWN_BY = (QEvent.Type.PaletteChange, QEvent.Type.FocusIn, QEvent.Type.FocusOut)


class StyledText(Text):
    """Wrapping text with emphasis and links to the cast. Every word of it is escaped.

    With links it is one Tab stop: Left and Right choose one, and Enter follows it. `text()` gives
    the plain text.
    """

    cast_chosen = Signal(int)

    def __init__(self, spans: Spans, kind: Type = "body") -> None:
        self._spans = spans
        self._links = [at for at, span in enumerate(spans) if span.cast is not None]
        self._chosen = 0
        self._heights: dict[tuple[int, str], int] = {}
        super().__init__("", kind, wrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName(self.text())
        if self._links:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            names = ", ".join(spans[at].text for at in self._links)
            self.setAccessibleDescription(f"Links: {names}. Left and Right choose, Enter follows.")
        self.linkActivated.connect(self._follow)
        self._draw()

    def text(self) -> str:
        return plain(self._spans)

    def sizeHint(self) -> QSize:
        """Return one line's height. A layout gets the real one from `heightForWidth`.

        A label would lay its words out at several widths for this, and a brief has hundreds.
        """
        return QSize(1, metrics(self._kind).height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def heightForWidth(self, width: int) -> int:
        """Return the height of the words at that width, which are laid out once for each font."""
        key = width, self.font().key()
        if key not in self._heights:
            self._heights[key] = super().heightForWidth(width)
        return self._heights[key]

    def _markup_of(self, at: int) -> str:
        """Return the markup for the span at that place."""
        span = self._spans[at]
        made = html.escape(span.text)
        if span.bold:
            made = f"<b>{made}</b>"
        if span.italic:
            made = f"<i>{made}</i>"
        if span.cast is None:
            return made
        style = f"color: {look.colours.link}"
        if self.hasFocus() and at == self._links[self._chosen]:
            style += f"; background: {look.colours.accent_wash}"
        return f'<a href="{at}" style="{style}">{made}</a>'

    def _draw(self) -> None:
        words = "".join(map(self._markup_of, range(len(self._spans)))).replace("\n", "<br>")
        self.setText(f'<div style="white-space: pre-wrap; line-height: 115%">{words}</div>')

    def _follow(self, place: str | int) -> None:
        self.cast_chosen.emit(self._spans[int(place)].cast)

    def event(self, event: QEvent) -> bool:
        if self._links and event.type() in _REDRAWN_BY:
            self._draw()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        has_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if self._links and event.key() in _STEPS and not has_alt:
            self._chosen = (self._chosen + _STEPS[event.key()]) % len(self._links)
            self._draw()
            announce(self, self._spans[self._links[self._chosen]].text)
        elif self._links and event.key() in _OPENING_KEYS:
            self._follow(self._links[self._chosen])
        else:
            event.ignore()
