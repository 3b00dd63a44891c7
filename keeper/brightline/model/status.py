"""What changes in play: Dinged, conditions and Shine."""

from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

from pydantic import Field, StrictBool, StrictInt, model_validator

from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.effects import Count, Ending
from keeper.brightline.model.traits import DODGING_DEFENCES, ConditionId, Conditions, Id, rulebook
from keeper.core.ids import AS_ID
from keeper.core.record import Label, Record, at_most
from keeper.core.total import Term, Total
from keeper.core.words import id_of

MOST_DINGED = 99
MOST_SHINE = 99


class Timed(Record):
    """A condition, or a cut to Evade and Guard, whose source says when it ends."""

    # The id of the Limit or Edge that left it.
    source: Id
    until: Annotated[Ending, AS_ID]
    condition: ConditionId | None = None
    lowers_defences: Count = 0
    # The turn that it began in is over.
    due: StrictBool = False

    @property
    def ending(self) -> str:
        if self.until == "next-turn":
            return "until you press Start turn" if self.due else "until your next turn"
        return "until your next End turn" if self.due else "until the end of your next turn"


class Use(Record):
    """Something that works once a scene, and has been used. A bare id will do for one."""

    source: Id
    # The patient's name, for something that works once on each.
    on: Label = ""

    @model_validator(mode="before")
    @classmethod
    def _from_an_id(cls, given: Any) -> Any:
        return {"source": given} if isinstance(given, str) else given


class Status(Record):
    dinged: Annotated[StrictInt, Field(ge=0, le=MOST_DINGED)] = 0
    conditions: Conditions = ()
    timed: Annotated[tuple[Timed, ...], at_most(100)] = ()
    shine: Annotated[StrictInt, Field(ge=0, le=MOST_SHINE)] = 1
    mook: StrictBool = False
    used: Annotated[tuple[Use, ...], at_most(500)] = ()

    @model_validator(mode="before")
    @classmethod
    def _dinged_is_a_count(cls, given: Any) -> Any:
        """Dinged typed among the conditions means at least one, and is not kept twice."""
        if not isinstance(given, dict) or not isinstance(given.get("conditions"), list | tuple):
            return given
        others = [each for each in given["conditions"] if id_of(str(each)[:200]) != "dinged"]
        if len(others) == len(given["conditions"]):
            return given
        return given | {"conditions": others, "dinged": given.get("dinged") or 1}

    def gaining(self, *gained: str) -> "Status":
        rules = rulebook().conditions
        held = {*self.conditions, *gained} - {"dinged"}
        replaced = {lesser for condition in held for lesser in rules[condition].replaces}
        dinged = min(MOST_DINGED, self.dinged + gained.count("dinged"))
        return self.but(conditions=tuple(held - replaced), dinged=dinged)

    def losing(self, *lost: str) -> "Status":
        return self.but(
            conditions=tuple(each for each in self.conditions if each not in lost),
            timed=tuple(each for each in self.timed if each.condition not in lost),
        )

    def less_dinged(self, count: int) -> "Status":
        return self.but(dinged=max(0, self.dinged - count))

    def more_shine(self, count: int) -> "Status":
        return self.but(shine=min(MOST_SHINE, self.shine + count))

    def has_used(self, source: str, on: str = "") -> bool:
        return any((e.source, e.on.casefold()) == (source, on.casefold()) for e in self.used)

    def using(self, *sources: str, on: str = "") -> "Status":
        fresh = [Use(source=e, on=on) for e in dict.fromkeys(sources) if not self.has_used(e, on)]
        return self.but(used=(*self.used, *fresh))


class Held(NamedTuple):
    """A condition as it stands, and why."""

    id: str
    name: str
    # The condition that brings it, when it isn't held in its own right.
    implied_by: str = ""
    # What ends it by itself.
    timed: Timed | None = None


def conditions_of(status: Status, cannot_be: Collection[str] = ()) -> dict[str, Held]:
    """Every condition in force. Implied ones are worked out here and never stored."""
    rules = rulebook().conditions
    held = {
        each.condition: Held(each.condition, rules[each.condition].name, timed=each)
        for each in status.timed
        if each.condition
    }
    held |= {each: Held(each, rules[each].name) for each in status.conditions}
    found = [each for each in held.values() if each.id not in cannot_be]
    for source in found:  # It grows as we go, so that implications chain.
        for implied in rules[source.id].implies:
            if implied not in cannot_be and all(each.id != implied for each in found):
                found.append(Held(implied, rules[implied].name, implied_by=source.name))
    return {each.id: each for each in found}


def check_penalty(held: Collection[str]) -> Total:
    """Only the worst counts: Disabled stands in place of Impaired."""
    rules = [rulebook().conditions[each] for each in held]
    worst = max(rules, key=lambda rule: rule.check_penalty, default=None)
    return Total().plus(Term(worst.name, -worst.check_penalty)) if worst else Total()


def as_it_stands(
    defence: str, resting: Total, status: Status, held: Collection[str], catalog: Catalog
) -> Total:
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
