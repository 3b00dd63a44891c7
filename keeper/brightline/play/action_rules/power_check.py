"""Mind Read and the like: a power that rolls a check against a number of each target's."""

from collections.abc import Callable, Iterator

from keeper.brightline.model.effects import THEIR_POWER
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.action_rules.use_power import other_powers, power_offer
from keeper.brightline.play.actions import MakePowerCheck, Nullify
from keeper.brightline.play.backlash import backfire
from keeper.brightline.play.checks import power_check
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import start_using


def _power_check_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer for each power that rolls a check, such as Mind Read, but not Nullify."""
    for index, power in other_powers(fighter):
        rule = power.rule.check
        if rule and rule.reads != THEIR_POWER:
            inputs = Inputs(
                power.targets,
                number=rule.against or "number",
                rolls=True,
                number_field="their_number",
            )
            action = MakePowerCheck(actor=fighter.key, power=index)
            yield power_offer(fighter, index, action, "Roll", inputs)


def roll_against(
    play: Progress,
    who: Fighter,
    action: MakePowerCheck | Nullify,
    target: Fighter | None,
    number: int,
) -> Playing[bool]:
    """Roll the power's check against 10 plus that number, and return whether it succeeds."""
    check = power_check(who, action.power, number).plus(*action.modifiers.terms)
    if target:
        check = check._replace(name=f"{check.name} on {target.name}")
    return (yield from roll_check(play, who.key, check)).succeeded


def try_on_each_target(
    play: Progress,
    action: MakePowerCheck | Nullify,
    attempt: Callable[[Fighter, Fighter | None], Playing[bool]],
) -> Playing[None]:
    """Start the power and call `attempt(user, target)` for each. If all fail, it backfires.

    With no targets, it is called once with None. If the power doesn't work, it isn't called.
    """
    who = play.get(action.actor)
    if not (yield from start_using(play, who.key, action.power)):
        return
    targets: list[Fighter | None] = [*filter(None, map(play.scene.find, action.targets))]
    succeeded = False
    for target in targets or [None]:
        succeeded |= yield from attempt(who, target)
    if not succeeded:
        yield from backfire(play, who, action.power)


def _make_power_check(play: Progress, action: MakePowerCheck) -> Playing[None]:
    """Use a power such as Mind Read, rolling its check against each target."""

    def roll_against_defence(who: Fighter, target: Fighter | None) -> Playing[bool]:
        """Roll against the target's defence, or else `their_number`, and return the success."""
        rule = who.power(action.power).rule.check
        assert rule
        number = action.their_number or 0
        if target and rule.reads:
            number = target.defences[rule.reads].value
        return roll_against(play, who, action, target, number)

    return try_on_each_target(play, action, roll_against_defence)


RULES = ActionRules(MakePowerCheck, _make_power_check, _power_check_offers)
