import pytest

from keeper.brightline.analysis.forecast.left_out import left_out
from keeper.brightline.play.scene import scene_of
from tests.makers import dummy, having, make_power
from tests.playing import with_these


def foe(actions=(), **attack):
    return dummy("Brute", attacks=[{"name": "Fist", "rank": 8} | attack], actions=actions)


def omitted(*everyone, tactics="spread"):
    return left_out(scene_of(with_these(*everyone)), tactics)


def test_what_does_nothing_in_a_fight_is_not_listed():
    powers = map(make_power, ("comprehend", "senses", "morph", "mind-read", "quickness"))
    hero = having(*powers, edges=["streetwise", "camera-ready", "inventor", "danger-sense"])
    assert omitted(hero, foe(actions=[{"name": "Flee"}])) == []


def test_what_could_change_the_fight_is_listed():
    blast = make_power("blast", boosts=["aftershock", "area", "subtle"], limits=["limited"])
    hero = having(blast, make_power("protection"), make_power("healing"), name="Ada")
    assert omitted(hero, foe(actions=[{"name": "Roar", "uses": 1}])) == [
        "Ada's Blast: Aftershock",
        "Ada's Blast: Limited",
        "Ada's Healing",
        "Brute's Roar",
    ]


@pytest.mark.parametrize(
    ("hero", "matters", "idle"),
    [
        (having(make_power("flight")), {"reach": "close"}, {"reach": "ranged"}),
        (having(make_power("nullify")), {"source": "power"}, {"source": "weapon"}),
        (having(edges=["disarm"]), {"source": "weapon"}, {"source": "natural"}),
        (having(edges=["iron-will"]), {"effect": {"harm": "mental"}}, {}),
    ],
)
def test_a_thing_is_listed_only_against_a_foe_that_it_works_on(hero, matters, idle):
    assert len(omitted(hero, foe(**matters))) == 1
    assert omitted(hero, foe(**idle)) == []


def test_what_sensible_tactics_play_is_not_listed():
    hero = having(make_power("healing"), make_power("nullify"), edges=["interpose"], name="Ada")
    boss = foe(when="reeling", actions=[{"name": "Call", "brings": {"name": "Thug"}}])
    assert omitted(hero, having(name="Bo"), boss, tactics="sensible") == ["Ada's Nullify"]


def test_help_is_listed_only_if_there_is_someone_to_help():
    hero = having(edges=["interpose"], name="Ada")
    assert omitted(hero, foe()) == []
    assert omitted(hero, having(name="Bo"), foe()) == ["Ada's Interpose"]
