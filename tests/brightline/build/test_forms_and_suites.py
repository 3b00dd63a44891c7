import pytest

from keeper.brightline.build import boxes
from keeper.brightline.build.boxes import LOOSE, Box
from keeper.brightline.build.groups import grouped_powers, power_shares
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.core.errors import KeeperError
from tests.makers import archetype_hero, make_power


def shifter():
    return Hero(
        name="Moss",
        powers=[
            make_power("blast", rank=5, form="Wolf", suite="Shapes"),
            make_power("senses", rank=2),
            make_power("flight", rank=2, form="Hawk", suite="Shapes"),
            make_power("leap", rank=3, form="wolf"),
        ],
    )


@pytest.mark.parametrize("archetype", core().archetypes)
def test_putting_every_power_in_a_form_and_dissolving_it_changes_nothing(archetype):
    hero = archetype_hero(archetype)
    suited = boxes.gather_in_box(hero, range(len(hero.powers)), Box("Suit"))
    assert sheet_of(suited).ledger.spent == sheet_of(hero).ledger.spent
    assert boxes.dissolve_box(suited, Box("Suit")) == hero


def test_a_suite_across_two_forms_is_in_each_and_is_paid_for_once():
    sheet = sheet_of(shifter())
    wolf, senses, hawk = grouped_powers(sheet)
    assert (wolf.members, senses, hawk.members) == ((0, 3), 1, (2,))
    assert (wolf.items[0].is_split, hawk.items[0].cost) == (True, 1)
    assert sum(power_shares(sheet)) == sheet.ledger.powers_and_edges.points


def test_reordering_a_form_changes_no_cost_and_no_switch():
    hero = shifter()
    after = boxes.reorder_powers(hero, [0, 3], LOOSE, None)
    assert after.powers == tuple(hero.powers[at] for at in (1, 2, 0, 3))


def test_a_new_suite_stays_in_the_form_that_its_powers_share():
    assert boxes.box_round(shifter(), [0, 3], Box(suite="Claws")) == Box("Wolf", "Claws")
    assert boxes.box_round(shifter(), [0, 2], Box(suite="Claws")) == Box(suite="Claws")


def test_two_boxes_never_get_one_name():
    assert boxes.with_free_name(shifter(), Box("WOLF")) == Box("WOLF 2")
    with pytest.raises(KeeperError, match="in use"):
        boxes.rename_box(shifter(), Box("Hawk"), "wolf")
