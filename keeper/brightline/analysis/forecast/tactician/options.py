"""The engine's offers to a fighter, each with its choices made except for its targets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from keeper.brightline.analysis.forecast.states import MARKS_THAT_CARRY, State
from keeper.brightline.analysis.forecast.tables import Strike
from keeper.brightline.analysis.forecast.tactician.played import Played
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.table import ACTIONS
from keeper.brightline.play.actions import EffectAction, MakeAttack, SwitchOn
from keeper.brightline.play.aiming import aimed, attack_edge_of, effects_on_offer
from keeper.brightline.play.attack_options import NO_OPTIONS, AttackOptions, EdgeTaken
from keeper.brightline.play.effect_rules.strike_first import opening_bonuses
from keeper.brightline.play.fighter import UNHURT, Fighter
from keeper.brightline.play.limited_uses import deed_of_attack
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.sight import sight_obstacle

# The parts of a turn, as bits.
FREE, MOVE, STANDARD = 0, 1, 2
WHOLE_TURN = MOVE | STANDARD
# An attack with one of these reaches beyond its own hit, so it is played on the whole scene.
_FAR_REACHING = MARKS_THAT_CARRY | {"attack-again", "resist-again", "linger"}


@dataclass(eq=False, slots=True)
class Option:
    """Something that a fighter could do, once its targets are chosen."""

    action: BaseAction
    cost: int
    # The attack as it would be aimed, if it is one.
    strike: Strike | None = None
    inputs: Inputs | None = None
    # It has only so many uses in a scene.
    is_limited: bool = False
    needs_whole_scene: bool = False

    def can_be_for(self, *, oneself: bool) -> bool:
        """Return whether something that isn't an attack can be for its user, or else an ally."""
        if self.inputs is None:
            return oneself
        return self.inputs.oneself or not oneself


@dataclass(eq=False, slots=True)
class Arsenal:
    """The attacks that a fighter could make. States with the same ones share it."""

    attacks: list[tuple[Option, Strike]]


@dataclass(eq=False, slots=True)
class Kit:
    """All else that a fighter could do, for themselves or an ally. States share it too."""

    options: list[Option]


def cost_of(offer: Offer) -> int:
    """Return the parts of a turn that an offer takes."""
    return MOVE * ("move" in offer.cost) | STANDARD * ("standard" in offer.cost)


def _ways_to_make(fighter: Fighter, attack: Attack) -> Iterator[tuple[AttackOptions, int]]:
    """Yield the attack's options with none, half and all of each trade, and what each costs.

    An Edge that trades nothing, such as Sure Aim, is paid for with the move.
    """
    edges = effects_on_offer(fighter, attack)
    amounts = [
        sorted(
            {0, (each.size + 1) // 2, each.size} if attack_edge_of(each).trade else {0, each.size}
        )
        for each in edges
    ]
    for chosen in product(*amounts):
        taken = [(each, amount) for each, amount in zip(edges, chosen, strict=True) if amount]
        takes_the_move = any(not attack_edge_of(each).trade for each, _ in taken)
        options = AttackOptions(edges=tuple(EdgeTaken(source=e.at, amount=n) for e, n in taken))
        yield options if taken else NO_OPTIONS, MOVE if takes_the_move else FREE


class Options:
    """The options of each state under one tactics, listed once."""

    def __init__(self, played: Played) -> None:
        self._played = played
        self._arsenals: dict[object, Arsenal] = {}
        self._kits: dict[object, Kit] = {}
        self._known: dict[object, Option] = {}

    def arsenal(self, state: State) -> Arsenal:
        """Return the attacks that someone in that state could make."""
        found = self._arsenals.get(state)
        if found is None:
            fighter = state.fighter
            status = fighter.status
            # Nothing else that the plain state lacks can change an attack.
            key = (
                fighter.key,
                state.plain,
                tuple(status.given("check-or-attack")),
                len(opening_bonuses(state.scene, fighter)),
                () if fighter.is_hero else status.used,
            )
            if key not in self._arsenals:
                attacks = [] if state.out else list(self._attacks(state))
                self._arsenals[key] = self._arsenals.setdefault(tuple(attacks), Arsenal(attacks))
            found = self._arsenals[state] = self._arsenals[key]
        return found

    def _attacks(self, state: State) -> Iterator[tuple[Option, Strike]]:
        """Yield each way to make each attack that is on offer with no obstacle."""
        fighter, scene = state.fighter, state.scene
        is_sensible = self._played.whole_scene
        for offer in ACTIONS[MakeAttack].offers(scene, fighter):
            assert isinstance(offer.action, MakeAttack)
            attack = fighter.attacks[offer.action.attack]
            is_barred = attack.target_must_be or sight_obstacle(state.scene, fighter, offer, [])
            if offer.obstacle or (is_sensible and is_barred):
                continue
            deed = deed_of_attack(fighter, offer.action.attack)
            reaches_far = bool(attack.features & _FAR_REACHING or (deed and deed.brings))
            ways = _ways_to_make(fighter, attack) if is_sensible else [(NO_OPTIONS, FREE)]
            for options, extra in ways:
                if extra and (state.has_one_action or extra & cost_of(offer)):
                    continue
                strike = state.states.strikes.of(fighter, aimed(scene, fighter, attack, options))
                key = state.kind, fighter.key, offer.action.attack, options, strike
                if key not in self._known:
                    self._known[key] = Option(
                        offer.action.but(options=options),
                        cost_of(offer) | extra | STANDARD,
                        strike,
                        is_limited=bool(deed and deed.uses),
                        needs_whole_scene=is_sensible and reaches_far,
                    )
                yield self._known[key], strike

    def kit(self, state: State, *, is_dinged: bool) -> Kit:
        """Return all but attacks that someone in that state could do."""
        found = self._kits.get((state, is_dinged))
        if found is None:
            offers = self._other_offers(state, state.with_dinged(int(is_dinged)))
            options = [
                self._known.setdefault(
                    (state.kind, each.action),
                    Option(each.action, cost_of(each), inputs=each.inputs),
                )
                for each in offers
            ]
            found = self._kits.setdefault(tuple(options), Kit(options))
            self._kits[state, is_dinged] = found
        return found

    def _other_offers(self, state: State, fighter: Fighter) -> Iterator[Offer]:
        """Yield the offers of the kinds that are played, as they are with an ally in need."""
        in_need = Fighter("Ally", _ANYONE, _ENTRANCED, key=fighter.key + 1, given_side=fighter.side)
        scene = state.scene._replace(fighters=(fighter, in_need))
        effects = {each.at: each.effect.does for each in fighter.every_effect}
        for kind in self._played.actions:
            for offer in ACTIONS[kind].offers(scene, fighter):
                action = offer.action
                if isinstance(action, EffectAction):
                    is_played = effects[action.source] in self._played.effects
                elif isinstance(action, SwitchOn):
                    is_played = _does_something_while_on(fighter, action.power)
                else:
                    is_played = True
                if is_played and not offer.obstacle:
                    yield offer


_ANYONE = Villain(name="Ally")
_ENTRANCED = UNHURT.gaining("entranced")


def _does_something_while_on(fighter: Fighter, index: int) -> bool:
    """Return whether a power lasts, and changes a figure or has an effect while it does."""
    rule = fighter.power(index).rule
    return rule.duration != "instant" and bool(rule.bonuses or rule.play_effect)
