"""What each of a hero's conditions does to them, and what they can do about it."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.status import Held
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.offers import Offer, offer_of
from keeper.brightline.text.in_play import ConditionLine, condition_lines, still_off
from keeper.core.words import listed
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.offer_text import about, why_not
from keeper.ui.brightline.play.status_marks import LADDER
from keeper.ui.widgets.controls import Text, allow, as_caption, button, explain, show_if
from keeper.ui.widgets.layout import boxed, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList
from keeper.ui.widgets.rule_links import RuleText, open_rule
from keeper.ui.widgets.theme import px, text_width, with_text_size

# A condition, and the offer that ends it if there is one.
_Item = tuple[ConditionLine, Offer | None]


def _fit_any_name(holder: QWidget) -> None:
    """Make a widget wide enough for the link to any condition."""
    widest = max(text_width("small", each.name) for each in rulebook().conditions.values())
    holder.setMinimumWidth(widest + px(14))


class _ConditionRow(Row[_Item]):
    """A condition's name as a link to its rule, what it does, and any way to end it."""

    def __init__(
        self, play: PlayController, model: ListModel[_Item], at: int, lose: Callable[[Held], object]
    ) -> None:
        super().__init__(model, at)
        self._play = play
        self._name = button("", self._read, "link")
        self._does = RuleText(kind="small", tone="muted")
        self._remedy = button("", self._end, "link")
        self._lose = lose
        self._remove = button("×", self._take_off, "harm")
        # As wide as any condition's name, so that the rows' texts start in line.
        names = with_text_size(boxed(row(self._name, None, gap=0)), _fit_any_name)
        self.setLayout(row(names, (self._does, 1), self._remedy, self._remove, gap=2))

    def _take_off(self) -> None:
        if held := self.item[0].held:
            self._lose(held)

    def _read(self) -> None:
        open_rule(self, f"condition:{self.item[0].id}")

    def _end(self) -> None:
        if offer := self.item[1]:
            self._play.start(offer)

    def refresh(self) -> None:
        line, offer = self.item
        self._name.setText(as_caption(line.name))
        self._name.setAccessibleName(f"About {line.name}")
        self._does.say(f"{line.does} {line.lasts}".strip())
        self._remove.setAccessibleName(f"Remove {line.name}")
        explain(self._remove, f"Remove {line.name}")
        # A rung of the harm ladder is removed where it is lit.
        show_if(
            self._remove, bool(line.held and not line.held.implied_by) and line.id not in LADDER
        )
        if offer:
            self._remedy.setText(as_caption(offer.verb))
            self._remedy.setAccessibleName(offer.label)
            allow(self._remedy, why_not(offer), about(offer))
        show_if(self._remedy, offer is not None)


class ConditionList(RowList[_Item]):
    """A row for each condition that the hero has. It is hidden while they have none."""

    def __init__(
        self, play: PlayController, owner: QWidget, lose: Callable[[Held], object]
    ) -> None:
        self._play = play
        self._model: ListModel[_Item] = ListModel(
            owner, lambda item: item[0].name, lambda item: item[0].id
        )
        super().__init__(self._model, lambda at: _ConditionRow(play, self._model, at, lose), gap=6)

    def show_sheet(self, sheet: Sheet) -> None:
        remedies = {each.ends: each for each in self._play.offers() if each.ends}
        lines = condition_lines(sheet)
        self._model.show_items([(line, remedies.get(line.id)) for line in lines])
        show_if(self, bool(lines))


class StillOff(QWidget):
    """The powers that a condition has left off now that it is over, and ways to get them back."""

    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        super().__init__()
        self._hero = hero
        self._play = play
        self._names = Text(kind="small", tone="bad", wrap=True)
        self._switch = button("Switch back on", self._switch_on, "small")
        tip = "Ticked by mistake? Get back the powers and helpers that it cost."
        self._undo = button("Undo the tick", play.status.take_back_tick, "link", tip=tip)
        self.setLayout(row((self._names, 1), self._undo, self._switch))
        play.memory.changed.connect(self.refresh)

    def _switch_on(self) -> None:
        """Switch each power on in turn, stopping at one that has something to ask or to say."""
        for at in still_off(self._hero.sheet):
            before = self._play.source.stored
            offer = offer_of(self._play.offers(), at, "switch")
            if offer and at in still_off(self._hero.sheet):
                self._play.start(offer)
                if self._play.source.stored is before:
                    return

    def refresh(self) -> None:
        sheet = self._hero.sheet
        names = listed(sheet.built[at].name for at in still_off(sheet))
        can_undo = self._play.status.can_take_back_tick
        self._names.say(f"Still off: {names}." if names else "")
        show_if(self._switch, bool(names))
        show_if(self._undo, can_undo)
        show_if(self, bool(names) or can_undo)
