"""The Play menu's house rule: that of the campaign in sight, or else the user's own."""

from pathlib import Path

from keeper.core.errors import KeeperError
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import as_caption

_TEXT = "House rule: a Reeling target who fails by 2 Steps goes Do&wn"


def path_in_sight(session: Session) -> Path | None:
    """Return the path that decides which campaign is in sight, or None if nothing is.

    For a listed folder it is where its campaign file would be, and otherwise the document's path.
    """
    navigator = session.navigator
    if navigator.folder:
        return navigator.folder / CAMPAIGN_FILE
    return navigator.document.path if navigator.document else None


def menu_text(session: Session) -> str:
    """Return the rule's words, with the name of any campaign that sets it."""
    campaign = session.campaigns.of(path_in_sight(session))
    return f"{_TEXT}, in {as_caption(campaign.name)}" if campaign else _TEXT


def is_on(session: Session) -> bool:
    """Return whether a Reeling target who fails by 2 Steps goes Down, for what is in sight.

    The campaign in sight decides, or else the user's own setting.
    """
    return session.campaigns.rules_for(path_in_sight(session)).reeling_goes_down


def switch(session: Session) -> None:
    """Turn the rule on or off, in the campaign in sight or else in the user's settings.

    For a campaign, say what it now is, or why that couldn't be saved.
    """
    wanted = not is_on(session)
    folder = session.campaigns.folder_of(path_in_sight(session))
    if folder is None:
        session.preferences.remember(reeling_goes_down=wanted)
        return
    try:
        session.documents.edit(
            folder / CAMPAIGN_FILE, "House rule", lambda kept: kept.but(reeling_goes_down=wanted)
        )
    except KeeperError as error:
        session.navigator.say(f"The campaign's house rule wasn't saved. {error}")
    else:
        session.navigator.say(
            f"That rule is now {'on' if wanted else 'off'} for the whole campaign."
        )
