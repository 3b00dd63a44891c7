"""The rows that the turn order and the table of numbers both show."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.board.fog import unseen_keys
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.fighter import Fighter, distinct_names
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.sides import side_note
from keeper.brightline.play.turns import has_fallen, next_to_act
from keeper.brightline.text.changes import condition_words
from keeper.core.words import dotted, tallied
from keeper.ui.brightline.encounter.fitted_names import name_within
from keeper.ui.widgets.painted import draw_text
from keeper.ui.widgets.portraits import draw_portrait, thumbnail

if TYPE_CHECKING:
    from PySide6.QtCore import QRect
    from PySide6.QtGui import QPainter


class Line(NamedTuple):
    """One combatant, or a squad shown by its first member."""

    # The key comes first, so that comparing two different lines stops early.
    key: int
    combatant: Combatant
    fighter: Fighter
    has_turn: bool
    is_next: bool
    # Everyone whom the row stands for: a squad has one row.
    members: Sequence[Fighter]
    # The combatant's name, or one name for the whole squad. No other row has it.
    name: str
    is_surprised: bool
    # The fog keeps every member's token from the players.
    is_unseen: bool
    # What their phone has spent on a result that waits to be applied.
    spent_shine: int

    @property
    def why_unseen(self) -> str:
        """Why the players don't see them, or "" if they do."""
        if self.combatant.hidden:
            return "Hidden"
        return "Out of sight" if self.is_unseen else ""

    @property
    def role(self) -> str:
        """What they are, such as "Mook" or "Helper"."""
        if helper := self.combatant.helper:
            return "Object" if helper.is_object else "Helper"
        character = self.combatant.character
        return ROLE_NAMES[character.role] if isinstance(character, Villain) else "Hero"

    @property
    def tag(self) -> str:
        """All their small print, such as "Next · Mook · Real dice"."""
        return dotted(
            "Surprised" if self.is_surprised else "",
            "Next" if self.is_next else "",
            self.why_unseen or self.role,
            side_note(self.fighter),
            "Real dice" if self.combatant.real_dice else "",
        )

    @property
    def note(self) -> str:
        """The small print on their card in the turn order, or their role if there is none."""
        notes = dotted(
            self.why_unseen,
            "Their turn" if self.has_turn else "",
            "Surprised" if self.is_surprised else "",
            "Next" if self.is_next and not self.has_turn else "",
            side_note(self.fighter),
        )
        return notes or self.role

    @property
    def conditions(self) -> str:
        """The members' conditions and markers as text, counted where only some have them."""
        return ", ".join(tallied([(*condition_words(e), *e.status.markers) for e in self.members]))

    @property
    def is_marked(self) -> bool:
        """Whether they have any harm, condition or marker."""
        return any(e.conditions or e.status.markers or e.status.dinged for e in self.members)

    @property
    def harm(self) -> str:
        """Dinged and the conditions, such as "Dinged 2, Prone"."""
        if not self.is_marked:
            return ""
        dinged = self.fighter.status.dinged
        return ", ".join(filter(None, (f"Dinged {dinged}" if dinged else "", self.conditions)))

    @property
    def shine(self) -> int:
        """The Shine that a hero has left to spend, or 0 for anyone else."""
        return max(0, self.fighter.status.shine - self.spent_shine) if self.fighter.is_hero else 0

    @property
    def ink(self) -> str:
        """The colour of their text, which is muted for someone who is Down."""
        return "muted" if "down" in self.fighter.conditions else "text"


def _next_after_this_squad(
    scene: Scene, squads: Sequence[Sequence[Fighter]], keys: AbstractSet[int]
) -> int | None:
    """Return who of `keys` acts after the squad whose turn it is, or None outside a fight."""
    if not scene.round:
        return None
    keyed = ({each.key for each in squad} for squad in squads)
    acting = next((squad for squad in keyed if scene.turn in squad), set())
    return next_to_act(scene, keys - acting)[0]


def lines_of(
    encounter: Encounter,
    scene: Scene,
    spent_shine: Mapping[int, int],
    *,
    with_the_down: bool,
    kept: Collection[int] = (),
) -> list[Line]:
    """Return a row for each squad's standing members, in turn order.

    `with_the_down` gives each of the fallen a row of their own as well. Those whose keys are
    `kept` have one anyway.
    """
    combatants = {each.key: each for each in encounter.combatants}
    squads = scene.squads()
    up_next = _next_after_this_squad(scene, squads, combatants.keys())
    groups = []
    for squad in squads:
        if standing := [each for each in squad if not has_fallen(each, scene.turn)]:
            groups.append(standing)
        fallen = (each for each in squad if has_fallen(each, scene.turn))
        groups += [[each] for each in fallen if with_the_down or each.key in kept]
    names = distinct_names(groups)
    unseen = unseen_keys(encounter)
    lines = []
    for members in groups:
        first = members[0]
        keys = [each.key for each in members]
        line = Line(
            key=first.key,
            combatant=combatants[first.key],
            fighter=first,
            has_turn=scene.turn in keys,
            is_next=up_next in keys,
            members=members,
            name=names[first.key],
            is_surprised=scene.round == 1 and first.key in scene.surprised,
            is_unseen=unseen.issuperset(keys),
            spent_shine=spent_shine.get(first.key, 0),
        )
        lines.append(line)
    return lines


def draw_face(painter: QPainter, area: QRect, line: Line) -> None:
    """Draw their portrait or emblem, which is grey for someone who is Down."""
    character = line.combatant.character
    badge = character.badge._replace(colour="resisted") if line.ink == "muted" else character.badge
    draw_portrait(painter, area, thumbnail(character.portrait, badge.framing), badge)


def draw_name(painter: QPainter, area: QRect, line: Line) -> None:
    """Draw their name, cut short if it is too long."""
    draw_text(painter, area, name_within(line.name, area.width() - 2), "strong", line.ink)
