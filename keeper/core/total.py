"""Numbers that carry their own explanation."""

from typing import NamedTuple

from keeper.core.words import number


class Term(NamedTuple):
    label: str
    amount: int
    # For a change that reads badly as a sum, such as "halved: Vulnerable".
    as_remark: bool = False


class Total(NamedTuple):
    """A number that is the sum of its explanation, so the two cannot disagree."""

    terms: tuple[Term, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int) -> "Total":
        return cls((Term(label, amount),))

    @property
    def value(self) -> int:
        return sum([term.amount for term in self.terms])

    def plus(self, *terms: Term) -> "Total":
        """Add the terms that change something."""
        return Total((*self.terms, *[term for term in terms if term.amount])) if terms else self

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
        return f"{name} {number(self.value)} = {self.working}"
