"""What Suggest says: an action, and why it is worth taking."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from keeper.brightline.analysis.odds import Odds, attack_odds
from keeper.brightline.board.squares import square_name
from keeper.brightline.model.traits import rulebook
from keeper.brightline.model.villain import Deed, Villain
from keeper.brightline.play import actions
from keeper.brightline.play.action_parts import BaseAction, TargetedAction
from keeper.brightline.play.aiming import aimed, edges_taken
from keeper.brightline.play.area_places import place_catching, walk_to_place
from keeper.brightline.play.compelled import compulsion_of
from keeper.brightline.play.engine import offer_for
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter, name_of_group
from keeper.brightline.play.limited_uses import deed_of_attack, uses_left
from keeper.brightline.play.playthrough import with_every_die
from keeper.brightline.play.reach import aiming_of
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.reach import must_move, reach_note
from keeper.brightline.text.stories import conditions_listed
from keeper.core.words import counted, listed, percent, sentence


def title_of(scene: Scene, action: BaseAction) -> str:
    """Return the name of an action that is on offer, for its result and its undo step."""
    offer = offer_for(scene, action)
    assert offer
    return offer.label


def suggestion_text(scene: Scene, action: BaseAction) -> str:
    """Return a sentence that says what an action on offer is, and why it is suggested."""
    actors = [scene.get(key) for key in action.actors]
    keys = action.targets if isinstance(action, TargetedAction) else ()
    targets = [scene.get(key) for key in keys]
    if isinstance(action, actions.MakeAttack):
        deed = _attack_made(action, actors, targets)
        reasons = list(_reasons_to_attack(scene, action, targets))
    else:
        deed = _other_deed(scene, action, targets)
        reasons = list(_other_reasons(scene, action, targets))
    text = f"{name_of_group(actors)} {deed}"
    if (compulsion := compulsion_of(scene, actors[0])) and compulsion.chooser:
        text = f"For {compulsion.chooser.name}, {text}"
    if reasons:
        text = sentence(f"{text}: {_clauses(reasons)}")
    else:
        text = f"{sentence(text)} {_what_it_does(scene, action)}".strip()
    return f"{text} {_move_needed(scene, action, keys)}".strip()


def _move_needed(scene: Scene, action: BaseAction, targets: Sequence[int]) -> str:
    """Return what the board says stands between an action and its targets, or ""."""
    offer = offer_for(scene, action) if scene.squares else None
    if offer is None:
        return ""
    if area := place_catching(scene, offer, action, targets):
        middle, walk = square_name(area.middle), walk_to_place(scene, offer, area)
        if walk is None:
            return f"The Area's middle, {middle}, is out of reach or sight."
        if walk:
            moves = aiming_of(scene, offer).moves
            return must_move(scene, action.actor, walk, f"put the Area on {middle}", moves)
        return f"The Area is on {middle}."
    return reach_note(scene, aiming_of(scene, offer._replace(action=action)), targets)


def _what_it_does(scene: Scene, action: BaseAction) -> str:
    """Return what the engine says comes of an action if it works, or else what it changes."""
    tried = with_every_die(20, scene, action)
    results = [e.result for e in tried.events if isinstance(e, ActionTaken) and e.result]
    return " ".join(map(sentence, results or change_lines(tried.before, tried.after)))


def _clauses(parts: Sequence[str]) -> str:
    """Return clauses as "a, b, and c", whose last comma keeps it from any list inside them."""
    *most, last = parts
    return f"{', '.join(most)}, and {last}" if most else last


def _names(fighters: Sequence[Fighter]) -> str:
    return listed(each.name for each in fighters)


def _attack_made(
    action: actions.MakeAttack, actors: Sequence[Fighter], targets: Sequence[Fighter]
) -> str:
    """Return words such as "attacks Arclight with Pounce and Heavy Hitter 2"."""
    attack = actors[0].attacks[action.attack]
    edges = [
        f"{active.source.name} {amount}" if edge.trade else active.source.name
        for active, edge, amount in edges_taken(actors[0], attack, action.options)
    ]
    verb = "attacks" if len(actors) == 1 else "attack"
    return f"{verb} {_names(targets)} with {listed([attack.name, *edges])}"


def _span(chances: Sequence[Fraction]) -> str:
    """Return "55%", or "40–55%" for chances that differ."""
    low, high = percent(min(chances)), percent(max(chances))
    return high if low == high else f"{low.removesuffix('%')}–{high}"


def _reasons_to_attack(
    scene: Scene, action: actions.MakeAttack, targets: Sequence[Fighter]
) -> Iterator[str]:
    """Yield an attack's chance to hit, the best thing about its targets, and what it uses up."""
    who = scene.get(action.actor)
    attack = aimed(scene, who, who.attacks[action.attack], action.options)
    odds = [attack_odds(scene, who, attack, each) for each in targets]
    yield f"{_span([1 - each.miss for each in odds])} to hit" if attack.bonus else "no roll to hit"
    if attack.targets > 1 and len(targets) > 1:
        yield f"it catches {len(targets)} at once"
    elif len(targets) == 1 and (harm := _weakness_of(targets[0], odds[0])):
        yield f"{targets[0].name} is already {harm}"
    else:
        yield _what_could_land(odds)
    yield from _use_spent(who, deed_of_attack(who, action.attack))


def _weakness_of(target: Fighter, odds: Odds) -> str:
    """Return what makes a target easier to hit or to hurt, such as "Dinged 2 and Vulnerable"."""
    rules = rulebook().conditions
    held = [each.name for each in target.conditions.values() if rules[each.id].defences]
    is_worn_down = target.status.dinged and odds.hit.effect.harm
    return listed([f"Dinged {target.status.dinged}", *held] if is_worn_down else held)


def _what_could_land(odds: Sequence[Odds]) -> str:
    """Return words such as "a 30% chance to leave them Dinged or worse"."""
    rungs = [each for each in odds[0].rungs if each.conditions]
    if not rungs:
        return "it is the best that they have"
    least = conditions_listed(rungs[0].conditions) + (" or worse" if rungs[1:] else "")
    return f"{_span([each.lands for each in odds])} to leave them {least}"


def _use_spent(who: Fighter, deed: Deed | None) -> Iterator[str]:
    """Yield what will be left of a stat block's limited attack or action, if it is one."""
    if deed and deed.uses:
        left = uses_left(who.status, deed) - 1
        yield f"it leaves {counted(left, 'use')}" if left else "it is the last use in this scene"


def _other_deed(scene: Scene, action: BaseAction, targets: Sequence[Fighter]) -> str:
    """Return words such as "gets up" or "uses Healing on Dana" for what isn't an attack."""
    match action:
        case actions.GetUp():
            return "gets up"
        case actions.BreakFree():
            return "tries to break free"
        case actions.ShakeAlly():
            return f"shakes {_names(targets)}"
        case actions.ShakeOff(condition=condition):
            return f"spends Shine to shake off {conditions_listed([condition])}"
        case actions.Find():
            return f"looks for {_names(targets)}"
        case actions.SwitchOn(power=power):
            return f"switches {scene.get(action.actor).power(power).name} on"
    title = title_of(scene, action)
    if not isinstance(action, actions.EffectAction | actions.TakeOtherAction):
        return f"chooses “{title}”"
    others = [each for each in targets if each.key != action.actor]
    return f"uses {title} on {_names(others)}" if others else f"uses {title}"


def _other_reasons(scene: Scene, action: BaseAction, targets: Sequence[Fighter]) -> Iterator[str]:
    """Yield what is wrong that an action would mend, or what it would bring."""
    who = scene.get(action.actor)
    patient = targets[0] if targets else who
    match action:
        case actions.Heal(healing="dinged"):
            yield f"{patient.name} is Dinged {patient.status.dinged}"
        case actions.Heal(healing=str(condition)) | actions.EndCondition(condition=str(condition)):
            yield f"{patient.name} is {conditions_listed([condition])}"
        case actions.ShakeAlly():
            yield f"{patient.name} is Entranced, and can't act until then"
        case actions.Find():
            yield f"{patient.name} is Concealed, and can't be picked out until found"
        case actions.GetUp():
            yield "someone Prone is easy to hit up close"
        case actions.BreakFree():
            yield "someone Grabbed is easy to hit"
        case actions.SwitchOn(power=power) if who.sheet and who.sheet.powers[power].adds:
            yield f"it gives {who.sheet.powers[power].adds}"
        case actions.TakeOtherAction(action=at) if isinstance(who.character, Villain):
            deed = who.character.actions[at]
            if deed.brings:
                yield f"it brings {deed.brings.name} × {deed.brings.count}"
            yield from _use_spent(who, deed)
