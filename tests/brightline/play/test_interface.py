"""The engine as a client that can't be trusted sees it."""

import json
import pkgutil
import random
from importlib import import_module
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_json

from keeper.brightline.model.effects import PlayEffectKind
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play import action_rules, effect_rules
from keeper.brightline.play.action_json import action_from_json, action_to_json
from keeper.brightline.play.action_rules.table import ACTIONS
from keeper.brightline.play.actions import Action, FaceHazard, MakeAttack, MakeCheck, RollInitiative
from keeper.brightline.play.effect_rules.table import EFFECTS
from keeper.brightline.play.engine import actions_for, obstacle, offer_for, options_for, perform
from keeper.brightline.play.modifiers import RollModifiers, help_options
from keeper.brightline.play.playthrough import play_through, with_dice, with_every_die
from keeper.brightline.play.scene import scene_of
from keeper.core.errors import KeeperError
from tests.makers import dummy, having, heroes, make_power
from tests.playing import after, played, with_these


def fight(*characters):
    encounter = with_these(*characters)
    faces = {each.key: 21 - each.key for each in encounter.combatants}
    return scene_of(after(encounter, "initiative", faces=faces))


def chosen(scene, offer):
    """Return an offer's action with its first possible choices, aimed at the second fighter."""
    answers = {"targets": [scene.fighters[1].key], "number": 3}
    options = options_for(scene, offer.action_with(**answers))
    usable = next((each.id for each in options if not each.why_not), "")
    return offer.action_with(**answers, option=usable).but(overruled=True)


def rules_in(package):
    names = [each.name for each in pkgutil.iter_modules(package.__path__)]
    modules = [
        import_module(f"{package.__name__}.{name}")
        for name in names
        if name not in ("base", "table")
    ]
    return [each.RULES for each in modules]


def test_every_kind_of_effect_has_a_module_of_its_own():
    in_modules = sorted(each.does for each in rules_in(effect_rules))
    assert in_modules == sorted(EFFECTS) == sorted(get_args(PlayEffectKind))


def test_every_kind_of_action_has_rules_and_every_module_is_in_the_table():
    assert set(ACTIONS) == set(get_args(Action))
    assert set(rules_in(action_rules)) == set(ACTIONS.values())


@settings(max_examples=25, deadline=None)
@given(heroes())
def test_every_offer_goes_to_json_and_back(hero):
    scene = fight(hero, dummy())
    for fighter in scene.fighters:
        for offer in actions_for(scene, fighter.key):
            for action in (offer.action, chosen(scene, offer)):
                received = action_from_json(action_to_json(action))
                assert received == action
                assert offer_for(scene, received).action == offer.action


@settings(max_examples=20, deadline=None)
@given(heroes(), st.integers())
def test_no_event_holds_a_note(hero, seed):
    chance = random.Random(seed)
    notes = {"notes": "SECRET", "private_notes": "SECRET"}
    scene = fight(hero.but(**notes), dummy(**notes), having(name="Ally", **notes))
    actions = [chosen(scene, each) for key in (1, 2) for each in actions_for(scene, key)]
    actions += [
        RollInitiative(rollers=(1, 2, 3)),
        FaceHazard(hazard=Hazard(name="Fire", check="vigor", harm="energy"), targets=(1, 2)),
    ]
    events = []
    for action in actions:
        found = obstacle(scene, action)
        if found is None or found.can_overrule:
            events += with_dice(play_through(scene, action), lambda: chance.randint(1, 20)).events
    assert events
    for event in events:
        assert "SECRET" not in to_json(event).decode() + repr(event)


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"kind": "check", "trait": "notice", "modifiers": {"situational": 99}}, "situational"),
        ({"kind": "check", "trait": "notice", "modifiers": {"helpers_teamwork": 6}}, "0 to 5"),
        ({"kind": "check", "trait": "notice", "check": {"modifiers": 99}}, "not permitted"),
        ({"kind": "check", "trait": "luck"}, "no trait to roll called “luck”"),
        ({"kind": "rest", "rest": "typo"}, "new-session"),
        ({"kind": "attack", "attack": -1}, "attack"),
        ({"kind": "attack", "attack": 0, "targets": [2, 2]}, "named twice"),
        ({"kind": "take-hit", "rank": 1000}, "rank"),
        ({"kind": "initiative", "rollers": [1], "faces": {"1": 20}}, "not permitted"),
        ({"kind": "win"}, "win"),
        ([], "can't be read"),
    ],
)
def test_a_malformed_action_is_refused_with_its_fault(sent, fault):
    with pytest.raises(KeeperError, match=fault):
        action_from_json(json.dumps(sent))


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"kind": "check", "trait": "notice", "actor": 9}, "no longer in this scene"),
        ({"kind": "check", "trait": "notice", "also_by": [1]}, "named twice"),
        ({"kind": "attack", "attack": 9, "targets": [2]}, "can't be done now"),
        ({"kind": "attack", "attack": 0, "targets": [9]}, "no longer in this scene"),
        ({"kind": "attack", "attack": 0}, "Pick a target"),
        ({"kind": "attack", "attack": 0, "targets": [2, 3]}, "1 target at most"),
        (
            {
                "kind": "attack",
                "attack": 0,
                "targets": [2],
                "options": {"edges": [{"source": 1, "amount": 3}]},
            },
            "that much of that Edge",
        ),
        (
            {"kind": "attack", "attack": 0, "targets": [3], "options": {"prone_target": True}},
            "counts once",
        ),
        ({"kind": "take-hit", "interpose_with": "interpose"}, "can't take a hit for an ally"),
        ({"kind": "use-effect", "source": 0, "targets": [3]}, "can't be done now"),
        ({"kind": "heal", "source": 0, "targets": [3]}, "Choose one"),
        ({"kind": "take-back", "bearer": 2, "mark": 0}, "can't be done now"),
        ({"kind": "initiative", "rollers": [9]}, "no longer in this scene"),
    ],
)
def test_an_impossible_action_is_refused_even_if_the_gm_allows_it(sent, reason):
    hero = having(make_power("healing", 2), edges=[("heavy-hitter", 2)])
    ally = having(name="Ally", status={"dinged": 1, "conditions": ["prone"]})
    action = action_from_json(json.dumps({"actor": 1, "overruled": True} | sent))
    with pytest.raises(KeeperError, match=reason):
        next(perform(fight(hero, dummy(), ally), action))


def test_a_die_that_shows_more_than_20_is_refused():
    with pytest.raises(KeeperError, match="from 1 to 20"):
        with_every_die(21, fight(having(), dummy()), MakeCheck(actor=1, trait="notice"))


def test_each_die_and_question_has_a_kind_and_says_whom_it_asks():
    scene = fight(dummy(), having(name="Ada"), having(edges=["interpose"], name="Bo"))
    result = played(scene, MakeAttack(actor=1, attack=0, targets=(2,)), [15, 1])
    assert [(each.kind, each.who) for each in result.faces] == [("attack", 1), ("resistance", 2)]
    assert [(e.kind, e.who) for e in result.questions] == [("interpose", 3), ("shine-reroll", 2)]


def test_help_adds_2_and_the_helpers_rank_of_teamwork():
    bonuses = [RollModifiers(helpers_teamwork=rank).terms[1].amount for rank, _ in help_options()]
    assert bonuses == [0, 2, 3, 4, 5, 6, 7]
    assert help_options()[-1][1] == "Ally with Teamwork 5 (+7)"
