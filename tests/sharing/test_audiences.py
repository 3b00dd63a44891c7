"""The gate for secrets, and everything that leaves Keeper through it."""

import json
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from pypdf import PdfReader

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero, Other
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.burnbryte.character import Character
from keeper.core.audience import Fields, Viewer, without_secrets
from keeper.core.record import Record
from keeper.kinds import KINDS
from keeper.printing.options import LAYOUTS
from keeper.sharing.audiences import EVERY_RECORD, FIELDS, seen_by
from keeper.sharing.pdf_import import files_in_pdf
from keeper.sharing.phone.reading import files_in_page
from keeper.storage.file_format import decode, encode
from keeper.storage.files import load, save
from tests.makers import dana_holt, dummy, heroes, without_lineage
from tests.pdfs import printed, text_of
from tests.playing import with_these

# Each secret is one word that starts with OWN (its owner's) or GM (for a GM too).
STORY = {
    "real_name": "OWNrealname",
    "journal": [
        {"date": "2026-01-01", "text": "OWNentry", "private": True},
        {"date": "2026-01-02", "text": "We saved it."},
    ],
}
HERO = dana_holt(private_notes="OWNheronotes", story=STORY, notes="Likes tea")
VILLAIN = Villain(
    name="Fang",
    faction="GMfaction",
    notes="GMtactics",
    private_notes="OWNvillainnotes",
    defences={"evade": 77},
    attacks=[{"name": "GMattack"}],
)
ENCOUNTER = (
    lineup.join(with_these(HERO, VILLAIN), dummy("GMambusher"), hidden=True)
    .but(notes="GMbrief", private_notes="OWNplans", hazards=[{"name": "GMhazard"}])
    .changing_status(2, lambda status: status.but(markers=["GMmarker"]))
    .with_log_entry("GMroll")
)
PACK = Pack(name="Harbour", villains=[VILLAIN.but(name="GMunmet")])
CAMPAIGN = Campaign(
    name="Thursdays", notes=[{"date": f"2026-01-0{n}", "text": f"OWNday{n}"} for n in range(1, 7)]
)
CHARACTER = Character(name="Luwe", private_notes="OWNluwe")
FILES = (CAMPAIGN, HERO, VILLAIN, ENCOUNTER, PACK, CHARACTER)
SECRETS = {
    word
    for kept in FILES
    for word in encode(kept).decode().split('"')
    if word.startswith(("OWN", "GM"))
}
EACH_FILE = pytest.mark.parametrize("kept", FILES, ids=lambda each: each.kind)


def secrets_in(text):
    return {each for each in SECRETS if each.casefold() in text.casefold()}


def carried_by(pdf):
    return "".join(each.content.decode() for each in pdf.attachment_list)


def records_in(annotation):
    """Return every type of record that a value of this type can hold, at any depth."""
    if isinstance(annotation, type) and issubclass(annotation, Record):
        annotation.model_rebuild()
        inside = (each.annotation for each in annotation.model_fields.values())
        return {annotation}.union(*map(records_in, inside))
    return set().union(*map(records_in, get_args(annotation)))


def test_every_field_of_every_saved_record_declares_its_audience_once():
    saved = set().union(*(records_in(each.model) for each in KINDS.values()))

    declared = {each.__name__: sorted(fields.names) for each, fields in FIELDS.items()}

    assert declared == {each.__name__: sorted(each.model_fields) for each in saved}


def test_a_field_or_a_record_that_is_not_declared_is_withheld():
    declared = {Hero: Fields(players="kind name story")}

    seen = without_secrets(HERO, Viewer("gm", EVERY_RECORD), declared)

    assert seen == Hero(name=HERO.name)


@EACH_FILE
def test_each_audience_sees_its_own_share(kept):
    everything = secrets_in(encode(kept).decode())
    for_gm, for_players = (encode(seen_by(kept, each)).decode() for each in ("gm", "players"))

    assert seen_by(kept, "owner") == seen_by(kept, "gm", EVERY_RECORD) == kept
    assert secrets_in(for_gm) == {each for each in everything if each.startswith("GM")}
    assert not secrets_in(for_players)
    assert "77" not in for_players


@given(heroes())
def test_the_players_see_the_whole_public_hero(hero):
    helper = Other(key=1, name="Rex", character=VILLAIN, helper={"by": 0, "power": "summon"})
    target = Other(key=2, name="Fang", character=VILLAIN)
    public_helper = helper.but(character=VILLAIN.but(private_notes=""))

    seen = seen_by(hero.but(others=[helper, target], story=STORY), "players")

    assert seen == hero.but(private_notes="", story=HERO.story.public, others=[public_helper])


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "miniatures"])
@pytest.mark.parametrize("audience", [None, "gm", "players"])
@pytest.mark.parametrize("private_notes", [False, True])
def test_a_pdf_carries_no_secret_that_its_pages_lack(layout, audience, private_notes):
    options = {"layout": layout, "audience": audience, "private_notes": private_notes}
    # Apart, because each holds copies of the other's secrets.
    for files in ([ENCOUNTER], [each for each in FILES if each is not ENCOUNTER]):
        pdf = printed(*files, **options)

        shown = secrets_in(text_of(pdf))
        assert secrets_in(carried_by(pdf)) <= shown
        assert private_notes or not any(each.startswith("OWN") for each in shown)
        assert audience != "players" or not any(each.startswith("GM") for each in shown)


def test_the_party_on_one_page_has_only_the_party():
    pdf = printed(*FILES, layout="party")

    assert len(pdf.pages) == 1
    assert not secrets_in(text_of(pdf))
    assert [decode(each.content).name for each in pdf.attachment_list] == ["Thursdays", HERO.name]


def test_a_pack_has_its_villains_only_for_a_gm():
    usual, for_gm = printed(PACK), printed(PACK, audience="gm")

    assert not secrets_in(text_of(usual) + carried_by(usual))
    assert "GMunmet" in secrets_in(text_of(for_gm)) & secrets_in(carried_by(for_gm))


def test_an_encounters_cards_carry_just_their_villains():
    carried = [decode(each.content) for each in printed(ENCOUNTER, layout="cards").attachment_list]

    assert carried == [VILLAIN.but(private_notes=""), dummy("GMambusher")]


@pytest.fixture
def export(command, tmp_path):
    """Give a function that exports a file by the command, and returns the path written."""

    def run(kept, ending, *options):
        save(source := tmp_path / "source.json", kept, overwrite=True)
        out = tmp_path / f"out{ending}"
        assert command("export", source, "-o", out, "--force", *options)[::2] == (0, "")
        return out

    return run


@EACH_FILE
def test_a_copy_to_send_is_for_its_usual_audience_or_the_one_given(export, kept):
    usual = "gm" if kept in (VILLAIN, ENCOUNTER) else "players"

    def sent(*options):
        return without_lineage(load(export(kept, ".json", *options)))

    assert sent() == seen_by(kept, usual)
    for audience in ("gm", "players"):
        assert sent("--for", audience) == seen_by(kept, audience)
    assert sent("--for", "gm", "--private-notes") == kept


def test_a_heros_pdf_and_phone_sheet_open_as_the_whole_public_hero(export):
    public = HERO.but(private_notes="", story=HERO.story.public)

    carried = files_in_pdf(export(HERO, ".pdf")) + files_in_page(export(HERO, ".html"))
    assert list(map(without_lineage, carried)) == [public, public]
    with_notes = export(HERO, ".html", "--private-notes").read_text(encoding="utf-8")
    assert secrets_in(with_notes) == {"OWNheronotes"}


@pytest.mark.parametrize("kept", [VILLAIN, ENCOUNTER], ids=["villain", "encounter"])
def test_the_players_handout_names_a_villain_and_gives_no_numbers(export, kept):
    words = export(kept, ".md", "--for", "players", "--private-notes").read_text(encoding="utf-8")
    pdf = PdfReader(export(kept, ".pdf", "--for", "players"))

    assert "Fang" in words
    assert not secrets_in(words)
    assert "evade" not in (words + text_of(pdf)).casefold()
    assert not carried_by(pdf)


def test_a_villains_picture_card_can_be_for_the_players(export):
    for_gm = export(VILLAIN, ".png").read_bytes()

    assert 1_000 < len(export(VILLAIN, ".png", "--for", "players").read_bytes()) < len(for_gm)


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("out.csv", ["--for", "players"], "only for a GM"),
        ("out.json", [], "of one file"),
        ("out.pdf", ["--layout", "party"], "is of heroes"),
    ],
)
def test_what_cannot_be_made_is_refused(command, tmp_path, name, options, said):
    for each in ("a", "b"):
        save(tmp_path / f"{each}.json", VILLAIN)

    status, _, error = command("export", tmp_path / "*.json", "-o", tmp_path / name, *options)

    assert (status, said in error, (tmp_path / name).exists()) == (2, True, False)


def test_an_export_never_replaces_its_own_source(command, tmp_path):
    (folder := tmp_path / "heroes").mkdir()
    save(source := folder / "dana.json", HERO)
    (other_name := tmp_path / "dana.pdf").hardlink_to(source)
    roundabout = Path(folder, "..", "heroes", "dana.json")

    for given_, out in (
        (source, source),
        (folder, source),
        (source, roundabout),
        (source, other_name),
    ):
        status, _, error = command("export", given_, "-o", out, "--force")
        assert (status, "made from" in error) == (2, True)

    assert load(source) == HERO


def test_show_is_for_a_gm(command, tmp_path):
    for number, kept in enumerate(FILES):
        save(tmp_path / f"{number}.json", kept)

    words = command("show", tmp_path / "*.json")[1]
    lines = command("show", tmp_path / "*.json", "--json")[1]

    assert "OWN" not in words + lines
    assert {"GMbrief", "GMunmet", "GMambusher"} <= secrets_in(words)
    assert json.loads(lines.splitlines()[4])["villains"] == ["GMunmet"]


def test_the_preview_asks_who_it_is_for_only_where_that_matters(keeper, tmp_path):
    keeper.start_with(PACK)
    keeper.press("Ctrl+P")
    assert keeper.top.options.audience == "players"
    keeper.choose("Layout", "Blank, to fill in")
    assert not keeper.find_all("Who it is for")
    keeper.choose("Layout", "Sheet")
    keeper.choose("Who it is for", "A GM")
    keeper.will_pick(out := tmp_path / "pack.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(out.exists)
    assert files_in_pdf(out) == [seen_by(PACK, "gm")]

    keeper.click_in_library(keeper.keep(HERO))
    keeper.press("Ctrl+P")
    assert not keeper.find_all("Who it is for")
