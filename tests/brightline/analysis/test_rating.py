import pytest

from keeper.brightline.analysis.rating import archetype_ratings, rating_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.rating import change_text, figures_text, rating_text, standing_text
from tests.makers import archetype_hero, dana_holt, make_edge, make_hero, make_power

BYSTANDER = archetype_hero("flyer").but(powers=(), edges=(), abilities={"grit": 10})


def rated(hero):
    return rating_of(sheet_of(hero))


@pytest.mark.parametrize(
    ("kind", "bought"),
    [
        ("healing", {"powers": [make_power("healing", 6)]}),
        ("helpers", {"powers": [make_power("summon", 8)]}),
        ("area", {"powers": [make_power("blast", 8, boosts=["area"])]}),
        ("set-up", {"powers": [make_power("snare", 12)]}),
        ("interpose", {"edges": [make_edge("interpose")]}),
        ("rally", {"edges": [make_edge("born-leader")]}),
        ("aid", {"edges": [make_edge("teamwork", 3)]}),
        ("aid", {"edges": [make_edge("inspiring", 5)]}),
    ],
)
def test_each_way_of_helping_raises_the_score(kind, bought):
    before, after = rated(BYSTANDER), rated(BYSTANDER.but(**bought))
    assert (list(before.help), list(after.help)) == ([], [kind])
    assert after.score > before.score


@pytest.mark.parametrize(
    "bought",
    [
        {"powers": [make_power("regenerate", 2)]},
        {"edges": [make_edge("second-wind")]},
        {"edges": [make_edge("heavy-hitter", 3)]},
    ],
)
def test_recovery_and_a_good_trade_raise_the_score(bought):
    hero = archetype_hero("flyer").but(powers=(), edges=())
    assert rated(hero.but(**bought)).score > rated(hero).score


def test_homebrew_counts_by_what_it_does():
    edge = {"id": "shield", "name": "Shield", "play_effect": {"does": "interpose"}}
    pack = Pack(id="ours", name="Ours", edges=[edge])
    brewed = BYSTANDER.but(homebrew=[pack], edges=[make_edge(pack.ref(pack.edges[0]))])
    assert rated(brewed) == rated(BYSTANDER.but(edges=[make_edge("interpose")]))


def test_help_that_takes_a_turn_counts_only_if_it_beats_attacking():
    assert "aid" not in rated(archetype_hero("brick").but(edges=[make_edge("teamwork")])).help


def test_the_leader_is_not_last():
    ratings = archetype_ratings(10)
    assert list(ratings)[-1] != "Leader"
    assert ratings["Leader"].score > ratings["Mentalist"].score / 2


def test_the_words_are_a_players():
    leader, dana = rated(archetype_hero("leader")), rated(dana_holt())
    assert standing_text(leader, 10) == "You pull your weight in a team."
    assert "You help your allies by" in rating_text(leader, 10)
    assert rating_text(dana, 10).endswith("Mind attacks are your weak spot.")
    assert change_text(dana, dana) == "A fight goes much the same."
    healer = rated(BYSTANDER.but(powers=[make_power("healing", 6)]))
    assert change_text(rated(BYSTANDER), healer) == "You do more for your allies."


@pytest.mark.parametrize("scale", [1, 20])
def test_a_blank_hero_is_described_and_no_villain_is_named(scale):
    rating = rated(make_hero(scale=scale))
    words = standing_text(rating, scale) + rating_text(rating, scale) + figures_text(rating)
    assert "A villain falls in" in words
    assert not [each.name for each in bestiary().values() if each.name in words]
