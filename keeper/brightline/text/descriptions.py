"""What a pack entry's fields come to, in words. Homebrew may have no other description."""

from collections.abc import Iterator, Sequence
from typing import get_args

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.budget import PowerForm, pool_of
from keeper.brightline.build.forms import form_numbers
from keeper.brightline.build.powers import Modifier
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.build.sheet import EdgeLine, PowerLine, Sheet
from keeper.brightline.build.switches import stopped_by_harm
from keeper.brightline.model.catalog import is_homebrew, name_in
from keeper.brightline.model.effects import (
    AID_TEXT,
    CHOSEN,
    ActionCost,
    Bonus,
    Feature,
    HarmType,
    PlayEffect,
    PlayEffectKind,
)
from keeper.brightline.model.pack import Entry, ModifierRule, PowerRule, RankedRule
from keeper.brightline.model.traits import REST_NAMES, condition_names, name_of
from keeper.brightline.model.villain import Villain
from keeper.core.words import counted, dotted, listed, number, signed

PROPERTY_NAMES = {
    "attack": "Any attack",
    "rolls-to-hit": "Attacks that roll to hit",
    "harms": "Attacks that harm",
    "affliction": "Afflictions",
    "personal": "Personal powers",
    "sustained": "Sustained powers",
    "instant": "Instant powers",
    "has-target": "Powers with a target, like Healing",
    "makes-things": "Powers that make things, like Create",
}
FEATURE_NAMES: dict[Feature, str] = {
    "any-rank": "Can be used at a lower rank",
    "fork": "Can split its rank between two",
    "spare-allies": "Spares allies",
    "phase": "Hits the insubstantial",
    "stack": "Its ranks add up over the scene",
    "spread": "Spreads by touch",
    "lasting": "No power heals what it leaves",
    "undoable": "Can be taken back",
    "shake-off": "Can be shaken off each turn",
    "attack-again": "A miss tries again next turn",
    "resist-again": "Is resisted again as your next turn starts",
    "linger": "If instant, is resisted again as your next turn ends",
    "hit-on-failure": "Hits you if it fails or is Nullified",
    "resist-on-failure": "You resist it if it fails",
    "lend": "Can be lent for the scene",
    "inborn": "Can't be Nullified or Dampened",
    "gadget": "Can be lost",
    "readying": "Takes a move first",
    "on-until-down": "Stays on until you are Down",
    "on-when-down": "Stays on even when you are Down",
    "always-on": "Can't be switched off",
}
HARM_NAMES = {each: f"{each.title()} harm" for each in get_args(HarmType)}
BLOCKED_NAMES = {"nullified": "Nullified", "lost": "Lost", "lent": "Lent"}
RANGE_NAMES = {
    "close": "Close range",
    "ranged": "Ranged",
    "perception": "Perception range",
    "personal": "Personal range",
}
ENDING_NAMES = {"next-turn": "Your next turn", "end-of-next-turn": "The end of your next turn"}


def _amount_text(flat: int, per_rank: int) -> str:
    """Describe an amount that may grow with rank, such as "+2 and +1 a rank"."""
    parts = []
    if flat:
        parts.append(signed(flat))
    if per_rank:
        parts.append(f"{signed(per_rank)} a rank")
    return " and ".join(parts) or "+0"


def bonus_text(bonus: Bonus) -> str:
    """Describe what a rule adds to a number, such as "Evade +1 a rank"."""
    to = "A number of your choice" if bonus.to == CHOSEN else name_of(bonus.to)
    return f"{to} {_amount_text(bonus.flat, bonus.per_rank)}"


def _play_effect_text(effect: PlayEffect) -> str:
    """Describe what a play effect does, with any price in Shine and the rank that it needs."""
    size = _amount_text(effect.flat, effect.per_rank)
    amount = size.replace("+", "")
    conditions = condition_names(effect.conditions)
    rolled = listed(map(name_of, effect.traits), "or") or "Combat"
    against = listed(map(name_of, effect.against), "or") or "Combat"
    defence = name_of(effect.defence) if effect.defence else ""
    either = listed((condition_names([each]) for each in effect.conditions), "or")
    wins = {
        "opening": f"{conditions} to your next attack",
        "disarm": "they drop something",
        None: conditions,
    }
    helpers = {
        "copy": f"Copies of you: {amount}",
        "object": f"Makes a thing with Durability {amount}",
    }
    texts: dict[PlayEffectKind, str] = {
        "attack-bonus": f"Offers {size} to hit",
        "first-attack-bonus": f"{size} to a fight's first attack",
        "trade-attack-for-rank": f"Trades up to {amount} of accuracy for the hit's rank",
        "trade-defence-for-attack": f"Trades up to {amount} of Evade and Guard for accuracy",
        "check-bonus": f"Offers {size} to {rolled} {effect.when}".strip(),
        "clear-dinged": f"Once a scene, clears Dinged: {amount}",
        "reroll": f"Once a scene, rerolls {defence or 'any'} roll that fails",
        "heal": f"Gives ranks of Healing: {amount}",
        "regenerate": f"Gives ranks of Regenerate: {amount}",
        "conceal": f"Gives ranks of Concealment: {amount}",
        "immunity": f"No {effect.harm} harm without Phase-Touch" if effect.harm else "An Immunity",
        "opposed-check": f"{rolled} against their {against}: {wins[effect.result] or 'you win'}",
        "hold": "Holding someone doesn't make you Vulnerable",
        "aid": f"{'Every ally' if effect.everyone else 'An ally'}: "
        + AID_TEXT[effect.gives or "check"].format(amount),
        "end-condition": f"Ends an ally's {either}",
        "interpose": "Once a round, takes a hit for an ally",
        "never-surprised": "Has a turn in round 1 of an ambush",
        "takedown": "Putting a Mook Down gives an attack on another",
        "helper": helpers.get(effect.helper or "", f"Brings a Mook whose traits are {amount}"),
        "field": f"Using a power in its field takes {defence or 'Nerve'} against {amount}",
        "invent": f"Builds a power that lasts a scene: {rolled}, DC {amount} + its cost",
        "favour": f"Uses each session: {amount}",
        "pool": f"A pool for loadouts, of {amount}",
        "equipment": f"Points of gear: {amount}",
    }
    price = f", for {effect.shine} Shine" if effect.shine else ""
    from_rank = f", from rank {effect.from_rank}" if effect.from_rank > 1 else ""
    return texts[effect.does] + price + from_rank


def _power_or_edge_workings(rule: RankedRule) -> Iterator[str]:
    """Yield a phrase for each thing that a power or an Edge does in play, or at a rest."""
    for effect in rule.rest_effects:
        ends = condition_names([effect.condition]) if effect.condition else "Nothing"
        does = {
            "gain-shine": f"Shine {_amount_text(effect.flat, effect.per_rank)}",
            "clear-dinged": f"Dinged {_amount_text(-effect.flat, -effect.per_rank)}",
            "end-condition": f"{ends} ends",
        }
        yield f"{REST_NAMES[effect.rest]}: {does[effect.does]}"
    if rule.play_effect:
        yield _play_effect_text(rule.play_effect)
    if isinstance(rule, PowerRule) and (check := rule.check):
        yield f"Rolls rank + {name_of(check.ability)} against 10 + {check.against or 'a number'}"
    if isinstance(rule, PowerRule) and rule.while_on:
        yield f"You are {condition_names(rule.while_on)} while it is on"
    if isinstance(rule, PowerRule) and rule.doubles:
        yield f"On a board, each rank doubles your {rule.doubles}"
    if isinstance(rule, PowerRule) and rule.adds_to_move:
        yield f"On a board, each rank adds {counted(rule.adds_to_move, 'square')} to your move"


def _changes_to_attack(rule: ModifierRule) -> Iterator[str]:
    """Yield a phrase for each way that a Boost or Limit changes a power's reach, roll or hit."""
    if rule.sets_range:
        yield f"Makes it {rule.sets_range}"
    if rule.reach:
        yield f"On a board, reaches {counted(rule.reach, 'square')}"
    if rule.no_roll:
        yield "No roll to hit"
    if rule.targets > 1:
        yield f"Up to {rule.targets} targets"
    if rule.attack_bonus:
        yield f"{signed(rule.attack_bonus)} to hit"
    if rule.flurry:
        yield f"+{rule.flurry} rank on a hit by 5 or more"
    if rule.piercing:
        yield "Ignores Protection"


def _changes_to_use(rule: ModifierRule) -> Iterator[str]:
    """Yield a phrase for each way that a Boost or Limit changes how a power is used."""
    if rule.fails_on:
        yield f"Fails on a d20 up to {rule.fails_on}"
    for feature in rule.features:
        yield FEATURE_NAMES[feature]
    if rule.sets_action:
        yield f"Makes a move into a {rule.sets_action} action"
    if rule.while_on:
        yield f"You are {condition_names(rule.while_on)} while it is on"
    if rule.target_must_be:
        yield f"The target must be {condition_names([rule.target_must_be])}"
    if rule.fades:
        yield "Loses a rank with each use"
    if leaves := rule.leaves:
        until = "your next turn starts" if leaves.until == "next-turn" else "your next turn is over"
        yield f"Makes you {condition_names([leaves.condition])} until {until}"


def workings(rule: Entry) -> Iterator[str]:
    """Yield phrases for what a rule does that a sheet's numbers and attacks don't show."""
    if isinstance(rule, RankedRule):
        yield from _power_or_edge_workings(rule)
    if isinstance(rule, ModifierRule):
        yield from _changes_to_attack(rule)
        yield from _changes_to_use(rule)


def _who_may_take(rule: ModifierRule) -> Iterator[str]:
    """Yield a phrase for each requirement that a power must meet to take a Boost or Limit."""
    if rule.listed_for:
        yield f"For: {listed((PROPERTY_NAMES[each].lower() for each in rule.listed_for), 'or')}"
    if rule.needs_range:
        yield f"Only for a {rule.needs_range} power"
    for verb, refs in (("Needs", rule.needs), ("Can't go with", rule.excludes)):
        if refs:
            yield f"{verb} {listed(map(name_in, refs))}"


def rule_details(rule: Entry) -> Iterator[str]:
    """Yield phrases that describe everything about a rule except its price."""
    if isinstance(rule, ModifierRule):
        yield from _who_may_take(rule)
    if isinstance(rule, RankedRule):
        yield from map(bonus_text, rule.bonuses)
    if isinstance(rule, PowerRule):
        yield f"{rule.action.title()}, {rule.range}, {rule.duration}"
        if rule.attack:
            resisted = f"{name_of(rule.attack.resisted_with)} against {rule.attack.base_dc} + rank"
            yield f"Resisted with {resisted}: {ladder_text(rule.attack)}"
        if rule.attack and rule.targets > 1:
            yield f"Up to {rule.targets} targets"
    yield from workings(rule)
    if rule.reminder:
        yield rule.reminder


def rule_facts(section: str, rule: Entry) -> Iterator[str]:
    """Yield phrases that describe everything about a rule, starting with its price.

    `section` is its list in the pack, which tells a Boost ("boosts") from a Limit.
    """
    if isinstance(rule, ModifierRule):
        yield Modifier("boosts" if section == "boosts" else "limits", "", rule).price_text
    if isinstance(rule, RankedRule):
        yield f"{counted(rule.cost, 'point')} a rank, rank {ranks_text(rule)}"
    yield from rule_details(rule)


def homebrew_workings(ref: str, rule: Entry) -> list[str]:
    """Return a homebrew rule's workings. A core rule gives none: its description covers them."""
    return list(workings(rule)) if is_homebrew(ref) else []


def homebrew_notes(ref: str, rule: Entry) -> list[str]:
    """Return a homebrew rule's workings and its reminder, or nothing for a core rule."""
    return [*workings(rule), rule.reminder] if is_homebrew(ref) else []


def gist(ref: str, rule: Entry) -> str:
    """Return a rule's summary or, for homebrew that has none, a line made from its fields."""
    return rule.summary or dotted(*homebrew_notes(ref, rule))


def edge_text(line: EdgeLine) -> str:
    """Describe an Edge on one line: its rank, its cost and what it does."""
    return dotted(
        "Homebrew" if is_homebrew(line.edge.edge) else "",
        f"Rank {line.edge.rank}",
        counted(line.cost, "point"),
        line.adds or gist(line.edge.edge, line.rule),
    )


def power_text(line: PowerLine) -> str:
    """Describe a power on one line: its rank, attack, cost, effects, Boosts and Limits."""
    power = line.built
    return dotted(
        "Homebrew" if is_homebrew(power.power.power) else "",
        power.rule.name if power.power.label else "",
        BLOCKED_NAMES[line.blocked] if line.blocked else "",
        line.rank_text,
        line.attack.text if line.attack else "",
        "For this scene" if power.power.paid_by == "scene" else counted(power.cost.points, "point"),
        line.adds,
        " ".join(power.power.note.split()),
        power.gives,
        line.modifier_names,
    )


def power_facts(line: PowerLine) -> str:
    """Return a line such as "Standard action · Ranged · Instant", after Boosts and Limits."""
    rule = line.built.rule
    actions = listed(each for each in line.built.actions if each != "none").capitalize()
    action = f"{actions} action" if actions else "No action"
    return dotted(action, RANGE_NAMES[line.built.range], rule.duration.title())


def form_changes(sheet: Sheet, form: PowerForm) -> str:
    """Describe a form's share of the pool and the numbers it changes, or return "" if none.

    Any of its powers that harm has switched off are named.
    """
    pool = f"{form.cost} of {counted(pool_of(sheet.built), 'point')}" if form.cost else ""
    changed = list(form_numbers(sheet.hero, form))
    inside = ", ".join(f"{name_of(e.trait)} {number(e.inside)}" for e in changed)
    outside = ", ".join(f"{name_of(e.trait)} {number(e.outside)}" for e in changed)
    numbers = (f"With {form.name}: {inside}", f"Without: {outside}") if changed else ()
    stopped = listed(
        sheet.built[at].name for at in stopped_by_harm(sheet.hero) if at in form.members
    )
    harm = f"Harm switched off {stopped}" if stopped else ""
    return dotted(pool, *numbers, harm)


def immunities_text(villain: Villain) -> str:
    """List in words the kinds of harm that a villain ignores."""
    phased = ["kinetic harm without Phase-Touch"] if villain.insubstantial else []
    return listed([*(f"{each} harm" for each in villain.immune_to), *phased])


def attack_figures(attack: Attack) -> tuple[tuple[str, str], ...]:
    """Return an attack's bonus to hit and its DC, each as a figure and a caption.

    An example is (("+8", "v. Evade"), ("DC 25", "Durability")). No roll gives ("—", "no roll").
    """
    if attack.bonus:
        to_hit = (signed(attack.bonus.value), f"v. {name_of(attack.against)}")
    else:
        to_hit = ("—", "no roll")
    return to_hit, (f"DC {attack.dc.value}", name_of(attack.effect.resisted_with))


def attack_icon(attack: Attack) -> str:
    """Return the name of an icon that suits an attack, for one that has none of its own."""
    if attack.effect.affliction or attack.effect.harm == "mental":
        return "brain" if attack.effect.resisted_with == "nerve" else "hand-dots"
    if attack.targets > 1:
        return "burst"
    if attack.effect.harm == "energy":
        return "bolt"
    return "hand-fist" if attack.range == "close" else "baseball"


def icon_on(sheet: Sheet, attack: Attack) -> str:
    """Return the name of the icon for a hero's attack: its power's own, or one that suits it."""
    own = "" if attack.power is None else sheet.built[attack.power].rule.icon
    return own or attack_icon(attack)


COST_NAMES: dict[ActionCost, str] = {
    "standard": "a standard action",
    "move": "a move",
    "free": "a free action",
    "none": "",
}


def cost_text(cost: Sequence[ActionCost]) -> str:
    """Say which actions something takes, such as "Takes a move", or return "" if none."""
    names = listed(filter(None, map(COST_NAMES.__getitem__, cost)))
    return f"Takes {names}" if names else ""
