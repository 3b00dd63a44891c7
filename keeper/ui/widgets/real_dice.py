"""Several real d20s at once, each given as its face or as the total that the player called."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from keeper.core.dice import Ask
from keeper.core.words import dotted, signed
from keeper.ui.widgets.controls import Text, allow, restyle, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import DiceRoller
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import column, row, scrolling_card
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class DieFields:
    """A line on which to type one die's face, or else its total."""

    def __init__(self, ask: Ask, changed: Callable[[], object]) -> None:
        self.ask = ask
        self.face = line_field(f"{ask.label}: face", "Face", most=2)
        self.total = line_field(f"{ask.label}: total", "or total", most=4)
        self.both = (self.face, self.total)
        for each, other in ((self.face, self.total), (self.total, self.face)):
            each.setFixedWidth(px(76))
            each.textEdited.connect(other.clear)
            each.textChanged.connect(lambda: changed())
        show_if(self.total, ask.adds is not None)
        adds = "" if ask.adds is None else f"d20 {signed(ask.adds)}"
        self._about = dotted(adds, ask.about)
        self._small = Text(self._about, "small", "muted", wrap=True)
        self.words = column(Text(ask.label, "strong", wrap=True), self._small, gap=0)

    def remark(self, text: str) -> None:
        """Show that after what is added to the die, in place of any earlier remark."""
        self._small.say(dotted(self._about, text))

    def fix_at(self, faces: tuple[int, ...]) -> None:
        """Show faces that were rolled elsewhere, and can't be typed over."""
        self.face.setText(" ".join(map(str, faces)))
        for each in self.both:
            each.setReadOnly(True)

    @property
    def is_empty(self) -> bool:
        return not (self.face.text().strip() or self.total.text().strip())

    @property
    def _face_from_total(self) -> int | None:
        """The typed total less what is added to the die, or None if no total is typed."""
        total = self.total.text().strip().replace("−", "-")
        if re.fullmatch("-?[0-9]+", total) and self.ask.adds is not None:
            return int(total) - self.ask.adds
        return None

    @property
    def is_unclear(self) -> bool:
        """Whether the typed total could come from two faces that give different results."""
        return self.ask.unclear_face is not None and self._face_from_total == self.ask.unclear_face

    @property
    def faces(self) -> tuple[int, ...] | None:
        """The faces that the typed face or total stands for, or None if there are none."""
        if self.is_unclear:
            return None
        face = self._face_from_total
        return self.ask.faces_in(self.face.text() if face is None else str(face))

    @property
    def fault(self) -> str:
        """A sentence that says what to type instead, for an answer that is impossible."""
        if self.is_unclear:
            return "That total may or may not be a natural 20, so type the face"
        ask = self.ask
        if self.total.text().strip() and ask.adds is not None:
            return f"{ask.label}: the total must be from {1 + ask.adds} to {ask.sides + ask.adds}"
        return f"{ask.label}: the face must be from 1 to {ask.sides}"

    def mark_if_impossible(self) -> bool:
        """Turn the field red if what was typed is impossible, and return whether it is."""
        wrong = self.faces is None and not self.is_empty
        for each in self.both:
            restyle(each, "tone", "bad" if wrong and each.text() else "")
        return wrong


class RealDiceDialog(Dialog):
    """The dialog of `ask_real_dice`, with a row for each die."""

    typed = Signal()
    rows: Sequence[DieFields] = ()


def ask_real_dice(
    parent: QWidget,
    dice: DiceRoller,
    asks: Sequence[Ask],
    done: Callable[[list[tuple[int, ...]]], object],
    *,
    title: str,
    verb: str,
    below: QWidget | None = None,
) -> RealDiceDialog:
    """Ask for several dice at once, and give `done` their faces. Any left empty is rolled.

    `below` is shown under the dice.
    """

    def check_answers() -> None:
        """Mark each impossible answer, and allow the main button only if there is none."""
        wrong = [each for each in rows if each.mark_if_impossible()]
        fault = wrong[0].fault if wrong else ""
        allow(main, fault)
        about.say(
            main.accessibleDescription() or "Keeper rolls any that you leave empty.",
            "bad" if wrong else "muted",
        )
        dialog.typed.emit()

    extra = below.sizeHint().height() + 10 if below else 0
    dialog = RealDiceDialog(parent, title, 520, min(640, 190 + extra + 48 * len(asks)))
    about = Text(wrap=True)
    dialog.rows = rows = [DieFields(each, check_answers) for each in asks]
    dialog.add((scrolling_card(*(row((e.words, 1), e.face, e.total) for e in rows)), 1), about)
    if below:
        dialog.add(below)
    main = dialog.add_buttons(
        verb,
        lambda: done([e.faces or dice.faces(ask) for e, ask in zip(rows, asks, strict=True)]),
    )
    check_answers()
    dialog.present(rows[0].face)
    return dialog
