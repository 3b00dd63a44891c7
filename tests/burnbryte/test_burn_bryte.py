import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from keeper.burnbryte import nova
from keeper.burnbryte.character import Character, Nova, NovaAbility, new_character, rules
from keeper.burnbryte.prompts import prompts_in
from keeper.burnbryte.rolls import Rolled, chance, pool_of, roll_pool
from keeper.core.errors import KeeperError
from keeper.storage.files import load, save
from tests.makers import with_faces
from tests.pdfs import printed, says

PUBLISHED = {
    4: (75.0, 37.5, 9.4, 0, 0, 0),
    6: (83.3, 55.6, 27.8, 9.3, 1.5, 0),
    8: (87.5, 65.6, 41.0, 20.5, 7.7, 1.9),
    10: (90, 72.0, 50.4, 30.2, 15.1, 6.0),
    12: (91.7, 76.4, 57.3, 38.2, 22.3, 11.1),
}
LUWE = Character(name="Luwe", skills={"Athletics": "d8"})
LINES = [f"Prompt {word}." for word in map("".join, product("abcdefghij", repeat=2))]


@pytest.mark.parametrize(("die", "complexity"), list(product(PUBLISHED, range(2, 8))))
def test_each_cell_of_the_published_odds_table(die, complexity):
    assert round(float(100 * chance(die, complexity)), 1) == PUBLISHED[die][complexity - 2]


@pytest.mark.parametrize(
    ("faces", "matched"), [((5, 3, 7), set()), ((5, 5, 7), {5}), ((6, 6, 6), {6})]
)
def test_luwes_leap(faces, matched):
    rolled = with_faces(roll_pool(pool_of(LUWE, "athletics", 3)), faces)
    assert (rolled.pool.dice, rolled.matched, rolled.success) == ("3d8", matched, not matched)


def test_a_d6_skill_at_complexity_3_is_3d6_and_its_odds_are_what_the_rolls_give():
    pool = pool_of(LUWE.but(skills={"melee": 6}), "melee", 3)
    wins = sum(Rolled(pool, faces).success for faces in product(range(1, 7), repeat=3))
    assert (pool.dice, pool.chance) == ("3d6", Fraction(wins, 216))


def test_adjustments_reach_a_skill_a_group_or_all_and_never_go_below_2():
    adjustments = [
        {"name": "Dizzy"},
        {"name": "Boots", "applies_to": "athletics", "amount": -5},
        {"name": "Shy", "applies_to": "Social"},
        {"name": "Off", "active": False},
    ]
    luwe = LUWE.but(adjustments=adjustments)
    assert [pool_of(luwe, s, 3).complexity.value for s in ("athletics", "melee", "empathy")] == [
        2,
        4,
        5,
    ]
    assert (
        pool_of(luwe, "athletics", 3).complexity.working
        == "Moderate 3 + Dizzy 1 − Boots 5, never below 2"
    )


def test_five_sizes_give_a_point_up_to_the_maximum_and_points_buy_abilities():
    state = Nova(maximum=1)
    for die in (4, 4, 6, 8, 10):
        state = nova.ticked(state, die)
    earned = nova.ticked(state, 12)
    assert (state.points, earned) == (0, Nova(points=1, maximum=1))
    assert nova.ticked(state.but(points=1), 12) == earned
    assert nova.used(earned, NovaAbility()).points == 0
    with pytest.raises(KeeperError, match="needs 2 Nova points"):
        nova.used(earned, NovaAbility(cost=2))


def test_the_starting_spread_and_the_prompts():
    assert Counter(new_character("A").skills.values()) == {12: 1, 10: 2, 8: 2, 6: 3, 4: 10}
    assert len(set(rules().failure_prompts)) == 100


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "Failure Prompts\r\n\r\n" + "\r\n".join(f"• {line}" for line in LINES),
        "My table\nd100   Failure Prompt\n"
        + "\n".join(f"{n} {line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f"{n % 100:02}. {line}" for n, line in enumerate(LINES, 1)),
        "\n\n".join(f"{n}\n{line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f'{n},"{line}"' for n, line in enumerate(LINES, 1)),
        "\n".join(f"{n + 1}\t{LINES[n]}\t{n + 51}\t{LINES[n + 50]}" for n in range(50)),
        "\n".join(f"{n} " + line.replace(" ", "\n") for n, line in enumerate(LINES, 1)),
    ],
    ids=["plain", "bullets", "numbered", "percentile", "cells", "csv", "two columns", "wrapped"],
)
def test_a_pasted_table_reads_the_same_however_it_was_copied(text):
    assert prompts_in(text) == tuple(LINES)


@pytest.mark.parametrize("row", ['"{}","{}"', '"{}"\t"{}"', "| **{}** | {} |", "**{}.** {}"])
def test_a_number_in_quotes_or_in_bold_is_no_part_of_its_prompt(row):
    text = "\n".join(row.format(n, line) for n, line in enumerate(LINES, 1))

    assert prompts_in(text) == tuple(LINES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n".join(LINES[:99]), "this has 99"),
        (
            "\n".join(f"{n} {line}" for n, line in enumerate(LINES, 1) if n != 38),
            "no prompt for 38",
        ),
        ("1 A\n1 B", "Number 1 is there twice"),
    ],
    ids=["short", "gap", "twice"],
)
def test_a_table_that_is_not_whole_says_why(text, message):
    with pytest.raises(KeeperError, match=message):
        prompts_in(text)


def test_the_commands_and_the_one_page_sheet(command, tmp_path):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    assert command("new", "--game", "burn-bryte", "--name", "Sylo", "-o", old)[0] == 0
    assert command("check", old)[0] == 0
    computers = json.loads(command("show", old, "--json")[1])["skills"]["computers"]
    assert (computers["die"], computers["odds"]["2"]) == (8, 0.875)
    sylo = load(old)
    save(new, sylo.but(skills=sylo.skills | {"athletics": 10}, nova={"points": 1}))
    assert "No skill has a d12" in command("check", new)[1]
    status, output, _ = command("diff", old, new)
    assert (status, "Athletics d12 → d10" in output, "Nova points 0 → 1" in output) == (
        1,
        True,
        True,
    )
    for paper in ("a4", "letter"):
        pdf = printed(sylo.but(nova_abilities=[{"name": "Overload"}] * 6), paper=paper)
        assert (len(pdf.pages), says(pdf, "Athletics d12", "Overload")) == (1, True)
