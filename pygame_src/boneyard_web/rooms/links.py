"""A room's link: which room, its secret as it now is, and perhaps the key of one member."""

import re
from struct import Struct
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.friends.links import from_base_32, in_base_32
from boneyard_web.friends.terms import SECRET_BYTES
from boneyard_web.rooms.room import Room
from boneyard_web.sealing.arithmetic import digest, is_private_key

_FIELDS = Struct(f">16sH{SECRET_BYTES}s")
_CHECK = 4  # bytes
_LONGEST = 1_000  # characters


class RoomLink(NamedTuple):
    room: str
    secret: bytes
    epoch: int
    key: bytes = b""


def room_route(room: Room, *, is_private: bool = False) -> str:
    """The key comes first, so that a link which is cut off is sure to say so."""
    data = room.key * is_private + _FIELDS.pack(bytes.fromhex(room.id), room.epoch, room.secret)
    return "room=" + in_base_32(data + _check(data))


def read_room_route(route: str) -> RoomLink:
    """Raises RefusalError."""
    letters = re.sub(r"[\s-]", "", route[:_LONGEST].partition("=")[2]).upper()
    for key_size in 0, 32:
        size = key_size + _FIELDS.size + _CHECK
        spelling = letters[: -(-size * 8 // 5)]  # a word may have run on from it
        if re.fullmatch("[A-Z2-7]+", spelling) and len(spelling) * 5 // 8 == size:
            data = from_base_32(spelling)
            key, (room, epoch, secret) = data[:key_size], _FIELDS.unpack(data[key_size:-_CHECK])
            if data[-_CHECK:] == _check(data[:-_CHECK]) and (not key or is_private_key(key)):
                return RoomLink(room.hex(), secret, epoch, key)
    raise RefusalError(phrase("the link is cut off or altered: ask for it to be sent again"))


def _check(data: bytes) -> bytes:
    return digest("room link", data)[:_CHECK]
