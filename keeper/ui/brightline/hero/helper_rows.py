"""A row for each helper or thing that a hero has brought into the scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.text import in_play
from keeper.brightline.text.changes import status_text
from keeper.brightline.text.descriptions import attack_figures
from keeper.brightline.text.sheet_rows import helper_icon, helper_name
from keeper.core.words import dotted
from keeper.ui.brightline.hero.play_rows import arrow_button, widen
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.roll_menu import fill_rolls
from keeper.ui.widgets.controls import add_item, button, pop_up, show_if
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import FoldRow, RowList
from keeper.ui.widgets.rule_links import RuleText

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QMenu


class HelperLine(NamedTuple):
    key: int
    # Their name in full. The row leaves out their maker's.
    name: str
    content: Content
    # Their defences, and how their attack adds up.
    details: str


def _line(helper: Fighter, sheet: Sheet, attack: Attack | None) -> HelperLine:
    """Return a helper's row, with the figures of their first attack if they have one."""
    content = Content(
        helper_name(sheet, helper),
        detail=dotted(in_play.helper_state(helper), attack.name if attack else ""),
        note=status_text(helper),
        icon=helper_icon(sheet, helper),
        fill=sheet.badge.colour,
        figures=attack_figures(attack) if attack else (),
    )
    details = [in_play.defences_text(helper), *([attack.explanation] if attack else [])]
    return HelperLine(helper.key, helper.name, content, "\n".join(details))


class HelperRow(FoldRow[HelperLine]):
    """A helper's state, a button for their attack, and a menu of all else that they can do."""

    def __init__(
        self,
        play: PlayController,
        model: ListModel[HelperLine],
        at: int,
        attack: Callable[[Offer], object],
    ) -> None:
        super().__init__(model, at)
        self._play = play
        self._attack = button("Attack", lambda: attack(self._attack_offers()[0]), "small")
        widen(self._attack)
        self._more: QWidget = arrow_button(lambda: pop_up(self._more, self._fill_menu))
        self.line.addWidget(self._attack)
        self.line.addWidget(self._more)

    def _attack_offers(self) -> list[Offer]:
        return [each for each in self._play.offers(self.item.key) if each.group == "attack"]

    def _fill_menu(self, menu: QMenu) -> None:
        """Fill the menu with the helper's attack options, rolls and actions."""
        play, key = self._play, self.item.key
        if self._attack_offers():
            add_item(menu, "Attack with options…", partial(play.attack, key))
        fill_rolls(menu.addMenu("Roll"), play, [key])
        play.add_items(menu, [e for e in play.offers(key) if e.group not in ("check", "attack")])

    def refresh(self) -> None:
        content = self.item.content
        self.head.show_content(content, self.item.details)
        self._attack.setAccessibleName(f"Attack with {self.item.name}")
        self._more.setAccessibleName(f"More for {self.item.name}")
        show_if(self._attack, bool(content.figures))
        self.refresh_inside()

    def inside(self) -> QLayout:
        return column(RuleText(self.item.details, "small", "muted"))


class HelperList(QWidget):
    """Rows of helpers. `attack` is called with the offer of one who is to attack."""

    def __init__(self, play: PlayController, attack: Callable[[Offer], object]) -> None:
        super().__init__()
        self._model: ListModel[HelperLine] = ListModel(
            self, lambda line: line.content.name, lambda line: line.key
        )
        rows = RowList(self._model, lambda at: HelperRow(play, self._model, at, attack))
        self.setLayout(column(rows))

    def show_helpers(
        self,
        helpers: Sequence[Fighter],
        sheet: Sheet,
        as_made: Callable[[Fighter, Attack], Attack] = lambda helper, attack: attack,
    ) -> None:
        """Show those helpers of a hero. `as_made` adds all that counts to a helper's attack."""
        self._model.show_items(
            [_line(e, sheet, as_made(e, e.attacks[0]) if e.attacks else None) for e in helpers]
        )
        show_if(self, bool(helpers))
