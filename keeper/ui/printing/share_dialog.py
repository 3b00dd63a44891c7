"""A character away from the laptop: on a phone, as a picture, or in a chat."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.printing.options import PrintOptions
from keeper.sharing.export import EXPORTERS, Made, markdown_of
from keeper.sharing.phone import WHERE_IT_PLAYS
from keeper.ui.printing.saving_exports import save_export
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, allow, button, explain, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, Flow, Scroll, column, row


class FittedPicture(QWidget):
    """An image, scaled to fit and centred at the top."""

    image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            ratio = self.devicePixelRatio()
            fitted = self.image.scaled(
                self.size() * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            fitted.setDevicePixelRatio(ratio)
            with QPainter(self) as painter:
                painter.drawImage(round(self.width() - fitted.width() / ratio) // 2, 0, fitted)


class ShareDialog(Dialog):
    """The ways to share a character: their file, a phone sheet, a picture and a summary."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        character: Hero | Villain | Character,
        save_to_send: Callable[[Document[Any]], object],
    ) -> None:
        """Offer the ways. `save_to_send` is the File menu's Save a copy to send."""
        super().__init__(parent, f"Share {character.name}", 900, 660)
        self._session = session
        self._save_to_send = save_to_send
        self._character = character
        self._picture = named(FittedPicture(), "The picture card")
        self._status = Text("Nothing private goes in unless you ask.", tone="muted", wrap=True)
        self._private = tick_box("Include private notes")
        if isinstance(character, Hero):
            explain(self._private, "Your real name and private journal entries stay out")
        self._copy = button("Copy the picture", self._copy_picture)
        allow(self._copy, "It is still being made")
        cards = [
            Card(
                "Picture card",
                Flow(self._copy, button("Save the picture…", partial(self._save, ".png"))),
                gap=8,
            ),
            Card(
                "Chat summary",
                Text("Short enough for one message.", wrap=True),
                Flow(button("Copy the summary", self._copy_summary)),
                gap=8,
            ),
        ]
        if not isinstance(character, Villain):
            cards.insert(0, self._phone_sheet_card())
        document = session.navigator.document
        if document and document.value is character:
            if isinstance(character, Hero):
                cards.insert(0, self._seat_card())
            cards.insert(0, self._file_card(document))
        side = Scroll(column(*cards, None))
        self.add((row((side, 4), (self._picture, 3)), 1))
        self.foot.insertWidget(0, self._status, 100)
        self.foot.addWidget(button("Close", self.reject))

    def _file_card(self, document: Document[Any]) -> Card:
        def save() -> None:
            self.accept()
            self._save_to_send(document)

        return Card(
            "Send to another GM"
            if isinstance(self._character, Villain)
            else "Send to a GM or player",
            Text("A file that opens in their Keeper, without your private notes.", wrap=True),
            Flow(button("Save a copy to send…", save, "primary")),
            gap=8,
        )

    def _seat_card(self) -> Card:
        about = "Scan a code, and play this hero live from a phone on the same Wi-Fi."
        return Card(
            "A seat on your phone",
            Text(about, wrap=True),
            Flow(button("Phones", self._ask_for_seat)),
            gap=8,
        )

    def _ask_for_seat(self) -> None:
        self.accept()
        self._session.navigator.seats_wanted.emit(self._session.navigator.document)

    def _phone_sheet_card(self) -> Card:
        about = (
            f"One file to send to your phone. {WHERE_IT_PLAYS} "
            "What you tap there stays on the phone, and doesn't come back to Keeper."
        )
        return Card(
            "Phone sheet",
            Text(about, wrap=True),
            self._private,
            Flow(button("Save the phone sheet…", partial(self._save, ".html"))),
            gap=8,
        )

    def start(self) -> None:
        """Show the dialog, and begin to make the picture card."""
        self.present()
        make = partial(EXPORTERS[".png"].make, [self._character], PrintOptions())
        Job(self).start_in_thread(
            make, self._show_picture, lambda error: self._status.say(str(error), "bad")
        )

    def _show_picture(self, made: Made) -> None:
        """Show the finished picture card and any warnings, and enable Copy."""
        png, warnings = made
        self._picture.image = QImage.fromData(png)
        self._picture.update()
        allow(self._copy, "")
        if warnings:
            self._status.say(" ".join(warnings), "bad")

    def _copy_picture(self) -> None:
        QApplication.clipboard().setImage(self._picture.image)
        self._confirm("The picture is copied. Paste it into a chat.")

    def _copy_summary(self) -> None:
        QApplication.clipboard().setText(markdown_of([self._character], PrintOptions("chat")))
        self._confirm("The summary is copied. Paste it into a chat.")

    def _confirm(self, text: str) -> None:
        """Say at the foot of the dialog, and to a screen reader, that something worked."""
        self._status.say(text, "good")
        announce(self, text)

    def _save(self, ending: str) -> None:
        """Ask where to save the export with that file ending, and write it."""
        options = PrintOptions(private_notes=self._private.isChecked())
        save_export(
            self,
            self._session,
            [self._character],
            options,
            name=self._character.name,
            ending=ending,
        )
