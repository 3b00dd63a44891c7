"""Keeps zones' names from under the tokens."""

from collections.abc import Collection
from math import ceil, floor

from keeper.brightline.board.shapes import Box, Ground, ZoneShape
from keeper.brightline.model.board import Square

# About how wide a label's letter is, and how tall, in squares.
_LETTER_WIDTH, _LETTER_HEIGHT = 0.28, 0.5


def _with_label_clear(zone: ZoneShape, squares: Collection[Square]) -> ZoneShape:
    box, width = zone.label_box, len(zone.name) * _LETTER_WIDTH
    # A name that is too long for its zone is drawn below it.
    if not zone.label_is_upright or width > box.width:
        return zone
    x, y = box.middle
    taken = {row for column, row in squares if abs(column + 0.5 - x) < (width + 1) / 2}
    if all(abs(row + 0.5 - y) >= (_LETTER_HEIGHT + 1) / 2 for row in taken):
        return zone
    free = [row for row in range(ceil(box.top), floor(box.bottom)) if row not in taken]
    if not free:
        return zone
    row = min(free, key=lambda each: abs(each + 0.5 - y))
    return zone._replace(label_box=Box(box.left, row, box.width, 1))


def with_labels_clear(ground: Ground, squares: Collection[Square]) -> Ground:
    """Return the ground with each name that a token covers moved to its zone's nearest free row."""
    zones = tuple(_with_label_clear(each, squares) for each in ground.zones)
    return ground if zones == ground.zones else ground._replace(zones=zones)
