"""A table's own Scale, house rules and packs. Its folder's heroes and encounters follow it."""

from typing import Annotated, Literal

from pydantic import StrictBool

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.story import JournalEntry
from keeper.brightline.model.traits import Id, Scale
from keeper.core.record import Label, Name, Record, at_most


class Campaign(Record):
    kind: Literal["brightline-campaign"] = "brightline-campaign"
    name: Name
    id: Label = ""
    scale: Scale = 10
    reeling_goes_down: StrictBool = False
    # The ids of the installed packs that this table uses.
    packs: Annotated[tuple[Id, ...], at_most(200)] = ()
    # The GM's notes, which are all private.
    notes: Annotated[tuple[JournalEntry, ...], at_most(2_000)] = ()
    # The id of the last gift that reached the whole party. The next one's id is made from it.
    last_gift: Label = ""

    def problems_with(self, hero: Hero) -> list[str]:
        """Return the reasons why a hero doesn't suit this campaign: their Scale, or their packs."""
        problems = []
        if hero.scale != self.scale:
            problems.append(f"Scale {hero.scale}, and {self.name} is played at Scale {self.scale}.")
        for pack in hero.homebrew:
            if pack.id not in self.packs:
                problems.append(f"Built with the pack {pack.name}, which {self.name} doesn't use.")
        return problems
