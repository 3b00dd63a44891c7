"""Files of the library as a table, to save or to paste."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.options import PrintOptions
from keeper.sharing.export import table_rows
from keeper.sharing.tables.writing import Rows, as_separated
from keeper.storage.summaries import Summary
from keeper.ui.printing.print_actions import read_listed
from keeper.ui.printing.saving_exports import save_export
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def export_table(parent: QWidget, session: Session, chosen: Sequence[Summary], title: str) -> None:
    """Read the chosen files, and offer to save the villains among them for Excel or as CSV."""

    def ask_format(files: list[SavedFile]) -> None:
        """Ask which format to save the villains in, or say that there are none."""
        if not (count := sum(isinstance(each, Villain) for each in files)):
            session.navigator.say("A table is of villains, and there is none among these.")
            return
        dialog = Dialog(parent, f"Export {counted(count, 'villain')}", 480)
        private = tick_box("Include private notes")
        about = "Edit it in any spreadsheet, then import it again to update them."
        dialog.add(Text(about, tone="muted", wrap=True), private)

        def save(ending: str) -> None:
            """Ask where to save the table, and write it in the format of this file ending."""
            options = PrintOptions(private_notes=private.isChecked())
            save_export(dialog, session, files, options, name=title or "Villains", ending=ending)

        dialog.foot.addWidget(button("Cancel", dialog.reject))
        dialog.foot.addWidget(button("Save as CSV…", partial(save, ".csv")))
        dialog.add_main("Save for Excel…", partial(save, ".xlsx"))
        dialog.present()

    read_listed(parent, session, chosen, ask_format)


def copy_rows(parent: QWidget, session: Session, chosen: Sequence[Summary]) -> None:
    """Copy the chosen files to the clipboard as a tab-separated table with a header.

    If all are villains they go in full, so that they paste back whole. Otherwise each row has just
    a name, kind, Scale, faction and defences.
    """

    def put_on_clipboard(rows: Rows) -> None:
        QApplication.clipboard().setText(as_separated(rows, "\t"))
        session.navigator.say(f"Keeper copied {counted(len(rows) - 1, 'row')}.")

    def copy_villains_in_full(files: list[SavedFile]) -> None:
        if villains := [each for each in files if isinstance(each, Villain)]:
            put_on_clipboard(table_rows(villains, PrintOptions()))

    if all(each.category in ROLE_NAMES for each in chosen):
        read_listed(parent, session, chosen, copy_villains_in_full)
    else:
        header = ("Name", "Kind", "Scale", "Faction", *map(name_of, DEFENCES))
        put_on_clipboard(
            [header, *((e.name, e.noun, e.scale or "", e.faction, *e.defences) for e in chosen)]
        )
