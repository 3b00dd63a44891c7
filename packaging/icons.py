"""Each system's icon files, drawn from the one SVG."""

import struct

from places import ICONS, ROOT
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SVG = ROOT / "resources" / "icons" / "keeper.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def _png(size: int) -> bytes:
    """Draw the icon as a PNG of that size in the build folder, and return its bytes."""
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path = ICONS / f"{size}.png"
    image.save(str(path))
    return path.read_bytes()


# Both formats are a short index around PNGs. Qt's own writers hold only one size.
def _ico(pictures: dict[int, bytes]) -> bytes:
    """Return a Windows icon file that holds these PNGs, which are keyed by size."""
    index = struct.pack("<3H", 0, 1, len(pictures))
    offset = 6 + 16 * len(pictures)
    for size, png in pictures.items():
        # The width and height, where 0 means 256, and then no palette and a reserved byte.
        index += struct.pack("<2B2x", size % 256, size % 256)
        # One colour plane, 32 bits to a pixel, and where the picture is.
        index += struct.pack("<2H2I", 1, 32, len(png), offset)
        offset += len(png)
    return index + b"".join(pictures.values())


def _icns_block(kind: bytes, content: bytes) -> bytes:
    """Return one block of a macOS icon file: its type, its length and its content."""
    return kind + struct.pack(">I", 8 + len(content)) + content


def make_icons() -> None:
    """Write the PNG, Windows and macOS icons to the build folder."""
    ICONS.mkdir(parents=True, exist_ok=True)
    (ICONS / "keeper.ico").write_bytes(_ico({size: _png(size) for size in SIZES}))
    blocks = b"".join(_icns_block(kind, _png(size)) for kind, size in _ICNS_SIZES.items())
    (ICONS / "keeper.icns").write_bytes(_icns_block(b"icns", blocks))
