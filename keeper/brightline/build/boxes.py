"""Edits to a hero's forms, suites and loadouts, each a function from a hero to a hero."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.building import rebuild_power, with_powers_in_order
from keeper.brightline.build.groups import FormGroup, grouped_powers, places_in
from keeper.brightline.build.powers import Modifier, built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.choices import Power, group_key
from keeper.brightline.model.hero import Hero
from keeper.core.errors import KeeperError
from keeper.core.words import counted

GADGET = "gadget"


class Box(NamedTuple):
    """Where a power can be: in a form, a suite, a suite inside a form, or none of them."""

    form: str = ""
    suite: str = ""
    is_loadout: bool = False

    @property
    def name(self) -> str:
        return self.suite or self.form

    @property
    def noun(self) -> str:
        """What it is: "suite", "loadout" or "form"."""
        if self.suite:
            return "suite"
        return "loadout" if self.is_loadout else "form"

    @property
    def key(self) -> tuple[str, str]:
        """Its form's key and its suite's, which ignore how the names are spelt."""
        return group_key(self.form), group_key(self.suite)

    @property
    def outer(self) -> "Box":
        """The box that holds this one, which is `LOOSE` unless this is a suite in a form."""
        return self._replace(suite="") if self.suite else LOOSE

    def called(self, name: str) -> "Box":
        """Return this box under another name."""
        return self._replace(suite=name) if self.suite else self._replace(form=name)

    def members(self, hero: Hero) -> list[int]:
        """Return the places of the powers in this box, or in a box inside it."""
        form_key, suite_key = self.key
        return [
            at
            for at, each in enumerate(hero.powers)
            if each.form_key == form_key and (not suite_key or each.suite_key == suite_key)
        ]


LOOSE = Box()


def is_name_taken(hero: Hero, box: Box, empty: Collection[Box] = ()) -> bool:
    """Return whether the hero, or one of the `empty` boxes, has a box of that sort and name."""
    if box.suite:
        keys = [each.suite_key for each in hero.powers] + [each.key[1] for each in empty]
    else:
        keys = [each.form_key for each in hero.powers] + [each.key[0] for each in empty]
    return group_key(box.name) in keys


def with_free_name(hero: Hero, box: Box, empty: Collection[Box] = ()) -> Box:
    """Return the box, with a number after its name if that name is taken."""
    numbered = (box.called(f"{box.name} {n}") if n > 1 else box for n in count(1))
    return next(each for each in numbered if not is_name_taken(hero, each, empty))


def _gadget_objection(hero: Hero, power: Power) -> str:
    """Return why a power can't be a Gadget, or "" if it can or already is."""
    as_built = built(power, hero.catalog)
    if GADGET in as_built.features:
        return ""
    return as_built.objection(Modifier("limits", GADGET, hero.catalog.limits[GADGET]))


def gadget_refusals(hero: Hero, places: Sequence[int]) -> list[str]:
    """Return a sentence for each of those powers that can't be a Gadget."""
    return [
        f"{built(hero.powers[at], hero.catalog).name} can't be a Gadget. {why}."
        for at in places
        if (why := _gadget_objection(hero, hero.powers[at]))
    ]


def are_gadgets(hero: Hero, places: Sequence[int]) -> bool:
    """Return whether some of those powers can be Gadgets, and all that can be are."""
    able = [hero.powers[at] for at in places if not _gadget_objection(hero, hero.powers[at])]
    return bool(able) and all(GADGET in built(each, hero.catalog).features for each in able)


def set_gadgets(hero: Hero, places: Sequence[int], wanted: bool) -> Hero:
    """Give the Gadget Limit to each of those powers that can take it, or take it from them all."""
    powers = list(hero.powers)
    for at in places:
        power = powers[at]
        if not wanted:
            rules = hero.catalog.limits
            kept = [ref for ref in power.limits if GADGET not in rules[ref].features]
            powers[at] = power.but(limits=kept)
        elif not (are_gadgets(hero, [at]) or _gadget_objection(hero, power)):
            powers[at] = power.but(limits=(*power.limits, GADGET))
    return hero.but(powers=powers)


def _shown_order(hero: Hero) -> Iterator[int]:
    """Yield the powers' places in the order that their boxes show them."""
    for group in grouped_powers(sheet_of(hero)):
        for item in group.items if isinstance(group, FormGroup) else (group,):
            yield from places_in(item)


def reorder_powers(hero: Hero, places: Collection[int], box: Box, before: int | None) -> Hero:
    """Put those powers in front of the one at `before`, or else after the last one in `box`."""
    shown = list(_shown_order(hero))
    rest = [at for at in shown if at not in places]
    neighbours = [at for at in box.members(hero) if at not in places]
    if not neighbours:
        neighbours = [at for at in box.outer.members(hero) if at not in places and box.form]
    if before in rest:
        cut = rest.index(before)
    elif neighbours and box != LOOSE:
        cut = max(map(rest.index, neighbours)) + 1
    else:
        cut = len(rest)
    moved = [at for at in shown if at in places]
    return with_powers_in_order(hero, [*rest[:cut], *moved, *rest[cut:]])


def _in_form(hero: Hero, power: Power, box: Box) -> Power:
    """Return a power in the box's form, and paid for by the pool only if that is a loadout.

    Raise KeeperError if it would have to pay for itself.
    """
    if power.form_key == box.key[0]:
        return power
    if power.paid_by == "scene":
        return power.but(form=box.form)
    as_built = built(power, hero.catalog)
    if box.is_loadout and pool_of([as_built]):
        raise KeeperError(f"{as_built.name} pays for loadouts, so it can't be in one.")
    return power.but(form=box.form, paid_by="pool" if box.is_loadout else None)


def _without_unused_forms(hero: Hero) -> Hero:
    """Forget that a form was off once it has no powers, so that a new one can have its name."""
    in_use = {each.form_key for each in hero.powers}
    forms_off = [each for each in hero.status.forms_off if each in in_use]
    return hero.but(status=hero.status.but(forms_off=forms_off))


def _suites_that_travel(hero: Hero, places: Collection[int], box: Box) -> set[str]:
    """Return the keys of the suites of several powers that are all going to another form."""
    return {
        key
        for key, suite in sheet_of(hero).suites.items()
        if len(suite.members) > 1
        and all(
            at in places and each.form_key != box.key[0]
            for at, each in enumerate(hero.powers)
            if each.suite_key == key
        )
    }


def put_in_box(hero: Hero, places: Collection[int], box: Box, *, keep_suites: bool = False) -> Hero:
    """Put those powers in a box, without changing their order.

    Unless the box is a suite, a suite that moves whole stays one, as any does with `keep_suites`.
    Powers that join a form of Gadgets become Gadgets.
    """
    form = Box(box.form).members(hero) if box.form else []
    newcomers = [at for at in places if at not in form]
    joins_gadgets = are_gadgets(hero, form)
    travelling = _suites_that_travel(hero, places, box)
    # Those that are on go first, because a form with every power off counts as taken off.
    for at in sorted(places, key=lambda at: (not hero.powers[at].active, at)):
        power = _in_form(hero, hero.powers[at], box)
        keeps_suite = not box.suite and (keep_suites or power.suite_key in travelling)
        hero = rebuild_power(hero, at, power if keeps_suite else power.but(suite=box.suite))
    if joins_gadgets:
        hero = set_gadgets(hero, newcomers, True)
    return _without_unused_forms(hero)


def _leaving_gadget_forms(hero: Hero, places: Collection[int], box: Box) -> list[int]:
    """Return those of the powers that would leave a form of Gadgets by going to that box."""
    return [
        at
        for at in places
        if hero.powers[at].form_key not in ("", box.key[0])
        and are_gadgets(hero, Box(hero.powers[at].form).members(hero))
    ]


def lost_gadgets(before: Hero, after: Hero) -> list[str]:
    """Return a sentence, with its new cost, for each power that has stopped being a Gadget."""
    were = {e.power.id: e for e in sheet_of(before).built if GADGET in e.features}
    return [
        f"{now.name} is no longer a Gadget, so it costs {counted(now.cost.points, 'point')}."
        for now in sheet_of(after).built
        if now.power.id in were and GADGET not in now.features
    ]


def move_powers(
    hero: Hero,
    places: Collection[int],
    box: Box,
    before: int | None = None,
    *,
    keep_suites: bool = False,
) -> Hero:
    """Put those powers in a box, in front of the power at `before` or else at its end.

    Powers that leave a form of Gadgets stop being Gadgets.
    """
    ids = {hero.powers[at].id for at in places}
    hero = set_gadgets(hero, _leaving_gadget_forms(hero, places, box), False)
    hero = reorder_powers(hero, places, box, before)
    moved = [at for at, each in enumerate(hero.powers) if each.id in ids]
    return put_in_box(hero, moved, box, keep_suites=keep_suites)


def check_name(hero: Hero, box: Box, name: str, empty: Collection[Box] = ()) -> None:
    """Raise KeeperError if a box can't take that name, as two of one name would become one."""
    if group_key(name) != group_key(box.name) and is_name_taken(hero, box.called(name), empty):
        raise KeeperError(f"The name {name} is in use. Choose another.")


def rename_box(hero: Hero, box: Box, name: str) -> Hero:
    """Rename a form or a suite, leaving its switches alone. Raise KeeperError if it is in use."""
    check_name(hero, box, name)
    form_key, suite_key = box.key
    if box.suite:
        return hero.but(
            powers=[e.but(suite=name) if e.suite_key == suite_key else e for e in hero.powers]
        )
    was_off = _without_unused_forms(hero).status.forms_off
    forms_off = sorted(group_key(name) if each == form_key else each for each in was_off)
    return hero.but(
        powers=[e.but(form=name) if e.form_key == form_key else e for e in hero.powers],
        status=hero.status.but(forms_off=forms_off),
    )


def dissolve_box(hero: Hero, box: Box) -> Hero:
    """Take away a form or a suite, and leave its powers where it was. A form's suites stay."""
    return put_in_box(hero, box.members(hero), box.outer, keep_suites=not box.suite)


def box_round(hero: Hero, places: Sequence[int], box: Box) -> Box:
    """Return a new box for those powers. A suite goes inside the form that they all are in."""
    forms = {hero.powers[at].form_key for at in places}
    if not box.suite or len(forms) != 1 or forms == {""}:
        return box
    form = sheet_of(hero).forms[forms.pop()]
    return Box(form.name, box.suite, is_loadout=form.cost is not None)


def gather_in_box(hero: Hero, places: Sequence[int], box: Box) -> Hero:
    """Put those powers in a new box, which stands where the first of them did."""
    return move_powers(hero, places, box, _next_after(hero, places))


def _next_after(hero: Hero, places: Collection[int]) -> int | None:
    """Return the place of the first other power that is shown after one of those, if any is."""
    shown = list(_shown_order(hero))
    first = min(map(shown.index, places))
    return next((at for at in shown[first:] if at not in places), None)
