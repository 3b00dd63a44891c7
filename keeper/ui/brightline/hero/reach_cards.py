"""The Hero tab's cards for Edges, resources and notes. They are set up on the other tabs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.sheet import EdgeLine, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.descriptions import edge_text
from keeper.ui.widgets.controls import Elided, Text, button, show_if
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Flow, Part, Slot, column, row
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import FormRow, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout

# The most characters of an Edge's name that its chip shows.
LONGEST_CHIP = 40


def _name_of(line: EdgeLine) -> str:
    """Return an Edge's name, with its rank if it can have more than one."""
    return f"{line.rule.name} {line.edge.rank}" if line.rule.max_rank > 1 else line.rule.name


class EdgesCard(Card):
    """A chip for each Edge, which tells what the Edge does when it is clicked."""

    def __init__(self) -> None:
        self._chips = Flow()
        self._shown: Sequence[EdgeLine] = ()
        super().__init__("Edges", self._chips, None)

    def show_edges(self, edges: Sequence[EdgeLine]) -> None:
        """Show a chip for each of those Edges, or hide the card if there are none."""
        if edges != self._shown:
            self._shown = edges
            chips = []
            for each in edges:
                name = _name_of(each)
                about = each.rule.description or each.rule.summary
                read = partial(
                    tell, self, name, *filter(None, (edge_text(each), about, each.rule.reminder))
                )
                chips.append(
                    button(name[:LONGEST_CHIP], read, "quiet", name=f"About {name}", tip=about)
                )
            self._chips.hold(*chips)
        show_if(self, bool(edges))


def _resource_fields(line: FormRow) -> QLayout:
    """Return a resource's name and maximum, with a stepper for how much is left."""
    name = Elided("")
    most = Text(tone="muted")
    current = line.form.number("current", "Current")

    def refresh() -> None:
        """Show the resource's name and maximum."""
        name.say(line.form.get("name") or "Unnamed")
        most.say(f"of {line.form.get('maximum')}")
        current.setAccessibleName(name.whole)

    line.form.watch(refresh)
    return row((name, 1), current, most)


def resources_card(form: Form) -> Card:
    """Return a card for spending resources, which is hidden while the hero has none."""
    card = Card("Resources")
    model = FieldModel(card, form, "resources", "resource")
    card.body.addWidget(
        RowList(model, lambda at: FormRow(model, at, _resource_fields, movable=False), gap=3)
    )
    model.follow()
    form.watch(lambda: show_if(card, bool(model.items)))
    return card


def edge_texts_card(form: Form) -> Card:
    """Return a card that says in full what each Edge does, for a wide window."""
    texts = Slot(gap=7)
    shown: object = None

    def refresh() -> None:
        """Write the texts again if the hero's Edges or homebrew have changed."""
        nonlocal shown
        hero: Hero = form.read()
        if shown != (hero.edges, hero.homebrew):
            shown = (hero.edges, hero.homebrew)
            lines: list[Part] = [
                column(
                    Text(_name_of(e), "strong", wrap=True),
                    Text(e.rule.description or edge_text(e), "small", "muted", wrap=True),
                    gap=0,
                )
                for e in sheet_of(hero).edges
            ]
            texts.hold(*lines or [Text("Add Edges on the Build tab.", tone="muted")])

    form.watch(refresh)
    return Card("Edges", texts, None)


def notes_card(form: Form) -> Card:
    """Return a card that edits the hero's public notes."""
    return Card("Notes", (form.text("notes", "Notes", "Printed on the sheet", lines=0), 1))
