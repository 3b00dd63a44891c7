"""Writing and reading a scene's brief, and its hazards and clocks."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, QUrl
from PySide6.QtGui import QColor, QImage, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.shown import Shown
from keeper.brightline.text.compare import compare_encounters
from keeper.core.brief import Picture, ReadAloud, Secret, linked_keys
from keeper.storage.files import save
from keeper.storage.scene_pictures import find_picture, picture_name, store_picture
from keeper.storage.summaries import read_summary
from keeper.ui.brightline.encounter.prepare_tab import PrepareTab
from keeper.ui.widgets.styled_text import StyledText
from keeper.ui.widgets.theme import apply_theme
from tests.driver import drop_of


def checkpoint(**changes):
    return bundled_encounter("checkpoint-north-7").but(**changes)


def write(keeper, scene):
    keeper.start_with(scene)
    keeper.tab("Prepare")
    keeper.click("Edit the brief" if scene.brief_text else "Write the brief")
    keeper.press("Ctrl+End")
    return keeper.find("Brief's text")


def labels(keeper):
    return [each for each in keeper.page.findChildren(StyledText) if each.isVisible()]


def page(keeper):
    return [each.text() for each in labels(keeper)]


@pytest.fixture
def picture(tmp_path):
    image = QImage(60, 40, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    image.save(str(tmp_path / "The gate.png"))
    return tmp_path / "The gate.png"


def test_a_brief_is_written_with_keys_and_buttons_and_is_in_sight_meanwhile(keeper):
    field = write(keeper, checkpoint(brief=""))

    for keys, words in [
        (["Ctrl+Shift+T"], "Start"),
        (["Return", "Ctrl+Shift+A"], "A "),
        (["Ctrl+B"], "big"),
        (["Ctrl+B"], " dog"),
        (["Return", "Ctrl+Shift+X"], "Hush"),
        (["Return", "Return", "Ctrl+Shift+B"], "Ask "),
    ]:
        keeper.press(*keys)
        QTest.keyClicks(field, words)
    keeper.click("Link to cast")
    keeper.pick("Ghostlight")

    assert keeper.saved.brief == "# Start\n> A **big** dog\n!! Hush\n\n- Ask [@Ghostlight](cast:1)"
    assert sorted(page(keeper)) == ["A big dog", "Ask Ghostlight", "Hush", "Start"]


def test_undo_takes_back_a_button_and_then_the_typing_and_keeps_the_cursor(keeper):
    field = write(keeper, Encounter(name="Gate", brief="🐕 One\nTwo"))
    keeper.press("Ctrl+Home", "End")
    QTest.keyClicks(field, " more")
    keeper.click("Secret")
    assert keeper.value.brief == "!! 🐕 One more\nTwo"

    keeper.press("Ctrl+Z")
    assert keeper.value.brief == "🐕 One more\nTwo"
    keeper.press("Ctrl+Z")
    QTest.keyClicks(field, "!")

    assert keeper.saved.brief == "🐕 One!\nTwo"


def test_the_editor_opens_at_the_part_that_is_being_read(keeper):
    keeper.start_with(checkpoint())
    keeper.tab("Prepare")
    heading = next(each for each in labels(keeper) if each.text() == "The cast")
    keeper.find("Brief").verticalScrollBar().setValue(heading.y())

    keeper.click("Edit the brief")

    assert keeper.find("Brief's text").textCursor().block().text() == "# The cast"


def test_a_scene_with_no_brief_leads_from_the_fight_to_the_editor(keeper):
    keeper.start_with(Encounter(name="Gate"))

    keeper.click("Write one")
    QTest.keyClicks(keeper.top.focusWidget(), "Hark")

    assert keeper.saved.brief == "Hark"


def test_a_link_finds_someone_who_is_down_and_folded_away(keeper):
    scene = checkpoint(brief="[It](cast:3)")
    keeper.start_with(scene.changing_status(3, lambda status: status.but(conditions=["down"])))

    labels(keeper)[0].setFocus()
    keeper.press("Return")

    assert [each.key for each in keeper.find("Combatants").selected] == [3]


def test_a_reload_from_outside_leaves_the_cursor_at_its_word(keeper):
    field = write(keeper, Encounter(name="Gate", brief="One"))

    save(keeper.page.document.path, keeper.saved.but(brief="# New\nOne"), overwrite=True)
    keeper.list_again()
    keeper.wait_for(lambda: "New" in field.toPlainText())
    QTest.keyClicks(field, "!")

    assert keeper.value.brief == "# New\nOne!"


def test_a_paste_that_is_too_long_is_refused_and_the_text_put_back(keeper):
    field = write(keeper, Encounter(name="Gate", brief="One"))
    QApplication.clipboard().setText("word " * 40_001)

    keeper.press("Ctrl+V")

    assert field.toPlainText() == keeper.value.brief == "One"


def test_plain_notes_are_untouched_until_edited_and_read_the_same_after(keeper):
    notes = "# of guards: 2 * 3 * 4\r\n> 5 is *bad*"
    field = write(keeper, Encounter(name="Gate", notes=notes, private_notes="Mine"))
    apply_theme("dark")
    keeper.settle()
    assert keeper.value.notes == notes

    QTest.keyClicks(field, ".")
    keeper.click("Done")

    assert page(keeper) == ["# of guards: 2 * 3 * 4\n> 5 is *bad*."]
    assert keeper.find("Private notes").toPlainText() == keeper.saved.private_notes == "Mine"


def test_markup_and_paths_are_shown_as_typed_and_nothing_is_loaded(keeper, picture):
    text = f'<img src="{picture.name}"> <a href="x">y</a> <b>z</b> ![a]({picture.as_uri()})'
    keeper.start_with(Encounter(name="Gate", brief=text))

    (label,) = labels(keeper)
    drawn = QTextDocument()
    drawn.setHtml(QLabel.text(label))

    assert drawn.toPlainText() == text


@pytest.mark.parametrize("how", ["choose", "paste", "drop"])
def test_a_picture_is_stored_beside_the_scene_and_can_be_shown(keeper, picture, how):
    write(keeper, Encounter(name="Gate"))
    if how == "choose":
        keeper.will_pick(picture)
        keeper.click("Picture…")
    elif how == "paste":
        QApplication.clipboard().setImage(QImage(str(picture)))
        keeper.press("Ctrl+V")
        QApplication.clipboard().clear()
    else:
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(picture))])
        keeper.page.findChild(PrepareTab).dropEvent(drop_of(data, QPointF(200, 200)))
    keeper.settle()

    (block,) = keeper.saved.brief_blocks
    assert isinstance(block, Picture)
    assert find_picture(keeper.page.document.path, block.name)
    keeper.click("Show to the players")
    assert [e.kind for e in keeper.page.player_screen.on_show(keeper.page.document)] == ["picture"]


def test_a_damaged_picture_is_refused_and_a_missing_one_is_said_to_be(keeper, picture):
    scene = Encounter(name="Gate", brief="![Map](0123456789abcdef.png)")
    write(keeper, scene)
    picture.write_bytes(b"Not a picture")
    keeper.will_pick(picture)

    keeper.click("Picture…")

    assert keeper.value.brief == scene.brief
    assert "The picture wasn't added." in keeper.words
    assert "can't find the picture “Map”" in keeper.words


def test_a_picture_that_arrives_after_its_scene_is_found(keeper, picture):
    data = picture.read_bytes()
    keeper.start_with(Encounter(name="Gate", brief=f"One\n![Map]({picture_name(data)})\nTwo"))
    assert "It is missing." in keeper.words

    store_picture(keeper.page.document.path, data)
    keeper.tab("Log")
    keeper.tab("Fight")

    assert "It is missing." not in keeper.words
    assert keeper.find("Show the picture “Map” to the players")


def test_a_stray_key_on_arriving_renames_nothing(keeper):
    keeper.start_with(checkpoint())
    keeper.tab("Prepare")

    keeper.press("N")

    assert keeper.value.name == "Checkpoint North-7"


def test_only_a_passage_can_be_shown_and_it_can_be_taken_away(keeper):
    keeper.start_with(Encounter(name="Gate", brief="Plain\n> A **dog**\n!! Hush"))
    screen, document = keeper.page.player_screen, keeper.page.document
    (link,) = keeper.find_all("Show to the players")

    keeper.click(link)
    assert screen.on_show(document) == (Shown.passage("A dog"),)
    keeper.click(link)
    assert screen.on_show(document) == ()


@pytest.mark.parametrize("tab", ["Fight", "Prepare"])
def test_a_link_selects_its_combatant_by_keyboard_after_a_renaming(keeper, tab):
    keeper.start_with(checkpoint(brief="[@Ghostlight](cast:1), [@Okonjo](cast:4), [@Al](cast:9)"))
    keeper.tab(tab)
    keeper.page.document.apply("Rename", lambda e: e.changing(4, lambda c: c.but(name="Reyes")))
    keeper.settle()
    assert page(keeper) == ["Ghostlight, Reyes, Al"]

    labels(keeper)[0].setFocus()
    keeper.press("Right", "Return")

    assert [each.key for each in keeper.find("Combatants").selected] == [4]


def test_hazards_and_clocks_are_sentences_until_they_are_edited(keeper):
    keeper.start_with(checkpoint(brief=""))
    keeper.tab("Prepare")
    assert "rolls Nerve against 15. Whoever fails is Dazzled." in keeper.words
    assert "It runs out as round 10 ends." in keeper.words
    assert not keeper.find_all("Difficulty")

    keeper.click("Edit Lilac static")
    keeper.step("Difficulty", 2)
    keeper.click("Done with Lilac static", "+ Add clock")
    QTest.keyClicks(keeper.top.focusWidget(), "Bomb")

    assert "rolls Nerve against 17." in keeper.words
    assert not keeper.find_all("Difficulty")
    assert [each.name for each in keeper.saved.clocks] == ["Response team", "Bomb"]


def test_compare_search_and_show_read_the_briefs_words(keeper, command):
    old = Encounter(name="Gate", notes="A dog")
    new = old.with_brief("A **big** [@dog](cast:1)")
    path = keeper.keep(new)

    assert compare_encounters(old, new).other == ("Brief: added “big”",)
    assert "a big dog" in read_summary(path).words
    assert json.loads(command("show", "--json", path)[1])["brief"] == "A big dog"
    assert "A big dog" in command("show", path)[1]


def test_checkpoints_brief_has_passages_a_secret_and_links_only_to_its_cast():
    scene = checkpoint()

    assert {ReadAloud, Secret} <= {type(each) for each in scene.brief_blocks}
    assert {1} <= linked_keys(scene.brief) <= {each.key for each in scene.combatants}
