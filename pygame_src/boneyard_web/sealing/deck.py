"""A deck is every tile under every person's lock, and each lock is known to all but its owner.

So nobody can read a slot alone, and any one other person can open it to its owner.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from boneyard_web.sealing.arithmetic import Arithmetic, Work, digest, inverse, masked, scalar

LOCK = 16  # bytes
FIRST, SECOND = STAGES = (0, 1)

Locks = Mapping[int, bytes]  # by their owners


class Shuffle(NamedTuple):
    stage: int
    points: tuple[bytes, ...]  # sorted, which under a secret lock is as good as shuffled
    hashes: tuple[bytes, ...]  # of the locks that it adds
    sender: bytes  # a public key that serves only to wrap them
    wrapped: tuple[bytes, ...]


class Circle(NamedTuple):
    """Those who share a deal. A person is a place among its keys."""

    name: str  # of the deal. No other has it
    keys: tuple[bytes, ...]
    size: int  # of the set

    @property
    def people(self) -> range:
        return range(len(self.keys))

    def dealer(self, stage: int) -> int:
        return min(stage, len(self.keys) - 1)

    def knows(self, person: int, owner: int) -> bool:
        """A person who is alone has nobody else to deal for them."""
        return person != owner or len(self.keys) == 1

    def owners(self, stage: int) -> list[int]:
        """Of the locks that are added at that stage. The second dealer's own comes first."""
        return [p for p in self.people if (p == self.dealer(SECOND)) == (stage == FIRST)]

    def wrappings(self, stage: int) -> list[tuple[int, int]]:
        """Each as the person that it is for, and the owner of the lock."""
        others = [person for person in self.people if person != self.dealer(stage)]
        return [(p, owner) for p in others for owner in self.owners(stage) if self.knows(p, owner)]

    def is_well_formed(self, shuffle: Shuffle) -> bool:
        lengths = len(shuffle.points), len(shuffle.hashes), len(shuffle.wrapped)
        stage = shuffle.stage
        return lengths == (self.size, len(self.owners(stage)), len(self.wrappings(stage)))

    def hash_of(self, owner: int, lock: bytes) -> bytes:
        return digest("hash", self.name, owner, lock)

    def is_true(self, shuffles: Sequence[Shuffle], owner: int, lock: bytes) -> bool:
        stage = FIRST if owner == self.dealer(SECOND) else SECOND
        return shuffles[stage].hashes[self.owners(stage).index(owner)] == self.hash_of(owner, lock)


def factor(locks: Iterable[bytes]) -> int:
    return prod(scalar("lock", lock) for lock in locks)


def sender_key(circle: Circle, private_key: bytes, before: Sequence[Shuffle]) -> bytes:
    """The private half of `sender`. It may be published with the locks, and gives nothing more."""
    return scalar("sender", _seed(circle, private_key, before)).to_bytes(32)


def shuffled(
    arithmetic: Arithmetic, circle: Circle, private_key: bytes, before: Sequence[Shuffle]
) -> Work[Shuffle]:
    """The stage after those `before`. Two devices with one key make it alike."""
    stage, locks = len(before), _made(circle, private_key, before)
    points = before[-1].points if before else (yield from arithmetic.tiles(circle.size))
    locked = yield from arithmetic.times(points, factor(locks.values()))
    sender, wrapped = sender_key(circle, private_key, before), []
    for person, owner in circle.wrappings(stage):
        [shared] = yield from arithmetic.times([circle.keys[person]], int.from_bytes(sender))
        wrapped.append(_wrapped(circle, locks[owner], shared, person, owner))
    hashes = tuple(circle.hash_of(owner, lock) for owner, lock in locks.items())
    public = arithmetic.curve.public_key(sender)
    return Shuffle(stage, tuple(sorted(locked)), hashes, public, tuple(wrapped))


def locks_known(
    arithmetic: Arithmetic, circle: Circle, shuffles: Sequence[Shuffle], me: int, private_key: bytes
) -> Work[dict[int, bytes]]:
    """All that this person may have, less any that was sent falsely."""
    locks: dict[int, bytes] = {}
    for stage, shuffle in enumerate(shuffles):
        if me == circle.dealer(stage):
            locks |= _made(circle, private_key, shuffles[:stage])
        elif any(person == me for person, _owner in circle.wrappings(stage)):
            [shared] = yield from arithmetic.times([shuffle.sender], int.from_bytes(private_key))
            locks |= unwrapped(circle, shuffle, shared, me)
    return {owner: lock for owner, lock in locks.items() if circle.is_true(shuffles, owner, lock)}


def unwrapped(circle: Circle, shuffle: Shuffle, shared: bytes, me: int) -> dict[int, bytes]:
    pairs = zip(circle.wrappings(shuffle.stage), shuffle.wrapped, strict=True)
    return {
        owner: _wrapped(circle, lock, shared, me, owner)
        for (person, owner), lock in pairs
        if person == me
    }


def opened(arithmetic: Arithmetic, points: Iterable[bytes], lock: bytes) -> Work[tuple[bytes, ...]]:
    """With one lock taken off, so that only its owner can take off the rest."""
    return arithmetic.times(points, inverse(factor([lock])))


def unlocked(
    arithmetic: Arithmetic, openings: Iterable[bytes], locks: Locks, me: int
) -> Work[tuple[bytes, ...]]:
    others = (lock for owner, lock in locks.items() if owner != me)
    return arithmetic.times(openings, inverse(factor(others)))


def read(
    arithmetic: Arithmetic, circle: Circle, openings: Iterable[bytes], locks: Locks, me: int
) -> Work[list[int | None]]:
    """The number of each tile in the set, or None for an opening that is no tile."""
    tiles = yield from arithmetic.tiles(circle.size)
    points = yield from unlocked(arithmetic, openings, locks, me)
    return [tiles.index(point) if point in tiles else None for point in points]


def _seed(circle: Circle, private_key: bytes, before: Sequence[Shuffle]) -> bytes:
    """It hangs on what is shuffled, so that no lock is ever put on two lists."""
    return digest("seed", private_key, circle.name, *(b"".join(each.points) for each in before))


def _made(circle: Circle, private_key: bytes, before: Sequence[Shuffle]) -> dict[int, bytes]:
    seed = _seed(circle, private_key, before)
    return {owner: digest("made", seed, owner)[:LOCK] for owner in circle.owners(len(before))}


def _wrapped(circle: Circle, lock: bytes, shared: bytes, person: int, owner: int) -> bytes:
    return masked(lock, "wrap", shared, circle.name, person, owner)
