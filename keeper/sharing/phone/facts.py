"""A hero as the facts that their saved sheet keeps, and as the engine has them at each Fading."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.play.rest import conditions_ending
from keeper.sharing.phone.lookups import Facts, When, among

# The values of the fact "fixed". Any higher one is FIRST_LOADOUT plus the place of a form.
NOT_FIXED = 0
NO_LOADOUT = 1
FIRST_LOADOUT = 2

T = TypeVar("T", bound=Hashable)


def for_the_page(hero: Hero) -> Hero:
    """Return the hero without what needs turns or other fighters, which the page doesn't count.

    A condition that would end by itself stays until it is tapped.
    """
    status = hero.status
    timed = [e.but(lowers_defences=0) for e in status.timed if e.condition and not e.gives]
    return hero.but(status=status.but(timed=timed, follow_ups=()), others=())


def _fixed(sheet: Sheet) -> int:
    """Return the fact that says which loadout a hero is held to."""
    loadout = sheet.hero.status.fixed_loadout
    if loadout is None:
        return NOT_FIXED
    forms = list(sheet.forms)
    return FIRST_LOADOUT + forms.index(loadout) if loadout in forms else NO_LOADOUT


def facts_of(hero: Hero) -> Facts:
    """Return all that the page keeps of a hero, without the facts that are 0."""
    sheet, status = sheet_of(hero), hero.status
    facts = {"dinged": status.dinged, "shine": status.shine, "cash": hero.cash_cents}
    facts["fixed"] = _fixed(sheet)
    for at, (power, source) in enumerate(zip(hero.powers, sheet.sources, strict=False)):
        facts[f"on:{at}"] = int(bool(power.active))
        facts[f"knocked:{at}"] = int(power.id in status.knocked_off)
        facts[f"blocked:{at}"] = int(bool(status.why_blocked(source.key)))
        facts[f"faded:{at}"] = power.faded
    facts |= {f"off:{at}": int(key in status.forms_off) for at, key in enumerate(sheet.forms)}
    facts |= {f"has:{each}": 1 for each in status.conditions}
    ending = conditions_ending(status)
    facts |= {f"lasts:{each}": 1 for each in status.conditions if each not in ending}
    facts |= {f"timed:{each.condition}": 1 for each in status.timed if each.condition}
    facts |= {f"used:{each.source}": 1 for each in status.used if each.per == "scene"}
    facts |= {f"gear:{at}": each.quantity for at, each in enumerate(hero.gear)}
    facts |= {f"resource:{at}": each.current for at, each in enumerate(hero.resources)}
    return {name: value for name, value in facts.items() if value}


class Fading:
    """An unhurt hero with every switch on, at each number of ranks that their powers can lose."""

    def __init__(self, sheet: Sheet) -> None:
        self._most = [
            each.power.rank if any(e.rule.fades for e in each.modifiers) else 0
            for each in sheet.built
        ]
        hero = sheet.hero.but(status=Status(mook=sheet.hero.status.mook))
        self._sheets = [
            sheet_of(self._faded(hero, ranks)) for ranks in range(max(self._most, default=0) + 1)
        ]
        self.rested = self._sheets[0]

    def _faded(self, hero: Hero, ranks: int) -> Hero:
        """Return the hero with every power on, and each Fading one down by up to `ranks`."""
        pairs = zip(hero.powers, self._most, strict=True)
        return hero.but(powers=[e.but(active=True, faded=min(ranks, most)) for e, most in pairs])

    def most(self, at: int) -> int:
        """Return how many ranks the source at that place can lose, which for an Edge is none."""
        return self._most[at] if at < len(self._most) else 0

    def outcomes(self, at: int, ask: Callable[[Sheet], T]) -> list[tuple[When, T]]:
        """Return each answer that `ask` gives as the source at that place fades, with its test."""
        levels: dict[T, list[int]] = {}
        for ranks in range(self.most(at) + 1):
            levels.setdefault(ask(self._sheets[ranks]), []).append(ranks)
        if len(levels) == 1:
            return [(True, answer) for answer in levels]
        return [(among(f"faded:{at}", *ranks), answer) for answer, ranks in levels.items()]


def with_only(sheet: Sheet, at: int) -> Hero:
    """Return the hero with no power or Edge but the source at that place, which is then in use."""
    hero, count = sheet.hero, len(sheet.built)
    if at >= count:
        return hero.but(powers=(), edges=[hero.edges[at - count]])
    alone = hero.powers[at].but(form="", suite="", paid_by=None)
    return hero.but(powers=[alone], edges=())


def in_use(sheet: Sheet, at: int) -> When:
    """Return the test of whether the source at that place is working. An Edge always is."""
    return f"works:{at}" if at < len(sheet.built) else True
