"""What a plan changes, and what that gains, in a player's words."""

from collections.abc import Iterator

from keeper.brightline.analysis.plans.purchases import Boost, EdgeRanks, NewPower, Purchase, Ranks
from keeper.brightline.analysis.plans.search import Trial
from keeper.brightline.analysis.rating import LONGEST, Rating
from keeper.brightline.build.groups import power_shares
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import name_of
from keeper.core.comparison import moved
from keeper.core.words import counted, listed, signed

# A smaller change in a number of attacks isn't worth telling.
_LEAST_CHANGE = 0.02


def _new_power(power: BuiltPower, share: int) -> str:
    """Describe a new power, such as "Flashbang (Affliction 8, Area) joins Arc for 1 point"."""
    parts = ", ".join([f"{power.rule.name} {power.rank}", *(e.rule.name for e in power.modifiers)])
    text = f"{power.name} ({parts})" if power.power.label else parts
    if power.power.suite:
        return f"{text} joins the {power.power.suite} suite for {counted(share, 'point')}"
    return f"{text} joins {power.power.form}" if power.power.form else text


def _changed_power(name: str, was: BuiltPower, now: BuiltPower, *, is_free: bool) -> Iterator[str]:
    """Yield a line such as "Blast 8 → 10, with Piercing" if a power has changed."""
    gained = listed(each.rule.name for each in now.modifiers if each not in was.modifiers)
    lost = listed(each.rule.name for each in was.modifiers if each not in now.modifiers)
    free = ", free in its suite" if is_free else ""
    for line in moved(name, was.power.rank, now.power.rank):
        yield f"{line}, with {gained}{free}" if gained else line + free
    if gained and was.power.rank == now.power.rank:
        yield f"{name} gets {gained}{free}"
    if lost:
        yield f"{name} loses {lost}"
    if was.power.active and not now.power.active:
        yield f"Switch {name} off"


def _power_changes(was: Sheet, now: Sheet) -> Iterator[str]:
    """Yield a line for each power that is new, and then for each that has changed."""
    before = {each.power.id: each for each in was.built}
    shares = power_shares(now)
    new, paid, free = [], list[str](), list[str]()
    for at, power in enumerate(now.built):
        old = before.get(power.power.id)
        if old is None:
            new.append(_new_power(power, shares[at]))
            continue
        is_free = power.cost.points > max(old.cost.points, shares[at])
        name = power.name if power.power.label else Ranked("powers", at).name(now.hero)
        (free if is_free else paid).extend(_changed_power(name, old, power, is_free=is_free))
    yield from (*new, *paid, *free)


def changes_between(was: Sheet, now: Sheet) -> tuple[str, ...]:
    """Return a short line for each change to a build: powers, then Edges, then traits."""
    lines = list(_power_changes(was, now))
    ranks = {each.edge: each.rank for each in reversed(was.hero.edges)}
    for line in now.edges:
        name, rank = line.rule.name, line.edge.rank
        if line.edge.edge in ranks:
            lines += moved(name, ranks[line.edge.edge], rank)
        else:
            lines.append(f"{name} {rank}" if line.rule.max_rank > 1 else name)
    for each in dict.fromkeys((*every_ranked(now.hero), *every_ranked(was.hero))):
        if each.sort == "trait":
            lines += moved(each.name(was.hero), each.rank(was.hero), each.rank(now.hero))
    return tuple(lines)


def _attacks_not(now: float, was: float) -> str:
    """Return words such as "7 attacks, not 11", or "" if the two hardly differ."""
    now, was = min(now, LONGEST), min(was, LONGEST)
    if abs(now / was - 1) < _LEAST_CHANGE:
        return ""
    # Whole numbers would hide a small change, or make it look large.
    places = 0 if abs(now - was) >= 2 else 1
    texts = [f"{LONGEST}+" if each >= LONGEST else f"{each:.{places}f}" for each in (now, was)]
    return "" if texts[0] == texts[1] else "{} attacks, not {}".format(*texts)


def hitting_gain(before: Rating, after: Rating) -> str:
    """Return words such as "A villain falls in 7 attacks, not 11", or "" for no change."""
    text = _attacks_not(after.to_win, before.to_win)
    return text and f"A villain falls in {text}"


def lasting_gain(before: Rating, after: Rating) -> str:
    """Return words such as "You last 15 attacks, not 10", or "" for no change."""
    text = _attacks_not(after.lasts_overall, before.lasts_overall)
    return text and f"You last {text}"


def fight_gain(before: Rating, after: Rating) -> str:
    """Return what changes in hitting and in lasting, or "" if neither does."""
    return ". ".join(filter(None, (hitting_gain(before, after), lasting_gain(before, after))))


def _power_gain(power: BuiltPower) -> str:
    """Return what a power does, at its rank if that matters."""
    if power.rule.attack and power.targets > 1:
        return f"{power.name} catches up to {power.targets} foes at once, with no roll to hit"
    return f"{power.name}: {power.gives or power.rule.summary}"


def purchase_gain(purchase: Purchase, before: Trial, after: Trial) -> str:
    """Return what one purchase lets the hero do, for when no figure of a fight shows it."""
    catalog = after.sheet.catalog
    match purchase:
        case Ranks(Ranked("trait", str(key))):
            was, now = (each.sheet.numbers.total(key).value for each in (before, after))
            text = f"{name_of(key)} is {signed(now)}, not {signed(was)}"
        case Ranks(place):
            text = _power_gain(after.sheet.built[int(place.key)])
        case EdgeRanks(ref):
            text = f"{catalog.edges[ref].name}: {catalog.edges[ref].summary}"
        case Boost(_, ref):
            text = f"{catalog.boosts[ref].name}: {catalog.boosts[ref].summary}"
        case NewPower():
            text = _power_gain(after.sheet.built[len(before.sheet.built)])
        case _:
            text = _power_gain(after.sheet.built[-1])
    return text.rstrip(".: ")
