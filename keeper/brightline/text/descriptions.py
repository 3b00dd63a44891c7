"""What a pack entry's fields come to, in words. Homebrew may have no other description."""

from collections.abc import Iterator

from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.build.powers import Modifier
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.build.sheet import EdgeLine, PowerLine
from keeper.brightline.model.catalog import is_homebrew, name_in
from keeper.brightline.model.effects import CHOSEN, PlayEffect
from keeper.brightline.model.pack import Entry, ModifierRule, PowerRule, RankedRule
from keeper.brightline.model.traits import REST_NAMES, condition_names, name_of
from keeper.core.words import counted, dotted, listed, signed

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
RANGE_NAMES = {
    "close": "Close range",
    "ranged": "Ranged",
    "perception": "Perception range",
    "personal": "Personal range",
}
ENDING_NAMES = {"next-turn": "Your next turn", "end-of-next-turn": "The end of your next turn"}


def _size(flat: int, per_rank: int) -> str:
    parts = ([signed(flat)] if flat else []) + ([f"{signed(per_rank)} a rank"] if per_rank else [])
    return " and ".join(parts) or "+0"


def _play_effect_text(play_effect: PlayEffect) -> str:
    size = _size(play_effect.flat, play_effect.per_rank)
    amount = size.replace("+", "")
    rerolled = name_of(play_effect.defence) if play_effect.defence else "any"
    return {
        "attack-bonus": f"Offers {size} to hit",
        "first-attack-bonus": f"{size} to a fight's first attack",
        "trade-attack-for-rank": f"Trades up to {amount} of accuracy for the hit's rank",
        "trade-defence-for-attack": f"Trades up to {amount} of Evade and Guard for accuracy",
        "clear-dinged": f"Once a scene, clears Dinged: {amount}",
        "reroll": f"Once a scene, rerolls {rerolled} roll that fails",
        "heal": f"Gives ranks of Healing: {amount}",
        "regenerate": f"Gives ranks of Regenerate: {amount}",
    }[play_effect.does]


def _in_play(rule: RankedRule) -> Iterator[str]:
    for effect in rule.rest_effects:
        ends = condition_names([effect.condition]) if effect.condition else "Nothing"
        does = {
            "gain-shine": f"Shine {_size(effect.flat, effect.per_rank)}",
            "clear-dinged": f"Dinged {_size(-effect.flat, -effect.per_rank)}",
            "end-condition": f"{ends} ends",
        }
        yield f"{REST_NAMES[effect.rest]}: {does[effect.does]}"
    if rule.play_effect:
        yield _play_effect_text(rule.play_effect)
    if isinstance(rule, PowerRule) and (check := rule.check):
        yield f"Rolls rank + {name_of(check.ability)} against 10 + {check.against or 'a number'}"


def _on_a_power(rule: ModifierRule) -> Iterator[str]:
    leaves = rule.leaves
    effects = (
        rule.sets_range and f"Makes it {rule.sets_range}",
        rule.no_roll and "No roll to hit",
        rule.targets > 1 and f"Up to {rule.targets} targets",
        rule.attack_bonus and f"{signed(rule.attack_bonus)} to hit",
        rule.flurry and f"+{rule.flurry} rank on a hit by 5 or more",
        rule.piercing and "Ignores Protection",
        rule.fails_on and f"Fails on a d20 up to {rule.fails_on}",
        rule.fades and "Loses a rank with each use",
        leaves
        and f"Leaves you {condition_names([leaves.condition])} until "
        + ENDING_NAMES[leaves.until].lower(),
    )
    return (each for each in effects if isinstance(each, str))


def workings(rule: Entry) -> Iterator[str]:
    """What it does that a sheet's numbers and attacks don't already show."""
    if isinstance(rule, RankedRule):
        yield from _in_play(rule)
    if isinstance(rule, ModifierRule):
        yield from _on_a_power(rule)


def _who_may_take(rule: ModifierRule) -> Iterator[str]:
    if rule.listed_for:
        yield f"For: {listed((PROPERTY_NAMES[each].lower() for each in rule.listed_for), 'or')}"
    if rule.needs_range:
        yield f"Only for a {rule.needs_range} power"
    for verb, refs in (("Needs", rule.needs), ("Can't go with", rule.excludes)):
        if refs:
            yield f"{verb} {listed(map(name_in, refs))}"


def rule_details(rule: Entry) -> Iterator[str]:
    """Everything but its price."""
    if isinstance(rule, ModifierRule):
        yield from _who_may_take(rule)
    if isinstance(rule, RankedRule):
        for bonus in rule.bonuses:
            to = "A number of your choice" if bonus.to == CHOSEN else name_of(bonus.to)
            yield f"{to} {_size(bonus.flat, bonus.per_rank)}"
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
    if isinstance(rule, ModifierRule):
        yield Modifier("boosts" if section == "boosts" else "limits", "", rule).price_text
    if isinstance(rule, RankedRule):
        yield f"{counted(rule.cost, 'point')} a rank, rank {ranks_text(rule)}"
    yield from rule_details(rule)


def homebrew_workings(ref: str, rule: Entry) -> list[str]:
    """A core entry's own description says all of this."""
    return list(workings(rule)) if is_homebrew(ref) else []


def homebrew_notes(ref: str, rule: Entry) -> list[str]:
    """Its workings and its reminder, for where a reminder has no place of its own."""
    return [*workings(rule), rule.reminder] if is_homebrew(ref) else []


def gist(ref: str, rule: Entry) -> str:
    return rule.summary or dotted(*homebrew_notes(ref, rule))


def edge_text(line: EdgeLine) -> str:
    return dotted(
        "Homebrew" if is_homebrew(line.edge.edge) else "",
        f"Rank {line.edge.rank}",
        counted(line.cost, "point"),
        line.adds or gist(line.edge.edge, line.rule),
    )


def power_text(line: PowerLine) -> str:
    power = line.built
    return dotted(
        "Homebrew" if is_homebrew(power.power.power) else "",
        power.rule.name if power.power.label else "",
        line.rank_text,
        line.attack.text if line.attack else "",
        counted(power.cost.points, "point"),
        line.adds,
        line.modifier_names,
        " ".join(power.power.note.split()),
    )


def power_facts(line: PowerLine) -> str:
    rule = line.built.rule
    action = "No action" if rule.action == "none" else f"{rule.action.title()} action"
    return dotted(action, RANGE_NAMES[line.built.range], rule.duration.title())
