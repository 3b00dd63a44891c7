import json

import pytest

from keeper.brightline.build.building import add_power, from_archetype
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.authoring import pack_problems, starter_pack, with_archetype_of
from keeper.brightline.content.homebrew import equipped, outdated_by, trimmed, updated_from
from keeper.brightline.model.catalog import core, core_pack
from keeper.brightline.model.pack import Pack
from keeper.brightline.play.rest import take_rest
from keeper.brightline.text.compare import compare_heroes
from keeper.storage.duplicating import duplicate_of
from keeper.storage.file_format import decode, encode
from keeper.storage.library import add_to
from keeper.storage.packs import Packs
from tests.makers import make_hero
from tests.pdfs import printed, says

PACK = starter_pack("Harbour")


def pilot(pack=PACK):
    return trimmed(from_archetype(equipped(make_hero(), [pack]), f"{pack.id}/harbour-pilot"))


def test_brightline_core_is_a_sound_pack_like_any_other():
    assert decode(encode(core_pack())) == core_pack()
    assert (
        pack_problems(core_pack()) == pack_problems(PACK) == pack_problems(duplicate_of(PACK)) == []
    )


def test_a_hero_carries_just_what_it_uses_and_the_rules_work():
    hero = decode(encode(pilot()))
    (carried,) = hero.homebrew
    assert [len(getattr(carried, e)) for e in ("powers", "boosts", "limits", "villains")] == [
        1,
        1,
        0,
        0,
    ]
    sheet = sheet_of(hero)
    assert (sheet.built[0].cost.points, sheet.attacks[2].text) == (
        17,
        "+12 against Evade · Nerve DC 18",
    )
    assert sheet.skills["tumbling"].working == "Agility 4 + Sea Legs 2"
    assert take_rest(hero.but(status={"dinged": 3}), "catch-your-breath").status.dinged == 1
    assert trimmed(hero.but(powers=(), edges=(), archetype=None)).homebrew == ()


def test_homebrew_never_replaces_or_passes_for_core_and_names_may_repeat():
    fakes = [
        Pack(name=name, powers=[{"name": "Blast", "cost": cost}])
        for name, cost in (("Brightline Core", 1), ("B", 5))
    ]
    hero = equipped(make_hero(), fakes)
    for ref in ("blast", "brightline-core/blast", "b/blast"):
        hero = add_power(hero, ref)
    sheet = sheet_of(hero)
    assert [(each.title, each.cost.points) for each in sheet.built] == [
        ("Blast", 2),
        ("Blast (homebrew)", 1),
        ("Blast (homebrew)", 5),
    ]
    assert sheet.catalog.powers["blast"] is core().powers["blast"]
    assert "Added Blast (homebrew) 1, +5 points" in compare_heroes(make_hero(), hero).build
    assert says(
        printed(pilot()), "Sea Fog 8 (homebrew)", "Guided (homebrew)", "Sea Legs (homebrew) 2"
    )


def test_a_changed_pack_changes_nothing_until_the_update_and_a_dropped_entry_stays():
    newer = PACK.but(powers=[PACK.powers[0].but(cost=3)], edges=(), archetypes=())
    hero = pilot()
    assert (outdated_by(hero, [PACK]), outdated_by(hero, [newer])) == ([], [newer])
    assert trimmed(equipped(hero, [newer])) == hero
    updated = updated_from(hero, [newer])
    assert "(Rank 8: 17 → 25 points)" in compare_heroes(hero, updated).build[0]
    assert (sheet_of(updated).edges[0].rule.name, outdated_by(updated, [newer])) == ("Sea Legs", [])


def test_an_archetype_takes_other_packs_entries_with_it():
    pack = with_archetype_of(Pack(name="Mine"), pilot(), "Harbour Pilot")
    assert pack_problems(pack) == []
    again = pilot(pack)
    assert [each.id for each in again.homebrew] == ["mine"]
    assert sheet_of(again).ledger.left == sheet_of(pilot()).ledger.left


def test_bad_packs_are_listed_and_affect_no_other(library):
    dangling = starter_pack("Bad").but(powers=())
    for pack in (PACK, PACK, dangling):
        add_to(library / "Packs", pack)
    (library / "Packs" / "cut.json").write_text("{")
    found = {each.path.name: each.problems for each in Packs(library).listing()}
    assert found["Harbour.json"] == ()
    assert "Harbour.json is a copy of the same pack" in found["Harbour 2.json"][0]
    assert found["Bad.json"][0].startswith(
        "Archetype “Harbour Pilot”, powers[0].power: Keeper knows no power"
    )


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({}, 0, "No problems."),
        ({"range": "personal"}, 1, "Power “Sea Fog”, range: An attack must be"),
        ({"cost": 0}, 2, "powers[0] (“Sea Fog”).cost: This can't be less than 1."),
        ({"code": "x"}, 2, "powers[0] (“Sea Fog”).code: Keeper knows no key"),
    ],
)
def test_new_writes_a_starter_and_check_names_file_entry_field_and_cause(
    command, tmp_path, change, status, message
):
    path = tmp_path / "p.json"
    assert command("new", "--pack", "My Pack", "-o", path)[0] == 0
    data = json.loads(path.read_bytes())
    assert all(
        data[each]
        for each in ("powers", "boosts", "limits", "edges", "gear", "archetypes", "villains")
    )
    data["powers"][0] |= change
    path.write_text(json.dumps(data))
    found, output, error = command("check", path)
    assert (found, f"{path}: {message}" in output + error) == (status, True)
