"""The steps of an action in the panel: each roll, each choice, and the die that is wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from keeper.brightline.analysis.odds import hit_odds
from keeper.brightline.model.traits import condition_options
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.events import Attacked, Replaced
from keeper.brightline.play.questions import Question
from keeper.brightline.play.settling import Settling
from keeper.brightline.text.changes import main_lines_and_asides
from keeper.brightline.text.events import question_text, report_of
from keeper.brightline.text.reach import nearness_note
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, allow, button, is_put_away, wrap_caption
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Flow, Part, column, labelled, row
from keeper.ui.widgets.real_dice import DieFields
from keeper.ui.widgets.report_view import ReportView

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ROLLING_DECLINES = "Choose first: once the die below is rolled or used, nobody Interposes."
# A longer list of changes scrolls with the steps, so that it leaves them room.
LONGEST_PINNED_SUMMARY = 160
# This many characters fit on a button in the panel at its narrowest.
CHOICE_LINE_LENGTH = 44


def is_reroll_key(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_R and event.modifiers() == Qt.KeyboardModifier.ControlModifier


def twin_in(parent: QWidget, old: QWidget) -> QWidget | None:
    """Return the button or field that has taken the place of one which has been discarded."""

    def name_of(widget: QWidget) -> str:
        return widget.text() if isinstance(widget, QPushButton) else widget.accessibleName()

    if not isinstance(old, QPushButton | QLineEdit):
        return None
    alike = (each for each in parent.findChildren(type(old)) if each.isVisible())
    return next((each for each in alike if name_of(each) == name_of(old)), None)


def latest_reroll(settling: Settling) -> Question | None:
    """Return the first reroll that can be taken of the latest roll that has one."""
    rerolls = [each for each in settling.questions if each.is_reroll and not each.why_not]
    return max(rerolls, key=lambda each: each.after, default=None)


def choice_button(label: str, act: Callable[[], object]) -> QPushButton:
    """Return the button for a choice that a result offers."""
    return wrap_caption(button(label, act, "small"), CHOICE_LINE_LENGTH)


def _choices(
    settling: Settling, questions: Sequence[Question], take: Callable[[Question], object]
) -> QWidget:
    """Return a box with a button for each of those choices, under what has just happened."""
    buttons = []
    for each in questions:
        label = each.label if each.is_reroll else question_text(settling.result, each)
        made = choice_button(label, partial(take, each))
        allow(made, each.why_not, "Or press Ctrl+R" if each.is_reroll else "")
        buttons.append(made)
    notes = dict.fromkeys(filter(None, (each.pause or each.why_not for each in questions)))
    near = dict.fromkeys(filter(None, (nearness_note(settling.now, each) for each in questions)))
    if any(each.pause for each in questions):
        notes[ROLLING_DECLINES] = None
    lines = [Text(each, "small", "muted", wrap=True) for each in notes]
    lines += [Text(each, wrap=True) for each in near]
    return CardFrame(column(*lines, Flow(*buttons), gap=3, pad=5))


def steps_of(
    settling: Settling, take: Callable[[Question], object]
) -> Iterator[Callable[[], QWidget]]:
    """Yield what makes a widget for each thing that has happened, and then for its choices."""
    for at in range(len(settling.events) + 1):
        if at and not isinstance(event := settling.events[at - 1], Replaced):
            yield partial(ReportView, report_of(event, settling.result), is_compact=True)
        if questions := [each for each in settling.questions if each.after == at]:
            yield partial(_choices, settling, questions, take)


def _also_leaves(settling: Settling, choose: Callable[[str | None], object]) -> list[Part]:
    """Return the choice of a further condition, if the action is an attack that has hit."""
    attacks = [each for each in settling.events if isinstance(each, Attacked)]
    has_hit = any(each.hit for attack in attacks for each in attack.results)
    if not (has_hit and isinstance(settling.action, MakeAttack)):
        return []
    options = [(None, "Nothing else"), *condition_options().items()]
    also = Choice("A hit also leaves", options, settling.action.options.also_leaves)
    also.currentIndexChanged.connect(lambda: choose(also.value))
    return [labelled(also)]


class Outcome(NamedTuple):
    """What a result will change, as the parts that scroll with its steps and those that stay."""

    scrolling: list[Part]
    pinned: list[Part]
    summary: str
    is_change: bool


def outcome_of(settling: Settling, leave_also: Callable[[str | None], object]) -> Outcome:
    """Return what Apply will do. `leave_also` is given any further condition that is chosen."""
    changes, asides = map(" ".join, main_lines_and_asides(settling.before, settling.now))
    if not changes:
        changes, asides = asides, ""
    parts: list[Part] = [Text(asides, "small", "muted", wrap=True)] if asides else []
    parts += _also_leaves(settling, leave_also)
    summary = Text(changes or "Nothing will change.", "strong", wrap=True)
    if len(changes) > LONGEST_PINNED_SUMMARY:
        return Outcome([*parts, summary], [], summary.text(), is_change=True)
    return Outcome(parts, [summary], summary.text(), bool(changes))


def _resistance_odds(settling: Settling) -> ChanceBar | None:
    """Return the odds of the die that is wanted, if it is to resist the latest attack's hit."""
    ask = settling.wanted
    attacks = [each for each in settling.events if isinstance(each, Attacked)]
    if not (ask and ask.kind == "resistance" and ask.subject and attacks):
        return None
    for each in attacks[-1].results:
        if each.hit and each.target and each.target.key == ask.who:
            bar = ChanceBar(has_legend=False)
            odds = hit_odds(each.hit, settling.now.get(each.target.key))
            bar.show_chances(attack_slices(odds, already_hit=True))
            return bar
    return None


class DieStep(QWidget):
    """The die that is wanted. Enter gives `answer` what was typed, or None for Keeper to roll."""

    # The keys of the dice that have something typed for them: this one, or none.
    typing = Signal(object)
    rest_wanted = Signal()

    def __init__(
        self,
        settling: Settling,
        answer: Callable[[tuple[int, ...] | None], object],
        phones: QWidget,
    ) -> None:
        """Ask for the die. `phones` says how any questions to the players stand."""
        super().__init__()
        assert settling.wanted
        self._settling = settling
        self._answer = answer
        self.fields = DieFields(settling.wanted, self._check)
        self._fault = Text(kind="small", tone="bad", wrap=True)
        self._main = button("", self._give, "primary")
        odds = filter(None, [_resistance_odds(settling)])
        line = row(self.fields.face, self.fields.total, None, self._main, gap=5)
        self.setLayout(column(self.fields.words, *odds, phones, line, self._fault, gap=4))
        if not is_put_away(phones):
            self.fields.face.setPlaceholderText("Their die")
        for each in self.fields.both:
            each.installEventFilter(self)
        self._check()

    def carry_on_from(self, earlier: DieStep | None) -> QWidget:
        """Keep what was being typed for this die, or before Interpose. Return the field in use."""
        if earlier is None:
            return self.fields.face
        key = earlier.fields.ask.key
        was_paused = any(each.pause for each in earlier._settling.questions)
        is_rolled = key in self._settling.answers.faces
        if is_rolled or not (was_paused or key == self.fields.ask.key):
            return self.fields.face
        for old, new in zip(earlier.fields.both, self.fields.both, strict=True):
            new.setText(old.text())
            new.setCursorPosition(old.cursorPosition())
        return self.fields.total if self.fields.total.text() else self.fields.face

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take R, which is no part of a die, as the key for rolling all the rest."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if is_taken := event.text().lower() == "r" and not is_reroll_key(event):
            self.rest_wanted.emit()
        return is_taken

    def _check(self) -> None:
        """Say what is wrong with what has been typed, and what Enter will do."""
        fault = self.fields.fault if self.fields.mark_if_impossible() else ""
        self._fault.say_or_hide(fault)
        self._main.setText("Roll for them" if self.fields.is_empty else "Use it")
        allow(self._main, fault)
        self.typing.emit(() if self.fields.is_empty else (self.fields.ask.key,))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Give the die at an Enter, and keep that key from taking the next step too."""
        if event.key() in ENTER:
            self._give()
        else:
            super().keyPressEvent(event)

    def _give(self) -> None:
        if self._main.isEnabled():
            self._answer(self.fields.faces)
