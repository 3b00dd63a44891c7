"""A brief's text becomes plain blocks, and nothing in it is ever markup, an address or a path."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.model.encounter import Encounter
from keeper.core import brief
from keeper.core.brief import Heading, ItemList, Paragraph, Picture, ReadAloud, Secret, Span, parse
from keeper.sharing.audiences import seen_by


def test_each_kind_of_line_makes_its_block():
    text = "# Start\nOne\n**Two** *three*\n\n- a\n- b\n3. c\n> Hark\n!! Hush\n![Gate](ab12.png)"

    assert parse(text) == (
        Heading((Span("Start"),)),
        Paragraph(
            (Span("One"), Span("\n"), Span("Two", True), Span(" "), Span("three", italic=True))
        ),
        ItemList(((Span("a"),), (Span("b"),))),
        ItemList(((Span("c"),),), 3),
        ReadAloud((Span("Hark"),)),
        Secret((Span("Hush"),)),
        Picture("ab12.png", "Gate"),
    )
    assert brief.picture_names(text) == ["ab12.png"]


@pytest.mark.parametrize("space", ["\t", "\xa0"])
def test_a_tab_or_a_no_break_space_after_a_mark_is_a_space(space):
    text = "# Start\n- a\n - b\n3. c\n> Hark\n> !! Hush\n![Gate](ab12.png) "

    assert parse(text.replace(" ", space)) == parse(text)


@pytest.mark.parametrize(
    "line", ["!! Hush", "> !! Hush", "!!Hush", "> - !! Hush", "> 1. !! Hush", "Hush"]
)
def test_the_line_under_a_passage_is_not_read_aloud_with_it(line):
    assert [e.text for e in parse(f"> Hark\n{line}") if isinstance(e, ReadAloud)] == ["Hark"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src='a.png'> &amp;",
        "[a](https://example.invalid) <https://example.invalid> [b](javascript:c)",
        "![a](https://example.invalid/a.png)",
        "![a](../a.png)",
        "![a](/a.png)",
        "![a](C:a.png)",
    ],
)
def test_html_addresses_and_paths_are_only_text(text):
    assert parse(text) == (Paragraph((Span(text),)),)


@pytest.mark.parametrize(
    ("words", "cast", "span"),
    [
        ("", {4: "Ruth Okonjo"}, Span("Ruth Okonjo", cast=4)),
        ("Okonjo", {4: "Ruth Okonjo"}, Span("Okonjo", cast=4)),
        ("Okonjo", {4: "Sam *Reyes*"}, Span("Sam *Reyes*", cast=4)),
        ("the officer", {4: "Sam Reyes"}, Span("the officer", cast=4)),
        ("Okonjo", {}, Span("Okonjo")),
    ],
)
def test_a_link_follows_a_renaming_and_is_plain_once_they_have_gone(words, cast, span):
    assert parse(brief.cast_link(4, "Ruth Okonjo", words), cast) == (Paragraph((span,)),)


def test_no_newcomer_takes_the_key_of_someone_whom_the_brief_links_to():
    assert Encounter(name="Gate", brief=brief.cast_link(7, "Rex")).last_key == 7


@given(st.lists(st.text("ab1 .*_-#>![]()\\<&@:", min_size=1).filter(str.strip), min_size=1))
def test_plain_notes_read_as_they_were_typed(lines):
    notes = "\n".join(lines)

    (block,) = Encounter(name="Gate", notes=notes).brief_blocks

    assert (type(block), block.text) == (Paragraph, notes)


def test_another_gm_gets_the_brief_with_its_secrets_and_the_players_get_none_of_it():
    scene = Encounter(name="Gate", brief="> Hark\n!! Hush", private_notes="Mine")

    assert (seen_by(scene, "gm").brief, seen_by(scene, "gm").private_notes) == (scene.brief, "")
    assert seen_by(scene, "players").brief_blocks == ()
