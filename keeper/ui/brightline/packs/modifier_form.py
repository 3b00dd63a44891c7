"""The form for a Boost or a Limit."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from keeper.brightline.model.effects import (
    ActionCost,
    Aftermath,
)
from keeper.brightline.model.pack import Range
from keeper.brightline.model.traits import (
    condition_options,
)
from keeper.brightline.text.descriptions import ENDING_NAMES, FEATURE_NAMES, PROPERTY_NAMES
from keeper.ui.brightline.packs.form_parts import (
    optional_part_choice,
    shown_while,
    side_by_side,
    titled,
    words_card,
)
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Flow, Part, boxed, captioned, labelled


def modifier_form(form: Form, others: Callable[[], Mapping[str, str]]) -> list[Part]:
    """Return the cards that edit a Boost or a Limit.

    `others` gives the names, by reference, of the Boosts and Limits that it can exclude or need.
    """
    ranges = [(key, name) for key, name in titled(Range) if key != "personal"]
    leaves = form.within("leaves", Aftermath(condition="rattled"))
    conditions = [(key, name) for key, name in condition_options().items() if key != "dinged"]
    condition = optional_part_choice(
        form,
        "leaves",
        leaves,
        "condition",
        Choice("Leaves its user", [(None, "As they were"), *conditions]),
        noun="what it leaves",
    )
    until = shown_while(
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
    does = side_by_side(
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
    in_play = labelled(
        (
            "Also",
            Chips.of(
                form, "features", "Feature", lambda: {str(k): v for k, v in FEATURE_NAMES.items()}
            ),
        ),
        ("While on, its owner is", Chips.of(form, "while_on", "Condition", condition_options)),
        form.choice(
            "target_must_be", "The target must be", [(None, "Anyone"), *condition_options().items()]
        ),
        form.number("reach", "Reach in squares (0: as usual)"),
        form.choice(
            "sets_action", "A move to start becomes", [(None, "No different"), *titled(ActionCost)]
        ),
    )
    price = side_by_side(
        form.number("cost", "Points"),
        form.choice("per", "Counted", (("rank", "Each rank"), ("once", "Once"))),
    )
    return [
        words_card(form),
        Card("Cost", price),
        Card("Who may take it", who),
        Card(
            "What it does",
            does,
            ticks,
            Flow(boxed(captioned(condition)), until, gap=8),
            in_play,
            gap=8,
        ),
    ]
