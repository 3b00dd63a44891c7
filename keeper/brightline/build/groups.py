"""A hero's powers as a tree: forms hold suites and powers, and suites hold powers."""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.brightline.build.sheet import Sheet


class SuiteGroup(NamedTuple):
    """An Alternate suite, or the part of one that is in one form."""

    name: str
    key: str
    # Their places among the hero's powers.
    members: tuple[int, ...]
    cost: int
    all_gadgets: bool
    # It has other members, in another form or in none, and `cost` is only this part's share.
    is_split: bool


class FormGroup(NamedTuple):
    """A form or a Variable loadout."""

    name: str
    key: str
    # Its suites, and the places of its powers that are in no suite.
    items: tuple[SuiteGroup | int, ...]
    # The places of all its powers, in a suite or not.
    members: tuple[int, ...]
    # For a loadout, this is what it takes from the pool.
    cost: int
    all_gadgets: bool
    is_loadout: bool


def power_shares(sheet: Sheet) -> list[int]:
    """Return what each power adds to the cost: 1 in a suite, unless it is the dearest there."""
    shares = [each.cost.points for each in sheet.built]
    suites: dict[tuple[str, str | None], list[int]] = {}
    for at, power in enumerate(sheet.hero.powers):
        if power.suite:
            suites.setdefault((power.suite_key, power.paid_by), []).append(at)
    for members in suites.values():
        dearest = max(members, key=shares.__getitem__)
        for at in members:
            if at != dearest:
                shares[at] = 1
    return shares


def _all_gadgets(sheet: Sheet, places: Sequence[int]) -> bool:
    return all("gadget" in sheet.built[at].features for at in places)


def _by_suite(sheet: Sheet, places: Sequence[int], shares: list[int]) -> list[SuiteGroup | int]:
    """Return those places in order, with each suite gathered where its first member is."""
    powers = sheet.hero.powers
    items: list[SuiteGroup | int] = []
    gathered = set()
    for at in places:
        key = powers[at].suite_key
        if not key:
            items.append(at)
        elif key not in gathered:
            gathered.add(key)
            members = tuple(each for each in places if powers[each].suite_key == key)
            suite = sheet.suites[key]
            items.append(
                SuiteGroup(
                    name=suite.name,
                    key=key,
                    members=members,
                    cost=sum(shares[each] for each in members),
                    all_gadgets=_all_gadgets(sheet, members),
                    is_split=len(members) < len(suite.members),
                )
            )
    return items


def places_in(item: FormGroup | SuiteGroup | int) -> tuple[int, ...]:
    """Return the places of the powers in a form or a suite, or that of a lone power."""
    return (item,) if isinstance(item, int) else item.members


def grouped_powers(sheet: Sheet) -> tuple[FormGroup | SuiteGroup | int, ...]:
    """Return the forms, the suites outside them and the places of the lone powers, in order.

    Each form and suite comes once, where its first member is. Only a suite whose members are in
    different forms comes again, as each form shows its own part.
    """
    powers = sheet.hero.powers
    shares = power_shares(sheet)
    formless = [at for at, each in enumerate(powers) if not each.form_key]
    items: list[FormGroup | SuiteGroup | int] = [*_by_suite(sheet, formless, shares)]
    for key, form in sheet.forms.items():
        items.append(
            FormGroup(
                name=form.name,
                key=key,
                items=tuple(_by_suite(sheet, form.members, shares)),
                members=form.members,
                cost=sum(shares[at] for at in form.members),
                all_gadgets=_all_gadgets(sheet, form.members),
                is_loadout=any(powers[at].paid_by == "pool" for at in form.members),
            )
        )
    return tuple(sorted(items, key=lambda item: places_in(item)[0]))
