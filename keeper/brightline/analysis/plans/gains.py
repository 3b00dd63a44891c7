"""What a plan gains, as a before and after in a player's words."""

from keeper.brightline.analysis.plans.purchases import Boost, EdgeRanks, Purchase, Ranks, Swap
from keeper.brightline.analysis.plans.search import Trial
from keeper.brightline.analysis.rating import LONGEST, Rating
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.traits import condition_names, name_of
from keeper.core.words import signed

# A smaller change isn't worth telling.
_LEAST_CHANGE = 0.02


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


def helping_gain(before: Rating, after: Rating) -> str:
    """Return words such as "You help the team 30% more", or "" for no change or a first help."""
    if not before.help_overall:
        return ""
    rise = after.help_overall / before.help_overall - 1
    if rise >= 1:
        return f"You help the team {rise + 1:.1f} times as much"
    return f"You help the team {rise:.0%} more" if rise >= _LEAST_CHANGE else ""


def _power_gain(at: int, before: Trial, after: Trial) -> str:
    """Return what the power at that place lets the hero do."""
    line = after.sheet.powers[at]
    power = line.built
    most = max(each.targets for each in before.sheet.attacks)
    if line.attack and power.targets > most:
        return f"One attack catches up to {power.targets} foes, not {most}"
    was = before.sheet.powers[at].attack if at < len(before.hero.powers) else None
    if line.attack and was:
        return f"{power.name} is resisted at DC {line.attack.dc.value}, not {was.dc.value}"
    if line.attack and (affliction := line.attack.effect.affliction):
        worst = condition_names(affliction.ladder[-1])
        return f"{power.name} can leave a foe {worst} ({line.attack.resist_text})"
    return f"{power.name}: {power.gives or power.rule.summary or f'rank {power.rank}'}"


def _edge_gain(ref: str, before: Trial, after: Trial) -> str:
    """Return what an Edge does, with its rank before and after if the hero had it already."""
    rule = after.sheet.catalog.edges[ref]
    was, now = ({e.edge: e.rank for e in each.hero.edges}.get(ref) for each in (before, after))
    name = f"{rule.name} {now}, not {was}" if was else rule.name
    return f"{name}: {rule.summary}"


def purchase_gain(purchase: Purchase, before: Trial, after: Trial) -> str:
    """Return what one purchase lets the hero do, for when no figure of a fight shows it."""
    match purchase:
        case Ranks(Ranked("trait", str(key))) | Swap(Ranked("trait", str(key))):
            was, now = (each.sheet.numbers.total(key).value for each in (before, after))
            text = f"{name_of(key)} is {signed(now)}, not {signed(was)}"
        case Ranks(place):
            text = _power_gain(int(place.key), before, after)
        case EdgeRanks(ref):
            text = _edge_gain(ref, before, after)
        case Boost(_, ref):
            rule = after.sheet.catalog.boosts[ref]
            text = f"{rule.name}: {rule.summary}"
        case _:
            text = _power_gain(len(before.hero.powers), before, after)
    return text.rstrip(".: ")
