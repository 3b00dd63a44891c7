"""The one engine. A sheet and an encounter both call `actions_for` and `perform`."""

from collections.abc import Callable

from keeper.brightline.model.status import ACTION
from keeper.brightline.play import (
    attacking,
    helpers,
    hits,
    opposed,
    recovery,
    rolling,
    switches,
    turns,
    using,
)
from keeper.brightline.play.actions import Action, Bar, Offer, Option, Playing, Verb
from keeper.brightline.play.events import Event, SecondAction
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene
from keeper.core.errors import KeeperError
from keeper.core.words import counted

_OFFERS = (
    attacking.attack_offers,
    using.use_offers,
    switches.switch_offers,
    opposed.hold_offers,
    recovery.recovery_offers,
    hits.hit_offers,
    helpers.helper_offers,
    turns.turn_offers,
    rolling.check_offers,
)
# One that rolls and asks nothing gives None.
_HANDLERS: dict[Verb, Callable[[Progress, Action], Playing[None] | None]] = {
    "check": rolling.make_check,
    "attack": attacking.make_attack,
    "take-hit": hits.hit_from_outside,
    "hazard": hits.face_hazard,
    "set-status": recovery.set_status,
    "use": using.use,
    "switch-on": switches.switch_on,
    "switch-off": switches.switch_off,
    "lend": using.lend,
    "lose": switches.lose,
    "nullified": switches.nullified_by_hand,
    "recover": switches.recover,
    "grab": opposed.grab,
    "break-free": opposed.break_free,
    "let-go": opposed.let_go,
    "take-back": hits.take_back,
    "spread": hits.spread_by_hand,
    "dismiss": helpers.dismiss,
    "shake-off": recovery.shake_off,
    "be-healed": recovery.be_healed,
    "twist": recovery.twist_came_up,
    "initiative": turns.roll_initiative,
    "start-turn": turns.start_lone_turn,
    "end-turn": turns.end_lone_turn,
    "next-turn": turns.next_turn,
    "go-to": turns.go_to,
    "delay": turns.delay,
    "leave": turns.leave,
    "end-scene": turns.end_scene,
    "rest": turns.rest,
}
_OBSTACLES: dict[Verb, Callable[[Scene, Action], Bar | None]] = {
    "attack": attacking.attack_obstacle,
    "use": using.use_obstacle,
    "grab": opposed.grab_obstacle,
    "delay": turns.delay_obstacle,
}
# What the table does, or what is done to someone. The rest must be on offer.
_ALWAYS: tuple[Verb, ...] = (
    "check",
    "take-hit",
    "hazard",
    "set-status",
    "initiative",
    "next-turn",
    "leave",
    "end-scene",
    "rest",
)


def actions_for(scene: Scene, who: int) -> list[Offer]:
    """Everything that they could do now. One that is barred comes with its reason."""
    fighter = scene.get(who)
    return [offer for offers in _OFFERS for offer in offers(scene, fighter)]


def offer_for(scene: Scene, action: Action) -> Offer | None:
    return next(
        (
            each
            for each in actions_for(scene, action.who)
            if each.action[:3] == action[:3] and each.action.option in ("", action.option)
        ),
        None,
    )


def options_for(scene: Scene, action: Action) -> list[Option]:
    """What there is to choose between, given its targets. `Action.option` takes one's id."""
    if action.verb == "be-healed":
        return recovery.healing_options(action.number or 1, scene.get(action.who).status)
    return using.use_options(scene, action) if action.verb == "use" else []


def _share_of(scene: Scene, action: Action, nth: int) -> Action:
    """What one of several does. Single attacks are dealt round the targets who are still up."""
    if not action.also_by:
        return action
    who, targets = (action.who, *action.also_by)[nth], action.targets
    if action.verb == "attack" and targets and scene.get(who).attacks[action.at].targets == 1:
        up = [
            e.key for e in map(scene.find, targets) if e and "down" not in e.conditions
        ] or targets
        targets = (up[nth % len(up)],)
    return action._replace(
        who=who, targets=targets, also_by=(), check=None if nth else action.check
    )


def obstacle(scene: Scene, action: Action) -> Bar | None:
    """Why it can't be done as chosen. One that can't be overruled comes first."""
    if action.verb in _ALWAYS:
        return None
    if (offer := offer_for(scene, action)) is None:
        return Bar("That can't be done now.", can_overrule=False)
    most = offer.needs.targets if offer.needs else 0
    if len(action.targets) > max(most, (1 + len(action.also_by)) * bool(most)):
        return Bar(f"It can have {counted(most, 'target')} at most.", can_overrule=False)
    if most and not (action.targets or scene.lone):
        return Bar("Pick a target.", can_overrule=False)
    options = options_for(scene, action)
    if options and not any(each.id == action.option and not each.why_not for each in options):
        usable = any(not each.why_not for each in options)
        return Bar(
            "Choose one." if usable else "There is nothing that it can do.", can_overrule=False
        )
    own = (
        _OBSTACLES[action.verb](scene, _share_of(scene, action, 0))
        if action.verb in _OBSTACLES
        else None
    )
    return min(filter(None, (offer.bar, own)), key=lambda each: each.can_overrule, default=None)


def _note_action(play: Progress, action: Action) -> None:
    """A Rattled turn has one action. Keeper notes a second, and stops nothing."""
    if action.verb in _ALWAYS or "rattled" not in (fighter := play.get(action.who)).conditions:
        return
    offer = offer_for(play.scene, action)
    costs = [each for each in (offer.cost if offer else ()) if each in ("standard", "move")]
    earlier = fighter.status.times_used(ACTION)
    if costs and (earlier or (len(costs) > 1 and action.verb != "recover")):
        play.tell(SecondAction(fighter))
    if costs and not earlier:
        play.change_status(action.who, lambda status: status.using(ACTION, per="turn"))


def perform(scene: Scene, action: Action) -> Playing[tuple[Scene, list[Event]]]:
    """Asks for dice and for choices, and returns what happened. Raises if it is barred."""
    if (bar := obstacle(scene, action)) and not (bar.can_overrule and action.overruled):
        raise KeeperError(bar.reason)
    play = Progress(scene)
    for nth, who in enumerate((action.who, *action.also_by)):
        if nth and (
            not play.scene.find(who) or obstacle(play.scene, _share_of(play.scene, action, nth))
        ):
            continue
        _note_action(play, share := _share_of(play.scene, action, nth))
        if playing := _HANDLERS[action.verb](play, share):
            yield from playing
    if play.scene.turn is not None and not play.scene.find(play.scene.turn):
        # Whoever had the turn has gone.
        yield from turns.pass_turn(play)
    return play.scene, play.events
