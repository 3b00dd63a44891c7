"""Numbers that carry their own explanation."""

from operator import attrgetter
from typing import NamedTuple

from keeper.core.words import number


class Term(NamedTuple):
    """One labelled part of a `Total`."""

    label: str
    amount: int
    # For a change that reads badly as a sum, such as "halved: Vulnerable".
    as_remark: bool = False


_amount = attrgetter("amount")


class Total(NamedTuple):
    """A number that is the sum of its explanation, so the two cannot disagree."""

    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int) -> "Total":
        """Return a total that has just one term."""
        return cls((Term(label, amount),))

    @property
    def value(self) -> int:
        """The sum of its terms."""
        return sum(map(_amount, self.terms))

    def plus(self, *terms: Term) -> "Total":
        """Return this total with those terms added, leaving out any that are zero."""
        added = tuple(filter(_amount, terms))
        return Total(self.terms + added) if added else self

    @property
    def working(self) -> str:
        """The sum in words: "Agility 4 + ranks 7, halved: Vulnerable"."""
        text = ""
        for term in self.terms:
            if term.as_remark:
                text += f", {term.label}"
            elif not text:
                text = f"{term.label} {number(term.amount)}".strip()
            else:
                sign = "−" if term.amount < 0 else "+"
                text += f" {sign} " + f"{term.label} {abs(term.amount)}".strip()
        return text or "nothing"

    def explained(self, name: str) -> str:
        """Return the number and its working, such as "Evade 11 = Agility 4 + ranks 7"."""
        return f"{name} {number(self.value)} = {self.working}"
