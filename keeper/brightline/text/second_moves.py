"""Telling the GM of a token that is moved when its turn has no move left."""

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.one_action import move_too_many
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.token_moves import Route, with_moves
from keeper.brightline.text.stories import story_of


def notes_on_moves(scene: Scene, routes: dict[int, Route]) -> dict[int, str]:
    """Return, by key, a sentence on each of those moves that is one action too many."""
    return {key: story_of(extra) for key in routes if (extra := move_too_many(scene, key))}


def with_noted_moves(
    encounter: Encounter, routes: dict[int, Route], notes: dict[int, str]
) -> Encounter:
    """Return the encounter with the moves made, and their notes logged for the GM alone."""
    for key, note in notes.items():
        encounter = encounter.with_log_entry(note, "", key)
    return with_moves(encounter, routes)
