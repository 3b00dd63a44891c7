"""Who a hazard catches."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem

from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.actions import FaceHazard
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.hazards import hazard_description
from keeper.core.errors import KeeperError
from keeper.ui.brightline.play.candidates import label_of
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.brightline.play.setup import Setup
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.layout import column
from keeper.ui.widgets.pick_list import plain_list


class HazardSetup(Setup):
    """A hazard, and a tick for each combatant whom it catches."""

    def __init__(self, scene: Scene, hazard: Hazard, ticked: Sequence[int], why: str = "") -> None:
        """List everyone or, if a zone gives a `why`, only those who are `ticked`."""
        super().__init__(hazard.name, "Roll" if hazard.check else "Next")
        self._scene = scene
        self._hazard = hazard
        self._why = why
        self._who = self.steered = plain_list("Who")
        # A fallen hero can still be caught, but a fallen villain is out of the fight.
        self._listed = [e for e in scene.fighters if not (e.is_down and e.side == "villains")]
        if why:
            self._listed = [each for each in scene.fighters if each.key in ticked]
        for each in self._listed:
            QListWidgetItem(label_of(each), self._who)
        self._who.setCurrentRow(0)
        self._tick(ticked)
        reason = [Text(why, "strong", wrap=True)] if why else []
        about = Text(wrap=True)
        about.say_or_hide(hazard_description(hazard))
        self._who.setSizeAdjustPolicy(self._who.SizeAdjustPolicy.AdjustToContents)
        # With one who is caught, Skip does all that their tick could.
        show_if(self._who, not why or len(self._listed) > 1)
        self.setLayout(column(*reason, about, (self._who, 1)))
        self._who.itemChanged.connect(self._preview)
        self._preview()

    def _tick(self, keys: Sequence[int]) -> None:
        """Tick those combatants, and no others."""
        states = Qt.CheckState
        for at, each in enumerate(self._listed):
            state = states.Checked if each.key in keys else states.Unchecked
            self._who.item(at).setCheckState(state)

    @property
    def caught(self) -> tuple[int, ...]:
        """The keys of the combatants who are ticked."""
        return tuple(
            each.key
            for at, each in enumerate(self._listed)
            if self._who.item(at).checkState() == Qt.CheckState.Checked
        )

    def carry_on_from(self, earlier: Setup) -> None:
        if isinstance(earlier, HazardSetup):
            self._tick(earlier.caught)

    def spoken_lines(self) -> list[str]:
        return [self._why, *super().spoken_lines(), hazard_description(self._hazard)]

    def _plan(self) -> Plan:
        if not self.caught:
            raise KeeperError("Tick who it catches")
        action = FaceHazard(targets=self.caught, hazard=self._hazard)
        return Plan(self._hazard.name, self._scene, action)
