import base64
import io
import json
import os
from threading import Event

import pytest
from PIL import Image

from keeper.brightline.model.board import Door
from keeper.core.cancelling import WorkCancelledError, run_cancellably
from keeper.core.errors import KeeperError
from keeper.sharing.maps import splitting
from keeper.sharing.maps.reading import read_map
from keeper.storage import map_pictures
from keeper.storage.map_pictures import scaled_map_picture
from tests.maps import map_tree, picture, png_claiming, points, portal, write_map


@pytest.fixture
def path(tmp_path):
    return tmp_path / "old_tomb.dd2vtt"


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_map_gives_its_walls_furniture_doors_and_picture_under_fog(path):
    found = read_map(write_map(path, objects_line_of_sight=[points((1, 1), (2, 1), (2, 1))]))

    board = found.board
    assert board.walls == ("4,0 4,2", "4,3 4,6", "1,1 2,1")
    assert board.doors == (Door(line="4,2 4,3"),)
    assert (board.picture.columns, board.picture.rows) == (board.columns, board.rows) == (8, 6)
    assert opened(found.picture).size == (160, 120)
    encounter = found.as_encounter()
    assert (encounter.name, encounter.fog.is_lifted((0, 0))) == ("old tomb", False)


def test_a_cropped_map_keeps_only_what_is_on_it_and_leaves_no_gap_at_the_edge(path):
    walls = [
        points((0, 22), (50, 22)),
        points((10, 20), (10, 26)),
        points((8, 18), (12, 22)),
        points((0, 0), (5, 5)),
        points((9, 21), (11, 19)),
    ]
    doors = [
        portal((12, 23), (13, 23)),
        portal((18, 21), (18, 22)),
        portal((17.75, 24), (18.75, 24)),
        portal((17.25, 25), (18.25, 25)),
        portal((40, 40), (41, 40)),
    ]

    board = read_map(write_map(path, origin=(10, 20), line_of_sight=walls, portals=doors)).board

    assert board.walls == ("0,2 8,2", "0,0 0,6", "0,0 2,2", "7.75,4 8,4")
    assert [each.line for each in board.doors] == ["2,3 3,3", "8,1 8,2", "7.25,5 8,5"]


@pytest.mark.parametrize(
    ("ending", "state", "see_through"),
    [(".DD2VTT", "shut", True), (".uvtt", "open", False), (".df2vtt", "open", False)],
)
def test_a_portal_that_is_not_closed_is_a_window_only_from_dungeondraft(
    path, ending, state, see_through
):
    written = write_map(path.with_suffix(ending), portals=[portal((4, 2), (4, 3), closed=False)])

    (door,) = read_map(written).board.doors

    assert (door.state, door.see_through) == (state, see_through)


@pytest.mark.parametrize(
    ("size", "pixels", "squares", "span"),
    [
        ((8, 6), (80, 60), (8, 6), (8, 6)),
        ((8, 6), (157, 118), (8, 6), (8, 6)),
        ((7.5, 6.25), (150, 125), (8, 7), (7.5, 6.25)),
        ((8.00001, 6), (160, 120), (8, 6), (8.00001, 6)),
        ((8, 6), (150, 120), (8, 6), (7.5, 6)),
    ],
)
def test_the_picture_lies_true_to_the_grid_whatever_its_pixels(path, size, pixels, squares, span):
    board = read_map(write_map(path, size=size, image=picture(*pixels))).board

    assert (board.columns, board.rows) == squares
    assert (board.picture.columns, board.picture.rows) == span


def test_scaling_down_moves_nothing_and_leaves_no_seam(monkeypatch):
    monkeypatch.setattr(map_pictures, "MOST_KEPT_PIXELS", 370 * 740)
    source = Image.new("RGB", (1000, 2000), "white")
    source.paste("black", (900, 1900, 1000, 2000))
    source.save(file := io.BytesIO(), "PNG")

    scaled = opened(scaled_map_picture(file.getvalue()).data).convert("L")

    assert scaled.point(lambda value: 255 * (value < 128)).getbbox() == (333, 703, 370, 740)
    assert scaled.crop((0, 0, 300, 740)).getextrema() == (255, 255)


@pytest.mark.parametrize(
    ("options", "shade"),
    [
        ({"kind": "JPEG", "mode": "CMYK", "colour": (0, 0, 0, 255)}, 0),
        ({"kind": "WEBP", "colour": "grey"}, 128),
        ({"mode": "RGBA", "colour": (0, 0, 0, 0)}, 255),
        ({"mode": "P", "colour": 0, "transparency": 0}, 255),
        ({"mode": "I;16", "colour": 32768}, 128),
    ],
)
def test_each_sort_of_picture_keeps_its_shade(options, shade):
    scaled = opened(scaled_map_picture(picture(**options)).data)

    assert scaled.getpixel((5, 5)) == pytest.approx((shade,) * 3, abs=3)


def test_a_photograph_is_turned_upright_and_loses_its_tags():
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = 6, "Somebody"

    scaled = scaled_map_picture(picture(kind="JPEG", exif=tags))

    assert (scaled.width, scaled.height, b"Somebody" in scaled.data) == (120, 160, False)


def test_a_picture_that_will_not_compress_is_made_to_fit(monkeypatch):
    monkeypatch.setattr(map_pictures, "MOST_STORED_BYTES", 20_000)
    Image.frombytes("RGB", (400, 400), os.urandom(480_000)).save(file := io.BytesIO(), "PNG")

    assert len(scaled_map_picture(file.getvalue()).data) <= 20_000


SPELLINGS = {
    "prefix": lambda text: text.replace('"image": "', '"image": "data:image/png;base64,').encode(),
    "escapes": lambda text: text.replace("/", "\\/").replace("+", "\\u002B").encode(),
    "lines": lambda text: text.replace("AA", "A\\r\\nA").encode(),
    "no padding": lambda text: text.replace("=", "").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "picture first": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
}


@pytest.mark.parametrize("piece", [101, 2**20])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_same_map_is_read_however_it_is_spelt(path, monkeypatch, spelling, piece):
    Image.radial_gradient("L").save(file := io.BytesIO(), "PNG")
    expected = read_map(write_map(path, image=file.getvalue()))
    monkeypatch.setattr(splitting, "_PIECE", piece)
    path.write_bytes(SPELLINGS[spelling](path.read_text()))

    assert read_map(path) == expected


@pytest.mark.parametrize("image", [{}, {"image": ""}, {"image": None}])
def test_a_map_needs_only_its_size(path, image):
    path.write_text(json.dumps({"resolution": {"map_size": {"x": 3, "y": 2}}} | image))

    assert read_map(path).summary == "3 by 2 squares, 0 walls, 0 doors and no picture"


def text_of(**parts):
    return json.dumps(map_tree(**parts))


FAULTS = {
    "The file is empty": lambda: "",
    "has no “resolution”": lambda: "[]",
    "cut short, in the middle of its picture": lambda: text_of()[:-30],
    "isn't base64": lambda: json.dumps(map_tree() | {"image": "C:\\maps\\tomb.png"}),
    "isn't a PNG, a JPEG or a WebP": lambda: text_of(image=picture(kind="GIF")),
    "damaged or cut short": lambda: text_of(image=picture()[:80]),
    "30,000 by 30,000 pixels": lambda: text_of(image=png_claiming(30_000, 30_000)),
    "the limit is 300 by 300": lambda: text_of(size=(301, 5)),
    "map_size.x: This must be more than 0": lambda: text_of(size=(0, 5)),
    "must be an ordinary number": lambda: text_of(origin=(float("nan"), 0)),
    r"line_of_sight\[0\]\[0\].x: This can't be more": lambda: text_of(
        line_of_sight=[points((1e300, 0))]
    ),
    "limit of 1,000,000 values": lambda: text_of(lights=[0] * 1_000_001),
    "nested far deeper": lambda: "[" * 100_000,
    "limit of 2,000 doors": lambda: text_of(portals=[portal((0, 0), (1, 0))] * 2_001),
    "limit of 50,000 walls": lambda: text_of(
        size=(300, 300), line_of_sight=[points(*((n % 300, n // 300) for n in range(50_002)))]
    ),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_map_is_refused_with_its_cause(path, cause):
    path.write_text(FAULTS[cause]())

    with pytest.raises(KeeperError, match=cause):
        read_map(path)


def test_a_webp_has_a_lower_limit_since_it_takes_more_memory(monkeypatch):
    monkeypatch.setattr(map_pictures, "MOST_WEBP_PIXELS", 100**2)

    assert scaled_map_picture(picture()).width == 160
    with pytest.raises(KeeperError, match="as many as 100 by 100"):
        scaled_map_picture(picture(kind="WEBP"))


def test_a_file_over_a_limit_is_refused_before_it_is_read(path, monkeypatch):
    write_map(path, image=base64.b64decode("A" * 2**22), notes="x" * 2**21)
    monkeypatch.setattr(splitting, "MOST_JSON_BYTES", 2**20)
    with pytest.raises(KeeperError, match="Apart from its picture, it is larger than the limit"):
        read_map(path)

    monkeypatch.setattr(splitting, "MOST_MAP_BYTES", 2**21)
    with pytest.raises(KeeperError, match="It is larger than the limit of 2 MB"):
        read_map(path)


def test_progress_only_rises_and_reading_can_be_cancelled(path):
    reports = []
    read_map(write_map(path), reports.append)
    assert (reports, reports[-1]) == (sorted(reports), 1)

    cancelled = Event()
    with pytest.raises(WorkCancelledError):
        run_cancellably(lambda: read_map(path, lambda _: cancelled.set()), cancelled)
