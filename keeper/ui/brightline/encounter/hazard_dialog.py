"""Who a hazard catches."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from keeper.brightline.model.encounter import Combatant, Hazard
from keeper.core.words import dotted
from keeper.printing.brightline.gm_pack import hazard_text
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.pick_list import plain_list


def ask_who_is_caught(
    parent: QWidget,
    hazard: Hazard,
    combatants: Sequence[Combatant],
    ticked: Sequence[int],
    roll: Callable[[tuple[int, ...]], object],
) -> None:
    """Ask which combatants a hazard catches, and call `roll` with their keys.

    Those whose keys are in `ticked` start ticked.
    """
    dialog = Dialog(parent, hazard.name, 480, 460)
    who = plain_list("Who")
    states = Qt.CheckState
    for each in combatants:
        state = states.Checked if each.key in ticked else states.Unchecked
        QListWidgetItem(each.name, who).setCheckState(state)
    who.setCurrentRow(0)

    def picked() -> tuple[int, ...]:
        """Return the keys of the combatants who are ticked."""
        return tuple(
            e.key for at, e in enumerate(combatants) if who.item(at).checkState() == states.Checked
        )

    about = Text(dotted(hazard_text(hazard), hazard.note), wrap=True)
    dialog.add(about, (CardFrame(column(who, pad=6)), 1))
    main = dialog.add_buttons("Roll" if hazard.check else "Next", lambda: roll(picked()))

    def allow_if_any_ticked() -> None:
        allow(main, "" if picked() else "Tick who it catches")

    who.itemChanged.connect(allow_if_any_ticked)
    allow_if_any_ticked()
    dialog.present(who)
