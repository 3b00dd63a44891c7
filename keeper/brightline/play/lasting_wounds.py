"""Lasting Wounds: no power heals what such a hit left."""

from keeper.brightline.model.status import Mark, Status


def _lasting_marks(status: Status) -> list[Mark]:
    return [each for each in status.marks if "lasting" in each.features]


def healable_dinged(status: Status) -> int:
    """Return how much of their Dinged a power can clear."""
    return max(0, status.dinged - sum(each.dinged for each in _lasting_marks(status)))


def is_lasting(status: Status, condition: str) -> bool:
    """Return whether that condition came from Lasting Wounds."""
    return any(condition in each.conditions for each in _lasting_marks(status))
