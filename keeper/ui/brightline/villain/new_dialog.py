"""New villain: a name, a role and a Scale give a block that is ready to fight."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from keeper.brightline.build.roles import role_blocks, villain_for
from keeper.brightline.model.traits import name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import fighter_of
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, Stepper, line_field
from keeper.ui.widgets.layout import Card, captioned, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def ask_villain(parent: QWidget, make: Callable[[Villain], object]) -> None:
    """Ask for a name, a role and a Scale, and call `make` with the resulting stat block."""
    dialog = Dialog(parent, "New villain", 520, 300)
    name = line_field("Name", "Name", most=80)
    role = Choice("Role", [(key, each.name) for key, each in role_blocks().items()])
    scale = Stepper("Scale", 1, 20, 10)
    about = Text(tone="muted", wrap=True)
    figures = Text(kind="strong", wrap=True)
    attacks = Text(wrap=True)

    def chosen_villain() -> Villain:
        """Return the stat block that the fields describe."""
        return villain_for(role.value, scale.value(), name.text().strip() or "Villain")

    def preview() -> None:
        """Show the role's notes, defences and attacks, and allow Create once there is a name."""
        block = chosen_villain()
        about.say(f"{role_blocks()[role.value].notes}.")
        figures.say(dotted(*(f"{name_of(key)} {value}" for key, value in block.defences)))
        attacks.say(
            "\n".join(f"{e.name}: {e.text}" for e in fighter_of(block).attacks) or "No attacks"
        )
        allow(main, "" if name.text().strip() else "Type a name first")

    fields = row((captioned(name), 2), (captioned(role), 1), captioned(scale))
    dialog.add(
        fields, (Card("You can change any of it later", about, figures, attacks, None, gap=8), 1)
    )
    main = dialog.add_buttons("Create", lambda: make(chosen_villain()))
    for signal in (name.textChanged, role.currentIndexChanged, scale.valueChanged):
        signal.connect(preview)
    preview()
    dialog.present(name)
