"""A hero's numbers in and out of a form."""

from typing import NamedTuple

from keeper.brightline.build.budget import PowerForm
from keeper.brightline.build.building import at_rest, flip_switch
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, rulebook


class FormNumber(NamedTuple):
    """A trait's value while a form is on, and while it is off."""

    trait: str
    inside: int
    outside: int


def form_numbers(hero: Hero, form: PowerForm) -> list[FormNumber]:
    """Return every resting number that a form changes, with its value in and out of the form."""
    rested = at_rest(hero)
    inside = sheet_of(flip_switch(rested, form.members[0], active=True)).numbers
    outside = sheet_of(flip_switch(rested, form.members[0], active=False)).numbers
    every = (
        FormNumber(trait, inside.total(trait).value, outside.total(trait).value)
        for trait in (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills)
    )
    return [each for each in every if each.inside != each.outside]
