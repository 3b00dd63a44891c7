"""What a hit or a hazard would do, with its choices, shown before any of it lands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut

from keeper.brightline.model.traits import condition_options
from keeper.brightline.play.actions import Question
from keeper.brightline.play.events import Attacked, Event, Replaced
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.text.changes import scene_changes
from keeper.brightline.text.events import question_text, report_of
from keeper.core.words import dotted, listed
from keeper.ui.brightline.play.rolling import ActionDice
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Flow, Scroll, Slot, boxed, column, labelled
from keeper.ui.widgets.report_view import ReportView
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPushButton, QWidget


class ResultDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        result: Playthrough,
        dice: ActionDice,
        keep: Callable[[Playthrough], object],
        next_turn: Callable[[], object] | None,
    ) -> None:
        super().__init__(parent, title, 640, min(680, 190 + 135 * len(result.events)))
        self._session, self._result = session, result
        self._dice = dice
        self._rerolls: list[QPushButton] = []
        self._cards = Slot()
        self._changes = Text(kind="strong", wrap=True)
        self._also = Choice(
            "A hit also leaves", [(None, "Nothing else"), *condition_options().items()]
        )
        self._also_row = boxed(labelled(self._also))
        self._also.currentIndexChanged.connect(self._leave_also)
        self.foot.insertWidget(0, self._also_row)
        self.add((Scroll(column(self._changes, self._cards, None)), 1))
        self._main = self.add_buttons("Apply", lambda: keep(self._result))
        if next_turn:

            def and_go_on() -> None:
                self._main.click()
                next_turn()

            self.foot.addWidget(button("Apply, next turn", and_go_on, tip="Or press N"))
            QShortcut(QKeySequence("N"), self, and_go_on)
        # The window's own Ctrl+R doesn't reach a dialog.
        QShortcut(QKeySequence("Ctrl+R"), self, self._take_first_reroll)
        self._show(result)

    def reject(self) -> None:
        super().reject()
        for event in self._result.events:
            self._session.rolls.add(report_of(event)._replace(undone=True))
        self._session.navigator.say("It was cancelled: nothing landed, and no Shine was spent.")

    def _leave_also(self) -> None:
        result = self._result
        action = result.action._replace(
            aim=result.action.aim._replace(also_leaves=self._also.value)
        )
        self._dice.roll(self, result.before, action, self._show, result.faces, result.taken)

    def _take(self, question: Question) -> None:
        self._dice.take(self, self._result, question, self._show)

    def _take_first_reroll(self) -> None:
        if first := next((each for each in self._rerolls if each.isEnabled()), None):
            first.click()

    def _card(self, event: Event, questions: Sequence[Question]) -> QWidget:
        offers: list[QWidget] = []
        for each in questions:
            label = each.label if each.is_reroll else question_text(self._result, each)
            allow(made := button(label, partial(self._take, each)), each.why_not)
            self._rerolls += [made] if each.is_reroll else []
            offers += [made, *([Text(each.why_not, "small", "muted")] if each.why_not else [])]
        parts = [ReportView(report_of(event)), *([Flow(*offers)] if offers else [])]
        return CardFrame(column(*parts, gap=5, pad=PAD))

    def _show(self, result: Playthrough) -> None:
        self._result, self._rerolls = result, []
        shown = [at for at, each in enumerate(result.events) if not isinstance(each, Replaced)]

        def card_of(question: Question) -> int:
            """The latest result before it."""
            return max((at for at in shown if at < question.after), default=shown[0])

        self._cards.hold(
            *(
                self._card(result.events[at], [q for q in result.questions if card_of(q) == at])
                for at in shown
            )
        )
        # With many targets their cards run out of sight, so this comes first.
        lines = [
            f"{e.name}: {dotted(*changes)}"
            for e, changes in scene_changes(result.before, result.after)
        ]
        able = [q.who for q in result.questions if q.is_reroll and not q.why_not and len(shown) > 2]
        names = listed(dict.fromkeys(e.name for e in map(result.before.find, able) if e))
        lines = lines or ["Nothing will change."]
        self._changes.say("\n".join([*lines, *([f"{names} can reroll, below."] if names else [])]))
        swings = (s for each in result.events if isinstance(each, Attacked) for s in each.swings)
        show_if(self._also_row, any(each.hit for each in swings))
        self._main.setFocus()
