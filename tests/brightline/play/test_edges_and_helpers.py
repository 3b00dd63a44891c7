import pytest

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.status import Status
from keeper.brightline.play.actions import MakeCheck, TakeRest
from keeper.brightline.play.events import Resisted
from tests.makers import archetype_hero, dummy, having, make_power
from tests.playing import told


def total(t, name):
    return t.act(MakeCheck(actor=t[name].key, trait="notice"), 10).events[-1].roll.total.value


def test_healing_works_once_a_scene_on_each_patient(table):
    t = table(having(make_power("healing", 2)), having(name="Ally", status={"dinged": 5}))
    t.do("Healing", "Ally", option="dinged")
    assert t["Ally"].status.dinged == 3
    assert (
        t.bar("Healing", "Ally", option="dinged")
        == "Ally has had this healing already in this scene."
    )
    t.end_scene()
    assert not t.bar("Healing", "Ally", option="dinged")


def test_mind_read_takes_its_number_from_the_target(table):
    t = table(having(make_power("mind-read", 8)), dummy(defences={"nerve": 7}))
    assert t.do("Mind Read", "Dummy", dice=[9]).events[0].check.difficulty == 17


def test_a_summoned_mook_attacks_goes_down_and_leaves_with_its_power(table):
    t = table(having(make_power("summon", 4)), dummy())
    t.do("Summon")
    helper = "Test Hero's Summon"
    assert told(t.do("Strike", "Dummy", by=helper, dice=[6, 20]), Resisted)[0].hit.dc.value == 19
    t.hit(10, 20, on=helper)
    assert "down" in t[helper].conditions
    t.give("reeling")
    assert helper not in t.names


def test_clone_brings_a_copy_for_each_rank_five_points_weaker(table):
    t = table(having(make_power("clone", 2), abilities={"grit": 8}))
    t.do("Clone")
    copies = t.scene.fighters[1:]
    assert [(e.is_mook, e.defences["durability"].value) for e in copies] == [(True, 3)] * 2
    t.end_scene()
    assert t.names == ["Test Hero"]


@pytest.mark.parametrize("power", ["Barrier", "Create"])
def test_barrier_and_create_make_something_to_hit(table, power):
    t = table(having(make_power(power.lower(), 7)), dummy())
    t.do(power)
    thing = f"Test Hero's {power}"
    t.do("Club", thing, by="Dummy", dice=[15, 13])
    assert not t[thing].conditions
    t.do("Club", thing, by="Dummy", dice=[15, 12])
    assert "down" in t[thing].conditions


def test_interpose_takes_an_allys_hit_once_a_round(table):
    t = table(having(edges=["interpose"]), having(name="Ally"), dummy())
    t.do("Club", "Ally", by="Dummy", dice=[15, 1, 19], take=["Interpose"])
    assert (t.hero.status.dinged, t["Ally"].status) == (1, Status())
    again = t.do("Club", "Ally", by="Dummy", dice=[15, 20])
    assert not again.questions
    t.next_round()
    assert t.do("Club", "Ally", by="Dummy", dice=[15, 20]).questions


def test_takedown_offers_the_next_mook(table):
    t = table(having(edges=["takedown"]), dummy("One", role="mook"), dummy("Two", role="mook"))
    t.do("Strike", "One", dice=[15, 1, 15, 1], take=["attack Two"])
    assert ["down" in t[each].conditions for each in ("One", "Two")] == [True, True]


def test_inspiring_costs_shine_and_adds_to_each_allys_next_check(table):
    t = table(having(edges=[("inspiring", 2)]), having(name="A"), having(name="B"))
    t.do("Inspiring", "A", "B")
    assert [total(t, "A"), total(t, "A"), total(t, "B")] == [12, 10, 12]
    assert t.bar("Inspiring", "A") == "No Shine left"


def test_teamwork_adds_its_rank_to_help(table):
    t = table(having(edges=[("teamwork", 3)]), having(name="Ally"))
    t.do("Teamwork", "Ally")
    assert total(t, "Ally") == 15


def test_born_leader_is_offered_when_an_ally_is_rattled(table):
    t = table(having(edges=["born-leader"]), having(name="Ally"), dummy())
    t.do("Club", "Ally", by="Dummy", dice=[15, 15], take=["Born Leader"])
    assert (t["Ally"].status.conditions, t.hero.status.shine) == ((), 0)


def test_cover_fire_lasts_until_its_users_next_turn(table):
    def bonus():
        return t.do("Club", "Ally", by="Dummy", dice=[2]).events[0].results[0].roll.modifiers.value

    t = table(having(edges=["cover-fire"]), having(name="Ally"), dummy())
    t.do("Cover Fire", "Ally")
    assert bonus() < 0
    t.next_round()
    assert bonus() == 0


def test_feint_opens_them_to_one_attack_and_a_tie_is_theirs(table):
    def needed():
        return t.do("Strike", "Dummy", dice=[2]).events[0].results[0].needed

    t = table(having(edges=["feint"]), dummy(defences={"guard": 8}))
    t.do("Feint", "Dummy", dice=[10, 10])
    assert needed() == 18
    t.do("Feint", "Dummy", dice=[10, 11])
    assert [needed(), needed()] == [14, 18]


def test_trip_and_disarm(table):
    t = table(having(edges=["trip", "disarm"]), dummy())
    t.do("Trip", "Dummy", dice=[1, 20])
    t.do("Disarm", "Dummy", dice=[1, 20], take=["drops Club"])
    assert "prone" in t["Dummy"].conditions
    assert t.bar("Club", "Test Hero", by="Dummy") == "Club has been lost."


@pytest.mark.parametrize("edges", [[], ["grab-hold"]])
def test_grabbing_and_breaking_free(table, edges):
    t = table(having(edges=edges), dummy())
    t.do("Grab", "Dummy", dice=[1, 20])
    assert ("grabbed" in t["Dummy"].conditions, "vulnerable" in t.hero.conditions) == (
        True,
        not edges,
    )
    t.do("Break free", by="Dummy", dice=[10, 11])
    assert not (t["Dummy"].conditions or t.hero.conditions)


def test_camera_ready_is_offered_inside_the_result(table):
    t = table(having(edges=["camera-ready"]))
    result = t.act(MakeCheck(actor=t.hero.key, trait="persuasion"), 13, take=["Camera Ready"])
    assert result.events[-1].succeeded
    assert not t.act(MakeCheck(actor=t.hero.key, trait="notice"), 20).questions


def test_inventor_builds_a_gadget_for_the_scene(table):
    t = table(having(edges=["inventor"]))
    result = t.do("Inventor", option="protection", number=3, dice=[13])
    assert (result.events[0].check.difficulty, t.hero.defences["durability"].value) == (13, 3)
    t.end_scene()
    assert t.hero.character.powers == ()


def test_benefactor_has_its_rank_in_uses_each_session(table):
    t = table(having(edges=["benefactor"]))
    t.do("Benefactor")
    t.end_scene()
    assert t.bar("Benefactor") == "None is left this session"
    t.act(TakeRest(rest="new-session"))
    assert not t.bar("Benefactor")


def test_equipment_allows_five_points_of_gear_a_rank():
    sheet = sheet_of(
        having(edges=["equipment"], gear=[{"name": "Van", "points": 3, "quantity": 2}])
    )
    assert sheet.advice == ("The gear costs 6 points; Equipment allows 5.",)


def test_the_leaders_edges_all_but_the_story_ones_do_something():
    sheet = sheet_of(archetype_hero("leader"))
    idle = [
        e.rule.name
        for e in sheet.edges
        if not (e.rule.play_effect or e.rule.bonuses or e.rule.rest_effects)
    ]
    assert idle == ["Charter", "Well Connected"]
