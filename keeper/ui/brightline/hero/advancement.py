"""The advancement log, and points that the GM awards."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.advancement import advance_text, with_award
from keeper.brightline.model.hero import Hero
from keeper.core.record import LONGEST_NAME
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import Text, allow, button
from keeper.ui.widgets.dated_row import DatedRow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import labelled, scrolling_card
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def show_advancement(parent: QWidget, document: Document[Hero]) -> None:
    """Open the hero's advancement log."""
    dialog = Dialog(parent, "Advancement", 560, 420)
    form = Form.over(document)
    model = FieldModel(dialog, form, "advancement", "entry")
    empty = "Changes of Scale are logged here, with any extra points from your GM."
    entries = RowList(model, lambda at: DatedRow(model, at, advance_text), empty, gap=2)
    model.follow()
    dialog.add((scrolling_card(entries, name="Advancement log"), 1))
    dialog.add_buttons("Close", cancel="")
    dialog.foot.insertWidget(0, button("+ Award points", partial(ask_for_award, dialog, form)))
    document.changed.connect(form.refresh)
    dialog.finished.connect(lambda: document.changed.disconnect(form.refresh))
    dialog.present()


def ask_for_award(parent: QWidget, form: Form) -> None:
    """Ask how many points to award and what for, and give them to the form's hero."""
    dialog = Dialog(parent, "Award points")
    points = Stepper("Points", -999, 999, 1)
    why = line_field("For", "Such as: saved the ferry", most=LONGEST_NAME)
    about = Text(
        "A house rule. They add to the budget, and the caps stay.", tone="muted", wrap=True
    )
    dialog.add(about, labelled(points, why))

    def award() -> None:
        """Give the hero the points that are in the dialog, and log them."""
        form.apply(
            "Award points", lambda h: with_award(h, points.value(), why.text(), date.today()), ""
        )

    main = dialog.add_buttons("Award", award)
    points.valueChanged.connect(lambda n: allow(main, "" if n else "Choose some points"))
    dialog.present(points)
