"""Healing: clear Dinged or end one condition, once a scene for each patient."""

from functools import partial

from keeper.brightline.model.status import MOST_RANK, Status
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.actions import Heal
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import ActivePlayEffect
from keeper.brightline.play.lasting_wounds import healable_dinged, is_lasting
from keeper.brightline.play.offers import Inputs, Obstacle, Option, impossible
from keeper.brightline.play.progress import Progress

HEALING_LIFTS_DOWN = 5
# Rattled soon ends by itself, so it is worth less than one Dinged.
_WORTH_OF_ENDING = {"rattled": 1, "reeling": 100, "down": 1000}
_WORTH_OF_A_DINGED = 2


def _why_not_end(condition: str, rank: int, patient: Status | None) -> str:
    """Return why Healing of that rank can't end the condition, or "" if it can."""
    if condition == "down" and rank < HEALING_LIFTS_DOWN:
        return f"Needs rank {HEALING_LIFTS_DOWN}"
    if patient and not patient.holds(condition):
        return f"Not {condition_names([condition])}"
    if patient and is_lasting(patient, condition):
        return "Lasting Wounds"
    return ""


def healing_options(rank: int, patient: Status | None) -> list[Option]:
    """Return what one use of Healing could do. With no patient, the player knows which applies."""
    why_not = ""
    if patient and not healable_dinged(patient):
        why_not = "Lasting Wounds" if patient.dinged else "Not Dinged"
    worth = _WORTH_OF_A_DINGED * min(rank, healable_dinged(patient)) if patient else 0
    options = [Option("dinged", f"Clear up to {rank} Dinged", why_not, "Clear Dinged", worth)]
    for condition, worth in _WORTH_OF_ENDING.items():
        label = f"End {condition_names([condition])}"
        why_not = _why_not_end(condition, rank, patient)
        helps = patient and not why_not
        options.append(Option(condition, label, why_not, worth=worth if helps else 0))
    return options


def healed(status: Status, rank: int, option: str) -> Status:
    """Return the status after one of the `healing_options`, or as it was if that can't apply."""
    if any(each.id == option and each.why_not for each in healing_options(rank, status)):
        return status
    if option == "dinged":
        return status.less_dinged(min(rank, healable_dinged(status)))
    return status.losing(option)


def _inputs(active: ActivePlayEffect, targets: int) -> Inputs:
    """Return what Healing asks for: its patients, and what to heal."""
    return Inputs(
        targets, allies=True, oneself=True, option_field="healing", name_field="absent_name"
    )


def _options(use: EffectUse, action: Heal) -> list[Option]:
    """Return the harms that this Healing can choose to clear. Only a lone patient rules any out."""
    by_patient = [healing_options(use.active.size, each.status) for each in use.targets]
    if len(by_patient) == 1:
        return by_patient[0]
    return [
        option._replace(worth=sum(each[at].worth for each in by_patient))
        for at, option in enumerate(healing_options(use.active.size, None))
    ]


def _patient_names(use: EffectUse, action: Heal) -> list[str]:
    """Return the targets' names or, with none, the name given for an absent patient."""
    return [each.name for each in use.targets] or [action.absent_name]


def _obstacle(use: EffectUse, action: Heal) -> Obstacle | None:
    """Return an obstacle if the patient has no name, or has had this Healing in this scene."""
    for name in _patient_names(use, action):
        if not name:
            return impossible("Say who it is for.")
        if use.user.status.times_used(use.active.source.ref, name):
            return Obstacle(f"{name} has had this healing already in this scene.")
    return None


def _heal(play: Progress, use: EffectUse, action: Heal) -> None:
    """Apply the chosen Healing to each target, and note that they have had it in this scene."""
    rank = min(MOST_RANK, use.active.size)
    option = next(each for each in healing_options(rank, None) if each.id == action.healing)
    if option.id == "dinged":
        result = f"It clears up to {rank} Dinged."
    else:
        result = f"It ends {condition_names([option.id])}."
    use.change_targets(play, action, result, partial(healed, rank=rank, option=option.id))
    for name in _patient_names(use, action):
        play.change_status(
            action.actor, partial(Status.using, source=use.active.source.ref, on=name)
        )


RULES = EffectRules(
    "heal",
    Usable(
        _heal,
        Heal,
        verb=lambda active: "Heal",
        inputs=_inputs,
        obstacle=_obstacle,
        options=_options,
    ),
)
