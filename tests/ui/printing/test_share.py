from PySide6.QtWidgets import QApplication

from keeper.burnbryte.character import new_character
from tests.makers import dana_holt, without_lineage


def test_a_hero_goes_to_a_chat_and_a_phone_and_comes_back(keeper, tmp_path):
    keeper.start_with(dana_holt(private_notes="Secret")).click("Share", "Copy the summary")
    assert QApplication.clipboard().text().startswith("**Dana Holt**")
    keeper.wait_for(keeper.find("Copy the picture").isEnabled)
    keeper.click("Copy the picture")
    assert QApplication.clipboard().image().width() > 1000
    keeper.will_pick(page := tmp_path / "dana.html")
    keeper.click("Save the phone sheet…")
    keeper.wait_for(lambda: f"saved {page}" in keeper.words)
    keeper.on_file(keeper.page.document.path, "Move to the trash")
    keeper.list_again()
    keeper.drop(page)
    assert without_lineage(keeper.saved) == dana_holt()


def test_any_roll_is_copied_as_a_chat_takes_it(keeper):
    def copied():
        keeper.click("Copy it as /roll")
        return QApplication.clipboard().text()

    keeper.start_with(dana_holt(status={"conditions": ["disabled"]})).will_roll(*[2] * 9)
    keeper.click("Brawling")
    assert copied() == "/roll 1d20+3"
    keeper.click("Mind")
    assert copied() == f"/roll 1d20{dana_holt().abilities.get('mind', 0) - 5}"
    keeper.type("Roll dice", "D6 + 2")
    keeper.press("Return")
    assert copied() == "/roll 1d6+2"
    keeper.window.open([keeper.keep(sylo := new_character("Sylo"))])
    keeper.click("Melee")
    assert copied() == f"/roll 2d{sylo.skills['melee']}"


def test_a_burn_bryte_character_is_shared_without_their_private_notes(keeper, tmp_path):
    keeper.start_with(new_character("Sylo").but(private_notes="Neverseen"))
    keeper.click("Share", "Copy the summary")
    summary = QApplication.clipboard().text()
    assert summary.startswith("**Sylo** · Burn Bryte · 0 Nova points · Best at Athletics")
    keeper.wait_for(keeper.find("Copy the picture").isEnabled)
    keeper.click("Copy the picture")
    assert QApplication.clipboard().image().width() > 1000
    keeper.will_pick(page := tmp_path / "sylo.html")
    keeper.click("Save the phone sheet…")
    keeper.wait_for(lambda: f"saved {page}" in keeper.words)
    assert "Neverseen" not in summary + page.read_text(encoding="utf-8")
    keeper.on_file(keeper.page.document.path, "Move to the trash")
    keeper.list_again()
    keeper.drop(page)
    assert keeper.saved.skills == new_character("Sylo").skills


def test_share_saves_the_copy_for_the_gm_and_says_what_stays_on_the_phone(keeper, tmp_path):
    keeper.start_with(dana_holt(private_notes="Secret")).click("Share")
    assert "stays on the phone" in keeper.words
    keeper.wait_for(keeper.find("Copy the picture").isEnabled)
    keeper.will_pick(copy := tmp_path / "dana.json")
    keeper.click("Save a copy to send…")
    assert "without your private notes" in keeper.words
    assert "Dana Holt" in copy.read_text()
    assert "Secret" not in copy.read_text()


def test_sending_to_the_gm_is_the_main_way_to_share(keeper):
    keeper.start_with(dana_holt()).click("Share")
    assert keeper.find("Save a copy to send…").property("look") == "primary"
    assert keeper.find("Save the phone sheet…").property("look") != "primary"


def test_sending_a_hero_is_worded_for_a_gm_too(keeper):
    keeper.start_with(dana_holt()).click("Share")
    assert "send to a gm or player" in keeper.words.lower()
