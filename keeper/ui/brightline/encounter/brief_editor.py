"""The brief's editor: its field, and the buttons that format it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from keeper.core import brief_edits
from keeper.core.brief import LineKind, picture_line
from keeper.core.errors import KeeperError
from keeper.storage.scene_pictures import store_picture
from keeper.ui.brightline.encounter.brief_field import BriefField
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets import file_dialogs, pictures
from keeper.ui.widgets.controls import add_item, button, explain, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.keys import key_name
from keeper.ui.widgets.layout import Flow, column
from keeper.ui.widgets.portrait_button import dropped_paths, is_picture


class BriefEditor(QWidget):
    """The brief's field, under a button for each thing that a brief can have."""

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__()
        self._controller = controller
        self.field = BriefField(form)
        self.field.picture_pasted.connect(self.add_pictures)
        cast = menu_button("Link to cast", self._fill_cast, "small")
        tools = Flow(
            self._line_tool("Heading", "heading", "Ctrl+Shift+T", "Make this line a heading"),
            self._emphasis_tool("Bold", brief_edits.BOLD, "Ctrl+B"),
            self._emphasis_tool("Italic", brief_edits.ITALIC, "Ctrl+I"),
            self._line_tool("List", "bullet", "Ctrl+Shift+B", "Make these lines a list"),
            self._line_tool(
                "Read aloud", "read-aloud", "Ctrl+Shift+A", "A passage to read or show to players"
            ),
            self._line_tool(
                "Secret", "secret", "Ctrl+Shift+X", "For you, and any GM you send it to"
            ),
            self._with_key(
                button("Picture…", self._choose_pictures, "small"),
                "Ctrl+Shift+P",
                "Choose a picture. You can also drop or paste one",
            ),
            self._with_key(cast, "Ctrl+Shift+K", "A link that selects someone in this scene"),
            gap=4,
        )
        self.setLayout(column(tools, (self.field, 1), gap=6))
        self.setFocusProxy(self.field)

    def _with_key(self, made: QPushButton, keys: str, tip: str) -> QPushButton:
        """Give a button a key that works in the editor, and a tooltip that names it."""
        shortcut = QShortcut(QKeySequence(keys), self, made.click)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        return explain(made, f"{tip} ({key_name(keys)})")

    def _line_tool(self, name: str, kind: LineKind, keys: str, tip: str) -> QPushButton:
        act = partial(self.field.change, name, partial(brief_edits.with_lines_as, kind=kind))
        return self._with_key(button(name, act, "small"), keys, tip)

    def _emphasis_tool(self, name: str, mark: str, keys: str) -> QPushButton:
        act = partial(self.field.change, name, partial(brief_edits.with_emphasis, mark=mark))
        return self._with_key(button(name, act, "small"), keys, f"Make these words {name.lower()}")

    def _fill_cast(self, menu: QMenu) -> None:
        """Fill a menu with everyone in the scene, the heroes last."""
        for each in sorted(self._controller.encounter.combatants, key=lambda each: each.is_hero):
            link = partial(brief_edits.with_cast_link, key=each.key, name=each.name)
            add_item(menu, each.name, partial(self.field.change, "Link to cast", link))
        if menu.isEmpty():
            add_item(menu, "Nobody yet", menu.close, why_not="add the cast on the Fight tab")

    def _choose_pictures(self) -> None:
        """Ask for picture files, and add them."""
        patterns = " ".join(f"*.{each}" for each in pictures.readable_endings())
        folder = platformdirs.user_pictures_path()
        self._add_files(file_dialogs.pick_files(self, "Picture", folder, f"Pictures ({patterns})"))

    def add_pictures(self, data: QMimeData) -> None:
        """Add the pictures that were dropped or pasted, below the cursor's line."""
        if paths := [each for each in dropped_paths(data) if is_picture(each)]:
            self._add_files(paths)
        elif not (image := QImage(data.imageData())).isNull():
            self._add(partial(pictures.scene_picture_of, image))

    def _add_files(self, paths: list[Path]) -> None:
        for path in paths:
            self._add(partial(pictures.scene_picture_from_file, path), path.stem)

    def _add(self, read: Callable[[], bytes], caption: str = "") -> None:
        """Store the picture that `read` gives and put it in the brief, or say why not."""
        try:
            name = store_picture(self._controller.path, read())
        except KeeperError as error:
            self._controller.session.navigator.say(f"The picture wasn't added. {error}")
            return
        line = picture_line(name, caption)
        self.field.change("Add a picture", partial(brief_edits.with_own_line, line=line))
