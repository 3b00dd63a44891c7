"""A stat block's fields, laid out as the block reads."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build import conversion
from keeper.brightline.build.roles import usual_scale
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import DEFENCES, condition_options, name_of, rulebook
from keeper.brightline.model.villain import (
    HIGHEST,
    LOWEST,
    ROLE_NAMES,
    SOURCE_NAMES,
    OtherAction,
    Villain,
    VillainAttack,
)
from keeper.brightline.text.descriptions import HARM_NAMES
from keeper.brightline.text.offers import effects_in
from keeper.ui.brightline.villain.deed_fields import deed_fields
from keeper.ui.brightline.villain.party_odds import PartyOdds
from keeper.ui.session.page import Banner
from keeper.ui.session.session import Session
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.controls import (
    Text,
    add_item,
    allow,
    button,
    delete_with,
    explain,
    menu_button,
)
from keeper.ui.widgets.fields import Choice, Stepper, StepperTile, line_field
from keeper.ui.widgets.form import Form, choice_by
from keeper.ui.widgets.layout import Card, Flow, boxed, captioned, column, labelled, row
from keeper.ui.widgets.notes import notes_cards
from keeper.ui.widgets.rows import FormRow, ListCard, MovableListCard

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QMenu, QWidget

# The rulebook's word for each reach, with the `reach` and `targets` that choosing it sets.
_REACHES = {
    "Close": ("close", 1),
    "Ranged": ("ranged", 1),
    "Area": ("no-roll", 6),
    "Perception": ("no-roll", 1),
}


def _reach_field(form: Form) -> QWidget:
    """Return the field that sets an attack's reach and its number of targets together."""

    def reach_name() -> str:
        """Return "Close" or "Ranged", or with no roll "Perception" (one target) or "Area"."""
        attack: VillainAttack = form.read()
        no_roll = "Area" if attack.targets > 1 else "Perception"
        return no_roll if attack.reach == "no-roll" else attack.reach.title()

    def set_reach(made: Choice) -> None:
        """Set the chosen reach, and with it the targets: 6 for Area, and otherwise 1."""
        reach, targets = _REACHES[made.value]
        form.apply("Change Reach", lambda attack: attack.but(reach=reach, targets=targets), "")

    return choice_by(
        form, Choice("Reach", [(each, each) for each in _REACHES]), reach_name, set_reach
    )


class _RescaleOffer(Banner):
    """A banner that offers to rescale the figures after the Scale or the kind has changed."""

    def __init__(self, form: Form) -> None:
        self._form = form
        # The villain as it was when its figures last suited its Scale and kind.
        self._basis: Villain = form.read()
        self._rescale = button("", self._accept, "small", name="Rescale the figures")
        super().__init__(
            "note", lambda: (self._rescale, button("Keep the figures", self._decline, "small"))
        )
        delete_with(self, self._rescale)
        form.watch(self._refresh)

    @property
    def _scale(self) -> int:
        """The Scale to offer: the villain's own if it was changed, or else its new kind's usual."""
        now: Villain = self._form.read()
        if now.scale != self._basis.scale:
            return now.scale
        return usual_scale(now.scale, self._basis.role, now.role)

    def _accept(self) -> None:
        """Rescale the figures, and hide the banner."""
        was = self._basis.scale
        scale = self._scale
        self._form.apply("Rescale", lambda now: conversion.rescaled(now.but(scale=was), scale), "")
        self._decline()

    def _decline(self) -> None:
        """Take the figures as right for the present Scale and kind, which hides the banner."""
        self._basis = self._form.read()
        self._refresh()

    def _refresh(self) -> None:
        """Show the offer while the figures are for another Scale. Editing a figure withdraws it."""
        now: Villain = self._form.read()
        if conversion.figures_of(now) != conversion.figures_of(self._basis):
            self._basis = now
        self._rescale.setText(f"Rescale to {self._scale}")
        kind = ROLE_NAMES[self._basis.role]
        stale = self._scale != self._basis.scale
        self.say(f"These figures are for a {kind} of Scale {self._basis.scale}." if stale else "")


class _Skills(Flow):
    """A stepper for each of a villain's skills, and a menu that adds another."""

    def __init__(self, form: Form) -> None:
        super().__init__(gap=10)
        self._form = form
        self._fields: dict[str, tuple[QWidget, Stepper]] = {}
        self._add = menu_button("+ Skill", self._fill_add_menu, "link")
        form.watch(self._refresh)

    def _set_skill(self, skill: str, value: int | None) -> None:
        """Set a skill's bonus, or remove the skill if `value` is None."""
        skills = dict(self._form.get("skills"))
        if value is None:
            skills.pop(skill, None)
        else:
            skills[skill] = value
        self._form.set("skills", skills, name_of(skill), f"skill {skill}")

    def _fill_add_menu(self, menu: QMenu) -> None:
        """Offer each skill that the villain lacks, with its Scale as the bonus."""
        for skill in rulebook().skills:
            if skill not in self._form.get("skills"):
                add_item(
                    menu, name_of(skill), partial(self._set_skill, skill, self._form.get("scale"))
                )

    def _make_field(self, skill: str) -> tuple[QWidget, Stepper]:
        """Return a box with a skill's name, stepper and remove button, and the stepper itself."""
        stepper = Stepper(name_of(skill), LOWEST, HIGHEST)
        stepper.valueChanged.connect(partial(self._set_skill, skill))
        remove = button(
            "×", partial(self._set_skill, skill, None), "link", name=f"Remove {name_of(skill)}"
        )
        return boxed(row(Text(name_of(skill)), stepper, remove, gap=4)), stepper

    def _refresh(self) -> None:
        """Show a field for each of the villain's skills, keeping those already made."""
        skills = self._form.get("skills")
        self._fields = {key: self._fields.get(key) or self._make_field(key) for key in skills}
        for key, (_, stepper) in self._fields.items():
            stepper.show_value(skills[key])
        self.hold(*(box for box, _ in self._fields.values()), self._add)


def _attack_fields(line: FormRow) -> QLayout:
    """Return the fields of one attack's row."""
    form = line.form
    effects = effects_in(core())
    if form.get("effect") not in dict(effects):
        effects.append((form.get("effect"), "Its own affliction"))
    bonus = form.number("bonus", "Bonus")
    form.watch(
        lambda: allow(bonus, "It makes no roll to hit" if form.get("reach") == "no-roll" else "")
    )
    figures = (
        _reach_field(form),
        bonus,
        form.number("rank", "Rank"),
        form.choice("effect", "Harm or affliction", effects),
        form.number("targets", "Targets"),
        form.choice(
            "also_leaves",
            "A hit also leaves",
            [(None, "Nothing else"), *condition_options().items()],
        ),
    )
    ticks = [form.tick(each, each.title()) for each in ("flurry", "piercing", "unreliable")]
    ticks.append(form.tick("includes_move", "Includes a move"))
    source = explain(
        form.choice("source", "Attack source", [(None, "Source not said"), *SOURCE_NAMES.items()]),
        "Dampen and Nullify stop a power, and Disarm takes a weapon. If it isn't said, you choose.",
    )
    box = column(
        row(
            (form.line("name", "Attack name"), 2),
            source,
            (form.line("note", "Attack note", "Note"), 3),
            line.remove,
        ),
        Flow(*(boxed(captioned(each)) for each in figures), gap=8),
        Flow(*ticks, gap=14),
        deed_fields(form),
        gap=4,
    )
    box.setContentsMargins(0, 0, 0, 8)
    return box


def _action_fields(line: FormRow) -> QLayout:
    """Return the fields of one row under Other actions."""
    name = line.form.line("name", "Action name")
    note = line.form.line("note", "Action note", "What it does")
    return column(row((name, 2), (note, 5), line.remove), deed_fields(line.form), gap=4)


def _parse_tags(text: str) -> tuple[str, ...]:
    """Return the tags in comma-separated text, without blanks or repeats."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


def villain_editor(
    form: Form, session: Session, party: list[Hero] | None = None, *, with_notes: bool = True
) -> QLayout:
    """Return a layout of the fields that edit a stat block, with its odds against a party.

    `party` is the heroes of the villain's fight, if it is in one. Without `with_notes`, the notes
    are left to a Story tab.
    """

    def new_attack() -> VillainAttack:
        """Return an attack whose bonus and rank are the villain's Scale."""
        villain: Villain = form.read()
        return VillainAttack(name="Attack", bonus=villain.scale, rank=villain.scale)

    tags = form.parsed(
        line_field("Tags", "With commas between", most=4_000), "tags", _parse_tags, ", ".join
    )
    who = row(
        (captioned(form.line("name", "Name")), 1),
        captioned(form.choice("role", "Kind", ROLE_NAMES.items())),
        captioned(form.number("scale", "Scale")),
    )
    identity = Card(
        "Who", who, row((captioned(form.line("faction", "Faction")), 1), (captioned(tags), 1))
    )
    numbers = [form.within("defences").number(each, name_of(each), "number") for each in DEFENCES]
    numbers.append(form.number("initiative", "Initiative", "number"))
    protection = explain(
        form.number("protection", "Protection"), "The part of Durability that Piercing ignores"
    )
    others = labelled(
        ("Cannot be", Chips.of(form, "cannot_be", "Condition", condition_options)),
        ("Takes no", Chips.of(form, "immune_to", "Kind of harm", lambda: HARM_NAMES)),
        ("Skills", _Skills(form)),
        protection,
        (
            "",
            explain(form.tick("insubstantial", "Insubstantial"), "Kinetic hits need Phase-Touch."),
        ),
    )
    return column(
        identity,
        _RescaleOffer(form),
        Card("Defences", Flow(*(StepperTile(each, 92) for each in numbers)), others, gap=8),
        PartyOdds(form, session, party),
        MovableListCard(
            "Attacks",
            form,
            "attacks",
            noun="attack",
            blank=new_attack,
            fields=_attack_fields,
            empty="Add one to roll it from here and in fights.",
        ),
        ListCard(
            "Other actions",
            form,
            "actions",
            noun="action",
            blank=lambda: OtherAction(name="Action"),
            fields=_action_fields,
            empty="Add anything that you describe and rule on yourself.",
        ),
        *([row(*notes_cards(form))] if with_notes else []),
    )
