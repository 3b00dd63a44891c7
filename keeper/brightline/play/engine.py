"""The one engine. Every client calls `actions_for`, `obstacle` and `perform`."""

from keeper.brightline.play import one_action, turns
from keeper.brightline.play.action_parts import BaseAction, GroupAction, TargetedAction
from keeper.brightline.play.action_rules.table import ACTIONS, OFFER_ORDER
from keeper.brightline.play.effect_rules import variable
from keeper.brightline.play.events import Event
from keeper.brightline.play.moments import play_moments
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, Option, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import GONE, Scene
from keeper.brightline.play.sight import sight_obstacle
from keeper.core.errors import KeeperError
from keeper.core.words import counted


def actions_for(scene: Scene, who: int) -> list[Offer]:
    """Return everything that a fighter could do now, each with its obstacle if it has one.

    Raise KeeperError if nobody in the scene has the key `who`.
    """
    fighter = scene.get(who)
    offers: list[Offer] = []
    for kinds in OFFER_ORDER:
        found = [offer for rules in kinds for offer in rules.offers(scene, fighter)]
        if len(kinds) > 1:
            found.sort(key=lambda offer: (offer.power or 0, offer.mark))
        offers += found
    return offers


def offer_for(scene: Scene, action: BaseAction) -> Offer | None:
    """Return the offer that an action takes up, if it is on offer.

    Raise KeeperError if its actor isn't in the scene.
    """
    for offer in ACTIONS[type(action)].offers(scene, scene.get(action.actor)):
        offered = offer.action
        # An offer sets the fields that say which thing it is, and leaves the choices unset.
        if type(offered) is type(action) and all(
            getattr(offered, field) == getattr(action, field) for field in offered.model_fields_set
        ):
            return offer
    return None


def options_for(scene: Scene, action: BaseAction) -> list[Option]:
    """Return what an action that is on offer can choose between, given its targets."""
    return ACTIONS[type(action)].options(scene, action)


def _targets_of(action: BaseAction) -> tuple[int, ...]:
    """Return the keys of an action's targets, or () for a kind that has none."""
    return action.targets if isinstance(action, TargetedAction) else ()


def _share_of(scene: Scene, action: BaseAction, nth: int) -> BaseAction:
    """Return what the nth of an action's actors does, as an action of their own."""
    if not (isinstance(action, GroupAction) and action.also_by):
        return action
    own = action.but(actor=action.actors[nth], also_by=())
    share: BaseAction = ACTIONS[type(action)].share(scene, own, nth)
    return share


def targets_left_out(scene: Scene, action: BaseAction) -> list[int]:
    """Return the keys of a group's targets who fall to none of its members, as things stand."""
    shares = (_share_of(scene, action, nth) for nth in range(len(action.actors)))
    dealt = {key for each in shares for key in _targets_of(each)}
    return [key for key in _targets_of(action) if key not in dealt]


def _presence_obstacle(scene: Scene, action: BaseAction) -> Obstacle | None:
    """Return an obstacle if an action names someone who isn't in the scene, or an actor twice."""
    actors = action.actors if ACTIONS[type(action)].needs_actor else ()
    if not all(map(scene.find, (*actors, *_targets_of(action)))):
        return impossible(GONE)
    if len(set(actors)) < len(actors):
        return impossible("Somebody is named twice.")
    return None


def _inputs_obstacle(scene: Scene, action: BaseAction, inputs: Inputs) -> Obstacle | None:
    """Return an obstacle if an action has the wrong number of targets, or lacks its option."""
    targets = _targets_of(action)
    # A group shares its targets out, so there can be one for each of them.
    most = max(inputs.targets, len(action.actors)) if inputs.targets else 0
    if len(targets) > most:
        return impossible(f"It can have {counted(inputs.targets, 'target')} at most.")
    if inputs.targets and not (targets or scene.lone):
        return impossible("Pick a target.")
    if options := options_for(scene, action):
        usable = [each.id for each in options if not each.why_not]
        if getattr(action, inputs.option_field) not in usable:
            return impossible("Choose one." if usable else "There is nothing that it can do.")
    return None


def _rules_obstacle(scene: Scene, action: BaseAction) -> Obstacle | None:
    """Return why the rules forbid an action whose actor is in the scene, if they do."""
    rules = ACTIONS[type(action)]
    if not rules.needs_offer:
        return rules.obstacle(scene, action)
    if (offer := offer_for(scene, action)) is None:
        return impossible("That can't be done now.")
    if fault := _inputs_obstacle(scene, action, offer.inputs or Inputs()):
        return fault
    own = rules.obstacle(scene, _share_of(scene, action, 0))
    found = filter(None, (offer.obstacle, own))
    return min(found, key=lambda each: each.can_overrule, default=None)


def _unseen_target_obstacle(scene: Scene, action: BaseAction) -> Obstacle | None:
    """Return an obstacle if any of an action's actors can't see the target that falls to them."""
    if not (isinstance(action, TargetedAction) and ACTIONS[type(action)].needs_offer):
        return None
    for nth, actor in enumerate(map(scene.get, action.actors)):
        share = _share_of(scene, action, nth)
        if not actor.why_cannot_act and (offer := offer_for(scene, share)):
            targets = [scene.get(key) for key in _targets_of(share)]
            if found := sight_obstacle(scene, actor, offer, targets):
                return found
    return None


def obstacle(scene: Scene, action: BaseAction) -> Obstacle | None:
    """Return why an action can't be done as chosen, or None if it can.

    Of several reasons, one that can't be overruled comes first.
    """
    return (
        _presence_obstacle(scene, action)
        or _rules_obstacle(scene, action)
        or _unseen_target_obstacle(scene, action)
    )


def _count(play: Progress, share: BaseAction) -> None:
    """Count an action that is on offer against its actor's turn, where that matters."""
    is_counted = one_action.is_counted(play.scene, play.get(share.actor))
    if is_counted and (offer := offer_for(play.scene, share)):
        one_action.count_action(play, offer, share)


def _play_share(play: Progress, share: BaseAction) -> Playing[None]:
    """Play one actor's part of an action, counting it against their turn."""
    rules = ACTIONS[type(share)]
    if rules.needs_offer:
        _count(play, share)
    if playing := rules.handle(play, share):
        yield from playing


def perform(scene: Scene, action: BaseAction) -> Playing[tuple[Scene, list[Event]]]:
    """Play an action, asking for dice and choices, and return the new scene and its events.

    Raise KeeperError if it has an obstacle that isn't overruled. Of a group, any other member who
    has one is skipped. If whoever had the turn has left, the turn passes on.
    """
    return perform_in(Progress(scene), action)


def perform_in(play: Progress, action: BaseAction) -> Playing[tuple[Scene, list[Event]]]:
    """Perform an action in a fresh `play`, from which the caller can read how far it has got."""
    scene = play.scene
    found = obstacle(scene, action)
    if found and not (found.can_overrule and action.overruled):
        raise KeeperError(found.reason)
    yield from _play_share(play, _share_of(scene, action, 0))
    for nth, who in enumerate(action.actors[1:], 1):
        if play.scene.find(who):
            share = _share_of(play.scene, action, nth)
            if not _rules_obstacle(play.scene, share):
                yield from _play_share(play, share)
    if play.scene.turn is not None and not play.scene.find(play.scene.turn):
        # Whoever had the turn has gone.
        yield from turns.pass_turn(play)
    yield from play_moments(play, scene, rolls=not action.never_rolls)
    variable.fix_loadouts(play)
    return play.scene, play.events
