"""A roll in words, for the Rolls tab, a log or the clipboard."""

from typing import NamedTuple

_REROLLED = "Rerolled"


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
    # For the heroes. None when only the GM knows.
    good: bool | None = None
    # All that happened, to be read aloud. A card shows the same in parts.
    story: str = ""
    # What came of it for someone else, and whether that is good for the heroes.
    outcome: str = ""
    outcome_good: bool | None = None
    # The parts of the story that a card shows below the outcome.
    results: tuple[str, ...] = ()
    # What the table needs to know besides, such as a reminder.
    notes: tuple[str, ...] = ()
    # The working, which a card folds away.
    lines: tuple[str, ...] = ()
    dice: tuple[ShownDie, ...] = ()
    # What its d20 showed, and the colour of whoever rolled it.
    face: int | None = None
    colour: str = ""
    critical: bool = False
    # What it did has been taken back.
    undone: bool = False
    # Such as "1d20+8". Empty if nothing was rolled.
    formula: str = ""
    # It parts one session's rolls from the next's.
    is_divider: bool = False

    def as_rerolled(self) -> "Report":
        """Return the report without what came of it, since a reroll has taken its place."""
        story = f"{self.story} This was rerolled."
        return self._replace(verdict=_REROLLED, story=story, outcome="", results=(), notes=())

    @property
    def stands(self) -> bool:
        """Whether it has been neither undone nor rerolled."""
        return not self.undone and self.verdict != _REROLLED

    @property
    def for_chat(self) -> str:
        """The command that makes this roll in an online chat, or "" if nothing was rolled."""
        return f"/roll {self.formula}" if self.formula else ""

    @property
    def text(self) -> str:
        """The report as plain text: its story, then any dice, its working and its notes."""
        story = f"{self.story} This was undone." if self.undone else self.story
        faces = " ".join(f"[{die.face}]" if die.marked else str(die.face) for die in self.dice)
        return "\n".join(filter(None, (story, faces, *self.lines, *self.notes)))
