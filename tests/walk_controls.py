"""Uses whatever is on screen, knowing no screen. It favours what is new, and what is untried."""

import re
from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QSpinBox,
    QTabBar,
    QWidget,
)

from tests.driver import names_of
from tests.walk_files import PRIVATE

TEXTS = ["", "7", "20", "Zed", "<b>&", "a b/c", "2 x scorch", "brick"]
LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
# How much likelier a control is if it has just appeared, and if it is the main one.
NEW, MAIN = 12, 6


class Controls:
    def __init__(self, keeper, chance, avoided, note):
        """`avoided` matches the names to leave alone, and `note` is told each name that is used."""
        self._keeper, self._chance, self._avoided, self._note = keeper, chance, avoided, note
        self._tries = Counter()
        # For each name in sight, how many looks ago it appeared.
        self._ages = {}
        # How to use each kind of control, and how often. The first kind that fits counts.
        self._uses = {
            QAbstractButton: (self._click, 1),
            QLineEdit: (self._type, 0.5),
            QPlainTextEdit: (self._type, 1),
            QSpinBox: (self._step, 0.5),
            QSlider: (self._slide, 1),
            QComboBox: (self._choose, 1),
            QTabBar: (self._change_tab, 8),
            QHeaderView: (self._click_anywhere, 0.3),
            QAbstractItemView: (self._use_list, 4),
            QGraphicsView: (self._click_anywhere, 1),
            QLabel: (self._follow_link, 0.2),
        }

    def _in_sight(self):
        """Yield each control that can be used, with its name, its use and its weight."""
        for each in self._keeper.top.findChildren(QWidget):
            if not (each.isVisible() and each.isEnabled()):
                continue
            kind = next((kind for kind in self._uses if isinstance(each, kind)), None)
            if kind is None or (kind is QLabel and each.focusPolicy() == Qt.FocusPolicy.NoFocus):
                continue
            names = list(filter(None, names_of(each)))
            if not any(map(self._avoided.match, names)):
                yield each, f"{type(each).__name__} {'|'.join(names)}", *self._uses[kind]

    def use_any(self):
        found = list(self._in_sight())
        self._ages = {name: self._ages.get(name, -1) + 1 for _, name, *_ in found}
        # Twenty buttons of one class, such as a sheet's skills, count for less than twenty.
        alike = Counter((type(each), type(each.parent())) for each, *_ in found)
        weights = []
        for each, name, _, weight in found:
            weight *= (1 + NEW / (1 + self._ages[name])) / alike[
                type(each), type(each.parent())
            ] ** 0.5
            is_main = each.property("look") == "primary"
            weights.append(weight * MAIN if is_main else weight / (1 + self._tries[name]))
        if found:
            ((control, name, use, _),) = self._chance.choices(found, weights)
            self._tries[name] += use != self._change_tab
            self._note(name)
            use(control)

    def choose_from(self, menu):
        menu.aboutToShow.emit()
        actions = [
            each
            for each in menu.actions()
            if each.isEnabled() and each.text() and not self._avoided.match(each.iconText())
        ]
        if actions:
            weights = [1 / (1 + self._tries[each.text()]) for each in actions]
            (action,) = self._chance.choices(actions, weights)
            self._tries[action.text()] += 1
            self._note(action.iconText())
            inner = [e for e in menu.findChildren(QMenu) if e.menuAction() is action]
            menu.hide()
            self.choose_from(inner[0]) if inner else action.trigger()

    def _right_click(self, widget, spot):
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, spot, widget.mapToGlobal(spot)))

    def _click(self, button):
        if self._chance.random() < 0.06:
            self._right_click(button, button.rect().center())
        else:
            button.click()

    def _spot_in(self, widget):
        return QPoint(*(self._chance.randint(0, each) for each in widget.size().toTuple()))

    def _click_anywhere(self, view):
        QTest.mouseClick(view.viewport(), LEFT, NO_KEY, self._spot_in(view.viewport()))

    def _type(self, field):
        field.setFocus()
        if self._chance.random() < 0.5:
            field.selectAll()
        is_private = field.accessibleName() == "Private notes"
        QTest.keyClicks(field, PRIVATE if is_private else self._chance.choice(TEXTS))
        if self._chance.random() < 0.3:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _step(self, box):
        box.stepBy(self._chance.choice([-1, 1, 3]))

    def _slide(self, slider):
        slider.setValue(self._chance.randint(slider.minimum(), slider.maximum()))

    def _choose(self, box):
        if box.count():
            box.setCurrentIndex(at := self._chance.randrange(box.count()))
            box.activated.emit(at)

    def _change_tab(self, bar):
        if bar.count():
            spot = bar.tabRect(self._chance.randrange(bar.count())).center()
            QTest.mouseClick(bar, LEFT, NO_KEY, spot)

    def _use_list(self, view):
        """Click a row, right-click it, or press a key on it."""
        chance, viewport = self._chance, view.viewport()
        spots = [self._spot_in(viewport) for _ in range(8)]
        spot = next((each for each in spots if view.indexAt(each).isValid()), spots[0])
        how = chance.choice(["click", "click", "menu", "Down", "Up", "Space", "Return"])
        self._note(how)
        if how == "click":
            QTest.mouseClick(viewport, LEFT, NO_KEY, spot)
        elif how == "menu":
            self._right_click(viewport, spot)
        else:
            view.setFocus()
            QTest.keyClick(view, Qt.Key[f"Key_{how}"])

    def _follow_link(self, text):
        if links := re.findall(r'href="([^"]*)"', QLabel.text(text)):
            text.linkActivated.emit(self._chance.choice(links))
