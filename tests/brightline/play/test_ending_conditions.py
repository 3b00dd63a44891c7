"""A use can't end its own cost, and nothing is said to have ended while it is in force."""

import pytest

from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play.actions import EndTurn
from keeper.brightline.text.changes import change_lines, status_changes
from keeper.brightline.text.condition_changes import running_down
from keeper.brightline.text.events import how_it_went
from tests.makers import dummy, having, make_power
from tests.playing import Table, offer

TIRING = Timed(source="tiring", until="end-of-next-turn", condition="rattled")
RATTLED = {"conditions": ["rattled"]}


def lines(result):
    return change_lines(result.before, result.after)


def test_a_tiring_healing_of_oneself_ends_the_old_rattled_and_leaves_its_own(table):
    t = table(having(make_power("healing", 5, limits=["tiring"]), status=RATTLED))

    result = t.do("Healing", "Test Hero", option="rattled")

    assert (t.hero.status.conditions, t.hero.status.timed) == ((), (TIRING,))
    assert lines(result)[0] == "Test Hero is Rattled from Tiring until the end of their next turn."
    assert "no longer" not in " ".join(lines(result))


def test_a_fading_healing_heals_at_the_rank_that_it_had(table):
    t = table(having(make_power("healing", 3, limits=["fading", "exposing"]), status={"dinged": 5}))
    t.do("Healing", "Test Hero", option="dinged")
    assert (t.hero.status.dinged, t.hero.power(0).rank) == (2, 2)
    assert "vulnerable" in t.hero.conditions


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (RATTLED, {}, ["Rattled ends"]),
        (RATTLED, {"conditions": ["reeling"]}, ["Becomes Reeling"]),
        (
            RATTLED | {"timed": [TIRING]},
            {"conditions": ["reeling"], "timed": [TIRING]},
            ["Becomes Reeling"],
        ),
        (RATTLED | {"timed": [TIRING]}, {}, ["Rattled ends"]),
        ({"timed": [TIRING]}, {}, ["Rattled from Tiring ends"]),
        (RATTLED | {"timed": [TIRING]}, RATTLED, ["Still Rattled, but not from Tiring"]),
        (
            RATTLED | {"timed": [TIRING]},
            {"timed": [TIRING]},
            ["Still Rattled, but only from Tiring"],
        ),
        (
            {"conditions": ["reeling"], "timed": [TIRING]},
            {"conditions": ["reeling"]},
            ["Still Rattled, but not from Tiring"],
        ),
        (
            {"conditions": ["reeling", "hindered"]},
            {"conditions": ["reeling"]},
            ["Still Hindered, but only from Reeling"],
        ),
    ],
)
def test_a_condition_ends_only_with_its_last_cause(before, after, expected):
    assert status_changes(Status(**before), Status(**after)) == expected


def test_the_first_end_turn_after_tiring_says_how_long_is_left():
    t = Table("sheet", having(make_power("blast", 5, limits=["tiring", "exposing"])), dummy())
    t.do("Blast", "Dummy", dice=[1])

    result = t.act(EndTurn(actor=t.hero.key))

    assert running_down(result.before, result.after) == [
        "Test Hero is Vulnerable from Exposing until their next turn.",
        "Test Hero is Rattled from Tiring until their next End turn.",
    ]
    assert offer(t.scene, t.hero.key, "Start turn").about == "Ends Vulnerable from Exposing"


def test_what_a_hit_leaves_is_said_once(table):
    told = how_it_went(table(having()).hit(20, 1))
    assert told.count("is Down") == 1
