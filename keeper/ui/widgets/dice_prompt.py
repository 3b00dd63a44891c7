"""Answers a rule's calls for dice: at random, or with the faces of real ones."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from keeper.core.dice import Ask, Rolling
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, allow, restyle
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.digit_keys import digit_keys
from keeper.ui.widgets.fields import line_field, tick_box
from keeper.ui.widgets.layout import Flow, row
from keeper.ui.widgets.theme import GAP, font, px

T = TypeVar("T")


class DiceChoice(NamedTuple):
    """How the user wants one roll made."""

    real: bool = False
    # What the user has already typed for the roll's main die.
    typed: str = ""

    @property
    def again(self) -> DiceChoice:
        """The same choice for another roll, with nothing typed yet."""
        return DiceChoice(self.real)


class DiceRoller:
    """The source of every die that the window rolls."""

    def __init__(
        self, real_by_default: Callable[[], bool], all_are_real: Callable[[], bool]
    ) -> None:
        """Take whether a roll's main die is real, and whether those that follow from it are."""
        self._all_are_real = all_are_real
        self.random = random.Random()
        self.real_by_default = real_by_default

    def faces(self, ask: Ask) -> tuple[int, ...]:
        """Return a random face for each die that is asked for."""
        return tuple(self.random.randint(1, ask.sides) for _ in range(ask.count))

    def roll(
        self,
        parent: QWidget,
        rolling: Rolling[T],
        done: Callable[[T], object],
        throw: DiceChoice | None = None,
    ) -> None:
        """Give a rule each die that it asks for, and then give its result to `done`.

        If the user cancels a real die, `done` is never called and nothing has changed. `throw` says
        whether the dice are real, and by default the settings do.
        """
        chosen = throw or DiceChoice(self.real_by_default())

        def resume(faces: tuple[int, ...] | None) -> None:
            """Run the rule on from these faces, until it ends or the user must type a die."""
            while True:
                try:
                    ask = next(rolling) if faces is None else rolling.send(faces)
                except StopIteration as end:
                    result = end.value
                    break
                faces = self._faces_without_asking(ask, chosen)
                if faces is None:
                    self._ask_for_faces(parent, ask, resume, chosen.typed if ask.main else "")
                    return
            done(result)

        resume(None)

    def _faces_without_asking(self, ask: Ask, chosen: DiceChoice) -> tuple[int, ...] | None:
        """Return random faces or those already typed, or None if the user must be asked."""
        is_own = ask.main or (ask.before_main and self.real_by_default())
        is_real = chosen.real and (is_own or self._all_are_real())
        if not is_real:
            return self.faces(ask)
        if ask.main:
            return ask.faces_in(chosen.typed) or None
        return None

    def _ask_for_faces(
        self, parent: QWidget, ask: Ask, answer: Callable[[tuple[int, ...]], object], typed: str
    ) -> None:
        """Ask for real dice and give `answer` the faces. `typed` is an impossible earlier try."""
        dialog = Dialog(parent, ask.label, 420)
        wanted = f"the face, 1 to {ask.sides}"
        if ask.count > 1:
            wanted = f"the {ask.count} faces, 1 to {ask.sides}, with spaces between"
        field = line_field("Faces", most=600, text=typed)
        field.setFont(font("number"))
        dialog.add(
            Text(dotted(ask.about, f"Roll {ask.count}d{ask.sides} and type {wanted}."), wrap=True),
            field,
        )
        if typed:
            dialog.add(
                Text(f"{ask.count}d{ask.sides} can't show “{typed}”.", tone="bad", wrap=True)
            )
        dialog.add_other("Roll for me", lambda: answer(self.faces(ask)))
        main = dialog.add_buttons("Use it", lambda: answer(ask.faces_in(field.text()) or ()))
        field.textChanged.connect(
            lambda t: allow(main, "" if ask.faces_in(t) else f"Type {wanted}")
        )
        field.textChanged.emit(typed)
        dialog.present(field)


class RealDie(QWidget):
    """The "I rolled a real die" option."""

    def __init__(
        self,
        dice: DiceRoller,
        label: str = "I rolled a real die",
        hint: str = "1–20",
        ask: Callable[[], Ask] = lambda: Ask("d20"),
    ) -> None:
        super().__init__()
        self.tick = tick_box(label, dice.real_by_default())
        self.face = line_field("Face", hint, most=60)
        self.face.setFixedWidth(px(24 + 9 * len(hint)))
        self.setLayout(row(Flow(self.tick, self.face, gap=GAP)))
        self.face.textEdited.connect(lambda text: self.tick.setChecked(bool(text)))
        self.face.textEdited.connect(
            lambda text: restyle(
                self.face, "tone", "bad" if text and not ask().faces_in(text) else ""
            )
        )
        self.tick.clicked.connect(lambda: self.face.setFocus())

    def take_stray_digits(self) -> None:
        """Take a die that is typed anywhere in its dialog, but for another field."""
        digit_keys(self, Qt.ShortcutContext.WindowShortcut, self._start_with)

    def _start_with(self, digit: str) -> None:
        self.face.setFocus()
        self.face.selectAll()
        self.face.insert(digit)

    @property
    def throw(self) -> DiceChoice:
        """The choice that the tick box and the field now make."""
        return DiceChoice(self.tick.isChecked(), self.face.text())
