"""The table of everyone's numbers, as they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize

from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.play.checks import added_to_die
from keeper.ui.brightline.encounter.lines import Line, draw_face, draw_name
from keeper.ui.brightline.play.status_marks import draw_star
from keeper.ui.widgets.list_model import Index
from keeper.ui.widgets.painted import CENTRE, draw_text
from keeper.ui.widgets.table import CellDelegate, Column, Table
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

ROW_HEIGHT, PORTRAIT = 28, 22
MOST_ROWS_ASKED_FOR = 9
TURN, NAME, FIRST_DEFENCE = 0, 1, 2
DINGED, SHINE, CONDITIONS = range(FIRST_DEFENCE + len(DEFENCES), FIRST_DEFENCE + len(DEFENCES) + 3)
# In a narrow table the defences give way to names.
_TABLE_WIDTH_NEEDED = {"evade": 0, "guard": 0, "durability": 290, "vigor": 380, "nerve": 380}


def _has_figures(line: Line) -> bool:
    """Return whether they have defences to show, which a bystander may not."""
    fighter = line.fighter
    return bool(fighter.side) or any(each.value for each in fighter.resting_defences.values())


def _defence_column(defence: str) -> Column[Line]:
    """Return the column that shows a defence, as it now stands."""
    name = name_of(defence)
    width = 14 + 6 * max(6, len(name))
    return Column(
        name,
        lambda line: added_to_die(line.fighter, defence).value if _has_figures(line) else None,
        width,
        centred=True,
        needs=_TABLE_WIDTH_NEEDED[defence],
    )


class _CombatantDelegate(CellDelegate[Line]):
    """Draws the cells of the fight's table."""

    view: FightTable

    def draw_content(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        """Draw one cell as its column needs: turn, name, defence, Dinged, Shine or conditions."""
        line = self.view.rows[row]
        text = self.view.table.text(row, column)
        if column == TURN:
            draw_text(painter, area, text, "body", line.ink, align=CENTRE)
        elif column == NAME:
            self._draw_name(painter, area, line)
        elif column == DINGED:
            draw_text(painter, area, text, "strong", "bad", align=CENTRE)
        elif column == SHINE:
            self._draw_shine(painter, area, line, text)
        elif column == CONDITIONS:
            draw_text(painter, area, text, "small", "bad")
        else:
            self._draw_defence(painter, area, line, DEFENCES[column - FIRST_DEFENCE], text)

    def _draw_name(self, painter: QPainter, area: QRect, line: Line) -> None:
        """Draw the portrait and the name."""
        draw_face(painter, QRect(area.left(), area.top() + px(3), px(PORTRAIT), px(PORTRAIT)), line)
        draw_name(painter, area.adjusted(px(PORTRAIT + 7), 0, 0, 0), line)

    def _draw_defence(
        self, painter: QPainter, area: QRect, line: Line, defence: str, text: str
    ) -> None:
        """Draw a defence, in red and with an arrow if something has lowered it."""
        fighter = line.fighter
        if text and added_to_die(fighter, defence).value < fighter.resting_defences[defence].value:
            draw_text(painter, area, f"{text} ↓", "strong", "bad", align=CENTRE)
        else:
            draw_text(painter, area, text, "body", line.ink, align=CENTRE)

    def _draw_shine(self, painter: QPainter, area: QRect, line: Line, text: str) -> None:
        """Draw a hero's Shine beside a star. A villain's cell stays empty."""
        if text:
            star = QRect(area.left() + 2, area.center().y() - px(6), px(14), px(14))
            draw_star(painter, star, "accent_line" if line.shine else "edge")
            draw_text(painter, area.adjusted(px(19), 0, 4, 0), text, "strong", line.ink)


class FightTable(Table[Line]):
    """The table of everyone in the fight, in turn order."""

    def __init__(self) -> None:
        columns: list[Column[Line]] = [
            Column("Turn", lambda line: line.combatant.initiative, 44, centred=True, needs=860),
            Column(
                "Name",
                lambda line: f"{line.name}, {line.tag}" + (", their turn" if line.has_turn else ""),
                0,
            ),
            *map(_defence_column, DEFENCES),
            Column(
                "Dinged",
                lambda line: line.fighter.status.dinged or None,
                56,
                centred=True,
                needs=470,
            ),
            Column(
                "Shine",
                lambda line: line.shine if line.fighter.is_hero else None,
                48,
                centred=True,
                needs=520,
            ),
            Column("Conditions", lambda line: line.conditions, 0, needs=720),
        ]
        super().__init__("Combatants", columns, row_height=ROW_HEIGHT)
        self.setItemDelegate(_CombatantDelegate(self))

    def rowsInserted(self, parent: Index, start: int, end: int) -> None:
        super().rowsInserted(parent, start, end)
        self.updateGeometry()

    def rowsAboutToBeRemoved(self, parent: Index, start: int, end: int) -> None:
        super().rowsAboutToBeRemoved(parent, start, end)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Ask for the height of the rows, so that the brief can have the rest."""
        rows = min(len(self.rows), MOST_ROWS_ASKED_FOR) * px(ROW_HEIGHT)
        return QSize(px(300), self.horizontalHeader().sizeHint().height() + rows + 4)

    def tip(self, row: int, column: int) -> str:
        """Return a cell's tooltip, which for a defence is how it adds up."""
        if 0 <= column - FIRST_DEFENCE < len(DEFENCES):
            defence = DEFENCES[column - FIRST_DEFENCE]
            return added_to_die(self.rows[row].fighter, defence).explained(name_of(defence))
        return super().tip(row, column)
