"""Putting a form on, which is a use of each lasting power that starts, and taking it off."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.build.switches import put_form_on, switched_by_form, take_forms_off
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import SwitchForm
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import lasting_starters, power_obstacle, start_together


def _put_on_offer(fighter: Fighter, form_key: str, members: list[int]) -> Offer:
    """Return the offer to put a form on. It is barred only if every one of `members` is."""
    assert fighter.sheet
    lasting = lasting_starters(fighter, put_form_on(fighter.sheet.hero, form_key))
    obstacles = [power_obstacle(fighter, at) for at in members]
    found = [each for each in obstacles if each]
    mildest = max(found, key=lambda each: each.can_overrule, default=None)
    return Offer(
        SwitchForm(actor=fighter.key, power=members[0], on=True),
        group="form",
        verb="On",
        label=f"Switch {fighter.sheet.forms[form_key].name} on",
        cost=max((fighter.power(at).actions for at in lasting), key=len, default=()),
        obstacle=mildest if len(found) == len(obstacles) else None,
        power=members[0],
    )


def _switch_form_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to switch each form on or off, unless all its powers are Always On."""
    if not fighter.sheet:
        return
    for form_key, form in fighter.sheet.forms.items():
        if not (members := switched_by_form(fighter.sheet.hero, form_key)):
            continue
        if fighter.sheet.is_on(form):
            action = SwitchForm(actor=fighter.key, power=members[0], on=False)
            yield Offer(action, "form", "Off", f"Switch {form.name} off", power=members[0])
        else:
            yield _put_on_offer(fighter, form_key, members)


def _switch_form(play: Progress, action: SwitchForm) -> Playing[None]:
    """Take a form off, or try to put it on, which may fail and applies its powers' Limits."""
    fighter = play.get(action.actor)
    assert fighter.sheet
    form_key = fighter.power(action.power).power.form_key
    if not action.on:
        play.change_hero(action.actor, lambda hero: take_forms_off(hero, form_key))
        return
    put_on = partial(put_form_on, form_key=form_key)
    if lasting := lasting_starters(fighter, put_on(fighter.sheet.hero)):
        yield from start_together(play, action.actor, lasting, put_on)
    else:
        play.change_hero(action.actor, put_on)


RULES = ActionRules(SwitchForm, _switch_form, _switch_form_offers)
