"""Keeping what is worked out for a fighter for as long as nothing of theirs changes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from keeper.brightline.model.encounter import MOST_COMBATANTS
from keeper.brightline.play.fighter import Fighter
from keeper.core.caching import Same

P = ParamSpec("P")
R = TypeVar("R")

# More than the heroes and helpers of any table.
FIGHTERS_KEPT = 48


@lru_cache(maxsize=MOST_COMBATANTS)
def _last_made(place: str, key: int) -> list[Fighter]:
    """Return the list, empty at first, that holds the latest fighter with that key there."""
    return []


def same_as_last(place: str, fighter: Fighter) -> Fighter:
    """Return the fighter, or the equal one that was last made for that place."""
    last = _last_made(place, fighter.key)
    if last != [fighter]:
        last[:] = [fighter]
    return last[0]


@lru_cache(maxsize=FIGHTERS_KEPT)
def _results_for(fighter: Same[Fighter]) -> dict[object, Any]:
    return {}


def kept(fighter: Fighter, name: object, work_out: Callable[[], R]) -> R:
    """Return what `work_out` gave for that very fighter under that name, calling it if need be."""
    results = _results_for(Same(fighter))
    if name not in results:
        results[name] = work_out()
    result: R = results[name]
    return result


def kept_by_fighter(
    function: Callable[Concatenate[Fighter, P], R],
) -> Callable[Concatenate[Fighter, P], R]:
    """Remember a function's results for the latest fighters. Its other arguments are hashed."""

    @wraps(function)
    def keeping(fighter: Fighter, /, *args: P.args, **kwargs: P.kwargs) -> R:
        name = (function, args, *kwargs.items())
        return kept(fighter, name, lambda: function(fighter, *args, **kwargs))

    return keeping
