"""What if: a build tried on a copy, beside the real hero."""

from __future__ import annotations

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.build.advancement import with_purchases, with_scale
from keeper.brightline.build.building import with_build_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.compare import compare_heroes, purchases
from keeper.core.words import first_of
from keeper.storage.drafts import BuildDraft, new_draft_path
from keeper.ui.brightline.builder.advice_cards import RatingCard
from keeper.ui.brightline.builder.build_screen import DraftBuildScreen
from keeper.ui.brightline.builder.draft_saver import KEPT_FOR_NEXT_START, DraftSaver
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, ResponsiveRow, Scroll, column
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent
    from PySide6.QtWidgets import QWidget

COMPARISON_FROM_WIDTH = 1300


def with_trial(hero: Hero, trial: Hero) -> Hero:
    """Return the hero as they are now, with the trial's Scale, build and Twists."""
    return with_build_of(hero, trial).but(scale=trial.scale, twists=trial.twists)


def adopt(document: Document[Hero], session: Session, text: str, trial: Hero) -> bool:
    """Give the document's hero the trial's Scale, build and Twists, and log what was bought.

    It is one undo step, called `text` and announced. Return whether it was accepted.
    """

    def edit(hero: Hero) -> Hero:
        """Return the hero with the trial's build, and with the purchases in their log."""
        after = with_trial(with_scale(hero, trial.scale, date.today()), trial)
        return with_purchases(after, purchases(hero, after), date.today())

    adopted = document.apply(text, edit)
    if adopted:
        session.navigator.say(f"{document.value.name} has the new build.", undoable=True)
    return adopted


class WhatIf(Dialog):
    """A dialog for trying a build on a copy of a hero, which can then be adopted."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        document: Document[Hero],
        trial: Hero | None = None,
        draft_path: Path | None = None,
    ) -> None:
        super().__init__(parent, f"What if · {document.value.name}", 1320, 720)
        real = document.value
        draft = UndoableDraft(trial or real, self)
        form = Form.over(draft)
        changes = Text(wrap=True)
        spend = DraftBuildScreen(
            HeroEditor(draft, lambda: session.campaigns.packs_for(document.path)), form
        )
        side = Scroll(column(Card("Beside the real hero", changes), RatingCard(form, real), None))
        self._side = side
        self.add((ResponsiveRow(spend, side, stack_below=1000, shares=(3, 1)), 1))

        def as_draft() -> BuildDraft | None:
            """Return the trial as a draft to save, or None if it is the same as the real hero."""
            if draft.value == real:
                return None
            return BuildDraft(purpose="what-if", place=str(document.path), hero=draft.value)

        draft_path = draft_path or new_draft_path(session.library.root)
        saver = DraftSaver(self, session.navigator, draft_path, as_draft)

        def finish() -> None:
            """Give the real hero the trial's build, and remove the saved draft."""
            if adopt(document, session, "Adopted a build", draft.value):
                # The build must be on the disk before its draft is removed.
                document.save()
                saver.drop()

        main = self.add_buttons("Adopt it", finish, "Throw it away")
        # Enter in a rank's box must not end the trial.
        main.setDefault(False)

        def compare() -> None:
            """List how the trial differs from the real hero, and allow adopting it if it does."""
            lines = compare_heroes(real, draft.value).lines
            changes.say(
                "\n".join(first_of(lines, 40))
                or "The same so far. Change anything: the real hero stays as it is."
            )
            allow(main, "" if lines else "Change something first")

        def offer_to_resume() -> None:
            """Let Undo reopen a discarded trial, so that one Escape doesn't lose a build."""
            if draft.value != real:
                again = partial(
                    show_what_if,
                    parent,
                    session,
                    document,
                    trial=draft.value,
                    draft_path=draft_path,
                )
                session.undo.add("Throw it away", again, this_page_only=True)
                message = (
                    KEPT_FOR_NEXT_START if saver.was_closed else "The trial build was thrown away."
                )
                session.navigator.say(message, undoable=True)

        self.rejected.connect(offer_to_resume)
        draft.changed.connect(form.refresh)
        draft.changed.connect(saver.save_soon)
        saver.save_soon()
        form.watch(compare)
        draft.bind_undo_keys(self)
        self.first_focus = spend

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Give up the comparison's room to Rules, so that the powers stay in sight beside it."""
        super().resizeEvent(event)
        has_rules = any(
            each.isVisible() for each in self.findChildren(Dialog) if not each.isModal()
        )
        is_narrow = self.width() < px(COMPARISON_FROM_WIDTH)
        show_if(self._side, not (has_rules and is_narrow))


def show_what_if(
    parent: QWidget,
    session: Session,
    document: Document[Hero],
    trial: Hero | None = None,
    draft_path: Path | None = None,
) -> None:
    """Open a trial build of that hero. `trial` and `draft_path` resume an earlier one."""
    WhatIf(parent, session, document, trial, draft_path).present()
