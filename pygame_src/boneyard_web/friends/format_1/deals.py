"""Each deal follows from the host's value and every player's id.

All of it is SHA-256, since `random` may change between Pythons. Tables in play depend on it.
"""

from hashlib import sha256
from itertools import chain, count

from boneyard.core.deals import first_sound
from boneyard.core.tiles import Tile, spell
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.terms import chairs_by_seat


def digest(*words: object) -> str:
    return sha256(" ".join(map(str, words)).encode()).hexdigest()


def commitment_to(value: str) -> str:
    return digest(value)[:32]


def salt_of(table: OldTable, match: int, round_number: int) -> str:
    return digest(table.value, *(player.id for player in table.players), match, round_number)[:32]


def seat_order(table: OldTable, match: int) -> tuple[str, ...]:
    return tuple(table.seating.chairs[chair] for chair in chairs_by_seat(table.terms, match))


def deal_of(table: OldTable, match: int, round_number: int) -> tuple[Tile, ...]:
    """Hands go to players and not to chairs, so the host cannot pick hands by seating."""
    rules, salt = table.terms.rules.in_round(round_number), salt_of(table, match, round_number)
    salts = chain([salt], (digest(salt, again) for again in count(1)))
    tiles = first_sound(rules, (_shuffled(rules.tiles, each) for each in salts))
    chairs, size = seat_order(table, match), rules.hand_size
    people = [chairs.index(player.id) for player in table.players]
    served = people + [seat for seat in range(rules.players) if seat not in people]
    hands = {seat: tiles[turn * size : (turn + 1) * size] for turn, seat in enumerate(served)}
    in_hands = (tile for seat in range(rules.players) for tile in hands[seat])
    return (*in_hands, *tiles[rules.players * size :])


def _shuffled(tiles: tuple[Tile, ...], salt: str) -> list[Tile]:
    return sorted(tiles, key=lambda tile: digest(salt, spell(tile)))
