"""Work that covers many versions or files is done once, and holds nothing up."""

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.storage.adventures import set_order
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load
from keeper.storage.history_index import history_of
from keeper.ui.files.history_dialog import VERSIONS_READ_AT_ONCE
from keeper.ui.session import known_files
from tests.makers import dana_holt, make_edge


def test_a_long_history_opens_at_once_and_then_says_what_changed_in_each_version(keeper):
    count = 3 * VERSIONS_READ_AT_ONCE
    history = history_of(path := keeper.keep(dana_holt()), dana_holt())
    for number in range(count):
        history.take(dana_holt(difficulty=number), f"Night {number}")
    history.versions()[-3].path.write_bytes(b"half")
    keeper.start(path).pick("History")
    rows = keeper.top.list.model
    assert len(rows.items) == count
    keeper.press("Down")

    keeper.wait_for(lambda: all(each.about for each in rows.items))

    about = {each.name: each.about for each in rows.items}
    assert about["Night 0"] == "The earliest version"
    assert about["Night 1"] == "Difficulty 0 → 1"
    assert about["Night 2"] == "Keeper can't read this version"
    assert about["Night 3"] == "Difficulty 1 → 3"
    assert keeper.top.list.current.name == f"Night {count - 2}"


def test_each_scene_of_a_long_adventure_is_read_once(keeper, monkeypatch):
    paths = [keeper.keep(Encounter(name=f"Scene {n}", id=str(n)), "Job") for n in range(80)]
    set_order(paths[0].parent)
    read = []
    monkeypatch.setattr(known_files, "load", lambda path: (read.append(path), load(path))[1])

    keeper.start(paths[0]).click("Next scene")

    assert "Scene 2 of 80" in keeper.words
    assert len(read) == len(set(read))


def test_a_gift_to_everyone_reaches_an_open_scene_in_one_change(keeper):
    for name in ("Ada", "Bo", "Cy"):
        folder = keeper.keep(dana_holt(id=name).but(name=name), "Table").parent
    campaign = start_campaign(folder, Campaign(name="Table"))
    scene = keeper.start(keeper.keep(Encounter(name="Alley"), "Table")).page.document
    shine = scene.value.heroes[0].status.shine
    keeper.window.open([campaign])
    keeper.settle()
    shown = []
    scene.changed.connect(lambda: shown.append([e.status.shine for e in scene.value.heroes]))

    keeper.click("Give everyone…")
    keeper.step("Shine")
    keeper.click("Give")

    assert shown == [[shine + 1] * 3]


def test_gear_rows_show_points_for_as_long_as_the_hero_has_equipment(keeper):
    keeper.start_with(dana_holt(gear=[{"name": "Rope"}])).tab("Gear")
    assert not keeper.find_all("Points")

    keeper.page.document.apply("Edge", lambda h: h.but(edges=[make_edge("equipment")]))
    assert keeper.find_all("Points")

    keeper.press("Ctrl+Z")
    assert not keeper.find_all("Points")
