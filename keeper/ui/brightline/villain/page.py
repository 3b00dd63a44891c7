"""A villain's page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.conversion import figures_of, rescaled
from keeper.brightline.model.villain import Villain
from keeper.core.comparison import moved
from keeper.core.words import dotted
from keeper.storage.library import fresh_id
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.scenes import StatBlockScene
from keeper.ui.brightline.villain import editor
from keeper.ui.brightline.villain.stat_block_view import StatBlockView
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page, SideTab
from keeper.ui.session.session import Session
from keeper.ui.session.story_side_tab import StorySideTab
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Scroll, boxed, column, put, scrolling_card
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.story_panel import StoryPanel
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class VillainPage(Page[Villain]):
    def __init__(self, document: Document[Villain], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._story = StorySideTab(document, session.navigator, StoryPanel)
        self.play = PlayController(
            self, session, StatBlockScene(session, lambda: document.value, lambda: document.path)
        )
        self._editor: QWidget | None = None
        self.add_buttons(
            button("Rescale…", self._ask_rescale, tip="See this block at another Scale")
        )
        self.add_print_button()
        self.add_edit_button()
        self.add_tab("Stat block", self._stat_block_tab)
        self.refresh()

    def side_tabs(self) -> Sequence[SideTab]:
        return [self._story.tab]

    def describe(self) -> str:
        """Return the line under the page's title: the villain's subtitle and tags."""
        return dotted(self.document.value.subtitle, ", ".join(self.document.value.tags))

    def _stat_block_tab(self, form: Form) -> QWidget:
        """Return the tab that shows the stat block, or in Edit its fields."""
        view = StatBlockView(self.play, "Choose Edit to add one.")
        box = column(view, None, pad=GAP)

        def refresh() -> None:
            """Show the block or its editor, which is made when it is first wanted."""
            if self.editing and self._editor is None:
                self._editor = boxed(editor.villain_editor(form, self.session, with_notes=False))
                box.insertWidget(0, self._editor)
            if not self.editing:
                view.show_villain(self.document.value)
            if self._editor:
                show_if(self._editor, self.editing)
            show_if(view, not self.editing)

        scroll = Scroll(box)
        form.watch(refresh)
        return scroll

    def commands(self) -> Iterator[Pick]:
        """Yield what Ctrl+K offers here: the play commands not tagged "Do", and the notes."""
        yield from (each for each in self.play.commands() if each.tag != "Do")
        yield from self._story.commands()

    def _ask_rescale(self) -> None:
        """Ask for another Scale, then rescale the villain or save a rescaled copy."""
        villain = self.document.value
        dialog = Dialog(self, "Rescale", 480, 480)
        scale = Stepper("Scale", 1, 20, villain.scale, "number")
        put(dialog.head, Text(f"Scale {villain.scale} →", tone="muted"), scale)
        changes = Text(wrap=True)
        about = Text("Keeper's method: every figure moves in proportion.", tone="muted", wrap=True)
        dialog.add(about, (scrolling_card(changes), 1))

        def save_as_copy() -> None:
            """Save the rescaled villain as a new file under the same name, and show it."""
            # Its Scale stays out of its name, which the players may see.
            made = rescaled(villain, scale.value()).but(id=fresh_id())
            self.session.navigator.show(
                self.session.documents.create(
                    made, self.session.library.folder_beside(self.document.path)
                )
            )

        as_copy = dialog.add_other("Save as a copy", save_as_copy)
        apply = partial(self.document.apply, "Rescale", lambda old: rescaled(old, scale.value()))
        main = dialog.add_buttons("Rescale", apply)

        def preview() -> None:
            """Show how each figure would change at the chosen Scale."""
            pairs = zip(
                figures_of(villain), figures_of(rescaled(villain, scale.value())), strict=True
            )
            lines = [line for (name, was), (_, now) in pairs for line in moved(name, was, now)]
            why_not = "Choose another Scale." if scale.value() == villain.scale else ""
            changes.say(why_not or "\n".join(lines) or "Only its Scale changes.")
            allow(main, why_not)
            allow(as_copy, why_not)

        scale.valueChanged.connect(preview)
        preview()
        dialog.present(scale)
