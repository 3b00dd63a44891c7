"""A character's portrait, which can be chosen, dropped or pasted."""

from __future__ import annotations

from pathlib import Path

import platformdirs
from PySide6.QtCore import QMimeData, QMimeDatabase, QSize
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy

from keeper.core.appearance import Badge
from keeper.core.errors import KeeperError
from keeper.storage.folders import is_json
from keeper.ui.widgets import file_dialogs, pictures
from keeper.ui.widgets.controls import add_item, explain, pop_up
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.painted import Painted, draw_box
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.theme import px


def dropped_paths(data: QMimeData | None) -> list[Path]:
    """Return the local files that were dropped or copied."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []


def is_picture(path: Path) -> bool:
    """Return whether a file's name or content is a picture's, even an unreadable one."""
    if is_json(path.name):
        return False
    modes = (QMimeDatabase.MatchMode.MatchExtension, QMimeDatabase.MatchMode.MatchContent)
    kinds = (QMimeDatabase().mimeTypeForFile(str(path), mode) for mode in modes)
    return any(kind.name().startswith("image/") for kind in kinds)


def picture_file(data: QMimeData | None) -> Path | None:
    """Return the first picture among the files that were dropped or copied, if any."""
    return next(filter(is_picture, dropped_paths(data)), None)


def holds_picture(data: QMimeData | None) -> bool:
    """Return whether what was dropped or copied is an image, or includes a picture file."""
    return data is not None and (data.hasImage() or picture_file(data) is not None)


class PortraitButton(Painted):
    """The portrait or emblem in a page's header, which opens a menu to change it."""

    def __init__(self, form: Form) -> None:
        super().__init__("Portrait")
        self._form = form
        self._shown = (Badge(), "")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: pop_up(self, self._fill_menu))
        form.watch(self._refresh)

    def _refresh(self) -> None:
        """Show the character's portrait if it has changed, and say if it is damaged."""
        value = self._form.read()
        if self._shown != (shown := (value.badge, value.portrait)) or not self.toolTip():
            self._shown = shown
            broken = value.portrait and thumbnail(value.portrait, value.badge.framing) is None
            about = "The stored picture can't be shown. " if broken else ""
            explain(
                self,
                f"{about}Click for a portrait, a colour or an emblem. You can drop a picture here.",
            )
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(92), px(92))

    def draw(self, painter: QPainter) -> None:
        badge, portrait = self._shown
        draw_box(painter, self.rect(), "on_header", radius=px(14))
        inner = self.rect().adjusted(3, 3, -3, -3)
        draw_box(painter, inner, "header", radius=px(11))
        if picture := thumbnail(portrait, badge.framing):
            draw_portrait(painter, inner, picture, badge)
        else:
            draw_icon(painter, inner, badge.emblem, "accent", 0.6)

    def _fill_menu(self, menu: QMenu) -> None:
        """Add the items that change the look, and that choose, paste or remove the portrait."""
        adjust = (
            "See it larger, frame it, or change colour…"
            if self._form.read().portrait
            else "Colour and emblem…"
        )
        add_item(menu, adjust, self._open_appearance_dialog)
        add_item(menu, "Choose a picture…", self._choose_file)
        copied = holds_picture(QApplication.clipboard().mimeData())
        add_item(menu, "Paste", self.paste, why_not="" if copied else "no picture is copied")
        if self._form.read().portrait:
            add_item(menu, "Remove portrait", lambda: self._set_portrait(""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def _set_portrait(self, portrait: str) -> None:
        self._form.set("portrait", portrait, "portrait")

    def load(self, path: Path) -> None:
        """Make a picture file the portrait, or tell the user why it can't be."""
        try:
            self._set_portrait(pictures.portrait_from_file(path))
        except KeeperError as error:
            tell(self, "Can't use that picture", str(error))

    def _open_appearance_dialog(self) -> None:
        from keeper.ui.widgets import appearance_dialog  # noqa: PLC0415

        appearance_dialog.AppearanceDialog(self, self._form).present()

    def _choose_file(self) -> None:
        """Ask for a picture file, and make it the portrait."""
        patterns = " ".join(f"*.{each}" for each in pictures.readable_endings())
        folder = platformdirs.user_pictures_path()
        paths = file_dialogs.pick_files(self, "Portrait", folder, f"Pictures ({patterns})")
        if paths:
            self.load(paths[0])

    def paste(self) -> None:
        """Make the picture on the clipboard the portrait, if there is one."""
        self.take(QApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Make a dropped or copied picture the portrait. Anything else is ignored."""
        if path := picture_file(data):
            self.load(path)
        elif data and data.hasImage() and not (image := QImage(data.imageData())).isNull():
            self._set_portrait(pictures.portrait_of(image))
