"""Who a hero is, and what has happened to them."""

from typing import Annotated, Self

from pydantic import StrictBool

from keeper.core.items import ItemId, with_ids
from keeper.core.record import CommonRecord, Day, Label, Notes, Record, at_most


class JournalEntry(Record):
    date: Day
    title: Label = ""
    text: Notes = ""
    private: StrictBool = False
    id: ItemId = ""


class Story(CommonRecord):
    real_name: Label = ""
    real_name_private: StrictBool = True
    appearance: Notes = ""
    origin: Notes = ""
    charter: Notes = ""
    contacts: Notes = ""
    journal: Annotated[tuple[JournalEntry, ...], at_most(2_000), with_ids("date", "title")] = ()

    @property
    def public(self) -> Self:
        """The story without its private journal entries, or the real name if that is private."""
        name = "" if self.real_name_private else self.real_name
        return self.but(real_name=name, journal=[e for e in self.journal if not e.private])

    @property
    def words(self) -> list[str]:
        """Every piece of text in the story, private or not, for searching."""
        entries = (f"{each.title} {each.text}" for each in self.journal)
        return [self.real_name, self.appearance, self.origin, self.charter, self.contacts, *entries]
