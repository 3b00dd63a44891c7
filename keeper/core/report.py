"""A roll in words, for the roll panel, a log or the clipboard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Report:
    who: str
    title: str
    total: str = ""
    verdict: str = ""
    # None when only the GM knows.
    good: bool | None = None
    lines: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        title = f"{self.who}: {self.title}" if self.who else self.title
        head = ", ".join(filter(None, (self.total, self.verdict)))
        return "\n".join((f"{title}: {head}" if head else title, *self.lines))
