from keeper.brightline.model.villain import Villain


def test_an_attacks_source_is_chosen_shown_and_undone(keeper):
    keeper.start_with(Villain(name="Foe", attacks=[{"name": "Hook"}])).click("Edit")
    keeper.choose("Attack source", "Weapon")
    keeper.click("Done")
    assert keeper.saved.attacks[0].source == "weapon"
    assert "Weapon" in keeper.words
    keeper.press("Ctrl+Z")
    assert keeper.value.attacks[0].source is None
