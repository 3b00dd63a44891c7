"""The menu bar, made from the table of commands."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from keeper.ui.session.phones_button import PhonesButton
from keeper.ui.session.session import Session
from keeper.ui.shell.menu_items import Command, Item, Preference, Submenu
from keeper.ui.shell.workspace import Workspace
from keeper.ui.widgets.controls import button
from keeper.ui.widgets.keys import key_name
from keeper.ui.widgets.layout import boxed, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.theme import apply_theme, with_text_size

TITLES = ("&File", "&Edit", "&Play", "&View", "&Help")


def _picks_in(menu: QMenu, prefix: str) -> Iterator[Pick]:
    """Yield a Ctrl+K pick for each enabled, visible item in a menu and its submenus.

    Each name begins with `prefix`, and a submenu adds its own, as in "Theme › Dark".
    """
    menu.aboutToShow.emit()
    inner = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        name = f"{prefix}{action.iconText().removesuffix('…')}"
        if action in inner:
            yield from _picks_in(inner[action], f"{name} › ")
        elif action.isEnabled() and action.isVisible() and not action.isSeparator():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield Pick(name, "Menu", keys, action.trigger)


class Menus:
    """The menu bar. Its menus are empty until `fill` is called."""

    def __init__(self, bar: QMenuBar, workspace: Workspace, session: Session) -> None:
        self._workspace = workspace
        self._session = session
        self._menus = [bar.addMenu(each) for each in TITLES]
        self._actions: list[tuple[QAction, Command]] = []
        # The way back to a panel that has folded away must be in sight.
        toggles = [
            button(name, partial(workspace.toggle, panel), "bar", tip=tip)
            for name, panel, tip in (
                ("Library", workspace.library, f"Show or hide it ({key_name('Ctrl+L')})"),
                ("Rolls", workspace.side, f"Show or hide them ({key_name('Ctrl+Shift+L')})"),
            )
        ]
        for each in toggles:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Where the menu bar is the system's, as on macOS, a strip in the window holds the toggles.
        self.toggles = corner = boxed(row(PhonesButton(session.navigator), *toggles, gap=2))
        self.strip = boxed(row(None, corner), "strip") if bar.isNativeMenuBar() else None
        if self.strip is None:
            # The bar keeps the corner's old width until it is given it afresh.
            with_text_size(bar, lambda made: made.setCornerWidget(corner))
            session.navigator.seats_changed.connect(lambda: bar.setCornerWidget(corner))

    def fill(self) -> None:
        """Add every item to the menus."""
        from keeper.ui.shell import commands  # noqa: PLC0415

        table = commands.Commands(self._workspace, self._session, self._open_palette)
        for menu, items in zip(self._menus, table.menus(), strict=True):
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self._refresh)
            for item in items:
                self._add_item(menu, item)
        self._workspace.page_changed.connect(self._refresh)
        self._session.navigator.seats_changed.connect(self._refresh)
        self._refresh()

    def _add_item(self, menu: QMenu, item: Item) -> None:
        """Add a command, a submenu or a preference to a menu, or a separator for None."""
        match item:
            case None:
                menu.addSeparator()
            case Submenu(text, fill):
                inner = menu.addMenu(text)
                inner.aboutToShow.connect(partial(fill, inner))
            case Preference():
                self._add_preference(menu, item)
            case Command(act=act, keys=keys):
                action = menu.addAction("")
                action.setShortcuts(
                    list(map(QKeySequence, keys)) if isinstance(keys, tuple) else keys
                )
                action.setMenuRole(item.role)
                action.setCheckable(item.is_on is not None)
                action.triggered.connect(lambda: act())
                self._actions.append((action, item))
            case _:
                assert_never(item)

    def _add_preference(self, menu: QMenu, setting: Preference) -> None:
        """Add a submenu of choices that changes one setting."""
        preferences = self._session.preferences

        def change(value: object) -> None:
            """Save the setting's new value, and apply the theme in case that has changed."""
            preferences.remember(**{setting.name: value})
            apply_theme(preferences.settings.theme, preferences.settings.text_percent)

        now = getattr(preferences.settings, setting.name)
        inner = menu.addMenu(setting.text)
        group = QActionGroup(inner)
        for choice, text in setting.choices.items():
            action = inner.addAction(text)
            group.addAction(action)
            action.setCheckable(True)
            action.setChecked(choice == now)
            action.triggered.connect(lambda *_, choice=choice: change(choice))

    def _refresh(self) -> None:
        """Update each command's text, its tick, and whether it is visible and enabled."""
        for action, command in self._actions:
            text = command.text if isinstance(command.text, str) else command.text()
            action.setText(text)
            action.setVisible(bool(text))
            why_not = command.why_not()
            action.setEnabled(not why_not)
            action.setToolTip(why_not)
            if command.is_on:
                action.setChecked(command.is_on())

    def _open_palette(self) -> None:
        """Open the Ctrl+K search, with the page's commands and the menus' own."""
        from keeper.ui.shell import command_palette  # noqa: PLC0415

        page = self._workspace.pages.page
        in_the_menus = (pick for menu in self._menus for pick in _picks_in(menu, ""))
        command_palette.open_command_palette(
            self._workspace,
            self._session,
            page.commands() if page else (),
            in_the_menus,
            self._workspace.rules.references.in_sight(),
        )
