"""An Update's questions in words."""

from typing import NamedTuple

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.model.hero import Hero
from keeper.core.money import dollars
from keeper.core.words import cut_short
from keeper.sharing.compare import compare
from keeper.sharing.updates import ADVANCEMENT, PROSE, Answer, Question, Update
from keeper.storage.parts import CASH, JOURNAL, REAL_NAME, SHINE, Key, list_of, parts_of

_QUOTED = 200


class Asked(NamedTuple):
    text: str
    # What each answer that is on offer is called.
    answers: dict[Answer, str]


def _award_in(hero: Hero, award_id: str) -> str:
    award = next(each for each in hero.advancement if each.id == award_id)
    return f"{advance_text(award)} ({award.date})"


def _entry_in(hero: Hero, entry_id: str) -> str:
    for each in hero.story.public.journal:
        if each.id == entry_id:
            return f"{each.date} {_quoted(f'{each.title} {each.text}')}"
    return "nothing"


def _quoted(text: str | None) -> str:
    return f"“{cut_short(' '.join(text.split()), _QUOTED)}”" if text else "nothing"


def _sides(subject: str, mine: str, theirs: str, both: str = "") -> str:
    return f"{subject}. Mine: {mine}. Theirs: {theirs}." + (both and f" Both changes: {both}.")


def _difference(update: Update, question: Question) -> str:
    """Return what taking their version would do, as a change from the own copy to theirs."""
    before = update.with_changes({})
    after = update.with_changes(update.changes_for(question, "theirs"))
    # The lines after the first only say what follows from it, such as the points left.
    lines = compare(before, after).lines
    return f"{lines[0]}, if theirs is taken." if lines else _subject(question.key)


def _subject(key: Key) -> str:
    return key[-1].replace("_", " ").capitalize()


def _text(update: Update, question: Question) -> str:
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
    answers: dict[Answer, str] = {"mine": "Mine", "theirs": "Theirs"}
    if question.both:
        answers["both"] = "Both"
    return Asked(_text(update, question), answers)
