"""Rolling Initiative. Those who roll take their places, and the higher bonus wins a tie."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from keeper.brightline.model.encounter import Side
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import RollInitiative
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.effect_rules.danger_sense import spring_ambush
from keeper.brightline.play.events import InitiativeRolled, RoundBegan
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.offers import Obstacle, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import GONE, Scene
from keeper.brightline.play.squads import with_squads_kept_apart
from keeper.brightline.play.turns import pass_turn, renew_round_uses, take_place
from keeper.core.dice import Ask, DieKey


def initiative_die(squad: Sequence[Fighter]) -> Ask:
    """Return the request for the one die that a squad rolls."""
    first = squad[0]
    return Ask(name_of_group(squad), kind="initiative", who=first.key, adds=first.initiative.value)


def rolled_initiative(
    faces: Mapping[int, int], surprised: Side | None = None
) -> tuple[RollInitiative, dict[DieKey, tuple[int, ...]]]:
    """Return the Initiative action and its known dice, given each roller's d20 by their key."""
    dice: dict[DieKey, tuple[int, ...]] = {
        DieKey("initiative", key): (face,) for key, face in faces.items()
    }
    return RollInitiative(rollers=tuple(faces), surprised=surprised), dice


def _obstacle(scene: Scene, action: RollInitiative) -> Obstacle | None:
    """Return an obstacle if one of the rollers isn't in the scene."""
    return None if all(map(scene.find, action.rollers)) else impossible(GONE)


def _roll_for_squads(play: Progress, rollers: Sequence[int]) -> Playing[dict[int, int]]:
    """Roll one die for each roller's squad, and return the face of every member, by key."""
    faces: dict[int, int] = {}
    for key in rollers:
        if key not in faces:
            squad = play.scene.squad_of(play.get(key))
            die = yield from play.roll("initiative", key, initiative_die(squad))
            faces |= {each.key: die.face for each in squad}
    return faces


def _roll_initiative(play: Progress, action: RollInitiative) -> Playing[None]:
    """Roll Initiative and place the rollers in the order. The higher bonus wins a tie.

    Round 1 and its first turn start, unless they are joining a fight that is under way.
    """
    play.scene = with_squads_kept_apart(play.scene)
    faces = yield from _roll_for_squads(play, action.rollers)
    order = [each for each in play.scene.fighters if each.key not in faces]
    starts_the_fight = not order or not play.scene.round
    # Those of a squad who have the same total, by its first member's key and that total.
    alike: dict[tuple[int, int], list[Fighter]] = {}
    for fighter in play.scene.fighters:
        if fighter.key in faces:
            place = Roll(faces[fighter.key], fighter.initiative).total.value
            take_place(order, replace(fighter, place=place))
            if fighter.side:
                alike.setdefault((play.scene.squad_of(fighter)[0].key, place), []).append(fighter)
    for first, *others in alike.values():
        who = replace(first.participant, name=name_of_group([first, *others]))
        play.tell(InitiativeRolled(who, Roll(faces[first.key], first.initiative).total))
    play.scene = play.scene._replace(fighters=tuple(order))
    if starts_the_fight and order:
        play.scene = play.scene._replace(
            round=1, turn=None, begun=frozenset(), delayed=frozenset(), surprised=frozenset()
        )
        renew_round_uses(play)
        play.tell(RoundBegan(1))
        if action.surprised:
            spring_ambush(play, action.surprised)
        yield from pass_turn(play)


RULES = ActionRules(
    RollInitiative, _roll_initiative, obstacle=_obstacle, needs_offer=False, needs_actor=False
)
