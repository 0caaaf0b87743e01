"""Points, and the numbers that lock them. Long work is a generator, so that it can be paused."""

from collections.abc import Generator, Iterable
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import TypeVar

from boneyard_web.ports import Curve

T = TypeVar("T")
Work = Generator[None, None, T]

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141  # of secp256k1
POINT = 32  # bytes: only its x
NOWHERE = bytes(POINT)  # what comes of anything that is not on the curve, as this is not
_REMEMBERED = 8_192  # products: more than the longest round needs


def digest(*parts: bytes | str | int) -> bytes:
    """Each part goes in with its length, so that no two lists of parts are hashed alike."""
    hashed = sha256(b"boneyard sealed")
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode()
        hashed.update(len(data).to_bytes(4) + data)
    return hashed.digest()


def scalar(*parts: bytes | str | int) -> int:
    return int.from_bytes(digest(*parts)) % (ORDER - 1) + 1


def is_private_key(key: bytes) -> bool:
    return len(key) == 32 and 0 < int.from_bytes(key) < ORDER


def inverse(number: int) -> int:
    return pow(number, -1, ORDER)


def masked(data: bytes, *key: bytes | str | int) -> bytes:
    """Twice gives the data back. No key may ever mask two things."""
    pad = b"".join(digest(*key, block) for block in range(-(-len(data) // 32)))
    return (int.from_bytes(data) ^ int.from_bytes(pad[: len(data)])).to_bytes(len(data))


class Arithmetic:
    """It remembers its products, so work that was done ahead, or broken off, is not done again."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self._product = lru_cache(_REMEMBERED)(curve.multiply)
        self._tiles: list[bytes] = []

    def times(self, points: Iterable[bytes], number: int) -> Work[tuple[bytes, ...]]:
        products = []
        for point in points:
            products.append(self._product(point, number % ORDER) or NOWHERE)
            yield
        return tuple(products)

    def tiles(self, size: int) -> Work[tuple[bytes, ...]]:
        """A point for each tile of a set, hashed so that nobody knows how two are related."""
        while (number := len(self._tiles)) < size:
            # Any multiplication tells whether it is on the curve.
            tries = (digest("tile", number, attempt) for attempt in count())
            self._tiles.append(next(x for x in tries if self.curve.multiply(x, ORDER - 1)))
            yield
        return tuple(self._tiles[:size])
