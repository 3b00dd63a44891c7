import re
from pathlib import Path

from docs import generate
from keeper.brightline.build.sheet import sheet_of
from keeper.sharing.tables.attacks import attacks_in
from keeper.storage.file_format import decode
from keeper.ui.shell.manual import PAGES

ROOT = Path(__file__).parents[1]


def test_the_table_of_boosts_limits_and_edges_matches_the_pack():
    assert generate.PAGE.read_text(encoding="utf-8") == generate.page()


def test_every_link_leads_somewhere_and_every_page_is_listed():
    readme = ROOT / "README.md"
    pages = {each.stem: each for each in (ROOT / "docs").glob("*.md")}
    for page in (readme, *pages.values()):
        outside_code = re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))
        for link in re.findall(r'(?:\]\(|src=")([^)"#]+)', outside_code):
            assert (page.parent / link).exists(), (page.name, link)
    assert set(re.findall(r"\(docs/([\w-]+)\.md\)", readme.read_text(encoding="utf-8"))) == set(
        pages
    )
    assert set(PAGES) == set(pages) - {"contributing", "speed"}


def test_the_example_board_opens():
    _, example = re.findall(r"```json\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.S)

    assert decode(example.encode()).board.doors[0].state == "locked"


def test_the_example_hero_opens_and_is_legal():
    example, _ = re.findall(r"```json\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.S)
    assert sheet_of(decode(example.encode())).problems == ()


def test_the_example_attacks_are_read_with_nothing_left_over():
    examples = re.findall(
        r"^\| `([^`]*)` \|", (ROOT / "docs/spreadsheets.md").read_text("utf-8"), re.M
    )
    attacks = [attack for each in examples for attack in attacks_in({"name": each})]
    assert [(e.fields["name"], e.fields["rank"], not e.unread) for e in attacks] == [
        ("Zap", 10, True),
        ("Bite", 6, True),
        ("Gas", 7, True),
    ]
