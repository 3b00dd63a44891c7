import pytest

from keeper.brightline.build.building import add_edge, add_power, choose_archetype, from_archetype
from keeper.brightline.build.sheet import sheet_of
from tests.makers import archetype_hero, dana_holt, make_edge, make_hero

# What the powers and Edges cost, then the powers, then the Edges.
ARCHETYPES = {
    "brick": (
        41,
        "Protection 6, Leap 6, Immunity 5, Regenerate 5, Burrow 4, Senses 2",
        "Interpose 1, Heavy Hitter 3, Takedown 2, Hard to Kill 1, Second Wind 1, Iron Will 1, "
        "Streetwise 1, Benefactor 2, Danger Sense 1",
    ),
    "speedster": (
        33,
        "Speed 10, Quickness 5, Leap 4, Senses 2, Feature 2",
        "Tough as Nails 2, Quick Off the Mark 2, Fast Draw 1, Strike First 1, Takedown 2, Trip 1, "
        "Second Wind 1",
    ),
    "blaster": (
        51,
        "Blast 10 Arc, Snare 10 Arc, Flight 4, Protection 4, Immunity 5, Senses 3, Comprehend 2, "
        "Feature 2",
        "Sure Aim 1, Cover Fire 1, Danger Sense 1, Camera Ready 1",
    ),
    "mentalist": (
        52,
        "Illusion 8 Mind, Drain 10 Ranged Mind, Mind Read 8 Mind, Mind Link 3, Protection 6, "
        "Comprehend 2, Remote Sight 3, Senses 2, Immunity 4",
        "Iron Will 1, Inspiring 2, Danger Sense 1, Well Connected 1",
    ),
    "gadgeteer": (
        43,
        "Blast 7 Gadget Gauntlets, Snare 7 Gadget Gauntlets, Move Object 6 Gadget Gauntlets, "
        "Flight 4 Gadget, Protection 6 Gadget, Remote Sight 3 Gadget, Senses 4 Gadget, "
        "Comprehend 2 Gadget, Variable 1 Gadget, Feature 4",
        "Inventor 1, Equipment 3, Hideout 2, Know-It-All 1, Fast Draw 1, Benefactor 2",
    ),
    "martial-artist": (
        30,
        "Weaken 4, Leap 3, Senses 2, Wall-Crawl 1, Regenerate 3",
        "Tough as Nails 2, Takedown 2, Trip 1, Disarm 1, Feint 1, Grab Hold 1, Strike First 1, "
        "Second Wind 1, Danger Sense 1, Quick Off the Mark 2, Interpose 1, Hard to Kill 1, "
        "Iron Will 1, Teamwork 1",
    ),
    "shapeshifter": (
        43,
        "Morph 3, Elongate 6, Insubstantial 1, Shrink 4, Regenerate 3, Senses 2",
        "Silver Tongue 1, Streetwise 1, Danger Sense 1, Off-Line Network 1",
    ),
    "mystic": (
        45,
        "Blast 10 Arcana, Illusion 8 Arcana, Teleport 6 Arcana, Healing 5 Arcana, Protection 5, "
        "Senses 3, Comprehend 2, Remote Sight 2, Immunity 3",
        "Lucky 1, Iron Will 1, Know-It-All 1",
    ),
    "flyer": (
        42,
        "Flight 10, Protection 4, Senses 2, Move Object 6",
        "Slippery 2, Strike First 1, Danger Sense 1",
    ),
    "leader": (
        34,
        "Affliction 6 Ranged, Protection 4, Mind Link 3",
        "Born Leader 1, Inspiring 3, Teamwork 3, Charter 1, Camera Ready 2, Well Connected 1, "
        "Benefactor 2, Interpose 1, Iron Will 1",
    ),
}


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_an_archetype_brings_the_rulebooks_powers_and_edges(archetype):
    sheet = sheet_of(choose_archetype(make_hero(), archetype))
    powers = ", ".join(
        " ".join(f"{line.built.name} {line.built.rank} {line.modifier_names} {line.suite}".split())
        for line in sheet.powers
    )
    edges = ", ".join(f"{line.rule.name} {line.edge.rank}" for line in sheet.edges)
    assert (sheet.ledger.spent, powers, edges) == ARCHETYPES[archetype]


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_suggested_build_spends_exactly_150_points_inside_every_cap(archetype):
    sheet = sheet_of(archetype_hero(archetype))
    assert (sheet.ledger.spent, sheet.problems, sheet.advice) == (150, (), ())


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_suggested_build_is_good_in_a_fight(archetype):
    sheet = sheet_of(archetype_hero(archetype))
    assert [cap.value for cap in sheet.caps.pairs.values()] == [20, 20, 20]
    assert max(each.bonus.value + each.rank.value for each in sheet.attacks if each.bonus) == 20


def test_a_brick_has_109_points_left_before_the_suggested_build():
    sheet = sheet_of(choose_archetype(make_hero(), "brick"))
    assert (sheet.archetype, sheet.ledger.left) == ("Brick", 109)


@pytest.mark.parametrize(("scale", "left"), [(6, -60), (11, 15), (14, 60)])
def test_at_another_scale_the_difference_is_left_or_over(scale, left):
    sheet = sheet_of(dana_holt().but(scale=scale))
    assert (sheet.ledger.left, bool(sheet.problems)) == (left, left < 0)


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_new_archetype_and_its_build_leave_nothing_of_the_old(archetype):
    assert from_archetype(archetype_hero("brick"), archetype) == archetype_hero(archetype)


def test_swapping_keeps_the_ranks_and_whatever_the_player_added():
    hero = add_edge(add_power(dana_holt(), "swim"), "tracker")
    swapped = choose_archetype(hero, "flyer")
    powers = [power.power for power in swapped.powers]
    assert powers == ["flight", "protection", "senses", "move-object", "swim"]
    edges = [edge.edge for edge in swapped.edges]
    assert edges == ["slippery", "strike-first", "danger-sense", "tracker"]
    assert swapped.abilities == hero.abilities


@pytest.mark.parametrize(("own", "kept"), [(1, 1), (4, 4)])
def test_an_edge_that_both_have_is_taken_once_as_the_player_built_it(own, kept):
    hero = choose_archetype(make_hero(edges=[make_edge("slippery", own)]), "flyer")
    assert [edge.rank for edge in hero.edges if edge.edge == "slippery"] == [kept]


def test_choosing_the_same_archetype_again_keeps_the_players_tuning():
    tuned = dana_holt().but(powers=dana_holt().powers[1:])
    assert choose_archetype(tuned, "brick") == tuned
