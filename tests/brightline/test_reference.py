import re
from pathlib import Path

import pytest

import keeper
from docs import generate
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import rulebook, traits
from keeper.brightline.text.reference.book import brightline_reference
from keeper.brightline.text.terms import SECTION_SORTS, rule_terms, trait_key
from keeper.burnbryte.reference import burn_bryte_reference
from keeper.core.reference import ruling_groups

BOOK = brightline_reference()


def said(key, book=BOOK):
    return "\n".join(book.entries[key].texts)


def lists_of(key):
    return {each.heading: each.links for each in BOOK.entries[key].lists()}


@pytest.mark.parametrize(
    "book", [BOOK, brightline_reference([starter_pack("Mine")]), burn_bryte_reference()]
)
def test_every_link_resolves_and_every_entry_is_in_a_chapter(book):
    linked = set(filter(None, book.terms.keys.values()))
    for entry in book.entries.values():
        linked |= {*entry.see_also, *(key for each in entry.lists() for key in each.links)}
    assert linked <= book.entries.keys()
    assert {each.chapter for each in book.entries.values()} == set(book.chapters)


def test_every_key_that_the_code_names_has_an_entry():
    code = "".join(e.read_text("utf-8") for e in Path(keeper.__file__).parent.rglob("*.py"))
    sorts = "topic|condition|power|boost|limit|edge|skill|ability|defence|burn-bryte"
    named = set(re.findall(f'"((?:{sorts}):[a-z-]+)"', code))
    assert "topic:caps" in named
    assert named <= {*BOOK.entries, *burn_bryte_reference().entries}


def test_everything_in_the_game_has_an_entry_with_words():
    sorts = SECTION_SORTS | {"archetypes": "archetype"}
    keys = [f"{sort}:{ref}" for name, sort in sorts.items() for ref in getattr(core(), name)]
    keys += [f"condition:{each}" for each in rulebook().conditions]
    keys += map(trait_key, traits())
    assert [key for key in keys if not (BOOK.entries[key].text and BOOK.entries[key].summary)] == []


def test_each_ruling_stands_in_its_entries_and_in_the_manual():
    entries = BOOK.entries | burn_bryte_reference().entries
    for group in ruling_groups():
        for ruling in group.rulings:
            assert all(ruling.text in entries[key].rulings for key in ruling.about)
    assert generate.RULINGS.read_text(encoding="utf-8") == generate.rulings_page()


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("topic:steps", "5–9 short Failure (2 Steps)"),
        ("topic:resisting", "4+ 15+ short Down"),
        ("topic:resisting", "for 16: you are Dinged and Rattled"),
        ("topic:critical-hits", "DC 29 if it is critical"),
        ("topic:caps", "14 210 28 24"),
        ("topic:suites", "costs 18 points"),
        ("topic:costs", "Gadget and Limited 3 points (1 per 2 ranks)"),
        ("topic:shine", "10 or less, add 10"),
        ("power:snare", "Marksmanship against 10 + Evade"),
        ("power:snare", "2+ 5+ short Immobile and Defenceless"),
        ("power:morph", "Read DC 30"),
        ("boost:area", "Cost +1 a rank"),
        ("limit:wild", "Cost −1 once"),
        ("edge:quick-off-the-mark", "Initiative +4 a rank"),
        ("condition:disabled", "Checks, attacks −5"),
        ("condition:grabbed", "Evade, Guard Halved"),
        ("defence:nerve", "Mental: d20 + Nerve − Dinged, at DC 15 + rank"),
        ("skill:tech", "Mind + ranks"),
    ],
)
def test_an_entry_has_the_numbers_needed_to_play_it(key, words):
    assert words in said(key)


def test_a_conditions_own_text_says_what_it_brings_and_what_it_switches_off():
    conditions = rulebook().conditions
    for rule in conditions.values():
        assert ("sustained powers" in rule.description) == bool(rule.switches_off)
        assert all(conditions[each].name in rule.description for each in rule.implies)


def test_lists_follow_what_the_builder_allows():
    assert "boost:ranged" not in lists_of("power:blast")["Boosts that it can take"]
    assert "boost:discerning" in lists_of("power:blast")["Boosts that it can take"]
    assert "limit:tiring" in lists_of("condition:rattled")["Comes from"]
    assert "power:protection" in lists_of("defence:durability")["Changed by"]


def test_no_villain_is_given_away():
    everything = "\n".join(map(said, BOOK.entries))
    assert [each.name for each in bestiary().values() if each.name in everything] == []
    assert "Call It In" not in everything


def test_the_house_rule_shows_only_where_and_when_it_applies():
    book = brightline_reference(reeling_goes_down=True, campaign="Harbour")
    assert "on in Harbour" in book.entries["condition:reeling"].house_rule
    assert not book.entries["topic:afflictions"].house_rule
    assert not BOOK.entries["condition:reeling"].house_rule


def test_homebrew_gets_the_same_numbers_and_never_takes_a_core_word():
    ladder = {"affliction": {"resisted_with": "nerve", "ladder": [["prone"], ["down"]]}}
    power = {"name": "Blast", "cost": 3, "range": "ranged", "attack": ladder}
    book = brightline_reference([Pack(name="Mine", powers=[power], gear=[{"name": "Rope"}])])
    assert book.entries["power:mine/blast"].origin == "Homebrew: Mine"
    for words in ("3 points a rank", "Nerve, DC 10 + rank", "1 1–4 short Prone"):
        assert words in said("power:mine/blast", book)
    assert book.terms.keys["Blast"] == "power:blast"
    assert book.search("rope")[0].pack == "Mine"


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("REEL", "Reeling"),
        ("mind", "Mind"),
        ("brawlers", "Brawler's Guard"),
        ("hit points", "The harm ladder"),
        ("how do I grab?", "Grabs"),
    ],
)
def test_a_search_puts_the_likeliest_first(query, name):
    assert BOOK.search(query)[0].name == name


def test_a_search_for_nothing_finds_nothing():
    assert BOOK.search(" ?( ") == BOOK.search("zzzz") == []


def test_the_longest_whole_term_is_the_link():
    spans = rule_terms(core()).split("Mind Read, Downtown, down, Down.")
    assert [each for each in spans if each.key] == [
        ("Mind Read", "power:mind-read"),
        ("Down", "condition:down"),
    ]


def test_burn_brytes_odds_are_worked_out():
    assert "3 38% 56% 66% 72% 76%" in said("burn-bryte:odds", burn_bryte_reference())
