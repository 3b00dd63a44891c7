"""Failure prompts: roll one, choose one, or paste in the table that you own."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.burnbryte.character import rules
from keeper.burnbryte.prompts import PROMPTS, prompts_in
from keeper.core.dice import Ask, Rolling
from keeper.core.errors import KeeperError
from keeper.core.report import Report
from keeper.storage.prompts import load_prompts, numbered, prompts_path, save_prompts
from keeper.ui.session.roll_log import FollowOn
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import text_area
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# How many characters of a prompt the dialog quotes.
LONGEST_QUOTED = 80


def _roll_d100() -> Rolling[int]:
    (face,) = yield Ask("Failure prompt", PROMPTS)
    return face


class Prompts:
    """Rolls or chooses a failure prompt, and lets the user paste in a table of their own."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent = parent
        self._session = session

    def _table(self) -> tuple[str, ...]:
        """Return the user's own prompts, or Keeper's if there are none or they can't be read."""
        try:
            return load_prompts(self._session.library.root)
        except KeeperError as error:
            self._session.navigator.say(
                f"Keeper is using its own prompts, as yours can't be read. {error}"
            )
            return rules().failure_prompts

    def offers(self, first: str = "Roll a failure prompt") -> list[FollowOn]:
        """Return the buttons to roll or choose a prompt. `first` is the roll button's text."""
        return [FollowOn(first, self.roll), FollowOn("Choose a prompt", self.choose)]

    def _log_prompt(self, number: int) -> None:
        """Add the prompt with this number, counted from 1, to the roll log."""
        prompt = self._table()[number - 1]
        story = f"The failure prompt is number {number}. {prompt}"
        report = Report(
            "", "Failure prompt", str(number), story=story, results=(prompt,), formula="1d100"
        )
        self._session.rolls.add(report, self.offers("Roll again"), self._parent)

    def roll(self) -> None:
        """Roll a d100, and log the prompt with that number."""
        self._session.dice.roll(self._parent, _roll_d100(), self._log_prompt)

    def choose(self) -> None:
        """Let the user pick a prompt from the table, and log it."""
        picks = [
            Pick(text, str(n), "", partial(self._log_prompt, n))
            for n, text in enumerate(self._table(), 1)
        ]
        pick_one(self._parent, "Failure prompts", "Search prompts", "Choose", picks)

    def replace(self) -> None:
        """Ask for a pasted table of prompts, to use for every character in place of Keeper's."""
        library = self._session.library.root
        dialog = Dialog(self._parent, "Your own failure prompts", 620, 520)
        about = "Keeper's 100 prompts are its own. If you own the published table, paste it here."
        text = text_area("The table", "A prompt on each line, numbered or not", 0)
        state = Text(wrap=True)
        dialog.add(Text(about, wrap=True), (text, 1), state)

        def save_table() -> None:
            """Save the pasted prompts in the library, and say whether that worked."""
            try:
                self._session.library.prepare()
                save_prompts(library, prompts_in(text.toPlainText()))
            except KeeperError as error:
                tell(self._parent, "Can't keep the table", str(error))
            else:
                self._session.navigator.say(
                    "Your table now replaces Keeper's, for every character."
                )

        def preview() -> None:
            """Show the pasted table's first and last prompts, or why it can't be used."""
            try:
                first, *_, last = prompts_in(text.toPlainText())
            except KeeperError as error:
                state.say(str(error), "bad" if text.toPlainText() else "muted")
                allow(main, str(error))
            else:
                first, last = first[:LONGEST_QUOTED], last[:LONGEST_QUOTED]
                state.say(f"1 is “{first}” and {PROMPTS} is “{last}”", "good")
                allow(main, "")

        if prompts_path(library).exists():
            try:
                text.setPlainText(numbered(load_prompts(library)))
            except KeeperError as error:
                dialog.add(Text(f"Your table can't be read. {error}", tone="bad", wrap=True))
            dialog.add_other(
                "Go back to Keeper's",
                lambda: self._session.navigator.trash_wanted.emit(prompts_path(library)),
            )
        main = dialog.add_buttons("Use this table", save_table)
        text.textChanged.connect(preview)
        preview()
        dialog.present(text)
