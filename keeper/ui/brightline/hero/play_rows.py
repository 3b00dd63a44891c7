"""The row of an attack, a power or a suite. Its buttons are the engine's offers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QIcon, QResizeEvent

from keeper.brightline.play.offers import Offer
from keeper.core.words import dotted
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.offer_text import about, why_not
from keeper.ui.widgets.controls import Text, allow, as_caption, button, restyle, show_if
from keeper.ui.widgets.layout import Flow, column
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import FoldRow
from keeper.ui.widgets.rule_links import RuleText, link_rule
from keeper.ui.widgets.switch import Switch
from keeper.ui.widgets.theme import px, text_width, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QPushButton, QWidget

ATTACK_AGAIN = "Attack again"


def widen(attack: QPushButton) -> None:
    """Make an Attack button as wide as any, so that the rows' figures line up and stay put."""
    with_text_size(attack, lambda w: w.setMinimumWidth(text_width("small", ATTACK_AGAIN) + px(22)))


def arrow_button(act: Callable[[], object]) -> QPushButton:
    """Return the narrow button that goes beside an Attack button, for more choices."""
    made = button("", act, "small")
    made.setIcon(QIcon("icons:down.svg"))
    return with_text_size(made, lambda w: w.setFixedWidth(px(26)))


class Chip(NamedTuple):
    """One member of a suite."""

    text: str
    name: str
    tip: str
    rule: str
    is_on: bool
    # What a click starts, if anything.
    offer: Offer | None


class PlayLine(NamedTuple):
    """All that one row shows and offers."""

    content: Content
    tip: str
    # The key of the rule that it opens.
    rule: str
    # What it shows once it is opened.
    details: tuple[str, ...] = ()
    seldom: tuple[Offer, ...] = ()
    main: Offer | None = None
    # The main button's words, if they aren't its offer's verb.
    caption: str = ""
    leads: bool = False
    switch: Offer | None = None
    is_on: bool = False
    chips: tuple[Chip, ...] = ()
    # What it says below its name while it is closed, where there is room.
    about: str = ""


def line_model(parent: QWidget) -> ListModel[PlayLine]:
    """Return an empty model of rows."""
    return ListModel(parent, lambda line: line.content.name, lambda line: line.content.name)


class PlayRow(FoldRow[PlayLine]):
    """A power's or a suite's row. Each control is made only once a line needs it."""

    def __init__(self, play: PlayController, model: ListModel[PlayLine], at: int) -> None:
        super().__init__(model, at)
        self._play = play
        self._main: QPushButton | None = None
        self._switch: Switch | None = None
        self._chips: Flow | None = None
        self._chips_shown: tuple[Chip, ...] = ()
        self._below: Text | None = None
        self.head.clicked.connect(self._show_below)

    def _start(self, offer: Offer | None) -> None:
        if offer:
            self._play.start(offer)

    def _start_main(self) -> None:
        self._start(self.item.main)

    def _make_main(self) -> QPushButton:
        """Add the main button to the row, and return it."""
        made = button("", self._start_main, "small")
        self.line.insertWidget(self.line.count() - (self._switch is not None), made)
        return made

    def _show_main(self) -> None:
        """Show the main offer's button, disabled with the reason if it can't be taken."""
        line, offer = self.item, self.item.main
        if offer:
            self._main = self._main or self._make_main()
            self._main.setText(as_caption(line.caption or offer.verb))
            name = offer.label if offer.group == "restore" else f"{offer.verb}: {offer.label}"
            self._main.setAccessibleName(name)
            restyle(self._main, "look", "lead" if line.leads else "small")
            allow(self._main, why_not(offer), about(offer))
        if self._main:
            show_if(self._main, offer is not None)

    def _show_switch(self) -> None:
        """Show the switch, if switching means something."""
        offer = self.item.switch
        if offer:
            if self._switch is None:
                self._switch = Switch()
                self._switch.clicked.connect(lambda: self._start(self.item.switch))
                self.line.addWidget(self._switch)
            self._switch.show_content(Content(offer.label), about(offer))
            self._switch.setChecked(self.item.is_on)
        if self._switch:
            show_if(self._switch, offer is not None)

    def _start_chip(self, at: int) -> None:
        self._start(self.item.chips[at].offer)

    def _show_chips(self) -> None:
        """Show a chip for each member of a suite, with the one in use lit."""
        chips = self.item.chips
        if chips == self._chips_shown:
            return
        if self._chips is None:
            self._chips = Flow(gap=4)
            self.line.insertWidget(1, self._chips)
        if len(chips) != len(self._chips_shown):
            places = range(len(chips))
            self._chips.hold(*(button("", partial(self._start_chip, at), "quiet") for at in places))
        self._chips_shown = chips
        for chip, made in zip(chips, self._chips.widgets, strict=True):
            made.setProperty("text", as_caption(chip.text))
            made.setAccessibleName(chip.name)
            restyle(made, "look", "lit" if chip.is_on else "unlit")
            allow(made, why_not(chip.offer) if chip.offer else "", chip.tip)
            link_rule(made, chip.rule)
        show_if(self._chips, bool(chips))

    def _say_below(self, text: str) -> None:
        """Show a line of small text under the row's name, or with none take it away."""
        if text and self._below is None:
            self._below = Text(kind="small", tone="muted", wrap=True)
            with_text_size(self._below, lambda w: w.setContentsMargins(px(41), 0, 0, 2))
            self._box.insertWidget(1, self._below)
        if self._below:
            self._below.say_or_hide(text)

    def _show_below(self) -> None:
        self._say_below("" if self.head.is_open else self.item.about)

    def refresh(self) -> None:
        self.head.show_content(self.item.content, self.item.tip)
        link_rule(self.head, self.item.rule)
        self._show_chips()
        self._show_main()
        self._show_switch()
        self._show_below()
        self.refresh_inside()

    def inside(self) -> QLayout:
        """Return what the opened row shows: the details with their links, and rarer actions."""
        texts = (RuleText(each, "small", "muted") for each in self.item.details)
        buttons = [self._play.button_for(each) for each in self.item.seldom]
        return column(*texts, *([Flow(*buttons)] if buttons else []), gap=4)


class AttackRow(PlayRow):
    """An attack's row. Its button attacks at once, and the arrow beside that opens the options."""

    def __init__(
        self,
        play: PlayController,
        model: ListModel[PlayLine],
        at: int,
        attack: Callable[[Offer], object],
    ) -> None:
        super().__init__(play, model, at)
        self._attack = attack
        self._main = self._make_main()
        widen(self._main)
        self._options = arrow_button(lambda: self._start(self.item.main))
        self.line.addWidget(self._options)

    def _show_below(self) -> None:
        """Put under the row whatever part of its detail has no room beside the figures."""
        content = self.item.content
        parts = content.detail.split(" · ")
        count = len(parts)
        while count and text_width("small", dotted(*parts[:count])) >= self.head.detail_room():
            count -= 1
        self.head.show_content(content._replace(detail=dotted(*parts[:count])), self.item.tip)
        self._say_below(dotted(*parts[count:]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.head.content.name:
            self._show_below()

    def _start_main(self) -> None:
        offer = self.item.main
        if offer and offer.group == "attack":
            self._attack(offer)
        else:
            self._start(offer)

    def refresh(self) -> None:
        super().refresh()
        line = self.item
        self._options.setAccessibleName(f"Attack options: {line.content.name}")
        can_attack = line.main and line.main.group == "attack" and not why_not(line.main)
        barred = "" if can_attack else line.content.note or "It can't be used now."
        allow(self._options, barred, "Options, Edges, odds and other targets")
