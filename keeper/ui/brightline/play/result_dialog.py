"""What a hit on a sheet would do, with its choices, shown before any of it lands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut

from keeper.brightline.play.events import Event, Replaced
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.events import panel_reports, question_text, report_of
from keeper.core.words import listed
from keeper.ui.brightline.play.plan import CANCELLED
from keeper.ui.brightline.play.rolling import ActionDice
from keeper.ui.brightline.play.spoken import spoken_steps
from keeper.ui.widgets.announcing import Announcer
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, allow, button, wrap_caption
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import Flow, Scroll, Slot, column
from keeper.ui.widgets.report_view import ReportView
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPushButton, QWidget

CHOICE_LINE_LENGTH = 76


class ResultDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        result: Playthrough,
        dice: ActionDice,
        keep: Callable[[Playthrough], object],
    ) -> None:
        super().__init__(parent, title, 640, min(680, 150 + 150 * len(result.events)))
        self._session = dice.session
        self._result = result
        self._dice = dice
        self._rerolls: list[QPushButton] = []
        self._cards = Slot()
        self._changes = Text(kind="strong", wrap=True)
        self.add((Scroll(column(self._changes, self._cards, None)), 1))
        self._main = self.add_buttons("Apply", lambda: keep(self._result))
        # The window's own Ctrl+R doesn't reach a dialog.
        QShortcut(QKeySequence("Ctrl+R"), self, self._take_first_reroll)
        self._announcer = Announcer(self, self._spoken_lines)
        self._show(result)

    def reject(self) -> None:
        """Close without keeping the result, and list its rolls as undone."""
        super().reject()
        for report in panel_reports(self._result.events):
            self._session.rolls.add(report._replace(undone=True))
        self._session.navigator.say(CANCELLED)

    def _take(self, question: Question) -> None:
        """Play the action again with that choice taken, and show the new result."""
        self._dice.take(self, self._result, question, self._show)

    def _take_first_reroll(self) -> None:
        """Take the first reroll that is allowed, if there is one."""
        if first := next((each for each in self._rerolls if each.isEnabled()), None):
            first.click()

    def _card(self, event: Event, questions: Sequence[Question]) -> QWidget:
        """Return the card for one event, with a button for each question about it."""
        offers: list[QWidget] = []
        for each in questions:
            label = each.label if each.is_reroll else question_text(self._result, each)
            made = wrap_caption(button(label, partial(self._take, each)), CHOICE_LINE_LENGTH)
            allow(made, each.why_not)
            offers.append(made)
            if each.why_not:
                offers.append(Text(each.why_not, "small", "muted"))
            if each.is_reroll:
                self._rerolls.append(made)
        parts = [ReportView(report_of(event)), *([Flow(*offers)] if offers else [])]
        return CardFrame(column(*parts, gap=5, pad=PAD))

    def _show(self, result: Playthrough) -> None:
        """Show a result: what it changes, and then a card for each event."""
        self._result = result
        self._rerolls = []
        shown = [at for at, each in enumerate(result.events) if not isinstance(each, Replaced)]

        def card_of(question: Question) -> int:
            """Return the place of the latest event shown before that question."""
            return max((at for at in shown if at < question.after), default=shown[0])

        self._cards.hold(
            *(
                self._card(result.events[at], [q for q in result.still_open if card_of(q) == at])
                for at in shown
            )
        )
        self._changes.say(_summary_of(result, cards=len(shown)))
        is_change = bool(change_lines(result.before, result.after))
        self._main.setText("Apply" if is_change else "Done")
        self._main.setFocus()
        self._announcer.refresh()

    def _spoken_lines(self) -> list[str]:
        result = self._result
        return [*spoken_steps(result, result.events, result.still_open), self._changes.text()]


def _summary_of(result: Playthrough, cards: int) -> str:
    """Return what will change, or "Nothing will change."

    With more than two `cards`, some may be out of sight, so it also says who can reroll.
    """
    lines = [" ".join(change_lines(result.before, result.after)) or "Nothing will change."]
    able = [each.who for each in result.questions if each.is_reroll and not each.why_not]
    names = listed(dict.fromkeys(each.name for each in map(result.before.find, able) if each))
    if names and cards > 2:
        lines.append(f"{names} can reroll, below.")
    return "\n".join(lines)
