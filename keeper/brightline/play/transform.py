"""Transform's last rung, and any other that End scene leaves in place."""

from collections.abc import Sequence

from keeper.brightline.model.effects import Effect
from keeper.brightline.play.progress import Progress


def note_last_rung(play: Progress, key: int, effect: Effect, landed: Sequence[str]) -> None:
    """Note that what has just landed on a fighter outlasts the scene, if it does.

    A hit is known by its effect, so that a stat block's attack or one that the GM describes counts.
    """
    if effect.affliction is None or not landed:
        return
    *earlier, last = effect.affliction.ladder
    reached = [e for e in landed if e in last and not any(e in rung for rung in earlier)]
    catalogs = {each.catalog for each in play.scene.fighters}
    rules = (rule for catalog in catalogs for rule in catalog.powers.values())
    if reached and any(rule.last_rung_lasts and rule.attack == effect for rule in rules):
        play.change_status(key, lambda status: status.but(enduring=(*status.enduring, *reached)))
