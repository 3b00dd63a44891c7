"""A pack's page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.authoring import pack_problems
from keeper.brightline.pack import Pack
from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.printing.pack_listing import pack_subtitle
from keeper.storage import organise
from keeper.ui.common.desk import Desk
from keeper.ui.common.document import Document
from keeper.ui.common.form import Form
from keeper.ui.common.layout import Card, Scroll, column, labelled
from keeper.ui.common.page import Page
from keeper.ui.common.theme import GAP
from keeper.ui.common.widgets import Text, button
from keeper.ui.packs.entries_tab import EntriesTab
from keeper.ui.packs.updating import update_library

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

ABOUT = (
    "To share a pack, send its file: opening it in Keeper installs it. A hero carries the entries "
    "that it uses, so changing or removing a pack changes no hero until its player agrees."
)


def _about_tab(form: Form) -> QWidget:
    fields = labelled(
        form.line("name", "Pack name"),
        form.line("author", "Author"),
        form.line("pack_version", "Version"),
    )
    return Scroll(
        column(Card("About", fields, Text(ABOUT, tone="muted", wrap=True), gap=10), None, pad=GAP)
    )


class PackPage(Page[Pack]):
    def __init__(self, document: Document[Pack], desk: Desk, parent: QWidget) -> None:
        super().__init__(document, desk, parent)
        self._switch = button("", self._switch_over)
        self.add_buttons(
            self._switch,
            button("Update heroes…", lambda: update_library(self, desk, document.value)),
            button(
                "Remove pack",
                lambda: desk.trash_wanted.emit(document.path),
                tip="Move its file to the trash",
            ),
        )
        self.add_print_button()
        self.add_tab("Entries", partial(EntriesTab, self))
        self.add_tab("About", _about_tab)
        self.form.watch(self._show_state)
        desk.relocated.connect(self._moved)
        self.refresh()

    @property
    def _installed(self) -> bool:
        return self.document.path.is_relative_to(self.desk.packs.folder)

    @property
    def _off(self) -> bool:
        return self.document.value.id in self.desk.settings.packs_off

    def describe(self) -> str:
        state = "Not installed" if not self._installed else "Switched off" if self._off else ""
        return dotted(pack_subtitle(self.document.value), state)

    def _moved(self) -> None:
        self.refresh()

    def _show_state(self) -> None:
        self._switch.setText(
            "Install" if not self._installed else "Switch on" if self._off else "Switch off"
        )
        listed = [
            each.problems for each in self.desk.packs.listing() if each.path == self.document.path
        ]
        problems = listed[0] if listed else pack_problems(self.document.value)
        self.show_problems(
            ["No hero is offered this pack until it is mended.", *problems] if problems else []
        )

    def _switch_over(self) -> None:
        desk, path = self.desk, self.document.path
        if self._installed:
            desk.remember(packs_off=sorted({*desk.settings.packs_off} ^ {self.document.value.id}))
            self.refresh()
            return
        try:
            desk.relocate(path, lambda: organise.move(path, desk.packs.folder))
        except KeeperError as error:
            desk.say(str(error))
