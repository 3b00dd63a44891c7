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
    """Return what importing a row would do: "New", "Changes", "Same" or "Problem"."""
    if line.villain is None:
        return "Problem"
    if line.is_new:
        return "New"
    return "Same" if line.villain == line.was else "Changes"


def _ink_of(line: Planned) -> str:
    """Return a row's colour: "bad" with problems, "muted" if it changes nothing, or "text"."""
    if line.problems:
        return "bad"
    return "muted" if line.villain == line.was else "text"


def _counts_text(counts: Counter[str]) -> str:
    """Return how many rows are in each state, such as "2 new and 1 to change"."""
    words = {
        "New": "new",
        "Changes": "to change",
        "Same": "the same already",
        "Problem": "left out, with problems",
    }
    return listed(f"{counts[state]} {text}" for state, text in words.items() if counts[state])


def _without_id(line: Planned) -> Planned:
    """Return a row whose villain has no id, so that it is given a fresh one when added."""
    if line.villain is None:
        return line
    return line._replace(villain=line.villain.but(id=""))


def _details(line: Planned) -> Sequence[str]:
    """Return a new villain's kind, figures and actions, or else the row's problems or changes."""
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


def _selected_row_lines(line: Planned) -> Sequence[str]:
    """Return a row's details and then its remarks, as lines for the pane under the table.

    A new villain's kind, defences and Initiative share the first line.
    """
    details = _details(line)
    if line.is_new:
        # Its kind and figures share a line, which leaves room for the attacks.
        kind, defences, initiative, *actions = details
        details = [dotted(kind, defences, initiative), *actions]
    return [*details, *line.remarks]


class ImportDialog(Dialog):
    """Previews the villains in a spreadsheet or pasted table, and imports them into a folder."""

    def __init__(
        self, parent: QWidget, session: Session, folder: Path, path: Path | None = None
    ) -> None:
        super().__init__(parent, f"Import a table into {folder.name}", 940, 660)
        self._session = session
        self._folder = folder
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
            ink=_ink_of,
        )
        choose = button("Choose a file…", self._choose_file)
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
        self._as_new.clicked.connect(self._refresh_preview)
        self.table.selectionModel().selectionChanged.connect(self._show_selected_row)
        self._start_again(path)
        self._show_plan(Roster(), [], HOW)
        self.first_focus = choose

    def start(self) -> None:
        """Show the dialog, and begin to read the file that it was given, if any."""
        self.present()
        if self._path:
            self._read_file()

    def _start_again(self, path: Path | None) -> None:
        """Take a new file, or None for pasted text, and clear the choices made for the last."""
        self._path = path
        self._sheet.offer([])
        self._as_new.setChecked(False)
        for each in (self._encoding_row, self._sheet_row, self._as_new):
            each.hide()

    def _choose_file(self) -> None:
        """Ask for a table's file, and preview it."""
        if paths := pick_files(self, "Import a table", Path.home(), TABLE_FILES):
            self._start_again(paths[0])
            self._read_file()

    def _paste(self) -> None:
        """Preview the table that is on the clipboard."""
        self._start_again(None)
        self._read = partial(roster_in, QApplication.clipboard().text())
        self._refresh_preview()

    def _read_file(self) -> None:
        """Preview the chosen file, with the chosen encoding and sheet."""
        assert self._path
        encoding = "" if self._encoding_row.isHidden() else self._encoding.value
        self._read = partial(roster_at, self._path, encoding, self._sheet.value or "")
        self._refresh_preview()

    def _ask_columns(self) -> None:
        """Ask what each column means, then remember the answers and read the table again."""
        preferences = self._session.preferences
        header = [each.text for each in self._headings]

        def remember_and_reread(choices: dict[int, str]) -> None:
            meanings = with_choices(preferences.settings.column_meanings, header, choices)
            preferences.remember(column_meanings=meanings)
            self._refresh_preview()

        ask_columns(self, self._headings, remember_and_reread)

    def _offer_columns(self, headings: Sequence[Heading]) -> None:
        """Keep the table's headings, and show the Columns button if there are any."""
        self._headings = headings
        show_if(self._columns, bool(headings))

    def _refresh_preview(self) -> None:
        """Clear the preview, and read the table again once the library has been listed."""
        self._show_plan(Roster(), [], "Reading…")
        self._job.cancel()
        self._session.library.when_settled(
            lambda: self._start_planning() if isValid(self) else None
        )

    def _start_planning(self) -> None:
        """Read the table and match it with the library's villains, in a thread."""
        read = self._read
        folder = self._folder
        documents = self._session.documents
        known = [] if self._as_new.isChecked() else documents.summaries_of(*ROLE_NAMES)
        meanings = self._session.preferences.settings.column_meanings
        opened = {each.path: each.value for each in documents}

        def read_and_plan() -> tuple[Roster, list[Planned]]:
            """Return the table as read, and what importing each of its rows would do.

            A row can match a villain by id anywhere in the library, or by name beneath this folder.
            Raise KeeperError if the table, or a matching villain's file, can't be read.
            """
            roster = read(meanings)
            there = dict[Path, Villain]()
            ids = {each.given.get(ID) for each in roster.rows} - {""}
            names = {each.name.casefold() for each in roster.rows}
            for each in known:
                if each.is_copy:
                    continue
                path = Path(each.path)
                # One who was exported from another folder is still the same villain.
                meant = each.id in ids or (
                    each.name.casefold() in names and path.is_relative_to(folder)
                )
                if meant and isinstance(kept := opened.get(path) or load(path), Villain):
                    there[path] = kept
            return roster, plan_for(roster, there)

        self._job.start_in_thread(
            read_and_plan, lambda found: self._show_plan(*found), self._show_error
        )

    def _show_error(self, error: KeeperError) -> None:
        """Say why the table can't be read, offering Columns if its headings are at fault.

        The first time that its encoding is unknown, show the choice of encodings and read it again
        instead.
        """
        cause = error.__cause__ or error
        if isinstance(cause, ColumnsError):
            self._offer_columns(cause.headings)
            self._state.say(f"{cause} Choose Columns to say which is which.", "bad")
        elif isinstance(cause, UnknownEncoding) and self._encoding_row.isHidden():
            self._encoding_row.show()
            self._read_file()
        else:
            self._state.say(str(error), "bad")

    def _show_selected_row(self) -> None:
        selected = self.table.selected
        lines = _selected_row_lines(selected[0]) if selected else []
        self._chosen.setPlainText("\n".join(lines))

    def _show_plan(self, roster: Roster, plan: list[Planned], state: str = "") -> None:
        """Show what importing each row would do, with problems first, and keep the plan for Import.

        A `state` replaces the line that counts the rows.
        """
        if self._as_new.isChecked():
            plan = [_without_id(line) for line in plan]
        self._plan = plan
        self._places = roster.places
        self._offer_columns(roster.headings)
        counts = Counter(map(_state_of, plan))
        found = _counts_text(counts)
        self._state.say(state or f"{counted(len(plan), roster.places.noun)}: {found}.", "")
        self._remarks.setPlainText("\n".join(f"• {each}" for each in remarks_on(roster, plan)))
        show_if(self._panes, bool(plan))
        if len(roster.sheets) > 1 and self._sheet_row.isHidden():
            self._sheet.offer((each, each) for each in roster.sheets)
            self._sheet_row.show()
        show_if(self._as_new, self._as_new.isChecked() or any(each.was for each in plan))
        order = ("Problem", "Changes", "New", "Same")
        self.table.show_rows(sorted(plan, key=lambda line: order.index(_state_of(line))))
        self.table.select([0] if plan else [])
        self._show_selected_row()
        self._label_main_button(counts)

    def _label_main_button(self, counts: Counter[str]) -> None:
        """Make the main button say what it would do, and disable it if that is nothing."""
        doing = []
        if counts["New"]:
            doing.append(f"import {counted(counts['New'], 'villain')}")
        if counts["Changes"]:
            doing.append(f"update {counts['Changes']}")
        self._main.setText(listed(doing).capitalize() or "Import")
        allow(self._main, "" if doing else "There is nothing to import yet")
