"""What the window shows when nothing is open."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QLabel, QWidget

from keeper.brightline.model.catalog import core
from keeper.core.appearance import COLOURS
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.icons import draw_emblem
from keeper.ui.widgets.layout import Flow, boxed, column, row
from keeper.ui.widgets.painted import Painted
from keeper.ui.widgets.theme import PAD, px, with_text_size


class _ArchetypeEmblems(Painted):
    """The ten archetypes' emblems, in a row."""

    def __init__(self) -> None:
        super().__init__("The ten archetypes", acts=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(48))

    def draw(self, painter: QPainter) -> None:
        archetypes = list(core().archetypes.values())
        step = self.width() / len(archetypes)
        side = min(self.height(), int(step) - 4)
        for at, each in enumerate(archetypes):
            draw_emblem(
                painter,
                QRect(round(at * step), 0, side, side),
                each.icon,
                COLOURS[each.colour or "steel"],
            )


def welcome_page(actions: Sequence[tuple[str, Callable[[], object]]]) -> QWidget:
    """Return the welcome page, with a button for each action. The first is the main one."""
    badge = QLabel()
    with_text_size(badge, lambda w: w.setPixmap(QIcon("icons:keeper.svg").pixmap(px(72))))
    buttons = [
        button(text, act, "primary" if at == 0 else "") for at, (text, act) in enumerate(actions)
    ]
    words = column(
        Text("Keeper", "huge"),
        Text("Your Brightline heroes, with every number worked out.", tone="muted", wrap=True),
        gap=0,
    )
    hint = "Everything saves by itself, and Undo takes back any change. You can drop a file here."
    card = boxed(
        column(
            row(badge, (words, 1), gap=16),
            _ArchetypeEmblems(),
            Flow(*buttons, gap=PAD),
            Text(hint, "small", "muted", wrap=True),
            gap=20,
            pad=28,
        ),
        "card",
    )
    with_text_size(card, lambda w: w.setMaximumWidth(px(560)))
    page = boxed(column(None, row(None, (card, 20), None), None, None, pad=PAD))
    page.setFocusProxy(buttons[0])
    return page
