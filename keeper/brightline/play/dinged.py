"""The Dinged penalty: each point takes 1 off a roll to resist harm, and off nothing else."""

from keeper.brightline.model.status import Status
from keeper.core.total import Term


def dinged_penalty(dinged: int, *, against_harm: bool) -> Term:
    """Return the Dinged penalty on a defence roll: -1 for each against harm, and otherwise 0."""
    return Term("Dinged", -dinged if against_harm else 0)


def is_rolled_only_against_harm(trait: str) -> bool:
    """Return whether the trait is Durability, so that Dinged always counts against its roll."""
    return trait == "durability"


def penalty_in_doubt(status: Status, trait: str) -> int:
    """Return how much a roll loses only if the table says that it is against harm.

    That can be so only for Nerve, which resists Mental harm and afflictions too.
    """
    return -dinged_penalty(status.dinged, against_harm=trait == "nerve").amount
