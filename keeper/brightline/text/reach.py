"""What the GM is told of distance, reach and sight on a board."""

from collections.abc import Iterable, Sequence

from keeper.brightline.play.action_parts import BaseAction, TargetedAction
from keeper.brightline.play.engine import offer_for, targets_left_out
from keeper.brightline.play.movement import feet, has_the_turn
from keeper.brightline.play.nearness import squares_between
from keeper.brightline.play.one_action import move_left
from keeper.brightline.play.questions import Question
from keeper.brightline.play.reach import Aiming, Gap, PlacedArea, aiming_of, gap_to
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.zone_hazards import DueHazard
from keeper.core.words import dotted, first_of, listed

MOST_NAMED = 3


def _names(scene: Scene, keys: Iterable[int]) -> str:
    """Return the names of those who are in the scene, with a count in place of the later ones."""
    return listed(first_of([each.name for each in filter(None, map(scene.find, keys))], MOST_NAMED))


def gap_text(gap: Gap | None) -> str:
    """Return words for a target's row, such as "25 ft · out of reach"."""
    if gap is None:
        return ""
    if gap.is_in_reach:
        return feet(gap.squares)
    return dotted(feet(gap.squares), why_not_reached(is_in_sight=gap.is_in_sight))


def why_not_reached(*, is_in_sight: bool) -> str:
    return "out of reach" if is_in_sight else "out of sight"


def _shortfall(scene: Scene, gap: Gap) -> str:
    """Return a sentence on why a target isn't in reach, and what move that needs."""
    who, target = scene.get(gap.origin).name, scene.get(gap.target).name
    if not gap.is_in_sight:
        return f"{who} can't see {target} from there."
    if not gap.short_by:
        return f"Something stands between {who} and {target}."
    return must_move(scene, gap.origin, gap.short_by, f"reach {target}", gap.moves)


def must_move(scene: Scene, key: int, squares: int, purpose: str, moves: int = 1) -> str:
    """Return a sentence on how far someone must move to do something, and if they can't."""
    needs = f"{scene.get(key).name} must move {feet(squares)} to {purpose}"
    left = move_left(scene, key, moves)
    if left >= squares or not has_the_turn(scene, key):
        return f"{needs}."
    return f"{needs}, but has {f'only {feet(left)}' if left else 'no move'} left."


def reach_note(scene: Scene, aiming: Aiming, targets: Sequence[int]) -> str:
    """Return what stands in the way of reaching those targets, or "" if nothing does."""
    gaps = filter(None, (gap_to(scene, aiming, key) for key in targets))
    missed = [each for each in gaps if not each.is_in_reach]
    if len(missed) > 1:
        return f"{_names(scene, (each.target for each in missed))} are out of reach or sight."
    if missed:
        return _shortfall(scene, missed[0])
    if len(aiming.origins) == 1 or not targets:
        return ""
    far = [each for each in aiming.origins if _reaches_none(scene, aiming, each, targets)]
    return f"{_names(scene, far)} must move first." if far else ""


def _gaps_missed(scene: Scene, action: BaseAction) -> list[Gap]:
    """Return how each target stands whom a lone actor's action doesn't reach on the board."""
    if not (scene.squares and isinstance(action, TargetedAction) and len(action.actors) == 1):
        return []
    offer = offer_for(scene, action) if action.targets and scene.find(action.actor) else None
    if offer is None:
        return []
    gaps = filter(None, (gap_to(scene, aiming_of(scene, offer), key) for key in action.targets))
    return [each for each in gaps if not each.is_in_reach]


def out_of_sight_note(scene: Scene, action: BaseAction) -> str:
    """Return a sentence on an action's targets who are behind a wall or a shut door, or ""."""
    unseen = [each for each in _gaps_missed(scene, action) if not each.is_in_sight]
    if not unseen:
        return ""
    whom = _names(scene, (each.target for each in unseen))
    return f"Out of sight: {scene.get(unseen[0].origin).name} can't see {whom} from there."


def out_of_reach_note(scene: Scene, action: BaseAction) -> str:
    """Return a sentence on an action's targets whom it doesn't reach, or ""."""
    if not (missed := _gaps_missed(scene, action)):
        return ""
    whom = _names(scene, (each.target for each in missed))
    return f"Out of reach: {scene.get(missed[0].origin).name} can't reach {whom} from there."


def left_out_note(scene: Scene, action: BaseAction) -> str:
    """Return a sentence on a squad's standing targets whom none of them will attack, or ""."""
    left_out = filter(None, map(scene.find, targets_left_out(scene, action)))
    names = _names(scene, (each.key for each in left_out if not each.is_down))
    return f"Nobody attacks {names}, as each takes a ticked target in their reach." if names else ""


def _reaches_none(scene: Scene, aiming: Aiming, origin: int, targets: Sequence[int]) -> bool:
    """Return whether one member of a squad has none of the targets in reach."""
    gaps = (gap_to(scene, aiming._replace(origins=(origin,)), key) for key in targets)
    return all(each and not each.is_in_reach for each in gaps)


def area_note(scene: Scene, who: int, area: PlacedArea) -> str:
    """Return whom a placed Area catches and leaves out, and whether its middle is in reach."""
    caught = listed(scene.get(key).name for key in area.caught)
    lines = [f"It catches {caught or 'nobody'}."]
    if area.left_out:
        others = _names(scene, area.left_out)
        lines.append(f"It takes only the nearest {len(area.caught)}, which leaves out {others}.")
    if not area.is_in_reach:
        lines.append(f"Its middle is out of {scene.get(who).name}'s reach or sight.")
    return " ".join(lines)


def nearness_note(scene: Scene, question: Question) -> str:
    """Return why someone is offered Interpose, such as "Dana is next to Arclight.", or else ""."""
    target = question.key.subject[-1] if question.kind == "interpose" else None
    if not isinstance(target, int) or squares_between(scene, question.who, target) is None:
        return ""
    return f"{scene.get(question.who).name} is next to {scene.get(target).name}."


def due_hazard_text(scene: Scene, due: DueHazard) -> str:
    """Return why a hazard is offered, such as "Dana has entered Razor wire."."""
    has = "has" if len(due.keys) == 1 else "have"
    deed = "entered" if due.zone.when == "enter" else "ended a turn in"
    return f"{_names(scene, due.keys)} {has} {deed} {due.zone.name}."
