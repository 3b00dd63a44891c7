"""No heading is left at the foot of a page or a column, and no text is lost over a break."""

import pytest

from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.burnbryte.character import new_character
from tests.makers import make_hero, make_power
from tests.pdfs import printed, says, squeezed

HEADINGS = {
    *("ABILITIES", "DEFENCES", "ATTACKS", "SKILLS", "GEAR", "POWERS", "BOOSTSANDLIMITS", "EDGES"),
    *("TWISTS", "NOTES", "ATTHETABLE", "POINTS", "CAPS", "BOUGHTRANKS", "ADVICE", "ORIGIN"),
    *("CHARTER", "CONTACTS", "NOVAABILITIES", "CHANCEOFSUCCESS", "HAZARDS", "THEOTHERS"),
    *("TURNTRACKER", "Suitform", "Weaponssuite", "Spellssuite"),
    *("BRIEF", "CLOCKS", "CAST", "Arriving", "READALOUD", "GM'SSECRET", "CONTENTS", "THECAST"),
}


def runs_on(page):
    """Return each run of text on a page, with how far across it starts and how far up."""
    runs = []

    def visit(text, outer, inner, font, size):
        if text.strip():
            x = inner[4] * outer[0] + inner[5] * outer[2] + outer[4]
            y = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
            runs.append((squeezed(text), x, y))

    page.extract_text(visitor_text=visit)
    return runs


def stranded(pdf):
    """Return each heading that has no more than other headings below it in its column."""
    found, seen = [], 0
    for number, page in enumerate(pdf.pages, 1):
        runs = runs_on(page)
        for text, x, y in runs:
            if text in HEADINGS:
                seen += 1
                below = (e for e, left, up in runs if up < y - 4 and -15 < left - x < 70)
                if set(below) <= HEADINGS:
                    found.append((number, text))
    assert seen
    return found


def long_hero(length):
    """A hero whose every section is pushed a line further down by each step of `length`."""
    powers = [
        make_power("blast", 5, label=f"Gun {n}", form="Suit", suite="Weapons", limits=["gadget"])
        for n in range(length)
    ]
    powers += [make_power("senses", 1, suite="Spells"), make_power("flight", 2, suite="Spells")]
    lines = "A line\n" * 2 * length
    return make_hero(
        powers=powers,
        edges=[{"edge": "lucky"}],
        twists=[{"text": "A rival"}],
        notes="Short",
        story={"appearance": lines, "origin": "Here", "charter": lines, "contacts": "Them"},
    )


@pytest.mark.parametrize(
    ("layout", "paper"),
    [("sheet", "a4"), ("full", "letter"), ("large", "a4"), ("journal", "letter"), ("chat", "a4")],
)
def test_no_heading_on_a_heros_pages_is_stranded(layout, paper):
    heroes = [long_hero(length) for length in range(1, 48, 3)]
    assert stranded(printed(*heroes, layout=layout, paper=paper)) == []


def test_no_heading_on_a_gms_or_a_burn_bryte_page_is_stranded():
    fight = bundled_encounter("checkpoint-north-7")
    fights = [fight.but(notes="A line\n" * lines) for lines in range(40, 75, 2)]
    abilities = [{"name": "Dash", "text": "Move twice"}]
    characters = [new_character("Sylo").but(nova_abilities=abilities * n) for n in range(20, 42)]
    assert stranded(printed(*fights, *characters)) == []


@pytest.mark.parametrize("layout", ["sheet", "full", "large", "chat"])
def test_a_box_taller_than_a_page_loses_nothing(layout):
    powers = [
        make_power("senses", 1, label=f"Eye{n}x", form="Suit", suite="Eyes" if n < 80 else "")
        for n in range(100)
    ]
    pdf = printed(make_hero(powers=powers), layout=layout)
    assert len(pdf.pages) > 1
    assert says(pdf, *(each.label for each in powers))
    for page in pdf.pages:
        assert all(y > 30 for _, _, y in runs_on(page))


@pytest.mark.parametrize("count", [1, 3, 5, 7, 9, 14])
def test_stat_blocks_use_both_halves_of_their_last_page(count):
    last = printed(*list(bestiary().values())[:count]).pages[-1]
    assert max(x for text, x, _ in runs_on(last) if "Initiative" in text) > 450
