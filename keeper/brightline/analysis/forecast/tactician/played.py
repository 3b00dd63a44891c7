"""Which kinds of action, effect and feature each tactics plays."""

from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.model.effects import Feature, PlayEffectKind
from keeper.brightline.play import actions
from keeper.brightline.play.action_parts import BaseAction


class Played(NamedTuple):
    """All that one tactics takes into account."""

    # The kinds of action whose offers it weighs, besides attacks. UseEffect stands for `effects`.
    actions: tuple[type[BaseAction], ...]
    effects: frozenset[PlayEffectKind]
    # The features of Boosts and Limits.
    features: frozenset[Feature]
    # Whether a stat block's moments and helpers come, and Dazzled and Concealment limit targets.
    whole_scene: bool


_SIMPLE = Played(
    actions=(actions.UseEffect,),
    effects=frozenset({"first-attack-bonus", "clear-dinged", "regenerate", "takedown", "immunity"}),
    features=frozenset(
        {
            "phase",
            "shake-off",
            "hit-on-failure",
            "resist-on-failure",
            "on-until-down",
            "on-when-down",
            "always-on",
        }
    ),
    whole_scene=False,
)
_SENSIBLE = Played(
    actions=(
        actions.UseEffect,
        actions.TakeOtherAction,
        actions.SwitchOn,
        actions.RestorePower,
        actions.ShakeAlly,
        actions.ShakeOff,
        actions.GetUp,
        actions.BreakFree,
    ),
    effects=_SIMPLE.effects
    | {
        "aid",
        "attack-bonus",
        "conceal",
        "end-condition",
        "heal",
        "helper",
        "interpose",
        "reroll",
        "trade-attack-for-rank",
        "trade-defence-for-attack",
    },
    features=_SIMPLE.features
    | {"attack-again", "resist-again", "linger", "stack", "spread", "lasting"},
    whole_scene=True,
)
PLAYED: dict[Tactics, Played] = {"sensible": _SENSIBLE, "spread": _SIMPLE, "focus": _SIMPLE}
