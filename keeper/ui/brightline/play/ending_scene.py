"""The preview of End scene, and the ticks that keep a condition past it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.actions import EndScene, KeptCondition
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.rest import END_SCENE_SUMMARY, conditions_ending
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.changes import preview_lines
from keeper.core.words import cut_short
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import column, scrolling_card

_LONGEST_NAME = 30


class KeepTicks(QWidget):
    """A tick for each hero's condition that the scene's end would take away."""

    changed = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._ticks = {}
        for hero in (each for each in scene.fighters if each.is_hero):
            whom = "" if scene.lone else f" {cut_short(hero.name, _LONGEST_NAME)}"
            for condition in conditions_ending(hero.status):
                tick = tick_box(f"Keep{whom} {condition_names([condition])}")
                tick.toggled.connect(self.changed)
                self._ticks[KeptCondition(who=hero.key, condition=condition)] = tick
        self.setLayout(column(*self._ticks.values(), gap=2))
        if not self.has_any:
            self.hide()

    @property
    def has_any(self) -> bool:
        """Whether there is a condition that could be kept."""
        return bool(self._ticks)

    @property
    def kept(self) -> tuple[KeptCondition, ...]:
        """The conditions that are ticked."""
        return tuple(kept for kept, tick in self._ticks.items() if tick.isChecked())


def preview_end_of_scene(
    parent: QWidget,
    scene: Scene,
    action: EndScene,
    end: Callable[[EndScene], object],
) -> Dialog:
    """Open and return a dialog of what End scene would change, with ticks that keep conditions.

    If the user agrees, `end` is given the action as ticked.
    """
    ticks = KeepTicks(scene)
    changes = Text(wrap=True)

    def lines() -> list[str]:
        """Return what would change with the ticks as they are."""
        result = without_dice(scene, action.but(keep=ticks.kept))
        return preview_lines(result.before, result.after)

    def show_changes() -> None:
        changes.say("\n".join(lines()) or "Nothing will change.")

    dialog = Dialog(parent, "End scene", 520, 400)
    dialog.add(
        Text(END_SCENE_SUMMARY, tone="muted", wrap=True), (scrolling_card(ticks, changes), 1)
    )
    if lines():
        dialog.add_buttons("End scene", lambda: end(action.but(keep=ticks.kept)))
    else:
        dialog.add_buttons("Close", cancel="")
    ticks.changed.connect(show_changes)
    show_changes()
    dialog.present()
    return dialog
