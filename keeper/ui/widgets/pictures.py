"""Reading pictures, and putting them in the form that a file stores."""

from __future__ import annotations

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColorSpace,
    QImage,
    QImageReader,
    QImageWriter,
    QPainter,
)

from keeper.core.errors import KeeperError
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import LONGEST_PICTURE_SIDE, MOST_BRIEF_BYTES, find_picture

STORED_SIDE = 512
LONGEST_SHOWN_SIDE = 8192
MOST_PIXELS = 60_000_000
MOST_STORED_PIXELS = 4_000_000
MOST_PICTURE_BYTES = 64 * 2**20
_FORMATS = {
    "png": ("png",),
    "jpeg": ("jpg", "jpeg", "jfif"),
    "webp": ("webp",),
    "gif": ("gif",),
    "bmp": ("bmp",),
    "tiff": ("tif", "tiff"),
}


def _fitted(size: QSize, side: int) -> QSize:
    """Return the size scaled down, if need be, to fit a square with this side."""
    if max(size.width(), size.height()) <= side:
        return size
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def readable_endings() -> list[str]:
    """Return the file endings of the picture formats that this Qt can read."""
    here = {bytes(each.data()).decode() for each in QImageReader.supportedImageFormats()}
    return [ending for name, endings in _FORMATS.items() if name in here for ending in endings]


def _read(reader: QImageReader, side: int, most_pixels: int) -> QImage:
    """Read a picture scaled to fit `side`. Raise if it is unknown, too large or damaged."""
    reader.setAutoTransform(True)
    # The format is checked first, because a format such as SVG can name other files to load.
    if bytes(reader.format().data()).decode() not in _FORMATS:
        raise KeeperError("Keeper can't read this sort of picture. Try a JPEG, PNG or WebP.")
    size = reader.size()
    if size.width() * size.height() > most_pixels:
        raise KeeperError(f"The picture is over the limit of {most_pixels // 10**6} megapixels.")
    reader.setScaledSize(_fitted(size, side))
    if (image := reader.read()).isNull():
        raise KeeperError("The picture is damaged.")
    return image


def _decoded(data: bytes, side: int, most_pixels: int) -> QImage:
    """Return the picture in these bytes, scaled to fit `side`, or raise a `KeeperError`."""
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    try:
        return _read(reader, side, most_pixels)
    finally:
        # The TIFF plug-in uses the buffer as it closes, so it must let go first.
        reader.setDevice(None)  # type: ignore[arg-type]


def _has_transparency(image: QImage) -> bool:
    """Return whether any pixel is less than fully opaque."""
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    alphas = bytes(rgba.constBits())[3::4]
    return alphas.count(255) < len(alphas)


def _encoded(image: QImage, side: int) -> bytes:
    """Return an image as a JPEG or PNG that fits `side`, without metadata."""
    image = image.scaled(
        _fitted(image.size(), side), mode=Qt.TransformationMode.SmoothTransformation
    )
    image.setDevicePixelRatio(1)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    # Only pixels reach a fresh image: the camera, the place and any comment stay behind.
    bare = QImage(image.size(), QImage.Format.Format_ARGB32)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(0, 0, image)
    see_through = _has_transparency(bare)
    out = QBuffer()
    writer = QImageWriter(out, b"png" if see_through else b"jpeg")
    writer.setQuality(-1 if see_through else 88)
    writer.write(bare)
    return bytes(out.data().data())


def portrait_of(image: QImage) -> str:
    """Return an image as a file stores it: a small JPEG or PNG in base64, without metadata."""
    return base64.b64encode(_encoded(image, STORED_SIDE)).decode()


def scene_picture_of(image: QImage) -> bytes:
    """Return an image as `store_picture` takes it: scaled down, and without metadata."""
    data = _encoded(image, LONGEST_PICTURE_SIDE)
    # Only a see-through photograph is too large, and at half the size nothing is.
    return data if len(data) <= MOST_BRIEF_BYTES else _encoded(image, LONGEST_PICTURE_SIDE // 2)


def scene_picture_from_file(path: Path) -> bytes:
    """Read a picture file, and return it as `store_picture` takes it. Raise as for a portrait."""
    with errors_about(path):
        data = read_bytes(path, MOST_PICTURE_BYTES)
        return scene_picture_of(_decoded(data, LONGEST_PICTURE_SIDE, MOST_PIXELS))


def scene_image(scene: Path, name: str, side: int = LONGEST_PICTURE_SIDE) -> QImage | None:
    """Return a picture that a scene names, scaled to fit `side`, or None if it is missing."""
    data = find_picture(scene, name)
    try:
        return _decoded(data, side, MOST_STORED_PIXELS) if data else None
    except KeeperError:
        return None


def large_scene_image(scene: Path, name: str) -> QImage | None:
    """Return a picture as large as a map, ready to be drawn quickly, or None if it is missing.

    Raise KeeperError if it is damaged. It touches no widget, so another thread can call it.
    """
    data = find_picture(scene, name)
    if data is None:
        return None
    image = _decoded(data, LONGEST_SHOWN_SIDE, MOST_PIXELS)
    kind = QImage.Format
    return image.convertToFormat(
        kind.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else kind.Format_RGB32
    )


def portrait_from_file(path: Path) -> str:
    """Read a picture file, and return it as a character's file stores it.

    Raise a KeeperError if it can't be read, is too large or damaged, or is of an unknown format.
    """
    with errors_about(path):
        return portrait_of(_decoded(read_bytes(path, MOST_PICTURE_BYTES), STORED_SIDE, MOST_PIXELS))


def stored_picture(portrait: str, side: int = STORED_SIDE) -> QImage | None:
    """Return a stored portrait as an image, or None if there is none or it is damaged."""
    try:
        return _decoded(base64.b64decode(portrait), side, MOST_STORED_PIXELS) if portrait else None
    except (KeeperError, ValueError):
        return None


def framed(size: QSize, framing: tuple[int, int, int]) -> QRect:
    """Return the square that a framing (across, down and zoom, in percent) picks out."""
    across, down, zoom = framing
    edge = max(1, min(size.width(), size.height()) * 100 // zoom)
    return QRect(
        (size.width() - edge) * across // 100, (size.height() - edge) * down // 100, edge, edge
    )


def framing_round(middle: QPoint, size: QSize, framing: tuple[int, int, int]) -> tuple[int, int]:
    """Return the percentages across and down that centre the frame nearest to the point `middle`.

    `size` is the picture's, and only the zoom of `framing` counts.
    """
    edge = framed(size, framing).width()

    def share(place: int, length: int) -> int:
        """Return the percentage along one side that centres the frame on that place."""
        if length <= edge:
            return 50
        return max(0, min(100, 100 * (place - edge // 2) // (length - edge)))

    return share(middle.x(), size.width()), share(middle.y(), size.height())


def square(picture: QImage | None, side: int, framing: tuple[int, int, int]) -> QImage | None:
    """Return the framed part of a picture as a rounded square, or None if there is none."""
    if picture is None:
        return None
    cut = picture.copy(framed(picture.size(), framing))
    rounded = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    rounded.fill(Qt.GlobalColor.transparent)
    with QPainter(rounded) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(
            QBrush(cut.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation))
        )
        painter.drawRoundedRect(rounded.rect(), side / 8, side / 8)
    return rounded
