"""Import a table: every row is shown, with what it would do, before anything is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.fighter import fighter_of
from keeper.core.errors import KeeperError
from keeper.core.words import counted, dotted, listed
from keeper.sharing.tables.columns import ID
from keeper.sharing.tables.importing import Planned, plan_for, remarks_on
from keeper.sharing.tables.meanings import ColumnsError, Heading, Meanings, with_choices
from keeper.sharing.tables.roster import Roster, roster_at, roster_in
from keeper.sharing.tables.rows import Places
from keeper.sharing.tables.text import ENCODINGS, UnknownEncoding, local_encoding
from keeper.storage.files import load
from keeper.ui.library.columns_dialog import ask_columns
from keeper.ui.library.table_import import carry_out
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, text_area, tick_box
from keeper.ui.widgets.file_dialogs import pick_files
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import boxed, captioned, column, row
from keeper.ui.widgets.table import Column, Table

TABLE_FILES = "Tables (*.xlsx *.ods *.xls *.csv *.tsv *.txt);;All files (*)"
HOW = (
    "Choose a spreadsheet or a CSV file, or copy its cells and paste them. It needs a header "
    "with Name, Evade, Guard, Vigor, Durability, Nerve and Initiative."
)


def _state_of(line: Planned) -> str:
    if line.villain is None:
        return "Problem"
    return "New" if line.is_new else "Same" if line.villain == line.was else "Changes"


def _details(line: Planned) -> Sequence[str]:
    if (villain := line.villain) and line.is_new:
        figures = "/".join(str(value) for _, value in villain.defences)
        doings = (
            *(f"{e.name}: {e.text}" for e in fighter_of(villain).attacks),
            *(e.name for e in villain.actions),
        )
        return [
            villain.subtitle,
            f"Defences {figures}",
            f"Initiative {villain.initiative}",
            *doings,
        ]
    return line.problems or line.changes


def _all_about(line: Planned) -> Sequence[str]:
    details = _details(line)
    if line.is_new:
        # Its kind and figures share a line, which leaves room for the attacks.
        details = [dotted(*details[:3]), *details[3:]]
    return [*details, *line.remarks]


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, folder: Path, path: Path | None = None
    ) -> None:
        super().__init__(parent, f"Import a table into {folder.name}", 940, 660)
        self._session, self._folder = session, folder
        self._path: Path | None = None
        self._plan: list[Planned] = []
        self._read: Callable[[Meanings], Roster] = lambda _: Roster()
        self._headings: Sequence[Heading] = ()
        self._places = Places()
        self._job = Job(self)
        self._state = Text(HOW, wrap=True)
        self._chosen = text_area("The selected row", lines=0)
        self._remarks = text_area("Notices", "None", lines=0)
        for pane in (self._chosen, self._remarks):
            pane.setReadOnly(True)
        self._panes = boxed(row((captioned(self._chosen), 1), (captioned(self._remarks), 1)))
        self._encoding = Choice("Encoding", ENCODINGS.items(), local_encoding())
        self._encoding.setMinimumContentsLength(26)
        unsaid = Text(
            "This file doesn't say. If the names look wrong, try another.", tone="muted", wrap=True
        )
        self._encoding_row = boxed(row(Text("Encoding"), self._encoding, (unsaid, 1)))
        self._sheet = Choice("Sheet")
        self._sheet_row = boxed(row(Text("Sheet"), self._sheet, None))
        self._as_new = tick_box("Add them all as new, and keep both")
        self.table: Table[Planned] = Table(
            "Rows",
            [
                Column("Row", lambda line: self._places.label(line.number), 50),
                Column("Name", lambda line: line.name, 190),
                Column("State", _state_of, 90),
                Column("What Keeper read, or would change", lambda e: dotted(*_details(e)), 0),
            ],
            ink=lambda e: "bad" if e.problems else "muted" if e.villain == e.was else "text",
        )
        choose = button("Choose a file…", self._choose)
        self._columns = button("Columns…", self._ask_columns)
        top = row(choose, button("Paste", self._paste), (self._state, 1), self._columns)
        listing = CardFrame(column(self.table, pad=4))
        self.add(top, self._encoding_row, self._sheet_row, (listing, 2), (self._panes, 1))
        self.foot.insertWidget(0, self._as_new)
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self._main = self.add_buttons(
            "Import", lambda: carry_out(self, session, folder, self._plan)
        )
        self._encoding.currentIndexChanged.connect(self._read_file)
        self._sheet.currentIndexChanged.connect(self._read_file)
        self._as_new.clicked.connect(self._work_out)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self._start_again(path)
        self._show(Roster(), [], HOW)
        self.first_focus = choose

    def start(self) -> None:
        """Show the dialog, and begin to read the file that it was given, if any."""
        self.present()
        if self._path:
            self._read_file()

    def _start_again(self, path: Path | None) -> None:
        self._path = path
        self._sheet.offer([])
        self._as_new.setChecked(False)
        for each in (self._encoding_row, self._sheet_row, self._as_new):
            each.hide()

    def _choose(self) -> None:
        for path in pick_files(self, "Import a table", Path.home(), TABLE_FILES)[:1]:
            self._start_again(path)
            self._read_file()

    def _paste(self) -> None:
        self._start_again(None)
        self._read = partial(roster_in, QApplication.clipboard().text())
        self._work_out()

    def _read_file(self) -> None:
        assert self._path
        encoding = "" if self._encoding_row.isHidden() else self._encoding.value
        self._read = partial(roster_at, self._path, encoding, self._sheet.value or "")
        self._work_out()

    def _ask_columns(self) -> None:
        preferences, header = self._session.preferences, [each.text for each in self._headings]

        def use(choices: dict[int, str]) -> None:
            meanings = with_choices(preferences.settings.column_meanings, header, choices)
            preferences.remember(column_meanings=meanings)
            self._work_out()

        ask_columns(self, self._headings, use)

    def _offer_columns(self, headings: Sequence[Heading]) -> None:
        self._headings = headings
        show_if(self._columns, bool(headings))

    def _work_out(self) -> None:
        self._show(Roster(), [], "Reading…")
        self._job.cancel()
        self._session.library.when_settled(lambda: self._compare() if isValid(self) else None)

    def _compare(self) -> None:
        read, folder, documents = self._read, self._folder, self._session.documents
        known = [] if self._as_new.isChecked() else documents.summaries_of(*ROLE_NAMES)
        meanings = self._session.preferences.settings.column_meanings
        opened = {each.path: each.value for each in documents}

        def work() -> tuple[Roster, list[Planned]]:
            roster, there = read(meanings), dict[Path, Villain]()
            ids = {each.given.get(ID) for each in roster.rows} - {""}
            names = {each.name.casefold() for each in roster.rows}
            for each in (each for each in known if not each.is_copy):
                path = Path(each.path)
                # One who was exported from another folder is still the same villain.
                meant = each.id in ids or (
                    each.name.casefold() in names and path.is_relative_to(folder)
                )
                if meant and isinstance(kept := opened.get(path) or load(path), Villain):
                    there[path] = kept
            return roster, plan_for(roster, there)

        self._job.start_in_thread(work, lambda found: self._show(*found), self._refuse)

    def _refuse(self, error: KeeperError) -> None:
        cause = error.__cause__ or error
        if isinstance(cause, ColumnsError):
            self._offer_columns(cause.headings)
            self._state.say(f"{cause} Choose Columns to say which is which.", "bad")
        elif isinstance(cause, UnknownEncoding) and self._encoding_row.isHidden():
            self._encoding_row.show()
            self._read_file()
        else:
            self._state.say(str(error), "bad")

    def _show_chosen(self) -> None:
        lines = [line for each in self.table.selected[:1] for line in _all_about(each)]
        self._chosen.setPlainText("\n".join(lines))

    def _show(self, roster: Roster, plan: list[Planned], state: str = "") -> None:
        if self._as_new.isChecked():
            plan = [e._replace(villain=e.villain and e.villain.but(id="")) for e in plan]
        self._plan, self._places = plan, roster.places
        self._offer_columns(roster.headings)
        counts = Counter(map(_state_of, plan))
        words = {
            "New": "new",
            "Changes": "to change",
            "Same": "the same already",
            "Problem": "left out, with problems",
        }
        found = listed(f"{counts[each]} {text}" for each, text in words.items() if counts[each])
        self._state.say(state or f"{counted(len(plan), roster.places.noun)}: {found}.", "")
        self._remarks.setPlainText("\n".join(f"• {each}" for each in remarks_on(roster, plan)))
        show_if(self._panes, bool(plan))
        if roster.sheets[1:] and self._sheet_row.isHidden():
            self._sheet.offer((each, each) for each in roster.sheets)
            self._sheet_row.show()
        show_if(self._as_new, self._as_new.isChecked() or any(each.was for each in plan))
        order = ("Problem", "Changes", "New", "Same")
        self.table.show_rows(sorted(plan, key=lambda line: order.index(_state_of(line))))
        self.table.select([0] if plan else [])
        self._show_chosen()
        doing = [f"import {counted(counts['New'], 'villain')}"] if counts["New"] else []
        doing += [f"update {counts['Changes']}"] if counts["Changes"] else []
        self._main.setText(listed(doing).capitalize() or "Import")
        allow(self._main, "" if doing else "There is nothing to import yet")
