from hypothesis import given

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.build.conversion import figures_of, rescaled, villain_from
from keeper.brightline.content.bestiary import bestiary, without_credit
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.scene import Scene
from keeper.storage.file_format import decode, encode
from tests.makers import archetype_hero, dana_holt, heroes, make_power
from tests.pdfs import printed, says, squeezed, text_of


def test_the_bestiary_is_whole_playable_and_labelled():
    villains = list(bestiary().values())
    assert [each.role for each in villains] == ["villain"] * 15 + ["mook"] * 5
    for each in villains:
        assert each.attacks
        assert len(each.attacks) + len(each.actions) <= 3
        assert "Keeper's" in each.notes
        assert decode(encode(each)) == each
    assert dict(bestiary()["halcyon"].defences) == {
        "evade": 10,
        "guard": 8,
        "vigor": 9,
        "durability": 12,
        "nerve": 13,
    }


def test_a_villain_from_a_hero_fights_as_the_rested_hero_does():
    hero = dana_holt()
    hero = hero.but(
        powers=[
            make_power("blast", 8, boosts=["flurry", "piercing"], limits=["unreliable"]),
            *hero.powers,
        ]
    )
    villain = fighter_of(villain_from(hero.but(status={"conditions": ["down", "impaired"]})))
    ours, theirs = (
        attack_odds(Scene((who,)), who, who.attacks[at], who)
        for who, at in ((fighter_of(hero), 2), (villain, 0))
    )
    assert (ours.miss, ours.failed_by) == (theirs.miss, theirs.failed_by)
    assert villain.pierceable == 6


@given(heroes())
def test_any_hero_makes_a_villain_that_saves(hero):
    villain = villain_from(hero)
    assert decode(encode(villain)) == villain
    assert villain.private_notes == hero.private_notes


def test_rescale_keeps_proportions():
    ghostlight = bestiary()["ghostlight"]
    figures = dict(figures_of(rescaled(ghostlight, 10)))
    assert [figures[name] for name in ("Evade", "Guard", "Bite of Light rank")] == [13, 8, 10]
    assert rescaled(ghostlight, 8) == ghostlight


def test_eight_blocks_print_to_a_page_and_none_is_split():
    villains = list(bestiary().values())
    for paper in ("a4", "letter"):
        pdf = printed(*villains, paper=paper)
        pages = [squeezed(page.extract_text()) for page in pdf.pages]
        assert all(page.count("Initiative") >= 8 for page in pages[:-1])
        for each in villains:
            assert any(
                squeezed(each.name + each.subtitle) in p
                and squeezed(without_credit(each.notes)) in p
                for p in pages
            )
        assert [each.title for each in pdf.outline] == [each.name for each in villains]


def test_a_block_taller_than_a_page_loses_nothing_and_cards_print():
    long = bestiary()["halcyon"].but(notes="word " * 3_000 + "END", private_notes="secret")
    for layout in ("sheet", "cards"):
        pdf = printed(long, layout=layout)
        assert says(pdf, "END", "+13 against Evade · Durability DC 28")
        assert (text_of(pdf).count("word"), text_of(pdf).count("secret")) == (3_000, 0)


def test_a_villain_from_a_hero_keeps_skills_that_have_no_bought_ranks():
    assert villain_from(archetype_hero("speedster")).skills["stealth"] == 10
