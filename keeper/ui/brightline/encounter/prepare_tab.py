"""The Prepare tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Clock, Hazard
from keeper.brightline.model.traits import condition_options, enhanceable, name_of
from keeper.brightline.text.descriptions import HARM_NAMES
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, column, labelled, row
from keeper.ui.widgets.rows import FormRow, ListCard
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget


def _hazard_fields(line: FormRow) -> QLayout:
    """Return the fields of one hazard."""
    form = line.form
    checks = [(None, "No check"), *((each, name_of(each)) for each in enhanceable())]
    top = row(
        (form.line("name", "Hazard name"), 1),
        form.choice("check", "Check", checks),
        form.number("difficulty", "Difficulty"),
        form.choice(
            "condition", "Condition", [(None, "No condition"), *condition_options().items()]
        ),
        line.remove,
    )
    rank = form.number("rank", "Rank of its hit")
    form.watch(lambda: show_if(rank, bool(form.get("harm"))))
    note = form.line("note", "Hazard note", "When it applies, and what else happens")
    hit = form.choice("harm", "Its hit", [(None, "No hit"), *HARM_NAMES.items()])
    box = column(top, row((note, 1), hit, rank), gap=4)
    box.setContentsMargins(0, 0, 0, 6)
    return box


def _clock_fields(line: FormRow) -> QLayout:
    """Return the fields of one clock."""
    name, rounds = line.form.line("name", "Clock name"), line.form.number("rounds", "Rounds")
    return row((name, 1), Text("Runs out after round"), rounds, line.remove)


def prepare_tab(form: Form) -> QWidget:
    """Return the Prepare tab: the encounter's name, notes, hazards and clocks."""
    empty = "A hazard is a check against a Difficulty, and a condition or a hit if it fails."
    return Scroll(
        column(
            Card(
                "Brief",
                labelled(form.line("name", "Name")),
                form.text("notes", "Brief", "Printed in the GM's pack", 13),
                gap=6,
            ),
            ListCard(
                "Hazards",
                form,
                "hazards",
                noun="hazard",
                blank=lambda: Hazard(name="Hazard"),
                fields=_hazard_fields,
                empty=empty,
            ),
            ListCard(
                "Clocks",
                form,
                "clocks",
                noun="clock",
                blank=lambda: Clock(name="Clock"),
                fields=_clock_fields,
                empty="A clock counts the rounds down, on the Fight tab.",
            ),
            Card(
                "Private notes",
                form.text("private_notes", "Private notes", "Printed only if you ask", 4),
            ),
            None,
            pad=GAP,
        )
    )
