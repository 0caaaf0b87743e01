"""A deal is the whole set, in the order in which it is handed out."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import count

from boneyard.core.events import Shown
from boneyard.core.phrases import Phrase, counted, phrase, series
from boneyard.core.refusals import SetupError
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import FACE_DOWN, Tile, face_up, is_uniform, spell

_MOST_NAMED = 3


def shuffled(rules: AnyRules, seed: int | None = None) -> tuple[Tile, ...]:
    source = random.SystemRandom() if seed is None else random.Random(seed)
    return first_sound(rules, (source.sample(rules.tiles, len(rules.tiles)) for _ in count()))


def face_down(rules: AnyRules) -> tuple[Tile, ...]:
    """A deal of which nothing is known yet."""
    return (FACE_DOWN,) * len(rules.tiles)


def turned_up(deal: Sequence[Tile], shown: Shown) -> tuple[Tile, ...]:
    after = list(deal)
    for slot, tile in enumerate(shown.tiles, shown.slot):
        if slot not in range(len(deal)) or deal[slot] not in (FACE_DOWN, tile):
            reason = phrase("{tile} cannot be tile {number} of the deal")
            raise SetupError(reason.given(tile=spell(tile), number=slot + 1))
        after[slot] = tile
    return tuple(after)


def first_sound(rules: AnyRules, deals: Iterable[Sequence[Tile]]) -> tuple[Tile, ...]:
    """The first deal that does not have to be dealt again."""
    return tuple(next(deal for deal in deals if misdealt_seat(rules, deal) is None))


def hands_of(rules: AnyRules, deal: Sequence[Tile]) -> tuple[tuple[Tile, ...], ...]:
    size = rules.hand_size
    return tuple(tuple(deal[seat * size : (seat + 1) * size]) for seat in range(rules.players))


def misdealt_seat(rules: AnyRules, deal: Sequence[Tile]) -> int | None:
    if (most := rules.most_doubles) is None:
        return None
    hands = enumerate(map(face_up, hands_of(rules, deal)))
    return next((seat for seat, hand in hands if sum(map(is_uniform, hand)) > most), None)


def why_misdealt(rules: AnyRules, seat: int) -> Phrase:
    reason = phrase("seat {seat} has more than {most} doubles, so this must be dealt again")
    return reason.given(seat=seat, most=rules.most_doubles)


def check_deal(rules: AnyRules, deal: Sequence[Tile]) -> None:
    dealt, whole = Counter(deal), Counter(rules.tiles)
    if FACE_DOWN in dealt:  # each may be any tile that is missing
        spare = iter(whole - dealt)
        dealt = Counter(tile or next(spare, tile) for tile in deal)
    twice, stray = phrase("{tile} is dealt more than once"), phrase("{tile} is not in the set")
    surplus = list(dealt - whole)[:_MOST_NAMED]
    faults = [(twice if tile in whole else stray).given(tile=spell(tile)) for tile in surplus]
    if missing := list(whole - dealt):
        faults.append(_are_missing(missing))
    if faults:
        every = reduce(lambda a, b: phrase("{first}; {second}", first=a, second=b), faults)
        reason = phrase("the deal is not the whole set of {size}: {faults}")
        raise SetupError(reason.given(size=len(whole), faults=every))
    if (seat := misdealt_seat(rules, deal)) is not None:
        raise SetupError(why_misdealt(rules, seat))


def check_leader(rules: AnyRules, leader: int | None) -> None:
    if leader is None:
        return
    if not rules.takes_leader:
        raise SetupError(phrase("{game} has no leader: the rules say who opens", game=rules.title))
    if type(leader) is not int or not 0 <= leader < rules.players:
        reason = phrase("the leader is a seat from 0 to {last}, not {leader}")
        raise SetupError(reason.given(last=rules.players - 1, leader=repr(leader)))


def _are_missing(tiles: Sequence[Tile]) -> Phrase:
    named, more = series(map(spell, tiles[:_MOST_NAMED])), len(tiles) - _MOST_NAMED
    if more > 0:
        return phrase("{tiles} and {more} more are missing", tiles=named, more=more)
    return counted("{tiles} is missing", "{tiles} are missing", count=len(tiles), tiles=named)
