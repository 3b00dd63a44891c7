"""Prone, Entranced, Dazzled, Concealment, Compelled, slow Regenerate, and other uses of Shine."""

import pytest

from keeper.brightline.analysis.forecast.left_out import left_out
from keeper.brightline.model.status import Mark
from keeper.brightline.play.actions import NextTurn, SetStatus, SwitchOff, SwitchOn
from keeper.brightline.play.compelled import turn_notice
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.events import ActionTaken, SecondAction
from keeper.brightline.play.hiding import without_the_hidden
from tests.makers import dummy, having, make_hero, make_power
from tests.playing import Table, after, offer, told, with_these

UNSEEN = "Ghost is Concealed, and Test Hero hasn't found them."


def labels(t, name):
    return [each.label for each in actions_for(t.scene, t[name].key)]


def ghost(rank=3):
    return having(make_power("concealment", rank, active=True), name="Ghost")


def test_getting_up_is_a_move_that_ends_prone(table):
    t = table(make_hero(status={"conditions": ["prone", "rattled"]}), dummy())
    assert offer(t.scene, t.hero.key, "Get up").cost == ("move",)
    t.do("Get up")
    assert list(t.hero.conditions) == ["rattled"]
    assert "Get up" not in labels(t, t.name)
    assert told(t.do("Strike", "Dummy", dice=[1]), SecondAction)


@pytest.mark.parametrize("condition", ["Down", "Immobile"])
def test_getting_up_needs_someone_who_can_move(table, condition):
    assert condition in table(make_hero(status={"conditions": ["prone", condition]})).bar("Get up")


def test_shaking_an_ally_is_a_standard_action_that_ends_entranced(table):
    t = table(make_hero(), make_hero("Ally", status={"conditions": ["entranced"]}), dummy())
    assert offer(t.scene, t.hero.key, "Shake an Entranced ally").cost == ("standard",)
    assert t.bar("Shake an Entranced ally", "Dummy") == "Dummy isn't Entranced."
    assert "Shake an Entranced ally" not in labels(t, "Dummy")
    t.do("Shake an Entranced ally", "Ally")
    assert not t["Ally"].conditions


def test_someone_dazzled_reaches_far_only_if_the_gm_allows_it(table):
    t = table(having(make_power("mind-read", 3), status={"conditions": ["dazzled"]}), dummy())
    assert not t.bar("Strike", "Dummy")
    assert "Dazzled" in t.bar("Hurl", "Dummy")
    assert "Dazzled" in t.bar("Mind Read", "Dummy")
    assert t.do("Hurl", "Dummy", dice=[1], overruled=True).events
    assert "Dazzled's limit on targets" in left_out(t.scene, "spread")


def test_concealment_counts_from_rank_2_and_not_against_area(table):
    hero = having(make_power("blast", 5, boosts=["area"]))
    assert not table(hero, ghost(1)).bar("Strike", "Ghost")
    t = table(hero, ghost(2))
    assert t.bar("Strike", "Ghost") == t.bar("Grab", "Ghost") == UNSEEN
    assert not t.bar("Blast", "Ghost")


def test_someone_concealed_is_found_by_one_searcher_until_the_power_goes_off():
    t = Table("encounter", make_hero(), ghost(3), dummy())
    t.do("Find someone Concealed", "Ghost", dice=[12])
    assert t.bar("Strike", "Ghost") == UNSEEN
    t.do("Find someone Concealed", "Ghost", dice=[13])
    assert not t.bar("Strike", "Ghost")
    assert "Find someone Concealed" not in labels(t, t.name)
    assert "Concealed" in t.bar("Grab", "Ghost", by="Dummy")
    t.act(SwitchOff(actor=t["Ghost"].key, power=0))
    t.act(SwitchOn(actor=t["Ghost"].key, power=0))
    assert t.bar("Strike", "Ghost") == UNSEEN


def test_a_squad_is_told_who_cannot_see_and_all_attack_if_the_gm_allows_it():
    t = Table("encounter", ghost(), dummy("A"), dummy("B"))
    for_both = {"by": "A", "also_by": (t["B"].key,)}
    t.do("Find someone Concealed", "Ghost", by="A", dice=[20])
    attack = t["A"].attacks[0].name
    assert t.bar(attack, "Ghost", **for_both) == "Ghost is Concealed, and B hasn't found them."
    assert len(t.do(attack, "Ghost", dice=[1, 1], overruled=True, **for_both).events) == 2


@pytest.mark.parametrize(("condition", "noted"), [("compelled", ["Compelled"]), ("controlled", [])])
def test_a_compelled_turn_has_one_action(table, condition, noted):
    t = table(make_hero(status={"conditions": [condition]}), dummy())
    assert not told(t.do("Strike", "Dummy", dice=[1]), SecondAction)
    assert [e.condition for e in told(t.do("Strike", "Dummy", dice=[1]), SecondAction)] == noted


def test_a_compelled_turn_says_who_chooses():
    t = Table("encounter", having(make_power("illusion", 10)), dummy())
    t.do("Illusion", "Dummy", dice=[1])
    (said,) = told(t.act(NextTurn()), ActionTaken)
    assert said.story == "Dummy is Compelled. Test Hero chooses this turn's one action"


def test_a_controlled_turn_with_no_known_cause_still_says_so(table):
    t = table(make_hero(status={"conditions": ["controlled"]}))
    assert turn_notice(t.scene, t.hero.key) == (
        "Test Hero is Controlled. Whoever caused it chooses everything in this turn."
    )


def test_the_players_are_not_told_that_someone_hidden_chooses():
    mark = Mark(source="whisper", effect={"harm": "mental"}, rank=1, by=2, conditions=["compelled"])
    fight = with_these(make_hero(), dummy("Lurker"))
    fight = fight.changing(2, lambda each: each.but(hidden=True))
    status = fight.get(1).status.gaining("compelled").but(marks=[mark])
    fight = after(fight, "set-status", actor=1, status=status.model_dump(mode="json"))
    fight = after(fight, "initiative", faces={1: 20, 2: 1})
    assert "Lurker chooses" in fight.model_dump_json()
    assert "Lurker" not in "".join(each.public for each in without_the_hidden(fight).log)


@pytest.mark.parametrize(("rank", "turns"), [(1, 5), (2, 4), (3, 3), (4, 2), (5, 1)])
def test_regenerate_clears_one_dinged_every_few_turns(table, rank, turns):
    t = table(having(make_power("regenerate", rank), status={"dinged": 2}), dummy())
    for turn in range(1, 2 * turns + 1):
        t.next_round()
        assert t.hero.status.dinged == 2 - turn // turns
    assert not t.hero.status.used


def test_turns_spent_unhurt_do_not_count_towards_regenerate(table):
    t = table(having(make_power("regenerate", 4), status={"dinged": 1}), dummy())
    t.next_round()
    t.act(SetStatus(actor=t.hero.key, status=t.hero.status.less_dinged(1)))
    t.next_round()
    t.give("dinged")
    t.next_round()
    assert t.hero.status.dinged == 1


@pytest.mark.parametrize(
    ("dinged", "said"), [(0, "ends Down"), (2, "clears 2 Dinged and ends Down")]
)
def test_regenerate_names_only_what_it_cleared(table, dinged, said):
    status = {"dinged": dinged, "conditions": ["down"]}
    t = table(having(make_power("regenerate", 20), status=status), dummy())
    stories = [each.story for each in t.next_round() if isinstance(each, ActionTaken)]
    assert stories == [f"Test Hero's Regenerate {said}"]


@pytest.mark.parametrize("label", ["Spend Shine on a detail", "Spend Shine on a nudge"])
def test_shine_buys_a_detail_or_a_nudge(table, label):
    t = table(make_hero(), dummy())
    t.do(label)
    assert t.hero.status.shine == 0
    assert t.bar(label) == "No Shine left"
    assert label not in labels(t, "Dummy")
