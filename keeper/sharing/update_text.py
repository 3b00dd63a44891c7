"""An Update's questions in words."""

from typing import NamedTuple

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.model.hero import Hero
from keeper.core.money import dollars
from keeper.core.words import cut_short
from keeper.sharing.compare import compare
from keeper.sharing.updates import ADVANCEMENT, PROSE, Answer, Question, Update
from keeper.storage.parts import CASH, JOURNAL, REAL_NAME, SHINE, Key, list_of, parts_of

_LONGEST_QUOTE = 200


class Asked(NamedTuple):
    """One of an Update's questions as the user reads it."""

    text: str
    # What each answer that is on offer is called.
    answers: dict[Answer, str]


def _award_in(hero: Hero, award_id: str) -> str:
    """Describe one of a hero's awards, with its date."""
    award = next(each for each in hero.advancement if each.id == award_id)
    return f"{advance_text(award)} ({award.date})"


def _entry_in(hero: Hero, entry_id: str) -> str:
    """Quote a public journal entry with its date, or return "nothing" if the hero lacks it."""
    for each in hero.story.public.journal:
        if each.id == entry_id:
            return f"{each.date} {_quoted(f'{each.title} {each.text}')}"
    return "nothing"


def _quoted(text: str | None) -> str:
    """Return the start of a text in quotes on one line, or "nothing" if it is empty."""
    return f"“{cut_short(' '.join(text.split()), _LONGEST_QUOTE)}”" if text else "nothing"


def _sides(subject: str, mine: str, theirs: str, both: str = "") -> str:
    """Return text such as "Shine. Mine: 1. Theirs: 2.", then "Both changes: 3." if given."""
    text = f"{subject}. Mine: {mine}. Theirs: {theirs}."
    return f"{text} Both changes: {both}." if both else text


def _difference(update: Update, question: Question) -> str:
    """Return what taking their version would do, as a change from the own copy to theirs."""
    after = update.with_changes(update.changes_for(question, "theirs"))
    # The lines after the first only say what follows from it, such as the points left.
    lines = compare(update.unchanged, after).lines
    return f"{lines[0]}, if theirs is taken." if lines else _subject(question.key)


def _subject(key: Key) -> str:
    """Return the name of a part as a label, such as "Real name"."""
    return key[-1].replace("_", " ").capitalize()


def _question_text(update: Update, question: Question) -> str:
    """Describe what each side has, or what taking theirs would change."""
    key, own, incoming = question.key, update.own, update.incoming
    if key in PROSE or key == REAL_NAME:
        return _sides(_subject(key), _quoted(parts_of(own).get(key)), _quoted(question.theirs[key]))
    if not (isinstance(own, Hero) and isinstance(incoming, Hero)):
        return _difference(update, question)
    if list_of(key) == JOURNAL:
        return _sides("A journal entry", _entry_in(own, key[-1]), _entry_in(incoming, key[-1]))
    if list_of(key) == ADVANCEMENT and question.both:
        theirs = _award_in(incoming, next(iter(question.both))[-1])
        return _sides("These may be one award, written down twice", _award_in(own, key[-1]), theirs)
    if key == SHINE:
        both = str(question.both[key]) if question.both else ""
        return _sides("Shine", str(own.status.shine), str(incoming.status.shine), both)
    if key == CASH:
        both = dollars(question.both[key]) if question.both else ""
        return _sides("Cash", dollars(own.cash_cents), dollars(incoming.cash_cents), both)
    return _difference(update, question)


def asked(update: Update, question: Question) -> Asked:
    """Return a question's wording, and the names of the answers on offer."""
    answers: dict[Answer, str] = {"mine": "Mine", "theirs": "Theirs"}
    if question.both:
        answers["both"] = "Both"
    return Asked(_question_text(update, question), answers)
