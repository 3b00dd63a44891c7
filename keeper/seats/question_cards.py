"""The words of the cards that ask a player to resist, to roll or to choose.

`names` is what the players call everyone whom they can see, by the GM's key. Nobody else is named,
and nor is a hazard, a Difficulty or what a DC is made of.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from keeper.brightline.model.traits import name_of
from keeper.brightline.play.actions import FaceHazard, TakeHit
from keeper.brightline.play.checks import SHINE, Roll
from keeper.brightline.play.events import (
    Attacked,
    Checked,
    Event,
    InitiativeRolled,
    Resisted,
    Spared,
)
from keeper.brightline.play.looking_ahead import Outlook, Step
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question, QuestionKind
from keeper.brightline.text.descriptions import HARM_NAMES
from keeper.brightline.text.events import SHINE_ADDS_TEN
from keeper.brightline.text.own_rolls import own_roll_at
from keeper.brightline.text.stories import conditions_listed
from keeper.core.dice import Ask
from keeper.core.words import listed, signed
from keeper.seats.showing import result_of
from keeper.seats.view import Card, Choice, Result

Names = Mapping[int, str]
_Rolled = Checked | Resisted | Attacked | InitiativeRolled

# The dice that a player rolls when the GM plays an action. Keeper or the GM rolls the others.
PLAYERS_DICE = ("resistance", "check", "reroll", "initiative")
# Those that they roll in an action of their own.
OWN_DICE = (*PLAYERS_DICE, "attack")
# The choices that are a player's, and what the GM is told that each is about. The rest are rulings.
TOPICS: Mapping[QuestionKind, str] = {
    "shine-reroll": "Shine",
    "edge-reroll": "a reroll",
    "check-bonus": "a bonus",
    "interpose": "Interpose",
    "end-condition": "Born Leader",
    "takedown": "Takedown",
}
_ABOUT_THEIR_ROLL = ("shine-reroll", "edge-reroll", "check-bonus", "immunity")
UNSEEN = "Something that you can't see"


class Prompt(NamedTuple):
    """One card's worth of an action: a die, or choices that go together."""

    who: int
    card: Card
    die: Ask | None = None
    questions: tuple[Question, ...] = ()

    @property
    def keys(self) -> tuple[object, ...]:
        return (self.die.key,) if self.die else tuple(each.key for each in self.questions)

    @property
    def is_pause(self) -> bool:
        return any(each.pause for each in self.questions)


def said_without_a_gm(text: str) -> str:
    """Return a sentence for a hero's own sheet, where the laptop may be the player's."""
    return text.replace("The GM", "The laptop").replace("the GM", "the laptop")


def without_a_gm(card: Card) -> Card:
    """Return a card for a hero's own sheet."""
    lines = tuple(map(said_without_a_gm, card.lines))
    return card._replace(lead=said_without_a_gm(card.lead), lines=lines)


def _hit_by(earlier: Sequence[Event], whom: str, names: Names) -> str:
    """Return who made the latest attack among those events, and with what."""
    attack = next((each for each in reversed(earlier) if isinstance(each, Attacked)), None)
    if attack is None or attack.who.key not in names:
        return f"{UNSEEN} hit {whom}"
    return f"{names[attack.who.key]} hit {whom} with {attack.attack.name}"


def _lead(outlook: Outlook, step: Step, whom: str, names: Names) -> str:
    """Return why someone is rolling. `whom` is "you", or their helper's name."""
    event = step.event
    if isinstance(outlook.action, FaceHazard):
        return f"A hazard {'hit' if isinstance(event, Resisted) else 'threatens'} {whom}"
    if isinstance(event, Attacked):
        return "Your attack"
    if not isinstance(event, Resisted):
        return f"The GM asks {whom} to roll"
    if event.cause and "spread" in event.hit.features:
        return f"A Spreading hit has reached {whom}"
    if event.cause:
        return f"An earlier attack hit {whom} again"
    if isinstance(outlook.action, TakeHit):
        return f"Something hit {whom}"
    return _hit_by(step.earlier, whom, names)


def _title(event: Event | None) -> str:
    match event:
        case Resisted(hit=hit):
            return f"{name_of(hit.effect.resisted_with)} resistance, DC {hit.dc.value}"
        # A check's own name may have its target's in it.
        case Checked(check=check) if check.trait:
            return f"{name_of(check.trait)} check"
        case Attacked(attack=attack):
            return f"{attack.name} to hit"
        case InitiativeRolled():
            return "Initiative"
    return "A check"


def _roll_in(event: Event | None) -> Roll | None:
    match event:
        case Checked(roll=roll) | Resisted(roll=roll):
            return roll
        case Attacked(results=results):
            return results[0].roll
        case InitiativeRolled(total=total):
            die, *added = total.terms
            return Roll(die.amount, total._replace(terms=tuple(added)))
    return None


def _needed(face: int, *, with_shine: bool) -> str:
    """Return a sentence about the face that resists."""
    if face <= (11 if with_shine else 1):
        return "Any roll will do."
    if face > 20:
        return "Even a 20 fails, but the higher the better."
    if with_shine:
        lifted = "10" if face == 20 else f"{face - 10} to 10"
        return f"You need {face} on the die, or {lifted}, to which Shine adds 10."
    return f"You need {face} on the die."


def _die_lines(event: Event | None) -> Iterator[str]:
    """Yield what is added to a die and why, and what it must show if the player may know."""
    if (roll := _roll_in(event)) is None:
        return
    added, with_shine = roll.modifiers, roll.reroll == SHINE
    why = f": {added.working}" if len(added.terms) > 1 else ""
    yield f"You add {signed(added.value)}{why}."
    if isinstance(event, Resisted):
        yield _needed(event.hit.dc.value - added.value, with_shine=with_shine)
    elif with_shine:
        yield SHINE_ADDS_TEN


def _result(outlook: Outlook, event: Event | None, names: Names) -> Result | None:
    """Return a roll of an action as its seat will be shown it once the action is kept."""
    if not isinstance(event, _Rolled):
        return None
    events = outlook.events if event in outlook.events else (event,)
    faces, taken, _, secret = outlook.answers
    played = Playthrough(
        outlook.before, outlook.action, outlook.after, events, (), faces, taken, secret
    )
    unseen = {each.key for each in outlook.before.fighters} - names.keys()
    own = own_roll_at(played, events.index(event), unseen)
    return None if own is None else result_of(own, names)


def latest_result(outlook: Outlook, who: int, names: Names) -> Result | None:
    """Return someone's latest roll in an action, or None if they have none that stands."""
    for event in reversed(outlook.events):
        if isinstance(event, Spared) and event.who.key == who:
            return None
        if isinstance(event, _Rolled) and event.who.key == who:
            return _result(outlook, event, names)
    return None


def _other_in(question: Question) -> int:
    """Return the key of whom a choice such as Interpose is about."""
    key = question.key.subject[-1]
    assert isinstance(key, int)
    return key


def _choices(questions: Sequence[Question], labels: Sequence[str]) -> tuple[Choice, ...]:
    pairs = enumerate(zip(questions, labels, strict=True))
    return tuple(Choice(str(at), label, each.why_not) for at, (each, label) in pairs)


def _hits_to_take(step: Step, questions: Sequence[Question]) -> Iterator[str]:
    """Yield what someone would have to resist if they were to Interpose."""
    attack = next((each for each in reversed(step.earlier) if isinstance(each, Attacked)), None)
    keys = [_other_in(each) for each in questions]
    for each in attack.results if attack else ():
        if each.hit and each.target and each.target.key in keys:
            effect, dc = each.hit.effect, each.hit.dc.value
            harm = HARM_NAMES[effect.harm] if effect.harm else "an affliction"
            yield f"You would resist {harm} with {name_of(effect.resisted_with)}, DC {dc}."


def _costs(outlook: Outlook, questions: Sequence[Question]) -> Iterator[str]:
    """Yield what each way to end an ally's condition costs."""
    places = [each.key.subject[0] for each in questions]
    for each in outlook.before.get(questions[0].who).effects_that("end-condition"):
        if each.at in places and each.effect.shine:
            yield f"{each.source.name} costs {each.effect.shine} Shine."


def _card_about_another(
    outlook: Outlook, step: Step, questions: Sequence[Question], names: Names, gms_names: Names
) -> Card:
    """Return the card for Interpose, Born Leader or Takedown."""
    first = questions[0]
    whom = listed(dict.fromkeys(names[_other_in(each)] for each in questions))
    labels = [
        each.label.removeprefix(f"{gms_names[each.who]}: ").replace(
            gms_names[_other_in(each)], names[_other_in(each)]
        )
        for each in questions
    ]
    card = Card("", "", "", choices=_choices(questions, labels), decline="Not now")
    if first.pause:
        lead = _hit_by(step.earlier, whom, names)
        lines = (*dict.fromkeys(_hits_to_take(step, questions)), "Choose before the die is rolled.")
        return card._replace(lead=lead, title="Take the hit?", lines=lines)
    if isinstance(step.event, Resisted) and first.kind == "end-condition":
        lead = f"A hit leaves {whom} {conditions_listed(step.event.lands)}"
        lines = tuple(_costs(outlook, questions))
        return card._replace(lead=lead, title=f"Help {whom} shake it off?", lines=lines)
    title = f"Go on to {whom}?"
    attack = next((each for each in reversed(step.earlier) if isinstance(each, Attacked)), None)
    result = _result(outlook, attack, names)
    # A result is shown in place of the title.
    lines = (title,) if result else ()
    return card._replace(lead="Your attack", title=title, lines=lines, result=result)


def _is_sent(step: Step, names: Names, gms_names: Names, dice: Sequence[str]) -> bool:
    """Return whether a step is a player's to answer, and is about nobody whom they can't see."""
    asked = step.asked
    if isinstance(asked, Ask):
        return asked.kind in dice
    if asked.kind in _ABOUT_THEIR_ROLL:
        return True
    other = asked.key.subject[-1] if asked.key.subject else None
    return asked.kind in TOPICS and other in names and other in gms_names


def _card_of(step: Step) -> object:
    """Return what is the same for the steps that share a card."""
    asked = step.asked
    if isinstance(asked, Ask):
        return asked.key
    return asked.who, asked.after, asked.kind in _ABOUT_THEIR_ROLL


def prompts_for(
    outlook: Outlook,
    who: int,
    whom: str,
    names: Names,
    gms_names: Names,
    *,
    dice: Sequence[str] = PLAYERS_DICE,
) -> Iterator[Prompt]:
    """Yield each card that an action has for one fighter, in order.

    `whom` is "you", or a helper's name. `gms_names` is what the GM calls everyone.
    """
    own = [e for e in outlook.steps if e.asked.who == who and _is_sent(e, names, gms_names, dice)]
    # An Immunity is a player's to claim only for a hit that they take on their own sheet.
    if not (outlook.before.lone and dice == OWN_DICE):
        own = [each for each in own if each.asked.kind != "immunity"]
    for _, group in groupby(own, _card_of):
        steps = list(group)
        step = steps[0]
        card = Card("", _lead(outlook, step, whom, names), _title(step.event))
        if isinstance(step.asked, Ask):
            lines = tuple(_die_lines(step.event))
            if step.asked.kind == "reroll":
                card = card._replace(lead=f"Reroll · {card.lead}")
            yield Prompt(who, card._replace(lines=lines, wants_die=True), die=step.asked)
            continue
        questions = tuple(each.asked for each in steps if isinstance(each.asked, Question))
        if all(each.why_not for each in questions):
            continue
        if questions[0].kind in _ABOUT_THEIR_ROLL:
            choices = _choices(questions, [each.label for each in questions])
            result = _result(outlook, step.event, names)
            is_optional = all(each.why_not or each.kind == "immunity" for each in questions)
            card = card._replace(
                choices=choices,
                decline="Keep it",
                result=result,
                advises_declining=is_optional or not (result and result.good is False),
                is_optional=is_optional,
            )
        else:
            card = _card_about_another(outlook, step, questions, names, gms_names)
        yield Prompt(who, card, questions=questions)
