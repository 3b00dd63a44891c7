"""Which of the engine's offers a seat has, when it may take each, and their ids."""

from collections.abc import Iterator
from functools import lru_cache

from keeper.brightline.model.board import Board, Square
from keeper.brightline.model.traits import REST_NAMES
from keeper.brightline.play import actions
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.compelled import turn_notice
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.events import SecondAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.movement import has_the_turn
from keeper.brightline.play.nearness import IN_SIGHT, Reach
from keeper.brightline.play.needs import meets_needs, neediest, own_side
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.one_action import is_second_standard_action, one_too_many
from keeper.brightline.play.reach import aiming_of
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.forms import putting_on_lines, switching_off_lines
from keeper.brightline.text.offers import what_it_does
from keeper.brightline.text.reach import why_not_reached
from keeper.core.caching import Same
from keeper.core.words import dotted
from keeper.seats.inputs import inputs_of
from keeper.seats.keeping import kept_by_fighter
from keeper.seats.seen_table import SeenTable, opaque_id
from keeper.seats.view import SeatOffer

NOT_YOUR_TURN = "Wait for your turn."
HAS_ACTED = "You have taken your action this turn."
HAS_MOVED = "You have used your move this turn."
NOT_IN_A_FIGHT = "There is no time to rest in a fight."

_putting_on_lines = kept_by_fighter(putting_on_lines)
_switching_off_lines = kept_by_fighter(switching_off_lines)

# A kind of action that isn't listed is the GM's.
_AT_ANY_TIME = (
    actions.MakeCheck,
    actions.SwitchOff,
    actions.LetGo,
    actions.TakeBack,
    actions.Dismiss,
    actions.ShakeOff,
    actions.SpendShine,
    actions.TwistCameUp,
    actions.TakeRest,
)
_STARTS_ITS_POWER = (
    actions.MakeAttack,
    actions.EffectAction,
    actions.UsePower,
    actions.MakePowerCheck,
    actions.Nullify,
    actions.Lend,
    actions.SwitchOn,
)
_IN_TURN = (
    *_STARTS_ITS_POWER,
    actions.SwitchForm,
    actions.RestorePower,
    actions.Grab,
    actions.BreakFree,
    actions.Spread,
    actions.GetUp,
    actions.ShakeAlly,
    actions.Find,
    actions.Delay,
)
# In an encounter, these are done to a hero by the GM.
_ON_A_LONE_SHEET = (
    actions.TakeHit,
    actions.BeHealed,
    actions.BeNullified,
    actions.LoseGadget,
    actions.StartTurn,
)


def needs_the_turn(offer: Offer) -> bool:
    """Return whether an offer waits for its user's turn. An Edge that takes no action doesn't."""
    action = offer.action
    if isinstance(action, actions.EffectAction) and offer.power is None:
        return not {"standard", "move"}.isdisjoint(offer.cost)
    if isinstance(action, actions.SwitchForm):
        return action.on
    return isinstance(action, _IN_TURN)


def why_not_their_turn(scene: Scene, key: int) -> str:
    """Return why a player can't act for that fighter now, as they always can out of a fight."""
    if not scene.round:
        return ""
    return turn_notice(scene, key) if has_the_turn(scene, key) else NOT_YOUR_TURN


def refusal_of(extra: SecondAction | None) -> str:
    """Return what a player is told of an action that would be one too many, or "" for none."""
    if extra is None:
        return ""
    if extra.condition:
        return f"{extra.condition} allows one action a turn: a move or something else, not both."
    return HAS_MOVED


def why_turn_is_spent(scene: Scene, offer: Offer, action: BaseAction) -> str:
    """Return why what is left of a player's turn in a fight isn't enough for an action, or ""."""
    if is_second_standard_action(scene, offer):
        return HAS_ACTED
    if not has_the_turn(scene, action.actor):
        return ""
    return refusal_of(one_too_many(scene, offer, action))


def _rests(scene: Scene, key: int) -> Iterator[Offer]:
    """Yield a hero's rests. In an encounter a New Session is everyone's, and so the GM's."""
    for rest, name in REST_NAMES.items():
        if scene.lone or rest != "new-session":
            action = actions.TakeRest(actor=key, rest=rest, alone=not scene.lone)
            yield Offer(action, "recovery", name, name, REST_SUMMARIES[rest], seldom=True)


def offers_for(scene: Scene, fighter: Fighter) -> list[Offer]:
    """Return what a player is offered for their hero, or for one of the hero's helpers."""
    kinds = _AT_ANY_TIME + _IN_TURN + (_ON_A_LONE_SHEET if scene.lone else ())
    offers = [each for each in actions_for(scene, fighter.key) if isinstance(each.action, kinds)]
    return [*offers, *(_rests(scene, fighter.key) if fighter.is_hero else ())]


def _source_id(fighter: Fighter, at: int) -> tuple[str, str]:
    """Return what tells a power or an Edge from the rest, wherever it moves to in the list."""
    source = fighter.sources[at]
    return source.ref, source.key if source.index is None else fighter.power(at).power.id


def _subject_of(scene: Scene, fighter: Fighter, offer: Offer) -> tuple[object, ...]:
    """Return what an offer is about, with no place in a list that could come to mean another."""
    fields = {name: getattr(offer.action, name) for name in offer.action.model_fields_set}
    del fields["actor"]
    for name in ("power", "source"):
        if name in fields:
            fields[name] = _source_id(fighter, fields[name])
    if "attack" in fields:
        attack = fighter.attacks[fields["attack"]]
        fields["attack"] = (
            attack.name if attack.power is None else _source_id(fighter, attack.power)
        )
    if "mark" in fields:
        marks = scene.get(fields["bearer"]).status.marks[: fields["mark"] + 1]
        fields["mark"] = tuple(each.source for each in marks if each.by == fighter.key)
    return tuple(sorted(fields.items()))


def id_of_offer(table: SeenTable, scene: Scene, offer: Offer) -> str:
    """Return an id that is the same for as long as an offer means the same, in one scene."""
    fighter = scene.get(offer.action.actor)
    who = table.id_of(fighter.key) if fighter.helper else "hero"
    subject = _subject_of(scene, fighter, offer)
    return opaque_id(table.place, who, type(offer.action).__name__, subject)


def candidates(scene: Scene, offer: Offer) -> list[int]:
    """Return the keys of those whom a seat may pick as an offer's targets."""
    inputs, actor = offer.inputs, scene.get(offer.action.actor)
    if scene.lone or not (inputs and inputs.targets):
        return []
    if inputs.among is not None:
        return [key for key in inputs.among if key != actor.key]
    if inputs.allies:
        return [each.key for each in [actor] * inputs.oneself + scene.allies_of(actor)]
    return [each.key for each in scene.fighters if each.key != actor.key]


def rolls_a_die(scene: Scene, offer: Offer) -> bool:
    """Return whether an offer's user rolls a d20 for it. Some attacks have no roll to hit."""
    if isinstance(action := offer.action, actions.MakeAttack):
        return scene.get(action.actor).attacks[action.attack].bonus is not None
    is_a_roll = offer.group in ("attack", "check", "hit") or offer.ends == "grabbed"
    return is_a_roll or bool(offer.inputs and offer.inputs.rolls)


# Out of a fight every seat has these for every token, and a move changes few of them.
@lru_cache(maxsize=4096)
def _reach_note(board: Same[Board], reach: Reach, start: Square, end: Square) -> str:
    if reach.covers(board.value, start, end):
        return ""
    return why_not_reached(is_in_sight=IN_SIGHT.covers(board.value, start, end))


class SeatOffers:
    """One fighter's offers, and the button that their seat has for each."""

    def __init__(self, table: SeenTable, scene: Scene, fighter: Fighter) -> None:
        self.table = table
        self.scene = scene
        self.fighter = fighter
        self.offers = offers_for(scene, fighter)
        self._out_of_turn = why_not_their_turn(scene, fighter.key)
        self._notes: dict[Reach, tuple[tuple[str, str], ...]] = {}

    def why_not(self, offer: Offer) -> str:
        """Return why an offer can't be taken now, or "". A player overrules nothing."""
        if isinstance(offer.action, actions.TakeRest) and self.scene.round:
            return NOT_IN_A_FIGHT
        if offer.obstacle:
            return offer.obstacle.reason
        if not needs_the_turn(offer):
            return ""
        return self._out_of_turn or why_turn_is_spent(self.scene, offer, offer.action)

    def _reach_notes(self, offer: Offer) -> tuple[tuple[str, str], ...]:
        """Return a note for each one whom an offer doesn't reach from where its user stands."""
        scene, start = self.scene, self.scene.squares.get(self.fighter.key)
        reach = aiming_of(scene, offer).furthest
        if not (reach and scene.board and start) or isinstance(offer.action, actions.Spread):
            return ()
        if reach not in self._notes:
            board = Same(scene.board)
            notes = ((key, _reach_note(board, reach, start, e)) for key, e in scene.squares.items())
            self._notes[reach] = tuple((self.table.id_of(key), note) for key, note in notes if note)
        return self._notes[reach]

    def button(self, offer: Offer) -> SeatOffer:
        """Return an offer as a phone is shown it."""
        scene, inputs = self.scene, offer.inputs
        puts_on = _putting_on_lines(self.fighter, offer.power) if offer.cost else ()
        if not puts_on and isinstance(offer.action, _STARTS_ITS_POWER):
            puts_on = _switching_off_lines(self.fighter, offer.power)
        button = SeatOffer(
            id_of_offer(self.table, scene, offer),
            offer.verb,
            offer.label,
            about=dotted(what_it_does(offer), *puts_on),
            why_not=self.why_not(offer),
            rolls=rolls_a_die(scene, offer),
            switches=puts_on[0] if puts_on else "",
        )
        if isinstance(offer.action, actions.BeNullified):
            # In a row of its own, "Blast is Nullified" would read as a fact.
            button = button._replace(label=f"Mark as {offer.verb}", about=f"For when {offer.label}")
        if button.why_not:
            return button
        button = button._replace(inputs=inputs_of(scene, offer, self.table.party))
        if scene.lone or not (inputs and inputs.targets):
            return button
        among = None
        if inputs.allies or inputs.among is not None or self.fighter.helper:
            among = tuple(map(self.table.id_of, candidates(scene, offer)))
        if meets_needs(offer) and (key := neediest(offer, own_side(scene, offer))) is not None:
            button = button._replace(neediest=self.table.id_of(key))
        return button._replace(
            most_targets=inputs.targets, among=among, reach_notes=self._reach_notes(offer)
        )

    def button_if(self, offer: Offer | None) -> SeatOffer | None:
        return self.button(offer) if offer else None
