"""The table of the menus' commands. It is loaded just after the first paint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.ui.brightline.packs import installing
from keeper.ui.files import history_dialog, opening, saving
from keeper.ui.library import backups, new_files
from keeper.ui.library.panel import choose_library
from keeper.ui.session.page import Page
from keeper.ui.session.session import Session
from keeper.ui.shell import house_rule, manual
from keeper.ui.shell.menu_items import Command, Item, Keys, Preference, Submenu
from keeper.ui.shell.workspace import Workspace
from keeper.ui.widgets.controls import add_item, as_caption
from keeper.ui.widgets.keys import KEYS

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

Key = QKeySequence.StandardKey
THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
TEXT_SIZES = {100: "&Usual", 115: "&Large", 130: "La&rger", 150: "Larges&t"}
MOST_TABS = 4


class Commands:
    def __init__(self, workspace: Workspace, session: Session, find: Callable[[], object]) -> None:
        self._workspace, self._session, self._find = workspace, session, find

    def menus(self) -> Sequence[Sequence[Item]]:
        return self._file(), self._edit(), self._play(), self._view(), self._help()

    def _for_page(
        self,
        text: str,
        act: Callable[[Page[Any]], object],
        keys: Keys = (),
        suits: Callable[[Page[Any]], bool] = lambda _: True,
    ) -> Command:
        pages = self._workspace.pages

        def why_not() -> str:
            if pages.page is None:
                return "Open something first"
            return "" if suits(pages.page) else "Not for this kind of file"

        return Command(text, lambda: pages.page and act(pages.page), keys, why_not)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in map(Path, self._session.preferences.settings.recent):
            known = self._session.library.summaries.get(str(path))
            reopen = partial(opening.open_files, self._workspace, self._session, [path])
            add_item(menu, known.title if known else path.stem, reopen, tip=str(path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _file(self) -> list[Item]:
        def is_hero(page: Page[Any]) -> bool:
            return isinstance(page.document.value, Hero)

        workspace, session, for_page = self._workspace, self._session, self._for_page
        here = (workspace, session)
        return [
            Command("&New hero…", lambda: new_files.new_hero(*here), Key.New),
            Submenu("Ne&w", lambda menu: new_files.fill_new_menu(*here, menu)),
            Command("&Open…", lambda: opening.choose_and_open(*here), Key.Open),
            Submenu("Open &recent", self._fill_recent),
            None,
            for_page("&Save now", Page.save_now, Key.Save),
            for_page("Save &As…", lambda p: saving.save_as(*here, p.document), ("Ctrl+Shift+S",)),
            for_page("Save a cop&y to send…", lambda p: saving.save_to_send(*here, p.document)),
            for_page(
                "&Duplicate",
                lambda p: workspace.browser.organiser.duplicate_open(p.document),
                ("Ctrl+D",),
            ),
            for_page(
                "Make a &villain from this hero",
                lambda page: new_files.make_villain(session, page.document.value),
                suits=is_hero,
            ),
            for_page(
                "Save as arch&etype…",
                lambda page: installing.save_as_archetype(*here, page.document.value),
                suits=is_hero,
            ),
            None,
            Command("&Print or export…", workspace.print_current, Key.Print),
            for_page(
                "Share to a phone or a chat…",
                lambda page: session.navigator.share_wanted.emit(page.document.value),
                suits=lambda page: isinstance(page.document.value, Hero | Villain),
            ),
            None,
            for_page(
                "&History…",
                lambda p: history_dialog.open_history(*here, p.document),
                ("Ctrl+Shift+H",),
            ),
            for_page(
                "Na&me this version…", lambda p: history_dialog.name_version(*here, p.document)
            ),
            Command("&Back up the library…", lambda: backups.back_up(*here)),
            Command("Res&tore a backup…", lambda: backups.restore(*here)),
            Command("Use another &library folder…", lambda: choose_library(*here)),
            None,
            for_page("&Close", lambda p: saving.close_document(*here, p.document), ("Ctrl+W",)),
            Command(
                "&Quit",
                lambda: workspace.window().close(),
                ("Ctrl+Q",),
                role=QAction.MenuRole.QuitRole,
            ),
        ]

    def _edit(self) -> list[Item]:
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
            self._for_page("&Edit or Done", lambda p: p.set_editing(not p.editing), ("Ctrl+E",)),
            self._for_page(
                "&Paste portrait",
                lambda page: page.portrait.paste() if page.portrait else None,
                Key.Paste,
                lambda page: page.portrait is not None,
            ),
        ]

    def _play(self) -> list[Item]:
        workspace = self._workspace
        return [
            Command("&Find a roll, power, hero or rule…", self._find, ("Ctrl+K",)),
            Command("Take the &reroll on offer", workspace.rolls.take_first_offer, ("Ctrl+R",)),
            Command("Roll plain &dice", workspace.type_dice, ("Ctrl+Shift+D",)),
            None,
            Preference("&I roll real dice", "real_dice"),
            Command(
                partial(house_rule.menu_text, self._session),
                partial(house_rule.switch, self._session),
                is_on=partial(house_rule.is_on, self._session),
            ),
        ]

    def _tab(self, index: int) -> Command:
        pages = self._workspace.pages

        def text() -> str:
            title = pages.page.tab_bar.tabText(index) if pages.page else ""
            return title and f"{title} tab"

        return Command(
            text,
            lambda: pages.page.go_to_tab(index) if pages.page else None,
            (f"Ctrl+{index + 1}",),
        )

    def _view(self) -> list[Item]:
        workspace = self._workspace
        return [
            *map(self._tab, range(MOST_TABS)),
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
                partial(workspace.toggle, workspace.rolls),
                ("Ctrl+Shift+L",),
            ),
            None,
            Preference("&Theme", "theme", THEMES),
            Preference("Text si&ze", "text_percent", TEXT_SIZES),
        ]

    def _help(self) -> list[Item]:
        window = self._workspace.window
        return [
            Command("&Manual", lambda: manual.open_manual(window()), ("F1",)),
            Command(
                "&About Keeper",
                lambda: manual.show_about(window()),
                role=QAction.MenuRole.AboutRole,
            ),
        ]
