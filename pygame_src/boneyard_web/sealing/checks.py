"""What anyone can check of a deal, once its locks have been published."""

from collections.abc import Sequence
from enum import StrEnum

from boneyard_web.sealing.arithmetic import ORDER, Arithmetic, Work
from boneyard_web.sealing.deck import FIRST, SECOND, Circle, Locks, Shuffle, factor, unwrapped


class Fault(StrEnum):
    """The names are permanent, since stored tables hold them."""

    LOCK = "lock"
    SHUFFLE = "shuffle"
    OPENING = "opening"
    OFFER = "offer"
    MOVE = "move"
    CHALLENGE = "challenge"  # of a round in which nothing was false


class FalsehoodError(Exception):
    def __init__(self, person: int, fault: Fault) -> None:
        super().__init__(person, fault)
        self.person, self.fault = person, fault


def check_wrapping(
    arithmetic: Arithmetic, circle: Circle, shuffles: Sequence[Shuffle], stage: int, sender: bytes
) -> Work[None]:
    """Its dealer gave everyone the true locks. `sender` is the private key that they published."""
    shuffle, false = shuffles[stage], FalsehoodError(circle.dealer(stage), Fault.LOCK)
    number = int.from_bytes(sender)
    if not 0 < number < ORDER or arithmetic.curve.public_key(sender) != shuffle.sender:
        raise false
    for person in dict(circle.wrappings(stage)):
        [shared] = yield from arithmetic.times([circle.keys[person]], number)
        locks = unwrapped(circle, shuffle, shared, person).items()
        if not all(circle.is_true(shuffles, owner, lock) for owner, lock in locks):
            raise false


def order_of(
    arithmetic: Arithmetic, circle: Circle, shuffles: Sequence[Shuffle], locks: Locks
) -> Work[tuple[int, ...]]:
    """The number of the tile in each slot, if the deck is the whole set and nothing else."""
    tiles = yield from arithmetic.tiles(circle.size)
    locked = yield from arithmetic.times(tiles, factor(locks.values()))
    if tuple(sorted(locked)) == (deck := shuffles[SECOND].points):
        return tuple(map(locked.index, deck))
    first = yield from arithmetic.times(tiles, factor([locks[circle.dealer(SECOND)]]))
    stage = SECOND if tuple(sorted(first)) == shuffles[FIRST].points else FIRST
    raise FalsehoodError(circle.dealer(stage), Fault.SHUFFLE)
