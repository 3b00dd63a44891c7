import pytest

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.text.descriptions import power_text
from tests.makers import arclight, dana_holt, make_edge, make_power, make_sheet


def numbers_of(sheet):
    """Every number that isn't 0."""
    totals = sheet.abilities | sheet.defences | sheet.skills | {"initiative": sheet.initiative}
    return {trait: total.value for trait, total in totals.items() if total.value}


def attack_of(power, *, edges=(), **fields):
    skills = {"brawling": 3, "marksmanship": 7}
    chosen = make_power(power, 10, **fields)
    return make_sheet(skill_ranks=skills, powers=[chosen], edges=edges).powers[0].attack


def test_a_hero_built_from_nothing_has_every_number_at_0():
    assert numbers_of(make_sheet()) == {}


def test_dana_holt_has_the_rulebooks_numbers():
    sheet = sheet_of(dana_holt())
    expected = {"might": 12, "grit": 8, "agility": 2, "evade": 6, "guard": 6, "durability": 14}
    assert numbers_of(sheet).items() >= expected.items()
    assert sheet.defences["evade"].working == "Agility 2 + ranks 4"
    assert sheet.attacks[0].text == "+8 against Guard · Durability DC 27"
    assert power_text(sheet.powers[0]).startswith("Rank 6 · 6 points")


def test_arclights_numbers_are_as_documented():
    sheet = sheet_of(arclight())
    defences = {defence: total.value for defence, total in sheet.defences.items()}
    assert defences == {"evade": 6, "guard": 5, "vigor": 5, "durability": 5, "nerve": 0}
    assert (sheet.initiative.value, sheet.skills["athletics"].value) == (4, 0)
    assert [attack.name for attack in sheet.attacks] == ["Strike", "Hurl", "Blast", "Magnet"]


def test_skills_and_defences_are_their_ability_plus_the_ranks_bought():
    sheet = make_sheet(abilities={"sense": -1}, defence_ranks={"nerve": 6}, skill_ranks={"read": 3})
    assert numbers_of(sheet) == {"sense": -1, "nerve": 5, "read": 2, "notice": -1}


@pytest.mark.parametrize(
    ("power", "expected"),
    [
        ("protection", {"durability": 4}),
        ("grow", {"durability": 4, "evade": -2}),
        ("shrink", {"evade": 4, "guard": 4, "stealth": 4}),
        ("quickness", {"initiative": 8}),
        ("flight", {}),
    ],
)
def test_a_power_at_rank_4_adds_to_its_numbers_only_while_active(power, expected):
    assert numbers_of(make_sheet(powers=[make_power(power, 4)])) == expected
    assert numbers_of(make_sheet(powers=[make_power(power, 4, active=False)])) == {}


@pytest.mark.parametrize(
    ("edge", "expected"),
    [
        ("tough-as-nails", {"durability": 3}),
        ("slippery", {"evade": 3}),
        ("brawlers-guard", {"guard": 3}),
        ("quick-off-the-mark", {"initiative": 12}),
        ("close-quarters", {}),
    ],
)
def test_an_edge_at_rank_3_adds_to_its_number(edge, expected):
    assert numbers_of(make_sheet(edges=[make_edge(edge, 3)])) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("grit", {"grit": 3, "vigor": 3, "durability": 3}),
        ("nerve", {"nerve": 3}),
        ("tech", {"tech": 3}),
        (None, {}),
    ],
)
def test_enhance_adds_to_what_it_names_and_to_whatever_is_built_on_that(target, expected):
    sheet = make_sheet(powers=[make_power("enhance", 3, target=target)])
    assert (numbers_of(sheet), sheet.ledger.spent) == (expected, 3)
    assert bool(sheet.advice) == (target is None)


def test_a_sustained_power_has_a_switch_and_a_permanent_one_only_with_some_limits():
    sheet = make_sheet(powers=[make_power(ref) for ref in make_sheet().catalog.powers])
    assert all(each.has_switch for each in sheet.built if each.rule.duration == "sustained")
    limits = ([], ["gadget"], ["tiring"], ["activation"], ["always-on", "gadget"])
    sheet = make_sheet(powers=[make_power("protection", limits=each) for each in limits])
    assert [each.has_switch for each in sheet.built] == [False, True, True, True, False]


def test_initiative_is_agility_twice_quickness_and_4_a_rank_of_quick_off_the_mark():
    sheet = make_sheet(
        abilities={"agility": 3},
        powers=[make_power("quickness", 5)],
        edges=[make_edge("quick-off-the-mark", 2)],
    )
    assert sheet.initiative.value == 21


def test_only_the_active_member_of_a_suite_adds_anything():
    suite = [make_power("protection", 6, suite="Form"), make_power("shrink", 4, suite="Form")]
    assert numbers_of(make_sheet(powers=suite)) == {"durability": 6}


def test_two_active_members_are_a_problem_and_do_not_both_count():
    sheet = make_sheet(powers=[make_power("protection", 6, suite="Form", active=True)] * 2)
    assert (numbers_of(sheet), len(sheet.problems)) == ({"durability": 6}, 1)


def test_a_fading_power_works_at_its_faded_rank():
    shield = make_power("protection", 6, limits=["fading"], faded=2)
    assert numbers_of(make_sheet(powers=[shield])) == {"durability": 4}
    assert attack_of("blast", limits=["fading"], faded=3).dc.value == 22


def test_only_the_durability_from_protection_can_be_pierced():
    sheet = make_sheet(
        abilities={"grit": 1},
        powers=[make_power("protection", 6), make_power("grow", 3)],
        edges=[make_edge("tough-as-nails", 2)],
    )
    assert (sheet.defences["durability"].value, sheet.numbers.pierceable) == (12, 6)


def test_strike_and_hurl_are_kinetic_hits_at_the_rank_of_might():
    sheet = make_sheet(abilities={"might": 5, "combat": 2, "aim": 4})
    assert [(attack.text, attack.effect.harm) for attack in sheet.attacks] == [
        ("+2 against Guard · Durability DC 20", "kinetic"),
        ("+4 against Evade · Durability DC 20", "kinetic"),
    ]


@pytest.mark.parametrize(
    ("power", "fields", "text"),
    [
        ("blast", {}, "+7 against Evade · Durability DC 25"),
        ("blast", {"limits": ["touch"]}, "+3 against Guard · Durability DC 25"),
        ("blast", {"boosts": ["sure-shot"]}, "+9 against Evade · Durability DC 25"),
        ("blast", {"limits": ["wild"]}, "+5 against Evade · Durability DC 25"),
        ("blast", {"boosts": ["area"]}, "No roll to hit · Durability DC 25"),
        ("blast", {"boosts": ["perception"]}, "No roll to hit · Durability DC 25"),
        ("affliction", {}, "+3 against Guard · Vigor DC 20"),
        ("drain", {"boosts": ["ranged"]}, "+7 against Evade · Nerve DC 20"),
        ("snare", {}, "+7 against Evade · Evade DC 20"),
        ("illusion", {}, "No roll to hit · Nerve DC 20"),
    ],
)
def test_an_attack_at_rank_10_has_its_roll_and_its_dc(power, fields, text):
    assert attack_of(power, **fields).text == text


def test_close_quarters_counts_only_up_close():
    edges = [make_edge("close-quarters", 2)]
    assert [attack.bonus.value for attack in make_sheet(edges=edges).attacks] == [2, 0]
    assert attack_of("blast", edges=edges).bonus.value == 7
    assert attack_of("blast", edges=edges, limits=["touch"]).bonus.value == 5


def test_an_attack_carries_what_its_boosts_and_limits_do():
    attack = attack_of("blast", boosts=["flurry", "piercing"], limits=["unreliable"])
    assert (attack.flurry, attack.piercing, attack.fails_on, attack.targets) == (2, True, 10, 1)
    assert attack_of("blast", boosts=["area"]).targets == 6
