"""A board's picture, decoded away from the window's thread and kept at several sizes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.pictures import large_scene_image

if TYPE_CHECKING:
    from PySide6.QtGui import QImage

SMALLEST_WIDTH = 400
LOOK_AGAIN_MS = 2_000


class MapImage:
    """A picture at its full size, at half of that, and so on, so that any zoom draws quickly."""

    def __init__(self, image: QImage) -> None:
        self._sizes = [image]
        while image.width() > SMALLEST_WIDTH:
            image = image.scaledToWidth(
                image.width() // 2, Qt.TransformationMode.SmoothTransformation
            )
            self._sizes.append(image)

    def at_width(self, pixels: float) -> QImage:
        """Return the smallest copy that is at least that wide, or else the largest."""
        return next((e for e in reversed(self._sizes) if e.width() >= pixels), self._sizes[0])


# The Fight tab, the Prepare tab and the player view share one copy.
_in_use: WeakValueDictionary[tuple[Path, str], MapImage] = WeakValueDictionary()


def _read(scene: Path, name: str) -> MapImage | None:
    image = large_scene_image(scene, name)
    return None if image is None else MapImage(image)


class MapLoader(QObject):
    """Holds one board's picture. `image` is None while it loads, and if it is missing."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.image: MapImage | None = None
        self.is_missing = False
        self._wanted: tuple[Path, str] | None = None
        self._job = Job(self)
        # A sync tool or the user may put a missing picture back at any time.
        self._retry = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._retry.timeout.connect(self.look_again)

    def load(self, scene: Path, name: str) -> None:
        """Start to load the picture that a scene names, unless it has that one. "" drops it."""
        wanted = (scene, name) if name else None
        if wanted == self._wanted:
            return
        self._wanted = wanted
        self._job.cancel()
        self.image = _in_use.get(wanted) if wanted else None
        self.is_missing = False
        self.changed.emit()
        self.look_again()

    def look_again(self) -> None:
        """Look for the picture if there is none yet, since a missing one may have come back."""
        if (wanted := self._wanted) and self.image is None and not self._job.is_running:
            self._job.start_in_thread(
                lambda: _read(*wanted), self._take, lambda _: self._take(None)
            )

    def _take(self, image: MapImage | None) -> None:
        if image is None:
            self._retry.start()
            if self.is_missing:
                return
        self.image, self.is_missing = image, image is None
        if image and self._wanted:
            _in_use[self._wanted] = image
        self.changed.emit()
