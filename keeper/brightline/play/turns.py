"""Initiative, turns and the end of a scene. Everyone gets one turn a round, in any order."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from keeper.brightline.model.status import Status, Timed
from keeper.brightline.model.traits import Rest
from keeper.brightline.play.actions import Action, Bar, Needs, Offer, Playing
from keeper.brightline.play.aiming import opening_bonuses
from keeper.brightline.play.attacking import follow_up
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import Did, InitiativeRolled, RoundBegan, SceneEnded
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import try_to_shake_off
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.recovery import regenerated
from keeper.brightline.play.rest import hero_after_scene, status_after_scene, take_rest
from keeper.brightline.play.scene import OWNER, Scene
from keeper.core.errors import KeeperError


def sits_out(fighter: Fighter) -> bool:
    """A bystander or a thing takes no turn, and nor do the Down, unless Regenerate has work."""
    return not fighter.side or (
        "down" in fighter.conditions and regenerated(fighter) == fighter.status
    )


def still_to_act(scene: Scene) -> list[Fighter]:
    """Those whose turn is still to come in this round, or has been put off."""
    return [
        e
        for e in scene.fighters
        if e.key not in scene.begun or (e.key in scene.delayed and e.key != scene.turn)
    ]


def next_to_act(scene: Scene, among: Collection[int]) -> tuple[int | None, int]:
    """Whose turn comes next of these, and in which round."""
    for fighters, round_ in ((still_to_act(scene), scene.round), (scene.fighters, scene.round + 1)):
        if found := [each.key for each in fighters if each.key in among and not sits_out(each)]:
            return found[0], round_
    return None, scene.round


def has_fallen(fighter: Fighter, turn: int | None) -> bool:
    """A villain who is Down leaves the lists, once their turn is over."""
    return "down" in fighter.conditions and not fighter.is_hero and fighter.key != turn


def _keeps_time(key: int, holder: Fighter, timed: Timed) -> bool:
    return timed.until in ("next-turn", "end-of-next-turn") and key == (
        holder.key if timed.by is None else timed.by
    )


def _pass_moment(play: Progress, key: int, *, starting: bool) -> Playing[None]:
    """What waits for the start of this turn, or has waited a whole turn, happens or ends now."""

    def is_over(holder: Fighter, timed: Timed) -> bool:
        return _keeps_time(key, holder, timed) and (
            timed.until == "next-turn" if starting else timed.due
        )

    play.end_timed(is_over)
    for holder in [each for each in play.scene.fighters if each.status.timed]:
        timed = [t.but(due=True) if _keeps_time(key, holder, t) else t for t in holder.status.timed]
        play.change_status(holder.key, partial(Status.but, timed=timed))
    if waiting := play.get(key).status.follow_ups:
        now = [e for e in waiting if (e.does != "linger" if starting else e.due)]
        later = [each.but(due=True) for each in waiting if each not in now]
        play.change_status(key, lambda status: status.but(follow_ups=later))
        for each in now:
            yield from follow_up(play, key, each)


def start_turn(play: Progress, key: int) -> Playing[None]:
    play.change_status(key, lambda status: status.renewing("turn"))
    yield from _pass_moment(play, key, starting=True)


def end_turn(play: Progress, key: int) -> Playing[None]:
    yield from _pass_moment(play, key, starting=False)
    yield from try_to_shake_off(play, key)
    if play.get(key).status.timed:
        play.change_status(key, Status.a_round_on)
    # The first round is over for them.
    for each in opening_bonuses(play.scene, play.get(key)):
        play.change_status(key, partial(Status.using, source=each.source.ref))
    fighter = play.get(key)
    if (status := regenerated(fighter)) != fighter.status:
        name = fighter.effects_that("regenerate")[0].source.name
        if not (yield from play.ask(f"No {name} this turn", key)):
            play.tell(
                Did(fighter, name, result=f"Dinged {fighter.status.dinged} → {status.dinged}")
            )
            play.change_status(key, lambda _: status)


def start_lone_turn(play: Progress, action: Action) -> Playing[None]:
    yield from start_turn(play, action.who)


def end_lone_turn(play: Progress, action: Action) -> Playing[None]:
    """With no turn order, everyone else has their turn now, and the round is over."""
    yield from end_turn(play, action.who)
    play.change_status(action.who, lambda status: status.renewing("turn"))
    for key in [each.key for each in play.scene.fighters if each.key != action.who]:
        if play.scene.find(key):
            yield from start_turn(play, key)
            yield from end_turn(play, key)


def _squad(scene: Scene, key: int) -> list[int]:
    fighter = scene.find(key)
    return [each.key for each in scene.squad_of(fighter)] if fighter else []


def _give_turn(play: Progress, key: int) -> Playing[None]:
    scene, squad = play.scene, _squad(play.scene, key)
    play.scene = scene._replace(
        turn=key, begun=scene.begun.union(squad), delayed=scene.delayed.difference(squad)
    )
    for each in squad:
        if each not in scene.delayed and play.scene.find(each):
            yield from start_turn(play, each)


def _end_squads_turn(play: Progress, key: int) -> Playing[None]:
    for each in _squad(play.scene, key):
        if play.scene.find(each):
            yield from end_turn(play, each)


def pass_turn(play: Progress) -> Playing[None]:
    """To the first who hasn't had theirs. Time passes for those who sit out, too."""
    for _ in range(2 * len(play.scene.fighters)):
        if not (waiting := still_to_act(play.scene)):
            play.scene = play.scene._replace(
                round=play.scene.round + 1, begun=frozenset(), delayed=frozenset()
            )
            play.tell(RoundBegan(play.scene.round))
            waiting = list(play.scene.fighters)
        if not waiting:
            break
        yield from _give_turn(play, key := min(play.scene.squad_of(waiting[0]), key=sits_out).key)
        everyone_sits_out = all(map(sits_out, play.scene.fighters))
        if (fighter := play.scene.find(key)) and (everyone_sits_out or not sits_out(fighter)):
            return
        yield from _end_squads_turn(play, key)
    if not play.scene.fighters:
        play.scene = play.scene._replace(round=0, turn=None)


def next_turn(play: Progress, action: Action) -> Playing[None]:
    if play.scene.turn is None:
        raise KeeperError("Roll Initiative first.")
    yield from _end_squads_turn(play, play.scene.turn)
    yield from pass_turn(play)


def go_to(play: Progress, action: Action) -> Playing[None]:
    """The present turn ends. Anyone who is passed over still gets theirs."""
    assert play.scene.turn is not None
    yield from _end_squads_turn(play, play.scene.turn)
    yield from _give_turn(play, action.who)


def delay(play: Progress, action: Action) -> Playing[None]:
    """They take up a place after the target, and their turn goes on from there."""
    scene, who, target = play.scene, play.get(action.who), play.get(action.targets[0])
    squad, last = _squad(scene, who.key), _squad(scene, target.key)[-1]
    order = [each for each in scene.fighters if each.key not in squad]
    at = [each.key for each in order].index(last) + 1
    order[at:at] = [replace(scene.get(each), place=target.place) for each in squad]
    play.scene = scene._replace(
        fighters=tuple(order), turn=None, delayed=scene.delayed.union(squad)
    )
    play.tell(Did(who, "Delay", result=f"Until after {target.name}", tells_of=(target,)))
    yield from pass_turn(play)


def delay_obstacle(scene: Scene, action: Action) -> Bar | None:
    waiting = [each.key for each in still_to_act(scene)]
    if not action.targets or action.targets[0] not in waiting:
        return Bar("Pick someone whose turn is still to come.", can_overrule=False)
    return None


def roll_initiative(play: Progress, action: Action) -> Playing[None]:
    """Those who rolled take their places, and the rest keep theirs. The higher bonus wins a tie."""

    def rank(each: Fighter) -> tuple[float, int]:
        return float("-inf") if each.place is None else each.place, each.initiative.value

    faces: dict[int, int] = {}
    for key, face in (action.faces or {}).items():
        faces = dict.fromkeys(_squad(play.scene, key), face) | faces
    faces = {each.key: faces[each.key] for each in play.scene.fighters if each.key in faces}
    order = [each for each in play.scene.fighters if each.key not in faces]
    afresh = not order or not play.scene.round
    for key, face in faces.items():
        total = Roll(face, play.get(key).initiative).total
        placed = replace(play.get(key), place=total.value)
        order.insert(
            next((at for at, e in enumerate(order) if rank(e) < rank(placed)), len(order)), placed
        )
        play.tell(InitiativeRolled(placed, total))
    play.scene = play.scene._replace(fighters=tuple(order))
    if afresh and order:
        play.scene = play.scene._replace(round=1, turn=None, begun=frozenset(), delayed=frozenset())
        play.tell(RoundBegan(1))
        yield from pass_turn(play)


def leave(play: Progress, action: Action) -> None:
    play.remove(action.targets)


def end_scene(play: Progress, action: Action) -> None:
    """The heroes get up. Villains stay as they fell, and the turn order is put away."""
    scene = play.scene
    play.remove([e.key for e in scene.fighters if e.helper or (scene.lone and e.key != OWNER)])
    for key in [each.key for each in play.scene.fighters]:
        play.change_hero(key, hero_after_scene)
        play.change_status(key, status_after_scene)
    fighters = tuple(replace(each, place=None) for each in play.scene.fighters)
    play.scene = Scene(fighters, scene.rules, scene.lone, last_key=scene.last_key)
    play.tell(SceneEnded())


def rest(play: Progress, action: Action) -> None:
    """For every hero in the scene. A new session leaves nobody's helpers or targets behind."""
    which: Rest = "new-session" if action.subject == "new-session" else "catch-your-breath"
    if which == "new-session":
        scene = play.scene
        play.remove([e.key for e in scene.fighters if e.helper or (scene.lone and e.key != OWNER)])
    for key in [each.key for each in play.scene.fighters]:
        play.change_hero(key, partial(take_rest, rest=which))


def turn_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    key = fighter.key
    if scene.lone and key == OWNER and fighter.is_hero:
        timed = (t for e in scene.fighters for t in e.status.timed if _keeps_time(key, e, t))
        if any(t.until == "next-turn" for t in timed) or any(
            e.does != "linger" for e in fighter.status.follow_ups
        ):
            yield Offer(
                Action("start-turn", key), "Start turn", "Start turn", "Something is waiting for it"
            )
        yield Offer(Action("end-turn", key), "End turn", "End turn", "Ends what has run its time")
        yield Offer(
            Action("end-scene", key),
            "End scene",
            "End scene",
            "Down and timed effects end, and once-a-scene uses come back.",
        )
    elif scene.turn in _squad(scene, key):
        about = "Put this turn off until after someone else"
        needs = Needs(1, among=tuple(each.key for each in still_to_act(scene)))
        yield Offer(Action("delay", key), "Delay", "Delay", about, needs=needs, seldom=True)
    elif scene.turn is not None:
        had = key in scene.begun - scene.delayed
        bar = Bar(f"{fighter.name} has had a turn in this round.") if had else None
        yield Offer(
            Action("go-to", key), "Make it their turn", "Make it their turn", bar=bar, seldom=True
        )
