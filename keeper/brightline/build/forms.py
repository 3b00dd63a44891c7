"""A hero's numbers in and out of a form."""

from typing import NamedTuple

from keeper.brightline.build.budget import PowerForm
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.build.switches import put_form_on, take_forms_off
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, rulebook


class FormNumber(NamedTuple):
    """A trait's value while a form is on, and while it is off."""

    trait: str
    inside: int
    outside: int


def form_numbers(hero: Hero, form: PowerForm) -> list[FormNumber]:
    """Return every number that a form changes as its powers now stand, in and out of the form."""
    form_key = hero.powers[form.members[0]].form_key
    inside = sheet_of(put_form_on(hero, form_key)).numbers
    outside = sheet_of(take_forms_off(hero, form_key)).numbers
    every = (
        FormNumber(trait, inside.total(trait).value, outside.total(trait).value)
        for trait in (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills)
    )
    return [each for each in every if each.inside != each.outside]
