"""What Windows and macOS do differently, as far as it can be brought about anywhere."""

from PySide6.QtGui import QAction, QFont, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from keeper.brightline.content.authoring import starter_pack
from keeper.storage.files import save
from keeper.storage.settings import Settings, save_settings
from keeper.ui.widgets.keys import keys_on
from tests.makers import dana_holt


def test_the_panels_buttons_stay_when_the_menus_are_the_systems(keeper, monkeypatch):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: True)
    keeper.start_with(dana_holt())
    assert not keeper.window.menuBar().isAncestorOf(keeper.window.menus.strip)
    keeper.click("Rolls", within=keeper.window.menus.strip)
    assert not keeper.window.workspace.rolls.isVisible()


def test_only_about_and_quit_can_move_to_the_macs_application_menu(keeper):
    keeper.start(
        keeper.keep(dana_holt().but(name="Settings")), keeper.keep(starter_pack("Harbour"))
    )
    menus = keeper.window.menuBar().findChildren(QMenu)
    for each in menus:
        each.aboutToShow.emit()
    actions = [action for menu in menus for action in menu.actions()]
    words = ("about", "config", "preference", "options", "setting", "setup", "quit", "exit")
    tempting = [each for each in actions if each.iconText().lower().startswith(words)]
    assert {"About tab", "Settings"} <= {each.iconText() for each in tempting}
    moved = [each.iconText() for each in tempting if each.menuRole() != QAction.MenuRole.NoRole]
    assert sorted(moved) == ["About Keeper", "Quit"]


def test_a_mac_gets_no_key_that_its_system_takes():
    keys = keys_on("darwin")
    every = [QKeySequence(e) for e in (*keys.next_file, *keys.previous_file, keys.full_screen)]
    assert all(each.toString() not in ("", "Ctrl+Tab", "Ctrl+Shift+Tab", "F11") for each in every)


def test_menus_have_the_saved_text_size_whatever_font_the_system_gives_them(keeper):
    save_settings(Settings(text_percent=150))
    keeper.start()
    (small := QFont()).setPixelSize(9)
    QApplication.setFont(small, "QMenu")
    (menu := QMenu(keeper.window)).ensurePolished()
    assert menu.font().pixelSize() == 21


def test_a_wildcard_that_the_shell_left_alone_is_expanded(command, tmp_path):
    (folder := tmp_path / "[new]").mkdir()
    for name in ("a.json", "b.json", "c.txt"):
        save(folder / name, dana_holt())
    assert command("check", folder / "*.json")[1].count("No problems") == 2
    assert command("check", folder / "*.none")[0] == 2
