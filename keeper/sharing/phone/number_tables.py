"""The terms of each number on a saved sheet, so that its script only adds those that apply."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from keeper.brightline.build.attacks import BASIC_ACTIONS, Attack, basic_action, power_attack
from keeper.brightline.build.numbers import Numbers, Source
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.status import Status, as_it_stands, check_penalty
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    DODGING_DEFENCES,
    INITIATIVE,
    rulebook,
)
from keeper.brightline.play.dinged import dinged_penalty, is_rolled_only_against_harm
from keeper.core.total import Total
from keeper.sharing.phone.facts import Fading
from keeper.sharing.phone.harm_tables import CONDITIONS
from keeper.sharing.phone.lookups import Data, When, all_of, any_of, no

TRAITS = (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills)
_Sum = Callable[[Numbers], Total]


class Part(NamedTuple):
    """A term of a number, and when it counts."""

    label: str
    amount: int
    when: When = True


def _penalties() -> list[Part]:
    """Return a term for each condition's Check Penalty. Only the worst that is held counts."""
    sizes = {each: check_penalty([each]) for each in CONDITIONS}
    parts = []
    for condition, penalty in sizes.items():
        if penalty.value:
            worse = (f"held:{each}" for each in sizes if sizes[each].value < penalty.value)
            when = all_of(f"held:{condition}", no(any_of(*worse)))
            parts.append(Part(penalty.terms[0].label, penalty.value, when))
    return parts


class NumberTables:
    """Works out each trait's and attack's terms, by trying each power by itself."""

    def __init__(self, fading: Fading) -> None:
        self._fading, self._rested = fading, fading.rested
        powers = self._rested.sources[: len(self._rested.built)]
        self._adding = [at for at, each in enumerate(powers) if each.rule.bonuses]
        self._edges = self._rested.sources[len(powers) :]
        self._bare = Numbers.now(self._rested.hero, self._edges)
        self._tried: dict[tuple[int, int], Numbers] = {}
        self._penalties = _penalties()

    def _with(self, at: int, sheet: Sheet) -> Numbers:
        """Return the hero's numbers with no power but that one, at its rank on `sheet`."""
        source = sheet.sources[at]
        if (at, source.rank) not in self._tried:
            alone = [*self._edges, replace(source, active=True)]
            self._tried[at, source.rank] = Numbers.now(sheet.hero, alone)
        return self._tried[at, source.rank]

    def _parts(self, total: _Sum, using: Source | None = None) -> list[Part]:
        """Return the terms of a total. `using` is the power that attacks, which counts as on."""
        base = total(self._bare)

        def gain(at: int, sheet: Sheet) -> int:
            return total(self._with(at, sheet)).value - base.value

        parts = [Part(each.label, each.amount) for each in base.terms]
        for at in self._adding:
            source = self._rested.sources[at]
            if not gain(at, self._rested):
                continue
            is_used = source is using
            beside = Numbers.now(self._rested.hero, [replace(source, active=True)], using)
            if is_used or beside.sources:
                for when, amount in self._fading.outcomes(at, partial(gain, at)):
                    parts.append(Part(source.name, amount, all_of(is_used or f"works:{at}", when)))
        return [each for each in parts if each.amount]

    def _lowered(self, defence: str, parts: list[Part]) -> Data:
        """Return what each condition takes from Evade or Guard, for each value that it can have."""
        values = range(self._highest(parts) + 1)
        changes = []
        for each in CONDITIONS:
            stands = partial(as_it_stands, defence, status=Status(), catalog=self._rested.catalog)
            if rulebook().conditions[each].defences:
                taken = [stands(Total.of("", n), held=[each]).value - n for n in values]
                changes.append((rulebook().conditions[each].name, taken, f"held:{each}"))
        # The one that takes most comes first, and is the only one that counts.
        return {"lowered": sorted(changes, key=lambda change: change[1][-1])}

    @staticmethod
    def _highest(parts: list[Part]) -> int:
        """Return a value that a sum of those terms can't exceed."""
        return max(2, sum(each.amount for each in parts if each.amount > 0))

    def _traits(self) -> Iterator[tuple[str, Data]]:
        """Yield each trait's number, and each defence's against harm and against an affliction."""
        dinged = {"each": ("dinged", *dinged_penalty(1, against_harm=True)[:2])}
        for trait in TRAITS:
            parts = self._parts(partial(Numbers.total, trait=trait))
            number: Data = {"parts": parts}
            if trait in DODGING_DEFENCES:
                number |= self._lowered(trait, parts)
            if trait in DEFENCES:
                yield f"against-affliction:{trait}", number
                yield f"against-harm:{trait}", number | dinged
                yield trait, (number | dinged) if is_rolled_only_against_harm(trait) else number
            elif trait == INITIATIVE:
                yield trait, number
            else:
                yield trait, number | {"penalties": self._penalties}

    def _attack(self, place: int, attack: Attack) -> Iterator[tuple[str, Data]]:
        """Yield the DC of the attack at that place on the sheet, and its bonus if it has one."""
        at = attack.power
        using = None if at is None else self._rested.sources[at]

        def made(numbers: Numbers, sheet: Sheet = self._rested) -> Attack:
            if at is None:
                return basic_action(list(BASIC_ACTIONS)[place], numbers, Total())
            return power_attack(sheet.built[at], attack.effect, sheet.sources[at], numbers, Total())

        if at is None:
            yield f"dc-{place}", {"parts": self._parts(lambda numbers: made(numbers).dc)}
        else:
            full = attack.dc.value
            dcs = self._fading.outcomes(at, lambda sheet: made(self._bare, sheet).dc.value)
            faded = [Part("faded", dc - full, when) for when, dc in dcs if dc != full]
            yield f"dc-{place}", {"parts": [Part("DC", full)], "penalties": faded}
        if attack.bonus:
            parts = self._parts(lambda numbers: made(numbers).bonus or Total(), using)
            yield f"attack-{place}", {"parts": parts, "penalties": self._penalties}

    def _power_checks(self) -> Iterator[tuple[str, Data]]:
        """Yield the number of each power that is a check, as Mind Read is: rank and ability."""

        def rank(at: int, sheet: Sheet) -> int:
            return sheet.built[at].rank

        for at, power in enumerate(self._rested.built):
            if check := power.rule.check:
                ranks = self._fading.outcomes(at, partial(rank, at))
                ability = partial(Numbers.total, trait=check.ability)
                parts = [Part("power's rank", amount, when) for when, amount in ranks]
                parts += self._parts(ability, self._rested.sources[at])
                yield f"power-{at}", {"parts": parts, "penalties": self._penalties}

    def numbers(self) -> Data:
        """Return every number by its key.

        Its `parts` make it at rest. `penalties`, `lowered` and `each` are what harm takes off.
        """
        numbers = dict(self._traits()) | dict(self._power_checks())
        for place, attack in enumerate(self._rested.attacks):
            numbers |= dict(self._attack(place, attack))
        pierced = self._parts(lambda numbers: Total.of("", -numbers.pierceable))
        numbers["pierced:durability"] = {"parts": [e._replace(label="Piercing") for e in pierced]}
        return numbers
