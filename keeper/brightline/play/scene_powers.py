"""Giving and taking away the powers that are lent or invented for a scene."""

from collections.abc import Callable, Collection
from functools import partial

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.core.identity import identity_of
from keeper.core.items import digest_of
from keeper.core.record import without_item


def loan_code(lender: Hero, power: Power) -> str:
    """Return the code that marks every loan of one hero's power."""
    return digest_of(ascii([identity_of(lender), power.id]))


def _without_power(hero: Hero, index: int) -> Hero:
    """Return a hero without one power, and without what their status says about it.

    Two of one power are told apart by their order, so the keys of the rest are changed to match.
    """
    after = hero.but(powers=without_item(hero.powers, index))
    kept = without_item(tuple(sheet_of(hero).sources), index)
    keys = {was.key: now.key for was, now in zip(kept, sheet_of(after).sources, strict=True)}
    status = hero.status.but(
        blocked=[e.but(power=keys[e.power]) for e in hero.status.blocked if e.power in keys],
        follow_ups=[e.but(power=keys[e.power]) for e in hero.status.follow_ups if e.power in keys],
    )
    return trimmed(after.but(status=status))


def take_away(play: Progress, who: int, goes: Callable[[Power], bool]) -> list[BuiltPower]:
    """Remove each of a fighter's powers for which `goes` is true, and return them."""
    gone = [(at, each) for at, each in enumerate(play.get(who).powers) if goes(each.power)]
    for index, _ in reversed(gone):
        play.change_hero(who, partial(_without_power, index=index))
    return [power for _, power in gone]


def _with_power(hero: Hero, power: Power, homebrew: tuple[Pack, ...]) -> Hero:
    """Return a hero with a new power, which nothing that befell an earlier one blocks."""
    hero = equipped(hero, homebrew)
    # A fight follows powers by id, so a different power must not take the id of one that has gone.
    its_id = digest_of(ascii([[each.id for each in hero.powers], power.model_dump_json()]))
    hero = trimmed(hero.but(powers=(*hero.powers, power.but(id=its_id))))
    key = sheet_of(hero).sources[len(hero.powers) - 1].key
    blocked = [each for each in hero.status.blocked if each.power != key]
    return hero.but(status=hero.status.but(blocked=blocked))


def grant(play: Progress, who: int, power: Power, homebrew: tuple[Pack, ...]) -> None:
    """Give a hero a power and the homebrew that it needs, and say so if the caps cut it.

    A stat block is left alone.
    """
    play.change_hero(who, partial(_with_power, power=power, homebrew=homebrew))
    holder = play.get(who)
    if holder.is_hero and (gained := holder.powers[-1]).cut:
        ranks = f"from rank {power.rank} to {gained.rested_rank}"
        story = f"The caps cut {holder.name}'s {gained.name} {ranks}"
        play.tell(ActionTaken(holder.participant, gained.name, story=story))


def end_loans(play: Progress, lender: Fighter, power_keys: Collection[str]) -> None:
    """Take a hero's powers with those keys away from everyone in the scene who was lent them."""
    hero = lender.character
    assert isinstance(hero, Hero)
    pairs = zip(hero.powers, lender.sources, strict=False)
    codes = {loan_code(hero, power) for power, source in pairs if source.key in power_keys}
    for key in [each.key for each in play.scene.fighters if each.is_hero]:
        take_away(play, key, lambda power: power.loan in codes)
