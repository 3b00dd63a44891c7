"""Lent and invented powers, clones and Variable's loadouts, and the caps on them."""

from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.build.caps import PAIRS
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.play.actions import Invent, Lend, MakeCheck, SwitchOn
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.held_sheet import on_their_sheet
from keeper.brightline.play.playthrough import play_through
from keeper.brightline.play.scene import scene_of
from tests.makers import archetype_hero, having, make_power, with_faces
from tests.playing import Table, told, with_these

BARRED = "Changing loadout takes a minute, and Initiative has been rolled."


def durability(fighter):
    return fighter.defences["durability"].value


def inventor():
    return having(edges=["inventor"], skill_ranks={"tech": 20}, defence_ranks={"evade": 12})


def with_loadouts():
    armour = make_power("protection", 5, form="Armour", paid_by="pool")
    guns = make_power("blast", 2, form="Guns", paid_by="pool", active=False)
    return having(make_power("variable", 1), armour, guns)


def test_an_invention_is_cut_to_the_caps_and_keeper_says_so(table):
    t = table(inventor())
    result = t.do("Inventor", option="protection", number=20, dice=[20])
    assert [e.story.partition(" from ")[2] for e in told(result, ActionTaken)] == ["rank 20 to 8"]
    assert durability(t.hero) == 8
    assert t.hero.sheet.powers[0].rank_text == "Rank 8 (cut from 20 by the caps)"


def test_a_saved_invention_over_the_caps_is_cut_and_leaves_the_hero_legal():
    hero = archetype_hero("gadgeteer")
    invented = make_power("protection", 20, limits=["gadget"], paid_by="scene")
    sheet = sheet_of(hero.but(powers=(*hero.powers, invented, invented)))
    assert (sheet.defences["durability"].value, sheet.problems) == (8, ())


def test_a_new_invention_replaces_the_last_even_if_that_was_lost(table):
    t = table(inventor())
    t.do("Inventor", option="protection", number=3, dice=[20])
    t.do("Lose Protection")
    t.do("Inventor", option="protection", number=5, dice=[20])
    assert (len(t.hero.powers), durability(t.hero)) == (1, 5)
    t.do("Inventor", option="blast", number=20, dice=[2])
    assert [each.name for each in t.hero.powers] == ["Protection"]


def test_a_lent_attack_is_cut_to_the_borrowers_cap(table):
    ally = having(name="Ally", abilities={"aim": 14})
    t = table(having(make_power("blast", 10, boosts=["shared"])), ally)
    t.do("Lend Blast", "Ally")
    assert t["Ally"].attacks[-1].rank.value == 6


def test_a_lent_gadget_leaves_its_owner_until_it_comes_back(table):
    vest = make_power("protection", 4, boosts=["shared"], limits=["gadget"])
    t = table(having(vest), having(name="Ally"))
    t.do("Lend Protection", "Ally")
    assert (durability(t.hero), durability(t["Ally"])) == (0, 4)
    assert t.bar("Lend Protection", "Ally") == "Protection has been lent."
    t.do("Get Protection back")
    assert (durability(t.hero), durability(t["Ally"])) == (4, 0)
    t.do("Lend Protection", "Ally")
    t.end_scene()
    assert durability(t.hero) == 4


def test_lending_again_replaces_a_loan_that_was_switched_or_has_faded(table):
    grow = make_power("grow", 4, boosts=["shared"], limits=["fading"])
    t = table(having(grow), having(name="Ally"))
    t.do("Lend Grow", "Ally")
    t.do("Switch Grow off", by="Ally")
    t.do("Lend Grow", "Ally")
    assert [(each.rank, each.power.active) for each in t["Ally"].powers] == [(3, True)]


def test_a_clone_has_its_makers_figures_with_every_power_off(table):
    powers = make_power("clone", 1), make_power("protection", 6), make_power("grow", 4)
    t = table(having(*powers, abilities={"grit": 8}))
    t.do("Clone")
    assert durability(t.scene.fighters[1]) == 3


def test_a_loadout_cannot_change_in_a_fight_unless_the_gm_allows_it():
    t = Table("encounter", with_loadouts())
    t.next_round()
    assert (t.bar("Switch Guns on"), t.bar("Blast", "Test Hero")) == (BARRED, BARRED)
    t.do("Switch Armour off")
    assert (t.bar("Switch Guns on"), t.bar("Switch Armour on")) == (BARRED, "")
    t.do("Switch Guns on", overruled=True)
    assert t.bar("Switch Armour on") == BARRED
    on_sheet = on_their_sheet(with_loadouts(), t.saved.combatants[0])
    assert Table("sheet", on_sheet).bar("Switch Armour on") == BARRED
    t.end_scene()
    assert t.bar("Switch Armour on") == ""


def test_rolling_initiative_on_a_sheet_bars_a_change_of_loadout():
    t = Table("sheet", with_loadouts())
    assert t.bar("Switch Guns on") == ""
    t.act(MakeCheck(trait="initiative"), 10)
    assert t.bar("Switch Guns on") == BARRED


_WITH_NUMBERS = [ref for ref, rule in core().powers.items() if rule.bonuses or rule.attack]
_ENTRIES = st.tuples(
    st.sampled_from(_WITH_NUMBERS) | st.sampled_from(["enhance", "protection", "grow", "shrink"]),
    st.integers(1, 20),
    st.sampled_from(["aim", "grit", "nerve", "stealth", "evade"]),
    st.sampled_from([[], ["gadget"], ["fading"]]),
)


def assert_within_caps(fighter):
    sheet, scale = fighter.sheet, fighter.character.scale
    assert all(sum(sheet.defences[e].value for e in pair) <= 2 * scale for pair in PAIRS)
    assert all(each.value <= scale + 10 for each in sheet.skills.values())
    attacks = [e for e in sheet.attacks if e.key and e.bonus and not e.spent]
    assert all(each.bonus.value + each.rank.value <= 2 * scale for each in attacks)


@settings(max_examples=30)
@given(st.sampled_from(list(core().archetypes)), st.tuples(_ENTRIES, _ENTRIES), st.booleans())
def test_no_pair_of_lent_or_invented_powers_passes_a_cap(archetype, pair, invents_first):
    shared = [
        make_power(
            ref, min(rank, core().powers[ref].max_rank), target=to, limits=limits, boosts=["shared"]
        )
        for ref, rank, to, limits in pair
    ]
    hero = archetype_hero(archetype)
    hero = hero.but(edges=(*having(edges=["inventor"]).edges, *hero.edges))
    scene = scene_of(with_these(hero, having(*shared, name="Lender")))
    own, lender = (each.key for each in scene.fighters)

    def play(action):
        nonlocal scene
        scene = with_faces(play_through(scene, action), [20] * 5).after
        assert_within_caps(scene.get(own))

    def invent(power):
        offer = next(e for e in actions_for(scene, own) if isinstance(e.action, Invent))
        play(offer.action_with(option=power.power, number=power.rank))

    if invents_first:
        invent(shared[1])
    for index in range(len(shared)):
        play(Lend(actor=lender, power=index, targets=[own]))
    invent(shared[0])
    for index in range(len(scene.get(own).powers)):
        offers = [e for e in actions_for(scene, own) if isinstance(e.action, SwitchOn)]
        if offer := next((e for e in offers if e.power == index and not e.obstacle), None):
            play(offer.action)
