"""Inventor: pass a check to have any power, as a Gadget, until the scene ends."""

from keeper.brightline.model.choices import Power
from keeper.brightline.model.pack import PowerRule
from keeper.brightline.play.actions import Invent
from keeper.brightline.play.checks import best_check
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.offers import Inputs, Option
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene_powers import grant, take_away

_INPUTS = Inputs(number="Rank", rolls=True, number_field="rank", option_field="invention")


def _difficulty(use: EffectUse, rule: PowerRule, rank: int) -> int:
    """Return the Difficulty of inventing that power at that rank."""
    return use.active.size + rule.cost * rank


def _options(use: EffectUse, action: Invent) -> list[Option]:
    """Return every power, as an option with its Difficulty at the chosen rank."""
    options = []
    for ref, rule in use.user.catalog.powers.items():
        label = f"{rule.name}, Difficulty {_difficulty(use, rule, action.rank)}"
        why_not = f"Rank {rule.max_rank} at most" if action.rank > rule.max_rank else ""
        options.append(Option(ref, label, why_not, rule.name))
    return options


def _is_invention(power: Power) -> bool:
    """Return whether a power is a Gadget for the scene that nobody lent."""
    return power.paid_by == "scene" and "gadget" in power.limits and not power.loan


def _invent(play: Progress, use: EffectUse, action: Invent) -> Playing[None]:
    """Roll to invent the chosen power. On a success, it replaces the hero's last invention."""
    assert action.invention
    rule = use.user.catalog.powers[action.invention]
    check = best_check(use.user, use.active.effect.traits).plus(*action.modifiers.terms)
    check = check._replace(
        name=f"{check.name}, to invent {rule.name} {action.rank}",
        difficulty=_difficulty(use, rule, action.rank),
    )
    if (yield from use.roll_check(play, action.actor, check)).succeeded:
        made = Power(
            power=action.invention,
            rank=action.rank,
            limits=("gadget",),
            paid_by="scene",
            active=not rule.while_on,
        )
        for old in take_away(play, action.actor, _is_invention):
            story = f"{use.user.name} takes {old.name} apart, to make room for the new invention"
            play.tell(ActionTaken(use.user.participant, old.name, story=story))
        grant(play, action.actor, made, ())


RULES = EffectRules(
    "invent",
    Usable(
        _invent,
        Invent,
        verb=lambda active: "Invent",
        inputs=lambda active, targets: _INPUTS,
        options=_options,
    ),
)
