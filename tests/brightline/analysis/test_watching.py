import re
from random import Random

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.watching import WatchedFight
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.forecast import fight_log
from tests.makers import archetype_hero
from tests.playing import finished, with_these


def test_the_log_indents_only_what_comes_of_an_attack_and_has_no_turn_that_is_not_played():
    heroes = (archetype_hero(each, each.title()) for each in ("brick", "leader", "mystic"))
    encounter = with_these(*heroes, bestiary()["the-hollow-king"])
    forecast = Forecast(
        scene_of(lineup.join(encounter, bestiary()["scorch-flicker"], 3)), "sensible", 1
    )
    finished(forecast.playing(1))
    fight = WatchedFight(forecast.scene, forecast.states, "sensible", Random(1))
    lines = []
    for _ in range(4):
        ending = finished(fight.playing())
        lines += fight_log(fight.events, ending)

    def indents(words):
        return {each.startswith("    ") for each in lines if words in each}

    assert indents("against DC") == indents("uses Interpose") == {True}
    assert indents("uses Summon the Court") == indents(" misses ") == {False}
    assert indents("is Compelled") and not indents("chooses this turn")
    attacks = [each for each in lines if ", rolling " in each]
    assert attacks
    for line in attacks:
        total, working = re.search(r"rolling (\d+).*\((Die .*)\)", line).groups()
        terms = re.findall(r"([+−]) \D*(\d+)", f"+ {working}")
        assert sum(int(n) if sign == "+" else -int(n) for sign, n in terms) == int(total)
