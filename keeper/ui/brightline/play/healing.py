"""Healing, given or received."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QRadioButton, QWidget

from keeper.brightline.model.status import Status
from keeper.brightline.play.changes import status_changes
from keeper.brightline.play.recovery import Remedy, healing_options
from keeper.core.words import dotted
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, Stepper, line_field
from keeper.ui.widgets.layout import Card, labelled


@dataclass(frozen=True)
class Patient:
    name: str
    # None for someone whose sheet is elsewhere.
    status: Callable[[], Status] | None = None
    treat: Callable[[Remedy], object] | None = None


class HealingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        rank: int | None,
        patients: Sequence[Patient],
        already: Callable[[str], bool],
        heal: Callable[[Patient, Remedy], object],
        verb: str = "Heal",
    ) -> None:
        """With no rank, it asks for the healer's. `already` is whether a name has had its turn."""
        super().__init__(parent, title, 440, 380)
        self._already = already
        self._rank = Stepper("Healer's rank", 1, 20, rank or 5)
        self._who = Choice("Patient", [(each, each.name or "Someone else") for each in patients])
        self._name = line_field("Patient's name", "Their name", most=80)
        self._radios = [QRadioButton() for _ in healing_options(1, None)]
        self._effect = Text(wrap=True)
        fields = labelled(self._rank) if rank is None else labelled(self._who)
        self.add(
            Card(
                "One thing for each use",
                fields,
                self._name,
                *self._radios,
                self._effect,
                None,
                gap=8,
            )
        )
        self._main = self.add_buttons(verb, lambda: heal(self._patient, self._remedy()))
        self._rank.valueChanged.connect(self._preview)
        self._who.currentIndexChanged.connect(self._preview)
        self._name.textChanged.connect(self._preview)
        for each in self._radios:
            each.clicked.connect(self._preview)
        self._preview()
        self.present(self._rank if rank is None else self._who)

    @property
    def _patient(self) -> Patient:
        chosen: Patient = self._who.value
        return chosen if chosen.name else Patient(self._name.text().strip())

    def _remedy(self) -> Remedy:
        return next(o for o, r in zip(self._options, self._radios, strict=True) if r.isChecked())

    def _preview(self) -> None:
        patient = self._patient
        status = patient.status() if patient.status else None
        show_if(self._name, not self._who.value.name)
        self._options = healing_options(self._rank.value(), status)
        for radio, option in zip(self._radios, self._options, strict=True):
            radio.setText(
                option.label
                + (option.why_not and f" ({option.why_not[0].lower()}{option.why_not[1:]})")
            )
            allow(radio, option.why_not)
        usable = [each for each in self._radios if each.isEnabled()]
        if usable and not any(each.isChecked() for each in usable):
            usable[0].setChecked(True)
        why_not = "" if usable else "There is nothing that this can heal."
        if not patient.name:
            why_not = "Type their name."
        elif self._already(patient.name):
            why_not = f"{patient.name} has had this healing already in this scene."
        effect = "They mark it on their own sheet."
        if status and usable:
            effect = dotted(*status_changes(status, self._remedy().act(status)))
        self._effect.say(why_not or effect, "muted" if why_not else "")
        allow(self._main, why_not)
