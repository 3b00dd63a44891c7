"""The command line's grammar."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TypeAlias, get_args

from keeper import __version__
from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.build.roles import ROLES
from keeper.cli import COMMANDS
from keeper.cli.run import Run, prepare_output
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import id_of, listed
from keeper.printing.options import AUDIENCES, LAYOUTS, PAPERS
from keeper.sharing.export import EXPORTERS

_Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def _load_command(name: str) -> Callable[[Run, argparse.Namespace], None]:
    """Import and return the function of that command, from the module of the same name."""
    function = "import_" if name == "import" else name
    module = import_module("keeper.cli.show" if name == "check" else f"keeper.cli.{function}")
    command: Callable[[Run, argparse.Namespace], None] = getattr(module, function)
    return command


def _add_command(
    commands: _Commands, name: str, about: str, *, paths: bool = False
) -> argparse.ArgumentParser:
    """Add a command and return its parser. With `paths`, it takes one or more files or folders."""
    command = commands.add_parser(name, help=about, description=about)
    command.set_defaults(command=name)
    if paths:
        command.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="file or folder")
    return command


def _add_output_options(command: argparse.ArgumentParser) -> None:
    """Add the required -o FILE, and --force."""
    command.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)
    command.add_argument("--force", action="store_true", help="replace FILE if it exists")


def _add_new_command(commands: _Commands) -> None:
    command = _add_command(commands, "new", "write a new file")
    what = command.add_mutually_exclusive_group()
    what.add_argument("--archetype", metavar="ID", help="a hero with that suggested build")
    what.add_argument("--campaign", metavar="NAME", help="a campaign, in the folder given by -o")
    what.add_argument("--villain", metavar="ROLE", help=listed(ROLES, "or"))
    what.add_argument("--encounter", metavar="ID", help="checkpoint-north-7")
    what.add_argument(
        "--pack", metavar="NAME", help="a homebrew pack, with an example of each entry"
    )
    command.add_argument(
        "--game", type=id_of, choices=("brightline", "burn-bryte"), default="brightline"
    )
    command.add_argument(
        "--scale", metavar="N", type=int, help="1 to 20; else its campaign's, or 10"
    )
    command.add_argument("--name", help="the character's name")
    _add_output_options(command)


def _add_show_command(commands: _Commands) -> None:
    command = _add_command(commands, "show", "print a readable sheet", paths=True)
    command.add_argument("--json", action="store_true", help="one JSON object a line")


def _add_check_command(commands: _Commands) -> None:
    _add_command(
        commands,
        "check",
        "list budget, cap and combination problems, and validate packs",
        paths=True,
    )


def _add_odds_command(commands: _Commands) -> None:
    command = _add_command(commands, "odds", "print the exact odds of each attack")
    for side in ("attacker", "target"):
        command.add_argument(side, metavar=side.upper(), help="a file, or a bundled villain's name")
    command.add_argument("--json", action="store_true", help="one JSON list")


def _add_forecast_command(commands: _Commands) -> None:
    command = _add_command(
        commands, "forecast", "play an encounter many times, and say how it goes"
    )
    command.add_argument("encounter", metavar="ENCOUNTER", type=Path)
    command.add_argument(
        "--fights", metavar="N", type=int, help="1,100, or 10,000 with spread or focus"
    )
    command.add_argument("--seed", metavar="N", type=int, default=0, help="another run of dice")
    command.add_argument("--tactics", type=str.lower, choices=get_args(Tactics), default="sensible")
    command.add_argument("--json", action="store_true", help="one JSON object")


def _add_advise_command(commands: _Commands) -> None:
    command = _add_command(
        commands, "advise", "suggest purchases or whole plans, or the smallest repairs"
    )
    command.add_argument("hero", metavar="HERO", type=Path)
    command.add_argument("--plans", action="store_true", help="whole ways to spend the points")
    command.add_argument("--scale", metavar="N", type=int, help="advise for this Scale, 1 to 20")
    command.add_argument("--json", action="store_true", help="one JSON list")


def _add_export_command(commands: _Commands) -> None:
    names = (f"{each.name} ({ending})" for ending, each in EXPORTERS.items())
    formats = listed([*names, "adventure (.zip)"], "or")
    command = _add_command(commands, "export", f"write one {formats}")
    command.add_argument("paths", metavar="PATH", type=Path, nargs="*", help="file or folder")
    _add_output_options(command)
    command.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="the default is your region's"
    )
    command.add_argument("--layout", type=str.lower, choices=LAYOUTS, default="sheet")
    command.add_argument(
        "--for",
        dest="audience",
        type=str.lower,
        choices=AUDIENCES,
        help="the default is a GM for villains and encounters, "
        "and the players for the rest and for a board's picture",
    )
    command.add_argument("--private-notes", action="store_true", help="include them")
    command.add_argument("--black-ink", action="store_true", help="print no colour")


def _add_import_command(commands: _Commands) -> None:
    command = _add_command(
        commands,
        "import",
        "read an adventure, a map, a table of villains, or one of Keeper's PDFs or phone sheets",
    )
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--into", metavar="FOLDER", type=Path, required=True)
    command.add_argument(
        "--update", action="store_true", help="change villains who are there already"
    )
    command.add_argument(
        "--encoding", metavar="NAME", default="", help="such as cp1252, if it isn't UTF-8"
    )
    command.add_argument(
        "--sheet", metavar="NAME", default="", help="of a workbook that has several"
    )


def _add_diff_command(commands: _Commands) -> None:
    command = _add_command(commands, "diff", "say what changed, and the points that it cost")
    for side in ("old", "new"):
        command.add_argument(side, metavar=side.upper(), type=Path)


def _add_update_command(commands: _Commands) -> None:
    command = _add_command(
        commands, "update", "take another copy's changes into your own file of a character"
    )
    command.add_argument("own", metavar="OWN", type=Path, help="your file, which is written")
    command.add_argument(
        "incoming", metavar="INCOMING", type=Path, help="a file, PDF or phone sheet"
    )
    command.add_argument(
        "--prefer", type=str.lower, choices=("mine", "theirs"), help="where it would have to ask"
    )


def parser() -> argparse.ArgumentParser:
    """Return the parser for the whole command line."""
    top = argparse.ArgumentParser(
        prog="keeper",
        usage=(
            "keeper [FILE ...]\n"
            "       keeper --seats ADDRESS[:PORT] FILE\n"
            "       keeper COMMAND ..."
        ),
        description=(
            "With no command, Keeper opens its window. With --seats, it also opens seats for "
            "phones on that address, and prints each hero's name and link."
        ),
        epilog="Exit status: 0 fine; 1 problems or differences; 2 something couldn't be used.",
    )
    top.add_argument("--version", action="version", version=f"Keeper {__version__}")
    commands = top.add_subparsers(title="commands", metavar="", required=True, prog="keeper")
    _add_new_command(commands)
    _add_show_command(commands)
    _add_check_command(commands)
    _add_odds_command(commands)
    _add_forecast_command(commands)
    _add_advise_command(commands)
    _add_export_command(commands)
    _add_import_command(commands)
    _add_diff_command(commands)
    _add_update_command(commands)
    return top


def run(arguments: Sequence[str]) -> int:
    """Run the command that the arguments name, and return its exit status."""
    prepare_output()
    this_run = Run()
    if arguments and arguments[0] not in COMMANDS and not arguments[0].startswith("-"):
        this_run.fail(KeeperError(unknown("command or file", arguments[0], COMMANDS)))
        return this_run.status
    options = parser().parse_args(arguments)
    try:
        _load_command(options.command)(this_run, options)
        # Through print, because a windowed program on Windows has no standard output.
        print(end="", flush=True)
    except KeeperError as error:
        this_run.fail(error)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return this_run.status
