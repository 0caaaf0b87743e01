"""A room's secret changes with its link. Members find the new one at the room's door."""

import os

from boneyard_web.friends.terms import SECRET_BYTES
from boneyard_web.ports import Curve
from boneyard_web.rooms.entries import Lock
from boneyard_web.sealing.arithmetic import digest, masked


def door_of(room: str) -> bytes:
    """The secret of the channel that carries the lock. Anyone who ever had a link knows it."""
    return digest("door", room)


def new_secret() -> bytes:
    return os.urandom(SECRET_BYTES)


def check_of(secret: bytes) -> bytes:
    return digest("room secret", secret)


def wrapped(curve: Curve, private_key: bytes, member: bytes, secret: bytes) -> bytes:
    return masked(secret, "room lock", _shared(curve, private_key, member), check_of(secret))


def unwrapped(curve: Curve, private_key: bytes, maker: bytes, lock: Lock) -> bytes | None:
    """None, unless it was wrapped for that key."""
    shared = _shared(curve, private_key, maker)
    tries = (masked(each, "room lock", shared, lock.check) for each in lock.wrapped)
    return next((secret for secret in tries if check_of(secret) == lock.check), None)


def _shared(curve: Curve, private_key: bytes, key: bytes) -> bytes:
    """A key that is off the curve, as from a damaged backup, is given nothing."""
    return curve.multiply(key, int.from_bytes(private_key)) or os.urandom(32)
