"""A skill: to roll, or in Edit to rename and resize."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QWidget

from keeper.burnbryte.character import DIE_SIZES, Character, rules
from keeper.burnbryte.rolls import chance_text, pool_of
from keeper.core.words import dotted
from keeper.ui.widgets.controls import rolls_on_click, show_if
from keeper.ui.widgets.die_shapes import draw_die
from keeper.ui.widgets.fields import Choice, leave_undo_alone, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import boxed, column, row
from keeper.ui.widgets.painted import RIGHT, Content, Painted, draw_text
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

FEW_TICKS = 2


class _SkillButton(Painted):
    """A button that shows a skill's die, name, pool and chance of success."""

    die = DIE_SIZES[0]

    def sizeHint(self) -> QSize:
        return QSize(px(140), px(38))

    def draw(self, painter: QPainter) -> None:
        content = self.content
        self.draw_row_ground(painter)
        draw_die(painter, QRect(2, px(4), px(31), px(31)), self.die, str(self.die))
        area = self.rect().adjusted(px(40), 0, -3, 0)
        chance_width = draw_text(painter, area, content.value, "strong", content.ink, align=RIGHT)
        area.adjust(0, 0, -chance_width - 6, 0)
        draw_text(painter, area.adjusted(0, 0, 0, -px(15)), content.name, "strong", "text")
        draw_text(
            painter,
            area.adjusted(0, px(17), 0, 0),
            content.detail,
            "small",
            "link" if content.strong else "muted",
        )


class SkillRow(QWidget):
    """One skill's row: a button that rolls it, or in Edit the fields for its name and die."""

    def __init__(self, form: Form, skill: str, roll: Callable[[bool], object]) -> None:
        super().__init__()
        self._form = form
        self._skill = skill
        self._button = _SkillButton()
        self._editor: QWidget | None = None
        self._box = column(self._button)
        self.setLayout(self._box)
        rolls_on_click(self._button, roll)

    def _set_in(self, table: str, value: object, run: str = "") -> None:
        """Set this skill's entry in the character's `skills` or `skill_names`.

        Edits in a row that have the same `run` make one undo step.
        """
        self._form.set(table, self._form.get(table) | {self._skill: value}, "a skill", run)

    def _make_editor(self) -> QWidget:
        """Return the fields that change the skill's die and name."""
        usual = rules().skills[self._skill].name
        self._name = line_field(f"Name for {usual}", usual, most=80)
        self._die = Choice(f"Die for {usual}", [(size, f"d{size}") for size in DIE_SIZES])
        self._name.textEdited.connect(
            lambda text: self._set_in("skill_names", text, f"naming {self._skill}")
        )
        self._die.currentIndexChanged.connect(lambda: self._set_in("skills", self._die.value))
        leave_undo_alone(self._name)
        editor = boxed(row(self._die, (self._name, 1), gap=4))
        with_text_size(editor, lambda w: w.setFixedHeight(px(38)))
        return editor

    def show_character(self, character: Character, editing: bool) -> None:
        """Show this character's roll for the skill, or its fields while editing."""
        pool = pool_of(character, self._skill, character.complexity)
        fills_tick = pool.die not in character.nova.ticks
        self._button.die = pool.die
        # With more ticks missing, nearly every skill would be marked.
        is_marked = fills_tick and len(DIE_SIZES) - len(character.nova.ticks) <= FEW_TICKS
        detail = dotted(pool.dice, "Nova tick" if is_marked else "")
        ink = "text" if pool.chance else "bad"
        content = Content(pool.name, chance_text(pool.chance), detail, ink, strong=is_marked)
        tip = pool.explanation
        if fills_tick:
            tip += "\nRolling it fills a missing Nova tick."
        self._button.show_content(content, tip)
        if editing and self._editor is None:
            self._editor = self._make_editor()
            self._box.addWidget(self._editor)
        if self._editor:
            if self._name.text().strip() != (name := character.skill_names.get(self._skill, "")):
                self._name.setText(name)
            self._die.show_value(pool.die)
            show_if(self._editor, editing)
        show_if(self._button, not editing)
