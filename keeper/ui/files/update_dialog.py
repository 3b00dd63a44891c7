"""The preview of an Update, with whatever it has to ask."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QButtonGroup, QRadioButton

from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.sharing.compare import compare
from keeper.sharing.update_text import asked
from keeper.sharing.updates import Answer, Question, Update
from keeper.storage.parts import Key, Played, private_keys
from keeper.ui.widgets.comparison_view import comparison_parts
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Part, Slot, boxed, column, row, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# Any more are answered together, by All mine or All theirs.
MOST_ASKED = 100


def _has_secrets(own: Played, incoming: Played) -> bool:
    """Return whether the incoming file has private notes or entries that the user's lacks."""
    has_notes = incoming.private_notes not in own.private_notes
    return has_notes or not private_keys(incoming) <= private_keys(own)


class UpdateDialog(Dialog):
    """An Update's questions and changes. Its main button calls `act` with the result."""

    def __init__(
        self,
        parent: QWidget,
        update: Update,
        where: str,
        *,
        about: str,
        cancel: str,
        act: Callable[[Played], object],
    ) -> None:
        super().__init__(parent, f"Update {update.own.name} in {where}", 680, 560)
        self._update = update
        self._result = update.own
        self._answers: dict[Key, Answer] = {}
        self._buttons: dict[tuple[Key, Answer], QRadioButton] = {}
        self._changes = Slot()
        self.add(Text(about, wrap=True))
        if _has_secrets(update.own, update.incoming):
            private = "It has private notes of its own. Update leaves those out, and keeps yours."
            self.add(Text(private, tone="muted", wrap=True))
        self._asking = boxed(column(*self._questions(), gap=6))
        self._keep_mine = tick_box("Keep my own changes", ticked=True)
        parts = [self._asking, Text("What will change", "heading", "muted"), self._changes]
        self.add((scrolling_card(*parts, gap=6, name="Differences"), 1), self._keep_mine)
        self._main = self.add_buttons("Update", lambda: act(self._result), cancel)
        self._keep_mine.toggled.connect(self._preview)
        self._preview()

    def _questions(self) -> list[Part]:
        """Return the heading and a row for each question, or nothing if there are none."""
        update = self._update
        if not update.questions:
            return []
        why = "You both changed these."
        if not update.knows_the_base:
            why = "Keeper can't tell who changed these."
        every = [
            button(f"All {side}", partial(self._answer_all, side), "small")
            for side in ("mine", "theirs")
        ]
        heading = Text(f"{why} Which should stand?", "strong", wrap=True)
        parts: list[Part] = [row((heading, 1), *every)]
        parts += map(self._question_row, update.questions[:MOST_ASKED])
        if (more := len(update.questions) - MOST_ASKED) > 0:
            parts.append(Text(f"And {more} more, which All mine or All theirs answers."))
        return parts

    def _question_row(self, question: Question) -> QWidget:
        """Return a question's text, with a radio button for each answer."""
        text, answers = asked(self._update, question)
        line = row((Text(text, wrap=True), 1))
        made = boxed(line)
        group = QButtonGroup(made)
        for answer, name in answers.items():
            choice = self._buttons[question.key, answer] = QRadioButton(name)
            choice.setAccessibleDescription(text)
            choice.clicked.connect(partial(self._answer, question.key, answer))
            group.addButton(choice)
            line.addWidget(choice)
        if "both" not in answers:
            # An empty place keeps this row's buttons under those of the others.
            line.addSpacing(QRadioButton("Both").sizeHint().width() + line.spacing())
        return made

    def _answer(self, key: Key, answer: Answer) -> None:
        """Record the answer to one question, and update the preview."""
        self._answers[key] = answer
        self._preview()

    def _answer_all(self, answer: Answer) -> None:
        """Give every question the same answer, and update the preview."""
        for question in self._update.questions:
            self._answers[question.key] = answer
            if choice := self._buttons.get((question.key, answer)):
                choice.setChecked(True)
        self._preview()

    def _preview(self) -> None:
        """Show what the answers so far would change, and enable Update once all are given.

        With "Keep my own changes" unticked, nothing is asked and their version is taken. If
        the result can't be made, show why and disable Update.
        """
        update = self._update
        keeps_mine = self._keep_mine.isChecked()
        left = len(update.questions) - len(self._answers) if keeps_mine else 0
        show_if(self._asking, keeps_mine and bool(update.questions))
        try:
            self._result = update.result(self._answers) if keeps_mine else update.their_version()
        except KeeperError as error:
            self._changes.hold(Text(str(error), tone="bad", wrap=True))
            allow(self._main, str(error))
            return
        changes = compare(self._update.own, self._result)
        if changes.lines:
            self._changes.hold(*comparison_parts(changes))
        else:
            nothing = "Nothing so far." if left else "Nothing: this file has nothing new."
            self._changes.hold(Text(nothing, tone="muted"))
        why_not = f"Answer {counted(left, 'more question')} first" if left else ""
        if not (changes.lines or update.questions):
            why_not = "Nothing would change"
        allow(self._main, why_not)
