"""Import a table: every row is shown, with its problems, before anything is written."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from keeper.brightline.model.villain import ROLE_NAMES
from keeper.core.errors import KeeperError
from keeper.core.words import counted, dotted, listed
from keeper.sharing.roster import Roster, RosterRow, roster_at, roster_in
from keeper.ui.session.file_jobs import add_all
from keeper.ui.session.session import Session
from keeper.ui.widgets.background import in_background
from keeper.ui.widgets.controls import Text, allow, button
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.file_dialogs import pick_files
from keeper.ui.widgets.layout import boxed, column, row
from keeper.ui.widgets.table import Column, Table

TABLE_FILES = "Tables (*.csv *.tsv *.txt);;All files (*)"
HOW = (
    "Choose a CSV or TSV file, or copy a spreadsheet's cells and paste them. It needs a header "
    "with Name, Evade, Guard, Vigor, Durability, Nerve and Initiative."
)


def _verdict(line: RosterRow) -> str:
    if villain := line.villain:
        figures = (f"{key.title()} {value}" for key, value in villain.defences)
        return dotted(*figures, f"Initiative {villain.initiative}", villain.subtitle)
    return " ".join(line.problems)


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, folder: Path, path: Path | None = None
    ) -> None:
        super().__init__(parent, f"Import a table into {folder.name}", 940, 560)
        self._session, self._folder = session, folder
        self._roster = Roster([], [])
        self._kept = {each.name.casefold() for each in session.documents.summaries_of(*ROLE_NAMES)}
        self._state = Text(HOW, wrap=True)
        self._unused = Text(tone="bad", wrap=True)
        self.table: Table[RosterRow] = Table(
            "Rows",
            [
                Column("Row", lambda line: line.number, 50),
                Column("Name", lambda line: line.name, 190),
                Column("State", self._state_of, 90),
                Column("What Keeper read", _verdict, 0),
            ],
            ink=lambda line: "bad" if line.problems else "text",
        )
        choose = button("Choose a file…", self._choose)
        top = row(choose, button("Paste", self._paste), (self._state, 1))
        self.add(top, self._unused, (boxed(column(self.table, pad=4), "card"), 1))
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self._main = self.add_buttons("Import", self._import)
        self._show(self._roster, HOW)
        self.present(choose)
        if path:
            self._read(partial(roster_at, path))

    def _state_of(self, line: RosterRow) -> str:
        if line.villain is None:
            return "Problem"
        return "Namesake" if line.villain.name.casefold() in self._kept else "Ready"

    def _choose(self) -> None:
        for path in pick_files(self, "Import a table", Path.home(), TABLE_FILES)[:1]:
            self._read(partial(roster_at, path))

    def _paste(self) -> None:
        self._read(partial(roster_in, QApplication.clipboard().text()))

    def _read(self, read: Callable[[], Roster]) -> None:
        self._show(Roster([], []), "Reading…")
        in_background(self, read, self._show, self._refuse)

    def _refuse(self, error: KeeperError) -> None:
        self._state.say(str(error), "bad")

    def _show(self, roster: Roster, state: str = "") -> None:
        self._roster = roster
        ready = len(roster.villains)
        bad = len(roster.rows) - ready
        left_out = f" {counted(bad, 'row')} with problems will be left out." if bad else ""
        if again := sum(each.name.casefold() in self._kept for each in roster.villains):
            left_out += f" You have {again} of these names already, and will have both."
        if any("scale" not in each.model_fields_set for each in roster.villains):
            left_out += " Those with no Scale get 10."
        self._state.say(state or f"{counted(ready, 'villain')} ready.{left_out}", "")
        unused = f"Not used: {listed(roster.unused)}." if roster.unused else ""
        self._unused.say_or_hide(f"{unused} {roster.doubt}".strip())
        self.table.show_rows(sorted(roster.rows, key=lambda line: not line.problems))
        self._main.setText(f"Import {counted(ready, 'villain')}" if ready else "Import")
        allow(self._main, "" if ready else "There is nothing to import yet")

    def _import(self) -> None:
        add_all(
            self, self._session, "Importing", [(self._folder, v) for v in self._roster.villains]
        )
