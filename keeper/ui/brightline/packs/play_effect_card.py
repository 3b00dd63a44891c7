"""The form for what a power or an Edge does in play."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import PlayEffect, PlayEffectKind
from keeper.brightline.model.traits import DEFENCES, condition_options, enhanceable, name_of
from keeper.brightline.text.descriptions import HARM_NAMES
from keeper.ui.brightline.packs.form_parts import shown_while
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.form import Form, choice_by
from keeper.ui.widgets.layout import Card, Flow, boxed, captioned

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class _Kind(NamedTuple):
    """How the form offers one kind of play effect."""

    # It ends with the name of a core power or Edge, whose effect a new one starts as.
    label: str
    # The names of the effect's fields that the form shows for this kind.
    fields: tuple[str, ...] = ()


_SIZE = ("per_rank", "flat")
_KINDS: dict[PlayEffectKind, _Kind] = {
    "attack-bonus": _Kind("Offer a bonus to hit, like Sure Aim", _SIZE),
    "first-attack-bonus": _Kind("Add to a first attack, like Strike First", _SIZE),
    "trade-attack-for-rank": _Kind("Trade accuracy for rank, like Heavy Hitter", _SIZE),
    "trade-defence-for-attack": _Kind("Trade defence for accuracy, like All-Out", _SIZE),
    "check-bonus": _Kind("Offer a bonus to a check, like Camera Ready", (*_SIZE, "traits", "when")),
    "clear-dinged": _Kind("Clear Dinged once a scene, like Second Wind", (*_SIZE, "shine")),
    "reroll": _Kind("Reroll a failure once a scene, like Iron Will", ("defence",)),
    "heal": _Kind("Heal, like Healing", (*_SIZE, "shine")),
    "regenerate": _Kind("Regenerate", _SIZE),
    "immunity": _Kind("Keep hits off, like Immunity", ("harm",)),
    "conceal": _Kind("Go unseen, like Concealment", _SIZE),
    "opposed-check": _Kind(
        "Roll against someone, like Trip", ("traits", "against", "conditions", "result", "shine")
    ),
    "hold": _Kind("Hold someone safely, like Grab Hold"),
    "aid": _Kind("Aid an ally, like Teamwork", (*_SIZE, "gives", "everyone", "shine")),
    "end-condition": _Kind("End an ally's condition, like Born Leader", ("conditions", "shine")),
    "interpose": _Kind("Take a hit for an ally, like Interpose"),
    "never-surprised": _Kind("Act in an ambush, like Danger Sense"),
    "takedown": _Kind("Go on to another Mook, like Takedown"),
    "helper": _Kind("Bring a helper or make a thing, like Summon", (*_SIZE, "helper", "shine")),
    "field": _Kind("Make powers take a check, like Dampen", (*_SIZE, "defence")),
    "invent": _Kind("Build a power for a scene, like Inventor", (*_SIZE, "traits")),
    "favour": _Kind("Give uses each session, like Benefactor", _SIZE),
    "pool": _Kind("Pay for loadouts, like Variable", _SIZE),
    "equipment": _Kind("Pay for gear, like Equipment", _SIZE),
}
_ONLY_FOR_POWERS = ("field", "pool")


def _starting_effect(does: PlayEffectKind | None) -> PlayEffect | None:
    """Return the effect of the core entry that this kind's label names, or None for no kind."""
    if does is None:
        return None
    example = _KINDS[does].label.rpartition("like ")[2]
    rules = {each.name: each for each in (*core().powers.values(), *core().edges.values())}
    return rules[example].play_effect


def _effect_fields(effect: Form) -> dict[str, QWidget]:
    """Return a widget for every field that a play effect can have, by the field's name."""

    def trait_options() -> dict[str, str]:
        return {each: name_of(each) for each in enhanceable()}

    defences = [(None, "Any"), *((each, name_of(each)) for each in DEFENCES)]
    results = [
        (None, "The conditions"),
        ("opening", "They count for your next attack"),
        ("disarm", "They drop something"),
    ]
    aids = [
        (None, "Choose…"),
        ("check", "Adds to a check"),
        ("check-or-attack", "Adds to a check or an attack"),
        ("cover", "Gives cover"),
    ]
    helpers = [
        (None, "Choose…"),
        ("ally", "An ally"),
        ("copy", "Copies of you"),
        ("object", "A thing"),
    ]
    plain: dict[str, QWidget] = {
        "per_rank": effect.number("per_rank", "Size, a rank"),
        "flat": effect.number("flat", "Size, once"),
        "shine": effect.number("shine", "Costs Shine"),
        "defence": effect.choice("defence", "Defence", defences),
        "result": effect.choice("result", "Winning gives", results),
        "gives": effect.choice("gives", "Aid", aids),
        "helper": effect.choice("helper", "Brings", helpers),
        "harm": effect.choice(
            "harm", "Keeps off", [(None, "What the player names"), *HARM_NAMES.items()]
        ),
        "when": effect.line("when", "When", "on camera"),
    }
    chips = {
        "traits": ("Rolls", Chips.of(effect, "traits", "Trait", trait_options)),
        "against": ("Against their", Chips.of(effect, "against", "Their trait", trait_options)),
        "conditions": (
            "Conditions",
            Chips.of(effect, "conditions", "Condition", condition_options),
        ),
    }
    return {
        **{name: boxed(captioned(field)) for name, field in plain.items()},
        **{name: boxed(captioned(field, caption)) for name, (caption, field) in chips.items()},
        "everyone": effect.tick("everyone", "Every ally"),
    }


def play_effect_card(form: Form, *, of_a_power: bool) -> Card:
    """Return the card that chooses what an entry does in play, with that kind's fields.

    `of_a_power` adds the kinds that an Edge can't have: a field and a pool.
    """
    effect = form.within("play_effect", PlayEffect(does="attack-bonus", flat=1))
    kinds = [
        (key, e.label) for key, e in _KINDS.items() if of_a_power or key not in _ONLY_FOR_POWERS
    ]
    does = choice_by(
        form,
        Choice("In play", [(None, "Nothing"), *kinds]),
        lambda: effect.get("does") if form.get("play_effect") else None,
        lambda made: form.set("play_effect", _starting_effect(made.value), "In play"),
    )

    def matters(field: str) -> bool:
        """Return whether the chosen kind of effect uses this field."""
        return does.value is not None and field in _KINDS[does.value].fields

    fields = [
        shown_while(form, partial(matters, name), each)
        for name, each in _effect_fields(effect).items()
    ]
    start = shown_while(
        form, lambda: does.value, captioned(effect.number("from_rank", "From rank"))
    )
    return Card("In play", does, Flow(*fields, start, gap=8))
