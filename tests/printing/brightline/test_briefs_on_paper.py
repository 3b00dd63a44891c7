"""A scene's brief and tracker in the GM's pack, in Markdown and in text."""

import re

import pytest
from markdown_it import MarkdownIt

from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.lineup import join
from keeper.core.brief import picture_line
from keeper.printing.brightline.gm_pack import tracker
from keeper.printing.options import PrintOptions, Source
from keeper.sharing.export import markdown_of, pdf_of
from keeper.storage.files import save
from keeper.storage.scene_pictures import store_picture
from tests.adventures import MAP, MAP_NAME
from tests.makers import dummy, make_hero
from tests.pdfs import printed, says, squeezed, text_of
from tests.playing import with_these
from tests.printing.test_page_breaks import runs_on, stranded

BRIEF = f"""# Arriving
It is **very** *dark*, and [the boss](cast:1) waits.
> A bell rings.
> Then another.
!! The caretaker lied.
- Ask
3. Look
{picture_line(MAP_NAME, "The depot")}
{picture_line("0123456789abcdef.png", "The lost map")}"""
TYPED = (
    '#read("main.typ") $x$ @ref <b>hi</b> <img src=a.png> `code` ~~gone~~ &amp; '
    "https://example.com www.example.com me@example.com [a](b.md) ![a](../b.png) // end"
)


@pytest.fixture
def scene(tmp_path):
    """A scene with one of everything, and where its pictures are."""
    kept = with_these(dummy("Warden")).but(brief=BRIEF)
    save(path := tmp_path / "scene.json", kept)
    store_picture(path, MAP)
    return kept, Source((path,))


def test_a_brief_prints_formatted_with_its_pictures(scene):
    kept, source = scene
    pdf = printed(kept, source=source)
    assert says(
        pdf,
        "Arriving It is very dark, and the boss waits.",
        "READ ALOUD A bell rings. Then another.",
        "GM'S SECRET The caretaker lied.",
        "• Ask 3. Look The depot Missing picture: The lost map",
    )
    (picture,) = pdf.pages[0]["/Resources"]["/XObject"].values()
    assert (picture["/Width"], picture["/Height"]) == (40, 30)
    assert pdf_of([kept], PrintOptions(source=source)).warnings == [
        "The picture “The lost map” is missing or can't be read, and is left out."
    ]


def test_a_picture_that_cant_be_drawn_fails_nothing_else(tmp_path):
    name = store_picture(path := tmp_path / "scene.json", MAP[:40])
    kept = Encounter(name="Torn", brief=f"{picture_line(name)}\nAfter")
    assert says(printed(kept, source=Source((path,))), "Missing picture After")


def test_a_brief_in_markdown_and_in_a_terminal(scene, command):
    kept, source = scene
    assert (
        "### Arriving\n\nIt is **very** *dark*, and **the boss** waits.\n\n"
        "> **Read aloud**  \n> A bell rings.  \n> Then another.\n\n"
        "> **GM's secret**  \n> The caretaker lied.\n\n- Ask\n\n3. Look\n\n"
        "\\[Picture: The depot\\]\n\n\\[Missing picture: The lost map\\]"
    ) in markdown_of([kept], PrintOptions(source=source))
    shown = command("show", source.scenes[0])[1]
    assert "  | Read aloud:\n  | A bell rings.\n" in shown
    assert "  | GM's secret:\n  | The caretaker lied.\n" in shown
    assert "[Picture: The depot]\n\n  [Missing picture: The lost map]" in shown


@pytest.mark.parametrize("mark", ["", "# ", "- ", "1. ", "> ", "!! "])
def test_what_a_gm_types_stays_text(mark):
    kept = Encounter(name="Typed", brief=mark + TYPED)
    pdf = printed(kept)
    assert says(pdf, TYPED)
    assert "/Annots" not in pdf.pages[0]
    markdown = markdown_of([kept], PrintOptions())
    html = MarkdownIt().enable("strikethrough").render(markdown)
    assert not re.search("<(a|img|b|code|s)[ >]", html)
    assert not re.search(r"https://|www\.|me@", markdown)


@pytest.mark.parametrize("layout", ["sheet", "large", "cards", "party"])
def test_the_players_get_nothing_of_a_brief(scene, layout):
    kept, source = scene
    files = [join(kept, make_hero("Zip"))]
    options = {"layout": layout, "audience": "players", "private_notes": True, "source": source}
    pdf = printed(*files, **options)
    carried = b"".join(each.content for each in pdf.attachment_list).decode()
    given = text_of(pdf) + carried + markdown_of(files, PrintOptions(**options))
    assert not re.search("Arriving|bell|caretaker|depot|icture", given)
    assert not any(page.images for page in pdf.pages)


@pytest.mark.parametrize("mark", ["", "- ", "> ", "!! "])
@pytest.mark.parametrize("clocks", [[], [{"name": "Tide"}]])
def test_a_passage_longer_than_a_page_loses_nothing(mark, clocks):
    lines = [f"Line{n}x" for n in range(150)]
    words = [f"word{n}x" for n in range(1_500)]
    brief = "\n".join(mark + each for each in (*lines, " ".join(words)))
    pdf = printed(Encounter(name="Long", brief=brief, clocks=clocks))
    assert says(pdf, *lines, *words)
    assert all(y > 30 for page in pdf.pages for _, _, y in runs_on(page))


@pytest.mark.parametrize("after", ["Words", "> Short", "!! Long\n" * 12, "- Item", "![](lost.png)"])
@pytest.mark.parametrize("clocks", [[], [{"name": "Tide"}]])
def test_no_heading_in_a_brief_is_stranded(after, clocks):
    briefs = ["A line\n" * lines + f"# Arriving\n{after}" for lines in range(48, 62)]
    scenes = [Encounter(name="Scene", brief=each, clocks=clocks) for each in briefs]
    assert stranded(printed(*scenes)) == []


def test_a_scene_with_no_fight_has_no_tracker():
    talk = with_these(make_hero("Zip"), dummy("Clerk", role="bystander")).but(brief="They talk.")
    assert "TRACKER" not in text_of(printed(talk))
    assert says(printed(join(talk, dummy("Warden"))), "TURN TRACKER")


def test_the_tracker_has_one_line_for_a_squad_with_a_box_for_each_member():
    fight = bundled_encounter("checkpoint-north-7")
    second = next(each for each in fight.combatants if each.name == "Scorch Flicker 2")
    fight = fight.changing_status(second.key, lambda status: status.gaining("down"))
    named = {row[0].text: row[2].members for row in tracker(fight).rows if row[0].text}
    assert list(named) == ["Ghostlight", "Scorch Flicker × 2"]
    assert [(e.label, e.ticked) for e in named["Scorch Flicker × 2"]] == [("1", 0), ("2", 1)]
    assert squeezed("Scorch Flicker × 2 1 2") in text_of(printed(fight))


@pytest.mark.parametrize("layout", ["sheet", "large"])
def test_a_tracker_taller_than_a_page_loses_nobody(layout):
    fight = Encounter(name="Horde")
    for n in range(10):
        fight = join(fight, dummy(f"{'Very ' * 9}Mook{n}x", role="mook"), 18)
    pdf = printed(fight, layout=layout)
    lines = text_of(pdf).split("TURNTRACKER")[1]
    assert all(f"Mook{n}x×18" in lines for n in range(10))
    assert all(y > 15 for page in pdf.pages for _, _, y in runs_on(page))
