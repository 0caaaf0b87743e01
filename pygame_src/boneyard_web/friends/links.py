"""A table's links: its secret, perhaps some of its events, and perhaps the key to one seat.

They are in base 32, which no chat program restyles.
"""

import re
from base64 import b32decode, b32encode
from typing import NamedTuple
from urllib.parse import unquote

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends.format_1.deals import digest
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.intake import belongs
from boneyard_web.friends.message import Message, read_message, write_message
from boneyard_web.friends.terms import ID_DIGITS, SECRET_BYTES, table_id
from boneyard_web.sealing.arithmetic import is_private_key
from boneyard_web.ui.long_codes import broken_up, joined

MAX_ROUTE = 200_000  # characters
ROOM = 120_000  # for events, which is less than that however badly they compress


class TableLinkError(RefusalError):
    """A link that cannot be opened."""


class TableLink(NamedTuple):
    secret: bytes
    game: Message | OldTable | None = None
    key: bytes = b""  # the private key of the seat whose link it is
    old_seat: str = ""  # or for format 1, that player's id
    is_newer: bool = False  # its game is from a later release
    is_cut_off: bool = False  # its game is lost, though a relay may have that


def table_route(secret: bytes, game: Message | None = None, key: bytes = b"") -> str:
    """The game comes last, so a link that is cut off is sure to say so."""
    route = f"table={in_base_32(secret)}" + (f"&key={in_base_32(key)}" if key else "")
    return route if game is None else f"{route}&game={broken_up(in_base_32(write_message(game)))}"


def watch_route(secret: bytes) -> str:
    return f"watch={in_base_32(secret)}"


def read_watch_route(route: str) -> bytes:
    """The secret of the table to be watched."""
    spelt = re.match("watch=([0-9a-z]*)", joined(unquote(route)).lower())
    secret = from_base_32(spelt[1]) if spelt else b""
    if len(secret) != SECRET_BYTES:
        raise cut_off()
    return secret


def read_table_route(route: str) -> TableLink:
    if len(route) > MAX_ROUTE:
        reason = phrase("the link is too long: a table’s is at most {most} characters")
        raise TableLinkError(reason.given(most=MAX_ROUTE))
    # A link may have been through a web page, or have the end of a sentence stuck to it.
    text = joined(unquote(route)).lower()
    parts = dict(re.findall("(table|seat|key|game)=([0-9a-z]*)", text))
    link = TableLink(from_base_32(parts.get("table", "")), key=from_base_32(parts.get("key", "")))
    if len(link.secret) != SECRET_BYTES or is_private_key(link.key) != ("key" in parts):
        raise cut_off()
    if "game" not in parts:
        if "seat" in parts or re.search("&(s|se|sea|seat|k|ke|key)?$", text):
            raise cut_off()  # it may have been a seat's own link
        return link._replace(is_cut_off=bool(re.search("&(g|ga|gam|game)$", text)))
    try:
        # A word may have run on from its last line. It ends by itself, so that does no harm.
        is_odd = len(parts["game"]) % 8 in (1, 3, 6)  # which no base 32 is
        game = read_message(from_base_32(parts["game"][:-1] if is_odd else parts["game"]))
    except NewerError:
        return link._replace(is_newer=True)
    except (DamagedError, TableLinkError) as fault:
        if "seat" in parts:
            raise cut_off() from fault
        return link._replace(is_cut_off=True)
    return _with_game(link, game, parts.get("seat"))


def cut_off() -> TableLinkError:
    return TableLinkError(phrase("the link is cut off or altered: ask for it to be sent again"))


def _with_game(link: TableLink, game: Message | OldTable, seat: str | None) -> TableLink:
    secret = link.secret
    if isinstance(game, Message):
        seats, is_ours = {}, all(belongs(secret, event) for event in game.events)
    else:
        seats = {digest("seat", secret.hex(), p.id)[:ID_DIGITS]: p.id for p in game.players}
        is_ours = game.terms.id == table_id(secret)
    if not is_ours or (seat is not None and seat not in seats):
        raise cut_off()
    return link._replace(game=game, old_seat=seats.get(seat or "", ""))


def in_base_32(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=").lower()


def from_base_32(text: str) -> bytes:
    try:
        return b32decode(text + "=" * (-len(text) % 8), casefold=True)
    except ValueError as fault:
        raise cut_off() from fault
