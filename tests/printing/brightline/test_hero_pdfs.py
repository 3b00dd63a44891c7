import pytest
from markdown_it import MarkdownIt

from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.printing.brightline.hero_sheet import hero_printout
from keeper.printing.options import LAYOUTS, PrintOptions, local_paper
from keeper.sharing.export import markdown_of, pdf_of
from keeper.storage.file_format import decode
from tests.makers import (
    archetype_hero,
    arclight,
    dana_holt,
    make_hero,
    make_power,
    portrait,
    without_lineage,
)
from tests.pdfs import printed, says, text_of

SIZES = {"a4": (595, 842), "letter": (612, 792)}
MARKUP = "#panic() $x$ <b>bold</b> *a* _b_ `c` [d](e) \\ @f &amp; // g"


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("archetype", core().archetypes)
def test_an_archetype_fits_one_page_with_every_attack_figure(archetype, paper):
    hero = archetype_hero(archetype, twists=[{"text": "A rival"}], portrait=portrait())
    pdf = printed(hero, paper=paper)
    (page,) = pdf.pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == SIZES[paper]
    for attack in sheet_of(hero).attacks:
        assert says(pdf, attack.to_hit_text + attack.resist_text + ladder_text(attack.effect))


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "miniatures"])
def test_every_layout_is_tagged_titled_and_keeps_private_notes_out(layout):
    pdf = printed(arclight(), layout=layout)
    assert "/StructTreeRoot" in pdf.root_object
    assert pdf.metadata.title == ("Blank sheet" if layout == "blank" else "Arclight")
    assert "Neverprinted" not in text_of(pdf)
    carried = [without_lineage(decode(each.content)) for each in pdf.attachment_list]
    assert carried == ([] if layout == "blank" else [arclight().but(private_notes="")])


@pytest.mark.parametrize("paper", SIZES)
def test_the_blank_sheet_is_one_page(paper):
    assert len(printed(arclight(), layout="blank", paper=paper).pages) == 1


def test_paper_has_what_a_power_needs_in_play():
    powers = [
        make_power("mind-read", 8),
        make_power("blast", 9, limits=["fading", "unreliable"], faded=4),
    ]
    hero = make_hero(abilities={"sense": 3}, powers=powers)
    assert says(
        printed(hero),
        "+11 against 10 + their Nerve",
        "DC 24",
        "Fails on a d20 up to 10",
        "Faded to rank 5",
    )
    hurt = hero.but(status={"conditions": ["vulnerable"]})
    assert "not counted in the numbers" in markdown_of([hurt], PrintOptions())


def test_private_notes_go_in_when_asked_for():
    pdf = printed(arclight(), private_notes=True)
    assert says(pdf, "Never printed")
    assert without_lineage(decode(next(iter(pdf.attachment_list)).content)) == arclight()
    assert "Never printed" not in markdown_of([arclight()], PrintOptions())


def test_paper_has_resting_numbers_with_the_harm_ticked():
    hero = arclight().but(status={"dinged": 2, "conditions": ["vulnerable", "impaired"]})
    assert says(printed(hero), "Evade · hit on 21 11", "+12 against Evade")
    printout = hero_printout(hero)
    assert [each.label for each in printout.blocks[1].tracks if each.ticked] == [
        "Vulnerable",
        "Impaired",
    ]
    assert [each.ticked for each in printout.tracks] == [1, 2]


def test_a_broken_budget_is_said_and_full_adds_the_ledger_caps_and_descriptions():
    assert says(printed(dana_holt().but(scale=9)), "15 points over the budget of 135.")
    descriptions = (core().powers["leap"].description, core().edges["takedown"].description)
    assert says(printed(dana_holt(), layout="full"), "Points left 0", "20 / 20", *descriptions)


@pytest.mark.parametrize("layout", ["sheet", "full", "large", "cards"])
def test_nothing_is_dropped_from_a_huge_hero(layout):
    powers = [make_power(ref, label=f"P{n}x", note=f"N{n}x") for n, ref in enumerate(core().powers)]
    powers[0] = powers[0].but(note="line\n" * 300 + "N0x")
    notes = " ".join(f"w{n}" for n in range(5_000))
    hero = make_hero("W" * 80, powers=powers, notes=notes, portrait=portrait(200, 3000))
    pdf = printed(hero, layout=layout)
    assert says(pdf, "W" * 80, *(f"{kind}{n}x" for kind in "PN" for n in range(40)))
    if layout != "cards":
        words = {word for page in pdf.pages for word in page.extract_text().split()}
        assert words >= set(notes.split())
        assert says(pdf, "W" * 80 + "Page 2")


def test_markup_prints_as_typed():
    assert says(printed(make_hero(MARKUP, notes=MARKUP + "!")), MARKUP + "!", MARKUP + "Scale")


def test_markdown_shows_markup_as_typed():
    notes = f"{MARKUP}\n# h\n- i\n1. j\n===\n    k\n> l"
    tokens = MarkdownIt().parse(markdown_of([make_hero(MARKUP, notes=notes)], PrintOptions()))
    runs = [[part.content or "\n" for part in each.children] for each in tokens if each.children]
    assert "".join(runs[0]) == MARKUP
    assert notes.replace("    ", "") in ["".join(run) for run in runs]


def test_a_letter_that_no_font_has_is_named_and_the_export_succeeds():
    made = pdf_of([make_hero("Źdźbło \U0010fffd")], PrintOptions())
    assert made.pages[0].startswith(b"%PDF")
    assert [each[-11:] for each in made.warnings] == ["(U+10FFFD)."]
    assert not pdf_of([make_hero("Źdźbło")], PrintOptions()).warnings


@pytest.mark.parametrize("broken", ["not base64!", portrait()[:80]])
def test_a_broken_portrait_costs_only_the_picture(broken):
    warnings = pdf_of([dana_holt(portrait=broken)], PrintOptions()).warnings
    assert warnings == ["Dana Holt's portrait can't be read, and is left out."]


@pytest.mark.parametrize(
    ("name", "paper"), [("en_US.UTF-8", "letter"), ("en_GB", "a4"), ("C", "a4")]
)
def test_the_default_paper_follows_the_region(monkeypatch, name, paper):
    monkeypatch.setenv("LC_ALL", name)
    assert local_paper() == paper
