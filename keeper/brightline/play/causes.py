"""Who caused a condition, so that ending one hit's conditions leaves those of any other cause."""

from keeper.brightline.model.status import Mark, Status, replaced_by


def unmarked_conditions(status: Status) -> set[str]:
    """Return the conditions from causes that left no mark, even those that a mark's replace."""
    marked = {condition for mark in status.marks for condition in mark.conditions}
    shared = {condition for mark in status.marks for condition in mark.also_held}
    return (set(status.conditions) - marked) | shared


def without_conditions_of(status: Status, mark: Mark) -> Status:
    """Return the status without the conditions that only this mark gives it.

    A lesser condition from another cause, which one of the mark's had replaced, comes back.
    """
    others = [each for each in status.marks if each != mark]
    from_others = {*mark.also_held, *(condition for e in others for condition in e.conditions)}
    held = (set(status.conditions) - set(mark.conditions)) | (from_others & mark.covered)
    marks = [each.losing(mark.conditions) if each == mark else each for each in status.marks]
    return status.but(conditions=tuple(held - replaced_by(held)), marks=marks).losing()
