import pytest
from pydantic import ValidationError

from keeper.core.errors import unknown
from keeper.core.record import Name, Record, with_item, without_item


class Pet(Record):
    name: Name


def test_a_change_makes_a_new_record():
    pet = Pet(name="Rex")
    assert (pet.but(name=" Tom ").name, pet.name) == ("Tom", "Rex")


def test_a_record_cannot_be_changed_in_place():
    with pytest.raises(ValidationError):
        Pet(name="Rex").name = "Tom"


@pytest.mark.parametrize("change", [{"name": " "}, {"name": "x" * 81}, {"colour": "red"}])
def test_a_change_is_validated(change):
    with pytest.raises(ValidationError):
        Pet(name="Rex").but(**change)


def test_one_item_of_a_tuple_is_replaced_or_removed():
    assert with_item((1, 2, 3), 1, 9) == (1, 9, 3)
    assert without_item((1, 2, 3), 1) == (1, 3)


def test_an_unknown_name_comes_with_the_nearest_known_one():
    assert "“blast”" in unknown("power", "blsat", ["burrow", "blast"])
    assert "nearest" not in unknown("power", "blsat", [])
