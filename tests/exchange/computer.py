"""One person's Keeper without its pages: what each menu item does, on the real session."""

from functools import partial

import platformdirs
import shiboken6
from PySide6.QtWidgets import QWidget

from keeper.brightline.play import lineup
from keeper.printing.options import PrintOptions
from keeper.sharing.adventures.archive import read_adventure, write_adventure
from keeper.sharing.adventures.gathering import gather
from keeper.sharing.adventures.unpacking import unpack
from keeper.sharing.carried import files_in
from keeper.sharing.export import export
from keeper.sharing.updates import Update
from keeper.storage import organise
from keeper.storage.backup import Backup, Restore
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.duplicating import Duplication
from keeper.storage.sendings import as_received, as_sent
from keeper.ui.brightline.campaign.party import give
from keeper.ui.brightline.encounter.going_on import GoingOn
from keeper.ui.brightline.encounter.handing_over import Handover
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.session.session import Session


class Killed(BaseException):
    """Stands for the power going off."""


class Computer:
    """No timer ever fires here, so an edit stays unsaved until something saves it."""

    def __init__(self, home, monkeypatch):
        self.home, self.library, self._monkeypatch = home, home / "library", monkeypatch
        self.library.mkdir(parents=True)
        self.start()

    def _sit_down(self):
        """Point Keeper at this person's own folders."""
        self._monkeypatch.setenv("KEEPER_LIBRARY", str(self.library))
        for name in ("config", "data", "log"):
            folder = self.home / name
            self._monkeypatch.setattr(platformdirs, f"user_{name}_path", _giving(folder))

    def start(self):
        self._sit_down()
        self.window = QWidget()
        self._session = Session(self.window)
        self.look()

    def stop(self):
        """Drop the session without saving anything."""
        shiboken6.delete(self.window)

    def kill(self):
        self.stop()
        self.start()

    def die_after(self, files):
        """Have the next change to several files raise `Killed` once that many are written."""
        edit, written = self.documents.edit, []

        def edit_and_die(*arguments):
            written.append(edit(*arguments))
            if len(written) == files:
                raise Killed
            return written[-1]

        self.documents.edit = edit_and_die

    @property
    def session(self):
        self._sit_down()
        return self._session

    @property
    def documents(self):
        return self.session.documents

    def look(self):
        """List the library, as Keeper does whenever it is idle."""
        library = self.session.library
        library.look()
        while library.is_looking:
            library.work()

    def close_all(self):
        for document in list(self.documents):
            assert document.save()
            self.documents.close(document)

    def shown(self, path):
        return self.documents.peek(path)

    def edit(self, path, edit):
        assert self.documents.open(path).apply("Edit", edit)

    def undo_stack(self, path):
        return self.documents.open(path).undo_stack

    def undo(self, path, *, redo=False):
        """Press Undo or Redo on a file's page, and return whether that took a step."""
        document, undo = self.documents.open(path), self.session.undo
        self.session.point_undo_at(document)
        steps = document.undo_stack.index()
        undo.redo() if redo else undo.undo()
        self.session.point_undo_at(None)
        return document.undo_stack.index() != steps

    def refuses_undo(self, path, *, redo=False):
        return self.documents.why_no_undo(self.documents.open(path), redo)

    def send(self, path, to):
        export([as_sent(self.shown(path), path)], PrintOptions(), to, overwrite=False)
        return to

    def copy_in(self, sent, folder):
        document = self.documents.create(as_received(files_in(sent)[0]), folder)
        path = document.path
        self.documents.close(document)
        self.look()
        return path

    def review(self, path, sent):
        assert self.documents.open(path).save()
        return Update(self.shown(path), files_in(sent)[0], path)

    def take(self, path, updated):
        assert self.documents.open(path).replace_with("Update", updated)

    def update(self, path, sent, answer="mine"):
        """Update with one answer to every question, and return the keys that were asked about."""
        update = self.review(path, sent)
        answers = {each.key: answer for each in update.questions}
        self.take(path, update.result(answers))
        return list(answers)

    def give(self, campaign, gift):
        assert not give(self.session, self.documents.open(campaign / CAMPAIGN_FILE), gift)

    def wrap_up(self, encounter, points=0, note="", *, wraps_up=True):
        document = self.documents.open(encounter)
        handover = Handover(self.session, document, wraps_up=wraps_up, points=points, note=note)
        assert not handover.carry_out()

    def end_rival_fights(self, heroes):
        """Do as a sheet advises when an Undo has left two fights holding its hero."""
        for path in heroes:
            fights = self.documents.live.fights_holding(path, self.documents.stored(path))
            for fight in fights[1:]:
                self.wrap_up(fight.path)

    def reset(self, encounter, *, keep_party=True):
        reset = partial(lineup.reset, keep_party=keep_party)
        assert self.documents.open(encounter).apply_to_file("Reset", reset)

    def go_on(self, here, there):
        onward = GoingOn(self.session, self.documents.open(here), self.screen)
        onward.go_to(self.documents.open(there))

    @property
    def screen(self):
        return PlayerScreen.of(self.window, self.session)

    def send_adventure(self, folder, to):
        self.documents.saved_under(folder)
        write_adventure(gather(folder, self.library), to, overwrite=False)
        return to

    def open_adventure(self, sent, into):
        unpack(read_adventure(sent), into, self.library)
        self.look()

    def duplicate(self, folder):
        duplication = Duplication([folder], self.documents.stored)
        for file in duplication.make_folders():
            duplication.write(file)
        self.look()
        return duplication.folders[folder]

    def rename(self, path, name):
        renamed = self.documents.relocate(path, lambda: organise.rename(path, name))
        self.look()
        return renamed

    def back_up(self, to):
        self.documents.save_all()
        backup = Backup(self.library, to)
        for path in backup.paths:
            backup.add(path)
        return backup.finish()

    def restore_backup(self, backup, into):
        into.mkdir()
        restore = Restore(backup, into)
        for entry in restore.entries:
            restore.restore(entry)
        restore.close()
        self.look()

    def restore_version(self, path, number):
        """Go back to one of a file's versions in History, counting round from the newest."""
        document = self.documents.open(path)
        if versions := document.history.versions():
            version = versions[number % len(versions)]
            assert document.restore("Restore", document.history.read(version))


def _giving(folder):
    return lambda *_, **__: folder
