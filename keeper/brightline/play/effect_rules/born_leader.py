"""Born Leader: spend Shine to end an ally's condition, at will or just as a hit lands it."""

from collections.abc import Sequence
from functools import partial
from operator import methodcaller

from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.actions import EndCondition
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.offers import Inputs, Obstacle, Option, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing


def _inputs(active: ActivePlayEffect, targets: int) -> Inputs:
    """Return what it asks for: one ally, and the condition to end."""
    return Inputs(1, allies=True, option_field="condition", name_field="absent_name")


def _options(use: EffectUse, action: EndCondition) -> list[Option]:
    """Return the conditions that it can end, saying which the target lacks."""
    options = []
    for condition in use.active.effect.conditions:
        name = condition_names([condition])
        is_absent = any(not each.status.holds(condition) for each in use.targets)
        options.append(Option(condition, f"End {name}", f"Not {name}" if is_absent else ""))
    return options


def _obstacle(use: EffectUse, action: EndCondition) -> Obstacle | None:
    """Return an obstacle if the effect, which may be homebrew, lists no condition."""
    return None if use.active.effect.conditions else impossible("There is nothing that it can do.")


def _end_condition(play: Progress, use: EffectUse, action: EndCondition) -> None:
    """End the chosen condition on the target, and record that."""
    assert action.condition
    result = f"It ends {condition_names([action.condition])}."
    use.change_targets(play, action, result, methodcaller("losing", action.condition))


RULES = EffectRules(
    "end-condition",
    Usable(
        _end_condition,
        EndCondition,
        cost="free",
        inputs=_inputs,
        obstacle=_obstacle,
        options=_options,
    ),
)


def _could_end(ally: Fighter, landed: Sequence[str]) -> list[tuple[ActivePlayEffect, str]]:
    """Return each of those conditions that the ally could end now, with the Edge that would."""
    return [
        (each, condition)
        for each in ally.effects_that(RULES.does)
        if not ally.why_cannot_act and ally.status.shine >= each.effect.shine
        for condition in each.effect.conditions
        if condition in landed
    ]


def offer_after_hit(play: Progress, key: int, landed: Sequence[str]) -> Playing[None]:
    """Offer a fighter's allies the chance to end one condition that has just landed.

    The first to accept pays its Shine, and the condition ends.
    """
    target = play.get(key)
    for ally in play.scene.allies_of(target):
        for each, condition in _could_end(ally, landed):
            name = condition_names([condition])
            label = f"{ally.name}: {each.source.name} ends {name}"
            if (yield from play.ask("end-condition", ally.key, label, (each.at, condition, key))):
                play.change_status(ally.key, partial(Status.more_shine, count=-each.effect.shine))
                play.change_status(key, methodcaller("losing", condition))
                targets = (target.participant,)
                edge = each.source.name
                story = f"{ally.name} uses {edge}, and {targets[0].name} is no longer {name}"
                play.tell(ActionTaken(ally.participant, edge, targets, story=story))
                return
