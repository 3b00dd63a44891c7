"""The powers card in play: each row's buttons are the engine's offers for that power."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.sheet import PowerLine, Sheet
from keeper.brightline.build.switches import switched_by_form
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.offers import Offer, OfferGroup
from keeper.brightline.text.descriptions import (
    BLOCKED_NAMES,
    RANGE_NAMES,
    attack_figures,
    form_text,
)
from keeper.core.words import dotted
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.power_rows import BoughtCard, PowerRow, powers_card
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.offer_text import about, why_not
from keeper.ui.widgets.controls import Elided, Text, allow, button, restyle, show_if
from keeper.ui.widgets.dialog import ask_name
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content, draw_rule
from keeper.ui.widgets.theme import colour, px, with_text_size


def _offer(play: PlayController, power: int, *groups: OfferGroup) -> Offer | None:
    """Return the offer of the power at that place, from the first of `groups` that has one.

    Offers that are seldom used are passed over. Return None if there is no other.
    """
    own = [each for each in play.offers() if each.power == power and not each.seldom]
    return next((each for group in groups for each in own if each.group == group), None)


class Heading(NamedTuple):
    """The heading above a run of powers that share a suite or form."""

    name: str
    text: str
    # For a form: whether it is on, and the power that its offer is listed under.
    switch: tuple[bool, int] | None = None
    is_lost: bool = False


def _heading(sheet: Sheet, line: PowerLine) -> Heading | None:
    """Return the heading of a power's form or suite, or None if it is in neither."""
    power = line.built.power
    if form := sheet.forms.get(power.form_key):
        members = switched_by_form(sheet.hero, power.form_key)
        switch = (sheet.is_on(form), members[0]) if members else None
        return Heading(form.name, form_text(sheet, form), switch, sheet.is_lost(form))
    suite = sheet.suites.get(power.suite_key)
    if suite is None:
        return None
    return Heading(f"{suite.name} suite", dotted("One at a time", suite.text))


class _HeadingLine(QWidget):
    """Shows a `Heading`, with a switch if it is a form's."""

    def __init__(self, play: PlayController) -> None:
        super().__init__()
        self._play = play
        self._power = 0
        self._name = Elided("", "heading")
        self._text = Text(kind="small", tone="muted", wrap=True)
        self._switch = button("", self._flip, "chip")
        self.setLayout(row(self._name, (self._text, 1), self._switch, pad=2))

    def _flip(self) -> None:
        """Switch the form on or off."""
        if offer := _offer(self._play, self._power, "form"):
            self._play.start(offer)

    def show_heading(self, heading: Heading) -> None:
        """Show the heading's name and text, and an On or Off switch if it is a form's."""
        self._name.say(heading.name)
        self._text.say(heading.text)
        on, self._power = heading.switch or (False, 0)
        off_caption = BLOCKED_NAMES["lost"] if heading.is_lost else "Off"
        self._switch.setText("On" if on else off_caption)
        self._switch.setAccessibleName(f"Switch {heading.name} {'off' if on else 'on'}")
        restyle(self._switch, "look", "chip" if on else "quiet")
        show_if(self._switch, heading.switch is not None)


class UsablePowerRow(PowerRow):
    """A power's row on the Hero tab, with a button to attack with it, use it or recover it."""

    def __init__(
        self, play: PlayController, model: ListModel[PowerLine], at: int, editor: HeroEditor
    ) -> None:
        super().__init__(model, at, editor)
        self._play = play
        self.use = button("", partial(self._start, "restore", "attack", "use"), "small")
        self.line.insertWidget(2, self.use)
        self._heading: _HeadingLine | None = None
        # Every switch is as wide as the others, so that the rows' figures line up.
        with_text_size(self.switch, lambda w: w.setMinimumWidth(px(58)))

    def show_heading(self, heading: Heading | None) -> None:
        """Show that heading above the row, or none."""
        if heading and self._heading is None:
            self._heading = _HeadingLine(self._play)
            self._box.insertWidget(0, self._heading)
        if self._heading:
            show_if(self._heading, heading is not None)
            if heading:
                self._heading.show_heading(heading)

    def _content(self) -> Content:
        """Return what the closed row shows, with the facts and figures that play needs."""
        line, power = self.item, self.item.built
        content = super()._content()
        attack = line.attack
        facts = (
            "Over a cap" if line.over_cap else "",
            BLOCKED_NAMES[line.blocked] if line.blocked else "",
            "Homebrew" if is_homebrew(power.power.power) else "",
            line.rank_text,
            dotted(RANGE_NAMES[attack.range], ladder_text(attack.effect)) if attack else "",
            "For this scene" if power.power.paid_by == "scene" else "",
            line.adds,
            " ".join(power.power.note.split()),
            power.gives,
            line.modifier_names,
            *line.new_reminders,
        )
        return content._replace(
            detail=dotted(*facts), figures=attack_figures(attack) if attack else ()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Shade the row if its power is in a suite or form."""
        if not self.item.grouped:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("tile"))
            if self._heading and self._heading.isVisible():
                draw_rule(painter, self.width())

    def _start(self, *groups: OfferGroup) -> None:
        """Start the first of those actions that this power has on offer."""
        if offer := _offer(self._play, self.at, *groups):
            self._play.start(offer)

    def _flip(self) -> None:
        """Switch the power on or off through the engine, which may ask for a roll."""
        self._start("switch")
        # The click changed the tick box, which must go back if the power wasn't switched.
        self.refresh_inside()

    def _more_actions(self) -> list[QWidget]:
        """Return buttons for this power's rarer actions."""
        seldom = (each for each in self._play.offers() if each.power == self.at and each.seldom)
        return [self._play.button_for(each) for each in seldom]

    def refresh(self) -> None:
        """Show the power, with a button for its main offer, and its switch unless blocked."""
        super().refresh()
        if offer := _offer(self._play, self.at, "restore", "attack", "use"):
            self.use.setText(offer.verb)
            self.use.setAccessibleName(f"{offer.verb}: {self.item.built.name}")
            allow(self.use, why_not(offer), about(offer))
        show_if(self.use, offer is not None)
        show_if(self.switch, self.item.built.has_switch and not self.item.blocked)


class PowerList:
    """Keeps the Hero tab's card of powers in step with the scene."""

    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        self._hero = hero
        self._play = play
        self._offers: list[Offer] = []
        self.card: BoughtCard = powers_card(hero.editor, partial(UsablePowerRow, play))
        self.card.removed.connect(partial(play.session.navigator.say, undoable=True))
        self._loadout = button(
            "+ Loadout", self._add_to_loadout, "link", tip="Powers that the pool pays for"
        )
        self.card.head.insertWidget(self.card.head.count() - 1, self._loadout)

    def _add_to_loadout(self) -> None:
        """Ask for a loadout's name, and then for powers to add to it."""
        from keeper.ui.brightline.builder import pack_picker  # noqa: PLC0415

        def pick(name: str) -> None:
            """Open the + From pack dialog for the loadout of that name."""
            pack_picker.PackPicker(self.card, self._hero.editor, "powers", loadout=name).present()

        ask_name(self.card, "Which loadout? Name a new one, or add to one", "Pick powers", "", pick)

    def _in_scene(self, line: PowerLine) -> PowerLine:
        """Return a power's line with its attack as it now stands, and whether it is in a group."""
        grouped = bool(line.suite or line.built.power.form_key)
        if line.attack:
            attack = aimed(self._play.scene, self._hero.fighter, line.attack)
            return line._replace(attack=attack, grouped=grouped)
        return line._replace(grouped=True) if grouped else line

    def _refresh_changed_offers(self) -> None:
        """Refresh the rows whose offers have changed, which their lines alone don't show."""
        earlier = self._offers
        self._offers = [each for each in self._play.offers() if each.power is not None]
        if not earlier or self._offers == earlier:
            return
        changed = {each.power for each in set(self._offers) ^ set(earlier)}
        for at, shown in enumerate(self.card.list.rows):
            if at in changed:
                shown.refresh()

    def refresh(self, main: int | None) -> None:
        """Show the powers as they now stand. The button of the one at `main` is highlighted."""
        sheet = self._hero.sheet
        lines = [self._in_scene(each) for each in sheet.checked_powers]
        self.card.model.show_items(lines)
        self._refresh_changed_offers()
        above = None
        for line, shown in zip(lines, self.card.list.rows, strict=True):
            form_key = line.built.power.form_key
            group = ("form", form_key) if form_key else ("suite", line.suite)
            assert isinstance(shown, UsablePowerRow)
            shown.show_heading(_heading(sheet, line) if group != above else None)
            restyle(shown.use, "look", "lead" if shown.at == main else "small")
            above = group
        show_if(self._loadout, bool(pool_of(sheet.built)))
