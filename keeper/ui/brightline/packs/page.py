"""A pack's page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from keeper.brightline.content.authoring import named_apart, pack_problems
from keeper.brightline.model.pack import Pack
from keeper.core.words import dotted
from keeper.printing.brightline.pack_listing import pack_subtitle
from keeper.storage.library import with_fresh_id
from keeper.storage.packs import Installed
from keeper.ui.brightline.packs.entries_tab import EntriesTab
from keeper.ui.brightline.packs.installing import install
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
    """Return the tab for a pack's name, author and version."""
    fields = labelled(
        form.line("name", "Pack name"),
        form.line("author", "Author"),
        form.line("pack_version", "Version"),
    )
    return Scroll(
        column(Card("About", fields, Text(ABOUT, tone="muted", wrap=True), gap=10), None, pad=GAP)
    )


class PackPage(Page[Pack]):
    rolls_dice = False

    def __init__(self, document: Document[Pack], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._switch = button("", self._press_switch)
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
        session.documents.relocated.connect(self._refresh_after_move)
        self.refresh()

    @property
    def _is_installed(self) -> bool:
        """Whether the pack's file is in the library's folder of packs."""
        return self.document.path.is_relative_to(self.session.packs.folder)

    @property
    def _is_switched_off(self) -> bool:
        """Whether the user has switched this pack off."""
        return self.document.value.id in self.session.preferences.settings.packs_off

    def describe(self) -> str:
        """Return the pack's subtitle, with "Not installed" or "Switched off" if it is so."""
        state = ""
        if not self._is_installed:
            state = "Not installed"
        elif self._is_switched_off:
            state = "Switched off"
        return dotted(pack_subtitle(self.document.value), state)

    def _refresh_after_move(self) -> None:
        """Refresh the page, because moving a pack's file can install or uninstall it."""
        self.refresh()

    def _listing_entry(self) -> Installed | None:
        """Return this pack's entry among the installed packs, or None if it isn't one."""
        return next((e for e in self.session.packs.listing() if e.path == self.document.path), None)

    def _show_state(self) -> None:
        """Label the button that installs or switches the pack, and show the pack's problems."""
        listed = self._listing_entry()
        if not self._is_installed:
            self._switch.setText("Install")
        elif listed and listed.twin:
            self._switch.setText("Make it a separate pack")
        else:
            self._switch.setText("Switch on" if self._is_switched_off else "Switch off")
        problems = listed.problems if listed else pack_problems(self.document.value)
        self.show_problems(
            ["No hero is offered this pack until it is mended.", *problems] if problems else []
        )

    def _press_switch(self) -> None:
        """Install the pack, or part it from a twin with the same id, or switch it on or off."""
        session = self.session
        pack = self.document.value
        listed = self._listing_entry()
        if not self._is_installed:
            install(self, session, pack)
        elif listed and listed.twin:
            separate = with_fresh_id(named_apart(pack, listed.twin))
            self.document.apply("Make it a separate pack", lambda _: cast(Pack, separate))
        else:
            session.preferences.remember(
                packs_off=sorted({*session.preferences.settings.packs_off} ^ {pack.id})
            )
            self.refresh()
            self.window().update()
