from collections import Counter
from random import Random

import pytest

from keeper.brightline.analysis.forecast.fights import HEROES, VILLAINS, Fights, starting_scene
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tactician.sensible import Sensible
from keeper.brightline.analysis.forecast.tactician.simple import Simple
from keeper.brightline.analysis.forecast.tactician.turns import Player
from keeper.brightline.analysis.forecast.watching import WatchedFight
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.events import Attacked
from keeper.brightline.play.playthrough import play_through, with_every_die
from keeper.brightline.play.scene import scene_of
from tests.brightline.analysis.test_forecast_parity import (
    FIGHTS,
    IS_LONG,
    MOOKS,
    blast,
    boss,
    brute,
    party,
    shooter,
)
from tests.makers import dummy, having, make_power, with_faces
from tests.playing import after, finished, with_these


def under_way(*characters, **conditions):
    """A fight in which they act in the order given. `of_2` has key 2's conditions."""
    faces = {key: 20 if key == 1 else 1 for key in range(1, len(characters) + 1)}
    encounter = after(with_these(*characters), "initiative", faces=faces)
    for name, gained in conditions.items():
        encounter = encounter.changing_status(int(name[3:]), lambda s, g=gained: s.gaining(*g))
    return scene_of(encounter)


def turn_of(scene, key=1, seed=0):
    """The actions of a whole turn, with every die showing 10."""
    player, actions = Player(scene, Random(seed)), []
    while action := player.next_action(scene, key):
        actions.append(action)
        scene = with_every_die(10, scene, action).after
    return actions


def attack_name(scene, key=1):
    return scene.get(key).attacks[turn_of(scene, key)[-1].attack].name


def test_an_area_attack_is_weighed_by_all_that_it_catches():
    burst = {"name": "Burst", "reach": "no-roll", "rank": 8, "targets": 6}
    villain = brute("V", 12, 12, [burst])
    crowd = [shooter(name=f"H{n}") for n in range(6)]
    assert attack_name(under_way(villain, crowd[0])) == "Fist"
    assert attack_name(under_way(villain, *crowd)) == "Burst"


@pytest.mark.parametrize(("rank", "chosen"), [(8, "Fist"), (15, "Slam")])
def test_a_limited_attack_waits_until_it_is_clearly_better(rank, chosen):
    slam = {"name": "Slam", "bonus": 9, "rank": rank, "uses": 1}
    assert attack_name(under_way(brute("V", 8, 8, [slam]), shooter())) == chosen


def test_a_snare_sets_up_a_foe_who_is_hard_to_hit_and_is_not_repeated():
    slippery = brute("V", 10, 10).but(defences={"evade": 14, "guard": 14, "durability": 12})
    team = [shooter(blast(), make_power("snare", 16)), shooter(blast(), name="Bo"), slippery]
    assert attack_name(under_way(*team)) == "Snare"
    assert attack_name(under_way(*team, of_3=["immobile", "defenceless"])) == "Blast"


def test_heroes_gang_up_and_villains_spread_among_those_whom_they_can_hurt():
    scene = under_way(shooter(blast()), brute("A"), brute("B"), of_3=["dinged"] * 3)
    assert {turn_of(scene, seed=seed)[-1].targets for seed in range(5)} == {(3,)}
    ghost = shooter(make_power("insubstantial", 4), name="Ghost")
    scene = under_way(brute(), shooter(), shooter(name="Bo"), ghost, of_2=["dinged"] * 5)
    chosen = Counter(turn_of(scene, seed=seed)[-1].targets for seed in range(60))
    assert set(chosen) == {(2,), (3,)}
    assert min(chosen.values()) > 18


@pytest.mark.parametrize(("condition", "kind"), [("down", "heal"), ("entranced", "shake-ally")])
def test_an_ally_is_brought_back(condition, kind):
    healer = shooter(blast(6), make_power("healing", 6))
    scene = under_way(healer, shooter(blast(), name="Bo"), brute(), of_2=[condition])
    assert [(each.kind, each.targets) for each in turn_of(scene)] == [(kind, (2,))]


def test_a_helper_is_summoned_once():
    scene = under_way(shooter(blast(4), make_power("summon", 10)), brute())
    (summon,) = turn_of(scene)
    joined = with_every_die(10, scene, summon).after
    assert len(joined.fighters) == 3
    assert [each.kind for each in turn_of(joined)] == ["attack"]


def test_someone_with_nothing_better_to_do_helps():
    helper = having(edges=["teamwork"], name="Aide")
    hard = brute().but(defences={"evade": 14, "guard": 14, "durability": 10})
    (action,) = turn_of(under_way(helper, shooter(blast(12)), hard))
    assert (action.kind, action.targets) == ("use-effect", (2,))


@pytest.mark.parametrize(("guard", "durability", "traded"), [(0, 16, [3]), (16, 0, [])])
def test_heavy_hitter_is_traded_against_a_foe_who_is_easy_to_hit(guard, durability, traded):
    foe = brute().but(defences={"evade": guard, "guard": guard, "durability": durability})
    (action,) = turn_of(under_way(*party("brick"), foe))
    assert [each.amount for each in action.options.edges] == traded


def test_getting_up_leaves_the_attack_and_a_power_comes_back_on_when_it_pays():
    scene = under_way(shooter(blast()), brute(), of_1=["prone"])
    assert [each.kind for each in turn_of(scene)] == ["get-up", "attack"]
    off = [make_power(ref, 8).but(active=False) for ref in ("flight", "shrink")]
    first = turn_of(under_way(shooter(blast(4), *off), brute(rank=12)))[0]
    assert (first.kind, first.power) == ("switch-on", 2)


def taken(scene, action, faces):
    result = with_faces(play_through(scene, action), faces)
    player = Player(scene, Random(0))
    return [each.kind for each in result.questions if player.takes(scene, each, result.events)]


def test_the_sturdy_interpose_for_the_frail_and_not_the_other_way_round():
    frail = having(blast(), edges=["interpose"], abilities={"aim": 10})
    scene = under_way(brute(), frail, *party("brick"))
    assert taken(scene, MakeAttack(actor=1, attack=0, targets=(2,)), [19, 20]) == ["interpose"]
    assert taken(scene, MakeAttack(actor=1, attack=0, targets=(3,)), [19, 20]) == []


@pytest.mark.parametrize(("face", "spent"), [(1, ["shine-reroll"]), (15, [])])
def test_shine_is_kept_for_a_failure_that_matters(face, spent):
    scene = under_way(brute(rank=10), shooter(blast()))
    assert taken(scene, MakeAttack(actor=1, attack=0, targets=(2,)), [19, face]) == spent


def test_the_entranced_are_out_only_when_nobody_is_left_to_shake_them():
    def ending(*characters, tactics="sensible", **conditions):
        scene = finished(starting_scene(under_way(*characters, **conditions)))
        return finished(Fights(scene, States(scene), tactics, 0).fight())

    assert ending(shooter(), brute(), of_1=["entranced"]) == (VILLAINS, 0, (True, False))
    team = (shooter(), shooter(name="Bo"), dummy(role="mook"))
    conditions = {"of_2": ["entranced"], "of_3": ["down"]}
    assert ending(*team, **conditions).out == (False, False, True)
    assert ending(*team, tactics="spread", **conditions).out == (False, True, True)


@pytest.mark.parametrize(("tactics", "is_played"), [("sensible", True), ("spread", False)])
def test_a_bosss_uses_run_out_and_its_moments_and_helpers_come_if_sensible(tactics, is_played):
    scene = finished(starting_scene(scene_of(with_these(*party("brick"), boss(), MOOKS[0]))))
    fight = WatchedFight(scene, States(scene), tactics, Random(2))
    finished(fight.playing())
    made = Counter(each.attack.name for each in fight.events if isinstance(each, Attacked))
    assert made["Slam"] == 1
    assert (made["Lash"] > 0, len(fight.scene.fighters) > 3) == (is_played, is_played)


def test_a_seed_gives_the_same_fights_whatever_the_tables_already_hold():
    scene = finished(starting_scene(scene_of(with_these(*FIGHTS["second dawn"]()))))
    states = States(scene)

    def endings():
        fights = Fights(scene, states, "sensible", 7)
        return [finished(fights.fight()) for _ in range(20)]

    assert endings() == endings()


class OneSideSpreads(Sensible):
    def __init__(self, scene, states, chance, side):
        super().__init__(scene, states, chance)
        self.side, self.simple = side, Simple(scene, states, "spread", chance)

    def choose(self, roster, who, left, done):
        return (self.simple if who.side == self.side else super()).choose(roster, who, left, done)

    def reroll(self, who, blow, steps, *, is_alone):
        tactician = self.simple if who.side == self.side else super()
        return tactician.reroll(who, blow, steps, is_alone=is_alone)

    def interposes(self, ally, target, blow, dc):
        return ally.side != self.side and super().interposes(ally, target, blow, dc)


def shares_won(name, spreading, count, monkeypatch):
    """Each side's share of the wins when one side, or none, plays spread."""
    monkeypatch.setattr(
        "keeper.brightline.analysis.forecast.fights.tactician_for",
        lambda scene, states, _, chance: OneSideSpreads(scene, states, chance, spreading),
    )
    scene = finished(starting_scene(scene_of(with_these(*FIGHTS[name]()))))
    fights = Fights(scene, States(scene), "sensible", 0)
    wins = Counter()
    for seed in range(count):
        fights.reseed(seed)
        wins[finished(fights.fight()).winner] += 1 / count
    return wins


@pytest.mark.parametrize("name", FIGHTS if IS_LONG else ["the yards", "healing"])
def test_each_side_does_at_least_as_well_as_with_spread(name, monkeypatch):
    count = 600 if IS_LONG else 200
    # Two standard errors of a difference between even chances.
    luck = (2 / count) ** 0.5
    sensible = shares_won(name, None, count, monkeypatch)
    for side in (HEROES, VILLAINS):
        spread = shares_won(name, side, count, monkeypatch)
        print(f"{name}, side {side}: {sensible[side]:.0%} against {spread[side]:.0%} with spread")
        assert sensible[side] >= spread[side] - luck
