"""The powers card in play: each row's buttons are the engine's offers for that power."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.sheet import PowerLine
from keeper.brightline.play.actions import Offer, Verb
from keeper.brightline.play.aiming import aimed
from keeper.brightline.text.descriptions import form_text
from keeper.ui.brightline.builder import pack_picker
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.power_rows import BoughtCard, PowerRow, powers_card
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.play.controller import PlayController, about, why_not
from keeper.ui.widgets.controls import Text, allow, button, restyle, show_if
from keeper.ui.widgets.dialog import ask_name
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _offer(play: PlayController, power: int, *verbs: Verb) -> Offer | None:
    """For the first of those verbs that is on offer."""
    own = [each for each in play.offers() if each.power == power]
    return next((each for verb in verbs for each in own if each.action.verb == verb), None)


class UsablePowerRow(PowerRow):
    def __init__(
        self, play: PlayController, model: ListModel[PowerLine], at: int, editor: HeroEditor
    ) -> None:
        super().__init__(model, at, editor)
        self._play = play
        self._use = button("", partial(self._start, "recover", "attack", "use"), "small")
        self.line.insertWidget(2, self._use)

    def _start(self, *verbs: Verb) -> None:
        if offer := _offer(self._play, self.at, *verbs):
            self._play.start(offer)

    def _flip(self) -> None:
        self._start("switch-on", "switch-off")
        # Its tick box has moved, even if the power hasn't.
        self.refresh_inside()

    def _more_actions(self) -> list[QWidget]:
        seldom = (each for each in self._play.offers() if each.power == self.at and each.seldom)
        return [self._play.button_for(each) for each in seldom]

    def refresh(self) -> None:
        super().refresh()
        if offer := _offer(self._play, self.at, "recover", "attack", "use"):
            self._use.setText(offer.verb)
            self._use.setAccessibleName(f"{offer.verb}: {self.item.built.name}")
            allow(self._use, why_not(offer), about(offer))
        show_if(self._use, offer is not None)
        show_if(self.switch, self.item.built.has_switch and not self.item.blocked)


class FormLine(NamedTuple):
    name: str
    text: str
    on: bool
    # The power whose switch stands for them all.
    first: int


class FormSwitchRow(Row[FormLine]):
    def __init__(self, play: PlayController, model: ListModel[FormLine], at: int) -> None:
        super().__init__(model, at)
        self._play = play
        self._name = Text(kind="strong")
        self._text = Text(kind="small", tone="muted", wrap=True)
        self._switch = button("", self._flip, "chip")
        self.setLayout(row(self._name, (self._text, 1), self._switch, pad=3))

    def _flip(self) -> None:
        if offer := _offer(self._play, self.item.first, "recover", "switch-on", "switch-off"):
            self._play.start(offer)

    def refresh(self) -> None:
        form = self.item
        self._name.say(form.name)
        self._text.say(form.text)
        self._switch.setText("On" if form.on else "Off")
        self._switch.setAccessibleName(f"Switch {form.name} {'off' if form.on else 'on'}")
        restyle(self._switch, "look", "chip" if form.on else "quiet")


class PowerList:
    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        self._hero, self._play = hero, play
        self._offers: list[Offer] = []
        self.card: BoughtCard = powers_card(hero.editor, partial(UsablePowerRow, play))
        self.card.removed.connect(partial(play.session.navigator.say, undoable=True))
        self._forms: ListModel[FormLine] = ListModel(self.card, lambda form: form.name)
        rows = RowList(self._forms, lambda at: FormSwitchRow(play, self._forms, at))
        self.card.body.insertWidget(self.card.body.indexOf(self.card.list), rows)
        self._loadout = button(
            "+ Loadout", self._add_to_loadout, "link", tip="Powers that the pool pays for"
        )
        self.card.head.insertWidget(self.card.head.count() - 1, self._loadout)

    def _add_to_loadout(self) -> None:
        def pick(name: str) -> None:
            pack_picker.PackPicker(self.card, self._hero.editor, "powers", loadout=name)

        ask_name(self.card, "Which loadout? Name a new one, or add to one", "Pick powers", "", pick)

    def refresh(self) -> None:
        sheet, fighter, scene = self._hero.sheet, self._hero.fighter, self._play.scene
        self.card.model.show_items(
            [
                e._replace(attack=aimed(scene, fighter, e.attack)) if e.attack else e
                for e in sheet.checked_powers
            ]
        )
        offers, earlier = [e for e in self._play.offers() if e.power is not None], self._offers
        self._offers = offers
        for at in {each.power for each in {*offers} ^ {*earlier}} if earlier else ():
            if at is not None and at < len(self.card.list.rows):
                self.card.list.rows[at].refresh()
        forms = []
        for form in sheet.forms.values():
            on = sheet.is_on(form)
            switched = (
                at
                for at in form.members
                if sheet.built[at].has_switch and sheet.sources[at].active == on
            )
            forms.append(
                FormLine(form.name, form_text(sheet, form), on, next(switched, form.members[0]))
            )
        self._forms.show_items(forms)
        show_if(self._loadout, bool(pool_of(sheet.built)))
