"""Aiming the action panel's action on the board: clicks on tokens, and placing an Area."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.play.action_parts import BaseAction, TargetedAction
from keeper.brightline.play.actions import FaceHazard
from keeper.brightline.play.area_places import place_catching
from keeper.brightline.play.engine import offer_for
from keeper.brightline.play.nearness import squares_between
from keeper.brightline.play.reach import PlacedArea, aiming_of, area_round, foes_of, place_area
from keeper.brightline.text.reach import area_note, left_out_note, reach_note
from keeper.ui.brightline.encounter.board_link import Aim, SquareRequest
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import column, row

if TYPE_CHECKING:
    from collections.abc import Sequence

    from keeper.brightline.model.board import Square
    from keeper.brightline.play.offers import Offer
    from keeper.ui.brightline.encounter.controller import EncounterController
    from keeper.ui.brightline.play.targets import TargetList

PLACE_TIP = "Click its middle on the board, and Keeper ticks who is caught. Or press A"


class BoardAiming(QWidget):
    """Says what the board has to say of the picked targets, and lets the board pick them."""

    # The board has picked the targets, so the next step is to roll.
    aimed = Signal()

    def __init__(self, controller: EncounterController) -> None:
        super().__init__()
        self._controller = controller
        self._link = controller.board
        self._link.take_target = self._take_target
        self._targets: TargetList | None = None
        # The offer whose Area has been placed, and where.
        self._placed: tuple[Offer, Square] | None = None
        # Whom the board has picked, and for which round, turn and actor.
        self._clicked: list[int] = []
        self._clicked_for: tuple[int | None, ...] = ()
        # The token that was clicked last, until anything moves or another action is set up.
        self._just_clicked: int | None = None
        self._note = Text(kind="small", wrap=True)
        self._place = button("", self.ask_for_the_middle, "small", tip=PLACE_TIP)
        self.setLayout(column(self._note, row(self._place, None), gap=3))
        self.hide()

    @property
    def _offer(self) -> Offer | None:
        """The offer that is being aimed, if there is one and a board to aim it on."""
        return self._targets.offer if self._targets and self._controller.play.scene.board else None

    @property
    def has_an_area(self) -> bool:
        """Whether the action that is set up has an Area to place."""
        return not (self.isHidden() or self._place.isHidden())

    def _area(self) -> PlacedArea | None:
        """Return the Area that has been placed for the present offer, as the tokens now stand."""
        scene, offer = self._controller.play.scene, self._offer
        if not (scene.board and offer and self._placed and self._placed[0].action == offer.action):
            return None
        middle = self._placed[1]
        return place_area(scene, offer, middle) if scene.board.has(middle) else None

    def follow(self, targets: TargetList | None, *, is_same_action: bool = False) -> None:
        """Follow a setup's targets, or none.

        What the board has picked goes on to the same actor's next setup in that turn, so a click
        on a foe can come before choosing the attack, or before a hazard on the way to them.
        """
        self._targets, self._just_clicked = targets, None
        self._link.ask_for_square(None)
        if targets and (offer := self._offer):
            scene = self._controller.play.scene
            now = scene.round, scene.turn, offer.action.actor
            if now != self._clicked_for:
                self._placed, self._clicked, self._clicked_for = None, [], now
            elif not is_same_action:
                self._pick_again(offer)
        if targets:
            targets.follower = self._show
        self._show()

    def _pick_again(self, offer: Offer) -> None:
        """Pick for a new setup whom its Area catches, or else the foes who were clicked."""
        scene = self._controller.play.scene
        foes = {each.key for each in foes_of(scene, scene.get(offer.action.actor))}
        clicked = [key for key in self._clicked if key in foes]
        if area := self._area():
            self._pick(area.caught)
        elif clicked and not self._placed and not (offer.inputs and offer.inputs.allies):
            self._pick(clicked)

    def tokens_moved(self) -> None:
        """Have a placed Area catch whoever is now in it, unless the GM has changed its ticks."""
        area, self._just_clicked = self._area(), None
        if area and self._targets and self._targets.picked_keys == self._clicked:
            self._pick(area.caught)

    def show_waiting(self, action: BaseAction, *, is_suggested: bool) -> None:
        """Keep the lines and any Area on the board while an action is settled."""
        self._targets = None
        self._link.ask_for_square(None)
        self.hide()
        if not isinstance(action, FaceHazard):
            self._clicked_for = ()
        keys = action.targets if isinstance(action, TargetedAction) else ()
        is_the_area = self._link.aim.squares and self._placed and set(keys) & set(self._clicked)
        if isinstance(action, FaceHazard):
            self._link.show_aim(Aim())
        elif is_suggested and (area := self._area_catching(action, keys)):
            self._link.show_aim(Aim(squares=area.squares))
        elif is_suggested or not is_the_area:
            self._link.show_aim(self._lines(action.actors, keys))

    def _area_catching(self, action: BaseAction, keys: Sequence[int]) -> PlacedArea | None:
        """Return where an action's Area must be to catch those targets, if it has one."""
        scene = self._controller.play.scene
        offer = offer_for(scene, action) if scene.squares else None
        return place_catching(scene, offer, action, keys) if offer else None

    def _show(self) -> None:
        """Show the note on the picked targets, and have the board draw them."""
        scene, offer = self._controller.play.scene, self._offer
        if not (offer and self._targets and scene.find(offer.action.actor)):
            self.hide()
            self._link.show_aim(Aim())
            return
        aiming, area, keys = aiming_of(scene, offer), self._area(), self._targets.picked_keys
        if area is None:
            self._clicked = [key for key in self._clicked if key in keys]
            left_out = left_out_note(scene, offer.action_with(targets=keys))
            note = " ".join(filter(None, (reach_note(scene, aiming, keys), left_out)))
        elif set(keys) == set(area.caught):
            note = area_note(scene, offer.action.actor, area)
        else:
            note = "You have changed whom it catches."
        self._note.say_or_hide(note)
        self._place.setText("Move the Area" if area else "Place the Area")
        show_if(self._place, aiming.is_area)
        show_if(self, bool(note) or aiming.is_area)
        self._link.show_aim(
            Aim(squares=area.squares) if area else self._lines(aiming.origins, keys)
        )

    def _lines(self, origins: Sequence[int], keys: Sequence[int]) -> Aim:
        """Return lines to those targets, from whichever origin is nearest to the first."""
        scene = self._controller.play.scene
        keys = [key for key in keys if key in scene.squares]
        origins = [key for key in origins if key in scene.squares]
        if not (keys and origins):
            return Aim()
        nearest = min(origins, key=lambda key: squares_between(scene, key, keys[0]) or 0)
        return Aim(nearest, tuple(key for key in keys if key != nearest))

    def ask_for_the_middle(self) -> None:
        """Have the next click on the board place the Area, if the action has one."""
        scene, offer = self._controller.play.scene, self._offer
        if scene.board and offer and aiming_of(scene, offer).is_area:
            prompt = f"Click the middle of {offer.label}'s Area. Esc cancels."
            covered = partial(area_round, scene.board)
            self._link.ask_for_square(SquareRequest(prompt, covered, self._put_area_on))

    def _put_area_on(self, middle: Square) -> None:
        """Put the Area's middle on a square, and tick whom it catches."""
        self._link.ask_for_square(None)
        if offer := self._offer:
            self._placed = offer, middle
            if area := self._area():
                self._pick(area.caught)
                self.aimed.emit()

    def _pick(self, keys: Sequence[int]) -> None:
        self._clicked = list(keys)
        if self._targets:
            self._targets.pick(keys)

    def _can_be_clicked(self, offer: Offer, key: int) -> bool:
        """Return whether a click on a token means a target, and not a wish to see their card.

        For the attack that a turn starts with, only a foe who is standing is meant.
        """
        scene = self._controller.play.scene
        if not (self._targets and self._targets.lists(key)):
            return False
        if self._controller.settler.chosen:
            return True
        target = scene.get(key)
        return target.side not in (None, scene.get(offer.action.actor).side) and not target.is_down

    def _take_target(self, key: int) -> bool:
        """Make a clicked token a target, and return whether it was. A second click isn't taken."""
        scene, offer = self._controller.play.scene, self._offer
        is_second_click, self._just_clicked = key == self._just_clicked, None
        if is_second_click or not (offer and self._can_be_clicked(offer, key)):
            return False
        if aiming_of(scene, offer).is_area:
            self._put_area_on(scene.squares[key])
        else:
            self._placed = None
            self._pick([*(each for each in self._clicked if each != key), key])
            self.aimed.emit()
        self._just_clicked = key
        return True
