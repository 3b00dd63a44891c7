"""From a tap to what the laptop should do, or to a sentence on why it does nothing."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.nullify import strongest_power
from keeper.brightline.play.actions import EndTurn, NextTurn, Nullify
from keeper.brightline.play.engine import obstacle, offer_for, options_for
from keeper.brightline.play.events import Reliability
from keeper.brightline.play.movement import feet, has_the_turn
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.one_action import move_left
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.token_moves import Route, with_moves
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.condition_changes import running_down
from keeper.brightline.text.stories import why_nothing_happens
from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.seats.belongings import debt_warning, with_belongings
from keeper.seats.guests import HeroAt, with_guests
from keeper.seats.inputs import action_of, guests_for, inputs_of, values_for, with_option_settled
from keeper.seats.moves import movers, route_for, why_no_move
from keeper.seats.offers import (
    NOT_YOUR_TURN,
    SeatOffers,
    candidates,
    id_of_offer,
    needs_the_turn,
    why_not_their_turn,
    why_turn_is_spent,
)
from keeper.seats.seen_table import SeenTable, is_played_by, without_reminders
from keeper.seats.taps import BelongingsTap, EndMyTurn, MoveToken, PlayTap, TakeOffer

TURN_HAS_PASSED = "The turn has moved on since your page showed that, so nothing was done."
NOT_ON_OFFER = "That is no longer on offer, so nothing was done."
TARGET_HAS_GONE = "That target is no longer there to pick, so nothing was done."
TOKEN_HAS_MOVED = "That token has moved, or can't move now, so nothing was done."
# It stands for reasons that are the GM's to know.
ASK_THE_GM = "That doesn't work here. Ask the GM."


class Play(NamedTuple):
    """An action for the engine, which has passed it."""

    title: str
    action: BaseAction
    # The keys of those whose rolls are between them and the GM, for the action's `Answers`.
    secret: frozenset[int] = frozenset()
    # The player's real d20, for their first roll.
    face: int | None = None
    # If others of the party take part, the lone scene with them in it, and their seats by key.
    scene: Scene | None = None
    guests: Mapping[int, str] = MappingProxyType({})


class Move(NamedTuple):
    """A token's move, which `edit` makes in the encounter."""

    title: str
    key: int
    route: Route
    # What to tell the player once it is done.
    sentence: str

    def edit(self, encounter: Encounter) -> Encounter:
        return with_moves(encounter, {self.key: self.route})


class Change(NamedTuple):
    """A change of cash, gear or a resource, which `edit` makes to the hero on their sheet."""

    title: str
    tap: BelongingsTap
    sentence: str
    # With a warning, it is done only once the player has read that and tapped again.
    warning: str = ""

    def edit(self, hero: Hero) -> Hero:
        """Return the changed hero. Raise KeeperError if they aren't as the page showed them."""
        return with_belongings(hero, self.tap)[0]


class Later(NamedTuple):
    """A tap that is in order, and waits for the GM. Its player is never told what for."""

    title: str
    tap: PlayTap
    # The ids of its targets who were Down already.
    fallen: frozenset[str] = frozenset()


Deed = Play | Move | Change | Later


def _refuse(reason: str) -> None:
    """Raise KeeperError with that reason, if there is one."""
    if reason:
        raise KeeperError(reason)


def _check_turn(table: SeenTable, key: int, actor: int, tap: PlayTap) -> None:
    """Raise KeeperError unless the page showed this turn, and the actor may use it."""
    _refuse(TURN_HAS_PASSED if tap.turn != table.stamp_for(key) else "")
    _refuse(why_not_their_turn(table.scene_for(key), actor))


def _find_offer(table: SeenTable, key: int, offer_id: str) -> tuple[SeatOffers, Offer]:
    scene = table.scene_for(key)
    for fighter in scene.fighters:
        if is_played_by(fighter, key):
            own = SeatOffers(table, scene, fighter)
            for offer in own.offers:
                if id_of_offer(table, scene, offer) == offer_id:
                    return own, offer
    raise KeeperError(NOT_ON_OFFER)


def _target_keys(table: SeenTable, scene: Scene, offer: Offer, tap: TakeOffer) -> list[int]:
    if scene.lone or not (offer.inputs and offer.inputs.targets):
        return []
    keys = {table.id_of(key): key for key in candidates(scene, offer)}
    if not keys.keys() >= set(tap.targets):
        in_sight = {table.id_of(each.key) for each in scene.fighters}.issuperset(tap.targets)
        raise KeeperError(f"{offer.label} can't be used on them." if in_sight else TARGET_HAS_GONE)
    return [keys[each] for each in dict.fromkeys(tap.targets)]


def _why_not(scene: Scene, action: BaseAction, option: object) -> str:
    """Return what stands in an action's way in the scene as the seat knows it, or ""."""
    for each in options_for(scene, action):
        if each.id == option and each.why_not:
            return f"{each.label}: {each.why_not}."
    found = obstacle(scene, action)
    return found.reason if found else ""


def _at_their_strongest(scene: Scene, action: BaseAction) -> BaseAction:
    """Return a Nullify aimed at its first target's strongest power, or any other action."""
    if isinstance(action, Nullify) and action.targets:
        return action.but(stops=strongest_power(scene.get(action.targets[0])))
    return action


def _take_offer(table: SeenTable, key: int, tap: TakeOffer, real: Scene, hero_at: HeroAt) -> Play:
    own, offer = _find_offer(table, key, tap.offer)
    scene, actor = own.scene, own.fighter.key
    if needs_the_turn(offer):
        _check_turn(table, key, actor, tap)
    _refuse(own.why_not(offer))
    values = values_for(inputs_of(scene, offer, table.party), tap.values)
    if seats := guests_for(scene, offer, table.party, values):
        joined, guests = with_guests(real, seats, hero_at)
        values = with_option_settled(joined, offer, list(guests), values)
        action = action_of(scene, offer, list(guests), values)
        _refuse(_why_not(joined, action, values.get("option")))
        return Play(offer.label, action, face=tap.face, scene=joined, guests=guests)
    targets = _target_keys(table, scene, offer, tap)
    values = with_option_settled(scene, offer, targets, values)
    action = action_of(scene, offer, targets, values)
    _refuse(why_turn_is_spent(scene, offer, action))
    _refuse(_why_not(scene, _at_their_strongest(scene, action), values.get("option")))
    action = _at_their_strongest(real, action)
    _refuse(ASK_THE_GM if obstacle(real, action) else "")
    return Play(offer.label, action, frozenset({actor} if tap.secret else ()), tap.face)


def _end_turn(table: SeenTable, key: int, tap: EndMyTurn) -> Play:
    scene = table.scene_for(key)
    _refuse(TURN_HAS_PASSED if tap.turn != table.stamp_for(key) else "")
    if scene.lone:
        return Play("End turn", EndTurn(actor=key))
    acting = scene.find(scene.turn)
    if acting is None or not is_played_by(acting, key):
        raise KeeperError(NOT_YOUR_TURN)
    _check_turn(table, key, acting.key, tap)
    return Play("End turn", NextTurn())


def _move(table: SeenTable, key: int, tap: MoveToken, real: Scene) -> Move:
    _refuse(TURN_HAS_PASSED if tap.turn != table.stamp_for(key) else "")
    found = (who for who, mover in movers(table, key).items() if mover.id == tap.mover)
    who = next(found, None)
    if who is None:
        raise KeeperError(why_no_move(table.scene_for(key), key) or TOKEN_HAS_MOVED)
    _check_turn(table, key, who, tap)
    route = route_for(table, who, tap.to, real)
    name = table.scene.get(who).name
    over = route.steps - move_left(table.scene, who) if table.scene.round else 0
    further = f", which is {feet(over)} more than was left of their move" if over > 0 else ""
    return Move(
        "Move" if who == key else f"Move {name}",
        who,
        route,
        f"{name} moves {feet(route.steps)}{further}.",
    )


def is_still_allowed(scene: Scene, action: BaseAction) -> bool:
    """Return whether a turn has room for an action that has waited for its die while it went on."""
    offer = offer_for(scene, action)
    return not (offer and why_turn_is_spent(scene, offer, action))


def must_wait(table: SeenTable, key: int, real: Scene, *, is_gm_busy: bool) -> bool:
    """Return whether what takes a seat's turn must wait for the GM.

    While someone unseen acts, the players are shown the next turn, which hasn't begun. That wait
    is the same as the one for anything else that the GM is settling, so it gives nobody away.
    """
    shown = table.scene_for(key).turn
    return shown is not None and (is_gm_busy or not has_the_turn(real, shown))


def _fallen_targets(table: SeenTable, key: int, tap: PlayTap) -> dict[str, str]:
    """Return the names of a tap's targets who are Down, by their ids."""
    picked = tap.targets if isinstance(tap, TakeOffer) else ()
    fallen = {table.id_of(e.key): e.name for e in table.scene_for(key).fighters if e.is_down}
    return {each: fallen[each] for each in picked if each in fallen}


def refuse_if_overtaken(table: SeenTable, key: int, later: Later) -> None:
    """Raise KeeperError if a waiting tap's hero, or one of its targets, has since gone Down."""
    names = [n for e, n in _fallen_targets(table, key, later.tap).items() if e not in later.fallen]
    if names:
        raise KeeperError(f"{listed(names)} went Down, so this wasn't done: {later.title}.")
    if table.scene_for(key).get(key).is_down and not isinstance(later.tap, EndMyTurn):
        raise KeeperError(f"You are Down, so this wasn't done: {later.title}.")


def _takes_the_turn(table: SeenTable, key: int, tap: PlayTap) -> bool:
    if isinstance(tap, TakeOffer):
        return needs_the_turn(_find_offer(table, key, tap.offer)[1])
    return isinstance(tap, EndMyTurn | MoveToken)


def deed_for(
    table: SeenTable,
    key: int,
    tap: PlayTap,
    real: Scene,
    hero_at: HeroAt,
    *,
    is_gm_busy: bool = False,
) -> Deed:
    """Return what a tap from the seat of the hero with that key should do.

    `real` is the GM's scene, of the same moment as the table. Raise KeeperError, with a sentence
    that the player may read, if the tap does nothing.
    """
    if must_wait(table, key, real, is_gm_busy=is_gm_busy) and _takes_the_turn(table, key, tap):
        # Until then, only what the seat knows can refuse it.
        title = _deed_now(table, key, tap, table.scene_for(key), hero_at).title
        return Later(title, tap, frozenset(_fallen_targets(table, key, tap)))
    return _deed_now(table, key, tap, real, hero_at)


def _deed_now(table: SeenTable, key: int, tap: PlayTap, real: Scene, hero_at: HeroAt) -> Deed:
    hero = table.scene_for(key).get(key).character
    assert isinstance(hero, Hero)
    match tap:
        case TakeOffer():
            return _take_offer(table, key, tap, real, hero_at)
        case EndMyTurn():
            return _end_turn(table, key, tap)
        case MoveToken():
            return _move(table, key, tap, real)
    changed, sentence = with_belongings(hero, tap)
    title = {"cash": "Change cash", "resource": "Change a resource"}.get(tap.kind, "Change gear")
    return Change(title, tap, sentence, debt_warning(hero, changed))


def what_was_done(result: Playthrough, key: int, guests: Collection[int] = ()) -> str:
    """Return what an action changed of a hero, their helpers and any `guests`, if anything."""

    def own_part(scene: Scene) -> Scene:
        own = (each for each in scene.fighters if is_played_by(each, key) or each.key in guests)
        return scene._replace(
            fighters=tuple(e.with_status(without_reminders(e.status)) for e in own)
        )

    before = own_part(result.before)
    tries = (e for e in result.events if isinstance(e, Reliability) and before.find(e.who.key))
    lines = [*map(why_nothing_happens, tries), *change_lines(before, own_part(result.after))]
    if isinstance(result.action, EndTurn):
        lines += running_down(before, own_part(result.after))
    return " ".join(filter(None, lines))
