"""Reads the command line, and hands over to one command's module."""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from boneyard_cli import interrupts
from boneyard_cli.errors import CommandError, one_line

# Each is a module of this package, with configure(parser) and run(args).
COMMANDS = {
    "build": "write the static site (the default command)",
    "serve": "play on this computer: serve the site on loopback, and open the browser",
    "replay": "check a game's record and show its result",
    "arena": "play bots against each other",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        with interrupts.handled_by(signal.default_int_handler):  # so that the command tidies up
            status: int = args.run(args)
    except (CommandError, OSError) as error:
        print(f"boneyard: {one_line(error)}", file=sys.stderr)
        return 1
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["build", *words]
    parser = argparse.ArgumentParser(
        prog="boneyard", description="Dominoes, square and triangular, in the browser."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # the others need not be imported
            module = import_module(f"boneyard_cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)
