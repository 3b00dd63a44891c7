import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from keeper.core.errors import KeeperError
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.history_index import history_of
from keeper.storage.tracked_file import TrackedFile
from tests.lone_document import lone_document
from tests.makers import make_hero


def test_no_order_of_edits_saves_and_outside_changes_loses_work(qapp, tmp_path):
    class Session(RuleBasedStateMachine):
        """What the user last saw, and what another program last wrote, must both be findable."""

        def __init__(self):
            super().__init__()
            self.folder = Path(tempfile.mkdtemp(dir=tmp_path))
            self.numbers, self.paths = count(), set()
            save(path := self.folder / "hero.json", make_hero())
            self.open(path)
            self.mine, self.theirs = self.document.value, None

        def open(self, path):
            self.document = lone_document(*TrackedFile.read(path))

        def findable(self):
            found = [self.document.value]
            self.paths |= {*self.folder.glob("*.json"), self.document.path}
            for path in self.paths:
                history = history_of(path, make_hero())
                found += map(history.read, history.versions())
                with suppress(KeeperError):
                    found.append(load(path))
            return found

        def by_the_user(self, act):
            before = self.document.value
            act()
            if self.document.value != before:
                self.mine = self.document.value

        @rule()
        def edit(self):
            notes = f"mine {next(self.numbers)}"
            self.by_the_user(
                lambda: self.document.apply("Edit", lambda hero: hero.but(notes=notes))
            )

        @rule()
        def undo(self):
            self.by_the_user(self.document.undo_stack.undo)

        @rule()
        def redo(self):
            self.by_the_user(self.document.undo_stack.redo)

        @rule()
        def save(self):
            if self.document.save():
                assert load(self.document.path) == self.document.value

        @rule()
        def look(self):
            self.document.look_at_disk()

        @rule()
        def change_outside_with_an_older_timestamp(self):
            self.theirs = make_hero(notes=f"theirs {next(self.numbers)}")
            self.document.path.write_bytes(encode(self.theirs))
            os.utime(self.document.path, (1, 1))

        @rule(gone=st.booleans())
        def spoil_outside(self, gone):
            self.theirs = None
            self.document.path.write_bytes(b"{")
            if gone:
                self.document.path.unlink()

        @rule()
        def reopen(self):
            self.document.put_back()
            closed_on = self.document.value
            self.document.retire()
            self.open(self.document.path)
            assert self.document.value == closed_on

        @invariant()
        def nothing_is_lost(self):
            found = self.findable()
            assert self.mine in found
            assert self.theirs is None or self.theirs in found

        def teardown(self):
            self.document.retire()

    run_state_machine_as_test(Session, settings=settings(max_examples=40, stateful_step_count=20))
