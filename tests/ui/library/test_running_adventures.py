"""An adventure from one GM's preparation to another's last Wrap up."""

import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.sharing.adventures.archive import read_adventure
from keeper.storage import adventures
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from tests.adventures import played_adventure
from tests.makers import archetype_hero, dummy


def ambush(name):
    scene = lineup.join(Encounter(name=name, id=name.lower()), dummy("Guard"))
    return lineup.join(scene, dummy("Ghost"), hidden=True)


def hidden_in(scene):
    return [each.name for each in scene.combatants if each.hidden]


@pytest.fixture
def heist(keeper):
    start_campaign(keeper.library / "Harbour", Campaign(name="Harbour", id="harbour"))
    keeper.keep(archetype_hero("brick", "Ada").but(id="ada"), "Harbour")
    scenes = [ambush("Pier"), ambush("Roof")]
    files = [adventures.SceneFile(keeper.keep(e, "Harbour/Heist"), e.id) for e in scenes]
    adventures.set_order(folder := keeper.library / "Harbour/Heist", files)
    return folder


def test_scenes_arrive_as_prepared_whether_played_or_not(keeper, command, tmp_path):
    unplayed = ambush("A").changing_status(1, lambda status: status.gaining("prone"))
    played = ambush("B").but(round=2).changing_status(1, lambda status: status.gaining("prone"))
    played = lineup.with_hidden(lineup.with_hidden(played, [2], False), [1], True)
    kept_off_the_screen = lineup.with_others_hidden(ambush("C"))
    for scene in (unplayed, played, kept_off_the_screen):
        keeper.keep(scene, "Job")
    command("export", keeper.library / "Job", "-o", tmp_path / "job.zip")
    first, second, third = read_adventure(tmp_path / "job.zip").scenes
    assert first.combatants == unplayed.combatants
    assert second.combatants == third.combatants == ambush("B").combatants


@pytest.mark.parametrize("ticked", [True, False])
def test_initiative_offers_to_reveal_when_every_villain_is_hidden(keeper, heist, ticked):
    offer = "Every villain is hidden from the players. Reveal them"
    keeper.start(heist / "Pier.json").click("Roll Initiative")
    assert not keeper.find_all(offer)
    keeper.click("Cancel")
    keeper.page.controller.hide([1])
    keeper.click("Roll Initiative")
    keeper.find(offer).setChecked(ticked)
    keeper.click("Roll")
    assert keeper.value.round == 1
    assert len(hidden_in(keeper.value)) == (0 if ticked else 2)
    assert len(hidden_in(lineup.as_prepared(keeper.saved))) == 2


@pytest.mark.parametrize("in_sight", ["Pier.json", ""])
def test_new_things_go_beside_the_adventure(keeper, heist, in_sight):
    keeper.start().click_in_library(heist)
    if in_sight:
        keeper.click("Run Pier")
    keeper.pick("Checkpoint North-7")
    assert keeper.page.document.path.parent == heist.parent
    keeper.click_in_library(heist)
    keeper.pick("Encounter…")
    keeper.type("Name", "Alley")
    keeper.click("Create")
    assert keeper.page.document.path.parent == heist.parent


def test_a_campaign_copies_in_the_librarys_heroes(keeper):
    files = [keeper.keep(archetype_hero("brick", name).but(id=name)) for name in ("Al", "Bo")]
    keeper.start(start_campaign(keeper.library / "Fridays", Campaign(name="Fridays")))
    keeper.click("Copy in from your library…")
    assert not keeper.find("Copy in").isEnabled()
    for each in files:
        assert keeper.find(each.stem).content.detail == f"In {each.parent.name}"
        keeper.click(each.stem)
    keeper.click("Copy in")
    assert "Keeper copied Al and Bo into Fridays." in keeper.words
    assert all(load(keeper.library / "Fridays" / e.name).id == load(e).id for e in files)
    keeper.list_again()
    assert not keeper.find_all("Copy in from your library…")


def test_moving_a_hero_names_the_hero(keeper, heist):
    path = keeper.keep(archetype_hero("brick", "Arclight"))
    keeper.start().drag([path], heist.parent)
    keeper.wait_for(lambda: "Keeper moved Arclight to Harbour." in keeper.words)


def test_sending_reports_once(keeper, tmp_path):
    folder = played_adventure(keeper.library)
    keeper.start()
    keeper.will_pick(tmp_path / "job.zip")
    keeper.on_file(folder, "Send to another GM…")
    keeper.wait_for(lambda: "Keeper saved" in keeper.words)
    assert keeper.top is not keeper.window and keeper.window.message.isHidden()


def test_the_last_wrap_up_finishes_the_adventure(keeper, heist, monkeypatch):
    finished = "“Heist” is finished."
    keeper.start(heist / "Pier.json")
    keeper.page.controller.party._screen.show(keeper.page.document)
    raised = []
    monkeypatch.setattr(PlayerWindow, "raise_", lambda window: raised.append(window))
    keeper.wrap_up()
    assert keeper.page.controller.party._screen.shows(keeper.page.document)
    assert keeper.value.name == "Roof" and not raised and finished not in keeper.words
    keeper.wrap_up()
    assert finished in keeper.words
    keeper.page.document.undo_stack.undo()
    keeper.settle()
    assert finished not in keeper.words
    keeper.wrap_up()
    keeper.click("Show its scenes")
    assert "Finished" in keeper.words


def test_add_offers_a_bystander_second(keeper, heist):
    keeper.start(heist / "Pier.json").click("Add…")
    keeper.top.list.search.setText("Mrs Okonkwo-Quill")
    keeper.press("Down", "Return")
    assert keeper.value.combatants[-1].character.role == "bystander"
