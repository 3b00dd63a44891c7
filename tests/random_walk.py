"""A seeded walk through the real window: any control, with outside changes and moves among them."""

import random
import re

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSpinBox,
)

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.printing.options import PrintOptions
from keeper.sharing.audiences import seen_by
from keeper.sharing.export import markdown_of
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.parts import Played
from keeper.storage.sendings import as_received, as_sent
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.seats import tap_taker
from tests.boards_on_screen import on_two_rooms
from tests.driver import names_of
from tests.makers import archetype_hero, dana_holt, make_power
from tests.walk_phones import Phones

PRIVATE, BOSS = "SECRET", "AMBUSH"
# These leave Keeper, or are the GM's own word that the boss can be seen.
AVOIDED = re.compile(
    "Quit|Show in the file manager|Find a roll|Manual|Include private|"
    "Reveal|Show them|These too|Player view|Phones"
)
TEXTS = ["", "7", "20", "Zed", "<b>&", "a b/c", "2 x scorch", "brick"]


class Walk:
    def __init__(self, keeper, seed, monkeypatch):
        # The system's own dialogs can't be driven, so each is cancelled.
        for name, answer in (
            ("getOpenFileNames", ([], "")),
            ("getSaveFileName", ("", "")),
            ("getExistingDirectory", ""),
        ):
            monkeypatch.setattr(QFileDialog, name, lambda *_, a=answer: a)
        monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
        self.keeper, self.chance = keeper, random.Random(seed)
        self.opened_with = {}
        hero = archetype_hero("mystic", "Hex", id="hex", private_notes=PRIVATE)
        more = [make_power("grow", 4, limits=["tiring", "unreliable"]), make_power("mind-read", 5)]
        hero = hero.but(powers=[*hero.powers, *more])
        boss = bestiary()["halcyon"].but(name=BOSS, private_notes=PRIVATE)
        fight = Encounter(name="Alley", id="alley", private_notes=PRIVATE)
        for each in (hero, dana_holt(id="dana", private_notes=PRIVATE)):
            keeper.keep(each)
            fight = lineup.join(fight, each, from_file=True)
        fight = lineup.join(fight, bestiary()["scorch-flicker"], 2)
        self.with_boss_seen = lineup.join(fight, boss)
        if seed % 2:
            self.with_boss_seen = on_two_rooms(self.with_boss_seen)
        for each in (starter_pack("Harbour"), new_character("Sylo").but(private_notes=PRIVATE)):
            keeper.keep(each)
        keeper.keep(bestiary()["lantern"].but(private_notes=PRIVATE), "Villains/Spare")
        keeper.start_with(self.with_boss_seen)
        keeper.page.document.apply("Hide", lambda e: lineup.with_hidden(e, [5], True))
        keeper.page.document.undo_stack.clear()
        # Half of the walks have phones, and half of those have no player view.
        self.phones = None
        if seed % 4 >= 2:
            monkeypatch.setattr(tap_taker, "HOLD_SECONDS", 0)
            self.phones = Phones(keeper, self.chance)
        if seed % 8 not in (3, 6):
            keeper.click("Player view")
        if keeper.top is not keeper.window:
            keeper.click("These too")
        keeper.window.session.dice.random.seed(seed)

    @property
    def session(self):
        return self.keeper.window.session

    def _any(self, kind):
        found = [
            each
            for each in self.keeper.top.findChildren(kind)
            if each.isVisible()
            and each.isEnabled()
            and not AVOIDED.match("|".join(filter(None, names_of(each))))
        ]
        return self.chance.choice(found) if found else None

    def _choose_from(self, menu):
        menu.aboutToShow.emit()
        actions = [
            each
            for each in menu.actions()
            if each.isEnabled() and each.text() and not AVOIDED.match(each.iconText())
        ]
        if actions:
            action = self.chance.choice(actions)
            inner = [e for e in menu.findChildren(QMenu) if e.menuAction() is action]
            menu.hide()
            self._choose_from(inner[0]) if inner else action.trigger()

    def click(self):
        if target := self._any(QAbstractButton):
            target.click()

    def type(self):
        if field := self._any(self.chance.choice([QLineEdit, QPlainTextEdit])):
            private = field.accessibleName() == "Private notes"
            QTest.keyClicks(field, PRIVATE if private else self.chance.choice(TEXTS))

    def step(self):
        if box := self._any(QSpinBox):
            box.stepBy(self.chance.choice([-1, 1, 3]))

    def choose(self):
        if (box := self._any(QComboBox)) and box.count():
            box.setCurrentIndex(self.chance.randrange(box.count()))

    def move_in_a_list(self):
        if view := self._any(QAbstractItemView):
            QTest.keyClick(
                view, self.chance.choice([Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Space])
            )

    def use_board(self):
        """Drag, click, right-click or press a key, with whichever tool is chosen."""
        keeper, chance = self.keeper, self.chance
        ground, tokens = keeper.board.shapes.ground, keeper.board.shapes.tokens
        anywhere = chance.randrange(ground.columns), chance.randrange(ground.rows)
        things = [each.middle for each in tokens] + [e.segment.middle for e in ground.doors]
        thing = chance.choice([anywhere, *things])
        keys = chance.choices(["Left", "Down", "PgUp", "Space", "Return", "Esc", ".", "+"], k=3)
        keeper.board.setFocus()
        chance.choice(
            [
                lambda: keeper.drag_on_board(thing, anywhere),
                lambda: keeper.drag_on_board(thing, anywhere),
                lambda: keeper.click_board(thing),
                lambda: keeper.right_click_board(thing),
                lambda: keeper.press(*keys),
            ]
        )()

    def leave_dialog(self):
        self.keeper.press(self.chance.choice(["Return", "Return", "Esc"]))

    def use_menu(self):
        self._choose_from(self.chance.choice(self.keeper.window.menuBar().findChildren(QMenu)))

    def undo(self):
        self.keeper.press(self.chance.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))

    def change_tab(self):
        if page := self.keeper.page:
            page.go_to_tab(self.chance.randrange(page.tab_bar.count()))

    def _file(self):
        return self.chance.choice(sorted(self.keeper.library.rglob("*.json")))

    def open_file(self):
        fights = sorted(self.keeper.library.rglob("Alley.json"))
        self.keeper.drop(fights[0] if fights and self.chance.random() < 0.4 else self._file())

    def change_outside(self):
        path = self._file()
        kept = load(path)
        if isinstance(kept, Encounter):
            kept = self.with_boss_seen.but(id=kept.id)
        save(path, kept.but(name=kept.name[:70] + "!"), overwrite=True)
        self.session.documents.look_at_disk()

    def copy_outside(self):
        path = self._file()
        save(path.with_stem(f"{path.stem[:60]} (conflicted copy)"), load(path), overwrite=True)

    def receive(self):
        """Drop a changed copy of a character, which Keeper may or may not have sent."""
        if isinstance(kept := load(self._file()), Played):
            theirs = seen_by(kept, "players")
            if self.chance.random() < 0.5:
                theirs = as_received(as_sent(theirs))
            # A new name each time, as the last one may still be open.
            mailed = self.keeper.library.parent / f"mailed {self.chance.getrandbits(32)}.json"
            save(mailed, as_sent(theirs.but(notes=self.chance.choice(TEXTS))))
            self.keeper.drop(mailed)

    def restore(self):
        if (page := self.keeper.page) and (versions := self.keeper.versions):
            page.document.restore("Restore", self.chance.choice(versions))

    def move(self):
        folder = self.keeper.library / self.chance.choice(["Heroes", "Villains", "Encounters"])
        self.keeper.window.workspace.browser.organiser.move([self._file()], folder)

    def take_a_step(self):
        acts = {self.click: 12, self.type: 2, self.step: 2, self.choose: 2, self.move_in_a_list: 2}
        if self.keeper.top is self.keeper.window:
            acts |= {self.use_menu: 2, self.undo: 2, self.change_tab: 2, self.open_file: 3}
            acts |= {self.change_outside: 1, self.copy_outside: 0.2, self.restore: 1, self.move: 1}
            acts[self.receive] = 0.5
            if self.keeper.find_all("Board", QGraphicsView):
                acts[self.use_board] = 12
        else:
            acts[self.leave_dialog] = 8
        if self.phones:
            acts |= {self.phones.tap: 12, self.phones.freeze: 0.5}
        (act,) = self.chance.choices(list(acts), list(acts.values()))
        act()
        self.keeper.settle()
        while menu := QApplication.activePopupWidget():
            self._choose_from(menu) if isinstance(menu, QMenu) else None
            menu.close()
            self.keeper.settle()

    def check(self):
        shown = str(self.keeper.window.findChild(PlayerWindow).view)
        if self.phones:
            shown += self.phones.all_received()
        assert BOSS not in shown
        assert PRIVATE not in shown
        for document in self.session.documents:
            if document not in self.opened_with and not document.undo_stack.count():
                self.opened_with[document] = document.stored
        if (page := self.keeper.page) and self.keeper.top is self.keeper.window:
            document = page.document
            assert document.save(), document.fault
            assert load(document.path) == document.stored
            sent = seen_by(document.value, "gm")
            assert PRIVATE.encode() not in encode(sent)
            assert PRIVATE not in markdown_of([document.value], PrintOptions("full"))

    def undo_everything(self):
        while self.keeper.top is not self.keeper.window:
            self.keeper.top.reject()
            self.keeper.settle()
        for document in (each for each in self.session.documents if each in self.opened_with):
            stack = document.undo_stack
            stack.setIndex(0)
            has_forgotten = 0 < stack.undoLimit() <= stack.count()
            assert has_forgotten or document.stored == self.opened_with[document]
        self.check()
