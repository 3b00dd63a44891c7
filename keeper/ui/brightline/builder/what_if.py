"""What if: a build tried on a copy, beside the real hero."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.build.advancement import with_purchases, with_scale
from keeper.brightline.build.building import with_build_of
from keeper.brightline.build.kept_plans import keeping, plan_from, without_plan
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.kept_plan import KeptPlan
from keeper.brightline.text.compare import compare_heroes, purchases
from keeper.core.words import dotted, first_of
from keeper.storage.drafts import BuildDraft, new_draft_path
from keeper.ui.brightline.builder.build_screen import DraftBuildScreen
from keeper.ui.brightline.builder.draft_saver import KEPT_FOR_NEXT_START, DraftSaver
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.rating_card import RatingCard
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
KEEP_TIP = "Save these changes in Advice, to take when the points are there"


def with_trial(hero: Hero, trial: Hero) -> Hero:
    """Return the hero as they are now, with the trial's Scale, build and Twists."""
    return with_build_of(hero, trial).but(scale=trial.scale, twists=trial.twists)


def adopt(
    document: Document[Hero], session: Session, text: str, trial: Hero, plan_id: str = ""
) -> bool:
    """Give the document's hero the trial's Scale, build and Twists, and log what was bought.

    It is one undo step, called `text` and announced, which also drops the kept plan with that id.
    Return whether it was accepted.
    """

    def edit(hero: Hero) -> Hero:
        """Return the hero with the trial's build, and with the purchases in their log."""
        after = with_trial(with_scale(hero, trial.scale, date.today()), trial)
        after = without_plan(after, plan_id)
        return with_purchases(after, purchases(hero, after), date.today())

    adopted = document.apply(text, edit)
    if adopted:
        session.navigator.say(f"{document.value.name} has the new build.", undoable=True)
    return adopted


def keep_plan(document: Document[Hero], session: Session, trial: Hero, origin: KeptPlan) -> bool:
    """Keep the trial's changes as a plan, with the name and in the place of `origin`.

    It is one undo step, and announced. Return whether it was accepted.
    """
    plan = plan_from(document.value, trial, origin.name).but(id=origin.id)
    kept = document.apply(f"Keep “{plan.name}”", partial(keeping, plan=plan))
    if kept:
        session.navigator.say(f"The plan {plan.title} is kept in Advice.", undoable=True)
    return kept


def _why_not_keep(real: Hero, trial: Hero, origin: KeptPlan) -> str:
    """Return why a trial can't be kept as a plan, or "" if it can."""
    if trial.scale <= real.scale and not origin.id:
        return "Raise the Scale to plan ahead"
    return "" if purchases(real, trial) else "Spend some of the points first"


class WhatIf(Dialog):
    """A dialog for trying a build on a copy of a hero, to adopt or to keep for later."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        document: Document[Hero],
        trial: Hero | None = None,
        draft_path: Path | None = None,
        *,
        origin: KeptPlan | None = None,
    ) -> None:
        """`origin` is the plan that is being tried. Only its name and id are read."""
        real = document.value
        title = dotted("What if", real.name, origin.name if origin else "")
        super().__init__(parent, title, 1320, 720)
        plan = origin or KeptPlan(scale=real.scale)
        draft = UndoableDraft(trial or real, self)
        form = Form.over(draft)
        changes = Text(wrap=True)
        spend = DraftBuildScreen(
            HeroEditor(draft, lambda: session.campaigns.packs_for(document.path)), form
        )
        side = Scroll(column(RatingCard(form, real), Card("Beside the real hero", changes), None))
        self._side = side
        self.add((ResponsiveRow(spend, side, stack_below=1000, shares=(3, 1)), 1))

        def as_draft() -> BuildDraft | None:
            """Return the trial as a draft to save, or None if it is the same as the real hero."""
            if draft.value == real:
                return None
            return BuildDraft(purpose="what-if", place=str(document.path), hero=draft.value)

        draft_path = draft_path or new_draft_path(session.library.root)
        saver = DraftSaver(self, session.navigator, draft_path, as_draft)

        def finish(how: Callable[[], bool]) -> None:
            """Adopt or keep the trial, and remove the saved draft."""
            if how():
                # The hero must be on the disk before the draft is removed.
                document.save()
                saver.drop()

        adopt_it = partial(
            finish, lambda: adopt(document, session, "Adopted a build", draft.value, plan.id)
        )
        keep = partial(finish, lambda: keep_plan(document, session, draft.value, plan))
        main = self.add_buttons("Adopt it", adopt_it, "Throw it away")
        # Enter in a rank's box must not end the trial.
        main.setDefault(False)
        keep_it = self.add_other("Keep it for later", keep)

        def compare() -> None:
            """List how the trial differs from the real hero, and allow adopting it if it does."""
            lines = compare_heroes(real, draft.value).lines
            changes.say(
                "\n".join(first_of(lines, 40))
                or "The same so far. Change anything: the real hero stays as it is."
            )
            allow(main, "" if lines else "Change something first")
            allow(keep_it, _why_not_keep(real, draft.value, plan), KEEP_TIP)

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
                    origin=origin,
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
    *,
    origin: KeptPlan | None = None,
) -> None:
    """Open a trial build of that hero. `trial` and `draft_path` resume an earlier one."""
    WhatIf(parent, session, document, trial, draft_path, origin=origin).present()
