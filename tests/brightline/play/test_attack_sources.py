from keeper.brightline.build.conversion import villain_from
from keeper.brightline.build.roles import role_blocks
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.engine import options_for
from keeper.brightline.play.events import Attacked
from tests.makers import having, make_power
from tests.playing import told

ATTACKS = [
    {"name": "Ray", "source": "power", "rank": 5},
    {"name": "Hook", "source": "weapon", "rank": 5},
    {"name": "Bite", "source": "natural", "rank": 5},
    {"name": "Thing", "rank": 5},
]
FOE = Villain(name="Foe", defences={"durability": 10}, protection=4, attacks=ATTACKS)


def test_dampen_checks_only_what_may_be_a_power(table):
    t = table(having(make_power("dampen", 5)), FOE)
    t.do("Dampen", "Foe")
    for name, works in (("Ray", False), ("Hook", True), ("Bite", True), ("Thing", False)):
        assert bool(told(t.do(name, "Test Hero", by="Foe", dice=[2]), Attacked)) == works


def test_the_gm_can_rule_that_an_unmarked_attack_is_no_power(table):
    t = table(having(make_power("dampen", 5)), FOE)
    t.do("Dampen", "Foe")
    result = t.do("Thing", "Test Hero", by="Foe", dice=[2, 2], take=["Thing isn't a power"])
    assert told(result, Attacked)


def test_disarm_offers_only_what_may_be_a_weapon(table):
    t = table(having(edges=["disarm"]), FOE)
    result = t.do("Disarm", "Foe", dice=[1, 20])
    assert [each.label for each in result.questions if each.kind == "disarm"] == [
        "Foe drops Hook",
        "Foe drops Thing",
    ]


def test_nullify_reaches_powers_and_protection(table):
    t = table(having(make_power("nullify", 10)), FOE)
    options = options_for(t.scene, t.action("Nullify", "Foe"))
    assert [each.label for each in options] == ["Ray 5", "Thing 5", "Protection 4"]
    t.do("Nullify", "Foe", option=options[2].id, dice=[4])
    assert (t["Foe"].defences["durability"].value, t["Foe"].pierceable) == (6, 0)
    t.do("Restart Protection", by="Foe")
    assert (t["Foe"].defences["durability"].value, t["Foe"].pierceable) == (10, 4)


def test_a_hero_made_a_villain_can_be_stopped_in_the_same_ways():
    hero = having(
        make_power("blast", 3),
        make_power("blast", 3, label="Born", boosts=["inborn"]),
        make_power("blast", 3, label="Gun", limits=["gadget"]),
    )
    sources = [each.source for each in villain_from(hero).attacks]
    assert sources == ["power", "natural", None, "natural", "natural"]


def test_every_attack_that_keeper_supplies_says_what_it_is():
    blocks = [*bestiary().values(), *role_blocks().values()]
    assert all(attack.source for each in blocks for attack in each.attacks)
