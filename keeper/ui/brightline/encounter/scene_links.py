"""Where a scene is in its adventure, and the way to its neighbours."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.ui.brightline.encounter.scene_order import scenes_in
from keeper.ui.session.document import Document
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import allow, button, explain, show_if
from keeper.ui.widgets.layout import row

if TYPE_CHECKING:
    from PySide6.QtGui import QShowEvent

_FINISHED = "adventure finished"


class SceneLinks(QWidget):
    """Says "Scene 2 of 3" between links to the scenes on each side. Empty outside an adventure."""

    def __init__(self, session: Session, document: Document[Encounter]) -> None:
        super().__init__()
        self._session = session
        self._document = document
        self._neighbours: dict[int, Path] = {}
        self._place = button("Scene", self._show_adventure, "link")
        self._steps = {
            -1: button("‹", partial(self._step, -1), "small", name="Previous scene"),
            1: button("›", partial(self._step, 1), "small", name="Next scene"),
        }
        self.setLayout(row(self._steps[-1], self._place, self._steps[1], gap=4))
        self._was_wrapped_up = document.value.wrapped_up
        document.changed.connect(self._follow_wrap_up)
        session.library.changed.connect(self._refresh_if_in_sight)
        session.library.reordered.connect(self._refresh_if_in_sight)
        self._refresh()

    def _show_adventure(self) -> None:
        self._session.navigator.folder_wanted.emit(self._document.path.parent)

    def _step(self, step: int) -> None:
        """Show the next scene, or with -1 the previous one. Nothing is wrapped up."""
        show_file(self, self._session, self._neighbours[step])

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh_if_in_sight(self) -> None:
        if self.isVisible():
            self._refresh()

    def _follow_wrap_up(self) -> None:
        if self._document.value.wrapped_up != self._was_wrapped_up:
            self._was_wrapped_up = self._document.value.wrapped_up
            self._tell_if_finished()

    def _tell_if_finished(self) -> None:
        """Post a notice if this is an adventure's last scene and is wrapped up, or take it down."""
        path, notices = self._document.path, self._document.notices
        is_last = list(scenes_in(self._session, path.parent))[-1:] == [path]
        if is_last and self._document.value.wrapped_up:
            told = f"That was the last scene. “{path.parent.name}” is finished."
            notices.post(_FINISHED, Notice(told, "Show its scenes", self._show_adventure))
        elif _FINISHED in notices.by_topic:
            notices.dismiss(_FINISHED)

    def _refresh(self) -> None:
        """Read the adventure's order again, and show this scene's place in it."""
        path = self._document.path
        scenes = scenes_in(self._session, path.parent)
        for each in (self._place, *self._steps.values()):
            show_if(each, path in scenes)
        if path not in scenes:
            return
        order = list(scenes)
        at = order.index(path)
        self._place.setText(place := f"Scene {at + 1} of {len(order)}")
        self._place.setAccessibleName(place)
        explain(self._place, f"Show all the scenes of {path.parent.name}")
        self._neighbours = {e: order[at + e] for e in self._steps if 0 <= at + e < len(order)}
        for step, end in ((-1, "first"), (1, "last")):
            if neighbour := self._neighbours.get(step):
                allow(self._steps[step], "", f"Look at {scenes[neighbour].name}")
            else:
                allow(self._steps[step], f"This is the {end} scene")
