"""Offering again the builds that were unfinished when Keeper last stopped."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.storage.drafts import SPEND_STEP, BuildDraft, drop_draft, load_draft
from keeper.storage.error_log import logging_failure
from keeper.storage.library import home_folder
from keeper.ui.brightline.builder.setup_dialog import set_up_again
from keeper.ui.brightline.builder.what_if import show_what_if, with_trial
from keeper.ui.library.new_files import open_setup
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.layout import boxed, column, row
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# The rest are offered once these have been dealt with.
MOST_OFFERED = 6


def _described(draft: BuildDraft) -> str:
    """Return a draft's line in the list, such as "A new hero, Volt" or "A What if for Volt"."""
    if draft.purpose == "what-if":
        return f"A What if for {draft.hero.name}"
    if draft.purpose == "setup-again":
        return f"Character setup for {draft.hero.name}"
    return f"A new hero, {draft.name}" if draft.name else "A new hero with no name yet"


def _resume_on_hero(parent: QWidget, session: Session, path: Path, draft: BuildDraft) -> bool:
    """Open the What if or setup that is saved at `path` again, on its hero, and return True.

    Return False if that hero's file can't be read, or now holds someone else.
    """
    with logging_failure("Finding the hero of an unfinished build"):
        if same_character(session.documents.peek(Path(draft.place)), draft.hero):
            session.navigator.show(document := session.documents.open(Path(draft.place)))
            trial = with_trial(document.value, draft.hero)
            if draft.purpose == "what-if":
                show_what_if(parent, session, document, trial, path)
            else:
                builder = set_up_again(parent, session, document, path)
                builder.resume((trial.but(name=draft.hero.name), draft.name, draft.step))
            return True
    return False


def _resume(parent: QWidget, session: Session, path: Path, draft: BuildDraft) -> None:
    """Open the draft saved at `path` where it was left.

    A build whose hero has gone becomes a new hero, and the user is told.
    """
    home = home_folder(session.library.root, draft.hero)
    if draft.purpose == "setup":
        folder = Path(draft.place) if Path(draft.place).is_dir() else home
        open_setup(parent, session, folder, path).resume((draft.hero, draft.name, draft.step))
    elif not _resume_on_hero(parent, session, path, draft):
        builder = open_setup(parent, session, home, path)
        builder.resume((draft.hero, draft.hero.name, SPEND_STEP))
        gone = f"Keeper can't open {draft.hero.name} at {draft.place}."
        tell(builder, "That hero has moved", gone, "Finish adds this build as a new hero.")


def offer_drafts(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    """Ask whether to go on with each draft, throw it away, or leave it for next time.

    Only the first `MOST_OFFERED` are listed. Any that can't be read is reported, and left where it
    is.
    """
    drafts = {}
    for path in paths:
        try:
            drafts[path] = load_draft(path)
        except KeeperError as error:
            session.navigator.say(f"An unfinished build is left where it is. {error}")
    if not drafts:
        return
    dialog = Dialog(parent, "Unfinished builds", 560)
    rows = dict[Path, "QWidget"]()

    def close_and_resume(path: Path) -> None:
        dialog.accept()
        _resume(parent, session, path, drafts[path])

    def throw_away(path: Path) -> None:
        """Delete a draft and hide its row. Undo opens the build again."""
        try:
            drop_draft(path)
        except KeeperError as error:
            tell(dialog, "Can't throw that away", str(error))
            return
        rows.pop(path).hide()
        if not rows:
            dialog.accept()
        again = partial(_resume, parent, session, path, drafts[path])
        session.undo.add("Throw it away", again)
        session.navigator.say("The build was thrown away.", undoable=True)

    for path in list(drafts)[:MOST_OFFERED]:
        rows[path] = boxed(
            row(
                (Text(_described(drafts[path]), wrap=True), 1),
                button("Throw it away", partial(throw_away, path)),
                button("Go on with it", partial(close_and_resume, path), "primary"),
            )
        )
    dialog.add(CardFrame(column(*rows.values(), pad=PAD)))
    dialog.foot.addWidget(later := button("Ask me next time", dialog.reject))
    dialog.present(later)
