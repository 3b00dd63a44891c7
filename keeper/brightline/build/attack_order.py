"""The order in which a hero's attacks are shown."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet


def best_first(sheet: Sheet) -> list[Attack]:
    """Return every attack, best first."""
    return sorted(
        sheet.attacks,
        key=lambda e: (-e.rank.value - (e.bonus.value if e.bonus else 10), e.power is None),
    )
