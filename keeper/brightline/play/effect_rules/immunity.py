"""Immunity and Insubstantial: some hits need no resisting. `hits.take_hit` asks here."""

from keeper.brightline.build.powers import RANKS_FOR_A_KIND_OF_HIT
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing

RULES = EffectRules("immunity")

_LONGEST_NOTE_SHOWN = 60


def immunity_to(hit: Hit, target: Fighter) -> str:
    """Return the name of whatever keeps this hit off the target by itself, or else "".

    Immunity stops the kinds of harm that it covers. Insubstantial stops Kinetic harm without Phase
    Touch. An affliction that Nerve resists, such as Drain or Illusion, counts as Mental.
    """
    harm = "mental" if hit.effect.resisted_with == "nerve" else hit.effect.harm
    if harm is None:
        return ""
    has_phase_touch = "phase" in hit.features
    if isinstance(block := target.character, Villain):
        if harm in block.immune_to:
            return "Immunity"
        passes_through = block.insubstantial and harm == "kinetic" and not has_phase_touch
        return "Insubstantial" if passes_through else ""
    for each in target.effects_that(RULES.does):
        covered = () if each.source.index is None else target.power(each.source.index).covered
        if harm in covered or (each.effect.harm == harm and not has_phase_touch):
            return each.source.name
    return ""


def offer_narrow_immunity(play: Progress, target: Fighter) -> Playing[str]:
    """Ask whether this hit is the danger that an Immunity names. Return its name if so, or ""."""
    for each in target.effects_that(RULES.does):
        spare_ranks = each.source.rank
        label = f"{each.source.name} covers it"
        if each.source.index is not None:
            power = target.power(each.source.index)
            spare_ranks -= RANKS_FOR_A_KIND_OF_HIT * len(power.covered)
            if danger := " ".join(power.power.note.split())[:_LONGEST_NOTE_SHOWN]:
                label += f" ({danger})"
        is_narrow = each.effect.harm is None and spare_ranks
        if is_narrow and (yield from play.ask("immunity", target.key, label, (each.at,))):
            return each.source.name
    return ""
