"""The fields for an attack's or action's uses, moment and helpers, out of sight until wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.model.villain import MOMENT_NAMES, MOST_USES, Reinforcements, uses_text
from keeper.core.record import LONGEST_NAME
from keeper.ui.widgets.controls import button, explain, show_if
from keeper.ui.widgets.fields import leave_undo_alone, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow, boxed, captioned, column, row
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

_NOBODY = Reinforcements(name="Nobody")
_ABOUT_HELPERS = (
    "The name of a stat block in the same encounter or in the bestiary. "
    "Any other name brings Keeper's usual Mook."
)


def _helpers_name_field(form: Form) -> QWidget:
    """Return the field for the helpers' name. Emptying it brings nobody."""
    made = line_field("Brings helpers", "A stat block's name", most=LONGEST_NAME)

    def name_now() -> str:
        """Return the helpers' name, or "" if there are none."""
        return form.get("brings").name if form.get("brings") else ""

    def store_name(text: str) -> None:
        """Rename the helpers, keeping their number and delay, or remove them if it is blank."""
        brings = (form.get("brings") or _NOBODY).but(name=text) if text.strip() else None
        form.set("brings", brings, "Helpers", f"typing {id(made)}")

    def show_name() -> None:
        """Show the name if something other than typing here has changed it."""
        if made.text().strip() != name_now():
            made.setText(name_now())

    made.textEdited.connect(store_name)
    leave_undo_alone(made)
    form.watch(show_name)
    return explain(made, _ABOUT_HELPERS)


def _fields(form: Form) -> QWidget:
    """Return the fields themselves. The helpers' numbers show once they have a name."""
    uses = [(0, "No limit"), *((each, uses_text(each)) for each in range(1, MOST_USES + 1))]
    moments = [(key, words[0].upper() + words[1:]) for key, words in MOMENT_NAMES.items()]
    helpers = form.within("brings", _NOBODY)
    delay = explain(
        helpers.number("in_rounds", "In how many rounds"),
        "0 is at once, and 1 is as the next round starts.",
    )
    numbers = boxed(row(captioned(helpers.number("count", "How many")), captioned(delay)))
    timing = (
        form.choice("uses", "Uses", uses),
        form.choice("when", "Happens", [(None, "When you choose"), *moments]),
    )
    box = boxed(
        column(
            Flow(*(boxed(captioned(each)) for each in timing), gap=8),
            row((captioned(_helpers_name_field(form)), 1), numbers),
            gap=4,
        )
    )
    box.setContentsMargins(0, GAP, 0, 0)
    form.watch(lambda: show_if(numbers, form.get("brings") is not None))
    return box


def deed_fields(form: Form) -> QWidget:
    """Return a link that gives way to the fields when it is clicked, or once any has a value."""
    layout = column(gap=0)
    box = boxed(layout)
    opened: list[QWidget] = []

    def open_fields() -> None:
        """Put the fields in place of the link."""
        opened.append(_fields(form))
        layout.addWidget(opened[0])
        link.hide()

    def open_by_hand() -> None:
        """Open the fields, and move the focus into them."""
        open_fields()
        opened[0].show()
        opened[0].focusNextChild()

    def open_if_in_use() -> None:
        """Open the fields if they are closed and have something to show."""
        if not opened and form.read().terms:
            open_fields()

    link = button("+ Limit, moment or helpers", open_by_hand, "link")
    layout.addLayout(row(link, None))
    form.watch(open_if_in_use)
    return box
