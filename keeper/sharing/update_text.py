"""An Update's questions in words."""

from typing import NamedTuple

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.model.hero import Hero
from keeper.core.words import cut_short
from keeper.sharing.compare import compare
from keeper.sharing.updates import ADVANCEMENT, Answer, Question, Update
from keeper.storage.parts import JOURNAL, REAL_NAME, SHINE, Played, list_of

_QUOTED = 60


class Asked(NamedTuple):
    text: str
    # What each answer that is on offer is called.
    answers: dict[Answer, str]


def _award_in(hero: Played, award_id: str) -> str:
    assert isinstance(hero, Hero)
    award = next(each for each in hero.advancement if each.id == award_id)
    return f"{advance_text(award)} ({award.date})"


def _entry_in(hero: Played, entry_id: str) -> str:
    assert isinstance(hero, Hero)
    for each in hero.story.journal:
        if each.id == entry_id and not each.private:
            text = " ".join(f"{each.title} {each.text}".split())
            return f"{each.date} “{cut_short(text, _QUOTED)}”"
    return "none"


def _difference(update: Update, question: Question) -> str:
    """Return what taking their version would do, as a change from the own copy to theirs."""
    before = update.with_changes({})
    after = update.with_changes(update.changes_for(question, "theirs"))
    if list_of(question.key) == JOURNAL:
        was, now = (_entry_in(each, question.key[-1]) for each in (before, after))
        return f"Journal: {was} → {now}"
    if question.key == REAL_NAME and isinstance(before, Hero) and isinstance(after, Hero):
        return f"Real name: {before.story.real_name or 'none'} → {after.story.real_name or 'none'}"
    # The lines after the first only say what follows from it, such as the points left.
    lines = compare(before, after).lines
    return lines[0] if lines else question.key[0].replace("_", " ").capitalize()


def asked(update: Update, question: Question) -> Asked:
    answers: dict[Answer, str] = {"mine": "Mine", "theirs": "Theirs"}
    if question.both:
        answers["both"] = "Both"
    if list_of(question.key) == ADVANCEMENT and question.both:
        mine = _award_in(update.own, question.key[-1])
        theirs = _award_in(update.incoming, next(iter(question.both))[-1])
        text = f"These may be one award, written down twice. Mine: {mine}. Theirs: {theirs}."
    elif question.key == SHINE and question.both and isinstance(update.own, Hero):
        mine, theirs = str(update.own.status.shine), question.theirs[SHINE]
        both = question.both[SHINE]
        text = f"Shine changed on both sides. Mine is {mine}, theirs is {theirs}, both make {both}."
    else:
        text = _difference(update, question)
    return Asked(text, answers)
