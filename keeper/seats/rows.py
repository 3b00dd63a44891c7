"""A hero's traits, attacks, powers, Edges and conditions as their seat shows them."""

from collections.abc import Iterable, Iterator, Sequence

from keeper.brightline.analysis.attack_order import best_first
from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.groups import FormGroup, SuiteGroup
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.actions import MakeAttack, MakeCheck
from keeper.brightline.play.aiming import aimed
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer, main_offer, offer_of, seldom_offers
from keeper.brightline.play.uses_left import uses_left
from keeper.brightline.text import in_play, sheet_rows
from keeper.brightline.text.changes import status_text
from keeper.brightline.text.condition_changes import ending_of, timed_text
from keeper.brightline.text.descriptions import BLOCKED_NAMES, attack_figures, attack_icon, icon_on
from keeper.brightline.text.in_play import defence_note
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted, number, signed
from keeper.seats.keeping import kept, kept_by_fighter
from keeper.seats.offers import SeatOffers
from keeper.seats.view import Box, HelperView, Row, SeatOffer, Trait

_DOT = " · "


def _sheet_of(fighter: Fighter) -> Sheet:
    assert fighter.sheet
    return fighter.sheet


def buttons(own: SeatOffers, offers: Iterable[Offer]) -> tuple[SeatOffer, ...]:
    return tuple(map(own.button, offers))


def _without_repeats(row: Row) -> Row:
    """Return a row whose details leave out each fact that the line under its name has."""
    said = set(row.detail.split(_DOT))
    details = (dotted(*(e for e in each.split(_DOT) if e not in said)) for each in row.details)
    return row._replace(details=tuple(filter(None, details)))


def _trait(fighter: Fighter, trait: str, button: SeatOffer) -> Trait:
    total, name = added_to_die(fighter, trait), name_of(trait)
    resting, why = sheet_rows.trait_at_rest(fighter, trait)
    has_sign = trait == INITIATIVE or trait in rulebook().skills
    shown = Trait(
        trait,
        name,
        (signed if has_sign else number)(total.value),
        dotted(total.explained(name), why),
        button,
        note=defence_note(fighter, trait) if trait in DEFENCES else "",
        is_trained=fighter.sheet is not None and trait in fighter.sheet.hero.skill_ranks,
    )
    if total.value == resting:
        return shown
    return shown._replace(tone="bad" if total.value < resting else "good")


def traits(own: SeatOffers, wanted: Iterable[str]) -> tuple[Trait, ...]:
    """Return those of a fighter's traits, in that order. Nobody else in a scene changes them."""

    def every_trait() -> dict[str, Trait]:
        checks = {e.action.trait: e for e in own.offers if isinstance(e.action, MakeCheck)}
        return {trait: _trait(own.fighter, trait, own.button(e)) for trait, e in checks.items()}

    known = kept(own.fighter, (traits, own.table.place), every_trait)
    return tuple(known[each] for each in wanted)


@kept_by_fighter
def _attack_order(fighter: Fighter) -> list[int]:
    return best_first(fighter.sheet.hero) if fighter.sheet else list(range(len(fighter.attacks)))


@kept_by_fighter
def _attack_words(fighter: Fighter, at: int, attack: Attack) -> Row:
    sheet = fighter.sheet
    workings = tuple(attack.explanation.splitlines())
    row = Row(attack.name, figures=attack_figures(attack), details=workings)
    if sheet is None:
        return row._replace(detail=ladder_text(attack.effect), icon=attack_icon(attack))
    detail, _ = sheet_rows.attack_detail(sheet, at, attack)
    row = row._replace(detail=detail, icon=icon_on(sheet, attack))
    if attack.power is None:
        return row
    return row._replace(
        trouble=in_play.trouble_with(sheet, attack.power),
        details=(*in_play.power_details(sheet, sheet.powers[attack.power]), *workings),
    )


def attack_rows(own: SeatOffers) -> tuple[Row, ...]:
    """Return a fighter's attacks, the best first."""
    offers = {e.action.attack: e for e in own.offers if isinstance(e.action, MakeAttack)}
    rows = []
    for at in _attack_order(own.fighter):
        attack = aimed(own.scene, own.fighter, own.fighter.attacks[at])
        row = _attack_words(own.fighter, at, attack)
        offer = offers[at]
        if attack.power is not None:
            offer = offer_of(own.offers, attack.power, "restore") or offer
            row = row._replace(more=buttons(own, seldom_offers(own.offers, [attack.power])))
        rows.append(_without_repeats(row)._replace(offer=own.button(offer)))
    return tuple(rows)


@kept_by_fighter
def _power_words(fighter: Fighter, index: int, brought_by: frozenset[str]) -> Row:
    sheet = _sheet_of(fighter)
    line = sheet.powers[index]
    row = Row(
        line.built.name,
        sheet_rows.power_detail(fighter, index, brought_by),
        trouble=in_play.trouble_with(sheet, index),
        icon=line.built.rule.icon or FALLBACK,
        details=tuple(in_play.power_details(sheet, line)),
        is_on=line.active and line.built.rank > 0,
    )
    return _without_repeats(row)


@kept_by_fighter
def _power_parts(fighter: Fighter) -> list[FormGroup | SuiteGroup | list[int]]:
    return sheet_rows.power_parts(_sheet_of(fighter))


@kept_by_fighter
def _form_summary(fighter: Fighter, key: str) -> str:
    sheet = _sheet_of(fighter)
    return in_play.form_summary(sheet, sheet.forms[key])


class _Powers:
    """Lays out one hero's powers, with each form and suite in a box."""

    def __init__(self, own: SeatOffers, helpers: Sequence[Fighter]) -> None:
        self._own = own
        self._sheet = _sheet_of(own.fighter)
        self._brought_by = sheet_rows.powers_with_helpers(helpers)

    def _power(self, index: int, *, in_a_suite: bool = False) -> Row:
        own = self._own
        row = _power_words(own.fighter, index, self._brought_by)
        # Even an instant power is switched to, if that takes the suite from another.
        has_switch = sheet_rows.shows_switch(self._sheet, index) or (in_a_suite and not row.is_on)
        return row._replace(
            detail=dotted("In use" if in_a_suite and row.is_on else "", row.detail),
            offer=own.button_if(main_offer(own.offers, index)),
            switch=own.button_if(offer_of(own.offers, index, "switch") if has_switch else None),
            more=buttons(own, seldom_offers(own.offers, [index])),
        )

    def _form(self, group: FormGroup) -> Box:
        own = self._own
        offers = [each for each in own.offers if each.power in group.members]
        lost = next((e for e in offers if e.group == "restore" and e.for_whole_form), None)
        switch = next((each for each in offers if each.group == "form"), None)
        heading = Row(
            group.name,
            dotted("Gadget" * group.all_gadgets, _form_summary(own.fighter, group.key)),
            trouble=BLOCKED_NAMES["lost"] if lost else "",
            offer=own.button_if(lost),
            switch=None if lost else own.button_if(switch),
            is_on=self._sheet.is_on(self._sheet.forms[group.key]),
        )
        return Box(heading, tuple(map(self._item, group.items)))

    def _item(self, item: SuiteGroup | int) -> Row | Box:
        if isinstance(item, int):
            return self._power(item)
        members = tuple(self._power(at, in_a_suite=True) for at in item.members)
        return Box(Row(item.name, sheet_rows.ONE_AT_A_TIME), members)

    def laid_out(self) -> Iterator[Row | Box]:
        for part in _power_parts(self._own.fighter):
            if isinstance(part, list):
                yield from map(self._power, part)
            else:
                yield self._form(part) if isinstance(part, FormGroup) else self._item(part)


def power_rows(own: SeatOffers, helpers: Sequence[Fighter]) -> tuple[Row | Box, ...]:
    """Return a hero's powers. One that is merely an attack is only among their attacks."""
    return tuple(_Powers(own, helpers).laid_out())


def edge_rows(own: SeatOffers) -> tuple[Row, ...]:
    sheet, uses = _sheet_of(own.fighter), uses_left(own.fighter)
    offers = {each.source: each for each in own.offers}
    rows = []
    for at, line in enumerate(sheet.edges, len(sheet.built)):
        title, does = sheet_rows.edge_words(line)
        rows.append(
            Row(
                title,
                dotted(in_play.uses_text(uses.get(at)), line.rule.summary or does),
                icon=line.rule.icon,
                details=tuple(filter(None, (does, line.rule.reminder))),
                offer=own.button_if(offers.get(at)),
            )
        )
    return tuple(rows)


def twist_rows(own: SeatOffers) -> tuple[Row, ...]:
    came_up = own.button_if(next((each for each in own.offers if each.group == "twist"), None))
    twists = _sheet_of(own.fighter).hero.twists
    return tuple(Row("Twist", " ".join(each.text.split()), offer=came_up) for each in twists)


def condition_rows(own: SeatOffers) -> tuple[Row, ...]:
    """Return a hero's conditions, each with its rule and any way to end it, and timed effects."""
    remedies = {each.ends: each for each in own.offers if each.ends}
    hero = own.fighter
    # The name of what someone unseen has left would tell of them.
    timed = [each for each in hero.status.timed if each.by is None or own.scene.find(each.by)]
    lines = in_play.condition_lines(_sheet_of(hero))
    # What brings a condition is told on that condition's own row.
    shown = {each.id for each in lines}
    causes = [each for each in timed if each.condition in shown and not each.gives]
    passing = (
        Row(timed_text(each, hero.catalog), f"It lasts {ending_of(each)}.")
        for each in timed
        if each not in causes
    )
    conditions = (
        Row(
            line.name,
            line.does,
            icon=rulebook().conditions[line.id].icon,
            details=tuple(
                f"{timed_text(each, hero.catalog)} lasts {ending_of(each)}."
                for each in causes
                if each.condition == line.id
            ),
            offer=own.button_if(remedies.get(line.id)),
        )
        for line in lines
    )
    return (*conditions, *passing)


def helper_view(own: SeatOffers, maker: Fighter) -> HelperView:
    """Return a helper, whose offers `own` has."""
    helper, sheet = own.fighter, _sheet_of(maker)
    heading = Row(
        sheet_rows.helper_name(sheet, helper),
        in_play.helper_state(helper),
        trouble=status_text(helper),
        icon=sheet_rows.helper_icon(sheet, helper),
        details=(in_play.defences_text(helper),),
    )
    if not helper.side:
        dismissals = (each for each in own.offers if each.group == "helper")
        return HelperView(heading, actions=buttons(own, dismissals))
    others = (each for each in own.offers if each.group not in ("check", "attack"))
    return HelperView(heading, attack_rows(own), traits(own, DEFENCES), buttons(own, others))
