"""`keeper update`."""

from argparse import Namespace
from pathlib import Path

from keeper.cli.run import Run
from keeper.core.identity import same_character
from keeper.kinds import SavedFile
from keeper.sharing.carried import files_in
from keeper.sharing.compare import compare
from keeper.sharing.update_text import asked
from keeper.sharing.updates import Update
from keeper.storage.files import load
from keeper.storage.live_saving import save_edit
from keeper.storage.safe_write import errors_about


def _copy_of(own: SavedFile, path: Path) -> SavedFile:
    """Return the copy of `own` among those that a file carries, or else the first of them."""
    files = files_in(path)
    return next((each for each in files if same_character(each, own)), files[0])


def _list_choices(run: Run, update: Update, own_path: Path) -> None:
    """Print the changes that the user must choose between, and set the exit status to 1."""
    if update.knows_the_base:
        run.say("Both copies have changed these:")
    else:
        run.say("Nothing says which copy has changed these:")
    for question in update.questions:
        run.say(f"  {asked(update, question).text}")
    run.say(f"{own_path} is unchanged. Add --prefer mine or --prefer theirs, or use the window.")
    run.answer_no()


def update(run: Run, options: Namespace) -> None:
    """Merge another copy's changes into a character's file, and print what changed.

    If there are choices to make and no --prefer, only list them, and set the exit status to 1.
    """
    path = options.own.resolve()
    live = run.live
    stored = load(options.own)
    own = live.shown(path, stored)
    incoming = _copy_of(stored, options.incoming)
    with errors_about(options.incoming):
        found = Update(own, incoming, path)
    if found.questions and not options.prefer:
        _list_choices(run, found, options.own)
        return
    joined = found.result({each.key: options.prefer for each in found.questions})
    if joined != own:
        save_edit(live, path, stored, joined)
    changes = compare(own, joined)
    run.say(f"{changes.text}\nWrote {options.own}" if changes.lines else "Nothing to change.")
