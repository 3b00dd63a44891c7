"""What the rows of a hero in play say, and how they are grouped, in the window and on a phone."""

from collections.abc import Iterable

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.groups import FormGroup, SuiteGroup, grouped_powers
from keeper.brightline.build.sheet import EdgeLine, Sheet
from keeper.brightline.build.switches import is_worth_switching
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.uses_left import uses_left
from keeper.brightline.text import in_play
from keeper.brightline.text.descriptions import gist
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted

ONE_AT_A_TIME = "One at a time"


def power_parts(sheet: Sheet) -> list[FormGroup | SuiteGroup | list[int]]:
    """Return the forms, the suites and each run of lone powers that aren't merely attacks."""
    parts: list[FormGroup | SuiteGroup | list[int]] = []
    for item in grouped_powers(sheet):
        if not isinstance(item, int):
            parts.append(item)
        elif sheet.powers[item].attack and not is_worth_switching(sheet.built[item]):
            continue
        elif parts and isinstance(parts[-1], list):
            parts[-1].append(item)
        else:
            parts.append([item])
    return parts


def powers_with_helpers(present: Iterable[Fighter]) -> frozenset[str]:
    """Return the keys of the powers that brought any of those fighters."""
    return frozenset(each.helper.power for each in present if each.helper)


def power_detail(fighter: Fighter, index: int, with_helpers: frozenset[str]) -> str:
    """Return a power's summary, after its uses left and whether it has a helper here."""
    sheet = fighter.sheet
    assert sheet
    return dotted(
        "Here now" if sheet.sources[index].key in with_helpers else "",
        in_play.uses_text(uses_left(fighter).get(index)),
        in_play.power_summary(sheet, sheet.powers[index]),
    )


def shows_switch(sheet: Sheet, index: int) -> bool:
    """Return whether a power is worth switching, has a rank, and isn't in a form that is off."""
    power = sheet.built[index]
    form = sheet.forms.get(power.power.form_key)
    return is_worth_switching(power) and power.rank > 0 and (form is None or sheet.is_on(form))


def attack_detail(sheet: Sheet, at: int, as_made: Attack) -> tuple[str, bool]:
    """Return what an attack's row says under its name, and whether harm has lowered its DC."""
    lost, why = in_play.lost_to_harm(sheet, lambda each: each.attacks[at].dc.value)
    bonuses = in_play.passing_bonuses(sheet.attacks[at], as_made)
    return dotted(why, bonuses, in_play.attack_summary(sheet, as_made)), bool(lost)


def edge_words(line: EdgeLine) -> tuple[str, str]:
    """Return an Edge's name, with its rank if it can have several, and what it does."""
    rule = line.rule
    title = f"{rule.name} {line.edge.rank}" if rule.max_rank > 1 else rule.name
    return title, rule.description or gist(line.edge.edge, rule)


def trait_at_rest(fighter: Fighter, trait: str) -> tuple[int, str]:
    """Return a trait without conditions, and a note if harm has switched off some of it."""
    if fighter.sheet is None:
        return fighter.trait(trait).value, ""
    lost, why = in_play.lost_to_harm(fighter.sheet, lambda each: each.trait(trait).value)
    return fighter.trait(trait).value + lost, why


def helper_name(sheet: Sheet, helper: Fighter) -> str:
    """Return a helper's name without their maker's."""
    return helper.name.removeprefix(f"{sheet.hero.name}'s ")


def helper_icon(sheet: Sheet, helper: Fighter) -> str:
    """Return the icon of the power that brought a helper."""
    assert helper.helper
    brought_by = (
        power.rule.icon
        for power, source in zip(sheet.built, sheet.sources, strict=False)
        if source.key == helper.helper.power
    )
    return next(brought_by, "") or FALLBACK
