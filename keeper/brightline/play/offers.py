"""What the engine says that someone can do, and what each choice needs from the user."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from keeper.brightline.model.effects import ActionCost
from keeper.brightline.play.action_parts import BaseAction, GroupAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.modifiers import NO_MODIFIERS, RollModifiers

# As many targets as can be picked, for something that has no limit of its own.
EVERYONE = 50

# What sort of thing an offer is, so that a client can lay offers out without knowing each action.
OfferGroup = Literal[
    "attack",
    "check",
    "use",  # Anything else that is done with a power, an Edge or bare hands.
    "switch",
    "form",  # A form is put on or taken off.
    "restore",  # A power that is lost or Nullified comes back.
    "loss",  # A power is lost or Nullified.
    "release",  # A hold or an affliction ends.
    "recovery",
    "twist",
    "hit",
    "helper",
    "turn",
]


class Obstacle(NamedTuple):
    """The reason why an action can't be done."""

    reason: str
    # Some things can't be done whatever the GM says, such as spending Shine that isn't there.
    can_overrule: bool = True


def impossible(reason: str) -> Obstacle:
    """Return an obstacle that the GM can't overrule."""
    return Obstacle(reason, can_overrule=False)


def cannot_act(fighter: Fighter) -> Obstacle | None:
    """Return an obstacle if one of the fighter's conditions stops them acting."""
    return Obstacle(fighter.why_cannot_act) if fighter.why_cannot_act else None


class Inputs(NamedTuple):
    """What must be chosen before an action can be performed."""

    # How many targets it can have, and who they are likely to be.
    targets: int = 0
    allies: bool = False
    oneself: bool = False
    # The only ones who can be targets, in order, where that isn't everyone.
    among: tuple[int, ...] | None = None
    # The label of a number to ask for. With targets, it stands in for one who isn't at hand.
    number: str = ""
    # It rolls a check, and so takes `RollModifiers`.
    rolls: bool = False
    # The action's fields for that number, for the id of an `Option`, and for an absent ally's name.
    number_field: str = ""
    option_field: str = ""
    name_field: str = ""


class Option(NamedTuple):
    """One of several things that an action could do, such as what Healing clears."""

    id: str
    label: str
    why_not: str = ""
    # Its label before the action's number is known, if `label` depends on that.
    plain_label: str = ""
    # How much good it would do, beside the action's other options.
    worth: int = 0


def best_option(options: Sequence[Option]) -> Option | None:
    """Return the usable option that does most good, or the first of several that do as much."""
    usable = (each for each in options if not each.why_not)
    return max(usable, key=lambda each: each.worth, default=None)


class Offer(NamedTuple):
    """An action that a fighter could take now, with its other choices still to be made."""

    action: BaseAction
    group: OfferGroup
    # A word for its button, and its name in full.
    verb: str
    label: str
    about: str = ""
    cost: tuple[ActionCost, ...] = ()
    obstacle: Obstacle | None = None
    inputs: Inputs | None = None
    # The place of the power whose row it belongs on.
    power: int | None = None
    # The place, among the sheet's sources, of the power or Edge that it is simply a use of.
    source: int | None = None
    # Which of the marks that the fighter has left on others it is about, counting from 0.
    mark: int = 0
    # It belongs in a menu, and not in sight.
    seldom: bool = False
    # It happens to the fighter, and isn't something that they choose to do.
    happens_to_them: bool = False
    # Each power of a form offers it under the same label, and any one of those will do.
    for_whole_form: bool = False
    # Its costs together are one action, which even a Rattled turn allows.
    takes_whole_turn: bool = False
    # The id of the actor's own condition that it is a way to end.
    ends: str = ""

    @property
    def is_named_for_its_source(self) -> bool:
        """Whether its label only names a power or an Edge, and so needs its verb beside it."""
        return self.source is not None

    @property
    def can_be_shared(self) -> bool:
        """Whether several can do it at once."""
        return isinstance(self.action, GroupAction)

    def shared_with(self, keys: Sequence[int]) -> "Offer":
        """Return an offer that `can_be_shared`, with those others doing it too."""
        return self._replace(action=self.action.but(also_by=keys))

    def action_with(
        self,
        *,
        targets: Sequence[int] = (),
        number: int | None = None,
        name: str = "",
        option: str = "",
        modifiers: RollModifiers = NO_MODIFIERS,
    ) -> BaseAction:
        """Return the action with the answers to its `inputs`. Any other answer is ignored."""
        inputs = self.inputs or Inputs()
        changes: dict[str, object] = {}
        if inputs.targets:
            changes["targets"] = targets
        if inputs.rolls:
            changes["modifiers"] = modifiers
        if inputs.number_field and number is not None:
            changes[inputs.number_field] = number
        if inputs.option_field and option:
            changes[inputs.option_field] = option
        if inputs.name_field:
            changes[inputs.name_field] = name
        return self.action.but(**changes)


def without_repeats(offers: Sequence[Offer]) -> list[Offer]:
    """Return the offers for a menu, with only the first of those that a form's powers share."""
    distinct: dict[object, Offer] = {}
    for each in offers:
        distinct.setdefault(each.label if each.for_whole_form else each.action, each)
    return list(distinct.values())


def offer_of(offers: Sequence[Offer], power: int | None, *groups: OfferGroup) -> Offer | None:
    """Return the offer of the power at that place, from the first of `groups` that has one.

    Offers that are seldom used are passed over. Return None if there is no other.
    """
    own = [each for each in offers if each.power == power and not each.seldom]
    return next((each for group in groups for each in own if each.group == group), None)


def seldom_offers(offers: Sequence[Offer], powers: Sequence[int]) -> tuple[Offer, ...]:
    """Return the rarer offers of the powers at those places, such as being Nullified."""
    return tuple(without_repeats([e for e in offers if e.seldom and e.power in powers]))


def main_offer(offers: Sequence[Offer], power: int) -> Offer | None:
    """Return the offer for a power's button. A lost form's box has the one for all of it."""
    offer = offer_of(offers, power, "restore", "use")
    return None if offer and offer.for_whole_form else offer


def unplaced_offers(offers: Sequence[Offer]) -> list[Offer]:
    """Return the common offers that belong to no power, Edge or condition, in order."""
    unplaced = [
        each
        for each in offers
        if each.power is None and each.source is None and not (each.seldom or each.ends)
    ]
    groups = ("turn", "recovery", "release", "use")
    return [each for group in groups for each in unplaced if each.group == group]
