"""A hero's powers, laid out in the boxes of their forms and suites."""

from collections.abc import Iterator

from keeper.brightline.analysis.attack_order import best_first
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.groups import FormGroup, SuiteGroup, grouped_powers
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.sheet import PowerLine, Sheet
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.checks import power_check
from keeper.brightline.play.effect_rules.summon import helper_block
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import (
    attack_figures,
    form_changes,
    homebrew_workings,
    power_facts,
)
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted, signed
from keeper.printing.blocks import Box, Cell, Row, Table

Group = FormGroup | SuiteGroup


def attacks_in_order(sheet: Sheet) -> list[Attack]:
    """Return all of a hero's attacks in the screen's order, which is best first."""
    attacks = sheet.attacks
    return [attacks[at] for at in best_first(sheet.hero)]


def group_title(group: Group) -> str:
    """Return a name such as "Suit form", "Tools loadout" or "Weapons suite"."""
    if isinstance(group, SuiteGroup):
        return f"{group.name} suite"
    return f"{group.name} {'loadout' if group.is_loadout else 'form'}"


def items_of(group: Group) -> tuple[SuiteGroup | int, ...]:
    """Return the suites and the places of the powers that are directly in a form or a suite."""
    return group.members if isinstance(group, SuiteGroup) else group.items


def suite_text(suite: SuiteGroup) -> str:
    """Say how a suite's powers are used."""
    return "One active at a time" + (", with the rest of the suite" if suite.is_split else "")


def modifier_names(built: BuiltPower, *, gadget_said: bool) -> str:
    """List a power's Boosts and Limits, without Gadget if the box that it is in says so."""
    shown = (e for e in built.modifiers if not (gadget_said and "gadget" in e.rule.features))
    return ", ".join(each.title for each in shown)


def lost_note(line: PowerLine) -> str:
    """Return "(lost)" for a lost Gadget, and "" for any other power."""
    return "(lost)" if line.blocked == "lost" else ""


def _group_name(group: Group, *, gadget_said: bool) -> Cell:
    """Return a box's name, tagged as a Gadget if all of it is one and no outer box says so."""
    tag = "Gadget" if group.all_gadgets and not gadget_said else ""
    return Cell(group_title(group), "strong", tag=tag)


def helper_attacks(sheet: Sheet, at: int) -> Iterator[str]:
    """Yield each attack, with its figures, of any helper that the power at index `at` brings."""
    if not (effect := sheet.built[at].rule.play_effect) or effect.does != "helper":
        return
    for active in fighter_of(sheet.hero).every_effect:
        if active.at == at:
            for attack in fighter_of(helper_block(sheet.hero, active)).attacks:
                figures = ", ".join(" ".join(each) for each in attack_figures(attack))
                yield f"Its {attack.name}: {figures}"


def to_play(sheet: Sheet, at: int, faded: int) -> Iterator[str]:
    """Yield the check, homebrew workings and reminder (perhaps "") of the power at index `at`.

    If it has lost `faded` ranks, end with a line such as "Faded to rank 6 until a rest".
    """
    built = sheet.built[at]
    if check := built.rule.check:
        bonus = signed(power_check(fighter_of(sheet.hero), at, 0).modifiers.value)
        yield f"{bonus} against 10 + {check.against or 'a number'}"
    yield from helper_attacks(sheet, at)
    yield from homebrew_workings(built.power.power, built.rule)
    yield built.rule.reminder
    if built.cut:
        yield f"Cut from rank {built.power.rank} by the caps"
    if faded:
        yield f"Faded to rank {max(0, built.rested_rank - faded)} until a rest"


def _power_text(line: PowerLine, playing: str, full: bool) -> str:
    """Describe a power, ending with `playing`. With `full`, add its rules and how it is costed."""
    built, power = line.built, line.built.power
    when = "Already counted" if line.active else "When on"
    if line.blocked == "lost":
        when = "Not counted"
    what = f"{when}: {line.adds}" if line.adds else ""
    text = dotted(
        "Homebrew" if is_homebrew(power.power) else "",
        built.rule.name if power.label else "",
        what,
        power.note,
        built.gives or ("" if full or what or power.note else built.rule.summary),
        "For this scene" if power.paid_by == "scene" else "",
        playing,
    )
    if full:
        text = "\n".join(
            filter(None, (text, built.rule.description, power_facts(line), built.cost.explained))
        )
    return text


def _power_row(line: PowerLine, playing: str, *, full: bool, gadget_said: bool) -> Row:
    """Return a power's cells: its name and rank, its description, and its cost.

    The cost is in brackets if a suite or something else pays it. `playing` ends the description.
    """
    built = line.built
    cost = Cell(str(built.cost.points))
    if line.suite or built.power.paid_by:
        cost = Cell(f"({built.cost.points})", "muted")
    name = f"{built.name} {built.rested_rank}"
    modifiers = "" if full else modifier_names(built, gadget_said=gadget_said)
    return (
        Cell(name, "strong", lost_note(line), icon=built.rule.icon or FALLBACK),
        Cell(_power_text(line, playing, full), after=f"({modifiers})" if modifiers else ""),
        cost,
    )


def _heading(sheet: Sheet, group: Group, *, gadget_said: bool) -> Row:
    """Return the row that heads a box: a suite's has its cost, and a form's says if it is on."""
    name = _group_name(group, gadget_said=gadget_said)
    if isinstance(group, SuiteGroup):
        return name, Cell(suite_text(group), "muted"), Cell(str(group.cost))
    form = sheet.forms[group.key]
    state = "On now" if sheet.is_on(form) else "Off now"
    if sheet.is_lost(form):
        state = "Lost for now"
    return name, Cell(dotted(state, form_changes(sheet, form))), Cell()


def powers_table(sheet: Sheet, today: Hero, full: bool) -> Table:
    """Return the table of powers. `today` is the hero before resting, for what has faded."""

    def laid_out(item: Group | int, gadget_said: bool) -> Row | Box:
        if isinstance(item, int):
            playing = dotted(*to_play(sheet, item, today.powers[item].faded))
            return _power_row(sheet.powers[item], playing, full=full, gadget_said=gadget_said)
        rows = [laid_out(each, item.all_gadgets) for each in items_of(item)]
        return Box(_heading(sheet, item, gadget_said=gadget_said), rows)

    rows = [laid_out(each, False) for each in grouped_powers(sheet)]
    return Table("Powers", (3, 8 if full else 6, 0), rows, right=(2,), unit="cost")


def powers_in_brief(sheet: Sheet) -> Table:
    """Return just the powers' names and ranks, in their boxes."""

    def laid_out(item: Group | int, gadget_said: bool) -> Row | Box:
        if isinstance(item, int):
            line = sheet.powers[item]
            name = Cell(
                line.built.name, after=lost_note(line), icon=line.built.rule.icon or FALLBACK
            )
            return name, Cell(str(line.built.rested_rank))
        rows = [laid_out(each, item.all_gadgets) for each in items_of(item)]
        return Box((_group_name(item, gadget_said=gadget_said), Cell()), rows)

    rows = [laid_out(each, False) for each in grouped_powers(sheet)]
    return Table("Powers", (1, 0), rows, right=(1,), in_a_line=True)
