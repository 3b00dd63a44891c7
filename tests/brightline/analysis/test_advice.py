import json
from datetime import date

import pytest
from hypothesis import given, settings

from keeper.brightline.analysis.advice import advice_for
from keeper.brightline.analysis.plans import plans_for
from keeper.brightline.analysis.rating import rating_of
from keeper.brightline.build.advancement import with_award
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.ready_built import add_ready_built, ready_built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.storage.file_format import decode
from keeper.storage.files import load, save
from tests.makers import archetype_hero, dana_holt, having, heroes, make_hero, make_power
from tests.pdfs import printed, says


@pytest.mark.parametrize("ref", core().archetypes)
def test_every_archetype_fits_every_scale_and_is_still_itself(ref):
    written = core().archetypes[ref]
    best = max(written.abilities, key=written.abilities.get)
    for scale in range(3, 21):
        sheet = sheet_of(hero := archetype_hero(ref, scale=scale))
        assert (sheet.problems, 0 <= sheet.ledger.left <= 1) == ((), True), scale
        assert [e.power for e in hero.powers] == [e.power for e in written.powers]
        assert [e.edge for e in hero.edges] == [e.edge for e in written.edges]
        assert hero.abilities[best] >= max(hero.abilities.values()) - 1
    assert archetype_hero(ref).abilities == written.abilities


@pytest.mark.parametrize("scale", [3, 10, 14])
def test_every_ready_built_power_is_legal_and_fits_the_caps(scale):
    hero = make_hero(scale=scale, abilities={"aim": scale, "combat": scale + 1, "grit": scale - 2})
    hero = with_award(hero, 999, "", date(2030, 1, 1))
    assert len(ready_built()) >= 60
    for ready in ready_built():
        sheet = sheet_of(add_ready_built(hero, ready))
        assert not sheet.problems, ready.name
        assert not [each for each in sheet.advice if "does nothing" in each], ready.name


def test_a_second_suit_of_power_armour_is_a_form_of_its_own():
    armour = next(each for each in ready_built() if each.name == "Power armour")
    sheet = sheet_of(add_ready_built(add_ready_built(make_hero(), armour), armour))
    assert [each.name for each in sheet.forms.values()] == ["Power armour", "Power armour 2"]


def test_the_rating_finds_the_weak_spot_and_rises_with_the_numbers():
    dana = rating_of(sheet_of(dana_holt()))
    assert dana.weak_spot == "Mind attacks"
    assert rating_of(sheet_of(make_hero())).score < dana.score
    ghost = rating_of(sheet_of(having(make_power("insubstantial", 4))))
    assert ghost.lasts["Close blows"] > rating_of(sheet_of(make_hero())).lasts["Close blows"]


@settings(max_examples=30)
@given(heroes())
def test_advice_is_legal_and_costs_what_it_says(hero):
    before = sheet_of(at_rest(hero))
    for each in advice_for(hero):
        after = sheet_of(at_rest(each.hero))
        assert len(after.problems) < max(1, len(before.problems))
        assert after.ledger.spent - before.ledger.spent == each.cost
        assert (each.hero.notes, each.hero.status) == (hero.notes, hero.status)


def test_the_gentlest_repair_undoes_the_slip():
    blaster = archetype_hero("blaster")
    slipped = blaster.but(skill_ranks=blaster.skill_ranks | {"marksmanship": 9})
    first, *rest = advice_for(slipped)
    assert (first.hero, first.cost) == (blaster, -3)
    assert all(not sheet_of(each.hero).problems for each in rest)
    assert {("trait", "marksmanship"), ("trait", "aim"), ("powers", 0)} <= sheet_of(
        slipped
    ).over_cap


def test_going_over_budget_is_mended_from_outside_the_fight_first():
    blaster = archetype_hero("blaster")
    assert (
        advice_for(blaster.but(skill_ranks=blaster.skill_ranks | {"driving": 2}))[0].gain
        == "No change in a fight"
    )


def test_the_commands(command, tmp_path):
    assert (
        command(
            "new",
            "--archetype",
            "shapeshifter",
            "--scale",
            "6",
            "--name",
            "Mo",
            "-o",
            tmp_path / "mo.json",
        )[0]
        == 0
    )
    assert (command("check", tmp_path / "mo.json")[0], load(tmp_path / "mo.json").scale) == (0, 6)
    save(path := tmp_path / "dana.json", dana_holt().but(scale=11))
    advice = json.loads(command("advise", path, "--json")[1])
    assert any("weak spot: Nerve ranks 5 → 7" in each["text"] for each in advice)
    assert (
        sheet_of(decode(json.dumps(advice[0]["hero"]).encode())).ledger.left
        == 15 - advice[0]["cost"]
    )
    assert "Every point is spent" in command("advise", tmp_path / "mo.json")[1]


def test_the_full_layout_prints_bought_ranks():
    assert says(printed(dana_holt(), layout="full"), "Evade 4 · Vigor 4 · Nerve 5")


@pytest.mark.parametrize(
    ("bonus", "duration", "is_armour"),
    [
        ({"to": "durability", "per_rank": 1, "pierceable": True}, "sustained", True),
        ({"to": "durability", "per_rank": 1}, "permanent", True),
        ({"to": "stealth", "per_rank": 1}, "permanent", False),
    ],
)
def test_protection_is_not_suggested_beside_homebrew_armour(bonus, duration, is_armour):
    hide = {"id": "hide", "name": "Hide", "bonuses": [bonus], "duration": duration}
    pack = {"id": "beasts", "name": "Beasts", "powers": [hide]}
    hero = having(
        make_power("beasts/hide", 1),
        make_power("blast", 10),
        homebrew=[pack],
        abilities={"aim": 10},
    )

    suggested = " ".join(each.text for each in plans_for(hero))

    assert ("Protection" in suggested) != is_armour, suggested
