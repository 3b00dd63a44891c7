"""A scene's hazards and clocks, which read as sentences until they are edited."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from keeper.brightline.model.encounter import Clock, Hazard
from keeper.brightline.model.traits import condition_options, enhanceable, name_of
from keeper.brightline.play.zone_hazards import with_zones_following
from keeper.brightline.text.descriptions import HARM_NAMES
from keeper.brightline.text.hazards import clock_sentence, hazard_description
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import boxed, captioned, column, row
from keeper.ui.widgets.rows import FormRow, ListCard
from keeper.ui.widgets.rule_links import RuleText

Fields = Callable[[Form], QLayout]


class _Entry(QWidget):
    """A record's name and sentence, with a link that opens its fields, which are made only then."""

    def __init__(self, line: FormRow, tell: Callable[[Any], str], fields: Fields) -> None:
        super().__init__()
        self._line = line
        self._tell = tell
        self._make_fields = fields
        self._fields: QWidget | None = None
        self._is_open = False
        self._name = Text(kind="strong", wrap=True)
        self._sentence = RuleText()
        self._edit = button("", self.toggle, "link")
        self._box = column(row((self._name, 1), line.remove, self._edit, gap=0), self._sentence)
        self._box.setSpacing(2)
        self._box.setContentsMargins(0, 0, 0, 4)
        self.setLayout(self._box)
        line.form.watch(self._refresh)

    def toggle(self) -> None:
        """Open the fields with the name ready to type over, or put them away."""
        self._is_open = not self._is_open
        if self._fields is None:
            self._fields = boxed(self._make_fields(self._line.form))
            self._box.addWidget(self._fields)
        self._edit.setFocus()
        self._fields.setVisible(self._is_open)
        self._refresh()
        if self._is_open and (name := self._fields.findChild(QLineEdit)):
            name.setFocus()
            name.selectAll()

    def _refresh(self) -> None:
        record = self._line.form.read()
        self._name.say(record.name)
        self._sentence.say_or_hide(self._tell(record))
        self._edit.setText("Done" if self._is_open else "Edit")
        self._edit.setAccessibleName(f"{'Done with' if self._is_open else 'Edit'} {record.name}")
        show_if(self._line.remove, self._is_open)


class _EntriesCard(ListCard):
    """A list of entries, in which a new one starts with its fields open."""

    def add(self) -> None:
        before = len(self.list.rows)
        super().add()
        for added in self.list.rows[before:]:
            if entry := added.findChild(_Entry):
                entry.toggle()


def hazard_fields(form: Form) -> QLayout:
    """Return the fields of one hazard."""
    name = form.line("name", "Hazard name")
    checks = [(None, "No check"), *((each, name_of(each)) for each in enhanceable())]
    conditions = [(None, "No condition"), *condition_options().items()]
    hits = [(None, "No hit"), *HARM_NAMES.items()]
    difficulty = boxed(captioned(form.number("difficulty", "Difficulty")))
    rank = boxed(captioned(form.number("rank", "Rank of its hit")))
    form.watch(lambda: show_if(difficulty, bool(form.get("check"))))
    form.watch(lambda: show_if(rank, bool(form.get("harm"))))
    return column(
        captioned(name, "Name"),
        captioned(form.line("note", "Hazard note", "When it applies, and what else"), "Note"),
        row((captioned(form.choice("check", "Check", checks)), 1), difficulty),
        captioned(form.choice("condition", "Condition", conditions)),
        row((captioned(form.choice("harm", "Its hit", hits)), 1), rank),
        gap=4,
    )


def _clock_fields(form: Form) -> QLayout:
    """Return the fields of one clock."""
    name = captioned(form.line("name", "Clock name"), "Name")
    return row((name, 1), captioned(form.number("rounds", "Rounds")))


def hazards_card(form: Form) -> ListCard:
    """Return the card of an encounter's hazards. The board's zones follow a rename or a removal."""

    def apply(text: str, edit: Edit, run: str) -> bool:
        return form.apply(text, lambda before: with_zones_following(before, edit(before)), run)

    with_zones = Form(form.read, apply)
    form.watch(with_zones.refresh)
    return _EntriesCard(
        "Hazards",
        with_zones,
        "hazards",
        noun="hazard",
        blank=lambda: Hazard(name="Hazard"),
        fields=lambda line: row(_Entry(line, hazard_description, hazard_fields)),
        empty="A hazard is a check against a Difficulty, and a condition or a hit if it fails.",
    )


def clocks_card(form: Form) -> ListCard:
    """Return the card of an encounter's clocks."""

    def tell(clock: Clock) -> str:
        return clock_sentence(clock, form.get("round"))

    card = _EntriesCard(
        "Clocks",
        form,
        "clocks",
        noun="clock",
        blank=lambda: Clock(name="Clock"),
        fields=lambda line: row(_Entry(line, tell, _clock_fields)),
        empty="A clock counts the rounds down, on the Fight tab.",
    )
    # A new round changes the sentences, though not the clocks.
    form.watch(card.list.refresh)
    return card
