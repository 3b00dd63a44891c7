"""The cards about a seat's own action: its real die, and the choices that come with its result."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from keeper.brightline.play.looking_ahead import Outlook, look_ahead
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import Answers, Settling
from keeper.core.errors import KeeperError
from keeper.seats.question_cards import OWN_DICE, TOPICS, Prompt, prompts_for
from keeper.seats.seen_table import SeenTable, is_played_by, opaque_id
from keeper.seats.view import Card

CARD_HAS_GONE = "That card has gone or changed, so nothing was done."
_OWN = "own-"


class OwnPrompt(NamedTuple):
    """A card, and the question behind each of its choices."""

    card: Card
    questions: tuple[Question, ...] = ()

    def chosen(self, choice_id: str) -> Question:
        """Return the question behind a choice. Raise KeeperError if it can't be taken."""
        for choice, question in zip(self.card.choices, self.questions, strict=True):
            if choice.id == choice_id and not choice.why_not:
                return question
        raise KeeperError("That isn't on offer, so nothing was done.")


def is_own_card(card_id: str) -> bool:
    """Return whether a card is about the seat's own action, and not one that the GM has played."""
    return card_id.startswith(_OWN)


def is_for(question: Question, is_own: Callable[[int], bool]) -> bool:
    """Return whether a choice is the seat's to make. `is_own` knows the keys that it plays."""
    return question.kind in TOPICS and is_own(question.who)


def _prompts(table: SeenTable, key: int, outlook: Outlook, real: Scene) -> Iterator[Prompt]:
    """Yield an action's cards for a hero and then their helpers, in the players' names."""
    seen = table.scene_for(key).fighters
    names = {each.key: each.name for each in seen}
    gms_names = {each.key: each.name for each in real.fighters}
    for each in seen:
        if is_played_by(each, key):
            whom = "you" if each.key == key else each.name
            yield from prompts_for(outlook, each.key, whom, names, gms_names, dice=OWN_DICE)


def _own_prompt(prompt: Prompt, title: str, action_id: str, answers: Answers) -> OwnPrompt:
    """Return a prompt with an id that changes whenever what is asked does."""
    card = prompt.card._replace(lead=title)
    digest = opaque_id(action_id, len(answers.faces), len(answers.taken), card)
    result = card.result and card.result._replace(id=digest)
    return OwnPrompt(card._replace(id=_OWN + digest, result=result), prompt.questions)


def for_die(
    table: SeenTable, key: int, title: str, action_id: str, settling: Settling
) -> OwnPrompt:
    """Return the card for the die that an action wants. Only its first die can be cancelled."""
    prompts = _prompts(table, key, look_ahead(settling), settling.before)
    plain = Prompt(key, Card("", "", "Roll a d20", wants_die=True))
    prompt = next((each for each in prompts if each.die == settling.wanted), plain)
    if not settling.answers.faces:
        prompt = prompt._replace(card=prompt.card._replace(decline="Cancel"))
    return _own_prompt(prompt, title, action_id, settling.answers)


def for_waiting_tap(title: str, turn: str) -> OwnPrompt:
    """Return the card that cancels a tap which waits for the GM. `turn` is the tap's stamp."""
    card_id = _OWN + opaque_id(title, turn)
    lead = "When the GM goes on"
    return OwnPrompt(Card(card_id, lead, title, decline="Cancel", is_optional=True))


def for_choices(
    table: SeenTable, key: int, title: str, action_id: str, result: Playthrough
) -> OwnPrompt | None:
    """Return one card with all of a result's choices that are the seat's, if it has any."""
    answers = Answers(result.faces, result.taken, secret=result.secret)
    questions = tuple(result.still_open)
    settled = Settling(
        result.before, result.action, answers, result.after, result.events, questions, None
    )
    prompts = list(_prompts(table, key, look_ahead(settled), result.before))
    if not prompts:
        return None
    choices = (choice for each in prompts for choice in each.card.choices)
    card = prompts[0].card._replace(
        choices=tuple(each._replace(id=str(at)) for at, each in enumerate(choices))
    )
    joint = Prompt(key, card, questions=tuple(e for each in prompts for e in each.questions))
    return _own_prompt(joint, title, action_id, answers)
