"""Hazards and clocks, as sentences."""

from keeper.brightline.model.encounter import Clock, Hazard
from keeper.brightline.model.traits import condition_names, name_of
from keeper.core.words import counted, listed


def hazard_sentence(hazard: Hazard) -> str:
    """Say what a hazard does to whoever it catches, or return "" if it has only a note."""
    condition = f"is {condition_names([hazard.condition])}" if hazard.condition else ""
    hit = f"takes a rank {hazard.rank} {hazard.harm} hit" if hazard.harm else ""
    outcome = listed(filter(None, (condition, hit)))
    if not hazard.check:
        return f"Anyone it catches {outcome}, with no check." if outcome else ""
    check = f"Anyone it catches rolls {name_of(hazard.check)} against {hazard.difficulty}"
    return f"{check}. Whoever fails {outcome}." if outcome else f"{check}."


def hazard_description(hazard: Hazard) -> str:
    """Return the GM's note on a hazard and, on the next line, what it does."""
    return "\n".join(filter(None, (hazard.note, hazard_sentence(hazard))))


def clock_sentence(clock: Clock, round_: int) -> str:
    """Say when a clock runs out and, once the fight has begun, how long that leaves."""
    left = clock.rounds - round_ + 1
    if left <= 0:
        return f"It ran out as round {clock.rounds} ended."
    when = f"It runs out as round {clock.rounds} ends"
    return f"{when}, which leaves {counted(left, 'round')}." if round_ else f"{when}."
