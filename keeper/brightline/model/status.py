"""What changes in play: Dinged, conditions and Shine."""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt, model_validator

from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.effects import Aid, Count, Effect, Ending, Features
from keeper.brightline.model.traits import (
    DODGING_DEFENCES,
    ConditionId,
    Conditions,
    DefenceId,
    Id,
    Key,
    PowerKey,
    rulebook,
)
from keeper.core.ids import AS_ID
from keeper.core.items import ItemId
from keeper.core.record import LONGEST_NAME, Label, Name, Record, Remark, at_most
from keeper.core.total import Term, Total
from keeper.core.words import id_of

MOST_DINGED = 99
MOST_SHINE = 99
MOST_ARRIVALS = 200
# The most that a stored rank or amount can be.
MOST_RANK = 999
_LONGEST_ID = 200
# Sources that are no entry in any pack.
GRAB = "grab"
HOLDING = "holding"
ACTION = "action"
# The same for a move that went on something other than moving, such as getting up.
MOVE = "move"
REGENERATING = "regenerating"
THE_TABLE = "timed"
Period = Literal["turn", "round", "scene", "session"]


def replaced_by(conditions: Iterable[str]) -> set[str]:
    """Return the lesser conditions that any of those conditions replaces."""
    return {lesser for each in conditions for lesser in rulebook().conditions[each].replaces}


class Timed(Record):
    """Something that lasts until a moment."""

    # The id of the power, Limit or Edge that left it.
    source: Id
    until: Annotated[Literal[Ending, "used", "released", "rounds"], AS_ID]
    # Who it came from, if not its holder. It is their turn that ends it.
    by: Key | None = None
    condition: ConditionId | None = None
    lowers_defences: Count = 0
    # An "opening" is a condition that counts only against the next attack `by` that one.
    # With "found", its holder has seen through that one's Concealment.
    gives: Annotated[Literal[Aid, "opening", "field", "found"], AS_ID] | None = None
    # Of what it gives or, until "rounds", how many of its holder's turns are left.
    amount: Annotated[StrictInt, Field(ge=0, le=MOST_RANK)] = 0
    # What resists a field.
    defence: DefenceId | None = None
    # The turn that it began in is over.
    due: StrictBool = False


class Blocked(Record):
    """A power that can't be used, whatever its switch says."""

    power: PowerKey
    why: Annotated[Literal["nullified", "lost", "lent"], AS_ID]


class StoredHit(Record):
    """A hit that something may come back to."""

    source: Id
    effect: Effect
    rank: Annotated[StrictInt, Field(ge=-MOST_RANK, le=MOST_RANK)]
    piercing: StrictBool = False
    features: Features = ()


class Mark(StoredHit):
    """What a hit left on its target, where that can be taken back, added to or passed on."""

    by: Key | None = None
    conditions: Conditions = ()
    dinged: Annotated[StrictInt, Field(ge=0, le=MOST_DINGED)] = 0
    # Those of its `covered` conditions that its bearer also has from a cause that left no mark.
    also_held: Conditions = ()

    @property
    def covered(self) -> set[str]:
        """Its conditions, and the lesser ones that they replace."""
        return {*self.conditions, *replaced_by(self.conditions)}

    def sharing(self, conditions: Iterable[str]) -> "Mark":
        """Return the mark, noting that its bearer has those conditions from another cause too."""
        return self.but(also_held=tuple(self.covered & {*self.also_held, *conditions}))

    def losing(self, lost: Collection[str]) -> "Mark":
        """Return the mark once those conditions have ended, whatever caused them."""
        left = [each for each in self.conditions if each not in lost]
        also_held = [each for each in self.also_held if each not in lost]
        return self.but(conditions=left, also_held=()).sharing(also_held)

    @property
    def has_landed(self) -> bool:
        """Whether its bearer still has any condition or Dinged from it."""
        return bool(self.conditions or self.dinged)


class Trade(Record):
    """How much of an Edge such as Heavy Hitter an attack took."""

    source: Id
    amount: Annotated[StrictInt, Field(ge=1, le=MOST_RANK)]


class FollowUp(Record):
    """Something that waits for its holder's next turn."""

    # The id of the Boost that brings it.
    source: Id
    does: Annotated[Literal["attack-again", "resist-again", "linger"], AS_ID]
    power: PowerKey
    blow: StoredHit
    # What Flurry added to the rank of the first hit.
    flurry: Annotated[StrictInt, Field(ge=-MOST_RANK, le=MOST_RANK)] = 0
    trades: Annotated[tuple[Trade, ...], at_most(100)] = ()
    # None for a target who isn't at hand.
    target: Key | None = None
    due: StrictBool = False


class Helper(Record):
    """Says whose power brought someone into a fight."""

    by: Key
    power: PowerKey
    is_object: StrictBool = False
    for_villains: StrictBool = False


class Arrival(Record):
    """Helpers whom a stat block has called, and who come as a later round starts."""

    # The id of the attack or action that called them.
    source: Id
    # Their stat block's name.
    name: Name
    count: Annotated[StrictInt, Field(ge=1, le=50)] = 1
    round: Key

    @property
    def text(self) -> str:
        """Who comes and when, such as "Thug × 2 due in round 3"."""
        return f"{self.name} × {self.count} due in round {self.round}"


class Use(Record):
    """One use of something that has only so many. A bare id will do for a once-a-scene one."""

    source: Id
    # The patient's name, for something that works once on each.
    on: Label = ""
    per: Annotated[Period, AS_ID] = "scene"

    @model_validator(mode="before")
    @classmethod
    def _from_an_id(cls, given: Any) -> Any:
        """Read a bare id as one use of that source, for the scene."""
        return {"source": given} if isinstance(given, str) else given


class Status(Record):
    dinged: Annotated[StrictInt, Field(ge=0, le=MOST_DINGED)] = 0
    conditions: Conditions = ()
    timed: Annotated[tuple[Timed, ...], at_most(100)] = ()
    shine: Annotated[StrictInt, Field(ge=0, le=MOST_SHINE)] = 1
    mook: StrictBool = False
    used: Annotated[tuple[Use, ...], at_most(500)] = ()
    blocked: Annotated[tuple[Blocked, ...], at_most(500)] = ()
    marks: Annotated[tuple[Mark, ...], at_most(200)] = ()
    follow_ups: Annotated[tuple[FollowUp, ...], at_most(200)] = ()
    arrivals: Annotated[tuple[Arrival, ...], at_most(MOST_ARRIVALS)] = ()
    # The key of the Variable loadout that they took into a fight, or "" if they took none. It is
    # None until Initiative is rolled.
    fixed_loadout: Remark | None = None
    # The table's own reminders, such as "On the roof". The player view never shows them.
    markers: Annotated[tuple[Name, ...], at_most(50)] = ()
    # The conditions that a scene's end leaves, as it does Transform's last rung.
    enduring: Conditions = ()
    # The forms and loadouts that are taken off, each by its name in lower case.
    forms_off: Annotated[tuple[Remark, ...], at_most(500)] = ()
    # The ids of the powers that harm has switched off, and that the scene's end switches back on.
    knocked_off: Annotated[tuple[ItemId, ...], at_most(500)] = ()

    @model_validator(mode="before")
    @classmethod
    def _dinged_is_a_count(cls, given: Any) -> Any:
        """Read Dinged among the conditions as a count of at least one, and don't keep it twice."""
        if not isinstance(given, dict) or not isinstance(given.get("conditions"), list | tuple):
            return given
        others = [
            each for each in given["conditions"] if id_of(str(each)[:_LONGEST_ID]) != "dinged"
        ]
        if len(others) == len(given["conditions"]):
            return given
        return given | {"conditions": others, "dinged": given.get("dinged") or 1}

    def holds(self, condition: str) -> bool:
        """Return whether it has a condition in its own right, and not as another's consequence."""
        is_timed = any(each.condition == condition and not each.gives for each in self.timed)
        return is_timed or condition in self.conditions

    @property
    def grabbed_by(self) -> list[int]:
        """The keys of those who have its holder Grabbed."""
        return [each.by for each in self.timed if each.source == GRAB and each.by is not None]

    def gaining(self, *gained: str) -> "Status":
        """Return the status with those conditions, less any that they replace. Dinged adds 1."""
        held = {*self.conditions, *gained} - {"dinged"}
        dinged = min(MOST_DINGED, self.dinged + gained.count("dinged"))
        marks = [each.sharing(gained) for each in self.marks]
        return self.but(conditions=tuple(held - replaced_by(held)), dinged=dinged, marks=marks)

    def losing(self, *lost: str) -> "Status":
        """Return the status without those conditions, or any mark that is left with no effect."""
        marks = (each.losing(lost) for each in self.marks)
        return self.but(
            conditions=tuple(each for each in self.conditions if each not in lost),
            timed=tuple(each for each in self.timed if each.condition not in lost),
            enduring=tuple(each for each in self.enduring if each not in lost),
            marks=[each for each in marks if each.has_landed or "stack" in each.features],
        )

    def with_timed(self, new: Timed) -> "Status":
        """Return the status with a timed effect. A second use renews the first, and doesn't add."""
        same = [
            t
            for t in self.timed
            if (t.source, t.by, t.condition) == (new.source, new.by, new.condition)
        ]
        lowers = max([new.lowers_defences, *(t.lowers_defences for t in same if not t.due)])
        others = [each for each in self.timed if each not in same]
        return self.but(timed=(*others, new.but(lowers_defences=lowers)))

    def without_timed(self, ends: Callable[[Timed], bool]) -> "Status":
        """Return the status without the timed effects for which `ends` is true."""
        left = [each for each in self.timed if not ends(each)]
        return self if len(left) == len(self.timed) else self.but(timed=left)

    def for_rounds(self, condition: str, rounds: int) -> "Status":
        """Return the status with a condition that lasts for that many rounds."""
        return self.with_timed(
            Timed(source=THE_TABLE, until="rounds", condition=condition, amount=rounds)
        )

    def a_round_on(self) -> "Status":
        """Return the status with one round taken off each effect that lasts for rounds.

        One that has no rounds left ends.
        """
        counted = [
            t.but(amount=max(0, t.amount - 1)) if t.until == "rounds" else t for t in self.timed
        ]
        return self.but(timed=[t for t in counted if t.amount or t.until != "rounds"])

    def given(self, *gifts: str) -> list[Timed]:
        """Return the timed effects that give any of those things, such as "cover"."""
        return [each for each in self.timed if each.gives in gifts]

    def why_blocked(self, power: str) -> str | None:
        """Return "nullified", "lost" or "lent" for the power with that key, or None if it works."""
        for each in self.blocked:
            if each.power == power:
                return each.why
        return None

    def apart_from_others(self) -> "Status":
        """Return the status without other fighters' keys, which mean nothing outside a fight.

        A Grabbed that someone else was keeping up stays, as a plain condition. Follow-ups go, as do
        the other timed effects that someone else gave.
        """
        held = [
            each.condition for each in self.timed if each.by is not None and each.source == GRAB
        ]
        return self.but(
            timed=[each for each in self.timed if each.by is None],
            marks=[each.but(by=None) for each in self.marks],
            follow_ups=(),
        ).gaining(*filter(None, held))

    def less_dinged(self, count: int) -> "Status":
        """Return the status with up to `count` Dinged cleared, and without marks left empty."""
        left = max(0, self.dinged - count)
        marks = [each.but(dinged=min(each.dinged, left)) for each in self.marks]
        return self.but(dinged=left, marks=marks).losing()

    def more_shine(self, count: int) -> "Status":
        """Return the status with `count` more Shine, or less if negative, kept within 0 to 99."""
        return self.but(shine=max(0, min(MOST_SHINE, self.shine + count)))

    def times_used(self, source: str, on: str = "") -> int:
        """Count the recorded uses of the power or Edge `source`, on the patient named by `on`."""
        return sum(
            (e.source, e.on.casefold()) == (source, on[:LONGEST_NAME].casefold()) for e in self.used
        )

    def using(self, source: str, on: str = "", per: Period = "scene") -> "Status":
        """Return the status with one more use of the power or Edge `source` recorded.

        `on` is the patient's name, if any, and `per` is the period after which the use comes back.
        """
        return self.but(used=(*self.used, Use(source=source, on=on[:LONGEST_NAME], per=per)))

    def renewing(self, *periods: Period) -> "Status":
        """Return the status with the uses of those periods available again."""
        left = [each for each in self.used if each.per not in periods]
        return self if len(left) == len(self.used) else self.but(used=left)


class Held(NamedTuple):
    """A condition as it stands, and why."""

    id: str
    name: str
    # The condition or the power that brings it, when it isn't held in its own right.
    implied_by: str = ""
    # What ends it by itself.
    timed: Timed | None = None


def conditions_of(
    status: Status, cannot_be: Collection[str] = (), from_powers: Iterable[Held] = ()
) -> dict[str, Held]:
    """Return every condition in force, by id. Implied ones are worked out, and never stored.

    `cannot_be` has the ids to leave out, and `from_powers` the conditions that active powers bring.
    """
    rules = rulebook().conditions
    held = {each.id: each for each in from_powers}
    held |= {
        each.condition: Held(each.condition, rules[each.condition].name, timed=each)
        for each in status.timed
        if each.condition and each.gives != "opening"
    }
    held |= {each: Held(each, rules[each].name) for each in status.conditions}
    found = [each for each in held.values() if each.id not in cannot_be]
    for source in found:  # It grows as we go, so that implications chain.
        for implied in rules[source.id].implies:
            if implied not in cannot_be and all(each.id != implied for each in found):
                found.append(Held(implied, rules[implied].name, implied_by=source.name))
    return {each.id: each for each in found}


def check_penalty(held: Collection[str]) -> Total:
    """Return the Check Penalty of those conditions, as 0 or less. Only the worst counts.

    Impaired and Disabled take 2 or 5 off every check and attack roll.
    """
    if not held:
        return Total()
    worst = max((rulebook().conditions[each] for each in held), key=lambda e: e.check_penalty)
    return Total().plus(Term(worst.name, -worst.check_penalty))


def as_it_stands(
    defence: str, resting: Total, status: Status, held: Collection[str], catalog: Catalog
) -> Total:
    """Return a defence after whatever lowers, halves or zeroes it. Only Evade and Guard change.

    `resting` is the defence before conditions, and `held` has the ids of those in force. Timed
    effects lower it first. Then Defenceless makes it count as 0, or Vulnerable halves it, rounding
    up.
    """
    if defence not in DODGING_DEFENCES:
        return resting
    total = resting.plus(
        *(Term(catalog.name_of(e.source), -e.lowers_defences) for e in status.timed)
    )
    causes = {rule.defences: rule.name for rule in map(rulebook().conditions.__getitem__, held)}
    above_zero = max(0, total.value)
    if "zero" in causes:
        return total.plus(Term(f"counts as 0: {causes['zero']}", -above_zero, as_remark=True))
    if "halved" in causes:
        return total.plus(Term(f"halved: {causes['halved']}", -(above_zero // 2), as_remark=True))
    return total
