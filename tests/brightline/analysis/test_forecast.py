import json
from collections import Counter, deque
from functools import cache
from itertools import product
from math import sqrt

import pytest

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.verdicts import verdict_for
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import HouseRules, scene_of
from keeper.storage.files import load, save
from tests.makers import dana_holt, dummy, having, make_power
from tests.playing import after, fairness_of, with_these

HALCYON, ACOLYTE = bestiary()["halcyon"], bestiary()["second-dawn-acolyte"]


def forecast_of(encounter, fights=4_000, tactics="spread", rules=None):
    made = Forecast(scene_of(encounter, rules), tactics)
    deque(made.playing(fights), maxlen=0)
    return made


def brute(name="Brute", bonus=8, rank=8, **fields):
    defences = dict.fromkeys(("evade", "guard", "vigor", "durability", "nerve"), 6)
    return dummy(
        name, defences=defences, attacks=[{"name": "Fist", "bonus": bonus, "rank": rank}], **fields
    )


def solved_duel(hero, villain, shine):
    """The hero's exact chance when they go first, from the rulebook and none of Keeper's code.

    Each side is its bonus to hit, its rank, its Guard and its Durability.
    """

    def blow(attacker, target, dinged, shine):
        """The chance of each pair: what lands, and whether Shine is spent."""
        found = Counter()
        for hit, resist in product(range(1, 21), repeat=2):
            lands = hit == 20 or (hit > 1 and hit + attacker[0] >= 10 + target[2])
            needed = 15 + attacker[1] + 5 * (hit == 20) - target[3] + dinged
            again = lands and shine and needed - resist >= 15
            for face in range(11, 21) if again else [resist]:
                short = needed - face if lands else 0
                result = "down" if short >= 15 else "dinged" if short > 0 else "none"
                found[result, bool(again)] += 1 / (4000 if again else 400)
        return found

    blow = cache(blow)

    @cache
    def wins(mine, theirs, shine, rounds):
        chance = 0
        for (result, _), first in blow(hero, villain, theirs, 0).items() if rounds else ():
            if result == "down":
                chance += first
                continue
            for (back, spent), second in blow(villain, hero, mine, shine).items():
                if back != "down":
                    after = mine + (back == "dinged"), theirs + (result == "dinged"), shine - spent
                    chance += first * second * wins(*after, rounds - 1)
        return chance

    return wins(0, 0, shine, 30)


@pytest.mark.parametrize(("shine", "rank"), [(0, 8), (1, 8), (3, 14)])
def test_a_duel_comes_out_as_it_does_when_solved_exactly(shine, rank):
    hero = having(abilities={"combat": 7, "might": 9, "grit": 5}, status={"shine": shine})
    duel = after(with_these(hero, brute(rank=rank)), "initiative", faces={1: 20, 2: 1})
    exact = solved_duel((7, 9, 7, 5), (8, rank, 6, 6), shine)
    assert forecast_of(duel, 20_000).heroes_win == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(("limits", "chance_of_losing"), [([], 0), (["backlash"], 0.05)])
def test_backlash_can_lose_a_fight_against_someone_with_no_attacks(limits, chance_of_losing):
    """The Blast misses only on a 1, and puts Down whoever it hits."""
    blast = make_power("blast", 20, limits=limits)
    hero = having(blast, abilities={"aim": 20, "grit": -5}, status={"shine": 0, "dinged": 9})
    duel = with_these(hero, dummy(role="mook", attacks=[]))
    duel = after(duel, "initiative", faces={1: 20, 2: 1})

    assert forecast_of(duel, 10_000).villains_win == pytest.approx(chance_of_losing, abs=0.007)


@pytest.mark.parametrize("villains_bonus", [-1, 0, 1])
def test_initiative_ties_are_broken_as_in_a_fight(villains_bonus):
    """Each misses only on a 1, and puts the other Down with any hit."""
    hero = having(abilities={"combat": 20, "might": 20})
    fist = {"name": "Fist", "bonus": 40, "rank": 40}
    duel = with_these(hero, dummy(role="mook", initiative=villains_bonus, attacks=[fist]))
    hero_first = sum(
        after(duel, "initiative", faces={1: heros, 2: villains}).turn == 1
        for heros, villains in product(range(1, 21), repeat=2)
    )
    first_wins = 0.95 / (1 - 0.05**2)
    exact = (hero_first * first_wins + (400 - hero_first) * (1 - first_wins)) / 400

    assert forecast_of(duel, 20_000).heroes_win == pytest.approx(exact, abs=0.012)


def test_before_initiative_everyone_is_fresh_and_after_it_they_are_not():
    encounter = with_these(
        dana_holt(status={"conditions": ["down"]}), ACOLYTE, dummy(role="bystander")
    )
    fresh = forecast_of(encounter, 200)
    assert (fresh.verdict, [each.name for each, _ in fresh.down]) == (
        "walkover",
        ["Dana Holt", ACOLYTE.name],
    )
    assert (
        forecast_of(after(encounter, "initiative", faces={1: 1, 2: 2, 3: 20}), 200).villains_win
        == 1
    )


def test_those_who_cannot_hurt_each_other_are_undecided_after_30_rounds():
    made = forecast_of(with_these(having(), dummy(insubstantial=True, attacks=[])), 20)
    assert (made.undecided, made.mean_rounds) == (1, 30)


def test_the_reeling_option_shortens_fights():
    encounter = with_these(dana_holt(), HALCYON)
    assert (
        forecast_of(encounter, rules=HouseRules(True)).mean_rounds
        < forecast_of(encounter).mean_rounds - 0.1
    )


def test_a_crowd_gets_fewer_fights_and_says_so(monkeypatch):
    monkeypatch.setattr("keeper.brightline.analysis.forecast.forecast.MOST_WORK", 50_000)
    made = forecast_of(lineup.join(with_these(dana_holt()), ACOLYTE, 199), None)
    assert made.fights < 1_000
    assert made.margin >= 98 / sqrt(made.fights)


def test_like_combatants_share_a_row_of_the_exact_table():
    encounter = lineup.join(with_these(dana_holt()), ACOLYTE, 4).changing_status(
        5, lambda s: s.gaining("prone")
    )
    assert [each.name for each in fairness_of(scene_of(encounter)).villains] == [
        "Second Dawn Acolyte × 3",
        "Second Dawn Acolyte 4",
    ]


def test_the_command(command, tmp_path):
    save(path := tmp_path / "e.json", with_these(dana_holt(), HALCYON))
    first, again, other = (
        command("forecast", path, "--json", "--fights", "300", "--seed", n) for n in "112"
    )
    facts = json.loads(first[1])
    assert (first[0], first == again, first == other, facts["fights"]) == (0, True, False, 300)
    assert facts["heroes_win"] + facts["villains_win"] + facts["undecided"] == pytest.approx(1)
    assert (facts["margin"], facts["verdict"]) == (
        0.06,
        verdict_for(facts["heroes_win"], facts["undecided"]),
    )
    assert (facts["tactics"], 0 < facts["careless_heroes_win"] < 1) == ("sensible", True)
    assert facts["down"] == {"Dana Holt": facts["villains_win"], "Halcyon": facts["heroes_win"]}
    assert "good to ±6%" in command("forecast", path, "--fights", "300", "--tactics", "focus")[1]
    save(lonely := tmp_path / "lonely.json", with_these(dana_holt()))
    save(hero := tmp_path / "hero.json", dana_holt())
    assert [
        command("forecast", *each)[0] for each in ([lonely], [hero], [path, "--fights", "0"])
    ] == [2, 2, 2]


@pytest.mark.parametrize("role", ["bruiser", "blaster", "controller", "skirmisher", "boss", "mook"])
def test_a_new_villain_is_in_line_with_the_rulebooks_twenty(role, command, tmp_path):
    def weight(block):
        attack = block.attacks[0]
        return (
            sum(value for _, value in block.defences) + attack.bonus + attack.rank
        ) / block.scale

    weights = [weight(each) for each in bestiary().values()]
    for scale in (6, 10, 14):
        path = tmp_path / f"{scale}.json"
        assert (
            command(
                "new",
                "--villain",
                role,
                "--scale",
                str(scale),
                "--name",
                "X",
                "-o",
                path,
            )[0]
            == 0
        )
        made = load(path)
        assert (made.scale, made.role == "mook") == (scale, role == "mook")
        assert min(weights) <= weight(made) <= max(weights)
