"""Forms, suites, lost Gadgets and portraits, on paper and in what is shared."""

import base64

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.play.rest import take_rest
from keeper.burnbryte.character import new_character
from keeper.printing.brightline.hero_summary import hero_summary
from keeper.printing.options import PrintOptions
from keeper.sharing.export import EXPORTERS, markdown_of, pages_of
from tests.makers import archetype_hero, make_hero, make_power
from tests.pdfs import printed, says, text_of


def pilot(**fields):
    """A hero whose suit's powers are not neighbours in the file."""
    worn = {"form": "Suit", "limits": ["gadget"]}
    powers = [
        make_power("blast", 10, label="Repulsor", suite="Weapons", **worn),
        make_power("senses", 2),
        make_power("protection", 10, **worn),
        make_power("snare", 6, label="Foam gun", suite="Weapons", **worn),
    ]
    return make_hero(abilities={"aim": 6}, powers=powers, **fields)


def test_markdown_nests_a_suite_in_its_form_and_says_gadget_once():
    powers = markdown_of([pilot()], PrintOptions()).split("## Powers\n\n")[1].split("\n\n")[0]
    assert [line.split("**")[:2] for line in powers.splitlines()] == [
        ["- ", "Suit form"],
        ["  - ", "Weapons suite"],
        ["    - ", "Repulsor 10"],
        ["    - ", "Foam gun 6"],
        ["  - ", "Protection 10"],
        ["- ", "Senses 2"],
    ]
    assert powers.count("Gadget") == 1


def test_a_chat_summary_has_the_boxes_the_best_attack_first_and_what_the_hero_is():
    text = markdown_of([pilot()], PrintOptions("chat"))
    assert (
        "Suit form (Gadget): Weapons suite (Repulsor 10, Foam gun 6), Protection 10 · Senses 2"
    ) in text
    assert "**Attacks**\n- **Repulsor**" in text
    assert "Armoured sharpshooter" in text
    assert hero_summary(archetype_hero("flyer")).tagline == core().archetypes["flyer"].summary
    assert hero_summary(make_hero()).tagline == ""


@pytest.mark.parametrize("layout", ["sheet", "full", "large", "chat"])
def test_paper_heads_each_box_once(layout):
    text = text_of(printed(pilot(), layout=layout))
    assert text.count("Suitform") == text.count("Weaponssuite") == 1
    assert "(Gadget)" not in text


def test_cards_say_which_boxes_they_are_in_and_gadget_once():
    text = text_of(printed(pilot(), layout="cards"))
    assert text.startswith("Repulsor")
    assert text.count("Suitform›Weaponssuite") == 2
    assert text.count("Gadget") == 1


def test_the_phone_sheet_heads_each_box_once():
    page = EXPORTERS[".html"].make([pilot()], PrintOptions())[0].decode()
    powers = page.split("<h2>Powers</h2>")[1].split("</section>")[0]
    assert powers.count('class="box"') == 2
    assert powers.count("Gadget") == 1
    order = ["Suit form", "Weapons suite", "Repulsor", "Foam gun", "Protection", "Senses"]
    assert sorted(order, key=powers.index) == order


@pytest.mark.parametrize(("why", "durability"), [("lost", 0), ("nullified", 8)])
def test_paper_counts_a_gadget_only_if_new_session_would(why, durability):
    hero = make_hero(powers=[make_power("protection", 8, limits=["gadget"])])
    hero = hero.but(status={"blocked": [{"power": sheet_of(hero).sources[0].key, "why": why}]})
    assert sheet_of(take_rest(hero, "new-session")).defences["durability"].value == durability
    for layout in ("sheet", "chat"):
        text = markdown_of([hero], PrintOptions(layout))
        assert f"Durability **{durability}**" in text
        assert ("(lost)" in text) == (why == "lost")


def test_shine_is_counted_and_blank_sheets_ask_for_a_name():
    assert says(printed(make_hero(status={"shine": 2})), "Shine 2")
    assert text_of(printed(make_hero(), layout="blank")).startswith("Name")
    assert text_of(printed(new_character("Sylo"), layout="blank")).startswith("Name")


def test_nothing_bundled_takes_a_second_card_or_parts_dc_from_its_number():
    every_power = make_hero(powers=[make_power(each, 8) for each in core().powers])
    wordy = [each.but(notes="Long ago and far away. " * 10) for each in bestiary().values()]
    pdf = printed(every_power, *wordy, layout="cards")
    assert "(continued)" not in text_of(pdf)
    assert text_of(pdf).count("faraway") == 10 * len(wordy)
    lines = [line.strip() for page in pdf.pages for line in page.extract_text().splitlines()]
    assert not [line for line in lines if line.endswith("DC")]


def corner_portrait():
    """Return a wide magenta picture with a green square in its top right corner."""
    picture = QImage(300, 200, QImage.Format.Format_RGB32)
    picture.fill(QColor("#ff00ff"))
    with QPainter(picture) as painter:
        painter.fillRect(190, 0, 110, 110, QColor("#00ff00"))
    out = QBuffer()
    picture.save(out, "PNG")
    return base64.b64encode(out.data().data()).decode()


@pytest.mark.parametrize("layout", ["sheet", "journal", "cards", "picture"])
def test_a_portrait_is_shown_as_it_was_framed(layout):
    framed = {"portrait": corner_portrait(), "appearance": {"across": 100, "down": 0, "zoom": 200}}
    villain = next(iter(bestiary().values()))
    everyone = [villain] if layout == "cards" else [make_hero(), villain, new_character("Sylo")]
    for each in everyone:
        if layout == "picture":
            png = EXPORTERS[".png"].make([each.but(**framed)], PrintOptions())[0]
        else:
            png = pages_of([each.but(**framed)], PrintOptions(layout), ppi=40).pages[0]
        page = QImage.fromData(png).scaledToWidth(200)
        colours = {page.pixel(x, y) for x in range(200) for y in range(100)}
        assert 0xFF00FF00 in colours
        assert 0xFFFF00FF not in colours
