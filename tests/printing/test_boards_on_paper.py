"""The board in the GM's pack, in the players' copy, for miniatures and as a picture."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ContentStream

from keeper.brightline.board.squares import square_name
from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.lineup import join
from keeper.core.errors import KeeperError
from keeper.printing.board.pages import miniatures_pages, shown_part, tiling_of
from keeper.printing.options import PrintOptions, Source
from keeper.sharing.boards import players_page
from keeper.sharing.export import pages_of, pdf_of
from keeper.storage.files import save
from keeper.storage.scene_pictures import find_picture, store_picture
from tests.makers import dummy
from tests.pdfs import printed, says, squeezed, text_of

A4, LETTER = (PrintOptions(paper=each).millimetres for each in ("a4", "letter"))
GREEN, MAGENTA = (0, 200, 0), (255, 0, 255)


def north_7():
    return bundled_encounter("checkpoint-north-7")


def blank(columns, rows, **board):
    return Encounter(name="Field", board={"columns": columns, "rows": rows, **board})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "vault.json"


@pytest.fixture
def vault(path):
    """A board whose green left half is lifted, and whose magenta right half is under fog."""
    picture = Image.new("RGB", (400, 240), GREEN)
    picture.paste(MAGENTA, (200, 0, 400, 240))
    picture.save(file := io.BytesIO(), "PNG")
    scene = blank(
        20,
        12,
        picture={"name": store_picture(path, file.getvalue()), "columns": 20, "rows": 12},
        zones=[
            {"name": "Porch", "corner": (0, 0), "columns": 4, "rows": 2},
            {"name": "Treasury", "corner": (14, 0), "columns": 4, "rows": 2},
            {"name": "Trapdoor", "corner": (2, 8), "columns": 4, "rows": 2, "hazard": "Pit"},
        ],
        doors=[{"line": "5,4 5,5", "state": "locked"}],
        party_start=(1, 5),
    )
    scene = join(scene.but(hazards=[{"name": "Pit", "condition": "prone"}]), dummy("Lurker"))
    cast = [each.but(square=(15, 5)) for each in scene.combatants]
    scene = scene.but(combatants=cast, fog={"rows": ["." * 10] * 12})
    save(path, scene)
    return scene


def has_colour(picture, colour):
    counted = picture.convert("RGB").getcolors(picture.width * picture.height)
    return any(
        all(abs(a - b) < 60 for a, b in zip(found, colour, strict=True)) for _, found in counted
    )


def pictures_in(pdf):
    return [each.image for page in pdf.pages for each in page.images]


def test_scenes_on_the_same_map_each_show_their_own_part_of_it(path, vault):
    porch = vault.but(name="Porch", id="porch", combatants=[], board=vault.board.but(columns=9))
    scenes = vault, porch, vault.but(name="Again", id="again")
    pdf = printed(*scenes, source=Source((path,) * 3, "Heist"))
    assert [has_colour(each, MAGENTA) for each in pictures_in(pdf)] == [True, False, True]


def test_squares_are_named_as_in_a_spreadsheet():
    squares = [(0, 0), (25, 6), (26, 0), (52, 99)]
    assert list(map(square_name, squares)) == ["A1", "Z7", "AA1", "BA100"]


def test_north_7_has_the_rulebooks_board_and_its_picture_is_found_anywhere(path):
    scene = north_7()
    board = scene.board
    assert (board.columns, board.rows) == (30, 20)
    assert [(each.state, each.see_through) for each in board.doors] == [("locked", True)] * 4
    assert {each.hazard: each.when for each in board.zones if each.hazard} == {
        "Lilac static": "end-turn",
        "Razor wire": "enter",
        "The lone front door": "enter",
    }
    assert all(each.hidden and board.has(each.square) for each in scene.combatants)
    assert scene.fog.is_lifted(board.party_start)
    assert not scene.fog.is_lifted((27, 3))
    assert Image.open(io.BytesIO(find_picture(path, board.picture.name))).size == (2400, 1600)


@pytest.mark.parametrize(
    "options", [{}, {"paper": "letter", "black_ink": True}, {"layout": "large"}]
)
@pytest.mark.parametrize("adventure", ["", "Noon"])
def test_the_gms_pack_and_the_booklet_have_the_board_on_one_page(path, options, adventure):
    pdf = printed(north_7(), source=Source((path,), adventure), **options)
    (page,) = [each for each in pdf.pages if each.images]
    text = squeezed(page.extract_text())
    for phrase in (
        "Patrol yard",
        "Locked door",
        "Party start",
        "Ghostlight V9",
        "hidden from the players",
        "Lilac static S12–W17 On ending a turn there",
    ):
        assert squeezed(phrase) in text
    assert (page.images[0].image.mode == "L") == ("black_ink" in options)


def test_a_key_too_long_for_the_boards_page_loses_nobody():
    zones = [{"name": f"Trap{n}x", "corner": (n, n), "hazard": "Pit"} for n in range(200)]
    pdf = printed(blank(300, 300, zones=zones).but(hazards=[{"name": "Pit"}]))
    assert says(pdf, *(f"Trap{n}x {square_name((n, n))}" for n in range(200)))


@pytest.mark.parametrize("layout", ["sheet", "miniatures"])
def test_a_zones_name_stays_text(layout):
    name = '#panic("x") <b>*a*'
    zone = {"name": name, "corner": (0, 0), "columns": 7, "rows": 3}
    assert says(printed(blank(7, 7, zones=[zone]), layout=layout), name)


@pytest.mark.parametrize("layout", ["sheet", "miniatures"])
def test_the_players_pdf_holds_nothing_from_under_the_fog(vault, path, layout):
    pdf = printed(vault, layout=layout, audience="players", source=Source((path,)))
    assert any(has_colour(each, GREEN) for each in pictures_in(pdf))
    assert not any(has_colour(each, MAGENTA) for each in pictures_in(pdf))
    assert says(pdf, "Porch")
    assert not [each for each in ("Treasury", "Lurker", "Pit", "Locked") if each in text_of(pdf)]
    assert not pdf.attachments


def test_the_players_copy_of_an_adventure_has_no_board(vault, path):
    pdf = printed(vault, audience="players", source=Source((path,), "Noon"))
    assert not pictures_in(pdf)
    assert "Porch" not in text_of(pdf)


def test_a_map_for_miniatures_is_whole_and_has_no_secret(vault, path):
    options = PrintOptions("miniatures", source=Source((path,)))
    pdf = printed(vault, layout="miniatures", source=options.source)
    assert says(pdf, "Porch", "Treasury", "1 inch", "Page 2 · Row 1, column 1", "Right: 3")
    assert any(has_colour(each, MAGENTA) for each in pictures_in(pdf))
    assert not pdf.attachments
    board = vault.board
    doors = [each.but(state="open") for each in board.doors]
    bare = board.but(zones=board.zones[:2], doors=doors, party_start=None)
    plain = vault.but(board=bare, combatants=(), hazards=(), fog=None)
    assert pages_of([vault], options, 30).pages == pages_of([plain], options, 30).pages


def test_the_sheets_share_one_copy_of_the_picture(vault, path):
    pdf = printed(vault, layout="miniatures", source=Source((path,)))
    parts = [each.image for page in pdf.pages[1:] for each in page.images]
    assert sum(each.width * each.height for each in parts) == 400 * 240


def sizes_drawn(pdf, page):
    """Return the sides in points of each picture on a page, the shorter first."""
    scales, sizes = [(1, 1)], []
    for operands, operator in ContentStream(page.get_contents(), pdf).operations:
        if operator == b"q":
            scales.append(scales[-1])
        elif operator == b"Q":
            scales.pop()
        elif operator == b"cm":
            a, b, c, d = map(abs, operands[:4])
            across, down = scales[-1]
            scales[-1] = (a * across + b * down, c * across + d * down)
        elif operator == b"Do":
            sizes.append(sorted(scales[-1]))
    return sizes


@pytest.mark.parametrize(("paper", "squares"), [("a4", (7, 11)), ("letter", (8, 10))])
def test_a_square_for_miniatures_is_exactly_an_inch(vault, path, paper, squares):
    pdf = printed(vault, layout="miniatures", paper=paper, source=Source((path,)))
    drawn = [size for page in pdf.pages[1:] for size in sizes_drawn(pdf, page)]
    assert drawn[0] == pytest.approx([72 * each for each in squares], abs=0.01)
    assert sum(short * long for short, long in drawn) / 72**2 == pytest.approx(20 * 12)


@pytest.mark.parametrize(
    ("size", "paper", "sheets"),
    [
        ((30, 20), A4, 9),
        ((30, 20), LETTER, 8),
        ((11, 7), A4, 1),
        ((7, 11), A4, 1),
        ((100, 100), A4, 150),
        ((100, 100), LETTER, 130),
    ],
)
def test_a_map_takes_the_fewest_sheets_that_cover_it(size, paper, sheets):
    tiling = tiling_of(*size, paper)
    assert miniatures_pages([blank(*size)], paper) == sheets + 1
    boxes = [tiling.box(x, y) for x in range(tiling.across) for y in range(tiling.down)]
    assert sum(each.width * each.height for each in boxes) == size[0] * size[1]


def test_a_map_of_too_many_pages_or_with_no_board_is_refused():
    with pytest.raises(KeeperError, match=r"1,?205 pages\. The limit is 400"):
        printed(blank(300, 300), layout="miniatures")
    with pytest.raises(KeeperError, match="board, and there is none"):
        printed(Encounter(name="Talk"), layout="miniatures")


@pytest.mark.parametrize("layout", ["sheet", "miniatures"])
@pytest.mark.parametrize("audience", ["gm", "players"])
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_lost_picture_prints_the_rest_and_warns(vault, path, layout, audience, is_damaged):
    name = store_picture(path, b"\x89PNG\r\n\x1a\nbroken") if is_damaged else "0" * 16 + ".png"
    scene = vault.but(board=vault.board.but(picture=vault.board.picture.but(name=name)))
    made = pdf_of([scene], PrintOptions(layout, audience=audience, source=Source((path,))))
    assert made.warnings == ["The board's picture is missing or can't be read, and is left out."]
    assert says(PdfReader(io.BytesIO(made.pages[0])), "Porch")


@pytest.mark.usefixtures("vault")
def test_the_command_makes_a_picture_for_the_players_unless_it_is_for_a_gm(command, path):
    players, gm = path.with_name("players.png"), path.with_name("gm.png")
    assert command("export", path, "-o", players)[0] == 0
    assert command("export", path, "-o", gm, "--for", "gm")[0] == 0
    with Image.open(players) as seen, Image.open(gm) as whole:
        assert has_colour(seen, GREEN)
        assert not has_colour(seen, MAGENTA)
        assert has_colour(whole, MAGENTA)


@pytest.mark.usefixtures("vault")
def test_the_command_counts_a_maps_pages_first(command, path):
    call = ("export", path, "-o", path.with_suffix(".pdf"), "--layout", "miniatures")
    assert command(*call, "--paper", "a4")[1].startswith("Making 5 pages\n")


def test_the_command_says_when_there_is_no_board(command, path):
    save(path, Encounter(name="Talk"))
    status, _, complaint = command("export", path, "-o", path.with_suffix(".png"))
    assert status != 0
    assert "Talk has no board" in complaint
    assert not path.with_suffix(".png").exists()


def test_the_players_page_is_cropped_and_keeps_its_squares_names(path):
    scene = blank(60, 40).but(fog={"rows": [""] * 20 + ["#" * 30 + "." * 4] * 3})
    assert shown_part(players_page(scene, lambda _: None).shapes) == (29, 19, 6, 5)
    pdf = printed(scene, source=Source((path,)), audience="players")
    text = squeezed(pdf.pages[-1].extract_text())
    assert "AD" in text and "AI" in text and "AJ" not in text
