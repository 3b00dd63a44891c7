"""Playing from a seat with no window and no server: what it shows, and what its taps do."""

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.play.playthrough import play_through
from keeper.brightline.play.scene import OWNER, hero_after, lone_scene, scene_of
from keeper.brightline.text.events import with_result
from keeper.core.errors import KeeperError
from keeper.seats.deeds import Move, Play, deed_for, what_was_done
from keeper.seats.seen_table import seen_encounter, seen_sheet, sheet_rolls
from keeper.seats.showing import seat_view
from keeper.seats.taps import read_tap
from keeper.seats.view import SeatOffer
from tests.makers import with_faces
from tests.playing import after, with_these


def fight(*characters):
    """Return a fight in which they act in that order, with keys from 1."""
    encounter = with_these(*characters)
    order = [each.but(initiative=100 - each.key) for each in encounter.combatants]
    return encounter.but(combatants=order, round=1, turn=1, begun=[1])


def offers_in(part):
    """Yield every button of a view, at any depth."""
    if isinstance(part, SeatOffer):
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from offers_in(each)


class Sitting:
    """An encounter or a hero's sheet, and the seat of one hero there."""

    def __init__(self, value, key=None):
        self.value = value
        self.is_lone = not isinstance(value, Encounter)
        self.key = key or (OWNER if self.is_lone else 1)
        self.rolls = []

    @property
    def table(self):
        if self.is_lone:
            return seen_sheet(self.value, self.rolls)
        return seen_encounter(self.value, Clearance.of(self.value))

    @property
    def scene(self):
        return lone_scene(self.value) if self.is_lone else scene_of(self.value)

    @property
    def view(self):
        return seat_view(self.table, self.key)

    def view_of(self, key):
        return seat_view(self.table, key)

    def offer(self, label):
        found = [each for each in offers_in(self.view) if each.label == label]
        assert found, f"No “{label}” in {[each.label for each in offers_in(self.view)]}"
        return found[0]

    def tap(self, kind, **fields):
        return read_tap({"kind": kind, "id": "1", "turn": self.view.turn.stamp, **fields})

    def tap_on(self, label, *targets, secret=False, **values):
        ids = {each.name: each.id for each in self.view.targets}
        return self.tap(
            "offer",
            offer=self.offer(label).id,
            targets=[ids[each] for each in targets],
            values={name.replace("_", "-"): value for name, value in values.items()},
            secret=secret,
        )

    def deed(self, tap):
        return deed_for(self.table, self.key, tap, self.scene, {}.__getitem__)

    def refusal(self, tap):
        try:
            self.deed(tap)
        except KeeperError as error:
            return str(error)
        return ""

    def send(self, tap, *faces):
        """Do what a tap asks, and return what the player is told."""
        deed = self.deed(tap)
        if isinstance(deed, Play):
            result = with_faces(play_through(self.scene, deed.action), faces)
            result = result._replace(secret=deed.secret)
            if self.is_lone:
                self.rolls += sheet_rolls(result)
            self.value = (
                hero_after(result.after) if self.is_lone else with_result(self.value, result)
            )
            return what_was_done(result, self.key)
        if self.is_lone or isinstance(deed, Move):
            self.value = deed.edit(self.value)
        else:
            self.value = self.value.changing(
                self.key, lambda each: each.with_character(deed.edit(each.character))
            )
        return deed.sentence

    def gm_plays(self, kind, *faces, **fields):
        self.value = after(self.value, kind, faces, **fields)
