"""The turn order, and what happens as a turn starts and ends. Everyone gets one turn a round."""

from collections.abc import Collection
from functools import partial

from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play import compelled
from keeper.brightline.play.effect_rules import regenerate, strike_first
from keeper.brightline.play.events import RoundBegan
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.follow_ups import follow_up
from keeper.brightline.play.hits import try_to_shake_off
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.squads import with_squads_kept_apart


def sits_out(fighter: Fighter) -> bool:
    """Return whether they take no turn: a bystander, a thing, or Down and not regenerating."""
    if not fighter.side:
        return True
    return "down" in fighter.conditions and regenerate.regenerated(fighter) == fighter.status


def precedence(fighter: Fighter, place: int | None) -> tuple[float, int]:
    """Return a sort key that is higher for whoever acts sooner: the roll, and then the bonus."""
    return float("-inf") if place is None else place, fighter.initiative.value


def take_place(order: list[Fighter], fighter: Fighter) -> None:
    """Insert a fighter into a turn order by their Initiative. The higher bonus wins a tie."""
    own = precedence(fighter, fighter.place)
    slower = (at for at, each in enumerate(order) if precedence(each, each.place) < own)
    order.insert(next(slower, len(order)), fighter)


def still_to_act(scene: Scene) -> list[Fighter]:
    """Return those whose turn is still to come in this round, or has been put off."""
    return [
        e
        for e in scene.fighters
        if e.key not in scene.begun or (e.key in scene.delayed and e.key != scene.turn)
    ]


def next_to_act(scene: Scene, among: Collection[int]) -> tuple[int | None, int]:
    """Return which of those keys has the next turn, and in which round.

    Those who sit out are passed over. The key is None if that leaves nobody.
    """
    for fighters, round_ in ((still_to_act(scene), scene.round), (scene.fighters, scene.round + 1)):
        if found := [each.key for each in fighters if each.key in among and not sits_out(each)]:
            return found[0], round_
    return None, scene.round


def has_fallen(fighter: Fighter, turn: int | None) -> bool:
    """Return whether a fighter is Down, is no hero and doesn't have the turn, so isn't listed."""
    return "down" in fighter.conditions and not fighter.is_hero and fighter.key != turn


def is_timed_by(key: int, holder: Fighter, timed: Timed) -> bool:
    """Return whether it is that fighter's turn which ends the holder's timed effect."""
    timekeeper = holder.key if timed.by is None else timed.by
    return timed.until in ("next-turn", "end-of-next-turn") and key == timekeeper


def _advance_timed(play: Progress, key: int, *, starting: bool) -> None:
    """End the timed effects that this start or end of a turn ends, and mark the rest as due."""

    def is_over(holder: Fighter, timed: Timed) -> bool:
        """Return whether this start or end of the fighter's turn ends the holder's timed effect."""
        has_run_out = timed.until == "next-turn" if starting else timed.due
        return is_timed_by(key, holder, timed) and has_run_out

    if not any(each.status.timed for each in play.scene.fighters):
        return
    play.end_timed(is_over)
    for holder in [each for each in play.scene.fighters if each.status.timed]:
        held = holder.status.timed
        if any(is_timed_by(key, holder, each) for each in held):
            timed = [t.but(due=True) if is_timed_by(key, holder, t) else t for t in held]
            play.change_status(holder.key, partial(Status.but, timed=timed))


def _play_follow_ups(play: Progress, key: int, *, starting: bool) -> Playing[None]:
    """Play the follow-ups that wait for this start or end of a turn, and mark the rest as due."""
    if waiting := play.get(key).status.follow_ups:
        now = [e for e in waiting if (e.does != "linger" if starting else e.due)]
        later = [each.but(due=True) for each in waiting if each not in now]
        play.change_status(key, lambda status: status.but(follow_ups=later))
        for each in now:
            yield from follow_up(play, key, each)


def renew_round_uses(play: Progress) -> None:
    """Make everyone's once-a-round uses available again."""
    for each in play.scene.fighters:
        if each.status.used:
            play.change_status(each.key, lambda status: status.renewing("round"))


def renew_for_turn(play: Progress, key: int) -> None:
    """Renew a fighter's actions and once-a-turn uses, and end what lasts until their turn."""
    play.change_status(key, lambda status: status.renewing("turn"))
    if key in play.scene.acted:
        play.scene = play.scene._replace(acted=play.scene.acted - {key})
    if key in play.scene.gone:
        others = {who: gone for who, gone in play.scene.gone.items() if who != key}
        play.scene = play.scene._replace(gone=others)
    _advance_timed(play, key, starting=True)


def start_turn(play: Progress, key: int) -> Playing[None]:
    """Start a fighter's turn, and play the follow-ups that wait for it."""
    renew_for_turn(play, key)
    yield from _play_follow_ups(play, key, starting=True)


def end_turn(play: Progress, key: int) -> Playing[None]:
    """Play the end of a fighter's turn, without passing the turn on.

    Timed effects run down, Lingering hits again, Easy to Shake is rolled, Strike First lapses and
    Regenerate applies.
    """
    _advance_timed(play, key, starting=False)
    yield from _play_follow_ups(play, key, starting=False)
    yield from try_to_shake_off(play, key)
    if any(each.until == "rounds" for each in play.get(key).status.timed):
        play.change_status(key, Status.a_round_on)
    strike_first.use_up(play, play.get(key))
    yield from regenerate.at_end_of_turn(play, key)


def give_turn(play: Progress, key: int) -> Playing[None]:
    """Make it the turn of that fighter's squad. A turn that was put off doesn't start again."""
    scene = with_squads_kept_apart(play.scene)
    squad = scene.squad_keys(key)
    play.scene = scene._replace(
        turn=key,
        begun=scene.begun.union(squad),
        delayed=scene.delayed.difference(squad),
        surprised=scene.surprised.difference(squad),
    )
    for each in squad:
        if each not in scene.delayed and play.scene.find(each):
            yield from start_turn(play, each)
        if play.scene.find(each):
            compelled.announce(play, each)


def end_squads_turn(play: Progress, key: int) -> Playing[None]:
    """Play the end of the turn for each member of that fighter's squad."""
    for each in play.scene.squad_keys(key):
        if play.scene.find(each):
            yield from end_turn(play, each)


def pass_turn(play: Progress) -> Playing[None]:
    """Give the turn to the first who hasn't had theirs. Time passes for those who sit out, too.

    Once everyone has had a turn, a new round begins.
    """
    for _ in range(2 * len(play.scene.fighters)):
        if not (waiting := still_to_act(play.scene)):
            play.scene = play.scene._replace(
                round=play.scene.round + 1, begun=frozenset(), delayed=frozenset()
            )
            play.tell(RoundBegan(play.scene.round))
            renew_round_uses(play)
            waiting = list(play.scene.fighters)
        if not waiting:
            break
        key = min(play.scene.squad_of(waiting[0]), key=sits_out).key
        yield from give_turn(play, key)
        everyone_sits_out = all(map(sits_out, play.scene.fighters))
        if (fighter := play.scene.find(key)) and (everyone_sits_out or not sits_out(fighter)):
            return
        yield from end_squads_turn(play, key)
    if not play.scene.fighters:
        play.scene = play.scene._replace(round=0, turn=None)
