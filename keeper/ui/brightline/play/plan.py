"""What a dialog is given to set an action up, and what it gives back."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.playthrough import Faces
from keeper.brightline.play.scene import Scene
from keeper.ui.session.session import Session
from keeper.ui.widgets.dice_prompt import DiceChoice

# The keys of the rows that stand for no target, and for one whose defence has been typed.
NOBODY = "nobody"
TYPED = "typed"


CANCELLED = "It was cancelled, so nothing landed, and no Shine was spent."


class TargetMemory(QObject):
    """What was last chosen on a page, so that its dialogs can start from there."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # The latest targets of each attacker.
        self.keys: dict[int, list[str]] = {}
        self.attacks: dict[int, str] = {}
        # What the GM has said their Evade and Guard are.
        self.numbers: dict[str, int] = {}
        # The name of everyone who has been a target, by key.
        self.names: dict[str, str] = {}
        # How many there were of each target, and whether the player has asked to see the GM's cast.
        self.copies = 1
        self.shows_cast = False

    def aim(self, who: int, keys: list[str], copies: int = 1) -> None:
        """Note an attacker's targets."""
        self.keys[who] = keys
        self.copies = copies
        self.changed.emit()

    def note_attack(self, who: int, label: str) -> None:
        """Note the attack that a fighter has just made."""
        self.attacks[who] = label
        self.changed.emit()

    def names_for(self, who: int) -> list[str]:
        """Return what an attacker's latest targets are called."""
        keys = self.keys.get(who, [])
        if keys == [TYPED]:
            return [f"{name} {value}" for name, value in self.numbers.items()]
        return [self.names[key] for key in keys if key in self.names]


class ActionContext(NamedTuple):
    """What a dialog needs to know about the page that opened it."""

    session: Session
    scene: Scene
    memory: TargetMemory
    # The file of whoever is acting, which is no target for them.
    path: Path | None
    # The keys of those whose tokens the fog keeps from the players.
    unseen: frozenset[int] = frozenset()


class Plan(NamedTuple):
    """An action that has been set up, and is ready to roll."""

    title: str
    # With any targets who have been brought into it.
    scene: Scene
    action: BaseAction
    throw: DiceChoice | None = None
    # The files of the other heroes among them, by key.
    guests: Mapping[int, Path] | None = None
    # Dice that were collected before the action was played.
    faces: Faces | None = None
    # The keys of those who rolled theirs in secret.
    secret: frozenset[int] = frozenset()
    # Given when it is rolled, and the same for its rerolls.
    action_id: str = ""
    # Why Keeper chose it, if the user didn't, or why a phone's action needs the GM.
    reason: str = ""
    # Whether it is the last action of its turn, where that is known.
    is_last: bool | None = None
    # A player began it on their phone, so it needs no Apply if the phones finish it too.
    is_from_a_phone: bool = False

    @property
    def ends_the_turn(self) -> bool:
        """Whether the next turn can be offered with its result."""
        if self.is_last is not None:
            return self.is_last
        return self.action.fills_a_turn and self.scene.turn in self.action.actors
