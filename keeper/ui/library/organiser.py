"""Renaming, moving, copying and trashing files and folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QFile, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut

from keeper.brightline.model.campaign import Campaign
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.storage import organise
from keeper.storage.campaigns import CAMPAIGN_FILE, folder_standing_for
from keeper.storage.duplicating import Duplication, duplicate_of
from keeper.storage.file_names import FreeNames
from keeper.storage.history_index import moving_history
from keeper.storage.library import fresh_id
from keeper.storage.summaries import Summary
from keeper.ui.files import copies
from keeper.ui.library import new_files
from keeper.ui.library.open_fights import ask_before_trashing
from keeper.ui.printing.print_actions import print_listed
from keeper.ui.session import file_jobs
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item, pop_up
from keeper.ui.widgets.dialog import ask_name, tell
from keeper.ui.widgets.keys import KEYS
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget


# Hidden, so that the library doesn't list what is in it.
OWN_TRASH = ".keeper-trash"


class Organiser:
    def __init__(self, dialog_parent: QWidget, session: Session) -> None:
        self._parent, self._session = dialog_parent, session

    def _whole(self, path: Path) -> Path:
        """Return a campaign's folder in place of its file, and any other path as it is."""
        library = self._session.library
        folder = folder_standing_for(path, library.root)
        listed = library.summaries.get(str(path))
        return folder if folder and listed and listed.category == "campaign" else path

    def _outermost(self, paths: Sequence[Path]) -> list[Path]:
        """Return what to act on. A file goes with its folder, if both are chosen."""
        chosen = dict.fromkeys(map(self._whole, paths))
        return [path for path in chosen if chosen.keys().isdisjoint(path.parents)]

    def serve(self, view: QWidget, selected: Callable[[], Sequence[Summary]]) -> None:
        """Give a view the menu and the keys."""
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(
            lambda: pop_up(view, lambda menu: self.fill_menu(menu, selected()), at_pointer=True)
        )
        for keys, act in (
            ("F2", self.rename),
            ("Ctrl+C", self._copy_rows),
            *((e, lambda chosen: self.trash([Path(s.path) for s in chosen])) for e in KEYS.trash),
        ):
            shortcut = QShortcut(QKeySequence(keys), view, lambda act=act: act(selected()))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _copy_rows(self, chosen: Sequence[Summary]) -> None:
        from keeper.ui.library import table_export  # noqa: PLC0415

        table_export.copy_rows(self._parent, self._session, chosen)

    def _export_table(self, chosen: Sequence[Summary], title: str) -> None:
        from keeper.ui.library import table_export  # noqa: PLC0415

        table_export.export_table(self._parent, self._session, chosen, title)

    def fill_menu(self, menu: QMenu, chosen: Sequence[Summary]) -> None:
        paths = [Path(each.path) for each in chosen]
        if len(chosen) == 1 and chosen[0].is_folder:
            new_files.fill_new_menu(self._parent, self._session, menu.addMenu("New here"), paths[0])
        if not chosen:
            menu.addAction("Select a file or a folder first").setEnabled(False)
            return
        one = "" if len(chosen) == 1 else "one at a time"
        if len(chosen) == 1 and chosen[0].copy_of:
            add_item(
                menu,
                "Compare with the original…",
                partial(copies.settle, self._parent, self._session, paths[0]),
            )
        add_item(menu, "Rename…", partial(self.rename, chosen), why_not=one)
        add_item(menu, "Duplicate", partial(self.duplicate, chosen))
        add_item(menu, "Move to…", partial(self._ask_where, paths))
        add_item(
            menu,
            "Print…",
            partial(
                print_listed, self._parent, self._session, chosen, chosen[0].name if not one else ""
            ),
        )
        title = chosen[0].name if not one else ""
        add_item(
            menu,
            "Export as a table…",
            partial(self._export_table, chosen, title),
        )
        add_item(menu, "Show in the file manager", partial(self.reveal, paths[0]))
        menu.addSeparator()
        add_item(menu, "Move to the trash", partial(self.trash, paths))

    def reveal(self, path: Path) -> None:
        folder = path if path.is_dir() else path.parent
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder))):
            tell(self._parent, "No file manager answered", f"It is in {folder}")

    def _undoably(
        self,
        title: str,
        paths: Sequence[Path],
        work: Callable[[Path], Path],
        where: Callable[[], str],
        back: Callable[[Path, Path, FreeNames], object],
    ) -> None:
        """`work` gives where each went, and `back` is given that and where it came from."""

        def undo(moves: list[tuple[Path, Path]], what: str) -> None:
            def undone(back_again: list[object]) -> None:
                self._session.library.look()
                if back_again:
                    self._session.navigator.say(f"Put {what} back.")

            names = FreeNames()
            for_each(
                self._parent, "Undoing", moves, lambda move: back(move[0], move[1], names), undone
            )

        def done(moves: list[tuple[Path, Path]]) -> None:
            self._session.library.look()
            if moves:
                what = moves[0][1].name if len(moves) == 1 else counted(len(moves), "item")
                self._session.undo.add(f"moving {what}", partial(undo, moves, what))
                self._session.navigator.say(f"Moved {what} to {where()}.", undoable=True)

        for_each(self._parent, title, paths, lambda path: (work(path), path), done)

    def rename(self, chosen: Sequence[Summary]) -> None:
        if len(chosen) != 1:
            return
        documents, library = self._session.documents, self._session.library
        path = self._whole(Path(chosen[0].path))
        # A campaign's name is in its file and on its folder.
        campaign = library.summaries.get(str(path / CAMPAIGN_FILE))
        named = campaign if campaign and campaign.category == "campaign" else chosen[0]
        # Under any other name, it would no longer make its folder a campaign.
        keeps_file_name = named.category == "campaign" and path.name == CAMPAIGN_FILE

        def work(name: str) -> None:
            if named.opens:
                documents.edit(Path(named.path), "Rename", lambda kept: kept.but(name=name))
            if not keeps_file_name:
                documents.relocate(path, lambda: organise.rename(path, name))

        def act(name: str) -> None:
            for_each(self._parent, "Rename", [name], work, lambda _: library.look())

        was = path.stem if named.category == "damaged" else named.name
        ask_name(self._parent, "Rename", "Rename", was, act)

    def duplicate(self, chosen: Sequence[Summary]) -> None:
        """Duplicate files, folders and campaigns, each beside its original."""
        self._duplicate(self._outermost([Path(each.path) for each in chosen]), lambda _: None)

    def duplicate_open(self, document: Document[Any]) -> None:
        """Duplicate an open file, or the whole of an open campaign, and show the duplicate."""
        session, kept = self._session, document.stored
        folder = folder_standing_for(document.path, session.library.root)
        told = f"This is a copy of {kept.name}."
        if folder is None or not isinstance(kept, Campaign):
            beside = session.library.folder_beside(document.path)
            session.navigator.show(session.documents.create(duplicate_of(kept), beside))
            session.navigator.say(told)
            return

        def show(made: Duplication) -> None:
            if file_jobs.show_file(self._parent, session, made.folders[folder] / CAMPAIGN_FILE):
                session.navigator.say(told)

        self._duplicate([folder], show)

    def _duplicate(self, paths: Sequence[Path], then: Callable[[Duplication], object]) -> None:
        duplication, library = (
            Duplication(paths, self._session.documents.stored),
            self._session.library,
        )
        try:
            files = duplication.make_folders()
        except KeeperError as error:
            tell(self._parent, "Can't duplicate that", str(error))
            return

        def done(_: object) -> None:
            library.look()
            then(duplication)

        for_each(
            self._parent,
            "Duplicating",
            files,
            duplication.write,
            done,
            cancelled=lambda _: library.look(),
        )

    def _move_one(self, path: Path, folder: Path, names: FreeNames, name: str = "") -> Path:
        return self._session.documents.relocate(
            path, lambda: organise.move(path, folder, names, name)
        )

    def move(self, paths: Sequence[Path], folder: Path) -> None:
        moving = [path for path in self._outermost(paths) if folder not in (path, path.parent)]
        work = partial(self._move_one, folder=folder, names=FreeNames())
        self._undoably(
            "Moving",
            moving,
            work,
            lambda: folder.name,
            lambda now, was, names: self._move_one(now, was.parent, names, was.name),
        )

    def _ask_where(self, paths: Sequence[Path]) -> None:
        root = self._session.library.root
        folders = sorted(Path(each.path) for each in self._session.documents.summaries_of("folder"))
        picks = [
            Pick(each.name, "", str(each.relative_to(root.parent)), partial(self.move, paths, each))
            for each in (*folders, root)
        ]
        pick_one(self._parent, "Move to", "Search folders", "Move", picks)

    def trash(self, paths: Sequence[Path]) -> None:
        outermost = self._outermost(paths)
        ask_before_trashing(self._parent, self._session, outermost, partial(self._trash, outermost))

    def _trash(self, paths: Sequence[Path]) -> None:
        names, set_aside = FreeNames(), list[Path]()

        def where() -> str:
            return (
                f"{set_aside[0]}, as that drive has no trash" if set_aside else "the system's trash"
            )

        def into_trash(path: Path) -> Path:
            if not (file := QFile(os.fspath(path))).moveToTrash():
                # A network drive or a memory stick may have none.
                root = self._session.library.root
                own = (root if path.is_relative_to(root) else path.parent) / OWN_TRASH
                went = organise.move(path, own, names)
                set_aside.append(own)
                return went
            # Where the system doesn't say, any place but its old one parts it from its History.
            went = Path(file.fileName() or path)
            return went if went != path else path.with_name(f".{fresh_id()}")

        def work(path: Path) -> Path:
            inside = self._session.documents.saved_under(path)
            for document in inside:
                document.keep_version()
            trashed, _ = moving_history(path, partial(into_trash, path))
            for document in inside:
                document.file.follow(trashed / document.path.relative_to(path))
                self._session.documents.close(document)
            if (shown := self._session.navigator.folder) and shown.is_relative_to(path):
                self._session.navigator.folder_wanted.emit(path.parent)
            return trashed

        def back(trashed: Path, was: Path, names: FreeNames) -> None:
            moving_history(trashed, partial(organise.untrash, trashed, was, names))

        self._undoably("Moving to the trash", paths, work, where, back)
