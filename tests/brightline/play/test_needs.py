"""Healing starts on whoever needs it most, and on what does them most good."""

import pytest

from keeper.brightline.play.engine import actions_for, options_for
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.needs import neediest
from keeper.brightline.play.offers import best_option
from keeper.brightline.play.playthrough import with_every_die
from keeper.brightline.play.scene import lone_scene
from keeper.brightline.text.changes import change_lines
from tests.makers import dana_holt, having, make_power

DOWN = {"dinged": 3, "conditions": ["down"]}


def party(rank, own, *statuses):
    scene = lone_scene(having(make_power("healing", rank), status=own))
    for at, status in enumerate(statuses):
        scene, _ = scene.joined_by(fighter_of(dana_holt(status=status).but(name=f"Ally {at}")))
    healer = scene.fighters[0].key
    return scene, next(each for each in actions_for(scene, healer) if each.verb == "Heal")


def patient_of(scene, offer):
    return neediest(offer, {e.name: (scene, e.key) for e in scene.fighters})


@pytest.mark.parametrize(
    ("rank", "statuses", "who", "what"),
    [
        (5, [{"dinged": 5}, DOWN], "Ally 1", "down"),
        (4, [{"dinged": 4}, DOWN], "Ally 0", "dinged"),
        (5, [{"dinged": 1, "conditions": ["rattled"]}, {}], "Ally 0", "dinged"),
        (5, [{"dinged": 4}, {"dinged": 1, "conditions": ["reeling"]}], "Ally 1", "reeling"),
    ],
)
def test_healing_starts_where_it_does_most_good(rank, statuses, who, what):
    scene, offer = party(rank, {}, *statuses)
    key = next(each.key for each in scene.fighters if each.name == who)

    assert patient_of(scene, offer) == who
    assert best_option(options_for(scene, offer.action_with(targets=[key]))).id == what


def test_the_result_is_told_first_and_nobody_is_suggested_twice():
    scene, offer = party(5, {}, DOWN)
    action = offer.action_with(targets=[scene.fighters[1].key], option="down")
    result = with_every_die(20, scene, action)

    assert change_lines(result.before, result.after)[0] == "Ally 0 is no longer Down."
    assert patient_of(result.after, offer) is None
