"""Chooses the reference to read: that of the game in sight, with its homebrew and house rule."""

from collections.abc import Sequence

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.reference.book import brightline_reference
from keeper.burnbryte.character import Character
from keeper.burnbryte.reference import burn_bryte_reference
from keeper.core.reference import Reference
from keeper.ui.rules.markup import CHAPTER
from keeper.ui.session.session import Session
from keeper.ui.shell import house_rule
from keeper.ui.widgets.rule_links import SEARCH


def _carried_by(shown: object) -> list[Pack]:
    """Return the homebrew that a hero, or the heroes of an encounter, carry."""
    characters = (
        [e.character for e in shown.combatants] if isinstance(shown, Encounter) else [shown]
    )
    return [pack for each in characters if isinstance(each, Hero) for pack in each.homebrew]


class References:
    """The references for a window. Brightline's is made again only when it would differ."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._latest: tuple[object, Reference] | None = None

    def in_sight(self) -> Reference:
        """Return the reference for the page that is in sight."""
        return self.holding("")

    def holding(self, place: str) -> Reference:
        """Return the reference in sight, unless the place is only in another."""
        document = self._session.navigator.document
        shown = document.value if document else None
        is_burn_bryte = isinstance(shown, Character)
        if is_burn_bryte and (not place or place.startswith(SEARCH)):
            return burn_bryte_reference()
        if _has(burn_bryte_reference(), place):
            return burn_bryte_reference()
        in_use = self._session.campaigns.packs_for(house_rule.path_in_sight(self._session))
        # A hero plays by the version that they carry, so that comes last and wins.
        packs = [*in_use, *_carried_by(shown)]
        reference = self._brightline(packs)
        if "/" in place and not place.startswith(SEARCH) and not _has(reference, place):
            # A dialog can show a hero from elsewhere, such as a new one for another campaign.
            installed = (each.pack for each in self._session.packs.listing() if not each.problems)
            return self._brightline([*installed, *packs])
        return reference

    def _brightline(self, packs: Sequence[Pack]) -> Reference:
        """Return Brightline with those packs, and the house rule of what is in sight."""
        campaign = self._session.campaigns.of(house_rule.path_in_sight(self._session))
        name = campaign.name if campaign else ""
        is_on = house_rule.is_on(self._session)
        if self._latest is None or self._latest[0] != (packs, is_on, name):
            made = brightline_reference(packs, reeling_goes_down=is_on, campaign=name)
            self._latest = (packs, is_on, name), made
        return self._latest[1]


def _has(reference: Reference, place: str) -> bool:
    """Return whether a place is one of a reference's entries or chapters."""
    return place in reference.entries or place.removeprefix(CHAPTER) in reference.chapters
