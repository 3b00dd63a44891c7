import json

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import OtherAction, VillainAttack
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import NextTurn
from keeper.brightline.play.events import Attacked
from keeper.brightline.play.hiding import without_the_hidden
from keeper.brightline.play.moments import attacks_set_off
from keeper.brightline.text.player_view import Clearance
from keeper.printing.brightline.stat_block import stat_block, villain_card
from keeper.storage.file_format import decode, encode
from tests.makers import dummy, make_hero
from tests.playing import Table, told, with_these

HALCYON = bestiary()["halcyon"]
KING = bestiary()["the-hollow-king"]
RHEE = bestiary()["deputy-director-rhee"]


def fight(*villains):
    return Table("encounter", make_hero("Ada"), *villains)


def boss(**fields):
    return dummy("Boss", attacks=[VillainAttack(name="Lash", **fields)])


def test_burn_bright_is_once_a_scene_unless_the_gm_overrules():
    table = fight(HALCYON)
    table.do("Burn Bright", "Ada", by="Halcyon", dice=[20])
    assert "no use left" in table.bar("Burn Bright", "Ada", by="Halcyon")
    table.do("Burn Bright", "Ada", by="Halcyon", dice=[20], overruled=True)
    table.end_scene()
    assert not table.bar("Burn Bright", "Ada", by="Halcyon")


def test_the_court_comes_once_on_the_kings_side_and_leaves_with_the_scene():
    table = fight(KING)
    table.do("Summon the Court", by=KING.name)
    court = table.scene.squad_of(table["Scorch Flicker 1"])
    assert [(e.side, e.character) for e in court] == [
        ("villains", bestiary()["scorch-flicker"])
    ] * 3
    assert table.bar("Summon the Court", by=KING.name)
    assert len(without_the_hidden(lineup.with_others_hidden(table.saved)).combatants) == 1
    table.end_scene()
    assert table.names == ["Ada", KING.name]


def test_call_it_in_brings_two_mooks_when_the_next_round_ends_and_tells_no_player():
    table = fight(RHEE)
    table.do("Call It In", by=RHEE.name)
    assert not any("Agent" in each.public for each in table.saved.log)
    table.next_round()
    assert len(table.names) == 2
    table.next_round()
    assert table.names[2:] == ["Bureau Agent 1", "Bureau Agent 2"]
    assert table["Bureau Agent 1"].is_mook
    table.next_round()
    assert len(table.names) == 4


def test_an_attack_at_a_rounds_start_happens_until_its_uses_are_gone():
    table = fight(dummy("Boss"))
    edited = table["Boss"].character.but(attacks=boss(when="round-start", uses=2).attacks)
    table._load(table.saved.changing(2, lambda each: each.with_character(edited)))
    for dice in ([1], [1], []):
        table.act(NextTurn())
        assert len(told(table.act(NextTurn(), *dice), Attacked)) == len(dice)


def test_an_ally_going_down_sets_off_an_attack():
    table = fight(boss(when="ally-down"), dummy("Thug", role="mook"))
    (attack,) = told(table.hit(10, 1, 1, on="Thug"), Attacked)
    assert (attack.who.name, attack.results[0].target.name) == ("Boss", "Ada")


def test_reeling_set_by_hand_plays_actions_and_leaves_attacks_to_roll():
    call = OtherAction(name="Howl", when="reeling", brings={"name": "thug"})
    table = fight(boss(when="reeling").but(actions=[call]), dummy("Thug", role="mook"))
    result = table.give("reeling", to="Boss")
    assert table["Thug 2"].character == table["Thug"].character
    assert [each.targets for each in attacks_set_off(result.before, result.after)] == [(1,)]
    table.give("prone", to="Boss")
    assert len(table.names) == 4


def as_version_2(tree):
    if isinstance(tree, list):
        return list(map(as_version_2, tree))
    if not isinstance(tree, dict):
        return tree
    old = {k: as_version_2(v) for k, v in tree.items() if k not in ("uses", "when", "brings")}
    if old.get("name") == "Burn Bright":
        old["note"] = "Once a scene."
    return old | {"version": 2} if "version" in old else old


@pytest.mark.parametrize("villain", [HALCYON, KING, RHEE], ids=lambda each: each.id)
def test_saved_copies_get_their_limits_and_helpers(villain):
    def reopened(kept):
        return decode(json.dumps(as_version_2(json.loads(encode(kept)))).encode())

    for copy in (
        reopened(villain),
        reopened(with_these(villain)).combatants[0].character,
        reopened(Pack(id="mine", name="Mine", villains=[villain])).villains[0],
    ):
        assert [e.terms for e in (*copy.attacks, *copy.actions)] == [
            e.terms for e in (*villain.attacks, *villain.actions)
        ]


def test_the_player_view_shows_the_helpers_of_a_villain_whom_it_shows():
    table = fight(KING)
    shown = Clearance({}).revealing(table.saved, [e.key for e in table.saved.combatants])
    table.do("Summon the Court", by=KING.name)
    assert len(shown.following(table.saved).cleared) == 5
    assert len(Clearance({}).following(table.saved).cleared) == 1


def test_print_gives_limits_and_helpers():
    assert "Once a scene" in repr(stat_block(HALCYON))
    assert "Brings Scorch Flicker × 3" in repr(villain_card(KING))
