"""A pack, laid out."""

from keeper.brightline.model.catalog import ENTRY_NOUNS
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.descriptions import rule_facts
from keeper.core.words import dotted
from keeper.printing.blocks import Block, Lines, Printout


def pack_subtitle(pack: Pack) -> str:
    """Return a line such as "Homebrew pack · by Sam · version 2", without any part it lacks."""
    return dotted(
        "Homebrew pack",
        f"by {pack.author}" if pack.author else "",
        f"version {pack.pack_version}" if pack.pack_version else "",
    )


def pack_printout(pack: Pack) -> Printout:
    """Lay out a list of a pack's entries, without its villains."""
    blocks: list[Block] = [
        Lines(
            section.title(),
            [
                (rule.name, dotted(*rule_facts(section, rule), rule.description or rule.summary))
                for rule in getattr(pack, section)
            ],
        )
        for section in (*ENTRY_NOUNS, "gear")
        if getattr(pack, section)
    ]
    return Printout(pack.name, pack_subtitle(pack), blocks, portrait_box=False)
