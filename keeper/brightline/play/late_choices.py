"""Taking a choice such as Shine's reroll after its result was kept, even if the turn has passed."""

from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.scene import Scene


def _turn_of(scene: Scene) -> tuple[int, int | None]:
    return scene.round, scene.turn


def _in_the_turn_of(scene: Scene, other: Scene) -> Scene:
    """Return a scene at the point in the order that another has reached."""
    return scene._replace(
        round=other.round,
        turn=other.turn,
        begun=other.begun,
        delayed=other.delayed,
        acted=other.acted,
        surprised=other.surprised,
    )


def start_for_late_choice(kept: Playthrough, now: Scene) -> Scene | None:
    """Return the scene from which to play a kept action again, or None if too much has changed.

    The turn may have passed since, unless the action passed it too or the order has changed.
    """
    if _turn_of(now) != _turn_of(kept.after):
        is_same_order = [e.key for e in now.fighters] == [e.key for e in kept.after.fighters]
        if not (is_same_order and now.round and _turn_of(kept.before) == _turn_of(kept.after)):
            return None
        now = _in_the_turn_of(now, kept.after)
    again = kept.replayed_from(now)
    return again.before if again else None


def as_kept_late(result: Playthrough, kept: Playthrough, now: Scene) -> Playthrough:
    """Return the `result` of playing `kept` again, such that keeping it leaves the turn alone."""
    if _turn_of(now) == _turn_of(kept.after):
        return result
    before, after = _in_the_turn_of(result.before, now), _in_the_turn_of(result.after, now)
    return result._replace(before=before, after=after, questions=())
