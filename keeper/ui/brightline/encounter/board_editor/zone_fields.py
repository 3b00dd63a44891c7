"""The fields of the zone that is picked."""

from __future__ import annotations

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from keeper.brightline.board.making import why_no_hazard, with_new_hazard
from keeper.brightline.model.board import Zone, ZoneColour
from keeper.brightline.model.encounter import Hazard
from keeper.ui.brightline.encounter.board_editor.zone_tool import ZoneTool
from keeper.ui.brightline.encounter.hazard_cards import hazard_fields
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow, boxed, captioned, column, row

_MOMENTS = (("enter", "On entering"), ("end-turn", "On ending a turn there"))
_NO_ZONE = Zone(name="Zone", corner=(0, 0))


class ZoneFields(QWidget):
    """A zone's name, colour and hazard. They are hidden while no zone is picked."""

    def __init__(self, tool: ZoneTool) -> None:
        super().__init__()
        self._tool = tool
        self._form = form = Form(lambda: tool.zone or _NO_ZONE, tool.edit_zone)
        self._name = form.line("name", "Zone's name")
        self._name.returnPressed.connect(tool.view.setFocus)
        colours = [(each, each.capitalize()) for each in get_args(ZoneColour)]
        colour = form.choice("colour", "Zone's colour", colours)
        self._offered: list[str] | None = None
        self._hazard = form.choice("hazard", "Zone's hazard", ())
        self._when = boxed(captioned(form.choice("when", "When it applies", _MOMENTS)))
        links = Flow(
            button("New hazard…", self._ask_for_hazard, "small"),
            button("Erase the zone", tool.erase, "small"),
        )
        self._fields = boxed(
            column(
                row((captioned(self._name, "Name"), 1), captioned(colour, "Colour")),
                captioned(self._hazard, "Hazard"),
                self._when,
                links,
                gap=6,
            )
        )
        self.setLayout(column(self._fields))
        tool.signals.picked.connect(self.refresh)
        tool.signals.drawn.connect(self._start_naming)
        self.refresh()

    def refresh(self) -> None:
        """Show the picked zone as it now is, and offer the encounter's hazards."""
        zone = self._tool.zone
        if zone is None and self._fields.isAncestorOf(self.window().focusWidget() or self):
            self._tool.view.setFocus()
        show_if(self._fields, zone is not None)
        if zone is None:
            return
        names = [each.name for each in self._tool.controller.encounter.hazards]
        if names != self._offered:
            self._offered = names
            self._hazard.offer([("", "No hazard"), *((e, e) for e in dict.fromkeys(names))])
        self._form.refresh()
        if zone.hazard not in names:
            self._hazard.show_value("")
        show_if(self._when, zone.hazard in names)

    def _start_naming(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _ask_for_hazard(self) -> None:
        """Ask for a new hazard, which is named after the zone at first, and give it to the zone."""
        controller, place = self._tool.controller, self._tool.place
        dialog = Dialog(self, "New hazard")
        draft = Draft(Hazard(name=self._form.get("name")), dialog)
        form = Form.over(draft)
        draft.changed.connect(form.refresh)
        fault = Text(tone="bad", wrap=True)
        dialog.add(hazard_fields(form), fault, None)

        def add() -> None:
            # The file may have been changed from outside meanwhile.
            if place is not None and place == self._tool.place:
                edit = partial(with_new_hazard, place=place, hazard=draft.value)
                controller.apply("Add a hazard", edit)

        def show_fault() -> None:
            why_not = why_no_hazard(controller.encounter, draft.value.name)
            fault.say_or_hide(why_not)
            allow(main, why_not)

        main = dialog.add_buttons("Add", add)
        form.watch(show_fault)
        dialog.present()
