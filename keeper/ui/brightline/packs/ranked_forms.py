"""The forms for a power and an Edge."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.effects import (
    CHOSEN,
    THEIR_POWER,
    ActionCost,
    Affliction,
    Bonus,
    Effect,
    PowerCheck,
    RankNote,
    RestEffect,
    ShownDc,
)
from keeper.brightline.model.pack import Duration, Range
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    REST_NAMES,
    condition_options,
    enhanceable,
    name_of,
    traits,
)
from keeper.brightline.text.descriptions import PROPERTY_NAMES
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.ui.brightline.packs.form_parts import (
    optional_part_choice,
    shown_while,
    side_by_side,
    titled,
    words_card,
)
from keeper.ui.brightline.packs.play_effect_card import play_effect_card
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.fields import Choice, line_field
from keeper.ui.widgets.form import Form, choice_by
from keeper.ui.widgets.layout import Card, Flow, Part, boxed, captioned, column, labelled, row
from keeper.ui.widgets.rows import FormRow, ListCard

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget

MOST_RUNGS = 4
_AT_REST = {
    "gain-shine": "Gain Shine",
    "clear-dinged": "Clear Dinged",
    "end-condition": "End a condition",
}
_NEW_AFFLICTION = Affliction(resisted_with="vigor", ladder=(("hindered",),))


def _trait_options(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return these traits as options, each labelled with its name."""
    return [(each, name_of(each)) for each in keys]


def _bonus_fields(line: FormRow, *, of_a_power: bool) -> QLayout:
    """Return the fields of one bonus's row. A power's may add to a trait of the player's choice."""
    form = line.form
    numbers = _trait_options(tuple(traits())) + (
        [(CHOSEN, "One the player names")] if of_a_power else []
    )
    fields = side_by_side(
        form.choice("to", "Adds to", numbers),
        form.number("per_rank", "A rank"),
        form.number("flat", "Once"),
    )
    pierceable = shown_while(
        form, lambda: form.get("to") == "durability", form.tick("pierceable", "Piercing ignores it")
    )
    return row((column(fields, pierceable, gap=3), 1), line.remove)


def _rest_fields(line: FormRow) -> QLayout:
    """Return the fields of one row under "At a rest"."""
    form = line.form

    def ends_a_condition() -> bool:
        return bool(form.get("does") == "end-condition")

    def has_amount() -> bool:
        """Return whether the effect needs a number, as all do but ending a condition."""
        return not ends_a_condition()

    condition = form.choice(
        "condition", "Condition", [(None, "Choose…"), *condition_options().items()]
    )
    fields = Flow(
        boxed(captioned(form.choice("rest", "At", REST_NAMES.items()))),
        boxed(captioned(form.choice("does", "Effect", _AT_REST.items()))),
        shown_while(form, ends_a_condition, captioned(condition)),
        shown_while(form, has_amount, captioned(form.number("per_rank", "A rank"))),
        shown_while(form, has_amount, captioned(form.number("flat", "Once"))),
        gap=8,
    )
    return row((fields, 1), line.remove)


def _ranked_cards(form: Form, *, of_a_power: bool) -> list[Part]:
    """Return the cards that powers and Edges share: bonuses, rest effects and play effect."""
    return [
        ListCard(
            "Bonuses",
            form,
            "bonuses",
            noun="bonus",
            blank=lambda: Bonus(to="durability", per_rank=1),
            fields=partial(_bonus_fields, of_a_power=of_a_power),
            empty="It adds to no number on the sheet.",
        ),
        ListCard(
            "At a rest",
            form,
            "rest_effects",
            noun="rest effect",
            blank=lambda: RestEffect(flat=1),
            fields=_rest_fields,
            empty="It does nothing at a rest.",
        ),
        play_effect_card(form, of_a_power=of_a_power),
    ]


def _price_fields(form: Form) -> list[QWidget]:
    """Return the fields for an entry's cost a rank, and its lowest and highest ranks."""
    return [
        form.number("cost", "Points a rank"),
        form.number("min_rank", "Lowest rank"),
        form.number("max_rank", "Highest rank"),
    ]


def _rung_field(form: Form, at: int) -> QWidget:
    """Return the field for the conditions on one rung of an affliction's ladder.

    `at` counts from 0. The field is hidden until every rung below it is filled.
    """

    def read_conditions() -> tuple[str, ...]:
        rungs: tuple[tuple[str, ...], ...] = form.get("ladder")
        return rungs[at] if at < len(rungs) else ()

    def write_conditions(conditions: list[str]) -> None:
        def with_rung(affliction: Affliction) -> Affliction:
            """Return the affliction with this rung changed, or removed if it has been emptied.

            Raise KeeperError if an emptied rung is the only one, or has another above it.
            """
            below = affliction.ladder[:at]
            above = affliction.ladder[at + 1 :]
            if not conditions and (above or not below):
                raise KeeperError("A rung can't be empty. Add its new condition first.")
            return affliction.but(ladder=[each for each in (*below, conditions, *above) if each])

        form.apply("Change the ladder", with_rung, "")

    chips = Chips(
        form,
        "Condition",
        condition_options,
        read_conditions,
        write_conditions,
        name=f"Add to rung {at + 1}",
    )
    return shown_while(
        form,
        lambda: at <= len(form.get("ladder")),
        labelled((f"Fails by {counted(at + 1, 'Step')}", chips)),
    )


def _attack_card(form: Form) -> Card:
    """Return the card that makes a power an attack, with its harm or its affliction."""

    def attack_kind() -> str | None:
        """Return the attack's kind of harm, or "affliction", or None if it is no attack."""
        attack: Effect | None = form.get("attack")
        return (attack.harm or "affliction") if attack else None

    def set_kind(made: Choice) -> None:
        """Make the power the chosen kind of attack. A Personal power becomes Ranged."""
        effect = None
        if made.value == "affliction":
            effect = Effect(affliction=_NEW_AFFLICTION)
        elif made.value:
            effect = Effect(harm=made.value)
        reach = "ranged" if effect and form.get("range") == "personal" else form.get("range")
        form.apply("Change the attack", lambda rule: rule.but(attack=effect, range=reach), "")

    kinds = [
        (None, "Not an attack"),
        *((e, f"{e.title()} harm") for e in ("kinetic", "energy", "mental")),
        ("affliction", "Its own affliction"),
    ]
    affliction = form.within("attack", Effect(affliction=_NEW_AFFLICTION)).within(
        "affliction", _NEW_AFFLICTION
    )
    fields = Flow(
        boxed(captioned(choice_by(form, Choice("Attack", kinds), attack_kind, set_kind))),
        shown_while(form, attack_kind, captioned(form.number("targets", "Targets"))),
        shown_while(
            form,
            lambda: attack_kind() == "affliction",
            captioned(
                affliction.choice("resisted_with", "Resisted with", _trait_options(DEFENCES))
            ),
        ),
        gap=8,
    )
    ladder = column(*(_rung_field(affliction, at) for at in range(MOST_RUNGS)), gap=3)
    return Card(
        "Attack", fields, shown_while(form, lambda: attack_kind() == "affliction", ladder), gap=6
    )


def _check_card(form: Form) -> Card:
    """Return the card for a check that a power's user rolls, as with Mind Read."""
    check = form.within("check", PowerCheck())
    abilities = [(each, f"Its rank + {name_of(each)}") for each in ABILITIES]
    ability = optional_part_choice(
        form,
        "check",
        check,
        "ability",
        Choice("Rolls", [(None, "No check"), *abilities]),
        noun="its check",
    )

    def parse_steps(text: str) -> tuple[str, ...]:
        """Return what each Step gives, from text with semicolons between them."""
        return tuple(filter(None, map(str.strip, text.split(";"))))

    more = labelled(
        check.line("against", "Against 10 +", "their Nerve"),
        check.choice(
            "reads",
            "With a target, it reads",
            [
                (None, "Nothing"),
                *_trait_options(DEFENCES),
                (THEIR_POWER, "The rank of a power, which it stops"),
            ],
        ),
        check.parsed(
            line_field("Steps give", "Up to three, with semicolons", most=250),
            "steps",
            parse_steps,
            "; ".join,
        ),
    )
    return Card(
        "A check, like Mind Read", ability, shown_while(form, lambda: form.get("check"), more)
    )


def _rank_note_fields(line: FormRow) -> QLayout:
    """Return the fields of one row under "What its rank gives"."""
    text = line.form.line("text", "Rank note", "{rank} is its rank, and {doubled} is 1, 2, 4…")
    return row(Text("From rank"), line.form.number("rank", "From rank"), (text, 1), line.remove)


def _dc_card(form: Form) -> Card:
    """Return the card for a DC that others roll against, as with Concealment."""
    dc = form.within("dc", ShownDc())
    rolled = Choice("Others roll", [(None, "No check"), *_trait_options(enhanceable())])
    trait = optional_part_choice(form, "dc", dc, "trait", rolled, noun="its DC")
    size = captioned(dc.number("per_rank", "DC 10 + this much a rank"))
    return Card("A DC, like Concealment's", trait, shown_while(form, lambda: form.get("dc"), size))


def power_form(form: Form) -> list[Part]:
    """Return the cards that edit a power."""
    how = (
        form.choice("action", "Action", titled(ActionCost)),
        form.choice("range", "Range", titled(Range)),
        form.choice("duration", "Duration", titled(Duration)),
    )
    doubled = [(None, "Nothing"), ("move", "A move"), ("reach", "Close reach")]
    counts_as = Chips.of(form, "properties", "Sort of power", lambda: PROPERTY_NAMES)
    use = Card(
        "Cost and use",
        side_by_side(*_price_fields(form), *how),
        form.tick("switch", "It has an Active switch"),
        form.tick("last_rung_lasts", "Its last rung outlasts the scene"),
        labelled(
            ("Also takes Boosts for", counts_as),
            ("While on, its owner is", Chips.of(form, "while_on", "Condition", condition_options)),
        ),
        side_by_side(
            form.choice("doubles", "On a board, each rank doubles", doubled),
            form.number("adds_to_move", "Squares a rank added to a move"),
        ),
        gap=6,
    )
    return [
        words_card(form),
        use,
        _attack_card(form),
        *_ranked_cards(form, of_a_power=True),
        _check_card(form),
        _dc_card(form),
        ListCard(
            "What its rank gives",
            form,
            "at_rank",
            noun="rank note",
            blank=RankNote,
            fields=_rank_note_fields,
            empty="The sheet shows the highest note that the power's rank has reached.",
        ),
    ]


def edge_form(form: Form) -> list[Part]:
    """Return the cards that edit an Edge."""
    cost = Card("Cost", side_by_side(*_price_fields(form)))
    return [words_card(form), cost, *_ranked_cards(form, of_a_power=False)]
