"""Renaming, moving, copying and trashing files and folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFile, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut

from keeper.brightline.model.campaign import Campaign
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.storage import organise
from keeper.storage.campaigns import CAMPAIGN_FILE, start_campaign
from keeper.storage.file_names import FreeNames
from keeper.storage.history_index import moving_history
from keeper.storage.library import add_to, duplicate_of, fresh_id
from keeper.storage.summaries import Summary
from keeper.ui.files import copies
from keeper.ui.library import table_export
from keeper.ui.library.new_files import fill_new_menu
from keeper.ui.printing.print_actions import print_listed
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


def _outermost(paths: Sequence[Path]) -> list[Path]:
    """A file goes with its folder, if both are chosen."""
    chosen = set(paths)
    return [path for path in paths if chosen.isdisjoint(path.parents)]


class Organiser:
    def __init__(self, dialog_parent: QWidget, session: Session) -> None:
        self._parent, self._session = dialog_parent, session

    def serve(self, view: QWidget, selected: Callable[[], Sequence[Summary]]) -> None:
        """Give a view the menu and the keys."""
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(
            lambda: pop_up(view, lambda menu: self.fill_menu(menu, selected()), at_pointer=True)
        )
        for keys, act in (
            ("F2", self.rename),
            ("Ctrl+C", lambda chosen: table_export.copy_rows(self._parent, self._session, chosen)),
            *((e, lambda chosen: self.trash([Path(s.path) for s in chosen])) for e in KEYS.trash),
        ):
            shortcut = QShortcut(QKeySequence(keys), view, lambda act=act: act(selected()))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def fill_menu(self, menu: QMenu, chosen: Sequence[Summary]) -> None:
        paths = [Path(each.path) for each in chosen]
        if len(chosen) == 1 and chosen[0].is_folder:
            fill_new_menu(self._parent, self._session, menu.addMenu("New here"), paths[0])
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
            lambda: table_export.export_table(self._parent, self._session, chosen, title),
        )
        add_item(menu, "Show in the file manager", partial(self.reveal, paths[0]))
        menu.addSeparator()
        add_item(menu, "Move to the trash", partial(self.trash, paths))

    def reveal(self, path: Path) -> None:
        folder = path if path.is_dir() else path.parent
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder))):
            tell(self._parent, "No file manager answered", f"It is in {folder}")

    def _each(self, title: str, paths: Sequence[Path], work: Callable[[Path], object]) -> None:
        for_each(
            self._parent, title, _outermost(paths), work, lambda _: self._session.library.look()
        )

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

        for_each(self._parent, title, _outermost(paths), lambda path: (work(path), path), done)

    def rename(self, chosen: Sequence[Summary]) -> None:
        if len(chosen) != 1:
            return
        summary = chosen[0]

        def work(name: str, path: Path) -> None:
            documents, listed = self._session.documents, self._session.library.summaries
            # A campaign's name is in its file and on its folder, whichever was chosen.
            folder = path.parent if path.name == CAMPAIGN_FILE else path
            campaign = listed.get(str(folder / CAMPAIGN_FILE))
            holder, moved = (campaign, folder) if campaign and campaign.opens else (summary, path)
            if holder.opens:
                documents.edit(Path(holder.path), "Rename", lambda kept: kept.but(name=name))
            if moved != self._session.library.root:
                documents.relocate(moved, lambda: organise.rename(moved, name))

        def act(name: str) -> None:
            self._each("Rename", [Path(summary.path)], partial(work, name))

        was = Path(summary.path).stem if summary.category == "damaged" else summary.name
        ask_name(self._parent, "Rename", "Rename", was, act)

    def duplicate(self, chosen: Sequence[Summary]) -> None:
        names = FreeNames()
        places: dict[Path, Path] = {}

        def work(path: Path) -> None:
            folder, summary = places[path], self._session.library.summaries.get(str(path))
            if self._session.documents.at(path) or (summary and summary.opens):
                copy = duplicate_of(
                    self._session.documents.peek(path), renamed=folder == path.parent
                )
                if (
                    isinstance(copy, Campaign)
                    and folder != path.parent
                    and path.name == CAMPAIGN_FILE
                ):
                    start_campaign(folder, copy)
                else:
                    add_to(folder, copy, names=names)
            else:
                organise.copy_into(path, folder, names)

        try:
            for top in _outermost([Path(each.path) for each in chosen]):
                places |= organise.folder_copy(top) if top.is_dir() else {top: top.parent}
        except KeeperError as error:
            tell(self._parent, "Can't duplicate that", str(error))
        self._each("Duplicating", list(places), work)

    def _move_one(self, path: Path, folder: Path, names: FreeNames, name: str = "") -> Path:
        return self._session.documents.relocate(
            path, lambda: organise.move(path, folder, names, name)
        )

    def move(self, paths: Sequence[Path], folder: Path) -> None:
        moving = [path for path in paths if folder not in (path, path.parent)]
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
