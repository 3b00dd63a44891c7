"""What a plan gains, as a before and after in a player's words."""

from keeper.brightline.analysis.plans.purchases import Boost, EdgeRanks, Purchase, Ranks, Swap
from keeper.brightline.analysis.plans.search import Trial
from keeper.brightline.analysis.rating import LONGEST, Rating
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.traits import condition_names, name_of
from keeper.core.words import signed

# A smaller change isn't worth telling.
_LEAST_CHANGE = 0.02


def _attacks_not(now: float, was: float, fewer: str, more: str, lead: str = "") -> str:
    """Return words such as "7 attacks, not 11" after `lead`, or "" if the two hardly differ.

    Where whole numbers would hide a change or make it look large, return `fewer` or `more`.
    """
    now, was = min(now, LONGEST), min(was, LONGEST)
    if abs(now / was - 1) < _LEAST_CHANGE:
        return ""
    if round(now) == round(was) or abs(now - was) < 0.5:
        return fewer if now < was else more
    after, before = (f"{LONGEST}+" if each >= LONGEST else f"{each:.0f}" for each in (now, was))
    return f"{lead}{after} {'attack' if after == '1' else 'attacks'}, not {before}"


def hitting_gain(before: Rating, after: Rating) -> str:
    """Return words such as "A villain falls in 7 attacks, not 11", or "" for no change."""
    text = _attacks_not(after.to_win, before.to_win, "a little sooner", "a little later", "in ")
    return text and f"A villain falls {text}"


def lasting_gain(before: Rating, after: Rating) -> str:
    """Return words such as "You last 15 attacks, not 10", or "" for no change."""
    now, was = after.lasts_overall, before.lasts_overall
    text = _attacks_not(now, was, "not quite as long", "a little longer")
    return text and f"You last {text}"


def fight_gain(before: Rating, after: Rating) -> str:
    """Return what changes in hitting and in lasting, or "" if neither does."""
    return ". ".join(filter(None, (hitting_gain(before, after), lasting_gain(before, after))))


def helping_gain(before: Rating, after: Rating) -> str:
    """Return words such as "You do more for your allies", or "" for no change or a first help."""
    if not before.help_overall:
        return ""
    rise = after.help_overall / before.help_overall - 1
    if rise >= 0.5:
        return "You do much more for your allies"
    return "You do more for your allies" if rise >= _LEAST_CHANGE else ""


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
    if was:
        return f"{rule.name} rises from {was} to {now}. {rule.summary}"
    return f"{rule.name}: {rule.summary}"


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
