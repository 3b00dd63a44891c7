"""A roll in words, for the roll panel, a log or the clipboard."""

from typing import NamedTuple


class ShownDie(NamedTuple):
    sides: int
    face: int
    marked: bool


class Report(NamedTuple):
    """One roll or action, ready to be shown."""

    who: str
    title: str
    total: str = ""
    verdict: str = ""
    # None when only the GM knows.
    good: bool | None = None
    lines: tuple[str, ...] = ()
    dice: tuple[ShownDie, ...] = ()
    # Those of its lines that give a result, and not the working.
    results: tuple[str, ...] = ()
    # What its d20 showed, and the colour of whoever rolled it.
    face: int | None = None
    colour: str = ""
    critical: bool = False
    # What it did has been taken back.
    undone: bool = False
    # Such as "1d20+8". Empty if nothing was rolled.
    formula: str = ""

    @property
    def for_chat(self) -> str:
        """The command that makes this roll in an online chat, or "" if nothing was rolled."""
        return f"/roll {self.formula}" if self.formula else ""

    @property
    def text(self) -> str:
        """The report as plain text: "Who: title: total, verdict", then any dice, then its lines."""
        title = f"{self.who}: {self.title}" if self.who else self.title
        head = ", ".join(filter(None, (self.total, self.verdict, "undone" if self.undone else "")))
        faces = " ".join(f"[{die.face}]" if die.marked else str(die.face) for die in self.dice)
        return "\n".join(filter(None, (f"{title}: {head}" if head else title, faces, *self.lines)))
