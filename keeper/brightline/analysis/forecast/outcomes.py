"""Running one of the engine's rules, and remembering how it went for each fall of the dice."""

from collections.abc import Callable
from math import floor
from random import Random
from typing import Any, Generic, TypeVar

from keeper.brightline.play.questions import Playing, Question

T = TypeVar("T")
Die = Callable[[], int]


def d20(chance: Random) -> int:
    """Roll a d20. The tables and the engine both roll so, and then one seed is one fight."""
    return floor(chance.random() * 20) + 1


def played_out(playing: Playing[T], die: Die, takes: Callable[[Question], bool] | None = None) -> T:
    """Run a rule to its end and return its result. With no `takes`, each question is declined."""
    answer: Any = None
    while True:
        try:
            wanted = playing.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        answer = bool(takes and takes(wanted)) if isinstance(wanted, Question) else (die(),)


class Outcomes(Generic[T]):
    """The results of a pure rule, each worked out the first time that the dice fall its way."""

    def __init__(self, rule: Callable[[], Playing[T]]) -> None:
        self._rule = rule
        self._results: dict[tuple[int, ...], T] = {}
        # The runs of faces after which the rule asks for another die.
        self._unfinished: set[tuple[int, ...]] = set()
        # The one result of a rule that has turned out to roll nothing.
        self.certain: T | None = None

    def draw(self, die: Die) -> T:
        """Roll the dice that the rule asks for, and return its result."""
        faces: tuple[int, ...] = ()
        while faces in self._unfinished:
            faces += (die(),)
        if faces in self._results:
            return self._results[faces]
        rolled = list(faces)
        unused = iter(faces)

        def next_face() -> int:
            """Return the faces that have been rolled, and then new ones."""
            face = next(unused, None)
            if face is None:
                self._unfinished.add(tuple(rolled))
                rolled.append(face := die())
            return face

        result = played_out(self._rule(), next_face)
        self._results[tuple(rolled)] = result
        if not rolled:
            self.certain = result
        return result
