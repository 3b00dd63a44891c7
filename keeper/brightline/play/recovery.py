"""The ways back from harm."""

from collections.abc import Iterator

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Mark, Status
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.actions import Action, Bar, Needs, Offer, Option
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene

SHAKEABLE = ("reeling", "rattled")
HEALING_LIFTS_DOWN = 5


def holds(status: Status, condition: str) -> bool:
    """In its own right, and not because another condition brings it."""
    return condition in status.conditions or any(
        t.condition == condition and not t.gives for t in status.timed
    )


def _lasting(status: Status) -> list[Mark]:
    return [each for each in status.marks if "lasting" in each.features]


def healable_dinged(status: Status) -> int:
    """No power heals what Lasting Wounds left."""
    return max(0, status.dinged - sum(each.dinged for each in _lasting(status)))


def _is_lasting(status: Status, condition: str) -> bool:
    return any(condition in each.conditions for each in _lasting(status))


def regenerated(fighter: Fighter) -> Status:
    status = fighter.status
    rank = max((each.size for each in fighter.effects_that("regenerate")), default=0)
    if cleared := min(healable_dinged(status), status.dinged if rank >= 10 else int(rank >= 5)):
        status = status.less_dinged(cleared)
    return status.losing("down") if rank >= 20 and not _is_lasting(status, "down") else status


def healing_options(rank: int, patient: Status | None) -> list[Option]:
    """One is done for each use. With no patient to look at, the player knows which applies."""
    why_not = ""
    if patient and not healable_dinged(patient):
        why_not = "Lasting Wounds" if patient.dinged else "Not Dinged"
    options = [Option("dinged", f"Clear up to {rank} Dinged", why_not)]
    for condition in ("rattled", "reeling", "down"):
        name, why_not = condition_names([condition]), ""
        if condition == "down" and rank < HEALING_LIFTS_DOWN:
            why_not = f"Needs rank {HEALING_LIFTS_DOWN}"
        elif patient and not holds(patient, condition):
            why_not = f"Not {name}"
        elif patient and _is_lasting(patient, condition):
            why_not = "Lasting Wounds"
        options.append(Option(condition, f"End {name}", why_not))
    return options


def healed(status: Status, rank: int, option: str) -> Status:
    if any(each.id == option and each.why_not for each in healing_options(rank, status)):
        return status
    return (
        status.less_dinged(min(rank, healable_dinged(status)))
        if option == "dinged"
        else status.losing(option)
    )


def be_healed(play: Progress, action: Action) -> None:
    """By someone who isn't at hand, and whose own sheet keeps count."""
    play.change_status(action.who, lambda status: healed(status, action.number or 1, action.option))


def shake_off(play: Progress, action: Action) -> None:
    play.change_status(action.who, lambda status: status.losing(str(action.subject)).more_shine(-1))


def twist_came_up(play: Progress, action: Action) -> None:
    play.change_status(action.who, lambda status: status.more_shine(1))


def set_status(play: Progress, action: Action) -> None:
    """By hand. A condition that is added this way does all that it would from a hit."""
    status = action.status
    assert status
    gained = [
        each for each in status.conditions if each not in play.get(action.who).status.conditions
    ]
    known = {each.condition for each in play.get(action.who).status.timed}
    for_a_while = [t.condition for t in status.timed if t.condition and t.condition not in known]
    play.change_status(action.who, lambda _: status.less_dinged(0))
    play.gain(action.who, gained)
    play.knock_off(action.who, for_a_while)


def recovery_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    key, status = fighter.key, fighter.status
    about = "When someone uses Healing on them"
    yield Offer(
        Action("be-healed", key),
        "Heal",
        "Be healed",
        about,
        needs=Needs(number="Healer's rank"),
        seldom=True,
    )
    if not isinstance(fighter.character, Hero):
        return
    for condition in (each for each in SHAKEABLE if holds(status, each)):
        label = f"Spend Shine to shake off {condition_names([condition])}"
        bar = None if status.shine else Bar("No Shine left", can_overrule=False)
        yield Offer(Action("shake-off", key, condition), label, label, bar=bar)
    if fighter.character.twists:
        yield Offer(
            Action("twist", key), "It came up", "A Twist came up", "Gain 1 Shine", seldom=True
        )
