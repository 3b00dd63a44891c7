"""What must hold for any hero and any run of actions."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Delay, GiveTurn, NextTurn
from keeper.brightline.play.engine import actions_for, obstacle, options_for
from keeper.brightline.play.playthrough import play_through, without_dice
from keeper.brightline.play.scene import HouseRules, scene_of
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.events import panel_reports, with_result
from tests.makers import dana_holt, dummy, having, heroes, make_hero, make_power, with_faces
from tests.playing import Table, after, fairness_of, with_these

# A sheet has no turn order, forgets its targets when its scene ends, and can't see its allies.
ONLY_IN_ONE_PLACE = (
    "start-turn",
    "end-turn",
    "end-scene",
    "delay",
    "give-turn",
    "take-hit",
    "shake-ally",
)


def usable(table):
    for each in actions_for(table.scene, table.hero.key):
        targets = [table["Ally" if each.inputs and each.inputs.allies else "Dummy"].key]
        action = each.action_with(targets=targets, number=3)
        if options := [e.id for e in options_for(table.scene, action) if not e.why_not]:
            action = each.action_with(targets=targets, number=3, option=options[0])
        action = action.but(overruled=True)
        bar = obstacle(table.scene, action)
        dull = action.kind == "check" and action.trait != "persuasion"
        if not (dull or action.kind in ONLY_IN_ONE_PLACE or (bar and not bar.can_overrule)):
            yield each, action


def run(place, hero, seed):
    chance = random.Random(seed)
    table = Table(place, hero, dummy(defences={"durability": 8}), dummy("Spare"), make_hero("Ally"))
    story = []
    for _ in range(6):
        choices = list(usable(table))
        story.append([(each.label, each.cost, each.obstacle) for each, _ in choices])
        faces = iter(lambda: chance.randint(1, 20), None)
        result = with_faces(play_through(table.scene, chance.choice(choices)[1]), faces)
        if result.questions:
            result = with_faces(result.taking(chance.choice(result.questions)), faces)
        table.keep(result)
        story.append([each.text for each in panel_reports(result.events)])
        story.append(
            [line.removeprefix("Hero: ") for line in change_lines(result.before, result.after)]
        )
    return story


@settings(max_examples=40)
@given(heroes(name=st.just("Hero")), st.integers())
def test_the_same_dice_give_the_same_result_on_a_sheet_and_in_an_encounter(hero, seed):
    assert run("sheet", hero, seed) == run("encounter", hero, seed)


@given(
    st.integers(2, 5),
    st.lists(
        st.tuples(st.sampled_from(["next", "up", "down", "go-to", "delay"]), st.integers(0, 4)),
        max_size=25,
    ),
)
def test_everyone_gets_one_turn_a_round_however_the_order_is_changed(count, steps):
    # Regenerate clears one Dinged at the end of each turn, and so counts them.
    healer = having(make_power("regenerate", 5), status={"dinged": 90})
    encounter = with_these(*(healer.but(name=f"H{n}") for n in range(count)))
    encounter = after(encounter, "initiative", faces={key: key for key in range(1, count + 1)})
    for step, at in [*steps, *[("next", 0)] * 2 * count]:
        key, round_ = at % count + 1, encounter.round
        action = {
            "go-to": GiveTurn(actor=key),
            "delay": Delay(actor=encounter.turn, targets=(key,)),
        }.get(step, NextTurn())
        if step in ("up", "down"):
            encounter = lineup.shifted(encounter, [key], 1 if step == "down" else -1)
        elif not obstacle(scene_of(encounter), action):
            encounter = with_result(encounter, without_dice(scene_of(encounter), action))
        if encounter.round > round_:
            assert Counter(e.status.dinged for e in encounter.combatants) == {90 - round_: count}


def test_someone_down_does_not_get_the_first_turn():
    encounter = with_these(make_hero("Out", status={"conditions": ["down"]}), dummy())
    assert after(encounter, "initiative", faces={1: 20, 2: 1}).current.name == "Dummy"


def test_making_it_their_turn_starts_that_turn():
    exposed = {"timed": [{"source": "exposing", "until": "next-turn", "condition": "vulnerable"}]}
    encounter = after(
        with_these(dummy(), make_hero(status=exposed)), "initiative", faces={1: 20, 2: 1}
    )
    assert encounter.get(2).status.timed
    assert not after(encounter, "give-turn", actor=2).get(2).status.timed


def test_the_fairness_tab_follows_the_reeling_option():
    encounter = with_these(dana_holt(), bestiary()["halcyon"]).changing_status(
        2, lambda s: s.gaining("reeling")
    )
    usual, finishing = (
        fairness_of(scene_of(encounter, HouseRules(on))).cells[0][0][0] for on in (False, True)
    )
    assert finishing.downs > usual.downs
