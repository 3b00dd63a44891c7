"""An attack, from the first die to what would land."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.checks import STEP, Reroll, Roll
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit, Resisted, resist
from keeper.core.dice import Rolling, d20
from keeper.core.report import Report
from keeper.core.total import Term
from keeper.core.words import listed, number


def needed(attack: Attack, target: Fighter) -> int:
    return 10 + target.defences[attack.against].value


def hit_of(attack: Attack, *, critical: bool = False, flurry: bool = False) -> Hit:
    rank = attack.rank.plus(Term("Flurry", attack.flurry * flurry))
    return Hit(attack.effect, rank, critical, attack.piercing, attack.reeling_goes_down)


def _is_fumble(roll: Roll) -> bool:
    return roll.face == 1 and not roll.lifted


def _hit(attack: Attack, roll: Roll | None, target: Fighter | None) -> Hit | None:
    """With no target, it is the hit that this roll would make if it is enough."""
    if roll is None:
        return hit_of(attack)
    margin = roll.total.value - needed(attack, target) if target else 0
    if _is_fumble(roll) or (margin < 0 and roll.face != 20):
        return None
    return hit_of(attack, critical=roll.face == 20, flurry=margin >= STEP)


class Blow(NamedTuple):
    target: Fighter | None
    hit: Hit | None
    # None on a miss, or where the defence that resists isn't known.
    resisted: Resisted | None = None


class Exchange(NamedTuple):
    attack: Attack
    # The face of Unreliable's die, if it has one.
    reliability: int | None
    roll: Roll | None = None
    blows: tuple[Blow, ...] = ()

    @property
    def worked(self) -> bool:
        return self.reliability is None or self.reliability > self.attack.fails_on

    @property
    def targets(self) -> list[Fighter]:
        return [blow.target for blow in self.blows if blow.target]

    @property
    def may_reroll(self) -> bool:
        if self.roll is None or self.roll.reroll or self.roll.face == 20:
            return False
        return not any(blow.hit and blow.target for blow in self.blows)

    def verdict(self, *, with_numbers: bool = True) -> tuple[str, bool | None]:
        roll, hit = self.roll, any(blow.hit for blow in self.blows)
        if not self.worked:
            return "Nothing happens", False
        if roll is None:
            return "No roll to hit", None
        if roll.face == 20:
            return "Critical hit (natural 20)", True
        if _is_fumble(roll):
            return "Miss (natural 1)", False
        if not self.targets:
            return f"Against 10 + {name_of(self.attack.against)}", None
        numbers = listed(number(needed(self.attack, target)) for target in self.targets)
        word = "Hit" if hit else "Miss"
        return f"{word} against {numbers}" if with_numbers else word, hit

    def _lines(self, with_resistance: bool) -> Iterator[str]:
        if self.reliability is not None:
            yield reliability_text(self.reliability, self.attack.fails_on)
        if self.roll:
            yield self.roll.total.working
        for blow in self.blows:
            if (resisted := blow.resisted) and with_resistance:
                yield resisted.summary
                yield resisted.roll.total.working
                yield resisted.hit.dc.explained("DC")
            elif blow.hit and not resisted:
                defence = name_of(self.attack.effect.resisted_with)
                yield f"Resisted with {defence}, {blow.hit.dc.explained('DC')}"
        if self.roll and self.attack.flurry and not self.targets:
            yield f"Flurry: the DC is {self.attack.flurry} higher if this hits by 5 or more."
        yield from self.attack.reminders

    def report(self, who: str, *, with_resistance: bool = True) -> Report:
        names = listed(target.name for target in self.targets)
        title = f"{self.attack.name} at {names}" if names else self.attack.name
        return Report(
            who,
            self.roll.titled(title) if self.roll else title,
            number(self.roll.total.value) if self.roll else "",
            *self.verdict(),
            tuple(self._lines(with_resistance)),
            results=tuple(blow.resisted.summary for blow in self.blows if blow.resisted),
        )


def reliability_text(face: int, fails_on: int) -> str:
    return f"Unreliable: d20 {face}, and it works on {fails_on + 1} or more"


def roll_reliability(fails_on: int) -> Rolling[int | None]:
    return (yield from d20("Unreliable", main=False)) if fails_on else None


def resolve(attack: Attack, targets: Sequence[Fighter]) -> Rolling[Exchange]:
    reliability = yield from roll_reliability(attack.fails_on)
    if not (fizzled := Exchange(attack, reliability)).worked:
        return fizzled
    return (yield from _swing(attack, targets, reliability, None))


def resolve_again(first: Exchange, reroll: Reroll) -> Rolling[Exchange]:
    return _swing(first.attack, first.targets, first.reliability, reroll)


def _swing(
    attack: Attack, targets: Sequence[Fighter], reliability: int | None, reroll: Reroll | None
) -> Rolling[Exchange]:
    roll = None
    if attack.bonus is not None:
        roll = Roll((yield from d20(f"{attack.name} to hit")), attack.bonus, reroll)
    blows = [] if targets else [Blow(None, _hit(attack, roll, None))]
    for target in targets:
        hit, resisted = _hit(attack, roll, target), None
        if hit and target.resists:
            resisted = yield from resist(hit, target)
        blows.append(Blow(target, hit, resisted))
    return Exchange(attack, reliability, roll, tuple(blows))
