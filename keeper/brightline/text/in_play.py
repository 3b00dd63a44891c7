"""What a hero's conditions, powers and forms are doing to them now, in words."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.budget import PowerForm, pool_of
from keeper.brightline.build.forms import form_numbers
from keeper.brightline.build.sheet import PowerLine, Sheet
from keeper.brightline.build.switches import stopped_by_harm, switch_power
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Held, Timed
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    DODGING_DEFENCES,
    condition_names,
    name_of,
    needed_to_hit,
    rulebook,
)
from keeper.brightline.play.checks import added_to_die, check_of
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.progress import ended_by
from keeper.brightline.play.uses_left import UsesLeft
from keeper.brightline.text.changes import status_text
from keeper.brightline.text.condition_changes import ending_of
from keeper.brightline.text.descriptions import (
    BLOCKED_NAMES,
    RANGE_NAMES,
    gist,
    homebrew_workings,
    power_facts,
)
from keeper.core.words import counted, dotted, listed, number, signed

# Every number on a sheet asks about the same hero in turn.
_last_worked_out: list[tuple[Hero, Fighter, list[tuple[str, Fighter]]]] = []


class ConditionLine(NamedTuple):
    """One condition that a hero has, and what it does to them."""

    id: str
    name: str
    does: str
    # Dinged is only a count, and has none.
    held: Held | None = None
    # Such as "From Tiring, until the end of your next turn.", if it ends by itself.
    lasts: str = ""


def _cause_of(sheet: Sheet, index: int) -> str | None:
    """Return the id of the mildest condition still held that would switch that power off."""
    rules = rulebook().conditions
    causes = [each for each in sheet.hero.status.conditions if ended_by(sheet.built[index], each)]
    return min(causes, key=lambda each: rules[each].switches_off, default=None)


def still_off(sheet: Sheet) -> list[int]:
    """Return the places of the powers that a past condition left off, unless their form is off."""
    return [
        at
        for at in stopped_by_harm(sheet.hero)
        if not _cause_of(sheet, at)
        and sheet.hero.powers[at].form_key not in sheet.hero.status.forms_off
    ]


def lost_to_harm(sheet: Sheet, read: Callable[[Fighter], int]) -> tuple[int, str]:
    """Return how much lower a number is for the powers that harm has switched off, and why.

    `read` gets the number from a fighter. Return (0, "") if it is no lower.
    """
    hero = sheet.hero
    if not hero.status.knocked_off:
        return 0, ""
    now, with_each_on = _with_each_back_on(sheet)
    gains = [(name, read(fighter) - read(now)) for name, fighter in with_each_on]
    names = listed(name for name, gain in gains if gain > 0)
    return sum(max(gain, 0) for _, gain in gains), f"Lower with {names} off" if names else ""


def _with_each_back_on(sheet: Sheet) -> tuple[Fighter, list[tuple[str, Fighter]]]:
    """Return the hero as they are, and by name as they would be with each stopped power on."""
    hero = sheet.hero
    if not _last_worked_out or _last_worked_out[0][0] is not hero:
        each_on = [
            (sheet.built[at].name, fighter_of(switch_power(hero, at, True)))
            for at in stopped_by_harm(hero)
        ]
        _last_worked_out[:] = [(hero, fighter_of(hero), each_on)]
    return _last_worked_out[0][1:]


def _how_long(sheet: Sheet, timed: Timed) -> str:
    """Return a sentence on what left a timed condition, and when it ends."""
    if timed.until == "rounds":
        return f"It lasts {ending_of(timed)}."
    return f"From {sheet.catalog.name_of(timed.source)}, {ending_of(timed)}."


def condition_lines(sheet: Sheet) -> list[ConditionLine]:
    """Return a line for Dinged, and for each condition that doesn't just come with another."""
    lines = []
    if dinged := sheet.hero.status.dinged:
        lines.append(ConditionLine("dinged", "Dinged", f"{signed(-dinged)} to resist harm."))
    rules = rulebook().conditions
    with_another = {implied for each in sheet.conditions for implied in rules[each].implies}
    for held in sheet.conditions.values():
        if held.implied_by and held.id in with_another:
            continue
        rule = rules[held.id]
        # The rest of such a description is about what it switches off, which is named below.
        sentences = [
            f"{rule.description.split('. ')[0]}." if rule.switches_off else rule.description
        ]
        if held.implied_by:
            sentences.append(f"It lasts while {held.implied_by} is on.")
        stopped = [at for at in stopped_by_harm(sheet.hero) if _cause_of(sheet, at) == held.id]
        if stopped:
            sentences.append(f"It switched off {listed(sheet.built[at].name for at in stopped)}.")
        lasts = _how_long(sheet, held.timed) if held.timed else ""
        lines.append(ConditionLine(held.id, held.name, " ".join(sentences), held, lasts))
    return lines


def trouble_with(sheet: Sheet, index: int) -> str:
    """Return what is wrong with a power, such as "Off since you were Rattled", or ""."""
    line = sheet.checked_powers[index]
    if line.blocked:
        return BLOCKED_NAMES[line.blocked]
    if not line.built.rank:
        return "Faded to nothing" if line.built.rested_rank else "No room under the caps"
    if index in stopped_by_harm(sheet.hero):
        cause = _cause_of(sheet, index)
        return f"Off since you were {rulebook().conditions[cause].name}" if cause else "Still off"
    return "Over a cap" if line.over_cap else ""


def _modifier_names(sheet: Sheet, line: PowerLine, besides: Collection[str] = ()) -> str:
    """List a power's Boosts and Limits but `besides`, and but Gadget if its whole form is one."""
    form_key = line.built.power.form_key
    members = (each for each in sheet.built if each.power.form_key == form_key)
    is_said = bool(form_key) and all("gadget" in each.features for each in members)
    shown = (e for e in line.built.modifiers if not (is_said and "gadget" in e.rule.features))
    return ", ".join(each.title for each in shown if each.title not in besides)


def power_summary(sheet: Sheet, line: PowerLine) -> str:
    """Return what a power is and gives, such as "Protection 10 · Durability +10"."""
    power = line.built
    rank = line.rank_text
    if power.power.label and power.rank == power.power.rank:
        rank = f"{power.rule.name} {power.rank}"
    gives = dotted(line.adds, " ".join(power.power.note.split()), power.gives)
    # What a use costs comes early, where a narrow row doesn't cut it off.
    costs = [each.title for each in power.modifiers if each.rule.costs_a_use]
    return dotted(
        rank,
        ", ".join(costs),
        "For this scene" if power.power.paid_by == "scene" else "",
        gives or power.rule.summary,
        _modifier_names(sheet, line, costs),
        "Homebrew" if is_homebrew(power.power.power) else "",
        *line.new_reminders,
    )


def power_details(sheet: Sheet, line: PowerLine) -> list[str]:
    """Return all that there is to read about a power in play, a paragraph at a time."""
    power = line.built
    origin = sheet.catalog.origin(power.power.power)
    paragraphs = [
        f"{power.rule.name}: {power.rule.description or power.rule.summary}",
        power.power.note,
        dotted(line.rank_text, power_facts(line), origin),
        *(f"{e.title}: {e.rule.description or gist(e.ref, e.rule)}" for e in power.modifiers),
        *homebrew_workings(power.power.power, power.rule),
        *(f"Reminder: {each}" for each in power.reminders if each),
    ]
    return list(filter(None, paragraphs))


def _switches_first(sheet: Sheet, attack: Attack) -> str:
    """Return what making an attack switches, such as "Switches Blast off", or ""."""
    if attack.power is None or attack.active or sheet.powers[attack.power].blocked:
        return ""
    line = sheet.powers[attack.power]
    form = sheet.forms.get(line.built.power.form_key)
    if form and not sheet.is_on(form):
        return f"Puts {form.name} on"
    suite = line.built.power.suite_key
    in_use = (e.built.name for e in sheet.powers if e.active and e.built.power.suite_key == suite)
    names = listed(in_use) if line.suite else ""
    return f"Switches {names} off" if names else ""


def passing_bonuses(plain: Attack, as_made: Attack) -> str:
    """Name what an attack's bonus has only for now, such as "With Strike First +4"."""
    if plain.bonus is None or as_made.bonus is None:
        return ""
    extra = as_made.bonus.terms[len(plain.bonus.terms) :]
    names = listed(f"{each.label} {signed(each.amount)}" for each in extra if each.amount)
    return f"With {names}" if names else ""


def attack_summary(sheet: Sheet, attack: Attack) -> str:
    """Return what an attack does, such as "Ranged · Energy harm"."""
    does = dotted(RANGE_NAMES[attack.range], ladder_text(attack.effect))
    if attack.power is None:
        return does
    line = sheet.powers[attack.power]
    power = line.built
    is_reduced = power.rank != power.power.rank
    return dotted(
        line.rank_text if is_reduced else "",
        does,
        _switches_first(sheet, attack),
        "For this scene" if power.power.paid_by == "scene" else "",
        _modifier_names(sheet, line, besides=[RANGE_NAMES[attack.range]]),
        " ".join(power.power.note.split()),
        "Homebrew" if is_homebrew(power.power.power) else "",
        *line.new_reminders,
    )


def form_summary(sheet: Sheet, form: PowerForm) -> str:
    """Return whether a form is on, and what switching it would make of the hero's numbers."""
    is_on = sheet.is_on(form)
    changed = form_numbers(sheet.hero, form)
    # Skills follow their abilities, so they are named only when nothing else changes.
    changed = [each for each in changed if each.trait in (*ABILITIES, *DEFENCES)] or changed
    numbers = ", ".join(
        f"{name_of(each.trait)} {number(each.outside if is_on else each.inside)}"
        for each in changed
    )
    otherwise = f"{numbers} {'without' if is_on else 'with'} it" if numbers else ""
    pool = f"{form.cost} of {counted(pool_of(sheet.built), 'point')}" if form.cost else ""
    state = "On" if is_on else "Off"
    return dotted("" if sheet.is_lost(form) else state, pool, otherwise)


def defences_in_forms_off(sheet: Sheet) -> str:
    """Return such as "Armour is off: Durability 9 with it", or "" if no form would change any."""
    notes = []
    for form in sheet.forms.values():
        changed = [] if sheet.is_on(form) else form_numbers(sheet.hero, form)
        numbers = (f"{name_of(e.trait)} {number(e.inside)}" for e in changed if e.trait in DEFENCES)
        if names := ", ".join(numbers):
            state = "lost" if sheet.is_lost(form) else "off"
            notes.append(f"{form.name} is {state}: {names} with it")
    return dotted(*notes)


def costs_of_attack(sheet: Sheet, attack: Attack) -> list[str]:
    """Return what making an attack does to its user, such as "Tiring makes you Rattled"."""
    costs = []
    for each in () if attack.power is None else sheet.built[attack.power].modifiers:
        if leaves := each.rule.leaves:
            costs.append(f"{each.rule.name} makes you {condition_names([leaves.condition])}")
        if each.rule.fades:
            costs.append(f"{each.rule.name} costs it a rank")
        if each.rule.fails_on:
            costs.append(f"{each.rule.name}, so it may do nothing")
    return costs


def uses_text(uses: UsesLeft | None) -> str:
    """Return such as "1 left this scene", or "" for something that has no limit."""
    return f"{uses.left or 'None'} left this {uses.per}" if uses else ""


def helper_state(helper: Fighter) -> str:
    """Return such as "Unhurt · Durability 8". One who is hurt has only the Durability."""
    durability = f"Durability {number(added_to_die(helper, 'durability').value)}"
    return dotted("" if status_text(helper) else "Unhurt", durability)


def defences_text(fighter: Fighter) -> str:
    """Return all of a fighter's defences as they stand, on one line."""
    return dotted(*(f"{name_of(e)} {number(fighter.defences[e].value)}" for e in DEFENCES))


def defence_note(fighter: Fighter, defence: str) -> str:
    """Return what a defence means at the table: "hit on 16" for Evade or Guard.

    Any other gives such as "resists at +6", but Nerve while Dinged gives "+4 v. harm".
    """
    if defence in DODGING_DEFENCES:
        return f"hit on {number(needed_to_hit(fighter.defences[defence].value))}"
    if defence == "nerve" and fighter.status.dinged:
        against_a_hit = check_of(fighter, defence, against_a_hit=True).modifiers.value
        return f"{signed(against_a_hit)} v. harm"
    return f"resists at {signed(added_to_die(fighter, defence).value)}"
