"""The bundled data against the rulebook's tables."""

import pytest

from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.model.catalog import core
from keeper.brightline.model.pack import SECTIONS
from keeper.brightline.model.traits import ABILITIES, DEFENCES, rulebook
from tests.makers import make_power, make_sheet


def grouped(entries, key):
    groups = {}
    for ref, entry in entries.items():
        groups.setdefault(key(entry), set()).add(ref)
    return groups


def ids(text):
    return set(text.split())


def test_nothing_is_missing():
    book = rulebook()
    assert [len(getattr(core(), section)) for section in SECTIONS] == [40, 25, 20, 40, 10]
    assert (tuple(book.abilities), tuple(book.defences)) == (ABILITIES, DEFENCES)
    assert (len(book.skills), len(book.conditions), len(book.twists)) == (16, 17, 20)


def test_each_skill_and_defence_is_built_on_its_ability():
    assert grouped(rulebook().skills | rulebook().defences, lambda trait: trait.ability) == {
        "might": ids("athletics"),
        "grit": ids("vigor durability"),
        "agility": ids("evade tumbling sleight-of-hand stealth driving"),
        "aim": ids("marksmanship"),
        "combat": ids("guard brawling"),
        "mind": ids("know-how sleuthing tech patch-up"),
        "sense": ids("nerve read notice"),
        "heart": ids("deception intimidation persuasion"),
    }


def test_each_power_has_its_cost_a_rank():
    assert grouped(core().powers, lambda rule: rule.cost) == {
        1: ids("""affliction burrow drain elongate enhance feature immunity leap mind-link nullify
            protection quickness regenerate senses snare speed swim wall-crawl weaken"""),
        2: ids("""barrier blast comprehend concealment create dampen flight grow healing illusion
            mind-read move-object remote-sight shrink summon teleport transform"""),
        3: ids("clone"),
        5: ids("insubstantial morph"),
        7: ids("variable"),
    }


def test_powers_run_from_1_to_20_unless_the_rulebook_stops_them_sooner():
    groups = grouped(core().powers, lambda rule: (rule.min_rank, rule.max_rank))
    assert len(groups.pop((1, 20))) == 27
    assert groups == {
        (1, 2): ids("wall-crawl"),
        (1, 4): ids("comprehend insubstantial morph"),
        (1, 5): ids("concealment mind-link variable"),
        (1, 8): ids("shrink"),
        (1, 10): ids("clone grow quickness remote-sight summon"),
    }


def test_edges_cost_1_a_rank_and_most_have_only_one():
    groups = grouped(core().edges, lambda rule: (rule.cost, rule.min_rank, rule.max_rank))
    assert len(groups.pop((1, 1, 1))) == 25
    assert groups == {
        (1, 1, 2): ids("takedown"),
        (1, 1, 3): ids("lucky camera-ready hideout"),
        (1, 1, 5): ids("""tough-as-nails slippery brawlers-guard quick-off-the-mark heavy-hitter
            close-quarters teamwork inspiring polyglot benefactor equipment"""),
    }


def test_each_boost_adds_1_a_rank_or_1_once():
    assert grouped(core().boosts, lambda rule: (rule.cost, rule.per)) == {
        (1, "rank"): ids("""ranged perception area flurry piercing shared spreading stacking
            lingering aftershock discerning"""),
        (1, "once"): ids("""subtle precise sure-shot phase-touch long-reach seeking around-corners
            inborn bank-shot fork snap undoable steadfast lasting-wounds"""),
    }


def test_each_limit_takes_off_1_a_rank_or_1_once():
    assert grouped(core().limits, lambda rule: (rule.cost, rule.per)) == {
        (1, "rank"): ids("""touch tiring unreliable limited focus exposing fading hold-based gadget
            line-of-sight price runaway"""),
        (1, "once"): ids("""noticeable activation backlash wild catch short-range easy-to-shake
            always-on"""),
    }


def test_the_eight_attack_powers_have_their_range_defence_and_ladder():
    assert {
        ref: (rule.range, rule.attack.resisted_with, ladder_text(rule.attack))
        for ref, rule in core().powers.items()
        if rule.attack
    } == {
        "blast": ("ranged", "durability", "Energy harm"),
        "move-object": ("ranged", "durability", "Kinetic harm"),
        "affliction": ("close", "vigor", "Hindered › Immobile › Paralysed"),
        "snare": ("ranged", "evade", "Hindered and Vulnerable › Immobile and Defenceless"),
        "drain": ("close", "nerve", "Impaired › Disabled › Entranced"),
        "illusion": ("perception", "nerve", "Dazzled › Entranced › Compelled"),
        "transform": ("close", "vigor", "Impaired › Disabled › Paralysed"),
        "weaken": ("close", "vigor", "Impaired › Disabled › Down"),
    }


def test_each_play_effect_has_its_size():
    sizes = {
        ref: (rule.play_effect.does, rule.play_effect.flat, rule.play_effect.per_rank)
        for ref, rule in (core().powers | core().edges).items()
        if rule.play_effect
    }
    assert sizes == sizes | {
        "healing": ("heal", 0, 1),
        "regenerate": ("regenerate", 0, 1),
        "sure-aim": ("attack-bonus", 5, 0),
        "heavy-hitter": ("trade-attack-for-rank", 0, 1),
        "strike-first": ("first-attack-bonus", 2, 0),
        "second-wind": ("clear-dinged", 1, 0),
        "all-out": ("trade-defence-for-attack", 5, 0),
        "iron-will": ("reroll", 0, 0),
    }


@pytest.mark.parametrize("section", SECTIONS)
def test_every_entry_has_a_description_and_a_summary_that_fits_one_line(section):
    for entry in getattr(core(), section).values():
        assert entry.description.endswith("."), entry.name
        assert 0 < len(entry.summary) <= 44, entry.name
        assert not entry.summary.endswith("."), entry.name


def test_keeper_applies_at_least_60_of_the_85_and_reminds_of_the_rest():
    entries = [e for part in (core().boosts, core().limits, core().edges) for e in part.values()]
    applied = [each for each in entries if each.is_applied]
    assert (len(entries), len(applied) >= 60) == (85, True)
    assert all(each.reminder for each in entries if each not in applied)


def test_every_power_says_what_its_rank_gives():
    for line in make_sheet(
        powers=[make_power(ref, 1, target="might") for ref in core().powers]
    ).powers:
        assert line.attack or line.adds or line.built.gives, line.built.name


def test_morph_and_concealment_show_their_dc():
    sheet = make_sheet(powers=[make_power("morph", 2), make_power("concealment", 3)])
    assert all(" DC " in each.gives for each in sheet.built)


def test_snap_and_area_are_flagged_where_they_do_nothing():
    powers = [
        make_power("elongate", boosts=["snap"]),
        make_power("illusion", boosts=["area"]),
        make_power("morph", boosts=["snap"]),
    ]
    sheet = make_sheet(powers=powers)
    assert [each.split(" does nothing")[0] for each in sheet.advice] == [
        "Elongate's Snap",
        "Illusion's Area",
    ]
    assert not sheet.problems


def test_the_data_names_only_things_that_exist():
    modifiers = core().boosts | core().limits
    conditions = rulebook().conditions
    for rule in modifiers.values():
        assert {*rule.excludes, *rule.needs} <= modifiers.keys(), rule.name
    for rule in conditions.values():
        assert {*rule.implies, *rule.replaces} <= conditions.keys(), rule.name
