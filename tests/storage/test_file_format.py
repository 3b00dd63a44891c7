import json

import pytest
from hypothesis import given

from keeper.brightline.board.upkeep import kept_true
from keeper.brightline.play.lineup import reset
from keeper.core.errors import KeeperError
from keeper.kinds import KINDS
from keeper.storage.file_format import SAVED_WHEN_EMPTY, decode, encode
from keeper.storage.file_names import safe_name
from keeper.storage.library import add_to
from keeper.storage.upgrades import FORMAT_VERSION
from tests.boards_on_screen import on_two_rooms
from tests.makers import arclight, heroes, make_hero, names
from tests.playing import with_these


def typed(**fields):
    return json.dumps({"kind": "brightline-hero", "version": 1, "name": "A"} | fields).encode()


@given(heroes())
def test_saving_and_loading_return_the_same_hero_and_the_same_bytes(hero):
    data = encode(hero)
    assert decode(data) == hero
    assert encode(decode(data)) == data


def test_the_order_that_ranks_were_bought_in_does_not_change_the_bytes():
    one = make_hero(abilities={"aim": 1, "might": 2, "grit": 0})
    assert encode(one) == encode(make_hero(abilities={"might": 2, "aim": 1}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_from_notepad_just_opens(encoding):
    hero = arclight().but(name="Źdźbło")
    assert decode(encode(hero).decode().replace("\n", "\r\n").encode(encoding)) == hero


def test_names_and_letter_case_are_as_good_as_ids():
    hero = decode(typed(Abilities={"Might": 3}, edges=[{"edge": "Brawler’s Guard"}]))
    assert (hero.abilities, hero.edges[0].edge) == ({"might": 3}, "brawlers-guard")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "The file is empty."),
        (bytes(500), "only zero bytes"),
        (typed()[:-9], "cut short"),
        (b'{"a": 1,,}', "line 1, column 9: A key in double quotes should come here"),
        ('{\n"name": "Talon”,\n"scale": 1}'.encode(), "line 2, column 15: This is a curly quote"),
        ('{"notes": "é", “name”: "A"}'.encode(), "line 1, column 16: This is a curly quote"),
        (b'{"notes": "Lives\nabove"}', "line 1, column 17: This text runs on to the next line"),
        (b'{"name": "A"\n"scale": 1}', "line 2, column 1: A comma or a closing bracket is missing"),
        (b'{"notes": "C:\\Users"}', "A backslash in text must be written twice"),
        (b"```json\n" + typed() + b"\n```", "line 1, column 1: These backticks came from a chat"),
        (typed(version="3"), "version: This must be a whole number from 1 to 3, without quotes"),
        (typed(scale=10.5), "scale: This must be a whole number"),
        (typed(defence_ranks={}, defense_ranks={}), "“defence_ranks” is given twice"),
        (encode(make_hero()).replace(b'  "name"', b'  "name": "B",\n  "name"'), "given twice"),
        (b'{"name": "caf\xe9"}', "byte 13: This isn't UTF-8"),
        (b"[1]", "isn't a Keeper file"),
        (typed(kind="brightline-heroe"), "kind: .*The nearest is “brightline-hero”"),
        (typed(version=FORMAT_VERSION + 1), "version: A newer Keeper saved this"),
        (b'{"kind": "brightline-hero", "name": "A"}', "version: This is required"),
        (typed(scale="10"), "scale: This must be a whole number"),
        (typed(scale=True), "scale: This must be a whole number"),
        (typed(scale=21), "scale: This can't be more than 20"),
        (typed(name="x" * 81), "name: .*limit of 80 characters"),
        (typed(name="\ud800"), "column 52: This text holds a broken character"),
        (typed(abilites={}), "abilites: .*The nearest is “abilities”"),
        (typed(abilities={"mihgt": 1}), "abilities.mihgt: .*The nearest is “might”"),
        (typed(powers=[{"power": "blsat"}]), r"powers\[0\].power: .*The nearest is “blast”"),
        (typed(powers=[{"power": "blast", "rnak": 2}]), r"powers\[0\].rnak: .*nearest is “rank”"),
        (typed(status={"conditions": ["pron"]}), r"conditions\[0\]: .*nearest is “prone”"),
        (typed()[:-1] + b', "name": "B"}', "“name” is given twice"),
        (typed()[:-1] + b', "scale": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b"[" * 100_000, "nested"),
        (b"[" + b"[]," * 200_000 + b"1]", "limit of 120,000 values"),
        (typed(gear=[{}] * 501), "gear: This list is longer than the limit of 500"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(KeeperError, match=message):
        decode(data)


def test_a_hand_typed_file_reads_as_the_clean_one():
    by_hand = b"""{"$schema": "brightline-hero.schema.json", /* mine */
      "kind": "brightline-hero", "version": 2.0, "name": "A // B",
      "scale": 8.0, // GM said so
      "defense_ranks": {"evade": 4,}, "appearance": {"color": "teal"},
      "advancement": [{"date": "2026-03-04", "scale": [7.0, 8]}],
      "status": {"conditions": ["Defenseless",]},
    }"""
    assert decode(by_hand) == decode(
        typed(
            name="A // B",
            scale=8,
            defence_ranks={"evade": 4},
            appearance={"colour": "teal"},
            advancement=[{"date": "2026-03-04", "scale": [7, 8]}],
            status={"conditions": ["defenceless"]},
        )
    )


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../x", "x"), ("a/b:c?", "a b c"), ("CON", "_CON"), ("...", "Unnamed"), ("雷光", "雷光")],
)
def test_a_name_gives_a_safe_file_name(name, stem):
    assert safe_name(name) == stem


@given(names())
def test_any_name_gets_a_new_file_of_its_own_in_its_folder(library, name):
    before = set(library.glob("*"))
    path = add_to(library, make_hero(name))
    assert set(library.glob("*")) - before == {path}
    assert not path.name.startswith(".")


def can_be_empty(field):
    sized = field.get("type") in ("string", "array")
    never_empty = field.keys() & {"minLength", "minItems", "enum", "const", "pattern"}
    an_id = field.get("type") == "string" and "maxLength" not in field
    return sized and not never_empty and not an_id


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_can_be_empty_is_empty_by_default_because_saving_leaves_it_out(kind):
    schema = KINDS[kind].model.model_json_schema()
    for model in (schema, *schema.get("$defs", {}).values()):
        for name, field in model["properties"].items():
            if any(map(can_be_empty, field.get("anyOf", [field]))):
                is_safe = field.get("default") in ("", []) or name in SAVED_WHEN_EMPTY
                assert is_safe, (model["title"], name)


def test_a_hero_who_took_no_loadout_into_a_fight_is_still_held_to_none_after_a_save():
    hero = make_hero(status={"fixed_loadout": ""})
    assert decode(encode(hero)).status.fixed_loadout == ""


def test_reset_covers_what_was_explored_before_the_file_was_saved():
    start = on_two_rooms(with_these(make_hero()))
    explored = kept_true(start, start.changing(1, lambda each: each.but(square=(9, 1))))
    reopened = decode(encode(explored))
    assert reopened.fog.is_lifted((9, 1))
    assert not reset(reopened).fog.is_lifted((9, 1))
