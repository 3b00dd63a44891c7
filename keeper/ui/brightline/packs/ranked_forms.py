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


def _named(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(each, name_of(each)) for each in keys]


def _bonus_fields(line: FormRow, *, of_a_power: bool) -> QLayout:
    form = line.form
    numbers = _named(tuple(traits())) + ([(CHOSEN, "One the player names")] if of_a_power else [])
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
    form = line.form

    def ends() -> bool:
        return bool(form.get("does") == "end-condition")

    condition = form.choice(
        "condition", "Condition", [(None, "Choose…"), *condition_options().items()]
    )
    fields = Flow(
        boxed(captioned(form.choice("rest", "At", REST_NAMES.items()))),
        boxed(captioned(form.choice("does", "Effect", _AT_REST.items()))),
        shown_while(form, ends, captioned(condition)),
        *(
            shown_while(form, lambda: not ends(), captioned(form.number(f, n)))
            for f, n in (("per_rank", "A rank"), ("flat", "Once"))
        ),
        gap=8,
    )
    return row((fields, 1), line.remove)


def _ranked_cards(form: Form, *, of_a_power: bool) -> list[Part]:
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


def _price(form: Form) -> list[QWidget]:
    return [
        form.number("cost", "Points a rank"),
        form.number("min_rank", "Lowest rank"),
        form.number("max_rank", "Highest rank"),
    ]


def _rung(form: Form, at: int) -> QWidget:
    def read() -> tuple[str, ...]:
        rungs: tuple[tuple[str, ...], ...] = form.get("ladder")
        return rungs[at] if at < len(rungs) else ()

    def write(conditions: list[str]) -> None:
        def edit(affliction: Affliction) -> Affliction:
            below, above = affliction.ladder[:at], affliction.ladder[at + 1 :]
            if not conditions and (above or not below):
                raise KeeperError("A rung can't be empty. Add its new condition first.")
            return affliction.but(ladder=[each for each in (*below, conditions, *above) if each])

        form.apply("Change the ladder", edit, "")

    chips = Chips(form, "Condition", condition_options, read, write, name=f"Add to rung {at + 1}")
    return shown_while(
        form,
        lambda: at <= len(form.get("ladder")),
        labelled((f"Fails by {counted(at + 1, 'Step')}", chips)),
    )


def _attack_card(form: Form) -> Card:
    def kind() -> str | None:
        attack: Effect | None = form.get("attack")
        return (attack.harm or "affliction") if attack else None

    def set_kind(made: Choice) -> None:
        effect = (
            Effect(affliction=_NEW_AFFLICTION)
            if made.value == "affliction"
            else made.value and Effect(harm=made.value)
        )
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
        boxed(captioned(choice_by(form, Choice("Attack", kinds), kind, set_kind))),
        shown_while(form, kind, captioned(form.number("targets", "Targets"))),
        shown_while(
            form,
            lambda: kind() == "affliction",
            captioned(affliction.choice("resisted_with", "Resisted with", _named(DEFENCES))),
        ),
        gap=8,
    )
    ladder = column(*(_rung(affliction, at) for at in range(MOST_RUNGS)), gap=3)
    return Card("Attack", fields, shown_while(form, lambda: kind() == "affliction", ladder), gap=6)


def _check_card(form: Form) -> Card:
    check = form.within("check", PowerCheck())
    ability = choice_by(
        form,
        Choice(
            "Rolls", [(None, "No check"), *((e, f"Its rank + {name_of(e)}") for e in ABILITIES)]
        ),
        lambda: form.get("check") and check.get("ability"),
        lambda made: form.set(
            "check", made.value and check.read().but(ability=made.value), "its check"
        ),
    )

    def steps(text: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, text.split(";"))))

    more = labelled(
        check.line("against", "Against 10 +", "their Nerve"),
        check.choice(
            "reads",
            "With a target, it reads",
            [
                (None, "Nothing"),
                *_named(DEFENCES),
                (THEIR_POWER, "The rank of a power, which it stops"),
            ],
        ),
        check.parsed(
            line_field("Steps give", "Up to three, with semicolons", most=250),
            "steps",
            steps,
            "; ".join,
        ),
    )
    return Card(
        "A check, like Mind Read", ability, shown_while(form, lambda: form.get("check"), more)
    )


def _rank_note_fields(line: FormRow) -> QLayout:
    text = line.form.line("text", "Rank note", "{rank} is its rank, and {doubled} is 1, 2, 4…")
    return row(Text("From rank"), line.form.number("rank", "From rank"), (text, 1), line.remove)


def _dc_card(form: Form) -> Card:
    dc = form.within("dc", ShownDc())
    trait = choice_by(
        form,
        Choice("Others roll", [(None, "No check"), *_named(enhanceable())]),
        lambda: form.get("dc") and dc.get("trait"),
        lambda made: form.set("dc", made.value and dc.read().but(trait=made.value), "its DC"),
    )
    size = captioned(dc.number("per_rank", "DC 10 + this much a rank"))
    return Card("A DC, like Concealment's", trait, shown_while(form, lambda: form.get("dc"), size))


def power_form(form: Form) -> list[Part]:
    how = (
        form.choice("action", "Action", titled(ActionCost)),
        form.choice("range", "Range", titled(Range)),
        form.choice("duration", "Duration", titled(Duration)),
    )
    counts_as = Chips.of(form, "properties", "Sort of power", lambda: PROPERTY_NAMES)
    use = Card(
        "Cost and use",
        side_by_side(*_price(form), *how),
        form.tick("switch", "It has an Active switch"),
        labelled(
            ("Also takes Boosts for", counts_as),
            ("While on, its owner is", Chips.of(form, "while_on", "Condition", condition_options)),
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
    cost = Card("Cost", side_by_side(*_price(form)))
    return [words_card(form), cost, *_ranked_cards(form, of_a_power=False)]
