"""A rating in a player's words. It names archetypes, and never a villain of the bestiary."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from keeper.brightline.analysis.plans.gains import fight_gain
from keeper.brightline.analysis.rating import LONGEST, Rating, archetype_ratings
from keeper.brightline.analysis.team_help import HelpKind
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.core.words import counted, listed

ONLY_FIGHTS = (
    "A typical hero adds 100. This is Keeper's estimate for a team of four against villains of "
    "Scale {}. It measures fights only, and leaves out movement and cunning."
)
HELP_NAMES: dict[HelpKind, str] = {
    "area": "catching several foes at once",
    "set-up": "setting foes up",
    "healing": "healing",
    "aid": "helping their rolls",
    "cover": "covering them",
    "interpose": "taking hits for them",
    "rally": "rallying them",
    "helpers": "bringing helpers",
}
# Figures within this factor of each other feel the same at the table.
_NOTICEABLE = 1.15
# Less than this share of a typical ally's turn isn't worth a mention.
_LEAST_HELP = 0.04


class _Standings(NamedTuple):
    """What to say of one measure, by where it stands among the archetypes'."""

    best: str
    above: str
    usual: str
    below: str
    noticeable: float = _NOTICEABLE

    def of(self, own: float, theirs: Sequence[float]) -> str:
        """Return the sentence for a figure among the archetypes' figures, where more is better."""
        if own > median(theirs) * self.noticeable:
            return self.best if own > max(theirs) else self.above
        return self.below if own * self.noticeable < median(theirs) else self.usual


_HITTING = _Standings(
    "You hit harder than any archetype.",
    "You hit harder than most archetypes.",
    "You hit as hard as most archetypes.",
    "Most archetypes hit harder than you.",
)
_LASTING = _Standings(
    "No archetype lasts as long.",
    "You last longer than most.",
    "",
    "You go down sooner than most.",
)
_OVERALL = _Standings(
    "You add more to a team than any archetype.",
    "You more than pull your weight in a team.",
    "You pull your weight in a team.",
    "Most archetypes add more to a team.",
    # Archetypes whose scores are this far apart win about as often in the forecast.
    noticeable=1.3,
)


def attacks_text(count: float) -> str:
    """Format a number of attacks as a whole number, with a "+" at the most that is counted."""
    return f"{LONGEST}+" if count >= LONGEST - 0.5 else f"{count:.0f}"


def standing_text(rating: Rating, scale: int) -> str:
    """Say how much a hero adds to a team, beside the archetypes at that Scale."""
    return _OVERALL.of(rating.score, [each.score for each in archetype_ratings(scale).values()])


def _help_text(rating: Rating) -> str:
    """Say how a hero helps their allies, the most useful way first, or return ""."""
    best_first = sorted(rating.help, key=lambda kind: -rating.help[kind])
    ways = [HELP_NAMES[kind] for kind in best_first if rating.help[kind] >= _LEAST_HELP]
    return f"You help your allies by {listed(ways)}." if ways else ""


def weak_spot_of(rating: Rating) -> str | None:
    """Return the sort of attack that puts a hero out noticeably sooner than most, if any does."""
    is_noticeable = rating.lasts[rating.weak_spot] * _NOTICEABLE < median(rating.lasts.values())
    return rating.weak_spot if is_noticeable else None


def rating_text(rating: Rating, scale: int) -> str:
    """Say how hard a hero hits, how long they last, how they help, and their weak spot."""
    others = archetype_ratings(scale).values()
    weak_spot = weak_spot_of(rating)
    sentences = (
        _HITTING.of(1 / rating.to_win, [1 / each.to_win for each in others]),
        _LASTING.of(rating.lasts_overall, [each.lasts_overall for each in others]),
        _help_text(rating),
        f"{weak_spot} are your weak spot." if weak_spot else "You have no weak spot.",
    )
    return " ".join(filter(None, sentences))


def summary_text(hero: Hero, rating: Rating) -> str:
    """Say how a hero stands and fights, noting unspent points. An illegal build gets no praise."""
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        return "This build breaks the rules. Mend it to see how you compare with the archetypes."
    text = f"{standing_text(rating, hero.scale)} {rating_text(rating, hero.scale)}"
    if left := sheet.ledger.left:
        return f"This is without the {counted(left, 'point')} that you have yet to spend. {text}"
    return text


def _attacks(count: float) -> str:
    """Return words such as "1 attack", "7 attacks" or "60+ attacks"."""
    text = attacks_text(count)
    return counted(int(text), "attack") if text.isdigit() else f"{text} attacks"


def figures_text(rating: Rating) -> str:
    """Give the attacks that a hero needs to put a villain out, and the attacks that they last."""
    return (
        f"A villain falls in {_attacks(rating.to_win)}. You last {_attacks(rating.lasts_overall)}."
    )


def change_text(before: Rating, after: Rating) -> str:
    """Say how differently a fight would go, such as "You last 15 attacks, not 10."."""
    sentences = [fight_gain(before, after)]
    gain = after.help_overall - before.help_overall
    if gain >= _LEAST_HELP:
        sentences.append("You do more for your allies")
    # A better attack takes over turns that went on helping, which is no loss.
    elif gain <= -_LEAST_HELP and after.to_win >= before.to_win:
        sentences.append("You do less for your allies")
    return " ".join(f"{each}." for each in sentences if each) or "A fight goes much the same."
