"""An adventure as one booklet, from the command and from the window."""

import re

import pytest
from pypdf import PdfReader

from keeper.brightline.content.bestiary import bestiary
from keeper.core.errors import KeeperError
from keeper.printing.options import Source
from keeper.storage.adventures import ADVENTURE_FILE, set_order
from keeper.storage.library import add_to
from tests.adventures import SCENES, played_adventure, played_scene
from tests.makers import dummy, make_hero
from tests.pdfs import printed, says, squeezed, text_of
from tests.playing import with_these
from tests.printing.test_page_breaks import stranded


def pages_of(pdf):
    return [squeezed(page.extract_text()) for page in pdf.pages]


def assert_is_the_jobs_booklet(pdf):
    cover, *scenes, cast = pages_of(pdf)
    assert squeezed("The Job A Brightline adventure in 3 scenes") in cover
    for number, (name, page) in enumerate(zip(SCENES, scenes, strict=True), 1):
        assert squeezed(f"{number} {name} A fight with Warden {number + 1}") in cover
        assert f"Page{number + 1}" in page
        assert name in page
        assert "page5" in page
    assert cover.endswith("Warden5")
    assert cast.count("Warden") == 1
    assert pdf.pages[1].images
    assert not re.search("HUSH|Echo|Prone|Dinged1|PARTY|Missing", text_of(pdf))
    assert not list(pdf.attachment_list)


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_command_prints_an_adventure_as_a_booklet(command, tmp_path, paper, width):
    folder = played_adventure(tmp_path)
    path = tmp_path / "job.pdf"
    assert command("export", folder, "-o", path, "--paper", paper)[0] == 0
    assert_is_the_jobs_booklet(pdf := PdfReader(path))
    assert round(pdf.pages[0].mediabox.width) == width
    assert [each.title for each in pdf.outline] == ["The Job", *SCENES, "Warden"]


def test_the_window_prints_an_adventure_as_a_booklet(keeper, tmp_path):
    folder = played_adventure(keeper.library)
    keeper.start().on_file(folder, "Print…")
    keeper.wait_for(lambda: "5 pages\n" in keeper.words)
    assert not keeper.find_all("Who it is for")
    keeper.click("Close")
    keeper.press("Ctrl+P")
    keeper.wait_for(lambda: "5 pages\n" in keeper.words)
    keeper.will_pick(path := tmp_path / "job.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(lambda: f"saved {path}" in keeper.words)
    assert_is_the_jobs_booklet(PdfReader(path))


def test_an_open_scene_prints_with_its_picture(keeper, tmp_path):
    keeper.start(played_adventure(keeper.library) / "Street.json").press("Ctrl+P")
    keeper.will_pick(path := tmp_path / "street.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(lambda: f"saved {path}" in keeper.words)
    assert PdfReader(path).pages[0].images


def test_markdown_has_the_scenes_in_order_and_a_stat_block_once(command, tmp_path):
    command("export", played_adventure(tmp_path), "-o", path := tmp_path / "job.md")
    assert re.findall("^# (.*)", path.read_text(), re.MULTILINE) == ["The Job", *SCENES, "Warden"]


def test_an_adventures_cards_have_each_villain_once_and_no_party():
    scenes = [*map(played_scene, SCENES), with_these(make_hero("Zip Quickly"))]
    cards = text_of(printed(*scenes, layout="cards", source=Source(adventure="The Job")))
    assert (cards.count("Warden"), re.search("Zip|Echo", cards)) == (1, None)
    with pytest.raises(KeeperError, match="no villain"):
        printed(scenes[-1], layout="cards", source=Source(adventure="The Job"))


def test_the_players_get_no_booklet(command, tmp_path):
    path = tmp_path / "job.pdf"
    assert command("export", played_adventure(tmp_path), "-o", path, "--for", "players")[0] == 0
    pdf = PdfReader(path)
    assert not re.search("Job|Street|know|SECRET|map", text_of(pdf) + str(pdf.metadata))
    assert not any(page.images for page in pdf.pages)


def test_a_plain_folder_prints_each_of_its_files(command, tmp_path):
    folder = played_adventure(tmp_path)
    (folder / ADVENTURE_FILE).unlink()
    command("export", folder, "-o", path := tmp_path / "all.pdf")
    pdf = PdfReader(path)
    assert says(pdf, "THE PARTY", "Zip Quickly")
    assert (len(list(pdf.attachment_list)), "CONTENTS" in text_of(pdf)) == (5, False)


def test_an_adventure_with_no_scene_says_so(command, tmp_path):
    set_order(folder := tmp_path / "Soon")
    add_to(folder, dummy("Warden"))
    status, _, complaint = command("export", folder, "-o", path := tmp_path / "soon.pdf")
    assert (status, "no scene" in complaint, path.exists()) == (2, True, False)


def test_villains_of_one_name_who_differ_each_have_a_stat_block():
    scenes = [with_these(dummy("Warden", scale=scale)) for scale in (8, 9, 8)]
    _, *pages, cast = pages_of(printed(*scenes, source=Source(adventure="Twice")))
    assert [re.findall(r"version(\d)", each) for each in (*pages, cast)] == [
        ["1"],
        ["2"],
        ["1"],
        ["1", "2"],
    ]


@pytest.mark.parametrize("layout", ["sheet", "large"])
def test_a_long_booklets_page_numbers_are_right(layout):
    villains = list(bestiary().values())[:16]
    scenes = [
        played_scene("S").but(
            name=f"Scene{n}x", brief="A line\n" * 5 * n, combatants=cast.combatants, turn=None
        )
        for n, cast in enumerate(map(with_these, villains))
    ]
    pdf = printed(*scenes, layout=layout, source=Source(adventure="Long"))
    starts = {each.title: pdf.get_destination_page_number(each) + 1 for each in pdf.outline}
    pages = pages_of(pdf)
    contents = "".join(pages[: starts["Scene0x"] - 1])
    for scene, villain in zip(scenes, villains, strict=True):
        assert squeezed(f"{scene.name} {starts[scene.name]}") in contents
        assert squeezed(f"{villain.name} {starts[villain.name]}") in contents
        assert f"page{starts[villain.name]}" in "".join(pages[starts[scene.name] - 1 :][:3])
    assert stranded(pdf) == []
