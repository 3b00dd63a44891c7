"""The builder: a name and an archetype, then the points. It works on a draft until Finish."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from keeper.brightline.build import advancement, building, fitting
from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.play.rest import take_rest
from keeper.core.record import LONGEST_NAME
from keeper.storage.drafts import FIRST_STEP, SPEND_STEP, BuildDraft, new_draft_path
from keeper.ui.brightline.builder.archetype_cards import ArchetypeCards
from keeper.ui.brightline.builder.build_screen import DraftBuildScreen
from keeper.ui.brightline.builder.draft_saver import KEPT_FOR_NEXT_START, DraftSaver
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import boxed, captioned, column, row
from keeper.ui.widgets.theme import PAD, font

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

_SKIP_TIP = "Go on without choosing an archetype"

# The draft, the name as typed, and the step.
Progress = tuple[Hero, str, int]


class Spare(NamedTuple):
    """Where the draft is saved, and the folder that a new hero is for or an old one's file."""

    path: Path
    place: Path


class Builder(Dialog):
    """The two steps of character setup. Finish passes the hero to `done`."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        hero: Hero | None,
        done: Callable[[Hero], object],
        *,
        packs: Sequence[Pack] | None = None,
        scale: int = 10,
        spare: Spare | None = None,
    ) -> None:
        """Set up `hero` again, or a new hero of that `scale` if it is None.

        `packs` replaces the packs in use. With `spare`, the draft is saved as it changes.
        """
        super().__init__(parent, "Character setup", 1120, 710)
        self._opening_name = hero.name if hero else ""
        self._opening = hero or Hero(name="Unnamed", scale=scale)
        self._done = done
        self._session = session
        self._hero = hero
        # What Start Again cleared, for as long as that can be undone.
        self._abandoned: Progress | None = None
        self.draft = UndoableDraft(self._opening, self)
        # The hero as last seen with each archetype, so that going back to one loses no edits.
        self._by_archetype: dict[str | None, Hero] = {}
        self._reopen = partial(
            Builder, parent.window(), session, hero, done, packs=packs, scale=scale, spare=spare
        )
        self._saver: DraftSaver | None = None
        if spare:
            current = partial(self._as_draft, spare.place)
            self._saver = DraftSaver(self, session.navigator, spare.path, current)
        self._editor = HeroEditor(
            self.draft, session.packs.in_use if packs is None else lambda: packs
        )
        self._form = Form.over(self.draft)
        self._cards = ArchetypeCards(self._editor.value.catalog, self._next)
        self._spend: DraftBuildScreen | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._first_step())
        self._count = Text(tone="muted")
        self.head.addWidget(self._count)
        self.add((self._stack, 1))
        self._why_not = Text(tone="muted")
        self._back = button("Back", lambda: self._go_to_step(FIRST_STEP))
        self._skip = button(
            "Skip: build from nothing" if hero is None else "Skip",
            self._skip_archetype,
            tip=_SKIP_TIP,
        )
        self.foot.insertWidget(0, button("Cancel", self.reject))
        self._start_again_button = button("Start Again", self._start_again)
        self.foot.insertWidget(1, self._start_again_button)
        for each in (self._why_not, self._back, self._skip):
            self.foot.addWidget(each)
        self._main = self.add_main("Next", self._next)
        self.draft.changed.connect(self._refresh)
        self._name.textChanged.connect(self._refresh)
        self._cards.chosen.connect(self._refresh)
        self.rejected.connect(self._offer_to_resume)
        self.draft.bind_undo_keys(self)
        self.resume(self._initial_progress)
        self.first_focus = self._name

    def _first_step(self) -> QWidget:
        """Return the first step's page, which asks for a name, a Scale and an archetype."""
        self._name = line_field("Character Name", "What does the city call you?", most=LONGEST_NAME)
        self._name.setFont(font("figure"))
        budget = Text(kind="small", tone="muted", wrap=True)
        self._form.watch(
            lambda: budget.say(
                f"{POINTS_PER_SCALE * self.draft.value.scale} build points. Ask your GM: 6 suits "
                "the streets, 10 a city's team and 14 the whole world."
            )
        )
        scale = self._form.number("scale", "Scale", "figure")
        identity = row(
            (captioned(self._name), 4),
            captioned(scale),
            (column(None, budget), 3),
            (column(None, self._cards.search), 2),
            gap=PAD,
        )
        return boxed(column(identity, (self._cards, 1), gap=PAD))

    @property
    def _step(self) -> int:
        """The step in sight: `FIRST_STEP` or `SPEND_STEP`."""
        return SPEND_STEP if self._stack.currentIndex() else FIRST_STEP

    @property
    def _initial_progress(self) -> Progress:
        """The hero, name and step with which the setup began."""
        return self._opening, self._opening_name, FIRST_STEP

    @property
    def _progress(self) -> Progress:
        """The hero, name and step as they are now."""
        return self.draft.value, self._name.text(), self._step

    def _as_draft(self, place: Path) -> BuildDraft | None:
        """Return the progress as a draft of a hero for `place`, or None if there is none.

        Just after Start Again, this is the progress that it cleared.
        """
        # Start Again can still be undone, so what it cleared is what is worth keeping.
        cleared = self._progress == self._initial_progress
        progress = self._abandoned if cleared else self._progress
        if progress is None:
            return None
        hero, name, step = progress
        return BuildDraft(
            purpose="setup-again" if self._hero else "setup",
            place=str(place),
            hero=hero,
            name=name,
            step=step,
        )

    def present_at(self, progress: Progress) -> None:
        """Show the setup with that hero and name, at that step."""
        self.present()
        self.resume(progress)

    def resume(self, progress: Progress) -> None:
        """Go to that hero, name and step, and forget the archetypes that were tried."""
        hero, name, step = progress
        self._by_archetype.clear()
        self.draft.set_value(hero)
        self._name.setText(name)
        self._cards.reset(hero.archetype)
        self._go_to_step(SPEND_STEP if step == SPEND_STEP else FIRST_STEP)

    def _start_again(self) -> None:
        """Clear the setup, or bring it back if it has only just been cleared."""
        undoing = self._abandoned
        progress = self._progress
        self.resume(undoing or self._initial_progress)
        if not undoing and progress != self._initial_progress:
            self._abandoned = progress
            self._start_again_button.setText("Undo Start Again")

    def _offer_to_resume(self) -> None:
        """Let Undo reopen a cancelled setup, so that one wrong click doesn't lose a build."""
        again = self._reopen
        progress = self._progress
        if self.draft.value != self._opening:
            self._session.undo.add(
                "Cancel", lambda: again().present_at(progress), this_page_only=True
            )
            is_kept = self._saver and self._saver.was_closed
            message = KEPT_FOR_NEXT_START if is_kept else "Character setup was cancelled."
            self._session.navigator.say(message, undoable=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Go back a step on Escape, so that pressing it once too often loses nothing."""
        if event.key() == Qt.Key.Key_Escape and self._step == SPEND_STEP:
            self._back.click()
        else:
            super().keyPressEvent(event)

    def _go_to_step(self, step: int) -> None:
        """Show that step. Edits that were made before it can no longer be undone."""
        if step == SPEND_STEP and self._spend is None:
            self._spend = DraftBuildScreen(self._editor, self._form)
            self._stack.addWidget(self._spend)
        self._abandoned = None
        self._start_again_button.setText("Start Again")
        self._by_archetype[self.draft.value.archetype] = self.draft.value
        self.draft.undo_stack.clear()
        is_last = step == SPEND_STEP
        self._stack.setCurrentIndex(1 if is_last else 0)
        self.title.say("Spend Build Points" if is_last else "Name Your Hero, Choose an Archetype")
        self._count.say("Step 2 of 2" if is_last else "Step 1 of 2")
        self._main.setText("Finish" if is_last else "Next")
        # Enter in a rank's box must not end the whole setup.
        self._main.setDefault(not is_last)
        show_if(self._back, is_last)
        show_if(self._skip, not is_last)
        self._refresh()
        (self._spend if is_last and self._spend else self._name).setFocus()

    def _missing_name(self) -> str:
        """Return a sentence that asks for a name, or nothing if one has been typed."""
        return "" if self._name.text().strip() else "Type a name to go on."

    def _obstacle(self) -> str:
        """Return why the user can't go on from this step, or nothing if they can."""
        if self._step == FIRST_STEP:
            return self._missing_name() or ("" if self._cards.current else "Pick a card, or Skip.")
        return "Mend what is in red to finish." if self._spend and self._spend.problems else ""

    def _archetype_warning(self) -> str:
        """Return a sentence if the card being picked can't fit the hero's Scale, or nothing."""
        ref = self._cards.current
        if self._step != FIRST_STEP or ref is None:
            return ""
        hero = self._editor.value
        return fitting.why_it_does_not_fit(hero, ref) if ref in hero.catalog.archetypes else ""

    def _what_finish_adds(self) -> str:
        """Return a sentence if Finish will spend the points for the player, or nothing."""
        hero = self.draft.value
        adds_ranks = self._step == SPEND_STEP and building.ready_to_play(hero) != hero
        return "Finish uses the suggested build." if adds_ranks else ""

    def _refresh(self) -> None:
        """Show the draft again, enable or disable Next, and save the draft soon."""
        self._form.refresh()
        warning = self._archetype_warning()
        hint = self._obstacle() or self._what_finish_adds()
        self._why_not.say(warning or hint, "bad" if warning else "muted")
        allow(self._main, self._obstacle())
        allow(self._skip, self._missing_name(), _SKIP_TIP)
        if self._step == FIRST_STEP:
            self._cards.show_figures(self._editor.value)
        if self._saver:
            self._saver.save_soon()

    def _skip_archetype(self) -> None:
        """Go to the last step, dropping any archetype unless the hero had one to begin with."""
        if not self._take_name_and_scale():
            return
        if self._opening.archetype is None:
            self._editor.apply("Skip", building.without_archetype)
        self._cards.reset(self.draft.value.archetype)
        self._go_to_step(SPEND_STEP)

    def _take_name_and_scale(self) -> bool:
        """Give the draft the name as typed, ready for its Scale. Return False if it is refused."""
        self._drop_archetype_of_another_scale()
        return self.draft.apply("Name", lambda hero: hero.but(name=self._name.text()))

    def _drop_archetype_of_another_scale(self) -> None:
        """Take off a new hero's archetype if the Scale has changed since it was chosen.

        Its card stays selected, so Next fits it to the new Scale.
        """
        hero = self.draft.value
        chosen_at = self._by_archetype.get(hero.archetype, hero).scale
        if self._hero is None and chosen_at != hero.scale:
            self._editor.apply(
                "Scale",
                lambda h: building.without_archetype(h.but(scale=chosen_at)).but(scale=hero.scale),
            )
            self._by_archetype.clear()

    def _next(self) -> None:
        """Apply this step's choice and go on, or finish after the last. An obstacle stops it.

        Finishing passes the hero to `done`, after a New Session if they are new.
        """
        ref = self._cards.current
        if self._obstacle():
            if self._step == FIRST_STEP:
                (self._name if self._missing_name() else self._cards.search).setFocus()
        elif self._step == FIRST_STEP:
            if ref and self._take_name_and_scale():
                earlier = self._by_archetype.get(ref)
                choose = partial(building.choose_archetype, ref=ref, earlier=earlier)
                self._editor.apply("Archetype", choose)
                self._go_to_step(SPEND_STEP)
        else:
            self.accept()
            hero = building.ready_to_play(self.draft.value)
            # A new hero starts a first session, with any Shine that Lucky brings.
            self._done(hero if self._hero else take_rest(hero, "new-session"))
            if self._saver:
                self._saver.drop()


def set_up_again(
    parent: QWidget, session: Session, document: Document[Hero], draft_path: Path | None = None
) -> Builder:
    """Open the setup on a document's hero. Finishing it changes them, as one undo step.

    Its draft is saved at `draft_path`, or else at a new one.
    """
    opening = document.value

    def finish(built: Hero) -> None:
        """Give the hero the setup's name, build and Twists, and log any change of Scale."""

        def rebuilt(old: Hero) -> Hero:
            hero = built
            if old != opening:
                # Another program has changed the hero meanwhile, so only the setup's part is taken.
                hero = building.with_build_of(old, built).but(name=built.name, twists=built.twists)
            return advancement.with_scale(hero.but(scale=old.scale), built.scale, date.today())

        document.apply("Character setup", rebuilt)

    dialog = Builder(
        parent,
        session,
        opening,
        finish,
        packs=session.campaigns.packs_for(document.path),
        spare=Spare(draft_path or new_draft_path(session.library.root), document.path),
    )
    dialog.present()
    return dialog
