"""The table of the menus' commands. It is loaded just after the first paint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.ui.brightline.packs import installing
from keeper.ui.files import history_dialog, opening, saving
from keeper.ui.library import backups, new_files
from keeper.ui.library.panel import choose_library
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.shell import house_rule, manual
from keeper.ui.shell.menu_items import Command, Item, Keys, Preference, Submenu
from keeper.ui.shell.real_dice_menu import fill_real_dice
from keeper.ui.shell.workspace import Workspace
from keeper.ui.widgets.controls import add_item, as_caption
from keeper.ui.widgets.keys import KEYS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

Key = QKeySequence.StandardKey
THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
TEXT_SIZES = {100: "&Usual", 115: "&Large", 130: "La&rger", 150: "Larges&t"}
MOST_TABS = 4
DocumentJob = Callable[[Workspace, Session, Document[Any]], object]


def _can_be_shared(page: Page[Any]) -> bool:
    """Return whether a page has a character, or an encounter with a board."""
    kept = page.document.value
    if isinstance(kept, Encounter):
        return kept.board is not None
    return isinstance(kept, Hero | Villain | Character)


class Commands:
    """The items of every menu. `find` opens the Ctrl+K search."""

    def __init__(self, workspace: Workspace, session: Session, find: Callable[[], object]) -> None:
        self._workspace = workspace
        self._session = session
        self._find = find

    def menus(self) -> Sequence[Sequence[Item]]:
        """Return the items of the File, Edit, Play, View and Help menus, in that order."""
        return (
            self._file_menu(),
            self._edit_menu(),
            self._play_menu(),
            self._view_menu(),
            self._help_menu(),
        )

    def _for_page(
        self,
        text: str | Callable[[], str],
        act: Callable[[Page[Any]], object],
        keys: Keys = (),
        suits: Callable[[Page[Any]], bool] = lambda _: True,
    ) -> Command:
        """Return a command that acts on the page in sight, enabled only if that page `suits`."""
        pages = self._workspace.pages

        def act_on_page() -> None:
            if pages.page:
                act(pages.page)

        def why_not() -> str:
            """Return why the command is disabled, or "" if it isn't."""
            if pages.page is None:
                return "Open something first"
            return "" if suits(pages.page) else "Not for this kind of file"

        return Command(text, act_on_page, keys, why_not)

    def _edit_text(self) -> str:
        """Return the words for what Ctrl+E does on the page in sight."""
        page = self._workspace.pages.page
        return (page.edit_command if page else "") or "&Edit"

    def _fill_recent_menu(self, menu: QMenu) -> None:
        """Replace a menu's items with one that opens each recent file, or with "Nothing yet"."""
        menu.clear()
        for path in map(Path, self._session.preferences.settings.recent):
            known = self._session.library.summaries.get(str(path))
            reopen = partial(opening.open_files, self._workspace, self._session, [path])
            add_item(menu, known.title if known else path.stem, reopen, tip=str(path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _file_menu(self) -> list[Item]:
        def is_hero(page: Page[Any]) -> bool:
            return isinstance(page.document.value, Hero)

        def on_document(act: DocumentJob) -> Callable[[Page[Any]], object]:
            """Return a function that calls `act` with the window, session and a page's document."""
            return lambda page: act(workspace, session, page.document)

        workspace = self._workspace
        session = self._session
        for_page = self._for_page
        return [
            Command("&New hero…", partial(new_files.new_hero, workspace, session), Key.New),
            Submenu("Ne&w", partial(new_files.fill_new_menu, workspace, session)),
            Command("&Open…", partial(opening.choose_and_open, workspace, session), Key.Open),
            Submenu("Open &recent", self._fill_recent_menu),
            Command("&Import a map…", partial(new_files.import_map, workspace, session)),
            None,
            for_page("&Save now", Page.save_now, Key.Save),
            for_page("Save &As…", on_document(saving.save_as), ("Ctrl+Shift+S",)),
            for_page("Save a cop&y to send…", on_document(saving.save_to_send)),
            for_page(
                "&Duplicate",
                lambda page: workspace.browser.organiser.duplicate_open(page.document),
                ("Ctrl+D",),
            ),
            for_page(
                "Make a &villain from this hero",
                lambda page: new_files.make_villain(session, page.document.value),
                suits=is_hero,
            ),
            for_page(
                "Save as arch&etype…",
                lambda page: installing.save_as_archetype(workspace, session, page.document.value),
                suits=is_hero,
            ),
            None,
            Command("&Print or export…", workspace.print_current, Key.Print),
            for_page(
                "Share to a phone or a chat…",
                lambda page: session.navigator.share_wanted.emit(page.document.value),
                suits=_can_be_shared,
            ),
            None,
            for_page(
                "&History…",
                on_document(history_dialog.open_history),
                ("Ctrl+Shift+H",),
            ),
            for_page("Na&me this version…", on_document(history_dialog.name_version)),
            Command("&Back up the library…", partial(backups.back_up, workspace, session)),
            Command("Res&tore a backup…", partial(backups.restore, workspace, session)),
            Command("Use another &library folder…", partial(choose_library, workspace, session)),
            None,
            for_page("&Close", on_document(saving.close_document), ("Ctrl+W",)),
            Command(
                "&Quit",
                lambda: workspace.window().close(),
                ("Ctrl+Q",),
                role=QAction.MenuRole.QuitRole,
            ),
        ]

    def _edit_menu(self) -> list[Item]:
        undo = self._session.undo
        return [
            # They stay enabled, or the keys would fall through to a field's own undo.
            Command(
                lambda: f"&Undo {as_caption(undo.undo_text) or '(nothing to undo)'}",
                undo.undo,
                Key.Undo,
            ),
            Command(
                lambda: f"&Redo {as_caption(undo.redo_text) or '(nothing to redo)'}",
                undo.redo,
                ("Ctrl+Shift+Z", "Ctrl+Y"),
            ),
            None,
            self._for_page(
                self._edit_text,
                lambda page: page.set_editing(not page.editing),
                ("Ctrl+E",),
                lambda page: bool(page.edit_command),
            ),
            self._for_page(
                "&Paste portrait",
                lambda page: page.portrait.paste() if page.portrait else None,
                Key.Paste,
                lambda page: page.portrait is not None,
            ),
        ]

    def _play_menu(self) -> list[Item]:
        workspace = self._workspace
        return [
            Command("&Find a roll, power, hero or rule…", self._find, ("Ctrl+K",)),
            Command("Take the &reroll on offer", workspace.rolls.take_first_offer, ("Ctrl+R",)),
            Command("Roll plain &dice", workspace.type_dice, ("Ctrl+Shift+D",)),
            Command("&Look up a rule", workspace.rules.look_up, ("Ctrl+Shift+R",)),
            None,
            Command("&Phones…", self._show_phones, (), self._why_no_phones),
            Submenu("Real d&ice", partial(fill_real_dice, self._session)),
            Command(
                partial(house_rule.menu_text, self._session),
                self._switch_house_rule,
                is_on=partial(house_rule.is_on, self._session),
            ),
        ]

    def _document_for_seats(self) -> Document[Any] | None:
        """Return the document in sight, if it is of a kind that can have seats."""
        document = self._session.navigator.document
        suits = document and isinstance(document.value, Encounter | Campaign | Hero)
        return document if suits else None

    def _show_phones(self) -> None:
        self._session.navigator.seats_wanted.emit(self._document_for_seats())

    def _why_no_phones(self) -> str:
        if self._session.navigator.seats or self._document_for_seats():
            return ""
        return "Open an encounter, a campaign or a hero first"

    def _switch_house_rule(self) -> None:
        house_rule.switch(self._session)
        self._workspace.rules.refresh()

    def _tab_command(self, index: int) -> Command:
        """Return the command that shows the page's tab at that index, hidden if it has none."""
        pages = self._workspace.pages

        def menu_text() -> str:
            """Return the tab's title and the word "tab", or "" if the page has no such tab."""
            title = pages.page.tab_bar.tabText(index) if pages.page else ""
            return f"{title} tab" if title else ""

        return Command(
            menu_text,
            lambda: pages.page.go_to_tab(index) if pages.page else None,
            (f"Ctrl+{index + 1}",),
        )

    def _view_menu(self) -> list[Item]:
        workspace = self._workspace
        return [
            *map(self._tab_command, range(MOST_TABS)),
            Command("&Next open file", partial(workspace.cycle, 1), KEYS.next_file),
            Command("&Previous open file", partial(workspace.cycle, -1), KEYS.previous_file),
            None,
            Command("&Search the library", workspace.search_library, Key.Find),
            Command("&Bestiary", workspace.browser.show_bestiary),
            Command(
                "Show or hide the &library",
                partial(workspace.toggle, workspace.library),
                ("Ctrl+L",),
            ),
            Command(
                "Show or hide the &rolls",
                partial(workspace.toggle, workspace.side),
                ("Ctrl+Shift+L",),
            ),
            None,
            Preference("&Theme", "theme", THEMES),
            Preference("Text si&ze", "text_percent", TEXT_SIZES),
        ]

    def _help_menu(self) -> list[Item]:
        window = self._workspace.window
        return [
            Command("&Manual", lambda: manual.open_manual(window()), ("F1",)),
            Command(
                "&About Keeper",
                lambda: manual.show_about(window()),
                role=QAction.MenuRole.AboutRole,
            ),
        ]
