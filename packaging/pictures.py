"""Draws the map of Checkpoint North-7 again, and prints the name for its encounter's file.

Users' encounters name the pictures in resources/pictures, so never remove one that was released.
"""

import io
from pathlib import Path

import typst
from PIL import Image

from keeper.storage.scene_pictures import picture_name

HERE = Path(__file__).resolve().parent
PIXELS_A_SQUARE = 80


def main() -> None:
    drawn = typst.compile(str(HERE / "checkpoint_north_7.typ"), format="png", ppi=PIXELS_A_SQUARE)
    picture = Image.open(io.BytesIO(drawn)).convert("RGB").quantize(dither=Image.Dither.NONE)
    picture.save(saved := io.BytesIO(), "PNG", optimize=True)
    name = picture_name(saved.getvalue())
    (HERE.parent / "resources" / "pictures" / name).write_bytes(saved.getvalue())
    print(name)


if __name__ == "__main__":
    main()
