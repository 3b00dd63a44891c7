"""Who could be a target. A lone sheet draws on the bestiary and the library."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.content.bestiary import ready_villains
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.movement import squares_gone
from keeper.brightline.play.needs import neediest, own_side
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.reach import Gap, aiming_of, gap_to
from keeper.brightline.play.scene import Scene, as_target, with_target
from keeper.brightline.text.changes import status_text
from keeper.brightline.text.reach import gap_text
from keeper.core.errors import KeeperError
from keeper.core.words import dotted, in_order
from keeper.storage.campaigns import campaign_folder
from keeper.storage.summaries import COMBATANTS
from keeper.ui.brightline.play.plan import NOBODY, TYPED, ActionContext
from keeper.ui.session.session import Session


class Candidate(NamedTuple):
    """One row of a list of targets."""

    key: str
    name: str
    label: str
    # Puts that copy of them in the scene. Called only for a pick, because it may read a file.
    join: Callable[[Scene, int], tuple[Scene, int]]
    # There could be several of them, and only the GM knows how they stand.
    loose: bool = False
    # Another hero's file, which takes the result.
    path: Path | None = None
    down: bool = False
    # A villain whom this hero hasn't met, and whose name could spoil the GM's plans.
    is_spoiler: bool = False
    # A foe whom the players can't see, and who is a target only if picked by hand.
    is_hidden_foe: bool = False
    # In a fight: a sort key that is the same for those who are as likely a target as each other.
    unlikely: tuple[bool, ...] = ()
    # How they stand from the actor, if both have tokens.
    gap: Gap | None = None
    # The fog keeps their token from the players.
    is_in_fog: bool = False

    @property
    def row(self) -> str:
        """Their label, with any distance and notes on reach and fog straight after their name."""
        if not (self.gap or self.is_in_fog):
            return self.label
        is_behind_a_wall = self.gap and not (self.gap.is_in_reach or self.gap.is_in_sight)
        fog = "out of sight" if self.is_in_fog and not is_behind_a_wall else ""
        return dotted(self.name, gap_text(self.gap), fog) + self.label.removeprefix(self.name)


def label_of(fighter: Fighter) -> str:
    """Return a fighter's row in a list: their name, how they stand, and if they are hidden."""
    return dotted(fighter.name, status_text(fighter), "hidden" if fighter.hidden else "")


def _in_scene(fighter: Fighter) -> Candidate:
    """Return the candidate for someone who is in the scene already."""
    label = label_of(fighter)
    down = "down" in fighter.conditions
    return Candidate(
        str(fighter.key), fighter.name, label, lambda scene, _: (scene, fighter.key), down=down
    )


def _read_character(session: Session, path: str) -> Hero | Villain:
    """Return the hero or villain in a file. Raise KeeperError if it holds neither."""
    kept = session.documents.peek(Path(path))
    if not isinstance(kept, Hero | Villain):
        raise KeeperError(f"{path} is no longer a hero or a villain.")
    return kept


def _outsider(key: str, name: str, label: str, read: Callable[[], Hero | Villain]) -> Candidate:
    """Return the candidate for a foe who joins the scene, by their figures alone, once picked."""
    target = cache(lambda: as_target(read()))
    return Candidate(
        key, name, label, lambda scene, copy: with_target(scene, target(), copy), loose=True
    )


def _foes(context: ActionContext) -> Iterator[Candidate]:
    """Yield the bestiary's and the library's characters, as targets for a lone sheet."""
    session = context.session
    hurt = {e.name: status_text(e) for e in context.scene.fighters[1:] if not e.helper}
    down = {e.name for e in context.scene.fighters[1:] if e.is_down}
    is_player = context.scene.fighters[0].is_hero

    def as_known(foe: Candidate, *, is_villain: bool) -> Candidate:
        """Return a candidate, marked if they are Down or a player has yet to meet them."""
        is_met = foe.name in hurt or foe.key in context.memory.names
        return foe._replace(
            down=foe.name in down, is_spoiler=is_player and is_villain and not is_met
        )

    for pack, each in ready_villains(session.campaigns.packs_for(context.path)):
        label = dotted(each.name, hurt.get(each.name, ""), ROLE_NAMES[each.role], pack)
        foe = _outsider(f"{pack}/{each.id or each.name}", each.name, label, each.but)
        yield as_known(foe, is_villain=True)
    heroes = {file.path for file in session.documents.summaries_of("hero")}
    for file in session.documents.summaries_of(*COMBATANTS):
        if file.path != str(context.path):
            label = dotted(file.title, hurt.get(file.title, ""), f"your {file.noun.lower()}")
            foe = _outsider(
                file.path, file.title, label, partial(_read_character, session, file.path)
            )
            yield as_known(foe, is_villain=file.path not in heroes)


def _guests(context: ActionContext) -> Iterator[Candidate]:
    """Yield the library's other heroes, whose own files take the result of any help."""

    def join(path: str, scene: Scene, _: int) -> tuple[Scene, int]:
        """Return the scene with that file's hero in it, and their key."""
        return scene.joined_by(fighter_of(_read_character(context.session, path)))

    for file in context.session.documents.summaries_of("hero"):
        if file.path != str(context.path):
            yield Candidate(
                file.path, file.title, file.title, partial(join, file.path), path=Path(file.path)
            )


def candidates(context: ActionContext, who: int, inputs: Inputs) -> list[Candidate]:
    """Return everyone who could be a target of that fighter's action, with the likeliest first."""
    scene = context.scene
    me = scene.get(who)
    if inputs.among is not None:
        return [_in_scene(scene.get(key)) for key in inputs.among]

    def is_hidden_foe(each: Fighter) -> bool:
        return each.hidden and each.side != me.side and not inputs.allies

    def unlikely(each: Fighter) -> tuple[bool, ...]:
        """Return a sort key that puts the wrong side, bystanders, fallen and hidden foes last.

        A hidden bystander is no part of the fight, and so comes after even the wrong side.
        """
        wrong_side = (each.side == me.side) != inputs.allies
        is_fallen = "down" in each.conditions and not inputs.allies
        is_bystander = each.side is None
        is_offstage = is_bystander and each.hidden
        return is_offstage, wrong_side, is_bystander, is_fallen, is_hidden_foe(each)

    # A squad may help its own members, but they are never its foes.
    left_out = [who] if inputs.allies else scene.squad_keys(who)
    others = sorted((e for e in scene.fighters if e.key not in left_out), key=unlikely)
    first = [_in_scene(me)] if inputs.oneself else []
    if not scene.lone:
        return first + [
            _in_scene(each)._replace(is_hidden_foe=is_hidden_foe(each), unlikely=unlikely(each))
            for each in others
        ]
    if inputs.allies:
        return [*first, *map(_in_scene, scene.allies_of(me)), *_guests(context)]
    # The first of each kind has its row already.
    further = [e for e in others if e.helper or e.name != e.character.name]
    return [
        *map(_in_scene, further),
        *sorted(_foes(context), key=lambda each: in_order(each.label)),
    ]


def by_nearness(
    listed: Iterable[Candidate], context: ActionContext, offer: Offer
) -> list[Candidate]:
    """Return a fight's candidates with their distances, the nearest first among equals."""
    scene = context.scene
    aiming = aiming_of(scene, offer)
    in_fog = {str(e.key) for e in scene.fighters if e.key in context.unseen and not e.hidden}
    placed = [
        each._replace(gap=gap_to(scene, aiming, int(each.key)), is_in_fog=each.key in in_fog)
        for each in listed
    ]

    def order(each: Candidate) -> tuple[object, ...]:
        """Return a sort key that puts someone with no token after those who are in reach."""
        return each.unlikely, each.gap.order if each.gap else (False, True, 0)

    return sorted(placed, key=order)


def nearest_for_each(listed: Iterable[Candidate], scene: Scene, offer: Offer) -> list[str]:
    """Return the key of each squad member's nearest foe in reach. One who acts alone has none."""
    aiming = aiming_of(scene, offer)
    if len(aiming.origins) == 1 or aiming.is_area:
        return []
    foes = [int(each.key) for each in listed if not any(each.unlikely)]
    found = []
    for member in aiming.origins:
        gaps = filter(None, (gap_to(scene, aiming._replace(origins=(member,)), e) for e in foes))
        nearest = min(gaps, key=lambda each: each.order, default=None)
        if nearest and nearest.is_in_reach:
            found.append(str(nearest.target))
    return list(dict.fromkeys(found))


def most_in_need(listed: Iterable[Candidate], context: ActionContext, offer: Offer) -> list[str]:
    """Return the key of the ally whom an offer helps most, or no key if it helps nobody.

    Of the library's heroes, only those of the sheet's own campaign count as allies.
    """
    patients = {str(key): each for key, each in own_side(context.scene, offer).items()}
    campaign = campaign_folder(context.path.parent) if context.scene.lone and context.path else None
    for each in listed:
        if campaign and each.path and each.path.is_relative_to(campaign):
            # The user is told of a file that can't be read if they pick it.
            with suppress(KeeperError):
                patients[each.key] = each.join(context.scene, 1)
    key = neediest(offer, patients)
    return [key] if key else []


def has_walked_away(scene: Scene, last: Sequence[Candidate], first: Candidate) -> bool:
    """Return whether an attacker has moved, and has `first` in reach but none of the `last`."""
    if not (first.gap and first.gap.is_in_reach and squares_gone(scene, first.gap.origin)):
        return False
    return all(each.gap and not each.gap.is_in_reach for each in last)


class Chosen(NamedTuple):
    """The targets that have been picked."""

    # With the targets in it.
    scene: Scene
    keys: tuple[int, ...]
    guests: dict[int, Path]
    # For one who isn't at hand: the number to beat, or their name.
    number: int | None = None
    name: str = ""


def last_chosen(context: ActionContext, who: int, inputs: Inputs) -> Chosen | None:
    """Return a fighter's latest targets, as many as an action can have, in a scene with them.

    With no target, there are no keys. Return None if the user must choose again: the targets have
    gone or are Down, or the typed defence isn't the one that is needed. Raise KeeperError if a
    target's file is unreadable.
    """
    scene, memory = context.scene, context.memory
    last = [key for key in memory.keys.get(who, []) if key != NOBODY]
    if not last or (last == [TYPED] and not inputs.number):
        return Chosen(scene, (), {})
    if last == [TYPED]:
        number = memory.numbers.get(inputs.number)
        return None if number is None else Chosen(scene, (), {}, number)
    standing = {each.key: each for each in candidates(context, who, inputs) if not each.down}
    keys: list[int] = []
    for each in filter(None, map(standing.get, last)):
        copies = memory.copies if each.loose else 1
        for copy in range(min(copies, inputs.targets - len(keys))):
            scene, key = each.join(scene, copy + 1)
            keys.append(key)
    return Chosen(scene, tuple(keys), {}) if keys else None


def stand_ins(inputs: Inputs, *, may_just_roll: bool) -> list[tuple[str, str]]:
    """Return the key and label of each row that stands for someone a lone sheet doesn't know."""
    if inputs.allies:
        return [(NOBODY, "Someone else")]
    rows = [(NOBODY, "No target: just roll")] if may_just_roll and inputs.targets <= 1 else []
    if inputs.number:
        rows.append((TYPED, f"I know their {inputs.number.removeprefix('their ')}"))
    return rows
