"""What is done to a campaign's whole party."""

from __future__ import annotations

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.handovers import Gift, gift_id, with_gift
from keeper.brightline.text.compare import compare_heroes
from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.ui.session.document import Document
from keeper.ui.session.file_edits import FileEdits
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import Stepper, line_field, tick_box
from keeper.ui.widgets.layout import labelled, row, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def read_party(session: Session, folder: Path) -> dict[Path, Hero]:
    """Return a campaign's heroes by path. Tell the user of any that can't be read."""
    found = {}
    for path in session.campaigns.party_in(folder):
        try:
            if isinstance(kept := session.documents.peek(path), Hero):
                found[path] = kept
        except KeeperError as error:
            session.navigator.say(str(error))
    return found


def give(session: Session, document: Document[Campaign], gift: Gift) -> list[str]:
    """Give each of a campaign's heroes a gift, as one step, and return any faults.

    After a fault, giving the same again reaches only those who haven't had it.
    """
    documents = session.documents
    its_id = gift_id(document.value, gift)
    edits = FileEdits(session, "Give everyone")
    faults = []

    def hero_with_gift(hero: Hero, path: Path) -> Hero:
        """Return a hero after the gift, allowing for any fight that holds them."""
        fight = documents.live.fight_holding(path, hero)
        return with_gift(hero, gift, its_id, fight.combatant if fight else None)

    with documents.editing_many():
        for path in session.campaigns.party_in(document.path.parent):
            try:
                edits.edit(path, partial(hero_with_gift, path=path))
            except KeeperError as error:
                faults.append(str(error))

    def campaign_after_gift(campaign: Campaign) -> Campaign:
        """Return the campaign at its new Scale, recording the gift if everyone had it."""
        last_gift = campaign.last_gift if faults else its_id
        return campaign.but(scale=gift.scale or campaign.scale, last_gift=last_gift)

    message = (
        "Not everyone was given it." if faults else f"Given to everyone in {document.value.name}."
    )
    edits.finish_in(document, campaign_after_gift, message)
    return faults


class GiveDialog(Dialog):
    """Asks what to give a campaign's heroes, and previews what would change for each."""

    def __init__(self, parent: QWidget, session: Session, document: Document[Campaign]) -> None:
        super().__init__(parent, f"Give everyone in {document.value.name}", 560, 560)
        self._window = parent
        self._session = session
        self._document = document
        self._party = read_party(session, document.path.parent)
        self._shine = Stepper("Shine", -9, 9)
        self._points = Stepper("Points", -999, 999)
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
            self._why.textChanged,
        ):
            signal.connect(self._preview)
        self._preview()
        self.first_focus = self._shine

    @property
    def _gift(self) -> Gift:
        """The gift that the fields describe."""
        return Gift(
            date.today(),
            points=self._points.value(),
            note=self._why.text(),
            shine=self._shine.value(),
            scale=self._scale.value() if self._to_scale.isChecked() else None,
            new_session=self._rest.isChecked(),
        )

    def _line_for(self, hero: Hero) -> str:
        """Return the preview's line for one hero: their name, and what the gift would change.

        If they have had it already or can't have it, the line says so. It is "" if nothing would
        change.
        """
        its_id = gift_id(self._document.value, self._gift)
        if its_id in hero.handed_over:
            return f"{hero.name}: has had this already"
        try:
            changes = compare_heroes(hero, with_gift(hero, self._gift, its_id)).lines
        except KeeperError as error:
            changes = [str(error)]
        return f"{hero.name}: {dotted(*changes)}" if changes else ""

    def _preview(self) -> None:
        """Show what the gift would do to each hero, and disable Give if that shows nothing."""
        lines = list(filter(None, map(self._line_for, self._party.values())))
        self._changes.say("\n".join(lines) or "Nothing will change.")
        allow(self._main, "" if lines else "Choose something to give")

    def _give(self) -> None:
        """Give the gift, and tell the user of any hero whom it didn't reach."""
        if faults := give(self._session, self._document, self._gift):
            again = "Give the same again once that is mended. Nobody is given it twice."
            tell(self._window, "Not everyone was given it", *faults, again)
