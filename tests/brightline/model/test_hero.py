import pytest
from hypothesis import given
from pydantic import ValidationError

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.descriptions import edge_text, power_text
from tests.makers import heroes, make_hero, make_power


def test_a_new_hero_is_scale_10_with_1_shine_and_a_difficulty_of_15():
    hero = make_hero()
    assert (hero.scale, hero.status.shine, hero.difficulty) == (10, 1, 15)


@pytest.mark.parametrize(
    ("fields", "lowest", "highest"),
    [
        (lambda n: {"scale": n}, 1, 20),
        (lambda n: {"abilities": {"might": n}}, -5, 20),
        (lambda n: {"defence_ranks": {"evade": n}}, 0, 20),
        (lambda n: {"skill_ranks": {"tech": n}}, 0, 40),
        (lambda n: {"powers": [{"power": "blast", "rank": n}]}, 1, 20),
        (lambda n: {"name": "x" * n}, 1, 80),
    ],
    ids=["scale", "ability", "defence", "skill", "power", "name"],
)
def test_each_number_has_the_rulebooks_range(fields, lowest, highest):
    assert make_hero(**fields(lowest)) != make_hero(**fields(highest))
    for outside in (lowest - 1, highest + 1):
        with pytest.raises(ValidationError):
            make_hero(**fields(outside))


def test_a_suite_name_is_at_most_40_characters():
    assert len(make_power("blast", suite="x" * 40).suite) == 40
    with pytest.raises(ValidationError):
        make_power("blast", suite="x" * 41)


def test_durability_cannot_be_bought():
    with pytest.raises(ValidationError, match="defence that can be bought"):
        make_hero(defence_ranks={"durability": 1})


def test_a_name_is_as_good_as_its_id():
    assert make_hero(
        skill_ranks={"Sleight of Hand": 2},
        powers=[{"power": "Move Object", "boosts": ["Sure-Shot"]}],
        edges=[{"edge": "Brawler's Guard"}],
    ) == make_hero(
        skill_ranks={"sleight-of-hand": 2},
        powers=[{"power": "move-object", "boosts": ["sure-shot"]}],
        edges=[{"edge": "brawlers-guard"}],
    )


@pytest.mark.parametrize(
    ("fields", "nearest"),
    [
        ({"abilities": {"mihgt": 1}}, "might"),
        ({"skill_ranks": {"stelth": 1}}, "stealth"),
        ({"powers": [{"power": "blsat"}]}, "blast"),
        ({"powers": [{"power": "blast", "limits": ["tireing"]}]}, "tiring"),
        ({"edges": [{"edge": "luck"}]}, "lucky"),
        ({"archetype": "brik"}, "brick"),
        ({"status": {"conditions": ["paralized"]}}, "paralysed"),
    ],
)
def test_an_unknown_id_is_refused_with_the_nearest_known_one(fields, nearest):
    with pytest.raises(ValidationError, match=f"nearest is “{nearest}”"):
        make_hero(**fields)


@pytest.mark.parametrize(
    ("said", "active"),
    [
        ([None, None], [True, False]),
        ([None, True], [False, True]),
        ([False, False], [False, False]),
    ],
)
def test_a_suites_first_member_is_active_unless_the_file_says_otherwise(said, active):
    hero = make_hero(powers=[make_power("blast", suite="Arc", active=each) for each in said])
    assert [power.active for power in hero.powers] == active


@given(heroes())
def test_any_hero_survives_being_written_and_read(hero):
    assert Hero.model_validate_json(hero.model_dump_json()) == hero


@given(heroes())
def test_any_hero_has_a_whole_sheet_however_many_rules_it_breaks(hero):
    sheet = sheet_of(hero)
    assert all([*map(power_text, sheet.powers), *map(edge_text, sheet.edges)])
    assert all(attack.explanation for attack in sheet.attacks)
    assert all((*sheet.problems, *sheet.advice, sheet.subtitle))
    assert len(sheet.caps.five) == 5
