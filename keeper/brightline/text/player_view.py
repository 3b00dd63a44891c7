"""All that the players' screen is ever given. What isn't here can't leak."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from keeper.brightline.board.shapes import Pixels
from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.encounter import Clock, Combatant, Encounter, Logged
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.audiences import FIELDS
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hiding import names_for_players, secret_keys, with_shown_turn_started
from keeper.brightline.play.scene import Scene, scene_of
from keeper.brightline.play.sides import is_beaten, side_note
from keeper.brightline.play.turns import has_fallen, next_to_act
from keeper.brightline.text.board_shapes import BoardShapes, TokenShape, players_shapes
from keeper.brightline.text.changes import condition_words
from keeper.brightline.text.fight_moments import DEFEAT, VICTORY, Moment, moments_in
from keeper.core.appearance import Badge
from keeper.core.audience import Viewer, without_secrets
from keeper.core.caching import Same
from keeper.core.words import dotted, listed, tallied

MOST_ROLLS_SHOWN = 10
_PLAYERS = Viewer("players")
# Given the GM's board and the players' fog, it returns their part of its picture, if they have one.
PictureOfBoard = Callable[[Board, Fog | None], Pixels | None]


@dataclass(frozen=True)
class PlayerViewRow:
    name: str
    portrait: str
    conditions: tuple[str, ...]
    has_turn: bool
    is_next: bool
    badge: Badge
    is_hero: bool
    shine: int
    is_down: bool
    # Such as "With the heroes", for someone who isn't on their own side.
    side_note: str = ""

    @property
    def state(self) -> str:
        """Their conditions, after any note of their side."""
        return dotted(self.side_note, *self.conditions)

    @property
    def detail(self) -> str:
        """Their state, after "Their turn" or "Next" if either is so."""
        if self.has_turn:
            return dotted("Their turn", self.state)
        return dotted("Next" if self.is_next else "", self.state)


@dataclass(frozen=True)
class ShownClock:
    text: str
    # How much of its time has gone, from 0 to 1.
    spent: float


@dataclass(frozen=True)
class ShownPortrait:
    # It is empty for someone who is hidden.
    name: str
    portrait: str
    badge: Badge


def _place_of(token: TokenShape) -> str:
    column, row = token.square
    return f"{token.name} is in column {column + 1}, row {row + 1}."


@dataclass(frozen=True)
class PlayerView:
    heading: str
    seats: tuple[PlayerViewRow, ...]
    # The latest is first.
    rolls: tuple[str, ...]
    is_fight: bool = False
    moments: tuple[Moment, ...] = ()
    # There is none until some of it is lifted.
    board: BoardShapes | None = None
    # The rest is what the GM has chosen to show. A picture is a JPEG's or PNG's bytes.
    clocks: tuple[ShownClock, ...] = ()
    passage: str = ""
    portrait: ShownPortrait | None = None
    picture: bytes = b""

    @property
    def has_centrepiece(self) -> bool:
        """Whether the GM is showing a passage, a portrait or a picture."""
        return bool(self.passage or self.portrait or self.picture)

    @property
    def text(self) -> str:
        """The whole view in words, for a screen reader."""
        lines = [
            self.heading,
            *(each.sentence for each in self.moments),
            self.passage,
            f"A portrait. {self.portrait.name}" if self.portrait else "",
            "A picture." if self.picture else "",
            *(each.text for each in self.clocks),
            *(dotted(each.name, each.detail) for each in self.seats),
            *map(_place_of, self.board.tokens if self.board else ()),
            *self.rolls,
        ]
        return "\n".join(filter(None, lines))


NOTHING = PlayerView("Get ready", (), ())


def conditions_shown(fighter: Fighter) -> list[str]:
    """Return a fighter's conditions for the players, who aren't told how Dinged a villain is."""
    words = list(condition_words(fighter))
    if count := fighter.status.dinged:
        words.insert(0, f"Dinged {count}" if fighter.is_hero else "Dinged")
    return words


def _squad_name(squad: Sequence[Fighter]) -> str:
    """Name a squad from its members' own names, since the stat block's may be a secret.

    Numbered copies give such as "Drone × 3", and any others are listed.
    """
    stems = {re.sub(" [0-9]+$", "", each.name) for each in squad}
    if len(squad) > 1 and len(stems) == 1:
        return f"{stems.pop()} × {len(squad)}"
    return listed(each.name for each in squad)


def badge_shown(character: Hero | Villain) -> Badge:
    return character.badge if isinstance(character, Hero) else character.public_badge


def _row_for(squad: Sequence[Fighter], turn: int | None, up_next: int | None) -> PlayerViewRow:
    """Return the row for one fighter or squad, given the keys of who acts now and who acts next."""
    first = squad[0]
    character = first.character
    keys = [each.key for each in squad]
    return PlayerViewRow(
        name=_squad_name(squad),
        portrait=character.portrait,
        conditions=tuple(tallied(list(map(conditions_shown, squad)))),
        has_turn=turn in keys,
        is_next=up_next in keys,
        badge=badge_shown(character),
        is_hero=first.is_hero,
        shine=character.status.shine if isinstance(character, Hero) else 0,
        is_down="down" in first.conditions,
        side_note=side_note(first),
    )


def _log_to_show(encounter: Encounter, cleared: set[int], fresh: Sequence[Logged]) -> list[Logged]:
    """Return only the entries that bear on the screen, as a long log would slow every turn.

    Any that isn't `fresh` becomes a plain deed, so that it has no moment.
    """
    # An older entry can have the very same words, so they are told apart by identity.
    new = {id(each) for each in fresh}
    public = [each for each in encounter.log if each.public and cleared.issuperset(each.names)]
    count = max(MOST_ROLLS_SHOWN, len(fresh))
    earlier, latest = public[:-count], public[-count:]
    # Copies who have left keep their numbers, and only the log still has those.
    here = {each.key for each in encounter.combatants}
    of_the_gone = {each.names: each for each in earlier if not here.issuperset(each.names)}
    fought = [Logged(round=1)] if encounter.is_over else []
    return [
        each if id(each) in new or each.kind in (None, "deed") else each.but(kind="deed")
        for each in (*fought, *of_the_gone.values(), *latest)
    ]


def _as_cleared(
    encounter: Encounter, clearance: Clearance, fresh: Sequence[Logged] = ()
) -> Encounter:
    """Return the encounter as an up-to-date clearance allows it, with its log cut short."""
    known = clearance.known_keys(encounter)
    return clearance.applied_to(encounter).but(log=_log_to_show(encounter, known, fresh))


def names_on_view(encounter: Encounter, clearance: Clearance) -> dict[int, str]:
    """Return what the player view calls each combatant whom it shows, by the GM's key."""
    return dict(_names_on_view(Same(encounter), Same(clearance)))


# The GM's card and the phones' questions each ask after every action.
@lru_cache(maxsize=1)
def _names_on_view(of: Same[Encounter], cleared: Same[Clearance]) -> dict[int, str]:
    encounter = of.value
    clearance = cleared.value.following(encounter)
    return names_for_players(_as_cleared(encounter, clearance), tuple(clearance.met.values()))


def _are_known_villains_beaten(allowed: Encounter, clearance: Clearance) -> bool:
    """Return whether every villain whom the players have met is out, in their sight or not."""
    scene, known = scene_of(allowed), clearance.known_keys(allowed)
    met = tuple(each for each in scene.fighters if each.key in known)
    return is_beaten(scene._replace(fighters=met), "villains")


def _clock_shown(clock: Clock, round_: int) -> ShownClock:
    return ShownClock(clock.text_in(round_), min(1, max(0, round_ - 1) / clock.rounds))


def _portrait_shown(combatant: Combatant, allowed: Encounter, viewer: Viewer) -> ShownPortrait:
    """Return a combatant's portrait, under the name that the players know them by, if any."""
    character = without_secrets(combatant.character, _PLAYERS, FIELDS)
    name = names_for_players(allowed, viewer.has_met).get(combatant.key, "")
    return ShownPortrait(name, character.portrait, badge_shown(character))


class Gated(NamedTuple):
    """An encounter at each step on its way to the players. Theirs are `seen` and its `scene`."""

    encounter: Encounter
    clearance: Clearance
    allowed: Encounter
    viewer: Viewer
    seen: Encounter
    scene: Scene

    @property
    def gms_keys(self) -> dict[int, int]:
        """The GM's key for each key of `seen`."""
        secret = secret_keys(self.allowed)
        shown = (each.key for each in self.allowed.combatants if each.key not in secret)
        return dict(zip((each.key for each in self.seen.combatants), shown, strict=True))


def gated(encounter: Encounter, clearance: Clearance, fresh: Sequence[Logged] = ()) -> Gated:
    """Pass an encounter through the clearance and the gate, with its log cut short."""
    clearance = clearance.following(encounter)
    allowed = with_shown_turn_started(_as_cleared(encounter, clearance, fresh))
    viewer = _PLAYERS._replace(has_met=tuple(clearance.met.values()))
    seen = without_secrets(allowed, viewer, FIELDS)
    return Gated(encounter, clearance, allowed, viewer, seen, scene_of(seen))


def outcome_of_fight(gate: Gated) -> Moment | None:
    """Return the defeat or the win, for as long as the players can see that a fight has one."""
    if not gate.seen.round:
        return None
    if is_beaten(gate.scene, "heroes"):
        return DEFEAT
    looks_won = is_beaten(gate.scene, "villains")
    is_won = looks_won and _are_known_villains_beaten(gate.allowed, gate.clearance)
    return VICTORY if is_won else None


def player_view(
    encounter: Encounter,
    clearance: Clearance,
    on_show: Iterable[Shown] = (),
    *,
    fresh: Sequence[Logged] = (),
    picture: bytes = b"",
    picture_of_board: PictureOfBoard | None = None,
) -> PlayerView:
    """Return what the players' screen shows, on which anyone not cleared counts as hidden.

    `on_show` is what the GM has added, and `picture` the bytes of any picture in that. Only the
    `fresh` entries of the log get moments.
    """
    return view_with(gated(encounter, clearance, fresh), on_show, picture, picture_of_board)


def view_with(
    gate: Gated,
    on_show: Iterable[Shown] = (),
    picture: bytes = b"",
    picture_of_board: PictureOfBoard | None = None,
) -> PlayerView:
    """Return the players' screen for an encounter that has been through the gate."""
    encounter, clearance, allowed, viewer, seen, scene = gate
    pixels = None
    if picture_of_board and allowed.board:
        pixels = picture_of_board(allowed.board, allowed.fog)
    view = view_of(seen, pixels, scene)
    if view.moments and not _are_known_villains_beaten(allowed, clearance):
        view = replace(view, moments=tuple(e for e in view.moments if e.kind != "victory"))
    for thing in on_show:
        if clock := thing.clock_in(encounter):
            view = replace(view, clocks=(*view.clocks, _clock_shown(clock, seen.round)))
        elif combatant := thing.combatant_in(encounter):
            view = replace(view, portrait=_portrait_shown(combatant, allowed, viewer))
        elif thing.kind == "passage":
            view = replace(view, passage=thing.text)
        elif thing.kind == "picture":
            view = replace(view, picture=picture)
    return view


def _heading(seen: Encounter) -> str:
    if seen.round:
        return f"Round {seen.round}"
    if seen.is_over:
        return "After the fight"
    is_party_alone = seen.combatants and all(each.is_hero for each in seen.combatants)
    return "The heroes" if is_party_alone else NOTHING.heading


def view_of(
    seen: Encounter, pixels: Pixels | None = None, scene: Scene | None = None
) -> PlayerView:
    """Return the screen for an encounter from which the secrets have already been removed.

    Passing its `scene` saves working that out again.
    """
    scene, turn = scene or scene_of(seen), seen.turn
    up_next = None
    if turn is not None:
        acting = {each.key for each in scene.squad_of(scene.get(turn))}
        others = {each.key for each in scene.fighters} - acting
        up_next, _ = next_to_act(scene._replace(begun=scene.begun | acting), others)
    standing = ([e for e in squad if not has_fallen(e, turn)] for squad in scene.squads())
    squads = [squad for squad in standing if squad]
    if seen.round:
        # A bystander has no place in the turn order, unless the GM gives them the turn.
        squads = [squad for squad in squads if any(e.side or e.key == turn for e in squad)]
    seats = [_row_for(squad, turn, up_next) for squad in squads]
    rolls = (each.public for each in reversed(seen.log) if each.public and each.kind)
    board = players_shapes(seen, scene, pixels)
    return PlayerView(
        _heading(seen),
        tuple(seats),
        tuple(islice(rolls, MOST_ROLLS_SHOWN)),
        is_fight=bool(seen.round),
        moments=moments_in(seen, scene),
        board=board if board and board.lifted else None,
    )
