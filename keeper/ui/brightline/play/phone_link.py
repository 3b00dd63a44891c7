"""How a page's dice and choices reach the players' phones. With no seats open, they don't."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.brightline.play.events import Event
    from keeper.brightline.play.playthrough import Playthrough
    from keeper.brightline.play.settling import Roller, Settling
    from keeper.core.dice import Ask, DieKey
    from keeper.ui.brightline.play.plan import Plan
    from keeper.ui.brightline.play.scenes import SceneSource
    from keeper.ui.session.document import Document
    from keeper.ui.session.session import Session
    from keeper.ui.widgets.real_dice import RealDiceDialog

    # A phone's answer, which plays an action on. It raises KeeperError if it doesn't fit.
    PhoneAnswer = Callable[[Settling, Roller], Settling]


class KeepsResults(Protocol):
    """The part of a page's `Results` that an asker uses."""

    dialog_parent: QWidget
    session: Session
    phones: PhoneLink

    @property
    def source(self) -> SceneSource[Any]:
        """Where its scene comes from."""

    def keep_and_log(self, text: str, result: Playthrough) -> bool:
        """Keep a result, and return whether that worked."""

    def keep_and_report(
        self,
        plan: Plan,
        result: Playthrough,
        earlier: Playthrough | None = None,
        *,
        by_phone: bool = False,
    ) -> bool:
        """Keep a result in place of an `earlier` one, and return whether that worked."""


class Asker:
    """Puts an action's questions to the phones. This one has none, and seats bring their own."""

    def begin_rolling(self, source: SceneSource[Any]) -> None:
        """Bring the phones to an encounter in which the GM is about to roll."""

    def end_rolling(self, source: SceneSource[Any]) -> None:
        """Let the phones go back, unless something has landed in that encounter."""

    def has_a_phone_for(self, source: SceneSource[Any], ask: Ask) -> bool:
        """Return whether a player could be asked for that die now."""
        return False

    def keys_on_phones(self, source: SceneSource[Any]) -> frozenset[int]:
        """Return the keys of those in a scene whose players are at their phones."""
        return frozenset()

    def follow(
        self,
        source: SceneSource[Any],
        plan: Plan,
        settling: Settling,
        play: Callable[[PhoneAnswer], None],
    ) -> None:
        """Ask what a waiting action now asks, and give each answer to `play`."""

    def kept(self, results: KeepsResults, plan: Plan, settling: Settling) -> None:
        """Leave the choices of an action that has just been kept with their players."""

    def dropped(self, plan: Plan) -> None:
        """Take back the questions of an action of which nothing will land."""

    def note_typing(self, plan: Plan, dice: Collection[DieKey]) -> None:
        """Leave those dice to the GM, who has begun to type them."""

    def lines(self, plan: Plan, die: DieKey | None = None) -> list[str]:
        """Return how a waiting action's questions stand. `die` is the one before the GM."""
        return []

    def lines_of_kept(self, source: SceneSource[Any]) -> list[str]:
        """Return who is still deciding about results that have been kept."""
        return []

    def early_rolls(self, plan: Plan, settling: Settling) -> Sequence[Event]:
        """Return the rolls that phones have made ahead of the die that is wanted."""
        return ()

    def ask_for_initiative(
        self, source: SceneSource[Any], dialog: RealDiceDialog
    ) -> Collection[int]:
        """Have the phones fill in their rows. Return a set that gains each who rolls in secret."""
        return ()

    def takes_over(self, results: KeepsResults, plan: Plan, when_kept: Callable[[], None]) -> bool:
        """Start to settle a hit on a sheet with its hero's phone, and return whether it has one."""
        return False


class PhoneLink(QObject):
    """Holds the session's asker."""

    # The lines that the asker gives may differ.
    changed = Signal()
    spent_shine_changed = Signal()
    # A phone has finished an action by itself: its document, and its Playthrough.
    played = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.asker = Asker()
        # A phone's tap is changing a document just now.
        self.is_taking_a_tap = False
        self._spent_shine: Mapping[tuple[Document[Any], int], int] = {}

    def note_spent_shine(self, spent: Mapping[tuple[Document[Any], int], int]) -> None:
        """Note the Shine that phones have spent on waiting results, by encounter and key."""
        if spent != self._spent_shine:
            self._spent_shine = spent
            self.spent_shine_changed.emit()

    def spent_shine_in(self, document: Document[Any]) -> dict[int, int]:
        """Return the Shine that phones have spent and an encounter's file still has, by key."""
        return {key: e for (where, key), e in self._spent_shine.items() if where is document}

    @classmethod
    def of(cls, session: Session) -> PhoneLink:
        """Return the session's one link, creating it if there is none yet."""
        return session.navigator.findChild(cls) or cls(session.navigator)
