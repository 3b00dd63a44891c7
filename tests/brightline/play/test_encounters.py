import re
from dataclasses import asdict
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import combatant_fighter, scene_of
from keeper.brightline.text.player_view import Clearance, player_view
from keeper.core.errors import KeeperError
from keeper.storage.file_format import decode, encode
from tests.makers import archetype_hero, arclight, dana_holt, make_hero
from tests.pdfs import printed, says, text_of
from tests.playing import after, fairness_of, with_these

FLICKER, GHOSTLIGHT = bestiary()["scorch-flicker"], bestiary()["ghostlight"]


def names(encounter):
    return [each.name for each in encounter.combatants]


def attacking(encounter, key, target, faces, which=0):
    return after(
        encounter, "attack", faces, actor=key, attack=which, targets=(target,), overruled=True
    )


def next_turn(encounter):
    return after(encounter, "next-turn")


def with_initiative(encounter, faces):
    return after(encounter, "initiative", faces=faces)


def leave(encounter, keys):
    return after(encounter, "leave", targets=tuple(keys))


def test_copies_are_numbered_and_there_is_a_limit():
    encounter = lineup.join(with_these(FLICKER, GHOSTLIGHT), FLICKER, 2)
    assert names(encounter) == [
        "Scorch Flicker 1",
        "Ghostlight",
        "Scorch Flicker 2",
        "Scorch Flicker 3",
    ]
    with pytest.raises(KeeperError, match="200 at most"):
        lineup.join(encounter, FLICKER, 197)


def test_a_tie_goes_to_the_higher_bonus_and_a_latecomer_leaves_the_turn_alone():
    encounter = with_initiative(with_these(dana_holt(), GHOSTLIGHT), {1: 18, 2: 10})
    assert [(each.name, each.initiative) for each in encounter.combatants] == [
        ("Ghostlight", 20),
        ("Dana Holt", 20),
    ]
    encounter = with_initiative(lineup.join(next_turn(encounter), FLICKER), {3: 20})
    assert (names(encounter)[0], encounter.current.name, encounter.round) == (
        "Scorch Flicker",
        "Dana Holt",
        1,
    )
    gone = leave(encounter, [1])
    assert (gone.current.name, gone.round) == ("Scorch Flicker", 1)


def test_turns_expire_effects_and_pass_over_those_who_are_down():
    encounter = with_initiative(with_these(arclight(), FLICKER, GHOSTLIGHT), {1: 20, 2: 10, 3: 1})
    encounter = attacking(encounter, 1, 2, [15, 1], which=2)
    assert encounter.get(2).character == FLICKER
    seen = []
    for _ in range(3):
        encounter = next_turn(encounter)
        seen.append(
            (
                encounter.round,
                encounter.current.name,
                "rattled" in combatant_fighter(encounter.get(1)).conditions,
            )
        )
    assert seen == [(1, "Ghostlight", True), (2, "Arclight", True), (2, "Ghostlight", False)]
    assert "Rattled from Tiring ends for Arclight." in encounter.log_text
    assert decode(encode(encounter)) == encounter


def test_the_party_goes_on_with_its_harm_and_nobody_arrives_twice():
    here = with_these(dana_holt(status={"dinged": 3}), arclight(), GHOSTLIGHT)
    there = lineup.carry_party(here, with_these(dana_holt(), FLICKER))
    assert [(each.name, each.status.dinged) for each in there.combatants] == [
        ("Dana Holt", 3),
        ("Scorch Flicker", 0),
        ("Arclight", 2),
    ]


def shown_to_players(encounter):
    return player_view(encounter, Clearance.of(encounter))


def secretive(name):
    """Every number on it is 70 or more, which nothing that a hero rolls can reach."""
    return Villain(
        name=name,
        defences={"evade": 71, "guard": 72, "vigor": 73, "durability": 74, "nerve": 75},
        initiative=76,
        attacks=[{"name": f"{name}'s claw", "bonus": 77, "rank": 78, "note": "SECRET"}],
        faction="SECRET",
        notes="SECRET",
        private_notes="SECRET",
    )


@given(
    st.lists(
        st.tuples(st.integers(1, 3), st.integers(1, 3), st.integers(1, 20), st.integers(1, 20)),
        max_size=8,
    )
)
def test_the_player_view_leaks_nothing(blows):
    encounter = with_these(
        dana_holt(notes="SECRET", private_notes="SECRET"), secretive("Seen"), secretive("SECRET")
    )
    encounter = encounter.changing(3, lambda each: each.but(hidden=True)).but(
        name="SECRET", notes="SECRET"
    )
    encounter = with_initiative(encounter, {1: 5, 2: 5, 3: 20})
    for attacker, target, *faces in blows:
        encounter = next_turn(attacking(encounter, attacker, target, faces))
        shown = re.sub(r"Badge\(.*?\)\)", "", str(asdict(shown_to_players(encounter))))
        assert "SECRET" not in shown
        assert all(int(each) < 70 for each in re.findall(r"\d+", shown))
    before = shown_to_players(encounter).rolls
    assert shown_to_players(attacking(encounter.but(gm_only=True), 1, 2, [20, 1])).rolls == before
    assert (
        "Dana Holt hits Seen with Strike"
        in shown_to_players(attacking(encounter, 1, 2, [20, 1])).rolls[1]
    )
    hidden_again = encounter.changing(2, lambda each: each.but(hidden=True))
    for each in (hidden_again, leave(hidden_again, [2])):
        assert "Seen" not in str(shown_to_players(each))


def test_fairness_flags_the_hopeless_the_deadly_and_the_odd_one_out():
    wall = Villain(
        name="Wall",
        defences={"durability": 60, "guard": 0},
        attacks=[{"name": "Fall", "bonus": 20, "rank": 25}],
    )
    party = (
        dana_holt(),
        archetype_hero("flyer", "Kestrel"),
        archetype_hero("brick", "Small").but(scale=9),
    )
    fairness = fairness_of(scene_of(with_these(*party, GHOSTLIGHT, wall, make_hero("Bo"))))
    assert str(fairness.cells[0][0][0].lands) == "13/20"
    assert "Miss 35%" in fairness.cells[0][0][0].working
    assert {
        "Dana Holt can't hurt Wall.",
        "Small: 15 points over the budget of 135.",
        "Small is Scale 9; the rest of the party is Scale 10.",
    } <= set(fairness.flags)
    assert any(
        each.startswith("One attack by Wall may well put Down Dana Holt") for each in fairness.flags
    )


def test_the_gms_pack_and_the_commands(command, tmp_path):
    encounter = lineup.join(bundled_encounter("checkpoint-north-7"), arclight())
    pdf = printed(encounter)
    assert says(
        pdf,
        "Anyone it catches rolls Nerve against 15. Whoever fails is Dazzled.",
        "Response team It runs out as round 10 ends.",
        "TURN TRACKER",
        "Arclight 11 10 5 5 0 +4",
        "Bite of Light",
    )
    assert text_of(pdf).count("Sting") == 1
    assert b"Never printed" not in next(iter(pdf.attachment_list)).content
    assert (
        command("new", "--encounter", "checkpoint-north-7", "-o", path := tmp_path / "e.json")[0]
        == 0
    )
    assert command("show", path, "--json")[1].count('"hidden": true') == 4
    assert "Razor wire" in command("show", path)[1]
    assert command("export", path, "-o", tmp_path / "e.pdf")[0] == 0


def test_a_pdf_carries_no_path_of_a_heros_file():
    encounter = Encounter(name="Alley")
    for file in ("/home/gm/traitor.json", "C:\\Users\\gm\\traitor.json", "../traitor.json"):
        encounter = lineup.join(encounter, dana_holt(), from_file=True)
        encounter = encounter.replacing(encounter.combatants[-1].but(file=file))
    (carried,) = printed(encounter).attachment_list
    assert [each.file for each in decode(carried.content).combatants] == ["", "", ""]
    assert b"traitor" not in carried.content


@given(st.lists(st.sampled_from(["seen", "hidden", "down"]), min_size=2, max_size=6))
def test_a_hidden_turn_looks_like_one_that_the_players_could_have_seen(states):
    def views(encounter, turns):
        found = []
        for _ in range(turns):
            view = shown_to_players(encounter)
            found.append((view.heading, view.seats))
            encounter = next_turn(encounter)
        return [view for view, _ in groupby(found)]

    encounter = with_these(dana_holt(), *(secretive(f"V{n}") for n in range(len(states))))
    hidden = [key for key, state in enumerate(states, 2) if state == "hidden"]
    for key in (key for key, state in enumerate(states, 2) if state == "down"):
        encounter = encounter.changing_status(key, lambda status: status.gaining("down"))
    encounter = lineup.with_hidden(encounter, hidden, True)
    faces = {each.key: 20 if each.key == 1 else 1 for each in encounter.combatants}
    order = with_initiative(encounter, faces).but(
        combatants=encounter.combatants, turn=1, begun=[1]
    )

    with_them = views(order, 20)

    assert with_them == views(leave(order, hidden), 20)[: len(with_them)]
