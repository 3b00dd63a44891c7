"""Everyone in the fight, as they stand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, Qt

from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.sides import side_note
from keeper.brightline.text.changes import condition_words
from keeper.core.words import dotted, tallied
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.widgets.painted import CENTRE, LEFT, draw_box, draw_text
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.table import CellDelegate, Column, Table
from keeper.ui.widgets.theme import colour, font, metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter, QResizeEvent

ROW_HEIGHT, PORTRAIT = 38, 30
TURN, NAME, FIRST_DEFENCE = 0, 1, 2
DINGED, SHINE, CONDITIONS = range(FIRST_DEFENCE + len(DEFENCES), FIRST_DEFENCE + len(DEFENCES) + 3)
# In a narrow table the defences give way to names, Dinged and Shine.
_TABLE_WIDTH_NEEDED = {"evade": 380, "guard": 380, "durability": 450, "vigor": 550, "nerve": 550}


class Line(NamedTuple):
    """A row of the fight's table: one combatant, or a squad shown by its first member."""

    # The key comes first, so that comparing two different lines stops early.
    key: int
    combatant: Combatant
    fighter: Fighter
    has_turn: bool
    is_next: bool
    # Everyone whom the row stands for: a squad has one row.
    members: Sequence[Fighter]
    # The combatant's name, or one name for the whole squad. No other row has it.
    name: str
    is_surprised: bool

    @property
    def tag(self) -> str:
        """The small print below the name, such as "Next · Mook · Real dice"."""
        character = self.combatant.character
        role = ROLE_NAMES[character.role] if isinstance(character, Villain) else "Hero"
        if helper := self.combatant.helper:
            role = "Object" if helper.is_object else "Helper"
        return dotted(
            "Surprised" if self.is_surprised else "",
            "Next" if self.is_next else "",
            "Hidden" if self.combatant.hidden else role,
            side_note(self.fighter),
            "Real dice" if self.combatant.real_dice else "",
        )

    @property
    def conditions(self) -> str:
        """The members' conditions and markers as text, counted where only some have them."""
        return ", ".join(tallied([(*condition_words(e), *e.status.markers) for e in self.members]))


def _defence_column(defence: str) -> Column[Line]:
    """Return the column that shows a defence, as it now stands."""
    name = name_of(defence)
    width = 14 + 6 * max(6, len(name))
    return Column(
        name,
        lambda line: added_to_die(line.fighter, defence).value,
        width,
        centred=True,
        needs=_TABLE_WIDTH_NEEDED[defence],
    )


def _ink(line: Line) -> str:
    """Return the colour of a row's text, which is muted for someone who is Down."""
    return "muted" if "down" in line.fighter.conditions else "text"


class _CombatantDelegate(CellDelegate[Line]):
    """Draws the cells of the fight's table."""

    view: FightTable

    def draw_content(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        """Draw one cell as its column needs: turn, name, defence, Dinged, Shine or conditions."""
        line = self.view.rows[row]
        text = self.view.table.text(row, column)
        if column == TURN:
            self._draw_turn(painter, area, line, text)
        elif column == NAME:
            self._draw_name(painter, area, line)
        elif column == DINGED:
            draw_text(painter, area, text, "strong", "bad", align=CENTRE)
        elif column == SHINE:
            self._draw_shine(painter, area, line, text)
        elif column == CONDITIONS:
            self._draw_conditions(painter, area, text)
        else:
            self._draw_defence(painter, area, line, DEFENCES[column - FIRST_DEFENCE], text)

    def _draw_turn(self, painter: QPainter, area: QRect, line: Line, text: str) -> None:
        """Draw a stripe in the side's colour, and the Initiative, marked if it is their turn."""
        if side := line.fighter.side:
            stripe = QRect(area.left() - 6, area.top() + 3, 3, area.height() - 7)
            painter.fillRect(stripe, colour("link" if side == "heroes" else "rung_4"))
        if line.has_turn:
            draw_box(painter, area.adjusted(0, 3, 2, -4), "accent")
            draw_text(painter, area, f"› {text}", "strong", "on_accent", align=CENTRE)
        else:
            draw_text(painter, area, text, "body", _ink(line), align=CENTRE)

    def _draw_name(self, painter: QPainter, area: QRect, line: Line) -> None:
        """Draw the portrait, name and role, and any conditions that have no column."""
        character = line.combatant.character
        ink = _ink(line)
        badge = character.badge._replace(colour="resisted") if ink == "muted" else character.badge
        place = QRect(area.left(), area.top() + px(4), px(PORTRAIT), px(PORTRAIT))
        draw_portrait(painter, place, thumbnail(character.portrait, badge.framing), badge)
        words = QRect(
            place.right() + px(8), area.top(), area.right() - place.right() - px(8), px(22)
        )
        # A long name is cut in the middle, to keep the number that tells copies apart.
        name = metrics("strong").elidedText(line.name, Qt.TextElideMode.ElideMiddle, words.width())
        draw_text(painter, words, name, "strong", ink)
        tag_ink = "link" if line.combatant.hidden or line.is_next else "muted"
        draw_text(painter, words.translated(0, px(15)), line.tag, "small", tag_ink)
        if self.view.isColumnHidden(CONDITIONS):
            self._draw_conditions(painter, area, line.conditions)

    def _draw_defence(
        self, painter: QPainter, area: QRect, line: Line, defence: str, text: str
    ) -> None:
        """Draw a defence, in red and with an arrow if something has lowered it."""
        fighter = line.fighter
        if added_to_die(fighter, defence).value < fighter.resting_defences[defence].value:
            draw_text(painter, area, f"{text} ↓", "strong", "bad", align=CENTRE)
        else:
            draw_text(painter, area, text, "body", _ink(line), align=CENTRE)

    def _draw_shine(self, painter: QPainter, area: QRect, line: Line, text: str) -> None:
        """Draw a hero's Shine beside a star. A villain's cell stays empty."""
        if text:
            star = QRect(area.left() + 2, area.center().y() - px(6), px(14), px(14))
            draw_star(painter, star, "accent_line" if line.fighter.status.shine else "edge")
            draw_text(painter, area.adjusted(px(19), 0, 4, 0), text, "strong", _ink(line))

    def _draw_conditions(self, painter: QPainter, area: QRect, text: str) -> None:
        painter.setFont(font("small"))
        painter.setPen(colour("bad"))
        painter.drawText(self.view.conditions_room(area), LEFT | Qt.TextFlag.TextWordWrap, text)


class FightTable(Table[Line]):
    """The table of everyone in the fight, in turn order."""

    def __init__(self) -> None:
        columns: list[Column[Line]] = [
            Column("Turn", lambda line: line.combatant.initiative, 50, centred=True),
            Column(
                "Name",
                lambda line: f"{line.name}, {line.tag}" + (", their turn" if line.has_turn else ""),
                0,
            ),
            *map(_defence_column, DEFENCES),
            Column("Dinged", lambda line: line.fighter.status.dinged or None, 56, centred=True),
            Column(
                "Shine",
                lambda line: line.fighter.status.shine if line.fighter.is_hero else None,
                48,
                centred=True,
            ),
            Column("Conditions", lambda line: line.conditions, 0, needs=780),
        ]
        super().__init__("Combatants", columns, row_height=ROW_HEIGHT)
        self.setItemDelegate(_CombatantDelegate(self))
        self._grown: set[int] = set()

    def conditions_room(self, area: QRect) -> QRect:
        """Return the part of a cell for conditions: below the name if their column is hidden."""
        return (
            area.adjusted(px(PORTRAIT + 8), px(34), 0, 0)
            if self.isColumnHidden(CONDITIONS)
            else area
        )

    def fit_rows(self) -> None:
        """Make each row tall enough to show all of its conditions."""
        narrow = self.isColumnHidden(CONDITIONS)
        cell = QRect(0, 0, self.columnWidth(NAME if narrow else CONDITIONS) - 16, 10_000)
        room = self.conditions_room(cell)
        grown = set()
        for at, line in enumerate(self.rows):
            if at in self._grown or any(e.conditions or e.status.markers for e in line.members):
                words = metrics("small").boundingRect(
                    room, Qt.TextFlag.TextWordWrap, line.conditions
                )
                height = room.top() + words.height() + 4 if line.conditions else 0
                self.setRowHeight(at, max(px(ROW_HEIGHT), height))
                if height > px(ROW_HEIGHT):
                    grown.add(at)
        self._grown = grown

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def tip(self, row: int, column: int) -> str:
        """Return a cell's tooltip, which for a defence is how it adds up."""
        if 0 <= column - FIRST_DEFENCE < len(DEFENCES):
            defence = DEFENCES[column - FIRST_DEFENCE]
            return added_to_die(self.rows[row].fighter, defence).explained(name_of(defence))
        return super().tip(row, column)
