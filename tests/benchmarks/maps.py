"""`keeper import` of an ordinary map, of the largest real one, and of some past the limits."""

import io
import json
import os
import shutil
import subprocess
import sys
import time

from PIL import Image

from tests.benchmarks.measuring import RUNS, in_new_process, report_median
from tests.maps import map_tree, png_claiming, points, write_map

PIXELS_A_SQUARE = 128
# A tile of noise this many pixels wide is repeated, to give the picture a real map's detail.
TILE = 1_280


def textured(width, height, kind):
    noise = [Image.effect_noise((TILE // 4, TILE // 4), 30) for _ in range(3)]
    tile = Image.merge("RGB", noise).resize((TILE, TILE))
    image = Image.new("RGB", (width, height))
    for left in range(0, width, TILE):
        for top in range(0, height, TILE):
            image.paste(tile, (left, top))
    image.save(file := io.BytesIO(), kind, method=0, compress_level=1)
    return file.getvalue()


def real_map(path, columns, rows, walls, kind):
    corners = [(n % columns, n // columns % rows) for n in range(walls)]
    write_map(
        path,
        size=(columns, rows),
        pixels=PIXELS_A_SQUARE,
        line_of_sight=[points((x, y), (x + 0.75, y + 0.125)) for x, y in corners],
        image=textured(columns * PIXELS_A_SQUARE, rows * PIXELS_A_SQUARE, kind),
    )


def bomb(path):
    write_map(path, image=png_claiming(50_000, 50_000))


def tiny_values(path):
    path.write_text(json.dumps(map_tree())[:-1] + ', "more": [' + "{}," * 60_000_000 + "{}]}")


def import_once(path, status):
    """Return how many milliseconds the command takes, and its peak memory in MB."""
    call = [sys.executable, "-m", "keeper", "import", path, "--into", path.parent / "Maps"]
    start = time.perf_counter()
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, ended, used = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status
    taken = (time.perf_counter() - start) * 1000
    shutil.rmtree(path.parent / "Maps", ignore_errors=True)
    return taken, used.ru_maxrss / 2**10


def time_import(title, path, make, *arguments, status=0):
    # In another process, as a child's peak memory starts from its parent's.
    in_new_process(make, path, *arguments)
    times, sizes = zip(*(import_once(path, status) for _ in range(RUNS)), strict=True)
    report_median(f"{title}, a file of {path.stat().st_size / 2**20:.0f} MB (ms)", times)
    report_median("  Its peak memory (MB)", sizes)


def run(scratch):
    path = scratch / "Map.dd2vtt"
    for kind in ("PNG", "JPEG", "WEBP"):
        time_import(f"Import 48 by 27, {kind}", path, real_map, 48, 27, 500, kind)
    time_import("Import 100 by 100, JPEG", path, real_map, 100, 100, 10_000, "JPEG")
    time_import("Refuse 50,000 pixels square", path, bomb, status=2)
    time_import("Refuse 60 million values", path, tiny_values, status=2)
