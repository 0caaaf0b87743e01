"""Checks a finished round against its locks, and names the first person who was false.

What a person was sent is checked before what they did with it, so that no victim is blamed.
Only what was witnessed is read, so that nobody can add to a round once it has been checked.
"""

from itertools import pairwise

from boneyard.core.deals import hands_of
from boneyard.core.moves import Action
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.tiles import Tile, is_uniform
from boneyard_web.friends.chances import chance_at
from boneyard_web.friends.events import Called
from boneyard_web.friends.findings import Verdict, deal_of, replayed
from boneyard_web.friends.log import hash_of_offer
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.sealing import checks, deck, offers
from boneyard_web.sealing.arithmetic import Arithmetic, Work
from boneyard_web.sealing.checks import FalsehoodError, Fault


def audit(arithmetic: Arithmetic, shared: SharedRound, me: int | None) -> Work[Verdict]:
    """What `me` signed was made here or on a device like it, and is not made again."""
    try:
        if shared.challengers:
            yield from _check_locks(arithmetic, shared)
        order = yield from checks.order_of(arithmetic, shared.circle, shared.shuffles, shared.locks)
        yield from _check_offers(arithmetic, shared, me)
        yield from _check_openings(arithmetic, shared, me)
        deal = deal_of(shared, order)
        misdealt = _misdealt(shared, deal)
        _check_calls(shared, deal, misdealt)
        if misdealt:
            return Verdict()
        yield from _check_moves(shared, deal)
        if shared.challengers:
            raise FalsehoodError(shared.challengers[0], Fault.CHALLENGE)
    except FalsehoodError as falsehood:
        return Verdict((), falsehood.person, falsehood.fault)
    return Verdict(order)


def _check_locks(arithmetic: Arithmetic, shared: SharedRound) -> Work[None]:
    circle = shared.circle
    for stage in deck.STAGES:
        if not shared.locks.keys() >= set(circle.owners(stage)):
            raise FalsehoodError(circle.dealer(stage), Fault.LOCK)
        for person, _event, revealed in shared.reveals:
            if person == circle.dealer(stage) and circle.wrappings(stage):
                sender = revealed.sender
                yield from checks.check_wrapping(arithmetic, circle, shared.shuffles, stage, sender)


def _check_offers(arithmetic: Arithmetic, shared: SharedRound, me: int | None) -> Work[None]:
    """Each that came before a draw. Even one that opened may have been rigged to tell of a hand."""
    for position, following in pairwise(shared.line):
        step = following.replay.round.steps[-1]
        for event, move in position.made_by if step.move is Action.DRAW else ():
            maker = shared.runners[move.seat]
            if move.offer and maker != me and event.id in shared.witnessed:
                lock, chance = (
                    shared.locks[shared.runners[step.seat]],
                    chance_at(shared, position, step.seat),
                )
                true = yield from offers.offer(arithmetic, shared.deck, lock, chance)
                if hash_of_offer(true) != move.offer:
                    raise FalsehoodError(maker, Fault.OFFER)


def _check_openings(arithmetic: Arithmetic, shared: SharedRound, me: int | None) -> Work[None]:
    drawn = ((place[0], event, place, point) for event, place, point in shared.drawn_by_offer())
    for person, event, (owner, slot), point in (*shared.all_opened(), *drawn):
        if person != me and event.id in shared.witnessed:
            [true] = yield from deck.opened(arithmetic, [shared.deck[slot]], shared.locks[owner])
            if point != true:
                raise FalsehoodError(person, Fault.OPENING)


def _check_calls(shared: SharedRound, deal: tuple[Tile, ...], misdealt: set[int]) -> None:
    """A false one would have another device lead its highest tile, and so show it."""
    hands = hands_of(shared.rules, deal)
    for person, event, call in shared.sent(Called):
        held = {tile for seat in shared.seats_of(person) for tile in hands[seat]}
        is_false = person in misdealt or held & {*shared.ranking[: call.denied]}
        if is_false and event.id in shared.witnessed:
            raise FalsehoodError(person, Fault.MOVE)


def _misdealt(shared: SharedRound, deal: tuple[Tile, ...]) -> set[int]:
    """Those with a hand that must be dealt again."""
    most, hands = shared.rules.most_doubles, enumerate(hands_of(shared.rules, deal))
    if most is None:
        return set()
    return {shared.runners[seat] for seat, hand in hands if sum(map(is_uniform, hand)) > most}


def _check_moves(shared: SharedRound, deal: tuple[Tile, ...]) -> Work[None]:
    public, steps = shared.played, replayed(shared, deal)
    dealt = next(steps).round
    if public.steps and dealt.board != public.steps[0].board:  # it gave the starter falsely
        raise FalsehoodError(shared.runners[public.steps[0].seat], Fault.MOVE)
    if (claimed := public.opening) and dealt.opening and claimed != dealt.opening:
        seat = dealt.opening.seat if claimed.tile in dealt.hands[claimed.seat] else claimed.seat
        raise FalsehoodError(shared.runners[seat], Fault.MOVE)
    for step in public.steps:
        try:
            next(steps)
        except IllegalMoveError as refusal:
            raise FalsehoodError(shared.runners[step.seat], Fault.MOVE) from refusal
        yield
