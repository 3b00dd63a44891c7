"""Who a hero is, and what has happened to them."""

from typing import Annotated, Self

from pydantic import Field, StrictBool

from keeper.core.record import CommonRecord, Label, Notes, Record, at_most

Day = Annotated[str, Field(pattern=r"^[0-9]{4}-[01][0-9]-[0-3][0-9]$")]


class JournalEntry(Record):
    date: Day
    title: Label = ""
    text: Notes = ""
    private: StrictBool = False


class Story(CommonRecord):
    real_name: Label = ""
    real_name_private: StrictBool = True
    appearance: Notes = ""
    origin: Notes = ""
    charter: Notes = ""
    contacts: Notes = ""
    journal: Annotated[tuple[JournalEntry, ...], at_most(2_000)] = ()

    @property
    def public(self) -> Self:
        name = "" if self.real_name_private else self.real_name
        return self.but(real_name=name, journal=[e for e in self.journal if not e.private])

    def received_by(self, own: "Story") -> Self:
        """What is private is its owner's, so neither side's crosses over."""
        told, secret = self.public, [each for each in own.journal if each.private]
        shared = [e for e in told.journal if e.but(private=True) not in secret]
        kept = own if (own.real_name_private and own.real_name) or not told.real_name else told
        # In their owner's order, where nothing else has changed.
        same = shared == [each for each in own.journal if not each.private]
        return told.but(
            real_name=kept.real_name,
            real_name_private=kept.real_name_private,
            journal=own.journal if same else sorted([*shared, *secret], key=lambda e: e.date),
        )

    @property
    def words(self) -> list[str]:
        entries = (f"{each.title} {each.text}" for each in self.journal)
        return [self.real_name, self.appearance, self.origin, self.charter, self.contacts, *entries]
