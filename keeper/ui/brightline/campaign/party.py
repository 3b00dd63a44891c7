"""What is done to a campaign's whole party."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.build.advancement import with_award, with_scale
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.rest import take_rest
from keeper.brightline.text.compare import compare_heroes
from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.ui.session.document import Document
from keeper.ui.session.file_edits import FileEdits
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper, line_field, tick_box
from keeper.ui.widgets.layout import labelled, row, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def read_party(session: Session, folder: Path) -> dict[Path, Hero]:
    found = {}
    for path in session.campaigns.party_in(folder):
        try:
            if isinstance(kept := session.documents.peek(path), Hero):
                found[path] = kept
        except KeeperError as error:
            session.navigator.say(str(error))
    return found


class GiveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, document: Document[Campaign]) -> None:
        super().__init__(parent, "Give everyone", 560, 560)
        self._session, self._document = session, document
        self._party = read_party(session, document.path.parent)
        self._shine, self._points = Stepper("Shine", -9, 9), Stepper("Points", -999, 999)
        self._why = line_field("For", "Such as: saved the ferry", most=80)
        self._scale = Stepper("Scale", 1, 20, document.value.scale)
        self._to_scale = tick_box("Bring everyone to this Scale")
        self._rest = tick_box("A New Session")
        self._changes = Text(wrap=True)
        fields = labelled(
            self._shine,
            self._points,
            self._why,
            ("Scale", row(self._scale, self._to_scale, None)),
            ("", self._rest),
        )
        self.add(fields, (scrolling_card(self._changes), 1))
        self._main = self.add_buttons("Give", self._give)
        self._scale.valueChanged.connect(lambda: self._to_scale.setChecked(True))
        for signal in (
            self._shine.valueChanged,
            self._points.valueChanged,
            self._scale.valueChanged,
            self._to_scale.toggled,
            self._rest.toggled,
        ):
            signal.connect(self._preview)
        self._preview()
        self.present(self._shine)

    def _given(self, hero: Hero) -> Hero:
        if self._rest.isChecked():
            hero = take_rest(hero, "new-session")
        if self._to_scale.isChecked():
            hero = with_scale(hero, self._scale.value(), date.today())
        if points := self._points.value():
            hero = with_award(hero, points, self._why.text(), date.today())
        return hero.but(status=hero.status.more_shine(self._shine.value()))

    def _preview(self) -> None:
        lines = [
            f"{e.name}: {dotted(*found)}"
            for e in self._party.values()
            if (found := compare_heroes(e, self._given(e)).lines)
        ]
        self._changes.say("\n".join(lines) or "Nothing will change.")
        allow(self._main, "" if lines else "Choose something to give")

    def _give(self) -> None:
        edits, faults = FileEdits(self._session, "Give everyone"), []
        for path in self._party:
            try:
                edits.edit(path, self._given)
            except KeeperError as error:
                faults.append(str(error))
        scale = self._scale.value() if self._to_scale.isChecked() else self._document.value.scale
        told = " ".join(faults) or "Given to everyone."
        edits.finish_in(self._document, lambda campaign: campaign.but(scale=scale), told)
