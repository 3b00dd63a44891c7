"""A form for each kind of entry."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from keeper.brightline.catalog import core
from keeper.brightline.effects import (
    CHOSEN,
    Affliction,
    Aftermath,
    Bonus,
    Effect,
    Knack,
    PowerCheck,
    RestEffect,
)
from keeper.brightline.pack import Action, Duration, Range
from keeper.brightline.rule_words import ENDING_NAMES, PROPERTY_NAMES
from keeper.brightline.traits import (
    ABILITIES,
    DEFENCES,
    REST_NAMES,
    condition_options,
    name_of,
    traits,
)
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.ui.common.chips import Chips
from keeper.ui.common.fields import Choice, line_field
from keeper.ui.common.form import Form
from keeper.ui.common.layout import Card, Flow, Part, boxed, captioned, column, labelled, row
from keeper.ui.common.rows import FormRow, ListCard
from keeper.ui.common.widgets import show_if

MOST_RUNGS = 4
_KNACKS = {
    None: "Nothing",
    "attack-bonus": "Offer a bonus to hit, like Sure Aim",
    "first-attack-bonus": "Offer a bonus to a first attack, like Strike First",
    "trade-attack-for-rank": "Trade accuracy for rank, like Heavy Hitter",
    "trade-defence-for-attack": "Trade defence for accuracy, like All-Out",
    "clear-dinged": "Clear Dinged once a scene, like Second Wind",
    "reroll": "Reroll a failure once a scene, like Iron Will",
    "heal": "Heal, like Healing",
    "regenerate": "Regenerate",
}
_AT_REST = {
    "gain-shine": "Gain Shine",
    "clear-dinged": "Clear Dinged",
    "end-condition": "End a condition",
}
_NEW_AFFLICTION = Affliction(resisted_with="vigor", ladder=(("hindered",),))


def _titled(literal: object) -> list[tuple[str, str]]:
    return [(each, each.title()) for each in get_args(literal)]


def _named(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(each, name_of(each)) for each in keys]


def _side_by_side(*fields: QWidget) -> Flow:
    return Flow(*(boxed(captioned(each)) for each in fields), gap=8)


def _shown_while(form: Form, wanted: Callable[[], object], layout: QLayout | QWidget) -> QWidget:
    made = layout if isinstance(layout, QWidget) else boxed(layout)
    form.watch(lambda: show_if(made, bool(wanted())))
    return made


def _choice_by(
    form: Form, made: Choice, read: Callable[[], object], write: Callable[[Choice], object]
) -> Choice:
    """For a choice that stands for more than one field."""
    form.watch(lambda: made.show_value(read()))
    made.currentIndexChanged.connect(lambda: write(made))
    return made


def words_card(form: Form) -> Card:
    return Card(
        "Words",
        labelled(
            form.line("name", "Name"),
            form.line("summary", "Summary", "A few words, for lists and the printed sheet"),
            form.text("description", "Description", lines=3),
            form.line("reminder", "Reminder", "What only the table can rule on"),
        ),
    )


def _bonus_fields(line: FormRow, *, of_a_power: bool) -> QLayout:
    form = line.form
    numbers = _named(tuple(traits())) + [(CHOSEN, "One the player names")] * of_a_power
    fields = _side_by_side(
        form.choice("to", "Adds to", numbers),
        form.number("per_rank", "A rank"),
        form.number("flat", "Once"),
    )
    pierceable = _shown_while(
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
        _shown_while(form, ends, captioned(condition)),
        *(
            _shown_while(form, lambda: not ends(), captioned(form.number(f, n)))
            for f, n in (("per_rank", "A rank"), ("flat", "Once"))
        ),
        gap=8,
    )
    return row((fields, 1), line.remove)


def _core_knack(does: str | None) -> Knack | None:
    """It starts as strong as the core entry that it is like."""
    rules = (*core().powers.values(), *core().edges.values())
    return next((each.knack for each in rules if each.knack and each.knack.does == does), None)


def _knack_card(form: Form, *, of_a_power: bool) -> Card:
    blank = Knack(does="attack-bonus", flat=1)
    knack = form.within("knack", blank)
    does = _choice_by(
        form,
        Choice("In play", [each for each in _KNACKS.items() if of_a_power or each[0] != "heal"]),
        lambda: form.get("knack") and knack.get("does"),
        lambda made: form.set("knack", _core_knack(made.value), "In play"),
    )
    size = _side_by_side(
        knack.number("per_rank", "Size, a rank"), knack.number("flat", "Size, once")
    )
    rerolls = captioned(knack.choice("defence", "Rerolls", [(None, "Any roll"), *_named(DEFENCES)]))
    return Card(
        "In play",
        does,
        _shown_while(form, lambda: does.value not in (None, "reroll"), size),
        _shown_while(form, lambda: does.value == "reroll", rerolls),
    )


def _ranked_cards(form: Form, *, of_a_power: bool) -> list[Part]:
    return [
        ListCard(
            "Bonuses",
            form,
            "bonuses",
            "bonus",
            lambda: Bonus(to="durability", per_rank=1),
            partial(_bonus_fields, of_a_power=of_a_power),
            "It adds to no number on the sheet.",
        ),
        ListCard(
            "At a rest",
            form,
            "rest_effects",
            "rest effect",
            lambda: RestEffect(flat=1),
            _rest_fields,
            "It does nothing at a rest.",
        ),
        _knack_card(form, of_a_power=of_a_power),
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

    chips = Chips(form, "Condition", condition_options, read, write, f"Add to rung {at + 1}")
    return _shown_while(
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
        boxed(captioned(_choice_by(form, Choice("Attack", kinds), kind, set_kind))),
        _shown_while(form, kind, captioned(form.number("targets", "Targets"))),
        _shown_while(
            form,
            lambda: kind() == "affliction",
            captioned(affliction.choice("resisted_with", "Resisted with", _named(DEFENCES))),
        ),
        gap=8,
    )
    ladder = column(*(_rung(affliction, at) for at in range(MOST_RUNGS)), gap=3)
    return Card("Attack", fields, _shown_while(form, lambda: kind() == "affliction", ladder), gap=6)


def _check_card(form: Form) -> Card:
    check = form.within("check", PowerCheck())
    ability = _choice_by(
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
        check.parsed(
            line_field("Steps give", "Up to three, with semicolons", most=250),
            "steps",
            steps,
            "; ".join,
        ),
    )
    return Card(
        "A check, like Mind Read", ability, _shown_while(form, lambda: form.get("check"), more)
    )


def power_form(form: Form) -> list[Part]:
    how = (
        form.choice("action", "Action", _titled(Action)),
        form.choice("range", "Range", _titled(Range)),
        form.choice("duration", "Duration", _titled(Duration)),
    )
    counts_as = Chips.of(form, "properties", "Sort of power", lambda: PROPERTY_NAMES)
    use = Card(
        "Cost and use",
        _side_by_side(*_price(form), *how),
        form.tick("switch", "It has an Active switch"),
        labelled(("Also takes Boosts for", counts_as)),
        gap=6,
    )
    return [
        words_card(form),
        use,
        _attack_card(form),
        *_ranked_cards(form, of_a_power=True),
        _check_card(form),
    ]


def edge_form(form: Form) -> list[Part]:
    cost = Card("Cost", _side_by_side(*_price(form)))
    return [words_card(form), cost, *_ranked_cards(form, of_a_power=False)]


def modifier_form(form: Form, others: Callable[[], Mapping[str, str]]) -> list[Part]:
    """`others` names the Boosts and Limits that it can exclude or need."""
    ranges = _titled(Range)[:3]
    leaves = form.within("leaves", Aftermath(condition="rattled"))
    condition = _choice_by(
        form,
        Choice(
            "Leaves its user",
            [(None, "As they were"), *(e for e in condition_options().items() if e[0] != "dinged")],
        ),
        lambda: form.get("leaves") and leaves.get("condition"),
        lambda made: form.set(
            "leaves", made.value and leaves.read().but(condition=made.value), "what it leaves"
        ),
    )
    until = _shown_while(
        form,
        partial(form.get, "leaves"),
        captioned(leaves.choice("until", "Until", ENDING_NAMES.items())),
    )
    who = labelled(
        ("Only for", Chips.of(form, "listed_for", "Sort of power", lambda: PROPERTY_NAMES)),
        ("Can't go with", Chips.of(form, "excludes", "Opposite", others)),
        ("Needs", Chips.of(form, "needs", "Another", others)),
        form.choice("needs_range", "The power must be", [(None, "Of any range"), *ranges]),
    )
    does = _side_by_side(
        form.choice("sets_range", "Makes it", [(None, "No different"), *ranges]),
        form.number("attack_bonus", "To hit"),
        form.number("targets", "Targets"),
        form.number("flurry", "Flurry ranks"),
        form.number("fails_on", "Fails on a d20 up to"),
    )
    ticks = Flow(
        form.tick("no_roll", "No roll to hit"),
        form.tick("piercing", "Pierces"),
        form.tick("fades", "Fades with use"),
        gap=12,
    )
    price = _side_by_side(
        form.number("cost", "Points"),
        form.choice("per", "Counted", (("rank", "Each rank"), ("once", "Once"))),
    )
    return [
        words_card(form),
        Card("Cost", price),
        Card("Who may take it", who),
        Card("What it does", does, ticks, Flow(boxed(captioned(condition)), until, gap=8), gap=8),
    ]
