"""What a phone fills in for an offer, and the action that its answers make.

An answer counts only if it is to an input that is listed here, so none can be the GM's.
"""

from collections.abc import Iterator, Mapping, Sequence

from keeper.brightline.model.traits import name_of
from keeper.brightline.play.action_parts import DIFFICULTIES, HIT_RANKS, THEIR_NUMBERS, BaseAction
from keeper.brightline.play.action_rules.check import check_for
from keeper.brightline.play.actions import BeHealed, Heal, MakeAttack, MakeCheck, Nullify, TakeHit
from keeper.brightline.play.aiming import attack_edge_of, effects_on_offer, prone_term
from keeper.brightline.play.attack_options import AttackOptions, EdgeTaken
from keeper.brightline.play.dinged import penalty_in_doubt
from keeper.brightline.play.engine import options_for
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.modifiers import SITUATIONAL, RollModifiers, help_options
from keeper.brightline.play.needs import meets_needs, neediest
from keeper.brightline.play.offers import Inputs, Offer, best_option
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.offers import effects_in
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_NAME
from keeper.core.words import number, signed
from keeper.seats.guests import Party, chosen_guests, guest_choices
from keeper.seats.view import Choice, Input

Values = Mapping[str, int | str | None]
CHANGED = "That has changed since your page showed it, so nothing was done."
# What a rank that is asked for, such as a healer's, can be, and where it starts.
_RANKS = (1, 20, 5)
_SOMEONE_ELSE = "else"
_BEST = Choice("best", "Whatever helps most")

_SITUATIONAL = Input("situational", "Situational modifier", "number", *SITUATIONAL, is_folded=True)


def _modifier_inputs() -> tuple[Input, Input]:
    helps = tuple(Choice(str(at), label) for at, (_, label) in enumerate(help_options()))
    return _SITUATIONAL, Input("help", "Help from an ally", "choice", choices=helps, is_folded=True)


def _edge_name(edge: ActivePlayEffect) -> str:
    return f"edge-{edge.source.ref}"


def _edge_input(edge: ActivePlayEffect) -> Input:
    name = edge.source.name
    if trade := attack_edge_of(edge).trade:
        label = f"{name} (up to {edge.size})"
        return Input(_edge_name(edge), label, "number", 0, edge.size, about=trade)
    about = "It takes your move." if attack_edge_of(edge).takes_move else ""
    return Input(_edge_name(edge), f"{name}, +{edge.size}", "tick", about=about)


def _attack_inputs(fighter: Fighter, action: MakeAttack, *, lone: bool) -> Iterator[Input]:
    attack = fighter.attacks[action.attack]
    most = max(1, attack.rank.value - 1)
    if lone and attack.bonus:
        label = f"Their {name_of(attack.against)}"
        about = "Leave it empty to let the GM say whether it hits."
        yield Input("number", label, "number", *THEIR_NUMBERS, start=None, about=about)
        prone = f"Prone target ({signed(prone_term(attack).amount)})"
        yield Input("prone", prone, "tick", is_folded=True)
    yield from map(_edge_input, effects_on_offer(fighter, attack))
    if "any-rank" in attack.features:
        yield Input("held-back", "Ranks held back", "number", 0, most, is_folded=True)
    if "fork" in attack.features and attack.targets == 1 and not lone:
        label, about = "Ranks for the second target", "Leave it empty for half."
        yield Input("forked", label, "number", 1, most, None, about=about, is_folded=True)
    if attack.bonus:
        yield from _modifier_inputs()


def _check_inputs(fighter: Fighter, action: MakeCheck) -> Iterator[Input]:
    check = check_for(fighter, action)
    if check.can_fail:
        yield Input("difficulty", "Difficulty", "number", *DIFFICULTIES, start=check.difficulty)
    if dinged := penalty_in_doubt(fighter.status, action.trait):
        yield Input("against-harm", f"Resisting a Mental hit (Dinged −{dinged})", "tick")
    yield from _modifier_inputs()


def _hit_inputs(fighter: Fighter) -> Iterator[Input]:
    kinds = tuple(Choice(label, label) for _, label in effects_in(fighter.catalog))
    yield Input("rank", "Rank", "number", *HIT_RANKS, start=10)
    yield Input("effect", "Kind of hit", "choice", choices=kinds)
    yield Input("critical", "Critical hit", "tick", about="The attacker rolled a natural 20.")
    yield Input("piercing", "Piercing", "tick", about="Your Protection doesn't count.")
    yield Input("phase-touch", "Phase-Touch", "tick", is_folded=True)
    yield _SITUATIONAL._replace(label="Change the resistance")


def _lone_targets(scene: Scene, offer: Offer) -> dict[str, Fighter]:
    """Return, by an id, those on a lone sheet whom an offer that helps could be for."""
    inputs = offer.inputs
    if not (inputs and inputs.allies and scene.lone):
        return {}
    return {
        f"{each.key}-{each.name}": each
        for each in scene.fighters
        if each.side and (inputs.oneself or each.key != offer.action.actor)
    }


def _option_input(scene: Scene, offer: Offer, inputs: Inputs) -> Input:
    """Return the choice of what an offer does. Its target or number may yet rule one out."""
    options = options_for(scene, offer.action)
    if inputs.number:
        choices = (Choice(each.id, each.plain_label or each.label) for each in options)
    else:
        choices = (Choice(each.id, each.label, each.why_not) for each in options)
    best = [_BEST] if isinstance(offer.action, Heal | BeHealed) else []
    return Input("option", "Which", "choice", choices=(*best, *choices))


def _who_choices(scene: Scene, offer: Offer, inputs: Inputs, party: Party) -> tuple[Choice, ...]:
    """Return whom an offer could help. The first is anyone on the sheet who most needs it."""
    targets = _lone_targets(scene, offer)
    here = (Choice(each, fighter.name) for each, fighter in targets.items())
    guests, other = guest_choices(party, inputs), Choice(_SOMEONE_ELSE, "Someone else")
    choices = (*guests, *here, other) if guests else (other, *here)
    patients = {each: (scene, fighter.key) for each, fighter in targets.items()}
    first = neediest(offer, patients) if meets_needs(offer) else None
    return tuple(sorted(choices, key=lambda each: each.id != first))


def _offer_inputs(scene: Scene, offer: Offer, inputs: Inputs, party: Party) -> Iterator[Input]:
    choices = _who_choices(scene, offer, inputs, party)
    if len(choices) > 1:
        yield Input("who", "For", "choice", choices=choices)
    if scene.lone and inputs.name_field:
        about = "Only for someone else." if len(choices) > 1 else ""
        yield Input("name", "Their name", "text", high=LONGEST_NAME, about=about)
    if inputs.number and not inputs.targets:
        yield Input("number", inputs.number, "number", *_RANKS)
    elif inputs.number and scene.lone:
        yield Input("number", f"Their {inputs.number}", "number", *THEIR_NUMBERS, start=10)
    # Nullify's options are the target's powers and ranks, so the laptop picks the strongest.
    if inputs.option_field and not isinstance(offer.action, Nullify):
        yield _option_input(scene, offer, inputs)
    if inputs.rolls:
        yield from _modifier_inputs()


def inputs_of(scene: Scene, offer: Offer, party: Party) -> tuple[Input, ...]:
    """Return all that a phone may fill in for an offer, apart from its targets."""
    fighter = scene.get(offer.action.actor)
    match offer.action:
        case MakeAttack() as action:
            return tuple(_attack_inputs(fighter, action, lone=scene.lone))
        case MakeCheck() as action:
            return tuple(_check_inputs(fighter, action))
        case TakeHit():
            return tuple(_hit_inputs(fighter))
    return tuple(_offer_inputs(scene, offer, offer.inputs, party)) if offer.inputs else ()


def _number_for(asked: Input, sent: int | str) -> int:
    """Return a whole number within an input's bounds. Raise KeeperError if it isn't one."""
    wanted = f"a whole number from {number(asked.low)} to {number(asked.high)}"
    fault = KeeperError(f"{asked.label} needs {wanted}.")
    try:
        value = int(str(sent).replace("−", "-"))
    except ValueError:
        raise fault from None
    if not asked.low <= value <= asked.high:
        raise fault
    return value


def _value_for(asked: Input, sent: int | str) -> int | str | None:
    """Return one input's value, or where it starts if `sent` is ""."""
    if asked.kind == "tick":
        return int(sent not in ("", 0, "0", "false"))
    if asked.kind == "text":
        return str(sent).strip()[: asked.high]
    if asked.kind == "number":
        return asked.start if sent == "" else _number_for(asked, sent)
    if sent == "":
        return next((each.id for each in asked.choices if not each.why_not), "")
    if all(each.id != str(sent) for each in asked.choices):
        raise KeeperError(CHANGED)
    return str(sent)


def values_for(inputs: Sequence[Input], sent: Mapping[str, int | str]) -> Values:
    """Return every input's value. Raise KeeperError if one is out of bounds, or wasn't asked."""
    asked = {each.name for each in inputs}
    if any(value not in ("", 0, "0") for name, value in sent.items() if name not in asked):
        raise KeeperError(CHANGED)
    return {each.name: _value_for(each, sent.get(each.name, "")) for each in inputs}


def _attack_options(
    fighter: Fighter, action: MakeAttack, values: Values, modifiers: RollModifiers
) -> AttackOptions:
    edges = []
    for each in effects_on_offer(fighter, fighter.attacks[action.attack]):
        amount = int(values[_edge_name(each)] or 0)
        if amount:
            whole = not attack_edge_of(each).trade
            edges.append(EdgeTaken(source=each.at, amount=each.size if whole else amount))
    return AttackOptions(modifiers=modifiers, edges=tuple(edges)).but(
        prone_target=bool(values.get("prone")),
        held_back=values.get("held-back", 0),
        forked=values.get("forked"),
    )


def _hit(fighter: Fighter, action: TakeHit, values: Values) -> TakeHit:
    effects = {label: effect for effect, label in effects_in(fighter.catalog)}
    return action.but(
        effect=effects[str(values["effect"])],
        rank=values["rank"],
        critical=bool(values["critical"]),
        piercing=bool(values["piercing"]),
        phase_touch=bool(values["phase-touch"]),
        situational=values["situational"],
    )


def _picked_on_the_sheet(scene: Scene, offer: Offer, values: Values) -> Fighter | None:
    """Return whom the values pick on a lone sheet, unless someone else's name was typed."""
    picked = _lone_targets(scene, offer).get(str(values.get("who")))
    name = str(values.get("name") or "").casefold()
    return picked if picked and name in ("", picked.name.casefold()) else None


def guests_for(scene: Scene, offer: Offer, party: Party, values: Values) -> list[str]:
    """Return the seats of those of the party whom an offer's values pick or name."""
    if _picked_on_the_sheet(scene, offer, values) or not (offer.inputs and offer.inputs.allies):
        return []
    who, name = str(values.get("who")), str(values.get("name", ""))
    # A name that is typed counts for more than a choice that was left as it starts.
    return chosen_guests(party, None if name else who, name)


def with_option_settled(
    scene: Scene, offer: Offer, targets: Sequence[int], values: Values
) -> Values:
    """Return the values with "Whatever helps most" replaced by the option that does.

    If none can be used it is the first, whose reason the player is then told.
    """
    if values.get("option") != _BEST.id:
        return values
    options = options_for(scene, action_of(scene, offer, targets, {**values, "option": ""}))
    return {**values, "option": (best_option(options) or options[0]).id}


def action_of(scene: Scene, offer: Offer, targets: Sequence[int], values: Values) -> BaseAction:
    """Return the action that an offer makes with those targets and the values of its inputs."""
    fighter = scene.get(offer.action.actor)
    modifiers = RollModifiers(
        situational=int(values.get("situational") or 0),
        helpers_teamwork=help_options()[int(values.get("help") or 0)][0],
    )
    if chosen := _picked_on_the_sheet(scene, offer, values):
        targets = [chosen.key]
    typed = values.get("number")
    action = offer.action_with(
        targets=targets,
        number=None if typed is None else int(typed),
        name="" if targets else str(values.get("name", "")),
        option=str(values.get("option", "")),
        modifiers=modifiers,
    )
    match action:
        case MakeAttack():
            return action.but(options=_attack_options(fighter, action, values, modifiers))
        case MakeCheck():
            return action.but(
                modifiers=modifiers,
                difficulty=values.get("difficulty"),
                is_difficulty_known=True,
                against_harm=bool(values.get("against-harm")),
            )
        case TakeHit():
            return _hit(fighter, action, values)
    return action
