"""Everyone in the fight, as they stand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, Qt

from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.text.changes import condition_words
from keeper.core.words import dotted, tallied
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.widgets.painted import CENTRE, LEFT, draw_box, draw_text
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.table import Column, Table
from keeper.ui.widgets.theme import colour, font, metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter, QResizeEvent

ROW_HEIGHT, PORTRAIT = 38, 30
TURN, NAME, FIRST_DEFENCE = 0, 1, 2
DINGED, SHINE, CONDITIONS = range(FIRST_DEFENCE + len(DEFENCES), FIRST_DEFENCE + len(DEFENCES) + 3)
# In a narrow table the defences give way to names, Dinged and Shine.
_NEEDS = {"evade": 380, "guard": 380, "durability": 450, "vigor": 550, "nerve": 550}


class Line(NamedTuple):
    # First, so that comparing two lines mostly stops here.
    key: int
    combatant: Combatant
    fighter: Fighter
    has_turn: bool
    is_next: bool
    # Everyone whom the row stands for: a squad has one row.
    members: Sequence[Fighter]

    @property
    def name(self) -> str:
        return name_of_group(self.members)

    @property
    def tag(self) -> str:
        character = self.combatant.character
        role = ROLE_NAMES[character.role] if isinstance(character, Villain) else "Hero"
        if helper := self.combatant.helper:
            role = "Object" if helper.is_object else "Helper"
        return dotted(
            "Next" if self.is_next else "",
            "Hidden" if self.combatant.hidden else role,
            "Real dice" if self.combatant.real_dice else "",
        )

    @property
    def conditions(self) -> str:
        return ", ".join(tallied([(*condition_words(e), *e.status.markers) for e in self.members]))


def _defence(defence: str) -> Column[Line]:
    name = name_of(defence)
    width = 14 + 6 * max(6, len(name))
    return Column(
        name, lambda line: added_to_die(line.fighter, defence).value, width, True, _NEEDS[defence]
    )


class FightTable(Table[Line]):
    keeps_pictures = True

    def __init__(self) -> None:
        columns: list[Column[Line]] = [
            Column("Turn", lambda line: line.combatant.initiative, 50, True),
            Column(
                "Name",
                lambda line: f"{line.name}, {line.tag}" + (", their turn" if line.has_turn else ""),
                0,
            ),
            *map(_defence, DEFENCES),
            Column("Dinged", lambda line: line.fighter.status.dinged or None, 56, True),
            Column(
                "Shine",
                lambda line: line.fighter.status.shine if line.fighter.is_hero else None,
                48,
                True,
            ),
            Column("Conditions", lambda line: line.conditions, 0, needs=780),
        ]
        super().__init__("Combatants", columns, row_height=ROW_HEIGHT)
        self._grown: set[int] = set()

    def _conditions_room(self, area: QRect) -> QRect:
        """In their own column or, where that is hidden, on lines below the name."""
        return (
            area.adjusted(px(PORTRAIT + 8), px(34), 0, 0)
            if self.isColumnHidden(CONDITIONS)
            else area
        )

    def fit_rows(self) -> None:
        """A row grows sooner than cut a condition short."""
        narrow = self.isColumnHidden(CONDITIONS)
        cell = QRect(0, 0, self.columnWidth(NAME if narrow else CONDITIONS) - 16, 10_000)
        room, grown = self._conditions_room(cell), set()
        for at, line in enumerate(self.rows):
            if at in self._grown or any(e.conditions or e.status.markers for e in line.members):
                words = metrics("small").boundingRect(
                    room, Qt.TextFlag.TextWordWrap, line.conditions
                )
                height = room.top() + words.height() + 4 if line.conditions else 0
                self.setRowHeight(at, max(px(ROW_HEIGHT), height))
                grown |= {at} if height > px(ROW_HEIGHT) else set()
        self._grown = grown

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def _draw_conditions(self, painter: QPainter, area: QRect, text: str) -> None:
        painter.setFont(font("small"))
        painter.setPen(colour("bad"))
        painter.drawText(self._conditions_room(area), LEFT | Qt.TextFlag.TextWordWrap, text)

    def _draw_name(self, painter: QPainter, area: QRect, line: Line, ink: str) -> None:
        character = line.combatant.character
        badge = character.badge._replace(colour="resisted") if ink == "muted" else character.badge
        place = QRect(area.left(), area.top() + px(4), px(PORTRAIT), px(PORTRAIT))
        draw_portrait(painter, place, thumbnail(character.portrait, badge.framing), badge)
        words = QRect(
            place.right() + px(8), area.top(), area.right() - place.right() - px(8), px(22)
        )
        # In the middle, to keep the number that tells copies apart.
        name = metrics("strong").elidedText(line.name, Qt.TextElideMode.ElideMiddle, words.width())
        draw_text(painter, words, name, "strong", ink)
        marked = line.combatant.hidden or line.is_next
        draw_text(
            painter, words.translated(0, px(15)), line.tag, "small", "link" if marked else "muted"
        )
        if self.isColumnHidden(CONDITIONS):
            self._draw_conditions(painter, area, line.conditions)

    def tip(self, row: int, column: int) -> str:
        if 0 <= column - FIRST_DEFENCE < len(DEFENCES):
            defence = DEFENCES[column - FIRST_DEFENCE]
            return added_to_die(self.rows[row].fighter, defence).explained(name_of(defence))
        return super().tip(row, column)

    def draw_cell(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        line, text = self.rows[row], self.table.text(row, column)
        fighter = line.fighter
        ink = "muted" if "down" in fighter.conditions else "text"
        if column == TURN and fighter.side:
            stripe = QRect(area.left() - 6, area.top() + 3, 3, area.height() - 7)
            painter.fillRect(stripe, colour("link" if fighter.side == "heroes" else "rung_4"))
        if column == TURN and line.has_turn:
            draw_box(painter, area.adjusted(0, 3, 2, -4), "accent")
            draw_text(painter, area, f"› {text}", "strong", "on_accent", CENTRE)
        elif column == NAME:
            self._draw_name(painter, area, line, ink)
        elif column == CONDITIONS:
            self._draw_conditions(painter, area, text)
        elif column == SHINE and text:
            star = QRect(area.left() + 2, area.center().y() - px(6), px(14), px(14))
            draw_star(painter, star, "accent_line" if fighter.status.shine else "edge")
            draw_text(painter, area.adjusted(px(19), 0, 4, 0), text, "strong", ink)
        elif text:
            defence = DEFENCES[column - FIRST_DEFENCE] if FIRST_DEFENCE <= column < DINGED else None
            lowered = (
                defence
                and added_to_die(fighter, defence).value < fighter.resting_defences[defence].value
            )
            hurt = lowered or column == DINGED
            draw_text(
                painter,
                area,
                text + (" ↓" if lowered else ""),
                "strong" if hurt else "body",
                "bad" if hurt else ink,
                CENTRE,
            )
