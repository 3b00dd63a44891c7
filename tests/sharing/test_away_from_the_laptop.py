import struct
from types import SimpleNamespace

import pytest
from hypothesis import given
from markdown_it import MarkdownIt
from pypdf import PdfWriter

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.printing.options import PrintOptions
from keeper.sharing.export import EXPORTERS, markdown_of
from keeper.sharing.phone.reading import files_in_page
from keeper.storage import sendings
from keeper.storage.files import load, save
from tests.makers import (
    archetype_hero,
    arclight,
    dana_holt,
    heroes,
    make_power,
    portrait,
    without_lineage,
)

CHAT = PrintOptions("chat")
STORY = {
    "real_name": "SECRET name",
    "journal": [{"date": "2026-01-01", "text": "SECRET entry", "private": True}],
}


@pytest.mark.parametrize("archetype", core().archetypes)
def test_a_chat_summary_has_every_power_of_a_usual_hero(archetype):
    hero = archetype_hero(archetype)
    text = markdown_of([hero], CHAT)
    assert len(text) <= 2_000
    assert all((e.label or core().powers[e.power].name) in text for e in hero.powers)


@given(heroes())
def test_any_heros_summary_fits_one_message(hero):
    assert len(markdown_of([hero], CHAT).encode("utf-16-le")) <= 4_000


def test_a_long_summary_counts_what_it_leaves_out_and_its_text_stays_text():
    hero = dana_holt(
        powers=[make_power("blast", label=f"*{n}* <b>" + "🔥" * 60) for n in range(200)]
    )
    text = markdown_of([hero], CHAT)
    assert len(text.encode("utf-16-le")) <= 4_000
    assert all(each in text for each in ("Might **12**", "Durability", " more"))
    assert "*0* &lt;b&gt;" in MarkdownIt().render(text)


@pytest.mark.parametrize(
    ("ending", "options"), [(".html", PrintOptions()), (".md", CHAT), (".png", CHAT)]
)
def test_nothing_private_goes_in(monkeypatch, ending, options):
    # A phone sheet records when it was sent. Its digests must not depend on a secret either.
    monkeypatch.setattr(sendings, "time", SimpleNamespace(time_ns=lambda: 10**18))
    make, hero = EXPORTERS[ending].make, arclight().but(private_notes="")
    assert make([hero.but(private_notes="SECRET", story=STORY)], options) == make([hero], options)


@pytest.mark.parametrize("character", [arclight().but(portrait=portrait()), bestiary()["halcyon"]])
def test_a_picture_card_suits_a_chat(character):
    data, warnings = EXPORTERS[".png"].make([character], PrintOptions())
    width, height = struct.unpack(">II", data[16:24])
    assert (data[1:4], warnings, width) == (b"PNG", [], 1063)
    assert 400 < height < 1600


@given(heroes())
def test_a_phone_sheet_opens_as_its_hero(command, tmp_path, hero):
    save(path := tmp_path / "h.json", hero := hero.but(notes="</script><!--"), overwrite=True)
    command("export", path, "-o", page := tmp_path / "h.html", "--force", "--private-notes")
    assert list(map(without_lineage, files_in_page(page))) == [hero]


def test_any_other_page_gets_a_clear_message(command, tmp_path):
    (page := tmp_path / "news.html").write_bytes(b"<p>keeper-file \xff")
    assert "carries no hero" in command("import", page, "--into", tmp_path)[2]


@pytest.mark.parametrize(("password", "status"), [("", 0), ("needed", 2)])
def test_a_locked_pdf_is_read_if_it_opens_without_a_password(command, tmp_path, password, status):
    save(hero := tmp_path / "dana.json", dana_holt())
    command("export", hero, "-o", pdf := tmp_path / "dana.pdf")
    writer = PdfWriter(clone_from=pdf)
    writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(pdf)
    into = tmp_path / "in"
    assert command("import", pdf, "--into", into)[0] == status
    imported = [without_lineage(load(each)) for each in into.glob("*.json")]
    assert imported == ([] if status else [dana_holt()])
