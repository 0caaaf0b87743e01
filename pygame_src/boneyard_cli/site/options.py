"""What a build is made from, and what the owner of a site can choose."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from boneyard_cli.errors import CommandError
from boneyard_cli.site import relays

# Only what is safe, as it stands, inside a content security policy and an HTML attribute.
_MESSAGE_BOARD = re.compile(
    r"(?P<origin>(?P<scheme>https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>\d{1,5}))?)"
    r"/[\w-]{1,64}",
    re.ASCII | re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::\d{1,5})?(?:/[\w.~%+@-]+)*/?",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Sources:
    """The folder of the page's own files, and those of the Python packages that run in it."""

    web: Path
    packages: tuple[Path, ...]

    @classmethod
    def installed(cls) -> "Sources":
        cli = Path(__file__).resolve().parents[1]
        # A wheel carries web/ inside this package. A checkout has it at the top.
        web = cli / "web" if (cli / "web").is_dir() else cli.parents[1] / "web"
        return cls(web, (_package("boneyard"), _package("boneyard_web")))


@dataclass(frozen=True)
class SiteOptions:
    messages: str = "local"
    pyodide: Path | None = None
    require_bytecode: bool = False
    address: str = ""  # of the site's folder, with its last slash; empty if it is not known
    relays: tuple[str, ...] = ()  # only the command line defaults to public ones
    strangers: bool = True
    live: bool = False  # for `serve`: a reload asks the server before the offline copy
    sources: Sources = field(default_factory=Sources.installed)

    @property
    def messages_origin(self) -> str | None:
        board = _MESSAGE_BOARD.fullmatch(self.messages)
        return board["origin"] if board else None

    @property
    def other_origins(self) -> tuple[str, ...]:
        """All that the page may contact, besides its own."""
        origins = (self.messages_origin, *map(relays.origin, self.relays))
        return tuple(dict.fromkeys(filter(None, origins)))


class _ReadRelays(argparse.Action):
    """Takes several words, since a shell splits a list that has spaces and no quotes."""

    def __call__(
        self,
        _parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[Any] | None,
        _option_string: str | None = None,
    ) -> None:
        try:
            namespace.relays = relays.read(" ".join(values or ()))
        except ValueError as error:
            raise argparse.ArgumentError(self, str(error)) from error


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--messages",
        type=_messages,
        default="local",
        metavar="local|off|URL",
        help="keep players' messages on the device (the default), offer none, "
        "or share them through an ntfy server at https://HOST/TOPIC",
    )
    parser.add_argument(
        "--relays",
        action=_ReadRelays,
        nargs="+",
        default=relays.DEFAULTS,
        metavar="URL",
        help=f"up to {relays.MOST} servers that carry games between friends, with commas between: "
        "wss://HOST for Nostr, https://HOST for ntfy; or off. "
        f"The word default stands for the usual list: {', '.join(relays.DEFAULTS)}",
    )
    parser.add_argument(
        "--strangers",
        type=str.lower,
        choices=("on", "off"),
        default="on",
        help="off takes Play anyone out of the site, as for a school or a family",
    )
    parser.add_argument(
        "--pyodide", type=Path, metavar="DIR", help="take the runtime from here, with no download"
    )


def site_address(text: str) -> str:
    if not _ADDRESS.fullmatch(text):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not the address of a folder, such as https://example.org/boneyard/"
        )
    return text.removesuffix("/").removesuffix("/index.html") + "/"


def _messages(text: str) -> str:
    if text in ("local", "off"):
        return text
    board = _MESSAGE_BOARD.fullmatch(text.removesuffix("/"))
    if not board or int(board["port"] or 0) > 65535:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not local, off or https://HOST/TOPIC "
            "(a topic is up to 64 letters, digits, - and _)"
        )
    if board["scheme"].lower() == "http" and board["host"].lower() not in relays.LOOPBACK:
        raise argparse.ArgumentTypeError(f"{text!r} must use https, or browsers will block it")
    return board["origin"].lower() + board.string[board.end("origin") :]


def _package(name: str) -> Path:
    spec = find_spec(name)
    if not spec or not spec.submodule_search_locations:
        raise CommandError(f"the package {name} is missing: install Boneyard again")
    return Path(next(iter(spec.submodule_search_locations)))
