"""A hit that is given on a hero's own sheet, while their phone is asked to resist it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut

from keeper.brightline.play.settling import Settling, leave_to_the_table
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.events import panel_reports
from keeper.core.errors import KeeperError
from keeper.ui.brightline.encounter.action_steps import DieStep, latest_reroll, steps_of
from keeper.ui.brightline.encounter.phone_lines import PhoneLines
from keeper.ui.brightline.play.plan import CANCELLED, Plan
from keeper.ui.brightline.play.spoken import spoken_steps
from keeper.ui.widgets.announcing import Announcer
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import Slot, scrolling_card

if TYPE_CHECKING:
    from keeper.brightline.play.questions import Question
    from keeper.ui.brightline.play.phone_link import KeepsResults, PhoneAnswer

SHEET_CHANGED = "The sheet has changed, so this was worked out again with the same dice."


class HitDialog(Dialog):
    """Waits for the die, from the phone or from here, and then shows what would land."""

    def __init__(
        self, results: KeepsResults, plan: Plan, settling: Settling, when_kept: Callable[[], None]
    ) -> None:
        super().__init__(results.dialog_parent, plan.title, 560, 310)
        self._results = results
        self._phones = results.phones
        self._plan = plan
        self._when_kept = when_kept
        self._settling = settling
        self._die: DieStep | None = None
        self._steps = Slot(gap=6)
        self.add((scrolling_card(self._steps), 1))
        self._main = self.add_buttons("Apply", self._keep)
        QShortcut(QKeySequence("Ctrl+R"), self, self._reroll)
        assert results.source.document
        results.source.document.changed.connect(self._follow_the_sheet)
        self._announcer = Announcer(self, self._spoken_lines)
        self._show(settling)

    def reject(self) -> None:
        """Close without keeping the result, and list its rolls as undone."""
        super().reject()
        session = self._results.session
        self._phones.asker.dropped(self._plan)
        for report in panel_reports(self._settling.events, self._settling.result):
            session.rolls.add(report._replace(undone=True))
        session.navigator.say(CANCELLED)

    def _keep(self) -> None:
        if self._results.keep_and_log(self._plan.title, self._settling.result):
            self._phones.asker.kept(self._results, self._plan, self._settling)
            self._when_kept()
        else:
            self._phones.asker.dropped(self._plan)

    def _follow_the_sheet(self) -> None:
        """Work the hit out again, as the player has changed something from their phone."""
        scene = self._results.source.scene
        if self.isVisible() and scene != self._settling.before:
            try:
                self._show(self._settling.moved_to(scene, leave_to_the_table), SHEET_CHANGED)
            except KeeperError as error:
                self.reject()
                self._results.session.navigator.say(f"Nothing landed. {error}")

    def _play(self, answer: PhoneAnswer) -> None:
        self._show(answer(self._settling, leave_to_the_table))

    def _give_die(self, faces: tuple[int, ...] | None) -> None:
        assert self._settling.wanted
        faces = faces or self._results.session.dice.faces(self._settling.wanted)
        self._show(self._settling.with_die(faces, leave_to_the_table))

    def _take(self, question: Question) -> None:
        self._show(self._settling.taking(question, leave_to_the_table))

    def _reroll(self) -> None:
        if question := latest_reroll(self._settling):
            self._take(question)

    def _show(self, settling: Settling, note: str = "") -> None:
        """Show the steps so far, and then the die that is wanted or else what will change."""
        self._settling = settling
        asker, plan, wanted = self._phones.asker, self._plan, settling.wanted
        asker.follow(self._results.source, plan, settling, self._play)
        lines = PhoneLines(self._phones, partial(asker.lines, plan, wanted.key if wanted else None))
        steps = [make() for make in steps_of(settling, self._take)]
        if note:
            steps.append(Text(note, "small", "muted", wrap=True))
        changes = " ".join(change_lines(settling.before, settling.now))
        allow(self._main, "The die comes first" if wanted else "")
        self._main.setText("Apply" if changes or wanted else "Done")
        earlier, self._die = self._die, None
        if wanted:
            self._die = DieStep(settling, self._give_die, lines)
            self._die.typing.connect(partial(asker.note_typing, plan))
            self.first_focus = self._die.carry_on_from(earlier)
            self._steps.hold(*steps, self._die)
        else:
            self.first_focus = self._main
            summary = Text(changes or "Nothing will change.", "strong", wrap=True)
            self._steps.hold(*steps, lines, summary)
        self.first_focus.setFocus()
        self._announcer.refresh()

    def _spoken_lines(self) -> list[str]:
        settling = self._settling
        changes = [] if settling.wanted else change_lines(settling.before, settling.now)
        return [*spoken_steps(settling.result, settling.events, settling.questions), *changes]
