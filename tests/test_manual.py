import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from docs import generate
from keeper.brightline.build.sheet import sheet_of
from keeper.sharing.tables.attacks import attacks_in
from keeper.storage.file_format import decode
from keeper.ui.shell.manual import PAGES, Manual, anchor_of

ROOT = Path(__file__).parents[1]
WRITTEN = (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md"))


def test_the_table_of_boosts_limits_and_edges_matches_the_pack():
    assert generate.PAGE.read_text(encoding="utf-8") == generate.page()


def links_in(page):
    outside_code = re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))
    return re.findall(r'(?:\]\(|src=")([^)"]+)', outside_code)


def test_every_link_leads_to_a_file_and_a_heading():
    for page in WRITTEN:
        for link in links_in(page):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert anchor in map(anchor_of, headings), (page.name, link)


def test_the_readme_lists_every_page_in_the_order_of_the_windows_contents():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    listed = re.findall(r"\(docs/([\w-]+)\.md\)", table)

    assert listed == [*PAGES, "speed", "contributing"]
    assert set(listed) == {each.stem for each in (ROOT / "docs").glob("*.md")}


def test_every_picture_is_used():
    linked = {Path(link).name for page in WRITTEN for link in links_in(page)}

    assert {each.name for each in (ROOT / "docs/images").iterdir()} <= linked


def test_every_file_that_the_contributors_page_names_exists():
    text = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    folders = ("keeper", "resources", "tests", "packaging", "docs")
    files = [each.as_posix() for folder in folders for each in (ROOT / folder).rglob("*.*")]
    named = re.findall(r"`([\w/-]+\.(?:py|json|toml|js|typ))`", text)

    assert len(named) > 100
    assert [name for name in named if not any(e.endswith(f"/{name}") for e in files)] == []


def title_of(manual):
    return manual.reader.toPlainText().partition("\n")[0]


def opened_manual(keeper):
    keeper.start().press("F1")
    return keeper.window.findChild(Manual)


def test_typing_goes_to_find_when_the_manual_opens(keeper):
    manual = opened_manual(keeper)
    QTest.keyClicks(manual.focusWidget(), "shine")

    assert keeper.find("Find in the manual", within=manual).text() == "shine"


def test_the_arrows_pass_over_the_headings_in_the_contents(keeper):
    manual = opened_manual(keeper)
    contents = keeper.find("Pages", within=manual)
    titles = [title_of(manual)]
    for key in (Qt.Key.Key_Up, *[Qt.Key.Key_Down] * 3):
        QTest.keyClick(contents, key)
        titles.append(title_of(manual))

    assert titles == [
        "Five minutes for a player",
        "Five minutes for a player",
        "Five minutes for a GM",
        "Installing Keeper",
        "Building a hero",
    ]


def test_a_link_scrolls_to_its_heading(keeper):
    manual = opened_manual(keeper)

    manual.reader.anchorClicked.emit(QUrl("rulings.md#the-board"))

    assert manual.reader.textCursor().block().text() == "The board"
    assert 0 <= manual.reader.cursorRect().top() < 40


def test_the_search_goes_round_the_pages_and_stays_put_without_a_match(keeper):
    manual = opened_manual(keeper)
    manual.go_to("commands")
    search = keeper.find("Find in the manual", within=manual)
    for words in ("That was only practice", "that was only practice", "no such words"):
        keeper.type(search, words)
        QTest.keyClick(search, Qt.Key.Key_Return)

        assert title_of(manual) == "Five minutes for a player"
        assert manual.reader.textCursor().selectedText() == "That was only practice"


def test_a_match_is_scrolled_to_the_middle_of_the_page(keeper):
    manual = opened_manual(keeper)
    manual.go_to("rulings")
    search = keeper.find("Find in the manual", within=manual)
    keeper.type(search, "Healing does one of its options")
    QTest.keyClick(search, Qt.Key.Key_Return)

    assert 0.4 < manual.reader.cursorRect().center().y() / manual.reader.viewport().height() < 0.6


def test_the_example_board_opens():
    _, example = re.findall(r"```json\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.S)

    assert decode(example.encode()).board.doors[0].state == "locked"


def test_the_example_hero_opens_and_is_legal():
    example, _ = re.findall(r"```json\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.S)
    assert sheet_of(decode(example.encode())).problems == ()


def test_the_example_attacks_are_read_with_nothing_left_over():
    examples = re.findall(r"^\| `([^`]*)` \|", (ROOT / "docs/columns.md").read_text("utf-8"), re.M)
    attacks = [attack for each in examples for attack in attacks_in({"name": each})]
    assert [(e.fields["name"], e.fields["rank"], not e.unread) for e in attacks] == [
        ("Zap", 10, True),
        ("Bite", 6, True),
        ("Gas", 7, True),
    ]
