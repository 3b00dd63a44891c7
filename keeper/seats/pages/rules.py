"""The rules on a phone: the chapters, a search, or one entry. The only homebrew is the hero's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from keeper.brightline.model.pack import Pack
from keeper.core.reference import Entry, Reference, Section
from keeper.seats.pages.elements import html, line
from keeper.sharing.phone.markup import tag
from keeper.sharing.phone.parts import words

MOST_FOUND = 30
_CHAPTER = "chapter:"


@dataclass(frozen=True)
class SeatRules:
    """The rules that a seat's hero plays by."""

    homebrew: tuple[Pack, ...] = ()
    reeling_goes_down: bool = False

    @cached_property
    def reference(self) -> Reference:
        from keeper.brightline.text.reference.book import brightline_reference  # noqa: PLC0415

        return brightline_reference(self.homebrew, reeling_goes_down=self.reeling_goes_down)


USUAL_RULES = SeatRules()


def _link(place: str, name: str, about: str) -> Element:
    return tag("button.row.opens", words(name, about), type="button", data_reads=place)


def _links(entries: Iterable[Entry]) -> list[Element]:
    return [_link(each.key, each.name, each.summary) for each in entries]


def _chips(reference: Reference, keys: Iterable[str]) -> Element:
    entries = filter(None, map(reference.entries.get, keys))
    chips = (tag("button.chip", e.name, type="button", data_reads=e.key) for e in entries)
    return tag("div.chips", *chips)


def _section(reference: Reference, section: Section) -> Iterator[Element | None]:
    yield line("h3", section.heading)
    yield line("p.prose", section.text)
    if section.table:
        headings, *rows = section.table
        body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
        yield tag("table", tag("tr", *(tag("th", each) for each in headings)), *body)
    if section.links:
        yield _chips(reference, section.links)


def _entry(reference: Reference, entry: Entry) -> Element:
    sections = list(entry.sections)
    if entry.house_rule:
        sections.insert(0, Section("House rule", entry.house_rule))
    if entry.rulings:
        sections.append(Section("Keeper's rulings", "\n\n".join(entry.rulings)))
    if entry.see_also:
        sections.append(Section("See also", links=entry.see_also))
    return tag(
        "article.stack",
        tag("h2.headline", entry.name),
        line("p.prose", entry.text or entry.summary),
        *(tag("p", tag("b", label), f" {value}") for label, value in entry.facts),
        *(part for each in sections for part in _section(reference, each)),
    )


def rules_for(asked: str, rules: SeatRules = USUAL_RULES) -> str:
    """Return the entry with that key, a chapter, or what a search finds. "" gives the chapters."""
    reference = rules.reference
    if not asked.strip():
        return html(*(_link(_CHAPTER + e, e, about) for e, about in reference.chapters.items()))
    if asked in reference.entries:
        return html(_entry(reference, reference.entries[asked]))
    if asked.startswith(_CHAPTER):
        found = reference.chapter(asked.removeprefix(_CHAPTER))
    else:
        found = reference.search(asked)[:MOST_FOUND]
    return html(*_links(found)) or html(tag("p.notice", "No rule has those words. Try fewer."))
