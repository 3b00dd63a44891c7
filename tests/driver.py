"""Uses the real window as a person does: by what things are called on screen."""

import shutil
import tempfile

from PySide6.QtCore import QEvent, QFile, QMimeData, QPoint, QPointF, Qt, QTimer, QTimerEvent, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
    QTableView,
    QWidget,
)
from shiboken6 import isValid

from keeper.storage.files import load
from keeper.storage.library import add_to, home_folder
from keeper.ui.library import trash
from keeper.ui.library.dragging import dragged
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.painted import Painted


def names_of(widget):
    names = [widget.accessibleName()]
    if isinstance(widget, Painted):
        names.append(widget.content.name)
    elif isinstance(widget, QAbstractButton):
        names.append(widget.text().replace("&&", "&"))
    return names


def is_in_action_panel(widget):
    """The eye goes there first, so its Roll or Next turn is the one that is meant."""
    while widget and widget.accessibleName() != "The action":
        widget = widget.parentWidget()
    return widget is not None


def words_in(root):
    """Everything that can be read in a widget, a line for each thing."""
    lines = []
    for each in root.findChildren(QWidget):
        if not each.isVisible() or each.window() is not root.window():
            continue
        if isinstance(each, Painted):
            parts = (each.content.name, each.content.value, each.content.detail)
            lines += [" ".join(filter(None, parts)), *filter(None, [each.content.note])]
        elif isinstance(each, QLabel | QAbstractButton | QLineEdit):
            lines.append(getattr(each, "whole", None) or each.text())
        elif isinstance(each, QPlainTextEdit):
            lines.append(each.toPlainText())
    return "\n".join(lines)


def drop_of(data, place):
    held, none = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    return QDropEvent(place, Qt.DropAction.CopyAction, data, held, none)


def move_mouse(widget, spot, held=Qt.MouseButton.NoButton):
    place, none = QPointF(spot), Qt.KeyboardModifier.NoModifier
    event = QMouseEvent(
        QEvent.Type.MouseMove, place, widget.mapToGlobal(place), Qt.MouseButton.NoButton, held, none
    )
    QApplication.sendEvent(widget, event)


class Driver:
    def __init__(self, qtbot, library, monkeypatch):
        self.qtbot, self.library, self._monkeypatch = qtbot, library, monkeypatch
        self.window = None
        self.trash_works = self.waits_for_library = True
        driver = self

        class WithScratchTrash(QFile):
            def moveToTrash(self):
                if driver.trash_works:
                    (scratch := library.parent / "trash").mkdir(exist_ok=True)
                    self.setFileName(shutil.move(self.fileName(), tempfile.mkdtemp(dir=scratch)))
                return driver.trash_works

        monkeypatch.setattr(trash, "QFile", WithScratchTrash)

    def keep(self, kept, folder=None):
        """Put a file in the library, and give its path."""
        return add_to(self.library / folder if folder else home_folder(self.library, kept), kept)

    def start(self, *paths):
        self.window = MainWindow(paths)
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.qtbot.waitUntil(lambda: self.window.session.library.has_settled)
        self.settle()
        return self

    def start_with(self, kept):
        return self.start(self.keep(kept))

    def quit(self):
        assert self.window.close()
        self.tear_down()

    def tear_down(self):
        if self.window:
            while menu := QApplication.activePopupWidget():
                menu.close()
            for dialog in reversed(self.window.findChildren(QDialog)):
                dialog.hide()
            self.window.session.documents.watch.stop()
            self.window.session.rolls.save_now()
            self.window.deleteLater()
            self.window = None
            self.settle()

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        while self.window and self.waits_for_library and self.window.session.library.is_looking:
            QApplication.processEvents()
        if self.window and not QApplication.activePopupWidget() and not self.top.isActiveWindow():
            self.top.activateWindow()
            QApplication.processEvents()

    def wait_for(self, condition, timeout=15_000):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=timeout)
        self.settle()

    def let_time_pass(self):
        """Do now whatever is waiting on a timer, such as a save or the end of a message."""
        for timer in self.window.findChildren(QTimer):
            if isValid(timer) and timer.isSingleShot() and timer.isActive():
                QApplication.sendEvent(timer, QTimerEvent(timer.timerId()))
        self.settle()

    @property
    def is_working(self):
        """On a forecast, a rating or advice."""
        cards = (each for each in self.window.findChildren(QWidget) if each.isVisible())
        waiting = any(not getattr(each, "is_current", True) for each in cards)
        return waiting or any(each.is_running for each in self.window.findChildren(Job))

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def page(self):
        return self.window.workspace.pages.page

    @property
    def value(self):
        return self.page.document.value

    @property
    def saved(self):
        """The open file as it is on disk, once Keeper has saved it by itself."""
        self.wait_for(lambda: not self.page.document.unsaved)
        return load(self.page.document.path)

    @property
    def words(self):
        return words_in(self.top)

    def find_all(self, name, kind=QWidget, within=None):
        found = [
            each
            for each in (within or self.top).findChildren(kind)
            if each.isVisible() and not isinstance(each, QLabel | Card) and name in names_of(each)
        ]
        return sorted(found, key=lambda each: not is_in_action_panel(each))

    def find(self, name, kind=QWidget, within=None):
        if name == "Combatants" and self.find_all("Numbers"):
            # Under a board, that table is a click away.
            self.click("Numbers")
        found = self.find_all(name, kind, within)
        assert found, f"Nothing is called {name!r} among:\n{self.words}"
        return found[0]

    def click(self, *names, within=None):
        for name in names:
            target = self.find(name, QAbstractButton, within) if isinstance(name, str) else name
            assert target.isEnabled(), f"{name!r} is disabled: {target.accessibleDescription()}"
            spot = target.rect().center()
            if isinstance(target, QCheckBox | QRadioButton):
                spot.setX(8)
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=spot)
            self.settle()

    def start_attack(self):
        """Start an attack by whoever is selected in a fight, with Enter on their row."""
        (self.find_all("Combatants") or self.find_all("Turn order"))[0].setFocus()
        self.press("Return")

    @property
    def board(self):
        """The board that is on screen."""
        return self.find("Board")

    def on_board(self, place):
        """The pixel of a square's middle, or of a point given in fractions of squares."""
        is_square = all(isinstance(each, int) for each in place)
        point = (place[0] + 0.5, place[1] + 0.5) if is_square else place
        return self.board.pixel_of(point).toPoint()

    def point_on_board(self, place):
        move_mouse(self.board.viewport(), self.on_board(place))
        self.settle()

    def click_board(self, place, keys=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(
            self.board.viewport(), Qt.MouseButton.LeftButton, keys, self.on_board(place)
        )
        self.settle()

    def right_click_board(self, place):
        viewport, spot = self.board.viewport(), self.on_board(place)
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(
            viewport, QContextMenuEvent(reason, spot, viewport.mapToGlobal(spot))
        )
        self.settle()

    def drag_on_board(self, first, *rest, drop=True):
        viewport, left = self.board.viewport(), Qt.MouseButton.LeftButton
        start, *spots = map(self.on_board, (first, *rest))
        QTest.mousePress(viewport, left, pos=start)
        for spot in spots:
            move_mouse(viewport, spot, left)
        if drop:
            QTest.mouseRelease(viewport, left, pos=spots[-1])
        self.settle()

    def square_of(self, name):
        return next(each.square for each in self.value.combatants if each.name == name)

    def accept_result(self):
        """Keep the result on show, whether or not it changes anything."""
        self.click("Apply" if self.find_all("Apply") else "Done")

    def open_wrap_up(self, *, ends=True, saves=True, then=""):
        """Open Wrap up's preview with just those parts ticked, and with where to go `then`."""
        self.page.controller.party.wrap_up()
        self.settle()
        if not ends:
            self.click("End the scene")
        if not saves:
            self.click("Save harm and Shine to the heroes' files")
        if then:
            self.choose("Then", f"Go on to {then}")

    def wrap_up(self, **parts):
        self.open_wrap_up(**parts)
        self.click("Wrap up")

    def right_click(self, name):
        target = self.find(name, QAbstractButton)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
        QApplication.sendEvent(target, event)
        self.settle()

    def type(self, name, text, within=None):
        field = self.find(name, within=within) if isinstance(name, str) else name
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))
        self.settle()

    def step(self, name, times=1, within=None):
        """Click + that many times, or − for a negative number."""
        box = self.find(name, QSpinBox, within)
        spot = QPoint(box.width() - 8 if times > 0 else 8, box.height() // 2)
        for _ in range(abs(times)):
            QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=spot)
        self.settle()

    def choose(self, name, text, within=None):
        box = self.find(name, QComboBox, within)
        at = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert at >= 0, [box.itemText(each) for each in range(box.count())]
        box.setCurrentIndex(at)
        self.settle()

    def press(self, *keys):
        for each in keys:
            combination = QKeySequence(each)[0]
            target = QApplication.activePopupWidget() or self.top.focusWidget() or self.top
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def pick(self, text):
        """From the menu that is open, or else from the menu bar."""
        popup = QApplication.activePopupWidget()
        root = popup or self.window.menuBar()
        menus = [root, *root.findChildren(QMenu)]
        for menu in menus:
            if isinstance(menu, QMenu) and menu is not popup:
                menu.aboutToShow.emit()
        # Not QAction.menu(), after which an older PySide takes the menu to be deleted.
        titles = [menu.menuAction() for menu in menus if isinstance(menu, QMenu)]
        actions = [each for menu in menus for each in menu.actions() if each not in titles]
        found = [each for each in actions if each.text().replace("&", "").startswith(text)]
        assert found, [each.text() for each in actions]
        assert found[0].isEnabled(), found[0].text()
        if popup:
            popup.hide()
        found[0].trigger()
        self.settle()

    def tab(self, title):
        bar = self.page.tab_bar
        at = [bar.tabText(each) for each in range(bar.count())].index(title)
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())
        self.settle()

    def side_tab(self, title):
        side = self.window.workspace.side
        spot = side.tab_bar.tabRect(side.titles.index(title)).center()
        QTest.mouseClick(side.tab_bar, Qt.MouseButton.LeftButton, pos=spot)
        self.settle()

    def click_in_library(self, path):
        """A library that is folded away has no width, so it is opened for the click."""
        library = self.window.workspace.library
        tree, was_folded = library.tree, library.isHidden()
        library.show()
        self.wait_for(lambda: tree.files.index_of(str(path)).isValid())
        index = tree.files.index_of(str(path))
        tree.scrollTo(index)
        self.settle()
        index = tree.files.index_of(str(path))
        tree.scrollTo(index)
        spot = tree.visualRect(index).center()
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        if was_folded:
            library.hide()
        self.settle()

    def drag(self, paths, folder):
        """From the library, on to one of its folders."""
        tree = self.window.workspace.library.tree
        self.wait_for(lambda: str(folder) in tree.files.items)
        index = tree.files.items[str(folder)].index()
        tree.scrollTo(index)
        data = dragged(list(map(str, paths)))
        tree.dropEvent(drop_of(data, QPointF(tree.visualRect(index).center())))
        self.settle()

    def on_file(self, path, item):
        """Choose from the menu of a file in the library."""
        self.click_in_library(path)
        self.window.workspace.library.tree.customContextMenuRequested.emit(QPoint())
        self.pick(item)

    def list_again(self):
        library = self.window.session.library
        library.has_settled = False
        library.look()
        self.wait_for(lambda: library.has_settled)

    @property
    def listed(self):
        """What the library's list calls each file."""
        self.list_again()
        return sorted(
            each.title for each in self.window.session.library.files_under(str(self.library))
        )

    @property
    def versions(self):
        history = self.page.document.history
        return [history.read(each) for each in history.versions()]

    def cells(self, name):
        table = self.find(name, QTableView).table
        return [
            [table.text(row, at) for at in range(len(table.columns))]
            for row in range(len(table.rows))
        ]

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(each)) for each in paths])
        self.window.dropEvent(drop_of(data, QPointF(600, 300)))
        self.settle()

    def tick(self, name, text):
        view = self.find(name, QListWidget)
        view.setCurrentItem(view.findItems(text, Qt.MatchFlag.MatchStartsWith)[0])
        view.setFocus()
        self.press("Space")

    def will_roll(self, *faces):
        supply = iter(faces)
        self.window.session.dice.random.randint = lambda *_: next(supply)

    @property
    def roll(self):
        """The latest roll, as Copy gives it."""
        return self.window.workspace.rolls.latest.report.text

    def will_pick(self, path):
        """The system's file dialog can't be driven, so this is what it will answer."""
        answers = {
            "getOpenFileNames": ([str(path)], ""),
            "getSaveFileName": (str(path), ""),
            "getExistingDirectory": str(path),
        }
        for name, answer in answers.items():
            self._monkeypatch.setattr(QFileDialog, name, lambda *_, a=answer, **__: a)

    def in_build(self, *names):
        """Go to the Build tab, and click those things."""
        self.tab("Build")
        self.click(*names)

    def add_from_pack(self, name, section="powers"):
        self.click(f"Add {section} from a pack")
        self.type("Search", name)
        self.click("Add", "Close")
