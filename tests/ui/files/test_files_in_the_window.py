import base64
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from keeper.storage.files import OpenFile, load
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.widgets.pictures import readable_endings, stored_picture
from keeper.ui.widgets.theme import DARK, look
from tests.lone_document import lone_document
from tests.makers import arclight, dana_holt, heroes


def test_opening_never_changes_a_file(keeper, tmp_path):
    path = tmp_path / "typed.json"
    typed = b'{"kind":"brightline-hero","version":1,"name":"A","powers":[{"power":"Move Object"}]}'
    path.write_bytes(typed)
    keeper.start(path).tab("Build")
    keeper.tab("Gear")
    keeper.quit()
    assert path.read_bytes() == typed


def test_text_still_being_typed_is_saved_on_closing(keeper):
    path = keeper.keep(dana_holt())
    keeper.start(path).side_tab("Story")
    keeper.type("Private notes", "half a sente")
    keeper.quit()
    assert load(path).private_notes == "half a sente"


def test_each_open_hero_has_its_own_undo(keeper):
    dana, arc = keeper.keep(dana_holt()), keeper.keep(arclight())
    keeper.start(dana).step("Dinged")
    keeper.click_in_library(arc)
    keeper.find("Shine").setFocus()
    keeper.press("Right")
    keeper.click_in_library(dana)
    keeper.press("Ctrl+Z")
    assert keeper.value == dana_holt()
    keeper.press("Ctrl+W")
    assert (keeper.value.name, keeper.value.status.shine) == ("Arclight", 2)


def test_a_file_that_cannot_be_saved_says_why_and_keeps_the_edits(keeper, tmp_path):
    path = keeper.keep(dana_holt())
    path.chmod(0o444)
    keeper.start(path).step("Dinged")
    keeper.wait_for(lambda: "Not saved. The file is read-only." in keeper.words)
    assert not keeper.window.close()
    keeper.click("Cancel")
    keeper.will_pick(tmp_path / "rescued")
    keeper.click("Save As…")
    assert load(tmp_path / "rescued.json").status.dinged == 1
    assert load(path) == dana_holt()
    assert "Not saved" not in keeper.words


def test_a_damaged_file_is_named_with_its_cause_and_left_alone(keeper, tmp_path):
    path = tmp_path / "cut.json"
    path.write_text('{"kind": "brightline-hero", ')
    keeper.start().drop(path)
    assert "cut.json: line 1, column 29: The file is cut short." in keeper.words
    assert path.read_text() == '{"kind": "brightline-hero", '


def test_duplicate_makes_another_hero_and_recent_files_reopen(keeper):
    keeper.start_with(dana_holt()).pick("Duplicate")
    assert keeper.saved.name == "Dana Holt (copy)"
    keeper.press("Ctrl+W", "Ctrl+W")
    assert "New hero" in keeper.words
    keeper.pick("Dana Holt (copy)")
    assert keeper.value.name == "Dana Holt (copy)"


def test_the_theme_and_the_size_are_remembered(keeper):
    keeper.start().pick("Dark")
    keeper.window.resize(700, 500)
    keeper.quit()
    keeper.window = MainWindow()
    assert (keeper.window.width(), keeper.window.height()) == (700, 500)
    assert look.colours == DARK


def photo(path):
    """A wide JPEG whose camera says that it was held upright, and where."""
    image = QImage(2000, 1000, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.setText("Description", "12 Secret Street")
    image.save(str(path))
    tiff = b"II*\0" + struct.pack("<IHHHII", 8, 1, 0x0112, 3, 1, 6) + bytes(4)
    exif = b"\xff\xe1" + struct.pack(">H", len(tiff) + 8) + b"Exif\0\0" + tiff
    path.write_bytes(b"\xff\xd8" + exif + path.read_bytes()[2:])
    return path


def test_a_dropped_photo_is_stored_upright_small_and_without_its_metadata(keeper, tmp_path):
    path = photo(tmp_path / "me.JPG")
    assert b"Secret" in path.read_bytes()
    keeper.start_with(dana_holt()).drop(path)
    assert stored_picture(keeper.saved.portrait).size().toTuple() == (256, 512)
    stored = base64.b64decode(keeper.saved.portrait)
    assert b"Exif" not in stored
    assert b"Secret" not in stored


def test_a_pasted_picture_keeps_its_transparency(keeper):
    image = QImage(40, 40, QImage.Format.Format_ARGB32)
    image.fill(QColor(0, 0, 255, 100))
    QApplication.clipboard().setImage(image)
    keeper.start_with(dana_holt()).press("Ctrl+V")
    QApplication.clipboard().clear()
    assert stored_picture(keeper.value.portrait).pixelColor(5, 5).alpha() == 100


def test_a_picture_that_cannot_be_read_changes_nothing(keeper, tmp_path):
    (tmp_path / "me.heic").write_bytes(b"\0\0\0\x18ftypheic")
    keeper.start_with(dana_holt()).will_pick(tmp_path / "me.heic")
    keeper.click("Portrait")
    keeper.pick("Choose a picture")
    assert "me.heic: Keeper can't read this sort of picture." in keeper.words
    assert keeper.value == dana_holt()


@pytest.mark.usefixtures("qapp")
@given(
    st.lists(
        heroes(id=st.just("id")), min_size=2, max_size=4, unique_by=lambda hero: hero.name.strip()
    )
)
def test_undo_and_redo_restore_every_state(tmp_path, states):
    document = lone_document(TrackedFile(OpenFile(tmp_path / "hero.json"), None), states[0])
    shown = [document.value]
    for state in states[1:]:
        document.apply("Edit", lambda _, state=state: state)
        assert document.value.name == state.name
        # An edit gives ids of their own to the items that it adds.
        shown.append(document.value)
    for state in reversed(shown[:-1]):
        document.undo_stack.undo()
        assert document.value == state
    for state in shown[1:]:
        document.undo_stack.redo()
        assert document.value == state
    document.retire()


def test_every_sort_of_picture_that_the_chooser_lists_is_read(keeper, tmp_path):
    keeper.start_with(dana_holt())
    assert {"tif", "jfif", "webp"} <= set(readable_endings())
    for width, ending in enumerate(set(readable_endings()) - {"gif"}, 20):
        image = QImage(width, 20, QImage.Format.Format_RGB32)
        image.fill(QColor("red"))
        path = tmp_path / f"me.{ending}"
        assert image.save(str(path), ending.replace("jfif", "jpg"))
        keeper.drop(path)
        assert stored_picture(keeper.value.portrait).width() == width


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("me.avif", b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf\xff"),
        ("me.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>'),
        ("cut.tif", b"II*\0\x08\0\0\0\xff"),
        ("no ending", b"\x89PNG\r\n\x1a\n\xff"),
    ],
)
@pytest.mark.qt_log_ignore("(?i).*(tiff|png|directory)", extend=True)
def test_any_other_picture_is_refused_as_a_picture(keeper, tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)

    keeper.start_with(dana_holt()).drop(path)

    assert "Can't use that picture" in keeper.words
