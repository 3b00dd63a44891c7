"""Finding someone who is Concealed: Notice against 10 + the rank of their Concealment."""

from collections.abc import Iterator

from keeper.brightline.model.status import Timed
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Find
from keeper.brightline.play.checks import plain_check
from keeper.brightline.play.effect_rules.concealment import hiding_from
from keeper.brightline.play.events import Contest
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, cannot_act, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene

BASE_DIFFICULTY = 10


def _find_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield the offer to search, if anyone in the scene is Concealed from the fighter."""
    if unseen := tuple(each.key for each in scene.fighters if hiding_from(fighter, each)):
        yield Offer(
            Find(actor=fighter.key),
            group="use",
            verb="Find",
            label="Find someone Concealed",
            about=f"Notice against {BASE_DIFFICULTY} + their rank",
            obstacle=cannot_act(fighter),
            inputs=Inputs(1, among=unseen, rolls=True),
        )


def _obstacle(scene: Scene, action: Find) -> Obstacle | None:
    """Return an obstacle unless there is one target, who is Concealed from the actor."""
    if len(action.targets) != 1:
        return impossible("Pick one target.")
    seeker = scene.get(action.actor)
    target = scene.get(action.targets[0])
    if hiding_from(seeker, target) is None:
        return impossible(f"{target.name} isn't Concealed from {seeker.name}.")
    return None


def _find(play: Progress, action: Find) -> Playing[None]:
    """Roll Notice. On a success the actor has found the target, until their power goes off."""
    seeker = play.get(action.actor)
    target = play.get(action.targets[0])
    hiding = hiding_from(seeker, target)
    assert hiding
    check = plain_check(seeker, "notice", BASE_DIFFICULTY + hiding.size)
    checked = yield from roll_check(play, seeker.key, check.plus(*action.modifiers.terms))
    play.tell(Contest(seeker.participant, "Find", target.participant, checked.succeeded))
    if checked.succeeded:
        found = Timed(source=hiding.source.ref, until="released", by=target.key, gives="found")
        play.change_status(seeker.key, lambda status: status.with_timed(found))


RULES = ActionRules(Find, _find, _find_offers, _obstacle)
