"""What putting a form on, or switching within a suite, will change, in words."""

from collections.abc import Iterator

from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.build.switches import flip_switch, running_powers
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.using_powers import lasting_starters
from keeper.core.comparison import moved
from keeper.core.words import listed


def _sheet_changes(before: Sheet, after: Sheet) -> Iterator[str]:
    """Yield the powers that start and stop, the numbers that change and the conditions gained."""
    pairs = list(zip(before.sources, after.sources, strict=True))
    if started := [now.name for was, now in pairs if now.active and not was.active]:
        yield f"Switches on: {listed(started)}"
    if stopped := [now.name for was, now in pairs if was.active and not now.active]:
        yield f"Switches off: {listed(stopped)}"
    for trait in (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills):
        was_at, now_at = before.numbers.total(trait).value, after.numbers.total(trait).value
        yield from moved(name_of(trait), was_at, now_at)
    yield from (e.name for e in after.conditions.values() if e.id not in before.conditions)


def putting_on_lines(fighter: Fighter, index: int | None) -> list[str]:
    """Return all that changes when using the power at `index` puts its form on.

    Return no lines if it is in no form, or its form is on already.
    """
    before = fighter.sheet
    if before is None or index is None:
        return []
    form = before.forms.get(before.hero.powers[index].form_key)
    if form is None or before.is_on(form):
        return []
    after = sheet_of(flip_switch(before.hero, index, True))
    lines = [f"This puts {form.name} on", *_sheet_changes(before, after)]
    for power in map(fighter.power, lasting_starters(fighter, after.hero)):
        if limits := [each.title for each in power.modifiers if each.rule.costs_a_use]:
            lines.append(f"{power.name} is {listed(limits)}")
    return lines


def switching_off_lines(fighter: Fighter, index: int | None) -> list[str]:
    """Return a line on the powers whose suite the power at `index` would take over, if any."""
    before = fighter.sheet
    if before is None or index is None or fighter.sources[index].active:
        return []
    hero = before.hero
    stopped = running_powers(hero) - running_powers(flip_switch(hero, index, True))
    names = listed(fighter.power(at).name for at in sorted(stopped))
    return [f"This switches {names} off"] if names else []
