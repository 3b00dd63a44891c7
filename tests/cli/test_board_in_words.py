from keeper.brightline.play import lineup
from keeper.brightline.text.board_words import board_lines
from keeper.storage.files import save
from tests.boards_on_screen import on_two_rooms
from tests.makers import archetype_hero, dummy
from tests.playing import with_these


def scene():
    heroes = (archetype_hero("brick", name, id=name) for name in ("Ada", "Bo"))
    made = on_two_rooms(with_these(*heroes, dummy("Lurker"), dummy("Sneak")))
    made = made.changing(4, lambda each: each.but(square=(2, 1)))
    return lineup.with_hidden(made, [4], True)


def test_the_words_give_squares_neighbours_doors_and_zones():
    assert board_lines(scene()) == [
        ("Ada", "B2, next to Bo and Sneak."),
        ("Bo", "B3, next to Ada and Sneak."),
        ("Lurker", "J2. The players can't see them."),
        ("Sneak", "C2, next to Ada and Bo. Hidden."),
        ("Shut doors", "by G4."),
        ("Vault", "M1 to P2."),
        ("Squares", "16 by 8, from A1 at the top left to P8."),
    ]


def test_those_whom_a_wall_parts_are_not_next_to_each_other():
    made = scene().changing(1, lambda each: each.but(square=(5, 6)))
    made = made.changing(3, lambda each: each.but(square=(6, 6)))
    assert board_lines(made)[0] == ("Ada", "F7.")


def test_show_has_the_words_and_the_players_text_has_only_what_they_see(command, tmp_path):
    save(path := tmp_path / "scene.json", scene())
    assert "B2, next to Bo and Sneak." in command("show", path)[1]
    command("export", path, "--for", "players", "-o", out := tmp_path / "players.md")
    text = out.read_text(encoding="utf-8")
    assert "B2, next to Bo." in text
    assert not any(each in text for each in ("Sneak", "Lurker", "Vault"))
