"""Lets the user point each column of a table at one of a villain's fields, or at nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from keeper.sharing.tables.columns import every_meaning
from keeper.sharing.tables.meanings import Heading
from keeper.ui.widgets.controls import Elided, Text
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import scrolling_card
from keeper.ui.widgets.theme import PAD

# A box for each of thousands of columns would freeze the window.
MOST_COLUMNS = 200


def ask_columns(
    parent: QWidget, headings: Sequence[Heading], act: Callable[[dict[int, str]], object]
) -> None:
    """Ask what each column means, and call `act` with the changed meanings by column index."""
    dialog = Dialog(parent, "Columns", 620, 540)
    grid = QGridLayout()
    grid.setHorizontalSpacing(PAD)
    for across, title in enumerate(("Heading", "For example", "Read as")):
        grid.addWidget(Text(title, "small", "muted"), 0, across)
        grid.setColumnStretch(across, 1)
    options = [("", "Not used"), *((each, each) for each in every_meaning())]
    boxes: dict[int, Choice] = {}
    used = [(at, each) for at, each in enumerate(headings) if each.text or each.example]
    for down, (at, heading) in enumerate(used[:MOST_COLUMNS], 1):
        name = heading.text or f"Column {at + 1}"
        boxes[at] = Choice(f"Read {name} as", options, heading.meaning)
        for across, part in enumerate((Elided(name), Elided(heading.example), boxes[at])):
            grid.addWidget(part, down, across)
    about = "Keeper remembers what you choose, for the next table with these headings."
    if len(used) > MOST_COLUMNS:
        about += f" These are the first {MOST_COLUMNS} columns."
    dialog.add(Text(about, tone="muted", wrap=True), (scrolling_card(grid), 1))

    def changed_meanings() -> dict[int, str]:
        return {at: box.value for at, box in boxes.items() if box.value != headings[at].meaning}

    dialog.add_buttons("Use these", lambda: act(changed_meanings()))
    dialog.present()
