"""The attacks and the checks on a combatant's card."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.traits import name_of, rulebook
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import deed_of_attack, is_used_up, name_with_uses
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.combatants import attack_detail
from keeper.brightline.text.descriptions import attack_figures
from keeper.core.words import signed
from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.painted import Content, FigureRow, Painted, draw_figures, figures_width
from keeper.ui.widgets.theme import PAD, Type, colour, font, look, metrics, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

_WRAP = Qt.TextFlag.TextWordWrap


@lru_cache(maxsize=512)
def _places(content: Content, width: int, percent: int) -> tuple[QRect, QRect]:
    """Return where an attack's name and its detail go, at that width and text size."""
    name = QRect(2, px(3), width - figures_width(content.figures) - 4, 0)
    name.setHeight(metrics("strong").boundingRect(name, _WRAP, content.name).height())
    detail = name.translated(0, name.height())
    detail.setHeight(metrics("small").boundingRect(detail, _WRAP, content.detail).height())
    return name, detail


def _draw_wrapped(painter: QPainter, area: QRect, text: str, kind: Type, ink: str) -> None:
    painter.setFont(font(kind))
    painter.setPen(colour(ink))
    painter.drawText(area, _WRAP, text)


class AttackButton(Painted):
    """An attack's name and what it does, beside its bonus and its DC."""

    def __init__(self) -> None:
        super().__init__()
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        policy.setVerticalPolicy(policy.Policy.Preferred)
        self.setSizePolicy(policy)

    def show_content(self, content: Content, explanation: str = "") -> None:
        if content != self.content:
            self.updateGeometry()
        super().show_content(content, explanation)

    def _spoken_name(self) -> str:
        return f"Attack: {super()._spoken_name()}"

    def heightForWidth(self, width: int) -> int:
        _, detail = _places(self.content, width, look.percent)
        return max(px(40), detail.bottom() + px(4))

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(40))

    def draw(self, painter: QPainter) -> None:
        self.draw_row_ground(painter)
        draw_figures(painter, self.width(), self.content)
        name, detail = _places(self.content, self.width(), look.percent)
        _draw_wrapped(painter, name, self.content.name, "strong", self.content.ink)
        _draw_wrapped(painter, detail, self.content.detail, "small", "muted")


class AttackList(QWidget):
    """Every attack that a fighter has. A click gives its place to `attack`."""

    def __init__(self, attack: Callable[[int], object]) -> None:
        super().__init__()
        self._attack = attack
        self._buttons: list[AttackButton] = []
        # The place among the fighter's attacks of the one on each button.
        self._order: list[int] = []
        self._box = column(gap=0)
        self.setLayout(self._box)

    @property
    def first_height(self) -> int:
        """The height of the first attack's row, or 0 if there is none."""
        return self._buttons[0].height() if self._order else 0

    def _start(self, at: int, *_: object) -> None:
        self._attack(self._order[at])

    def show_attacks(self, scene: Scene, fighter: Fighter) -> None:
        """Show the fighter's attacks with their numbers as they stand, and any uses left."""
        attacks = fighter.attacks
        for at in range(len(self._buttons), len(attacks)):
            self._buttons.append(made := AttackButton())
            made.clicked.connect(partial(self._start, at))
            self._box.addWidget(made)
        # A hero's powers come before Strike and Hurl.
        self._order = sorted(range(len(attacks)), key=lambda at: attacks[at].power is None)
        for made, at in zip(self._buttons, self._order, strict=False):
            attack, deed = aimed(scene, fighter, attacks[at]), deed_of_attack(fighter, at)
            is_spent = attack.spent or (deed and is_used_up(fighter, deed))
            content = Content(
                name_with_uses(fighter, attack.name, deed),
                detail=attack_detail(fighter, attack),
                ink="muted" if is_spent or fighter.why_cannot_act else "text",
                figures=attack_figures(attack),
            )
            made.show_content(content, attack.explanation)
        for at, each in enumerate(self._buttons):
            show_if(each, at < len(attacks))


class CheckList(QWidget):
    """A hero's skills, in two columns. A click gives the skill to `roll`."""

    def __init__(self, roll: Callable[[str], object]) -> None:
        super().__init__()
        self._rows = {
            e: FigureRow(name_of(e), acts=True, value_width=24) for e in rulebook().skills
        }
        for skill, line in self._rows.items():
            line.clicked.connect(partial(roll, skill))
        lines = list(self._rows.values())
        half = (len(lines) + 1) // 2
        halves = (column(*lines[:half], gap=0), 1), (column(*lines[half:], None, gap=0), 1)
        self.setLayout(row(*halves, gap=PAD))

    def show_checks(self, fighter: Fighter) -> None:
        """Show what the fighter adds to a die for each skill."""
        for skill, line in self._rows.items():
            name, total = name_of(skill), added_to_die(fighter, skill)
            line.show_content(Content(name, signed(total.value)), total.explained(name))
