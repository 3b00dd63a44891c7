"""Renaming, moving, copying and trashing files and folders."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut

from keeper.brightline.model.campaign import Campaign
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.storage import organise
from keeper.storage.campaigns import CAMPAIGN_FILE, folder_standing_for
from keeper.storage.duplicating import Duplication, duplicate_of
from keeper.storage.file_names import FreeNames
from keeper.storage.scene_pictures import carry_pictures
from keeper.storage.summaries import Summary
from keeper.ui.files import copies
from keeper.ui.library import new_files
from keeper.ui.library.open_fights import ask_before_trashing
from keeper.ui.library.trash import Trash, take_out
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


class _Move(NamedTuple):
    """Where a file or folder was, and where it is now."""

    was: Path
    now: Path


class Organiser:
    """Renames, moves, duplicates and trashes files for the library's tree and its folder page."""

    def __init__(self, dialog_parent: QWidget, session: Session) -> None:
        self._parent = dialog_parent
        self._session = session

    def _folder_if_campaign(self, path: Path) -> Path:
        """Return a campaign's folder in place of its file, and any other path as it is."""
        library = self._session.library
        folder = folder_standing_for(path, library.root)
        listed = library.summaries.get(str(path))
        return folder if folder and listed and listed.category == "campaign" else path

    def _outermost(self, paths: Sequence[Path]) -> list[Path]:
        """Return the paths without repeats or any inside another, and a campaign as its folder."""
        chosen = dict.fromkeys(map(self._folder_if_campaign, paths))
        return [path for path in chosen if chosen.keys().isdisjoint(path.parents)]

    def add_menu_and_keys(self, view: QWidget, selected: Callable[[], Sequence[Summary]]) -> None:
        """Give a view the context menu, and the keys that rename, copy and trash its selection."""
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(
            lambda: pop_up(view, lambda menu: self.fill_menu(menu, selected()), at_pointer=True)
        )

        def trash_selected(chosen: Sequence[Summary]) -> None:
            self.trash([Path(each.path) for each in chosen])

        actions = {"F2": self.rename, "Ctrl+C": self._copy_rows}
        actions |= dict.fromkeys(KEYS.trash, trash_selected)
        for keys, act in actions.items():
            shortcut = QShortcut(QKeySequence(keys), view, lambda act=act: act(selected()))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _copy_rows(self, chosen: Sequence[Summary]) -> None:
        """Copy these files to the clipboard as rows of a table."""
        from keeper.ui.library import table_export  # noqa: PLC0415

        table_export.copy_rows(self._parent, self._session, chosen)

    def _export_table(self, chosen: Sequence[Summary], title: str) -> None:
        from keeper.ui.library import table_export  # noqa: PLC0415

        table_export.export_table(self._parent, self._session, chosen, title)

    def send_adventure(self, folder: Path) -> None:
        """Ask where to save a folder of scenes as one file for another GM, and write it."""
        from keeper.ui.files import adventures  # noqa: PLC0415

        adventures.send_adventure(self._parent, self._session, folder)

    def fill_menu(self, menu: QMenu, chosen: Sequence[Summary]) -> None:
        """Add to a menu everything that can be done to the chosen files and folders."""
        paths = [Path(each.path) for each in chosen]
        if len(chosen) == 1 and chosen[0].is_folder:
            new_files.fill_new_menu(self._parent, self._session, menu.addMenu("New here"), paths[0])
        if not chosen:
            menu.addAction("Select a file or a folder first").setEnabled(False)
            return
        is_single = len(chosen) == 1
        title = chosen[0].name if is_single else ""
        if is_single and chosen[0].copy_of:
            add_item(
                menu,
                "Compare with the original…",
                partial(copies.settle, self._parent, self._session, paths[0]),
            )
        why_not = "" if is_single else "one at a time"
        add_item(menu, "Rename…", partial(self.rename, chosen), why_not=why_not)
        add_item(menu, "Duplicate", partial(self.duplicate, chosen))
        add_item(menu, "Move to…", partial(self._ask_where_to_move, paths))
        add_item(menu, "Print…", partial(print_listed, self._parent, self._session, chosen, title))
        if is_single and chosen[0].is_folder:
            add_item(menu, "Send to another GM…", partial(self.send_adventure, paths[0]))
        add_item(menu, "Export as a table…", partial(self._export_table, chosen, title))
        add_item(menu, "Show in the file manager", partial(self.reveal, paths[0]))
        menu.addSeparator()
        add_item(menu, "Move to the trash", partial(self.trash, paths))

    def reveal(self, path: Path) -> None:
        """Open a folder, or a file's folder, in the system's file manager."""
        folder = path if path.is_dir() else path.parent
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder))):
            tell(self._parent, "No file manager answered", f"It is in {folder}")

    def _move_with_undo(
        self,
        title: str,
        paths: Sequence[Path],
        move: Callable[[Path], Path],
        destination_name: Callable[[], str],
        move_back: Callable[[Path, Path, FreeNames], object],
    ) -> None:
        """Move each path, with a progress bar called `title`, as one step that Undo takes back.

        `move` returns a path's new place. `move_back` is given that place, the old one and a source
        of free names. `destination_name` gives the words that end "Moved 3 items to".
        """

        listed = self._session.library.summaries
        titles = {e: listed[str(e)].name if str(e) in listed else e.name for e in paths}

        def undo(moves: list[_Move], what: str) -> None:
            """Move everything back to where it came from."""
            names = FreeNames()

            def put_back(moved: _Move) -> object:
                return move_back(moved.now, moved.was, names)

            def report_undone(results: list[object]) -> None:
                self._session.library.look()
                if results:
                    self._session.navigator.say(f"Keeper put {what} back.")

            for_each(self._parent, "Undoing", moves, put_back, report_undone)

        def report_and_offer_undo(moves: list[_Move]) -> None:
            self._session.library.look()
            if moves:
                what = titles[moves[0].was] if len(moves) == 1 else counted(len(moves), "item")
                self._session.undo.add(f"moving {what}", partial(undo, moves, what))
                self._session.navigator.say(
                    f"Keeper moved {what} to {destination_name()}.", undoable=True
                )

        def move_and_record(path: Path) -> _Move:
            return _Move(was=path, now=move(path))

        for_each(self._parent, title, paths, move_and_record, report_and_offer_undo)

    def rename(self, chosen: Sequence[Summary]) -> None:
        """Ask for a new name for a file, folder or campaign, and rename it inside and on disk.

        Do nothing unless exactly one is chosen.
        """
        if len(chosen) != 1:
            return
        documents = self._session.documents
        library = self._session.library
        path = self._folder_if_campaign(Path(chosen[0].path))
        # A campaign's name is in its file and on its folder.
        campaign = library.summaries.get(str(path / CAMPAIGN_FILE))
        named = campaign if campaign and campaign.category == "campaign" else chosen[0]
        # Under any other name, it would no longer make its folder a campaign.
        keeps_file_name = named.category == "campaign" and path.name == CAMPAIGN_FILE

        def apply_name(name: str) -> None:
            """Change the name inside the file, and the name of the file or folder itself."""
            if named.opens:
                documents.edit(Path(named.path), "Rename", lambda kept: kept.but(name=name))
            if not keeps_file_name:
                documents.relocate(path, lambda: organise.rename(path, name))

        def start_renaming(name: str) -> None:
            for_each(self._parent, "Rename", [name], apply_name, lambda _: library.look())

        was = path.stem if named.category == "damaged" else named.name
        ask_name(self._parent, "Rename", "Rename", was, start_renaming)

    def duplicate(self, chosen: Sequence[Summary]) -> None:
        """Duplicate files, folders and campaigns, each beside its original."""

        def report(done: Duplication) -> None:
            if done.made:
                what = chosen[0].name if len(chosen) == 1 else counted(len(done.made), "item")
                self._offer_undo_of_duplicate(done.made, f"Keeper duplicated {what}.")

        self._duplicate(self._outermost([Path(each.path) for each in chosen]), report)

    def _offer_undo_of_duplicate(self, made: Sequence[Path], message: str) -> None:
        """Show a message with an Undo, which moves the duplicates to the trash."""

        def take_back() -> None:
            trash, library = Trash(self._session), self._session.library
            for_each(self._parent, "Undoing", made, trash.put_in, lambda _: library.look())

        self._session.undo.add("Duplicate", take_back)
        self._session.navigator.say(message, undoable=True)

    def duplicate_open(self, document: Document[Any]) -> None:
        """Duplicate an open file, or the whole of an open campaign, and show the duplicate."""
        session = self._session
        kept = document.stored
        folder = folder_standing_for(document.path, session.library.root)
        message = f"This is a copy of {kept.name}."
        if folder is None or not isinstance(kept, Campaign):
            beside = session.library.folder_beside(document.path)
            copy = session.documents.create(duplicate_of(kept), beside)
            try:
                carry_pictures(kept, document.path, copy.path)
            except KeeperError as error:
                message += f" Its pictures couldn't be copied. {error}"
            session.navigator.show(copy)
            self._offer_undo_of_duplicate([copy.path], message)
            return

        def show_duplicate(made: Duplication) -> None:
            if file_jobs.show_file(self._parent, session, made.folders[folder] / CAMPAIGN_FILE):
                self._offer_undo_of_duplicate(made.made, message)

        self._duplicate([folder], show_duplicate)

    def _duplicate(self, paths: Sequence[Path], then: Callable[[Duplication], object]) -> None:
        """Duplicate these paths, with a progress bar, and call `then` unless it is cancelled.

        If their folders can't be made, tell the user instead.
        """
        duplication = Duplication(paths, self._session.documents.stored)
        library = self._session.library
        try:
            files = duplication.make_folders()
        except KeeperError as error:
            tell(self._parent, "Can't duplicate that", str(error))
            return

        def finish(_: object) -> None:
            """List the library again, and hand the finished duplication to the caller."""
            library.look()
            then(duplication)

        for_each(
            self._parent,
            "Duplicating",
            files,
            duplication.write,
            finish,
            cancelled=lambda _: library.look(),
        )

    def _move_one(self, path: Path, folder: Path, names: FreeNames, name: str = "") -> Path:
        """Move a file or folder into `folder`, with its open documents, and return its new path.

        It takes `name` if that is given, and `names` finds a free one. Raise KeeperError if it
        can't be moved.
        """
        return self._session.documents.relocate(
            path, lambda: organise.move(path, folder, names, name)
        )

    def move(self, paths: Sequence[Path], folder: Path) -> None:
        """Move files and folders into a folder, as one step that Undo takes back."""
        moving = [path for path in self._outermost(paths) if folder not in (path, path.parent)]
        move_into_folder = partial(self._move_one, folder=folder, names=FreeNames())
        self._move_with_undo(
            "Moving",
            moving,
            move_into_folder,
            lambda: folder.name,
            lambda now, was, names: self._move_one(now, was.parent, names, was.name),
        )

    def _ask_where_to_move(self, paths: Sequence[Path]) -> None:
        """Ask for one of the library's folders, and move these paths there."""
        root = self._session.library.root
        folders = sorted(Path(each.path) for each in self._session.documents.summaries_of("folder"))
        picks = [
            Pick(each.name, "", str(each.relative_to(root.parent)), partial(self.move, paths, each))
            for each in (*folders, root)
        ]
        pick_one(self._parent, "Move to", "Search folders", "Move", picks)

    def trash(self, paths: Sequence[Path]) -> None:
        """Move paths to the trash, after asking if a fight among them hasn't been wrapped up."""
        outermost = self._outermost(paths)
        ask_before_trashing(self._parent, self._session, outermost, partial(self._trash, outermost))

    def _trash(self, paths: Sequence[Path]) -> None:
        """Move paths to the trash without asking, as one step that Undo takes back."""
        trash = Trash(self._session)
        self._move_with_undo("Moving to the trash", paths, trash.put_in, trash.name, take_out)
