"""A seeded walk through the real window: any control, with outside changes and moves among them."""

import random
import re
import time
from itertools import islice

from PySide6.QtWidgets import QApplication, QDialog, QGraphicsView, QMenu

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.core.errors import KeeperError
from keeper.printing.options import PrintOptions
from keeper.sharing.audiences import seen_by
from keeper.sharing.export import markdown_of
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.live_party import HERO
from keeper.storage.parts import Played
from keeper.storage.sendings import as_received, as_sent
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.brightline.encounter.projection import PlayerScreen
from tests.tour import tour
from tests.walk_controls import TEXTS, Controls
from tests.walk_files import BOSS, PRIVATE, FileDialogs, fill_library
from tests.walk_phones import Phones

NEVER = "Quit|Include private"
# These are the GM's own word that the boss can be seen, or can find the command that is.
REVEALING = "Reveal|Show them|These too|Find a roll"
# At least as many as the tour has. A walk that starts beyond its last screen starts from that.
TOUR_STOPS = 180
LONGEST_WAIT = 4


class Walk:
    """The seed's remainders say whether it has a board, phones and the player view."""

    def __init__(self, keeper, seed, monkeypatch):
        self.keeper, self.chance = keeper, random.Random(seed)
        self.trail = []
        self._opened_with = {}
        self._before_players = set()
        self._last_checked = None
        is_from_tour = seed % 5 == 4
        may_reveal = is_from_tour or seed % 7 >= 5
        self._secrets = {PRIVATE} if may_reveal else {PRIVATE, BOSS}
        avoided = re.compile(NEVER if may_reveal else f"{NEVER}|{REVEALING}")
        self.controls = Controls(keeper, self.chance, avoided, self._note)
        self.phones = Phones(keeper, self.chance, monkeypatch)
        self._with_boss_seen = None
        self._has_phones = seed % 4 >= 2
        if is_from_tour:
            self._start_on_tour(seed // 5 * 37 % TOUR_STOPS)
        else:
            self._start_in_fight(seed)
        self.files = FileDialogs(keeper, self.chance, monkeypatch)
        self.session.dice.random.seed(seed)

    def _start_on_tour(self, stop):
        """Start from one of the tour's screens, so that every screen is walked from."""
        *_, screen = islice(tour(self.keeper), stop + 1)
        self.trail.append(f"The tour, as far as {screen}")
        vars(self.session.dice.random).pop("randint", None)
        self._favourite = self.keeper.page.document.path.name if self.keeper.page else ""

    def _start_in_fight(self, seed):
        keeper = self.keeper
        self._with_boss_seen, others = fill_library(keeper, has_board=seed % 2)
        self._favourite = self.chance.choice(others).name if seed % 3 == 0 else "Alley.json"
        keeper.start_with(self._with_boss_seen)
        keeper.page.document.apply("Hide", lambda e: lineup.with_hidden(e, [5], True))
        keeper.page.document.undo_stack.clear()
        if self._has_phones:
            self.phones.open_seats()
        if seed % 8 not in (3, 6):
            keeper.click("Player view")
        if keeper.top is not keeper.window:
            keeper.click("These too")

    def _note(self, what):
        self.trail[-1] += f" > {what}"

    @property
    def session(self):
        return self.keeper.window.session

    @property
    def has_quit(self):
        return not self.keeper.window.isVisible()

    def use_board(self):
        """Drag, click, right-click or press a key, with whichever tool is chosen."""
        keeper, chance = self.keeper, self.chance
        ground, tokens = keeper.board.shapes.ground, keeper.board.shapes.tokens
        anywhere = chance.randrange(ground.columns), chance.randrange(ground.rows)
        things = [each.middle for each in tokens] + [e.segment.middle for e in ground.doors]
        thing = chance.choice([anywhere, *things])
        keys = chance.choices(["Left", "Down", "PgUp", "Space", "Return", "Esc", ".", "+"], k=3)
        keeper.board.setFocus()
        act, *arguments = chance.choice(
            [
                (keeper.drag_on_board, thing, anywhere),
                (keeper.drag_on_board, thing, anywhere),
                (keeper.click_board, thing),
                (keeper.right_click_board, thing),
                (keeper.press, *keys),
            ]
        )
        self._note(f"{type(keeper.board.tool).__name__} {act.__name__} {arguments}")
        act(*arguments)

    def leave_dialog(self):
        self._note(key := self.chance.choice(["Return", "Return", "Esc"]))
        self.keeper.press(key)

    def close_side_window(self):
        """Close a window that isn't modal, whose controls would otherwise crowd out the page's."""
        if shown := [e for e in self.keeper.window.findChildren(QDialog) if e.isVisible()]:
            self.chance.choice(shown).reject()

    def wait(self):
        """Let a forecast or an export go on, so that what comes after it is reached."""
        until = time.monotonic() + LONGEST_WAIT
        while self.keeper.is_working and time.monotonic() < until:
            self.keeper.qtbot.wait(50)

    def use_menu(self):
        menus = self.keeper.window.menuBar().findChildren(QMenu)
        self.controls.choose_from(self.chance.choice([menus[0], *menus]))

    def undo(self):
        self._note(keys := self.chance.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))
        self.keeper.press(keys)

    def change_tab(self):
        if page := self.keeper.page:
            self._note(at := self.chance.randrange(page.tab_bar.count()))
            page.go_to_tab(at)

    def _file(self, favourite=0.0):
        """Return a file of the library's and what it holds. `favourite` is that one's chance."""
        paths = sorted(self.keeper.library.rglob("*.json"))
        self.chance.shuffle(paths)
        if self.chance.random() < favourite:
            paths.sort(key=lambda each: each.name != self._favourite)
        for path in paths:
            try:
                kept = load(path)
            except KeeperError:
                # An adventure's order is kept in such a file too.
                continue
            self._note(path.relative_to(self.keeper.library))
            return path, kept
        self.keeper.keep(kept := Encounter(name="Spare"))
        return self._file()

    def open_file(self):
        self.keeper.drop(self._file(favourite=0.6)[0])

    def open_folder(self):
        self.keeper.window.workspace.browser.show_folder(self._file()[0].parent)

    def drop_from_outside(self):
        """Drop a map, a picture, a table, an adventure, or anything that the walk has saved."""
        self._note((path := self.files.any_file()).name)
        self.keeper.drop(path)

    def change_outside(self):
        path, kept = self._file(favourite=0.3)
        if self._with_boss_seen and kept.name.startswith("Alley") and isinstance(kept, Encounter):
            kept = self._with_boss_seen.but(id=kept.id)
        save(path, kept.but(name=kept.name[:70] + "!"), overwrite=True)
        self.session.documents.look_at_disk()

    def copy_outside(self):
        path, kept = self._file()
        save(path.with_stem(f"{path.stem[:60]} (conflicted copy)"), kept, overwrite=True)

    def receive(self):
        """Drop a changed copy of a character, which Keeper may or may not have sent."""
        if isinstance(kept := self._file()[1], Played):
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
        self.keeper.window.workspace.browser.organiser.move([self._file()[0]], folder)

    def _acts(self):
        """Return each thing that can be done now, with how often to do it."""
        keeper = self.keeper
        acts = {self.controls.use_any: 30}
        if keeper.top is keeper.window:
            acts |= {self.use_menu: 2, self.undo: 2, self.change_tab: 2, self.open_file: 1.5}
            acts |= {self.change_outside: 0.6, self.copy_outside: 0.1, self.restore: 0.4}
            acts |= {self.move: 0.3, self.receive: 0.4, self.drop_from_outside: 0.4}
            acts |= {self.open_folder: 0.3, self.close_side_window: 1}
            if self._has_phones:
                acts[self.phones.open_seats] = 0.5
        else:
            acts[self.leave_dialog] = 4
        if keeper.find_all("Board", QGraphicsView):
            acts[self.use_board] = 12
        if self.phones.seats.host.is_open:
            acts |= {self.phones.tap: 10, self.phones.freeze: 0.3, self.phones.join: 1}
        if keeper.is_working:
            acts[self.wait] = 16 / (1 + self.trail.count("wait")) ** 2
        return acts

    def take_a_step(self):
        acts = self._acts()
        (act,) = self.chance.choices(list(acts), list(acts.values()))
        self.trail.append(act.__name__)
        act()
        self.keeper.settle()
        while menu := QApplication.activePopupWidget():
            if isinstance(menu, QMenu):
                self.controls.choose_from(menu)
            menu.close()
            self.keeper.settle()

    def _forget_boss_if_presented(self):
        """The boss is no secret once the GM puts a scene before the players with it unhidden."""
        screen = PlayerScreen.of(self.keeper.window, self.session)
        ways = (screen.shows, screen.clearances.is_on_phones)
        now = {(each, way) for each in self.session.documents for way in ways if way(each)}
        for document, _ in now - self._before_players:
            if any(BOSS in e.name and not e.hidden for e in document.value.combatants):
                self._secrets.discard(BOSS)
        self._before_players = now

    def check(self):
        self._forget_boss_if_presented()
        shown = str(self.keeper.window.findChild(PlayerWindow).view) + self.phones.all_received()
        for secret in self._secrets:
            at = shown.find(secret)
            assert at < 0, f"The players see {shown[max(0, at - 200) : at + 100]}"
        assert PRIVATE not in self.files.all_sent(), "A private note was sent"
        for document in self.session.documents:
            self._note_start_of_undo(document)
        if (page := self.keeper.page) and self.keeper.top is self.keeper.window:
            self._check_file(page.document)

    def _note_start_of_undo(self, document):
        # A sheet's Undo starts afresh when a Wrap up is undone beneath its own edits.
        may_start = document not in self._opened_with or document.stored.kind == HERO
        if may_start and not document.undo_stack.count():
            self._opened_with[document] = document.stored

    def _check_file(self, document):
        # The tour spoils a file on purpose.
        assert document.save() or not self._with_boss_seen, document.fault
        if not document.fault:
            assert load(document.path) == document.stored, "The file isn't what Keeper holds"
        if document.value is not self._last_checked:
            self._last_checked = document.value
            assert PRIVATE.encode() not in encode(seen_by(document.value, "gm"))
            assert PRIVATE not in markdown_of([document.value], PrintOptions("full"))

    def undo_everything(self):
        self.trail.append("undo_everything")
        while self.keeper.top is not self.keeper.window:
            self.keeper.top.reject()
            self.keeper.settle()
        for document in [each for each in self.session.documents if each in self._opened_with]:
            self._note_start_of_undo(document)
            stack = document.undo_stack
            stack.setIndex(0)
            if not 0 < stack.undoLimit() <= stack.count():
                assert document.stored == self._opened_with[document], "Undo didn't go back"
        self.check()
