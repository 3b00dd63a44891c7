"""What the GM has chosen to show the players.

It is kept in the settings and in no file, so that Undo, History and a reload never show anything.
"""

import hashlib
from typing import Literal, Self

from keeper.brightline.model.encounter import Clock, Combatant, Encounter
from keeper.core.identity import identity_of
from keeper.core.record import Record
from keeper.core.words import cut_short

LONGEST_PASSAGE = 10_000
LONGEST_LABEL = 60


class Shown(Record):
    """One thing on show. Make it with `clock`, `passage`, `portrait` or `picture`."""

    kind: Literal["clock", "passage", "portrait", "picture"]
    # A clock's name, a passage's words, a picture's path, or a digest of whose portrait it is.
    text: str
    # A portrait's combatant, or how many clocks of the same name come before this one.
    number: int = 0
    # How many clocks have its name, so that none takes the place of one that is removed.
    namesakes: int = 0

    @classmethod
    def clock(cls, encounter: Encounter, index: int) -> Self:
        """Return the encounter's clock at that index, which counts down while it is on show."""
        name = encounter.clocks[index].name
        earlier = sum(each.name == name for each in encounter.clocks[:index])
        namesakes = sum(each.name == name for each in encounter.clocks)
        return cls(kind="clock", text=name, number=earlier, namesakes=namesakes)

    @classmethod
    def passage(cls, text: str) -> Self:
        """Return plain text to read aloud. Later edits to its source aren't shown."""
        return cls(kind="passage", text=cut_short(text.strip(), LONGEST_PASSAGE))

    @classmethod
    def portrait(cls, combatant: Combatant) -> Self:
        """Return a combatant's portrait. Showing it doesn't reveal someone who is hidden."""
        character = combatant.character
        face = f"{identity_of(character)} {character.portrait}".encode(errors="replace")
        return cls(kind="portrait", text=hashlib.sha256(face).hexdigest(), number=combatant.key)

    @classmethod
    def picture(cls, path: object) -> Self:
        """Return the picture at a file's path, which only the window opens and no player sees."""
        return cls(kind="picture", text=str(path))

    def clock_in(self, encounter: Encounter) -> Clock | None:
        """Return the clock that this is, or None if the encounter has no such clock."""
        places = enumerate(encounter.clocks)
        return next((each for at, each in places if self.clock(encounter, at) == self), None)

    def combatant_in(self, encounter: Encounter) -> Combatant | None:
        """Return whose portrait this is, or None if they have left or it has been replaced."""
        theirs = (each for each in encounter.combatants if each.key == self.number)
        return next((each for each in theirs if self.portrait(each) == self), None)

    def label_in(self, encounter: Encounter) -> str:
        """Return what the GM's screen calls it, such as "Halcyon's portrait"."""
        if combatant := self.combatant_in(encounter):
            return f"{combatant.name}'s portrait"
        if self.kind == "passage":
            return f"“{cut_short(' '.join(self.text.split()), LONGEST_LABEL)}”"
        return f"The clock “{self.text}”" if self.kind == "clock" else "A picture"

    def is_in(self, encounter: Encounter) -> bool:
        """Return False for a clock or a portrait that the encounter no longer has."""
        if self.kind == "clock":
            return self.clock_in(encounter) is not None
        return self.kind != "portrait" or self.combatant_in(encounter) is not None


def with_shown(on_show: tuple[Shown, ...], new: Shown) -> tuple[Shown, ...]:
    """Return what is on show with one more thing. There is room for clocks, and one other."""
    kept = (each for each in on_show if "clock" in (each.kind, new.kind) and each != new)
    return (*kept, new)
