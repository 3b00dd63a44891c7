"""Dampen: those caught in its field must pass a check before a power of theirs can work."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import MOST_RANK, Timed
from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.checks import Check, plain_check
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import EVERYONE, Inputs
from keeper.brightline.play.progress import Progress


def checks_required(fighter: Fighter, index: int | None, attack: Attack | None) -> list[Check]:
    """Return the checks that fields call for before that power, or a stat block's attack, works.

    There is one for each Dampen field that the fighter is in. An Inborn power needs none, and nor
    does an `attack` that is a weapon or natural.
    """
    if attack and not attack.may_be("power"):
        return []
    fields = fighter.status.given("field")
    if not fields or (index is not None and "inborn" in fighter.power(index).features):
        return []
    checks = []
    for field in fields:
        check = plain_check(fighter, field.defence or "nerve", field.amount)
        name = f"{check.name}, against {fighter.catalog.name_of(field.source)}"
        checks.append(check._replace(name=name))
    return checks


def _catch_in_field(play: Progress, use: EffectUse, action: UseEffect) -> None:
    """Put the field on the targets, and lift it from whoever it was on before."""
    ref = use.active.source.ref
    field = Timed(
        source=ref,
        until="released",
        by=action.actor,
        gives="field",
        amount=min(MOST_RANK, use.active.size),
        defence=use.active.effect.defence,
    )
    play.end_timed(lambda _, timed: (timed.source, timed.by) == (ref, action.actor))
    result = f"Using a power now takes them a check against {field.amount}."
    use.change_targets(play, action, result, lambda status: status.with_timed(field))


RULES = EffectRules(
    "field",
    Usable(
        _catch_in_field,
        verb=lambda active: "Catch",
        inputs=lambda active, targets: Inputs(EVERYONE),
    ),
)
