"""Everyone in the fight, as they stand."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt

from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.ui.widgets.painted import CENTRE, draw_box, draw_text
from keeper.ui.widgets.table import Column, Table
from keeper.ui.widgets.theme import metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

TURN, NAME, FIRST_DEFENCE = 0, 1, 2
DINGED, SHINE, CONDITIONS = range(FIRST_DEFENCE + len(DEFENCES), FIRST_DEFENCE + len(DEFENCES) + 3)
# In a narrow table the defences give way to names, Dinged and Shine.
_NEEDS = {"evade": 380, "guard": 380, "durability": 450, "vigor": 550, "nerve": 550}


@dataclass(frozen=True, eq=False)
class Line:
    combatant: Combatant
    fighter: Fighter
    has_turn: bool

    @property
    def tag(self) -> str:
        character = self.combatant.character
        role = ROLE_NAMES[character.role] if isinstance(character, Villain) else "Hero"
        if helper := self.combatant.helper:
            role = "Object" if helper.is_object else "Helper"
        return "Hidden" if self.combatant.hidden else role

    @property
    def conditions(self) -> str:
        return ", ".join(
            each.name for each in self.fighter.conditions.values() if not each.implied_by
        )


def _defence(defence: str) -> Column[Line]:
    name = name_of(defence)
    width = 14 + 6 * max(6, len(name))
    return Column(
        name, lambda line: added_to_die(line.fighter, defence).value, width, True, _NEEDS[defence]
    )


class FightTable(Table[Line]):
    def __init__(self) -> None:
        columns: list[Column[Line]] = [
            Column("Turn", lambda line: line.combatant.initiative, 50, True),
            Column(
                "Name",
                lambda line: (
                    f"{line.combatant.name}, {line.tag}" + (", their turn" if line.has_turn else "")
                ),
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
        super().__init__("Combatants", columns, row_height=36)

    def tip(self, row: int, column: int) -> str:
        if 0 <= column - FIRST_DEFENCE < len(DEFENCES):
            defence = DEFENCES[column - FIRST_DEFENCE]
            return added_to_die(self.rows[row].fighter, defence).explained(name_of(defence))
        return super().tip(row, column)

    def draw_cell(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        line, text = self.rows[row], self.table.text(row, column)
        fighter = line.fighter
        ink = "muted" if "down" in fighter.conditions else "text"
        if column == TURN and line.has_turn:
            draw_box(painter, area.adjusted(-2, 3, 2, -4), "accent")
            draw_text(painter, area, f"› {text}", "strong", "on_accent", CENTRE)
        elif column == NAME:
            # In the middle, to keep the number that tells copies apart.
            name = metrics("strong").elidedText(
                line.combatant.name, Qt.TextElideMode.ElideMiddle, area.width()
            )
            draw_text(painter, area.adjusted(0, 0, 0, -px(15)), name, "strong", ink)
            below = area.adjusted(0, px(16), 0, 0)
            took = draw_text(
                painter, below, line.tag, "small", "link" if line.combatant.hidden else "muted"
            )
            if self.isColumnHidden(CONDITIONS):
                draw_text(
                    painter, below.adjusted(took + 6, 0, 0, 0), line.conditions, "small", "bad"
                )
        elif column == CONDITIONS:
            draw_text(painter, area, text, "body", "bad")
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
