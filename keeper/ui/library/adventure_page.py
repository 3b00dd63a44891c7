"""An adventure's page: its scenes, in the GM's order."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from keeper.brightline.text.scenes import cast_line, is_played, next_to_run, progress_of
from keeper.core.words import counted, dotted
from keeper.storage.summaries import summary_of
from keeper.ui.brightline.encounter.scene_order import save_order, scenes_in
from keeper.ui.library.new_files import new_encounter
from keeper.ui.library.organiser import Organiser
from keeper.ui.printing.print_actions import print_adventure
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.page import plain_header
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import (
    Elided,
    Text,
    allow,
    button,
    menu_button,
    named,
    restyle,
    show_if,
)
from keeper.ui.widgets.layout import Scroll, boxed, column, discard, row
from keeper.ui.widgets.reordering import Grip, Reordering
from keeper.ui.widgets.theme import GAP, PAD, px, with_text_size

if TYPE_CHECKING:
    from keeper.brightline.model.encounter import Encounter

NO_SCENES = "No scenes yet. Choose New scene, or drag encounters on to this folder in the library."


class _SceneRow(CardFrame):
    """One place in the order, which shows whichever scene is there."""

    def __init__(
        self, number: int, open_scene: Callable[[], object], fill_menu: Callable[[QMenu], object]
    ) -> None:
        self.grip = Grip()
        self._name = Elided("", "figure")
        self._cast = Elided("", "small", "muted")
        self._progress = Text(kind="strong")
        self._open = button("Open", open_scene)
        self._more = menu_button("More", fill_menu)
        place = Text(str(number), "number", "muted")
        with_text_size(place, lambda made: made.setMinimumWidth(px(22)))
        words = column(self._name, self._cast, gap=0)
        acts = row(self._open, self._more)
        super().__init__(row(self.grip, place, (words, 1), self._progress, acts, gap=PAD, pad=PAD))

    def show_scene(self, scene: Encounter, *, is_next: bool) -> None:
        """Show a scene's name, who is in it and how far it has been played."""
        self._name.say(scene.name, "muted" if is_played(scene) else "")
        self._cast.say(cast_line(scene))
        self._progress.say(progress_of(scene, is_next=is_next), "" if is_next else "muted")
        verb = "Run" if is_next else "Open"
        self._open.setText(verb)
        named(self._open, f"{verb} {scene.name}")
        named(self._more, f"More for {scene.name}")
        restyle(self._open, "look", "primary" if is_next else "")


class AdventurePage(QFrame):
    """Lists an adventure's scenes, to be put in order, run, printed or sent."""

    # The folder, whose files of every kind are to be listed.
    files_wanted = Signal(object)

    def __init__(self, session: Session, organiser: Organiser) -> None:
        super().__init__()
        self._organiser = organiser
        self._session = session
        self.folder = session.library.root
        self._scenes: dict[Path, Encounter] = {}
        self._rows: list[_SceneRow] = []
        self._title = Elided("", "title")
        self._subtitle = Elided("", tone="muted")
        self._hint = Text(tone="muted", wrap=True)
        self._send = button("Send to another GM…", lambda: organiser.send_adventure(self.folder))
        self._print = button("Print", self.print)
        header = plain_header(
            self._title,
            self._subtitle,
            button("New scene…", lambda: new_encounter(self, session, self.folder, "New scene")),
            self._send,
            self._print,
            button(
                "Files", lambda: self.files_wanted.emit(self.folder), tip="Everything in its folder"
            ),
        )
        self._box = column(gap=GAP)
        self._list: QWidget = named(boxed(self._box), "Scenes")
        self._reordering = Reordering(self._list, lambda: self._rows, self._move)
        body = Scroll(column(self._list, self._hint, None, pad=GAP))
        self.setLayout(column(header, (body, 1), gap=0))
        library = session.library
        for signal in (library.changed, library.saved_again, library.reordered):
            signal.connect(self._refresh_if_in_sight)

    def show_adventure(self, folder: Path) -> None:
        """List the scenes of the adventure in that folder."""
        self.folder = folder
        self._refresh()
        # Another program may have changed the order since the library's tree read it.
        self._session.library.reordered.emit(folder)

    def _refresh_if_in_sight(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        """Read the scenes again, and show them."""
        self._scenes = scenes_in(self._session, self.folder)
        scenes = list(self._scenes.values())
        self._make_rows(len(scenes))
        following = next_to_run(scenes)
        for at, (line, scene) in enumerate(zip(self._rows, scenes, strict=True)):
            line.show_scene(scene, is_next=at == following)
        played = sum(map(is_played, scenes))
        self._title.say(self.folder.name)
        self.setAccessibleName(self.folder.name)
        count = counted(len(scenes), "scene") if scenes else ""
        progress = "Finished" if following is None else f"{played} played"
        self._subtitle.say(dotted("Adventure", count, progress if played else ""))
        how = "To change the order, drag a scene by its handle, or press Alt+↑ or Alt+↓ on it."
        self._hint.say(how if scenes else NO_SCENES)
        show_if(self._hint, len(scenes) != 1)
        why_not = "" if scenes else "Add a scene first"
        allow(self._send, why_not, "One file, with its villains and pictures, and no heroes")
        allow(self._print, why_not, "All its scenes, as one booklet")

    def _make_rows(self, count: int) -> None:
        """Add or remove rows at the end, until there are that many."""
        while len(self._rows) > count:
            self._box.removeWidget(last := self._rows.pop())
            discard(last)
        for at in range(len(self._rows), count):
            line = _SceneRow(at + 1, partial(self._open, at), partial(self._fill_menu, at))
            line.grip.follow_mouse = self._reordering.follow_mouse
            self._rows.append(line)
            self._box.addWidget(line)

    def _open(self, at: int) -> None:
        show_file(self, self._session, list(self._scenes)[at])

    def _fill_menu(self, at: int, menu: QMenu) -> None:
        """Fill a scene's menu with what the library can do to its file, such as Rename."""
        path, scene = list(self._scenes.items())[at]
        self._organiser.fill_menu(menu, [summary_of(str(path), scene)])

    def _move(self, at: int, to: int) -> int:
        """Move the scene at one place to another, with Undo, and return where it is now."""
        before = list(self._scenes)
        order = before.copy()
        order.insert(to, moved := order.pop(at))
        name = self._scenes[moved].name
        if order == before or not save_order(self._session, self.folder, order):
            return at
        put_back = partial(save_order, self._session, self.folder, before)
        again = partial(save_order, self._session, self.folder, order)
        self._session.undo.add(f"Move {name}", put_back, this_page_only=True, do_again=again)
        self._session.navigator.say(f"“{name}” is now scene {to + 1}.", undoable=True)
        return to

    def print(self) -> None:
        """Open the print preview of the adventure's booklet."""
        print_adventure(self, self._session, self.folder)
