"""What a dialog is given to set an action up, and what it gives back."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.playthrough import Faces
from keeper.brightline.play.scene import Scene
from keeper.ui.session.session import Session
from keeper.ui.widgets.dice_prompt import DiceChoice


class TargetMemory:
    """What was last chosen on a page, so that its dialogs can start from there."""

    def __init__(self) -> None:
        # The latest targets of each attacker.
        self.keys: dict[int, list[str]] = {}
        self.attacks: dict[int, str] = {}
        # What the GM has said their Evade and Guard are.
        self.numbers: dict[str, int] = {}


class ActionContext(NamedTuple):
    """What a dialog needs to know about the page that opened it."""

    session: Session
    scene: Scene
    memory: TargetMemory
    # The file of whoever is acting, which is no target for them.
    path: Path | None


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
