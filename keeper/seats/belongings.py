"""A hero's cash, gear and resources, as their seat shows and changes them."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import ValidationError

from keeper.brightline.model.hero import Gear, Hero, Resource
from keeper.core.errors import KeeperError
from keeper.core.money import cents_in, dollars
from keeper.core.record import with_item, without_item
from keeper.seats.taps import AddGear, BelongingsTap, ChangeAmount, ChangeCash, RemoveGear
from keeper.seats.view import Amount, Belongings
from keeper.storage.library import fresh_id

Item = TypeVar("Item", Gear, Resource)


def _name_of(item: Gear | Resource) -> str:
    return item.name or ("Unnamed gear" if isinstance(item, Gear) else "Unnamed resource")


def belongings_of(hero: Hero) -> Belongings:
    return Belongings(
        hero.cash_cents,
        dollars(hero.cash_cents),
        tuple(Amount(e.id, _name_of(e), e.quantity, note=e.note) for e in hero.gear),
        tuple(Amount(e.id, _name_of(e), e.current, e.maximum or None) for e in hero.resources),
    )


def _find(items: Sequence[Item], item_id: str) -> tuple[int, Item]:
    for at, each in enumerate(items):
        if each.id == item_id:
            return at, each
    raise KeeperError("You no longer have that, so nothing was done.")


def _check_unchanged(name: str, now: int, shown: int, in_words: str) -> None:
    if now != shown:
        raise KeeperError(f"{name} has changed to {in_words}, so nothing was done.")


def _with_cash(hero: Hero, tap: ChangeCash) -> tuple[Hero, str]:
    _check_unchanged("Your cash", hero.cash_cents, tap.was, dollars(hero.cash_cents))
    cents = cents_in(tap.amount)
    if cents is None or (cents <= 0 and tap.how != "set"):
        raise KeeperError("Type an amount, such as 12.50.")
    now = {"spend": tap.was - cents, "gain": tap.was + cents, "set": cents}[tap.how]
    return hero.but(cash_cents=now), f"{hero.name} now has {dollars(now)}."


def _with_amount(hero: Hero, tap: ChangeAmount) -> tuple[Hero, str]:
    if tap.now < 0:
        raise KeeperError("There is none left.")
    if tap.kind == "gear":
        at, gear = _find(hero.gear, tap.item)
        name, count = _name_of(gear), gear.quantity
        changed = hero.but(gear=with_item(hero.gear, at, gear.but(quantity=tap.now)))
    else:
        at, resource = _find(hero.resources, tap.item)
        name, count = _name_of(resource), resource.current
        changed = hero.but(resources=with_item(hero.resources, at, resource.but(current=tap.now)))
    _check_unchanged(name, count, tap.was, str(count))
    return changed, f"{hero.name} now has {tap.now} {name}."


def _changed(hero: Hero, tap: BelongingsTap) -> tuple[Hero, str]:
    match tap:
        case ChangeCash():
            return _with_cash(hero, tap)
        case ChangeAmount():
            return _with_amount(hero, tap)
        case AddGear():
            if not tap.name:
                raise KeeperError("Give it a name.")
            gear = Gear(name=tap.name, quantity=tap.quantity, id=fresh_id())
            return hero.but(gear=(*hero.gear, gear)), f"{hero.name} now has {tap.name}."
        case RemoveGear():
            at, gear = _find(hero.gear, tap.item)
            without = hero.but(gear=without_item(hero.gear, at))
            return without, f"{hero.name} no longer has {_name_of(gear)}."


def with_belongings(hero: Hero, tap: BelongingsTap) -> tuple[Hero, str]:
    """Return the hero after a tap, and a sentence on what changed.

    Raise KeeperError if the page was behind, or if a sheet can't hold the result.
    """
    try:
        return _changed(hero, tap)
    except ValidationError as error:
        raise KeeperError("That is more than a sheet can hold, so nothing was done.") from error


def debt_warning(hero: Hero, changed: Hero) -> str:
    """Return what to ask before a change that puts a hero in debt, or further in, or else ""."""
    if changed.cash_cents >= min(0, hero.cash_cents):
        return ""
    return f"That would leave you {dollars(-changed.cash_cents)} in debt. Tap again to do it."
