"""Universal VTT files, made as the exporters make them."""

import base64
import io
import json
import struct
import zlib

from PIL import Image


def picture(width=160, height=120, kind="PNG", mode="RGB", colour="teal", **options):
    file = io.BytesIO()
    Image.new(mode, (width, height), colour).save(file, kind, **options)
    return file.getvalue()


def png_claiming(width, height):
    """A tiny PNG whose header says that it is that large."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(start, end, closed=True):
    return {"bounds": points(start, end), "rotation": 0, "closed": closed, "freestanding": False}


def map_tree(size=(8, 6), origin=(0, 0), pixels=20, image=None, **parts):
    corner, extent = points(origin, size)
    return {
        "format": 0.3,
        "resolution": {"map_origin": corner, "map_size": extent, "pixels_per_grid": pixels},
        "line_of_sight": [points((4, 0), (4, 2)), points((4, 3), (4, 6))],
        "portals": [portal((4, 2), (4, 3))],
        "lights": [],
        "image": base64.b64encode(picture() if image is None else image).decode(),
    } | parts


def write_map(path, **parts):
    path.write_text(json.dumps(map_tree(**parts), indent="\t"))
    return path
