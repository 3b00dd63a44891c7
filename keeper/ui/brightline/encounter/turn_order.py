"""The turn order, as a card for each combatant or squad."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QStyle, QStyledItemDelegate

from keeper.brightline.model.encounter import Encounter
from keeper.core.words import dotted, number
from keeper.ui.brightline.encounter.lines import Line, draw_face, draw_name
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.session.document import Document
from keeper.ui.session.navigator import Navigator
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.painted import RIGHT, draw_box, draw_text
from keeper.ui.widgets.table import Column, Table
from keeper.ui.widgets.theme import GAP, colour, font, metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter, QResizeEvent
    from PySide6.QtWidgets import QStyleOptionViewItem

    from keeper.ui.widgets.list_model import Index

ROW_HEIGHT, PORTRAIT, STAR, PHONE = 49, 32, 12, 13
BETWEEN_CARDS = 4
# More Shine than this is one star and a number.
MOST_STARS = 3


def _spoken(line: Line, has_phone: bool) -> str:
    """Return all that a card shows, as one line."""
    initiative = line.combatant.initiative
    return dotted(
        line.name,
        line.note,
        "On their phone" if has_phone else "",
        line.harm,
        f"Shine {line.shine}" if line.shine else "",
        "" if initiative is None else f"Initiative {number(initiative)}",
    )


def _harm_room(card: QRect) -> QRect:
    """Return the part of a card for harm and conditions, below the name and the note."""
    return card.adjusted(px(PORTRAIT + 14), px(38), -GAP, 0)


def _draw_shine(painter: QPainter, area: QRect, shine: int) -> int:
    """Draw Shine as stars at the right of the area, and return the width that it took."""
    took = 0
    if shine > MOST_STARS:
        took = draw_text(painter, area, str(shine), "small", "text", align=RIGHT)
    for _ in range(1 if took else shine):
        took += px(STAR)
        top = area.center().y() - px(STAR) // 2 + 1
        draw_star(painter, QRect(area.right() - took, top, px(STAR), px(STAR)), "accent_line")
    return took


class _CardDelegate(QStyledItemDelegate):
    """Draws each row of the turn order as a card."""

    def __init__(self, view: TurnOrder) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        line = view.rows[index.row()]
        card = option.rect.adjusted(0, 0, 0, -BETWEEN_CARDS)
        outline = "line"
        if option.state & QStyle.StateFlag.State_Selected:
            outline = "accent_line"
        if view.hasFocus() and view.currentIndex().row() == index.row():
            outline = "focus"
        painter.save()
        painter.fillRect(option.rect, colour(view.ground))
        fill = "accent_wash" if line.has_turn else "card"
        draw_box(painter, card, fill, outline, width=1 if outline == "line" else 2)
        self._draw_content(painter, card, line)
        painter.restore()

    def _draw_content(self, painter: QPainter, card: QRect, line: Line) -> None:
        """Draw the portrait, Initiative, name, Shine, note and harm."""
        face = QRect(card.left() + px(7), card.top() + px(6), px(PORTRAIT), px(PORTRAIT))
        draw_face(painter, face, line)
        top = QRect(face.right() + px(8), card.top() + px(4), 0, px(20))
        top.setRight(card.right() - GAP)
        below = top.translated(0, px(17))
        if (initiative := line.combatant.initiative) is not None:
            took = draw_text(painter, top, number(initiative), "figure", line.ink, align=RIGHT)
            top.adjust(0, 0, -took - GAP, 0)
        if self._view.has_phone(line):
            mark = QRect(top.right() - px(PHONE), top.top() + px(4), px(PHONE), px(PHONE))
            draw_icon(painter, mark, "mobile-screen-button", "link")
            top.setRight(mark.left())
        draw_name(painter, top, line)
        below.adjust(0, 0, -_draw_shine(painter, below.translated(0, px(2)), line.shine), 0)
        ink = "link" if line.why_unseen or line.is_next else "muted"
        draw_text(painter, below, line.note, "small", ink)
        if harm := line.harm:
            painter.setFont(font("small"))
            painter.setPen(colour("bad"))
            painter.drawText(_harm_room(card), Qt.TextFlag.TextWordWrap, harm)


class TurnOrder(Table[Line]):
    """A list of everyone who takes turns, in their order."""

    ground = "page"

    def __init__(self, navigator: Navigator, document: Document[Encounter]) -> None:
        name: Column[Line] = Column("Name", lambda line: _spoken(line, self.has_phone(line)), 0)
        super().__init__("Turn order", [name], row_height=ROW_HEIGHT)
        self._navigator, self._document = navigator, document
        navigator.seats_changed.connect(self._repaint_cards)
        self.setObjectName("cards")
        self.horizontalHeader().hide()
        self.setItemDelegate(_CardDelegate(self))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._grown: set[int] = set()
        self._height = 0

    def has_phone(self, line: Line) -> bool:
        """Return whether a line is a hero whose phone is there."""
        seats = self._navigator.seats
        return seats is not None and (self._document, line.key) in seats.combatants

    def _repaint_cards(self) -> None:
        self.viewport().update()

    def fit_rows(self) -> None:
        """Make each card tall enough to show all of its harm and conditions."""
        room = _harm_room(QRect(0, 0, self.viewport().width(), 10_000))
        hurt = {at for at, line in enumerate(self.rows) if line.is_marked}
        for at in hurt:
            words = metrics("small").boundingRect(
                room, Qt.TextFlag.TextWordWrap, self.rows[at].harm
            )
            self.setRowHeight(at, room.top() + words.height() + px(5) + BETWEEN_CARDS)
        for at in self._grown - hurt:
            self.setRowHeight(at, px(ROW_HEIGHT))
        self._grown = hurt
        if self._height != (height := self.verticalHeader().length() + 2):
            self._height = height
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Ask for the height of the cards, so that what is below them follows the last."""
        return QSize(px(120), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), min(self._height, px(ROW_HEIGHT)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()
