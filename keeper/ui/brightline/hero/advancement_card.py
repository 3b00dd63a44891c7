"""The advancement log, and points that the GM awards."""

from __future__ import annotations

from datetime import date

from keeper.brightline.build.advancement import advance_text, with_award
from keeper.core.record import LONGEST_NAME
from keeper.ui.widgets.controls import Text, allow, button
from keeper.ui.widgets.dated_row import DatedRow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, labelled
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import RowList


class AdvancementCard(Card):
    """A hero's advancement log, with a button to award points."""

    def __init__(self, form: Form) -> None:
        super().__init__("Advancement")
        self._form = form
        model = FieldModel(self, form, "advancement", "entry")
        empty = "Changes of Scale are logged here, with any extra points from your GM."
        self.body.addWidget(
            RowList(model, lambda at: DatedRow(model, at, advance_text), empty, gap=2)
        )
        self.head.addWidget(button("+ Award points", self._ask_for_award, "link"))
        model.follow()

    def _ask_for_award(self) -> None:
        """Ask how many points to award and what for, and give them to the hero."""
        dialog = Dialog(self, "Award points")
        points = Stepper("Points", -999, 999, 1)
        why = line_field("For", "Such as: saved the ferry", most=LONGEST_NAME)
        about = Text(
            "A house rule. They add to the budget, and the caps stay.", tone="muted", wrap=True
        )
        dialog.add(about, labelled(points, why))

        def award() -> None:
            """Give the hero the points that are in the dialog, and log them."""
            self._form.apply(
                "Award points",
                lambda h: with_award(h, points.value(), why.text(), date.today()),
                "",
            )

        main = dialog.add_buttons("Award", award)
        points.valueChanged.connect(lambda n: allow(main, "" if n else "Choose some points"))
        dialog.present(points)
