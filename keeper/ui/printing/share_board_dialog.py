"""An encounter's board as a picture, for a chat or another tabletop."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.core.audience import Audience
from keeper.kinds import SavedFile
from keeper.printing.options import AUDIENCES, PrintOptions, Source
from keeper.sharing.export import EXPORTERS, Made
from keeper.ui.printing.saving_exports import save_export
from keeper.ui.printing.share_dialog import FittedPicture
from keeper.ui.session.session import Session
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, allow, button, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import labelled, row

_NOTES: dict[Audience, str] = {
    "players": "It has only what the players can see now.",
    "gm": "It has the whole map, the hazards and everyone who is hidden.",
}


class ShareBoardDialog(Dialog):
    """A picture of the board to copy or save, as the players see it or as the GM does."""

    def __init__(self, parent: QWidget, session: Session, encounter: Encounter, path: Path) -> None:
        super().__init__(parent, f"Share the board of {encounter.name}", 900, 700)
        self._session = session
        self._encounter = encounter
        self._allowed = session.allowed_to_players(path, encounter)
        self._source = Source((path,))
        self._job = Job(self)
        self._picture = named(FittedPicture(), "The picture of the board")
        self._audience = Choice("Who it is for", AUDIENCES.items(), "players")
        self._audience.currentIndexChanged.connect(self._make)
        self._status = Text(tone="muted", wrap=True)
        self.add(row(labelled(self._audience), (self._status, 1)), (self._picture, 1))
        self.foot.addWidget(button("Close", self.reject))
        self.foot.addWidget(button("Save the picture…", self._save))
        self._copy = self.add_main("Copy the picture", self._copy_picture)

    @property
    def _options(self) -> PrintOptions:
        return PrintOptions(audience=self._audience.value, source=self._source)

    @property
    def _files(self) -> list[SavedFile]:
        return [self._allowed if self._audience.value == "players" else self._encounter]

    def start(self) -> None:
        """Show the dialog, and begin to make the picture."""
        self.present(self._audience)
        self._make()

    def _make(self) -> None:
        """Begin to make the picture for the chosen audience, and drop the one for the other."""
        self._picture.image = QImage()
        self._picture.update()
        allow(self._copy, "It is still being made")
        self._status.say("Keeper is making the picture…", "muted")
        make = partial(EXPORTERS[".png"].make, self._files, self._options)
        self._job.start_in_thread(make, self._show, lambda e: self._status.say(str(e), "bad"))

    def _show(self, made: Made) -> None:
        png, warnings = made
        self._picture.image = QImage.fromData(png)
        self._picture.update()
        allow(self._copy, "")
        note = " ".join([_NOTES[self._audience.value], *warnings])
        self._status.say(note, "bad" if warnings else "muted")

    def _copy_picture(self) -> None:
        QApplication.clipboard().setImage(self._picture.image)
        done = "The picture is copied. Paste it into a chat."
        self._status.say(done, "good")
        announce(self, done)

    def _save(self) -> None:
        name = self._encounter.name
        save_export(self, self._session, self._files, self._options, name=name, ending=".png")
