import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.story import Story
from keeper.brightline.model.traits import rulebook
from keeper.brightline.text.compare import compare_heroes
from keeper.brightline.text.player_view import Clearance, player_view
from keeper.core.appearance import COLOURS, HERO_COLOURS, VILLAIN_COLOURS, emblem_words
from keeper.core.icons import icon_names, icon_svg
from keeper.sharing.updates import Update
from keeper.storage.file_format import decode
from keeper.storage.files import save
from keeper.storage.summaries import summary_of
from keeper.ui.widgets.theme import LIGHT
from tests.makers import archetype_hero, dana_holt, dummy, make_hero, portrait
from tests.pdfs import printed, says, text_of
from tests.playing import after, with_these

STORY = Story(
    real_name="SECRET Smith",
    origin="A lab accident",
    journal=[
        {"date": "2030-01-02", "title": "The ferry", "text": "We saved it."},
        {"date": "2030-01-09", "title": "SECRET", "text": "SECRET plans", "private": True},
    ],
)


def contrast(one, other):
    def light(name):
        parts = QColor(name).getRgbF()[:3]
        linear = [e / 12.92 if e <= 0.04045 else ((e + 0.055) / 1.055) ** 2.4 for e in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("ground", [*COLOURS.values(), LIGHT.rung_4, LIGHT.header_down])
def test_text_can_be_read_on_every_colour(ground):
    assert contrast(LIGHT.on_colour, ground) >= 4.5


def test_every_icon_that_the_data_names_exists_and_any_other_is_a_star():
    entries = (
        *core().powers.values(),
        *core().archetypes.values(),
        *rulebook().conditions.values(),
    )
    assert {*(each.icon for each in entries), *emblem_words()} <= set(icon_names())
    assert icon_svg("../../LICENSE", "#000") == icon_svg("star", "#000")


def test_an_untouched_file_has_a_look_of_its_own():
    assert len({archetype_hero(ref).badge for ref in core().archetypes}) == 10
    ghostlight, flicker = bestiary()["ghostlight"].badge, bestiary()["scorch-flicker"].badge
    assert (ghostlight.emblem, flicker.emblem, ghostlight.colour) == (
        "ghost",
        "fire",
        flicker.colour,
    )
    assert ghostlight.colour in VILLAIN_COLOURS.values()
    assert make_hero("Night Owl").badge.colour in HERO_COLOURS.values()


def test_a_colour_an_emblem_and_the_framing_are_one_undo(keeper):
    keeper.start_with(hero := dana_holt(portrait=portrait(64, 128))).click("Portrait")
    keeper.pick("See it larger")
    keeper.find("Zoom").setValue(200)
    keeper.click("Teal", "Dragon", "Save")
    assert keeper.saved.badge == (COLOURS["teal"], "dragon", (50, 20, 200))
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_the_ladder_and_the_stars_are_controls_and_down_is_unmistakable(keeper):
    keeper.start_with(dana_holt()).click("Add Reeling", "Remove Rattled")
    assert keeper.value.status.conditions == ("rattled",)
    stars = keeper.find("Shine")
    for star, shine in ((3, 2), (0, 1)):
        QTest.mouseClick(stars, Qt.MouseButton.LeftButton, pos=QPoint(75 + 26 * star, 12))
        assert keeper.value.status.shine == shine
    keeper.click("Add Down")
    assert "DOWN · Brick" in keeper.words
    header = keeper.page.header.grab().toImage()
    assert header.pixelColor(header.width() - 1, 2).name() == LIGHT.header_down


def test_a_roll_shows_its_face_and_is_marked_while_it_is_undone(keeper):
    keeper.start_with(dana_holt()).will_roll(20, 1)
    keeper.click("Attack options: Strike")
    keeper.type("Search targets", "ghost")
    keeper.click("Roll")
    report = keeper.window.workspace.rolls.latest.report
    assert (report.face, report.critical, report.good) == (20, True, True)
    keeper.press("Ctrl+Z")
    assert "undone" in keeper.roll
    keeper.press("Ctrl+Y")
    assert "undone" not in keeper.roll


def test_an_enemys_critical_hit_is_bad_and_a_combatant_can_be_read(keeper):
    keeper.start_with(after(with_these(dummy(), dana_holt()), "initiative", faces={1: 20, 2: 1}))
    keeper.will_roll(20, 20)
    assert "Dana Holt, Next · Hero" in str(keeper.cells("Combatants"))
    keeper.start_attack()
    keeper.click("Roll", "Done", "Manage")
    assert [(e.critical, e.good, e.outcome_good) for e in keeper.window.session.rolls.reports] == [
        (True, False, True)
    ]
    keeper.pick("Read the stat block")
    keeper.wait_for(lambda: keeper.find("The sheet").widget().pages)


def test_the_players_see_who_is_next_and_no_faction_in_a_colour():
    fight = with_these(
        dana_holt(), dummy("A", faction="One"), dummy("B", faction="Two", role="mook")
    )
    fight = after(fight, "initiative", faces={1: 20, 2: 10, 3: 1}).changing(
        2, lambda e: e.but(hidden=True)
    )
    assert [
        (e.name, e.is_next, e.shine) for e in player_view(fight, Clearance.of(fight)).seats
    ] == [("Dana Holt", False, 1), ("B", True, 0)]
    assert fight.get(2).character.public_badge == fight.get(3).character.public_badge


def test_new_session_offers_a_journal_entry(keeper):
    keeper.start_with(dana_holt(status={"dinged": 2})).click(
        "New Session", "Start, and write in the journal"
    )
    keeper.type("Entry", "We saved the ferry")
    keeper.type("Title", "Harbour")
    keeper.click("Private", "+ New entry")
    keeper.type("Entry", "Quiet night")
    keeper.type("Real name", "Dana")
    story = keeper.saved.story
    assert [(e.title, e.text, e.private) for e in story.journal] == [
        ("Harbour", "We saved the ferry", True),
        ("", "Quiet night", False),
    ]
    assert (story.real_name, story.real_name_private, keeper.saved.status.dinged) == (
        "Dana",
        True,
        0,
    )


def test_what_is_private_in_a_story_goes_nowhere_unasked(command, tmp_path):
    hero = dana_holt(story=STORY)
    assert says(printed(hero, layout="journal"), "A lab accident", "We saved it.")
    assert "We saved it" not in text_of(printed(hero))
    assert says(printed(hero, layout="journal", private_notes=True), "SECRET Smith", "SECRET plans")
    for kept in (hero, with_these(hero)):
        pdf = printed(kept, layout="journal")
        assert "SECRET" not in text_of(pdf) + next(iter(pdf.attachment_list)).content.decode()
    save(old := tmp_path / "old.json", dana_holt())
    save(new := tmp_path / "new.json", hero)
    command("export", new, "-o", tmp_path / "out.md", "--layout", "journal")
    said = [
        command(*each)[1] for each in (("show", new), ("show", new, "--json"), ("diff", old, new))
    ]
    assert "SECRET" not in "".join([*said, (tmp_path / "out.md").read_text(encoding="utf-8")])
    assert "secret plans" in summary_of("x.json", hero).words


def test_an_update_keeps_its_owners_secrets_and_takes_none():
    hero = dana_holt(story=STORY)
    sent = decode(next(iter(printed(hero).attachment_list)).content)
    back, taken = Update(hero, sent), Update(dana_holt(), hero)
    assert (back.questions, back.result({}).story, back.their_version().story) == ([], STORY, STORY)
    all_theirs = taken.result({each.key: "theirs" for each in taken.questions})
    for result in (all_theirs, taken.their_version()):
        assert result.story == STORY.public
        assert "SECRET" not in result.model_dump_json()


def test_paper_has_names_in_the_tracker_and_one_credit_line():
    fight = with_these(dana_holt(), bestiary()["halcyon"], bestiary()["lantern"])
    assert printed(fight).pages[0].extract_text().count("Halcyon") == 2
    cards = text_of(printed(fight, layout="cards", black_ink=True))
    assert (cards.count("Keeper's"), cards.count("Dinged"), "continued" in cards) == (1, 2, False)


def test_a_comparison_says_what_of_the_story_goes_and_quotes_none_of_it():
    assert compare_heroes(make_hero(story=STORY), make_hero()).lines == [
        "Story: real name removed",
        "Story: origin removed",
        "Journal: 2 entries removed",
    ]


@pytest.mark.parametrize("keys", ["Ctrl+K", "Ctrl+D"])
def test_the_windows_keys_delete_nothing_in_a_dialog(keeper, keys):
    keeper.start_with(make_hero()).press("Ctrl+N")
    keeper.type("Character Name", "Dana")
    keeper.press("Home", keys)
    assert keeper.find("Character Name").text() == "Dana"


def test_the_frame_of_a_portrait_follows_the_pointer(keeper):
    keeper.start_with(make_hero(portrait=portrait(100, 300))).click("Portrait")
    keeper.pick("See it larger")
    picture = keeper.find("The portrait")
    foot = QPoint(picture.width() // 2, picture.height() - 2)
    QTest.mouseClick(picture, Qt.MouseButton.LeftButton, pos=foot)
    keeper.click("Save")
    assert keeper.value.badge.framing == (50, 100, 100)


@pytest.mark.parametrize(("archetype", "attack"), [("blaster", "Blast"), ("brick", "Strike")])
def test_the_hardest_attack_has_the_one_amber_button(keeper, archetype, attack):
    keeper.start_with(archetype_hero(archetype))
    amber = [e for e in keeper.page.findChildren(QPushButton) if e.property("look") == "lead"]
    assert [each.accessibleName() for each in amber] == [f"Attack: {attack}"]
