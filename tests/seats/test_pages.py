"""A seat's fragments: what is in them, and how little of them changes."""

import re
from io import BytesIO

from PIL import Image

from keeper.brightline.board.shapes import Box, Pixels
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.board import Board
from keeper.brightline.model.catalog import core
from keeper.brightline.text.reference.book import brightline_reference
from keeper.core.appearance import Badge
from keeper.seats.pages.fragments import drawn
from keeper.seats.pages.pictures import LONGEST_SIDE, served_map
from keeper.seats.pages.rules import SeatRules, rules_for
from keeper.seats.pages.shell import page_files, page_shell
from keeper.sharing.phone.parts import colour_style, face
from tests.makers import archetype_hero, arclight, dana_holt, dummy, portrait
from tests.seats.sitting import Sitting, fight, offers_in


def on_a_board(*characters):
    encounter = fight(*characters)
    placed = [each.but(square=(2 * each.key, 3)) for each in encounter.combatants]
    return encounter.but(id="e", combatants=placed, board=Board(columns=20, rows=12))


def test_every_offer_of_every_archetype_has_a_button_and_its_fields():
    for archetype in core().archetypes:
        hero = archetype_hero(archetype, id="h").but(status={"conditions": ["prone", "rattled"]})
        for sitting in (Sitting(hero), Sitting(on_a_board(hero, dummy()))):
            view = sitting.view
            fragments = drawn(view).fragments
            page = "".join(fragments.values())
            assert all(f'data-offer="{each.id}"' in page for each in offers_in(view))
            for key in re.findall('data-fields="(.*?)"', page):
                assert f'id="{key}"' in fragments["fields"]
            assert all(f'id="{each}"' in page_shell() for each in fragments)


def test_a_move_sends_the_tokens_again_but_not_the_ground_or_the_sheet():
    sitting = Sitting(on_a_board(arclight(), dana_holt(id="dana"), dummy()))
    before = drawn(sitting.view_of(2)).fragments

    sitting.send(sitting.tap("move", mover=sitting.view.movers[0].id, to=(2, 5)))

    after = drawn(sitting.view_of(2)).fragments
    changed = {key for key in after if after[key] != before[key]}
    assert "tokens" in changed
    assert changed <= {"tokens", "places", "targets", "just-now", "attacks"}
    assert after["skills"] is before["skills"]
    assert after["ground"] is before["ground"]


def test_just_the_pictures_that_the_page_names_are_served():
    faces = arclight().but(portrait=portrait()), dana_holt(id="dana", portrait=portrait(80))
    fragments, pictures = drawn(Sitting(on_a_board(*faces, dummy())).view)

    assert len(pictures) == 2
    assert set(re.findall('"pictures/(.*?)"', "".join(fragments.values()))) == set(pictures)


def test_a_token_shows_the_framed_part_of_a_portrait():
    hero = arclight().but(portrait=portrait(200, 100))
    hero = hero.but(appearance={"across": 100, "down": 0, "zoom": 200})

    tokens = drawn(Sitting(on_a_board(hero)).view).fragments["tokens"]

    assert "ellipse(12.500000% 25.000000% at 87.500000% 25.000000%)" in tokens


def test_a_large_map_is_scaled_for_a_phone():
    pixels = Pixels(Box(0, 0, 40, 1), 4_000, 100, bytes(3 * 4_000 * 100))
    with Image.open(BytesIO(served_map(pixels).data)) as image:
        assert LONGEST_SIDE / 2 < image.width <= LONGEST_SIDE


def test_only_a_colour_gets_into_a_style():
    assert colour_style("#1f4fc4") == "--hero:#1f4fc4"
    assert face(Badge("#1f4fc4;position:fixed")).get("style") is None


def test_the_page_loads_only_its_own_files():
    named = set(re.findall('(?:src|href)="(.*?)"', page_shell())) - {"data:,"}
    fonts = re.findall(r"url\((.*?)\)", page_files()["seat.css"].decode())
    own = {*page_files(), "link.js", "link.css"}
    assert {each.removeprefix("files/") for each in named} | set(fonts) == own


def test_every_rule_can_be_read_and_none_names_a_villain():
    villains = [each.name for each in bestiary().values() if each.kind != "mook"]
    villains.append(bundled_encounter("checkpoint-north-7").combatants[0].name)
    for key in brightline_reference().entries:
        page = rules_for(key)
        assert page.startswith("<article")
        assert [each for each in villains if each in page] == []


def test_a_search_of_the_rules_never_repeats_what_was_typed():
    assert "No rule has those words" in rules_for("<b>zzyzx</b>")
    assert "zzyzx" not in rules_for("<b>zzyzx</b>")
    assert rules_for("chapter:Conditions").count("<button") > 10


def test_the_rules_have_a_seats_house_rule():
    assert "House rule" in rules_for("condition:reeling", SeatRules(reeling_goes_down=True))
    assert "House rule" not in rules_for("condition:reeling")
