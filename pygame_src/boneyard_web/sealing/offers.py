"""An offer lets a seat draw with nobody else awake. It opens only if nothing in the hand fits.

Each draw is a layer. Its key is split among the misfits by Shamir's scheme, and takes as many
shares as the seat has tiles. A share is masked by the proof of having had that tile.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from boneyard_web.sealing.arithmetic import (
    POINT,
    Arithmetic,
    Work,
    digest,
    inverse,
    masked,
    scalar,
)
from boneyard_web.sealing.deck import Circle, Locks, factor, opened, read, unlocked

ROOM = 2_300  # bytes, so that a move and its offer are one message of ntfy's
_SHARE = 12  # bytes
_PRIME = 2**96 - 17
_LIKELY_LAYERS = 10


class Chance(NamedTuple):
    """A seat's turn as it begins, from what the whole table sees."""

    turn: str  # names this one turn of this one seat, and is known before the move that gives it
    position: str  # names the table as that move leaves it
    had: tuple[int, ...]  # every slot of the deck that was ever opened to the seat
    hand_size: int
    misfits: tuple[int, ...]  # every tile that is not on the table, and could not be played
    stock: tuple[int, ...]  # the slots that it may draw, in turn

    @property
    def layers(self) -> int:
        room = (ROOM - POINT * len(self.had)) // self.layer_size
        return max(min(len(self.stock), len(self.misfits) - self.hand_size + 1, room), 0)

    @property
    def layer_size(self) -> int:
        return 2 * POINT + _SHARE * len(self.misfits)


def offer(
    arithmetic: Arithmetic, deck: Sequence[bytes], lock: bytes, chance: Chance
) -> Work[bytes]:
    """Whoever has the seat's lock makes the same one, which is how it is checked."""
    products = yield from _products(arithmetic, deck, lock, chance, chance.layers)
    proofs, had, openings, stamped = products
    parts = list(had)
    for layer in range(chance.layers):
        seed = digest("polynomial", lock, chance.position, layer)
        terms = [scalar(seed, power) % _PRIME for power in range(chance.hand_size + layer)]
        parts.append(masked(openings[layer] + stamped[layer], "layer", terms[0]))
        for number, proof in zip(chance.misfits, proofs, strict=True):
            share = _value_at(terms, number + 1).to_bytes(_SHARE)
            parts.append(_masked_share(share, proof, chance, layer))
        yield
    return b"".join(parts)


def prepare(
    arithmetic: Arithmetic, deck: Sequence[bytes], lock: bytes, chance: Chance
) -> Work[None]:
    """The slow part of any offer for that turn whose misfits are among these, whatever the move."""
    yield from _products(arithmetic, deck, lock, chance, _LIKELY_LAYERS)


def take(
    arithmetic: Arithmetic,
    circle: Circle,
    offered: bytes,
    chance: Chance,
    locks: Locks,
    me: int,
    had: Sequence[int],
) -> Work[list[bytes]]:
    """The opening of each draw that is due to a seat that has `had` those tiles, slot by slot."""
    start = POINT * len(chance.had)
    if len(offered) != start + chance.layers * chance.layer_size:
        return []
    stamped = {tile: offered[POINT * n : POINT * (n + 1)] for n, tile in enumerate(had)}
    held = [tile for tile in had if tile in chance.misfits]
    points = yield from unlocked(arithmetic, (stamped[tile] for tile in held), locks, me)
    proofs, openings = dict(zip(held, points, strict=True)), list[bytes]()
    for layer in range(chance.layers):
        if len(proofs) < chance.hand_size + layer:
            break
        opening, stamp = open_layer(offered, chance, layer, proofs)
        [tile] = yield from read(arithmetic, circle, [opening], locks, me)
        if tile is None:
            break
        openings.append(opening)
        if tile in chance.misfits:
            [proofs[tile]] = yield from unlocked(arithmetic, [stamp], locks, me)
    return openings


def open_layer(
    offered: bytes, chance: Chance, layer: int, proofs: Mapping[int, bytes]
) -> tuple[bytes, bytes]:
    """Its opening, and that stamped. With too few true proofs, both are noise."""
    start = POINT * len(chance.had) + layer * chance.layer_size
    shares = {}
    for number, proof in proofs.items():
        at = start + 2 * POINT + _SHARE * chance.misfits.index(number)
        share = _masked_share(offered[at : at + _SHARE], proof, chance, layer)
        shares[number + 1] = int.from_bytes(share)
    both = masked(offered[start : start + 2 * POINT], "layer", _value_at_zero(shares))
    return both[:POINT], both[POINT:]


def _products(
    arithmetic: Arithmetic, deck: Sequence[bytes], lock: bytes, chance: Chance, layers: int
) -> Work[tuple[tuple[bytes, ...], ...]]:
    # A stamp serves one turn, or tiles that are drawn later would open an old offer.
    stamp = scalar("stamp", lock, chance.turn)
    stamping, stock = stamp * inverse(factor([lock])), [deck[s] for s in chance.stock[:layers]]
    tiles = yield from arithmetic.tiles(len(deck))
    return (
        (yield from arithmetic.times((tiles[number] for number in chance.misfits), stamp)),
        (yield from arithmetic.times((deck[slot] for slot in chance.had), stamping)),
        (yield from opened(arithmetic, stock, lock)),
        (yield from arithmetic.times(stock, stamping)),
    )


def _masked_share(share: bytes, proof: bytes, chance: Chance, layer: int) -> bytes:
    return masked(share, "share", proof, chance.position, layer)


def _value_at(terms: Sequence[int], x: int) -> int:
    value = 0
    for term in reversed(terms):
        value = (value * x + term) % _PRIME
    return value


def _value_at_zero(values: Mapping[int, int]) -> int:
    def weight(x: int) -> int:
        others = [other for other in values if other != x]
        return prod(others) * pow(prod(other - x for other in others), -1, _PRIME)

    return sum(value * weight(x) for x, value in values.items()) % _PRIME
