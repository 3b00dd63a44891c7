"""Initiative for many at once, with anyone's real die."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Combatant
from keeper.brightline.play.scene import combatant_fighter
from keeper.core.dice import Ask
from keeper.core.words import signed
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, allow, restyle
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import DiceRoller
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import Scroll, column, row
from keeper.ui.widgets.theme import PAD, px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

D20 = Ask("Initiative")


def ask_initiative(
    parent: QWidget,
    dice: DiceRoller,
    combatants: Sequence[Combatant],
    done: Callable[[dict[int, int]], object],
) -> None:
    dialog = Dialog(parent, "Roll Initiative", 460, min(640, 190 + 34 * len(combatants)))
    fields, lines = {}, []
    for each in sorted(combatants, key=lambda each: not each.is_hero):
        fields[each.key] = field = line_field(f"{each.name}'s die", "Keeper rolls", most=2)
        field.setFixedWidth(px(104))
        bonus = Text(signed(combatant_fighter(each).initiative.value), tone="muted")
        lines.append(
            row((Elided(each.name, "strong" if each.is_hero else "body"), 1), bonus, field)
        )

    def roll() -> None:
        done(
            {
                key: (D20.faces_in(field.text()) or dice.faces(D20))[0]
                for key, field in fields.items()
            }
        )

    about = Text(
        "Type the face of any real die, and leave the rest empty.", tone="muted", wrap=True
    )
    dialog.add(about, (CardFrame(column(Scroll(column(*lines, None, gap=5, pad=PAD)))), 1))
    main = dialog.add_buttons("Roll", roll)

    def check() -> None:
        wrong = [f for f in fields.values() if f.text().strip() and not D20.faces_in(f.text())]
        for field in fields.values():
            restyle(field, "tone", "bad" if field in wrong else "")
        allow(main, "A d20 shows 1 to 20" if wrong else "")

    for field in fields.values():
        field.textChanged.connect(check)
    dialog.present(next(iter(fields.values())))
