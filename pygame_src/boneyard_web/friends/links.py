"""A table's links: its secret, perhaps the game so far, and perhaps the key to one seat.

They are in base 32, which no chat program breaks or restyles.
"""

import re
from base64 import b32decode, b32encode
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends.deals import digest
from boneyard_web.friends.document import ID_DIGITS
from boneyard_web.friends.message import read_message, write_message
from boneyard_web.friends.table import SharedTable

SECRET_BYTES = 16
MAX_ROUTE = 6000  # characters: the longest message, and the rest
_NOTES = 5  # so that a link stays short


class TableLinkError(RefusalError):
    """A link that cannot be opened."""


class TableLink(NamedTuple):
    secret: bytes
    table: SharedTable | None = None
    player: str = ""  # whose private link it is
    is_newer: bool = False  # its game is from a later release
    is_cut_off: bool = False  # its game is lost, though a relay may have that


def table_id(secret: bytes) -> str:
    return digest("id", secret.hex())[:ID_DIGITS]


@lru_cache(maxsize=32)
def table_route(secret: bytes, table: SharedTable | None = None, player: str = "") -> str:
    """The game comes last, so a link that is cut off is sure to say so."""
    route = f"table={_spelt(secret)}" + (f"&seat={_key(secret, player)}" if player else "")
    if table is None:
        return route
    return f"{route}&game={_spelt(write_message(table._replace(notes=table.notes[-_NOTES:])))}"


def read_table_route(route: str) -> TableLink:
    if len(route) > MAX_ROUTE:
        reason = phrase("the link is too long: a table’s is at most {most} characters")
        raise TableLinkError(reason.given(most=MAX_ROUTE))
    # A link may have been through a web page, or have the end of a sentence stuck to it.
    text = unquote(route).lower()
    parts = dict(re.findall("(table|seat|game)=([0-9a-z]*)", text))
    secret = _bytes(parts.get("table", ""))
    if len(secret) != SECRET_BYTES or ("seat" in parts and "game" not in parts):
        raise cut_off()
    if "game" not in parts:
        if re.search("&(s|se|sea|seat)?$", text):  # it may have been a seat's own link
            raise cut_off()
        return TableLink(secret, is_cut_off=bool(re.search("&(g|ga|gam|game)$", text)))
    try:
        table = read_message(_bytes(parts["game"]))
    except NewerError:
        return TableLink(secret, is_newer=True)
    except (DamagedError, TableLinkError) as fault:
        if "seat" in parts:
            raise cut_off() from fault
        return TableLink(secret, is_cut_off=True)
    keys = {_key(secret, player.id): player.id for player in table.players}
    if table.terms.id != table_id(secret) or ("seat" in parts and parts["seat"] not in keys):
        raise cut_off()
    return TableLink(secret, table, keys.get(parts.get("seat", ""), ""))


def cut_off() -> TableLinkError:
    return TableLinkError(phrase("the link is cut off or altered: ask for it to be sent again"))


def _key(secret: bytes, player: str) -> str:
    return digest("seat", secret.hex(), player)[:ID_DIGITS]


def _spelt(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=").lower()


def _bytes(text: str) -> bytes:
    try:
        return b32decode(text + "=" * (-len(text) % 8), casefold=True)
    except ValueError as fault:
        raise cut_off() from fault
