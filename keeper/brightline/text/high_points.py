"""What a hero's player would want to remember of an action, in sentences for their journal."""

from collections.abc import Collection, Iterator

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.actions import ShakeOff, SpendShine, TwistCameUp
from keeper.brightline.play.aiming import is_fumble
from keeper.brightline.play.checks import SHINE
from keeper.brightline.play.events import Attacked, Checked, Event, Replaced, Resisted
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.text.own_rolls import is_gm_only, is_secret
from keeper.core.words import listed


def _of_attack(event: Attacked, unseen: Collection[int]) -> Iterator[str]:
    """Yield an attack's reroll, critical hit or natural 1, naming only targets who can be seen."""
    who, name, roll = event.who.name, event.attack.name, event.results[0].roll
    targets = [each.target for each in event.results if each.target]
    seen = listed(each.name for each in targets if not (each.hidden or each.key in unseen))
    if roll is None:
        return
    if roll.reroll == SHINE:
        yield f"{who} spent Shine to reroll {name}."
    if roll.face == 20:
        on = f" on {seen}" if seen else ""
        yield f"{who} landed a critical hit{on} with {name}."
    elif is_fumble(roll):
        yield f"{who} rolled a natural 1 with {name}."


def _of_roll(event: Event, key: int, unseen: Collection[int]) -> Iterator[str]:
    """Yield what stands out in an event, if it is a roll by the fighter with that key."""
    event = event.event if isinstance(event, Replaced) else event
    if not isinstance(event, Attacked | Checked | Resisted) or event.who.key != key:
        return
    if isinstance(event, Attacked):
        yield from _of_attack(event, unseen)
        return
    # A check's own name could give a hidden hazard or foe away.
    trait = event.check.trait if isinstance(event, Checked) else event.hit.effect.resisted_with
    name = name_of(trait) if trait else "a check"
    if event.roll.reroll == SHINE:
        yield f"{event.who.name} spent Shine to reroll {name}."
    elif event.roll.face == 1:
        yield f"{event.who.name} rolled a natural 1 for {name}."


def _of_action(result: Playthrough, who: str) -> Iterator[str]:
    """Yield the Twist that came up for the actor, or the Shine that they spent with no roll."""
    match result.action:
        case TwistCameUp():
            yield f"One of {who}'s Twists came up, and earned 1 Shine."
        case ShakeOff(condition=condition):
            yield f"{who} spent Shine to shake off {condition_names([condition])}."
        case SpendShine(buys=buys):
            yield f"{who} spent Shine on a {buys}."


def _gone_down(result: Playthrough) -> Iterator[Fighter]:
    """Yield everyone in sight whom an action left Down."""
    for now in result.after.fighters:
        if now.status.holds("down") and not now.hidden:
            was = result.before.find(now.key)
            if was and not was.status.holds("down"):
                yield now


def _of_hero(result: Playthrough, hero: Fighter, unseen: Collection[int]) -> Iterator[str]:
    for event in result.events:
        if not (is_secret(event, result) or is_gm_only(result.action)):
            yield from _of_roll(event, hero.key, unseen)
    down = [each for each in _gone_down(result) if each.key not in unseen]
    if result.action.actor == hero.key and hero.key not in result.secret:
        yield from _of_action(result, hero.name)
        foes = listed(each.name for each in down if each.side != hero.side)
        if foes and result.events:
            yield f"{hero.name} put {foes} Down."
    if any(each.key == hero.key for each in down):
        yield f"{hero.name} went Down."


def high_points(result: Playthrough, unseen: Collection[int] = ()) -> dict[str, tuple[str, ...]]:
    """Return an action's high points by the id of each hero who had any and isn't hidden.

    None names anyone who is hidden, or whose key is `unseen`. None tells of a secret roll.
    """
    found = {
        each.character.id: tuple(dict.fromkeys(_of_hero(result, each, unseen)))
        for each in result.after.fighters
        if isinstance(each.character, Hero) and not each.hidden and not each.helper
    }
    return {hero_id: points for hero_id, points in found.items() if points}
