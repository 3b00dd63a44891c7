import shutil

from pypdf import PdfReader
from PySide6.QtCore import QFile

from keeper.brightline.content.authoring import pack_problems, starter_pack
from keeper.brightline.model.catalog import core
from keeper.cli.facts import facts_of
from keeper.printing.options import PrintOptions
from keeper.sharing.export import export
from keeper.storage.files import load, save
from keeper.ui.library import trash
from tests.brightline.content.test_homebrew import PACK, pilot
from tests.makers import dana_holt
from tests.pdfs import says


def add_entry(keeper, kind, name):
    keeper.click("+ Add")
    keeper.pick(kind)
    keeper.type("Name", name)
    keeper.click("Add")


def test_a_pack_is_made_used_printed_and_removed_and_the_hero_is_the_same(
    keeper, tmp_path, monkeypatch
):
    keeper.start().pick("Homebrew pack")
    keeper.type("Name", "Our Table")
    keeper.click("Create")
    pack = keeper.page.document.path
    add_entry(keeper, "Power", "Hex")
    keeper.step("Points a rank")
    keeper.choose("Attack", "Its own affliction")
    keeper.choose("Resisted with", "Nerve")
    keeper.click("Add to rung 2")
    keeper.pick("Prone")
    assert "Resisted with Nerve against 10 + rank: Hindered › Prone" in keeper.words
    keeper.click("Remove Hindered")
    assert keeper.value.powers[0].attack.affliction.ladder == (("hindered",), ("prone",))
    keeper.click("Try it in the Build dialog")
    assert "Resisted with Nerve, DC 11" in keeper.words
    keeper.click("Cancel")
    add_entry(keeper, "Edge", "Charmed")
    keeper.click("+ Add rest effect")
    keeper.choose("At", "Catch Your Breath")
    keeper.press("Ctrl+Z", "Ctrl+Y")

    keeper.press("Ctrl+N")
    keeper.type("Character Name", "Witch")
    keeper.click("Skip: build from nothing")
    keeper.add_from_pack("Hex")
    keeper.add_from_pack("Charmed", "Edges")
    keeper.click("Build Hex")
    keeper.type("Rank", 8)
    keeper.click("Save", "Finish", "Catch Your Breath")
    assert "Shine 1 → 2" in keeper.words
    keeper.click("Cancel", "Attack options: Hex")
    keeper.type("Search targets", "ghost")
    assert "Prone: " in keeper.find("Odds").accessibleDescription()
    keeper.click("Cancel", "Print")
    keeper.will_pick(pdf := tmp_path / "witch.pdf")
    keeper.click("Save PDF…")
    keeper.wait_for(pdf.exists)
    assert says(PdfReader(pdf), "Hex 8 (homebrew) +0 against Evade Nerve DC 18 Hindered › Prone")
    assert says(PdfReader(pdf), "Charmed (homebrew) Catch Your Breath: Shine +1")
    hero, numbers = keeper.page.document.path, facts_of(keeper.value)

    class Trashable(QFile):
        def moveToTrash(self):
            return bool(shutil.move(self.fileName(), tmp_path))

    monkeypatch.setattr(trash, "QFile", Trashable)
    keeper.click_in_library(pack)
    keeper.click("Remove pack")
    keeper.quit()
    assert not pack.exists()
    assert facts_of(keeper.start(hero).value) == numbers
    assert "Homebrew" in keeper.find("Hex").toolTip()


def test_a_dropped_pack_is_installed_offered_and_switched_off(keeper, tmp_path):
    save(mailed := tmp_path / "mailed.json", PACK)
    keeper.start(dana := keeper.keep(dana_holt())).drop(mailed)
    installed = keeper.library / "Packs" / "Harbour.json"
    assert load(installed) == PACK
    keeper.pick("Bestiary")
    keeper.type("Search", "harbour")
    assert "Boat Hook" in keeper.words
    keeper.click_in_library(dana)
    keeper.tab("Gear")
    keeper.add_from_pack("Signal Lamp", "gear")
    assert keeper.value.gear[0].pack == "Harbour"
    for offered in (1, 0):
        keeper.press("Ctrl+N")
        keeper.type("Character Name", "A")
        assert len(keeper.find_all("Harbour Pilot")) == offered
        keeper.click("Cancel")
        keeper.click_in_library(installed)
        keeper.click("Switch off" if offered else "Switch on")


def test_an_update_is_previewed_and_can_be_refused_for_one_hero_or_each(keeper):
    one, two, three = (keeper.keep(pilot().but(name=name)) for name in "ABC")
    pack = keeper.keep(PACK.but(powers=[PACK.powers[0].but(cost=3)]))
    assert "The installed Harbour differs" in keeper.start(one).words
    keeper.click("Update from pack…")
    assert "Rank 8: 17 → 25 points" in keeper.words
    assert "Sea Fog: 2 points a rank, rank 1 to 20 → 3 points a rank" in keeper.words
    keeper.click("Keep what I have")
    assert keeper.value.homebrew == pilot().homebrew
    keeper.click("Update from pack…", "Update")
    assert "differs" not in keeper.words
    keeper.click_in_library(pack)
    keeper.click("Update heroes…", "C", "Update")
    keeper.wait_for(lambda: "updated 1 hero." in keeper.words)
    assert [load(each).homebrew[0].powers[0].cost for each in (two, three)] == [3, 2]


def test_a_core_entry_is_copied_and_a_hero_is_saved_as_an_archetype(keeper):
    keeper.start_with(dana_holt()).pick("Save as archetype")
    keeper.click("Next", "Save")
    keeper.type("Name", "Ours")
    keeper.click("Create", "Edit its build…")
    keeper.step("Heart", -1)
    keeper.click("Finish", "+ Add")
    assert keeper.value.archetypes[0].abilities["heart"] == dana_holt().abilities["heart"] - 1
    keeper.pick("A copy of a core entry")
    keeper.type("Search", "tiring")
    keeper.click("Copy", "Add")
    assert keeper.saved.limits == (core().limits["tiring"],)
    assert "Tiring (homebrew) −1 a rank" in keeper.words


def test_showing_any_core_entry_in_its_form_changes_nothing(keeper):
    pack = starter_pack("All").but(
        powers=[
            core().powers[each] for each in ("snare", "blast", "mind-read", "shrink", "healing")
        ],
        boosts=[core().boosts["discerning"], core().boosts["area"]],
        edges=[core().edges[each] for each in ("lucky", "iron-will")],
    )
    keeper.start_with(pack).find("Matches").setFocus()
    keeper.press(*["Down"] * 12, *["Up"] * 12)
    assert (keeper.value, keeper.page.document.undo_stack.count()) == (pack, 0)


def test_removing_an_entry_takes_it_off_the_packs_archetypes(keeper):
    keeper.start_with(PACK).click("Remove entry")
    assert "removed Sea Fog, from Harbour Pilot too." in keeper.words
    assert not pack_problems(keeper.value)
    assert [each.power for each in keeper.value.archetypes[0].powers] == ["swim"]
    keeper.press("Ctrl+Z")
    assert keeper.value == PACK


def test_a_newer_pack_keeps_private_notes_and_a_sent_one_has_none(keeper, tmp_path):
    keeper.start_with(PACK.but(villains=[PACK.villains[0].but(private_notes="Her father")]))
    save(mailed := tmp_path / "mailed.json", newer := PACK.but(pack_version="2"))
    keeper.drop(mailed)
    keeper.click("Replace")
    assert (keeper.saved.pack_version, keeper.saved.villains[0].private_notes) == (
        "2",
        "Her father",
    )
    keeper.will_pick(sent := tmp_path / "sent.json")
    keeper.pick("Save a copy to send")
    keeper.click("A GM: with the villains")
    assert load(sent) == newer
    keeper.pick("Save a copy to send")
    keeper.press("Return")
    assert load(sent) == newer.but(villains=())
    keeper.drop(sent)
    assert "is installed already" in keeper.words
    assert keeper.saved.villains[0].private_notes == "Her father"


def test_no_route_lets_a_copy_displace_an_installed_pack(keeper, tmp_path):
    keeper.start(path := keeper.keep(PACK))
    export([PACK], PrintOptions(), tmp_path / "pack.pdf", overwrite=False)
    keeper.drop(tmp_path / "pack.pdf")
    keeper.will_pick(tmp_path / "a.json")
    keeper.pick("Save As")
    keeper.click("Install")
    assert list(path.parent.iterdir()) == [path]
    keeper.click_in_library(keeper.keep(PACK))
    keeper.click("Make it a separate pack")
    assert [each.name for each in keeper.window.session.packs.in_use()] == [
        "Harbour",
        "Harbour (copy)",
    ]


def test_a_play_effect_starts_as_strong_as_the_core_entry_that_it_is_like(keeper):
    keeper.start_with(PACK).choose("In play", "Regenerate")
    assert keeper.value.powers[0].play_effect == core().powers["regenerate"].play_effect
    assert "Gives ranks of Regenerate: 1 a rank" in keeper.words
