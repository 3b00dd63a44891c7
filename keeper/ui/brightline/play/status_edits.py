"""Changing a status by hand, and taking back a tick that cost more than was meant."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from keeper.brightline.play.actions import (
    SetStatus,
)
from keeper.brightline.play.events import Event
from keeper.brightline.play.moments import attacks_set_off
from keeper.brightline.play.playthrough import Playthrough, without_dice
from keeper.brightline.play.scene import OWNER, Scene
from keeper.brightline.text.changes import change_lines
from keeper.core.words import listed
from keeper.storage.library import fresh_id
from keeper.ui.brightline.play.plan import TargetMemory
from keeper.ui.brightline.play.results import Results
from keeper.ui.widgets.form import Edit, Form

if TYPE_CHECKING:
    pass


def _same_harm(one: Scene, other: Scene) -> bool:
    """Return whether a sheet's owner has the same Dinged and conditions in both scenes."""
    first, second = one.get(OWNER).status, other.get(OWNER).status
    return (first.dinged, first.conditions) == (second.dinged, second.conditions)


class StatusEdits:
    """A page's changes to Dinged, conditions and Shine, which go through the engine."""

    def __init__(self, results: Results, memory: TargetMemory) -> None:
        self._results = results
        self._source = results.source
        self._navigator = results.session.navigator
        self._memory = memory
        # The last change by hand that cost more than was asked, and what the file has held since.
        self._costly_tick: tuple[Playthrough, object] | None = None

    def form(self, keys: Callable[[], Sequence[int]] = lambda: (OWNER,)) -> Form:
        """Return a form that shows the first fighter's status and edits them all.

        It goes through the engine, so a condition that is set by hand has its full effect.
        """

        def apply(text: str, edit: Edit, run: str) -> bool:
            """Edit each fighter's status as one undo step, and return whether it was kept.

            Any further changes that follow from it are announced.
            """
            start = as_asked = scene = self._source.scene
            events: list[Event] = []
            for key in keys():
                result = without_dice(
                    scene, SetStatus(actor=key, status=edit(scene.get(key).status))
                )
                scene = result.after
                events += result.events
                as_asked = as_asked.with_fighter(start.get(key).with_status(scene.get(key).status))
            result = result._replace(before=start, events=tuple(events))
            earlier = self._latest_costly_tick()
            kept = self._source.keep(text, result, (), run and f"{run} {keys()}")
            if kept and (also := change_lines(as_asked, scene)):
                self._navigator.say(" ".join(also), undoable=True)
                self._costly_tick = result, self._source.stored
            elif kept and earlier and start.lone and _same_harm(earlier.before, scene):
                self._costly_tick = earlier, self._source.stored
                self._memory.changed.emit()
            if kept:
                self._results.note_high_points(result, fresh_id(), self._source.stored)
                self._roll_attacks_set_off(start)
            return kept

        return Form(lambda: self._source.scene.get(keys()[0]).status, apply)

    def _latest_costly_tick(self) -> Playthrough | None:
        """Return the change by hand that cost powers, if only its unticking has happened since."""
        if self._costly_tick and self._costly_tick[1] is self._source.stored:
            return self._costly_tick[0]
        return None

    @property
    def can_take_back_tick(self) -> bool:
        """Whether a condition that cost powers or helpers has just been ticked and unticked."""
        tick = self._latest_costly_tick()
        return bool(
            tick and self._source.scene.lone and _same_harm(tick.before, self._source.scene)
        )

    def take_back_tick(self) -> None:
        """Put the scene back as it was before a condition was ticked and unticked."""
        if tick := self._latest_costly_tick():
            self._results.keep(
                "Take back a tick",
                tick._replace(before=self._source.scene, after=tick.before, events=()),
            )
        self._memory.changed.emit()

    def _roll_attacks_set_off(self, before: Scene) -> None:
        """Roll the first attack that a change by hand has set off, and name any others."""
        attacks = attacks_set_off(before, self._source.scene)
        names = [self._source.scene.get(each.actor).attacks[each.attack].name for each in attacks]
        if len(attacks) > 1:
            self._navigator.say(f"That also sets off {listed(names[1:])}, for you to roll.")
        if attacks:
            self._results.act(names[0], attacks[0])
