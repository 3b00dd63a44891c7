"""A pack's page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from keeper.brightline.content.authoring import pack_problems
from keeper.brightline.model.pack import Pack
from keeper.core.words import dotted
from keeper.printing.brightline.pack_listing import pack_subtitle
from keeper.storage.library import with_fresh_id
from keeper.storage.packs import Installed
from keeper.ui.brightline.packs.entries_tab import EntriesTab
from keeper.ui.brightline.packs.installing import apart, install
from keeper.ui.brightline.packs.updating import update_library
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, column, labelled
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

ABOUT = (
    "To share a pack, choose File › Save a copy to send, which leaves out its villains unless "
    "you ask. Opening that file in Keeper installs it. A hero carries the entries that it uses, so "
    "changing or removing a pack changes no hero until its player agrees."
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
    def __init__(self, document: Document[Pack], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._switch = button("", self._switch_over)
        self.add_buttons(
            self._switch,
            button("Update heroes…", lambda: update_library(self, session, document.value)),
            button(
                "Remove pack",
                lambda: session.navigator.trash_wanted.emit(document.path),
                tip="Move its file to the trash",
            ),
        )
        self.add_print_button()
        self.add_tab("Entries", partial(EntriesTab, document, session))
        self.add_tab("About", _about_tab)
        self.form.watch(self._show_state)
        session.documents.relocated.connect(self._moved)
        self.refresh()

    @property
    def _installed(self) -> bool:
        return self.document.path.is_relative_to(self.session.packs.folder)

    @property
    def _off(self) -> bool:
        return self.document.value.id in self.session.preferences.settings.packs_off

    def describe(self) -> str:
        state = "Not installed" if not self._installed else "Switched off" if self._off else ""
        return dotted(pack_subtitle(self.document.value), state)

    def _moved(self) -> None:
        self.refresh()

    def _listed(self) -> Installed | None:
        return next((e for e in self.session.packs.listing() if e.path == self.document.path), None)

    def _show_state(self) -> None:
        listed = self._listed()
        if not self._installed:
            self._switch.setText("Install")
        elif listed and listed.twin:
            self._switch.setText("Make it a separate pack")
        else:
            self._switch.setText("Switch on" if self._off else "Switch off")
        problems = listed.problems if listed else pack_problems(self.document.value)
        self.show_problems(
            ["No hero is offered this pack until it is mended.", *problems] if problems else []
        )

    def _switch_over(self) -> None:
        session, pack, listed = self.session, self.document.value, self._listed()
        if not self._installed:
            install(self, session, pack)
        elif listed and listed.twin:
            separate = with_fresh_id(apart(pack, listed.twin))
            self.document.apply("Make it a separate pack", lambda _: cast(Pack, separate))
        else:
            session.preferences.remember(
                packs_off=sorted({*session.preferences.settings.packs_off} ^ {pack.id})
            )
            self.refresh()
            self.window().update()
