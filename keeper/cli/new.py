"""`keeper new`."""

from argparse import Namespace
from hashlib import sha256
from pathlib import Path

from pydantic import ValidationError

from keeper.brightline.build.building import from_archetype
from keeper.brightline.build.fitting import why_it_does_not_fit
from keeper.brightline.build.roles import ROLES, villain_for
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import BUNDLED_ENCOUNTERS, bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.rest import take_rest
from keeper.burnbryte.character import new_character
from keeper.cli.run import Run, refuse_to_overwrite
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import id_of
from keeper.kinds import SavedFile
from keeper.storage.campaigns import CAMPAIGN_FILE, campaign_of, start_campaign
from keeper.storage.files import save

_ID_LENGTH = 16


def _scale(options: Namespace) -> int:
    """Return the Scale that was asked for, or else the campaign's, or else 10.

    Raise KeeperError unless it is from 1 to 20.
    """
    campaign = campaign_of(Path(options.output))
    usual = campaign.scale if campaign else 10
    scale = usual if options.scale is None else options.scale
    if not 1 <= scale <= 20:
        raise KeeperError("--scale: A Scale is 1 to 20.")
    return scale


def _character_id(options: Namespace) -> str:
    """Return an id made from the options, so that one command always writes the same bytes."""
    choices = (options.name, options.game, id_of(options.archetype or options.villain or ""))
    return sha256(repr(choices).encode()).hexdigest()[:_ID_LENGTH]


def _new_character(options: Namespace, scale: int) -> SavedFile:
    """Return the hero, villain or Burn Bryte character that the options ask for.

    Raise KeeperError for a missing name, an unknown role or archetype, or a Brightline option given
    for Burn Bryte.
    """
    if options.name is None:
        raise KeeperError("Give the character a name with --name.")
    identity = _character_id(options)
    if options.game == "burn-bryte":
        for option in ("archetype", "villain", "scale"):
            if getattr(options, option) is not None:
                raise KeeperError(f"--{option}: {option.title()}s are Brightline's.")
        return new_character(options.name).but(id=identity)
    if options.villain is not None:
        if (role := id_of(options.villain)) not in ROLES:
            raise KeeperError(f"--villain: {unknown('role', role, ROLES)}")
        return villain_for(role, scale, options.name).but(id=identity)
    hero = Hero(name=options.name, id=identity, scale=scale)
    if options.archetype is None:
        return hero
    if (ref := id_of(options.archetype)) not in core().archetypes:
        raise KeeperError(f"--archetype: {unknown('archetype', ref, core().archetypes)}")
    return take_rest(from_archetype(hero, ref), "new-session")


def _new_record(options: Namespace) -> SavedFile:
    """Return the campaign, pack, encounter or character that the options ask for.

    Raise KeeperError if an option is unknown or out of range.
    """
    scale = _scale(options)
    if options.campaign is not None:
        return Campaign(name=options.campaign, scale=scale)
    if options.pack is not None:
        return starter_pack(options.pack)
    if options.encounter is not None:
        if (ref := id_of(options.encounter)) not in BUNDLED_ENCOUNTERS:
            raise KeeperError(f"--encounter: {unknown('encounter', ref, BUNDLED_ENCOUNTERS)}")
        return bundled_encounter(ref).but(name=options.name or bundled_encounter(ref).name)
    return _new_character(options, scale)


def new(run: Run, options: Namespace) -> None:
    """Write a new character, encounter, pack or campaign.

    Raise KeeperError if an option is bad, or the file exists and --force wasn't given.
    """
    try:
        kept = _new_record(options)
    except ValidationError:
        raise KeeperError("A name is 1 to 80 characters of text.") from None
    if isinstance(kept, Campaign):
        refuse_to_overwrite(options.output / CAMPAIGN_FILE, options.force)
        start_campaign(options.output, kept, overwrite=options.force)
    else:
        refuse_to_overwrite(options.output, options.force)
        save(options.output, kept, overwrite=options.force)
    run.say(f"Wrote {kept.name} to {options.output}")
    if (
        isinstance(kept, Hero)
        and kept.archetype
        and (why := why_it_does_not_fit(kept, kept.archetype))
    ):
        run.warn(why)
