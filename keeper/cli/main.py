"""The command line's grammar."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import get_args

from keeper import __version__
from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.build.roles import ROLES
from keeper.cli import COMMANDS
from keeper.cli.run import Run
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import id_of, listed
from keeper.printing.options import AUDIENCES, LAYOUTS, PAPERS
from keeper.sharing.export import EXPORTERS


def _load_command(name: str) -> Callable[[Run, argparse.Namespace], None]:
    """Import and return the function of that command, from the module of the same name."""
    function = "import_" if name == "import" else name
    module = import_module("keeper.cli.show" if name == "check" else f"keeper.cli.{function}")
    command: Callable[[Run, argparse.Namespace], None] = getattr(module, function)
    return command


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="keeper",
        usage="keeper [FILE ...]\n       keeper COMMAND ...",
        description="With no command, Keeper opens its window.",
        epilog="Exit status: 0 fine; 1 problems or differences; 2 something couldn't be used.",
    )
    top.add_argument("--version", action="version", version=f"Keeper {__version__}")
    commands = top.add_subparsers(title="commands", metavar="", required=True, prog="keeper")

    def command(name: str, about: str, *, paths: bool = False) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=about, description=about)
        made.set_defaults(command=name)
        if paths:
            made.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="file or folder")
        return made

    def output(made: argparse.ArgumentParser) -> None:
        made.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)
        made.add_argument("--force", action="store_true", help="replace FILE if it exists")

    made = command("new", "write a new file")
    what = made.add_mutually_exclusive_group()
    what.add_argument("--archetype", metavar="ID", help="a hero with that suggested build")
    what.add_argument("--campaign", metavar="NAME", help="a campaign, in the folder given by -o")
    what.add_argument("--villain", metavar="ROLE", help=listed(ROLES, "or"))
    what.add_argument("--encounter", metavar="ID", help="checkpoint-north-7")
    what.add_argument(
        "--pack", metavar="NAME", help="a homebrew pack, with an example of each entry"
    )
    made.add_argument(
        "--game", type=id_of, choices=("brightline", "burn-bryte"), default="brightline"
    )
    made.add_argument("--scale", metavar="N", type=int, help="1 to 20; else its campaign's, or 10")
    made.add_argument("--name", help="the character's name")
    output(made)

    made = command("show", "print a readable sheet", paths=True)
    made.add_argument("--json", action="store_true", help="one JSON object a line")

    command("check", "list budget, cap and combination problems, and validate packs", paths=True)

    made = command("odds", "print the exact odds of each attack")
    for side in ("attacker", "target"):
        made.add_argument(side, metavar=side.upper(), help="a file, or a bundled villain's name")
    made.add_argument("--json", action="store_true", help="one JSON list")

    made = command("forecast", "play an encounter many times, and say how it goes")
    made.add_argument("encounter", metavar="ENCOUNTER", type=Path)
    made.add_argument("--fights", metavar="N", type=int, help="10,000, or fewer for a crowd")
    made.add_argument("--seed", metavar="N", type=int, default=0, help="another run of dice")
    made.add_argument("--tactics", type=str.lower, choices=get_args(Tactics), default="spread")
    made.add_argument("--json", action="store_true", help="one JSON object")

    made = command("advise", "suggest the best next purchases, or the gentlest repairs")
    made.add_argument("hero", metavar="HERO", type=Path)
    made.add_argument("--json", action="store_true", help="one JSON list")

    formats = listed((f"{each.name} ({ending})" for ending, each in EXPORTERS.items()), "or")
    made = command("export", f"write one {formats}")
    made.add_argument("paths", metavar="PATH", type=Path, nargs="*", help="file or folder")
    output(made)
    made.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="the default is your region's"
    )
    made.add_argument("--layout", type=str.lower, choices=LAYOUTS, default="sheet")
    made.add_argument(
        "--for",
        dest="audience",
        type=str.lower,
        choices=AUDIENCES,
        help="the default is a GM for villains and encounters, and the players for the rest",
    )
    made.add_argument("--private-notes", action="store_true", help="include them")
    made.add_argument("--black-ink", action="store_true", help="print no colour")

    made = command("import", "read a table of villains, or one of Keeper's PDFs or phone sheets")
    made.add_argument("file", metavar="FILE", type=Path)
    made.add_argument("--into", metavar="FOLDER", type=Path, required=True)
    made.add_argument("--update", action="store_true", help="change villains who are there already")
    made.add_argument(
        "--encoding", metavar="NAME", default="", help="such as cp1252, if it isn't UTF-8"
    )
    made.add_argument("--sheet", metavar="NAME", default="", help="of a workbook that has several")

    made = command("diff", "say what changed, and the points that it cost")
    for side in ("old", "new"):
        made.add_argument(side, metavar=side.upper(), type=Path)

    made = command("update", "take another copy's changes into your own file of a character")
    made.add_argument("own", metavar="OWN", type=Path, help="your file, which is written")
    made.add_argument("incoming", metavar="INCOMING", type=Path, help="a file, PDF or phone sheet")
    made.add_argument(
        "--prefer", type=str.lower, choices=("mine", "theirs"), help="where it would have to ask"
    )
    return top


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or another program gets UTF-8 on every system. A terminal knows its own.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    this = Run()
    if arguments and arguments[0] not in COMMANDS and not arguments[0].startswith("-"):
        this.fail(KeeperError(unknown("command or file", arguments[0], COMMANDS)))
        return this.status
    options = parser().parse_args(arguments)
    try:
        _load_command(options.command)(this, options)
        # Through print, because a windowed program on Windows has no standard output.
        print(end="", flush=True)
    except KeeperError as error:
        this.fail(error)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return this.status
