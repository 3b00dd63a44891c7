import pytest

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.status import Status, Timed, conditions_of
from keeper.brightline.model.traits import rulebook
from tests.makers import dana_holt, make_power, make_sheet


def sheet_with(*conditions, **status):
    return make_sheet(
        abilities={"agility": 7, "combat": 6, "grit": 5, "sense": 3},
        powers=[make_power("blast", 8)],
        status=Status(conditions=conditions, **status),
    )


@pytest.mark.parametrize(
    ("conditions", "evade", "guard"),
    [
        ("", 7, 6),
        ("vulnerable", 4, 3),
        ("grabbed", 4, 3),
        ("grabbed vulnerable", 4, 3),
        ("defenceless", 0, 0),
        ("defenceless vulnerable", 0, 0),
        ("down", 0, 0),
        ("paralysed", 0, 0),
        ("impaired disabled prone reeling entranced immobile", 7, 6),
    ],
)
def test_conditions_halve_or_remove_evade_and_guard_and_no_other_defence(conditions, evade, guard):
    defences = sheet_with(*conditions.split()).defences
    assert [total.value for total in defences.values()] == [evade, guard, 5, 5, 3]


@pytest.mark.parametrize("condition", ["vulnerable", "defenceless"])
def test_a_condition_never_raises_a_defence_that_is_below_0(condition):
    sheet = make_sheet(abilities={"agility": -3}, status={"conditions": [condition]})
    assert sheet.defences["evade"].value == -3


@pytest.mark.parametrize(
    ("conditions", "penalty"),
    [("", 0), ("impaired", -2), ("disabled", -5), ("impaired disabled", -5)],
)
def test_impaired_and_disabled_lower_checks_and_attacks_but_not_initiative(conditions, penalty):
    sheet = sheet_with(*conditions.split())
    assert sheet.check_penalty.value == penalty
    assert [attack.bonus.value for attack in sheet.attacks] == [6 + penalty, penalty, penalty]
    assert sheet.initiative.value == 7


def test_dinged_leaves_the_defences_on_the_sheet_alone():
    assert sheet_of(dana_holt(status={"dinged": 3})).defences["durability"].value == 14


def test_five_conditions_bring_others_with_them():
    brought = {
        each: conditions_of(Status(conditions=[each])).keys() - {each}
        for each in rulebook().conditions
    }
    assert {each: others for each, others in brought.items() if others} == {
        "reeling": {"rattled", "hindered"},
        "grabbed": {"hindered", "vulnerable"},
        "prone": {"hindered"},
        "down": {"defenceless"},
        "paralysed": {"defenceless"},
    }


def test_three_conditions_stop_all_actions():
    stopping = [ref for ref, rule in rulebook().conditions.items() if rule.stops_actions]
    assert stopping == ["down", "entranced", "paralysed"]


def test_an_implied_condition_is_not_stored_and_names_its_source():
    status = Status().gaining("grabbed")
    assert status.conditions == ("grabbed",)
    assert conditions_of(status)["vulnerable"].implied_by == "Grabbed"


def test_removing_one_source_leaves_the_others():
    status = Status().gaining("grabbed", "prone", "vulnerable").losing("grabbed")
    assert set(conditions_of(status)) == {"prone", "hindered", "vulnerable"}


@pytest.mark.parametrize("order", [("rattled", "reeling"), ("reeling", "rattled")])
def test_reeling_replaces_rattled(order):
    assert Status().gaining(order[0]).gaining(order[1]).conditions == ("reeling",)


def test_dinged_stacks_and_rattled_does_not():
    status = Status().gaining("dinged", "rattled").gaining("dinged", "rattled")
    assert (status.dinged, status.conditions) == (2, ("rattled",))


def test_dinged_typed_among_the_conditions_is_a_count_of_at_least_1():
    assert Status(conditions=["Dinged"]) == Status(dinged=1)
    assert Status(conditions=["dinged"], dinged=3) == Status(dinged=3)


def test_cannot_be_drops_that_one_condition():
    held = conditions_of(Status(conditions=["reeling"]), cannot_be=["hindered"])
    assert set(held) == {"reeling", "rattled"}


def test_a_timed_condition_counts_until_it_is_removed():
    sheet = sheet_with(timed=[Timed(source="Exposing", until="next-turn", condition="vulnerable")])
    assert sheet.defences["evade"].value == 4
    assert conditions_of(sheet.hero.status.losing("vulnerable")) == {}
