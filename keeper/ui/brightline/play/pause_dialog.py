"""The choices, such as Interpose, that must be made before the next die is rolled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.play.questions import Question
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import Flow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class PauseDialog(Dialog):
    """What has happened, with a button for each choice.

    `go_on` gets the one taken, or None, and whether to ask about the rest of a group's attacks.
    """

    def __init__(
        self,
        parent: QWidget,
        questions: Sequence[Question],
        go_on: Callable[[Question | None, bool], object],
        *,
        is_group: bool,
    ) -> None:
        super().__init__(parent, "Before anyone resists", 460)
        self._go_on = go_on
        for happened in dict.fromkeys(each.pause for each in questions):
            choices = [each for each in questions if each.pause == happened]
            buttons = [button(each.label, partial(self._take, each)) for each in choices]
            self.add(Text(happened, wrap=True), Flow(*buttons))
        if is_group:
            self.add_other("Not for any of them", partial(go_on, None, False))
        self.add_buttons("Nobody does", partial(go_on, None, True)).setFocus()

    def _take(self, question: Question) -> None:
        """Close, and play on with that choice taken."""
        self.accept()
        self._go_on(question, True)
