"""The builder: a name, an archetype, then the points. It works on a draft until Finish."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from keeper.brightline.build import building
from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.play.rest import take_rest
from keeper.storage.drafts import BuildDraft
from keeper.ui.brightline.builder.archetype_cards import ArchetypeCards
from keeper.ui.brightline.builder.draft_saver import KEPT_FOR_NEXT_START, DraftSaver
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.spend_step import SpendStep
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, boxed, captioned, column, row
from keeper.ui.widgets.theme import GAP, font, px

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

STEPS = ("Name Your Hero", "Choose an Archetype", "Spend Build Points")

# The draft, the name as typed, and the step.
Progress = tuple[Hero, str, int]


class Spare(NamedTuple):
    """Where a new hero's draft is saved, and the folder that the hero is for."""

    path: Path
    folder: Path


class Builder(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        hero: Hero | None,
        done: Callable[[Hero], object],
        packs: Sequence[Pack] | None = None,
        scale: int = 10,
        spare: Spare | None = None,
    ) -> None:
        """With no hero, it makes a new one."""
        super().__init__(parent, "Character setup", 1120, 710)
        self._opening_name = hero.name if hero else ""
        self._opening = hero or Hero(name="Unnamed", scale=scale)
        self._done, self._session, self._hero = done, session, hero
        self._abandoned: Progress | None = None
        self.draft = UndoableDraft(self._opening, self)
        # The hero as they were with each archetype that they have had here.
        self._left: dict[str | None, Hero] = {}
        self._reopen = partial(Builder, parent.window(), session, hero, done, packs, scale, spare)
        self._saver: DraftSaver | None = None
        if spare:
            current = partial(self._as_draft, spare.folder)
            self._saver = DraftSaver(self, session.navigator, spare.path, current)
        self._editor = HeroEditor(
            self.draft, session.packs.in_use if packs is None else lambda: packs
        )
        self._form = Form.over(self.draft)
        self._cards = ArchetypeCards(self._editor.value.catalog, self._next)
        self._spend: SpendStep | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._name_step())
        self._stack.addWidget(self._cards)
        self._count = Text(tone="muted")
        self.head.addWidget(self._count)
        self.add((self._stack, 1))
        self._why_not = Text(tone="muted")
        self._back = button("Back", lambda: self._go(self._stack.currentIndex() - 1))
        self._skip = button("Skip", self._skip_archetype, tip="Go on without choosing one")
        self.foot.insertWidget(0, button("Cancel", self.reject))
        self._again = button("Start Again", self._start_again)
        self.foot.insertWidget(1, self._again)
        for each in (self._why_not, self._back, self._skip):
            self.foot.addWidget(each)
        self._main = self.add_main("Next", self._next)
        self.draft.changed.connect(self._refresh)
        self._name.textChanged.connect(self._refresh)
        self._cards.chosen.connect(self._refresh)
        self.rejected.connect(self._offer_to_resume)
        self.draft.bind_undo_keys(self)
        self.resume(self._at_first)
        self.first_focus = self._name

    def _name_step(self) -> QWidget:
        self._name = line_field("Character Name", "What does the city call you?", most=80)
        self._name.setFont(font("number"))
        budget = Text(tone="muted", wrap=True)
        self._form.watch(
            lambda: budget.say(
                f"{POINTS_PER_SCALE * self.draft.value.scale} build points. Ask your GM: 6 suits "
                "the streets, 10 a city's team and 14 the whole world. Archetypes fit any Scale."
            )
        )
        scale = self._form.number("scale", "Scale", "number")
        card = Card(
            "Identity", captioned(self._name), row(captioned(scale), (budget, 1), gap=16), gap=14
        )
        card.setFixedWidth(px(540))
        return boxed(column(None, row(None, card, None), None, None, pad=GAP))

    @property
    def _at_first(self) -> Progress:
        return self._opening, self._opening_name, 0

    @property
    def _progress(self) -> Progress:
        return self.draft.value, self._name.text(), self._stack.currentIndex()

    def _as_draft(self, folder: Path) -> BuildDraft | None:
        # Start Again can still be undone, so what it cleared is what is worth keeping.
        cleared = self._progress == self._at_first
        progress = self._abandoned if cleared else self._progress
        if progress is None:
            return None
        hero, name, step = progress
        return BuildDraft(purpose="setup", place=str(folder), hero=hero, name=name, step=step)

    def present_at(self, progress: Progress) -> None:
        """Show the setup with that hero and name, at that step."""
        self.present()
        self.resume(progress)

    def resume(self, progress: Progress) -> None:
        hero, name, step = progress
        self._left.clear()
        self.draft.set_value(hero)
        self._name.setText(name)
        self._cards.reset(hero.archetype)
        self._go(step)

    def _start_again(self) -> None:
        undoing, progress = self._abandoned, self._progress
        self.resume(undoing or self._at_first)
        if not undoing and progress != self._at_first:
            self._abandoned = progress
            self._again.setText("Undo Start Again")

    def _offer_to_resume(self) -> None:
        """One wrong click must not cost a whole build."""
        again, progress = self._reopen, self._progress
        if progress[0] != self._opening:
            self._session.undo.add(
                "Cancel", lambda: again().present_at(progress), this_page_only=True
            )
            is_kept = self._saver and self._saver.was_closed
            told = KEPT_FOR_NEXT_START if is_kept else "Character setup was cancelled."
            self._session.navigator.say(told, undoable=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape goes back a step: one too many, after closing a Build dialog, loses nothing."""
        if event.key() == Qt.Key.Key_Escape and self._stack.currentIndex():
            self._back.click()
        else:
            super().keyPressEvent(event)

    def _go(self, step: int) -> None:
        if step == 2 and self._spend is None:
            self._spend = SpendStep(self._editor, self._form)
            self._stack.addWidget(self._spend)
        self._abandoned = None
        self._again.setText("Start Again")
        self._left[self.draft.value.archetype] = self.draft.value
        self.draft.undo_stack.clear()
        self._stack.setCurrentIndex(step)
        self.title.say(STEPS[step])
        self._count.say(f"Step {step + 1} of {len(STEPS)}")
        self._main.setText("Finish" if step == 2 else "Next")
        # Enter in a rank's box must not end the whole setup.
        self._main.setDefault(step < 2)
        show_if(self._back, step > 0)
        show_if(self._skip, step == 1)
        self._refresh()
        (self._name, self._cards.search, self._spend or self)[step].setFocus()

    def _obstacle(self) -> str:
        step = self._stack.currentIndex()
        if step == 0:
            return "" if self._name.text().strip() else "Type a name to go on."
        if step == 1:
            return "" if self._cards.current else "Pick a card, or Skip."
        return "Mend what is in red to finish." if self._spend and self._spend.problems else ""

    def _refresh(self) -> None:
        self._form.refresh()
        self._why_not.say(self._obstacle())
        allow(self._main, self._obstacle())
        if self._saver:
            self._saver.save_soon()

    def _skip_archetype(self) -> None:
        if self._opening.archetype is None:
            self._editor.apply("Skip", building.without_archetype)
        self._cards.reset(self.draft.value.archetype)
        self._go(2)

    def _drop_archetype_of_another_scale(self) -> None:
        """A new hero's is then fitted afresh. Its card stays picked."""
        hero = self.draft.value
        chosen_at = self._left.get(hero.archetype, hero).scale
        if self._hero is None and chosen_at != hero.scale:
            self._editor.apply(
                "Scale",
                lambda h: building.without_archetype(h.but(scale=chosen_at)).but(scale=hero.scale),
            )
            self._left.clear()

    def _next(self) -> None:
        step, ref = self._stack.currentIndex(), self._cards.current
        if self._obstacle():
            return
        if step == 0:
            self._drop_archetype_of_another_scale()
            if self.draft.apply("Name", lambda hero: hero.but(name=self._name.text())):
                self._go(1)
        elif step == 1 and ref:
            choose = partial(building.choose_archetype, ref=ref, earlier=self._left.get(ref))
            self._editor.apply("Archetype", choose)
            self._go(2)
        else:
            self.accept()
            hero = self.draft.value
            # A new hero starts a first session, with any Shine that Lucky brings.
            self._done(hero if self._hero else take_rest(hero, "new-session"))
            if self._saver:
                self._saver.drop()
