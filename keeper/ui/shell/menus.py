"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from keeper.brightline.model.hero import Hero
from keeper.ui.session.page import Page
from keeper.ui.widgets.controls import add_item, as_caption, button
from keeper.ui.widgets.layout import boxed, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.theme import font

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow

Key = QKeySequence.StandardKey
MOST_TABS = 4
THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
TEXT_SIZES = {100: "&Usual", 115: "&Large", 130: "La&rger", 150: "Larges&t"}


def _is_hero(page: Page[Any]) -> bool:
    return isinstance(page.document.value, Hero)


def _commands_in(menu: QMenu, lead: str) -> Iterator[Pick]:
    menu.aboutToShow.emit()
    inner = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        name = f"{lead}{action.iconText().removesuffix('…')}"
        if action in inner:
            yield from _commands_in(inner[action], f"{name} › ")
        elif action.isEnabled() and action.isVisible() and not action.isSeparator():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield Pick(name, "Menu", keys, action.trigger)


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._need_a_page: list[tuple[QAction, Callable[[Page[Any]], bool]]] = []
        self._tabs: list[QAction] = []
        bar = window.menuBar()
        self._menus = [bar.addMenu(each) for each in ("&File", "&Edit", "&Play", "&View", "&Help")]
        # The way back to a panel that has folded away must be in sight.
        self._corner = boxed(
            row(
                button("Library", self._toggle_library, "bar", tip="Show or hide it (Ctrl+L)"),
                button("Rolls", self._toggle_rolls, "bar", tip="Show or hide them (Ctrl+Shift+L)"),
                gap=2,
            )
        )
        for each in self._corner.findChildren(QPushButton):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar.setCornerWidget(self._corner)

    def follow_text_size(self) -> None:
        for each in self._corner.findChildren(QPushButton):
            each.setFont(font("small"))
        self._corner.adjustSize()
        # The bar keeps the corner's old width until it is given it afresh.
        self._window.menuBar().setCornerWidget(self._corner)

    def commands(self) -> Iterator[Pick]:
        """For Ctrl+K."""
        for menu in self._menus:
            yield from _commands_in(menu, "")

    def fill(self) -> None:
        fillers = (self._file, self._edit, self._play, self._view, self._help)
        for fill, menu in zip(fillers, self._menus, strict=True):
            fill(menu)
        self.refresh()

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], object], keys: Key | str = ""
    ) -> QAction:
        action = menu.addAction(text)
        if keys:
            action.setShortcuts(keys if isinstance(keys, Key) else [QKeySequence(keys)])
        action.triggered.connect(lambda: act())
        return action

    def _add_for_page(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[Page[Any]], object],
        keys: Key | str = "",
        suits: Callable[[Page[Any]], bool] = lambda _: True,
    ) -> None:
        def run() -> None:
            if page := self._window.pages.page:
                act(page)

        self._need_a_page.append((self._add(menu, text, run, keys), suits))

    def refresh(self) -> None:
        page = self._window.pages.page
        for action, suits in self._need_a_page:
            action.setEnabled(page is not None and suits(page))
            why_not = "Not for this kind of file" if page else "Open something first"
            action.setToolTip("" if action.isEnabled() else why_not)
        for at, action in enumerate(self._tabs):
            title = page.tab_bar.tabText(at) if page else ""
            action.setText(f"{title} tab")
            action.setVisible(bool(title))

    def fill_new(self, menu: QMenu, folder: Path | None = None) -> None:
        menu.clear()
        window = self._window
        folder = folder or window.pages.folder
        add_item(menu, "Hero…", partial(window.new.hero, folder))
        add_item(menu, "Burn Bryte character…", partial(window.new.burn_bryte, folder))
        add_item(menu, "Villain…", partial(window.new.villain, folder))
        add_item(menu, "Encounter…", partial(window.new.encounter, folder))
        add_item(menu, "Checkpoint North-7", window.new.checkpoint)
        add_item(menu, "Homebrew pack…", window.new.pack)
        menu.addSeparator()
        add_item(
            menu,
            "Folder…",
            partial(window.organiser.new_folder, folder or window.session.library.root),
        )
        add_item(menu, "Villains from a table…", partial(window.new.import_table, folder))

    def _file(self, menu: QMenu) -> None:
        files, saving = self._window.files, self._window.saving
        menu.setToolTipsVisible(True)
        self._add(menu, "&New hero…", self._window.new.hero, Key.New)
        new = menu.addMenu("Ne&w")
        new.aboutToShow.connect(partial(self.fill_new, new))
        self._add(menu, "&Open…", files.choose_and_open, Key.Open)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        menu.addSeparator()
        self._add_for_page(menu, "&Save now", Page.save_now, Key.Save)
        self._add_for_page(menu, "Save &As…", lambda p: saving.save_as(p.document), "Ctrl+Shift+S")
        self._add_for_page(menu, "Save a cop&y to send…", lambda p: saving.save_to_send(p.document))
        self._add_for_page(
            menu, "&Duplicate", lambda p: self._window.new.duplicate(p.document), "Ctrl+D"
        )
        self._add_for_page(
            menu,
            "Make a &villain from this hero",
            lambda page: self._window.new.make_villain(page.document.value),
            suits=_is_hero,
        )
        self._add_for_page(
            menu, "Save as arch&etype…", self._window.new.save_as_archetype, suits=_is_hero
        )
        menu.addSeparator()
        self._add(menu, "&Print or export…", self._window.printer.print_current, Key.Print)
        menu.addSeparator()
        self._add_for_page(menu, "&History…", files.show_history, "Ctrl+Shift+H")
        self._add_for_page(menu, "Na&me this version…", files.name_version)
        self._add(menu, "&Back up the library…", files.back_up)
        self._add(menu, "Res&tore a backup…", files.restore)
        self._add(menu, "Use another &library folder…", files.choose_library)
        menu.addSeparator()
        self._add_for_page(menu, "&Close", lambda page: files.close(page.document), "Ctrl+W")
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in map(Path, self._window.session.settings.recent):
            known = self._window.session.library.summaries.get(str(path))
            add_item(
                menu,
                known.title if known else path.stem,
                partial(self._window.files.open, [path]),
                tip=str(path),
            )
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _undo(self) -> None:
        # What the toast tells of is the latest thing done, and may be no document's edit.
        if not (self._window.toast.take_back() or self._window.organiser.take_back()):
            self._window.undo_group.undo()

    def _edit(self, menu: QMenu) -> None:
        group = self._window.undo_group
        undo = self._add(menu, "&Undo", self._undo, Key.Undo)
        redo = self._add(menu, "&Redo", group.redo, Key.Redo)
        redo.setShortcuts(list(map(QKeySequence, ("Ctrl+Shift+Z", "Ctrl+Y"))))

        def name_them() -> None:
            # They stay enabled, or the keys would fall through to a field's own undo.
            elsewhere = self._window.toast.can_take_back or self._window.organiser.undoable
            latest = "the last change" if elsewhere else group.undoText()
            undo.setText(f"&Undo {as_caption(latest) or '(nothing to undo)'}")
            redo.setText(f"&Redo {as_caption(group.redoText()) or '(nothing to redo)'}")

        menu.aboutToShow.connect(name_them)
        menu.setToolTipsVisible(True)
        menu.addSeparator()
        self._add_for_page(menu, "&Edit or Done", lambda p: p.set_editing(not p.editing), "Ctrl+E")
        self._add_for_page(
            menu,
            "&Paste portrait",
            lambda page: page.portrait.paste() if page.portrait else None,
            Key.Paste,
            lambda page: page.portrait is not None,
        )

    def _setting(self, menu: QMenu, text: str, name: str) -> None:
        session = self._window.session
        action: QAction = self._add(
            menu, text, lambda: session.remember(**{name: action.isChecked()})
        )
        action.setCheckable(True)
        action.setChecked(getattr(session.settings, name))

    def _find(self) -> None:
        from keeper.ui.shell.command_palette import open_command_palette

        open_command_palette(self._window)

    def _play(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Find a roll, power, hero or rule…", self._find, "Ctrl+K")
        self._add(
            menu, "Take the &reroll on offer", lambda: window.rolls.take_first_offer(), "Ctrl+R"
        )
        self._add(menu, "Roll plain &dice", window.type_dice, "Ctrl+Shift+D")
        menu.addSeparator()
        self._setting(menu, "&I roll real dice", "real_dice")
        self._setting(menu, "A Reeling target who fails by 2 Steps goes Do&wn", "reeling_goes_down")

    def _go_to_tab(self, index: int) -> None:
        if page := self._window.pages.page:
            page.go_to_tab(index)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        menu.setToolTipsVisible(True)
        self._tabs = [
            self._add(menu, "", partial(self._go_to_tab, at), f"Ctrl+{at + 1}")
            for at in range(MOST_TABS)
        ]
        self._add(menu, "&Next open file", partial(window.cycle, 1), Key.NextChild)
        self._add(menu, "&Previous open file", partial(window.cycle, -1), "Ctrl+Shift+Tab")
        menu.addSeparator()
        self._add(menu, "&Search the library", window.search_library, Key.Find)
        self._add(menu, "&Bestiary", lambda: window.browser.show_bestiary())
        self._add(menu, "Show or hide the &library", self._toggle_library, "Ctrl+L")
        self._add(menu, "Show or hide the &rolls", self._toggle_rolls, "Ctrl+Shift+L")
        menu.addSeparator()
        settings = window.session.settings
        self._one_of(
            menu.addMenu("&Theme"),
            THEMES,
            settings.theme,
            lambda theme: window.set_look(theme=theme),
        )
        self._one_of(
            menu.addMenu("Text si&ze"), TEXT_SIZES, settings.text_percent, window.set_text_size
        )

    def _one_of(
        self, menu: QMenu, choices: Mapping[Any, str], now: object, choose: Callable[[Any], object]
    ) -> None:
        group = QActionGroup(menu)
        for choice, text in choices.items():
            action = self._add(menu, text, partial(choose, choice))
            action.setCheckable(True)
            action.setChecked(choice == now)
            group.addAction(action)

    def _toggle_library(self) -> None:
        self._window.splitter.toggle(self._window.library)

    def _toggle_rolls(self) -> None:
        self._window.splitter.toggle(self._window.rolls)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", self._manual, "F1")
        self._add(menu, "&About Keeper", self._about).setMenuRole(QAction.MenuRole.AboutRole)

    def _manual(self) -> None:
        from keeper.ui.shell.manual import open_manual

        open_manual(self._window)

    def _about(self) -> None:
        from keeper.ui.shell.manual import show_about

        show_about(self._window)
