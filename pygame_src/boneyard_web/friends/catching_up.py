"""A device that has missed some rounds takes the score from a later one that it can trust."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boneyard_web.friends.candidates import is_firm
from boneyard_web.friends.deals import Deals
from boneyard_web.friends.events import Revealed
from boneyard_web.friends.line_ups import disputes_of, speakers
from boneyard_web.friends.roll import Note, Roll
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.start import Start, serial_of
from boneyard_web.friends.terms import Kind


class Leap(NamedTuple):
    start: Start
    is_provisional: bool = False  # the rounds between may yet come, and show that it can be undone


def leap(deals: Deals, base: Start, rounds: Sequence[SharedRound]) -> Leap | None:
    """`rounds` are those that it has followed from `base`."""

    def order(start: Start) -> tuple[int, int, str]:
        """Of two line-ups that played one round, the disputed one is likelier to be undone."""
        requests = _requests_between(deals, base, start)
        disputed = sum(bool(deals.roll.told(Kind.RETURNED, each.id)) for each in requests)
        return start.serial, disputed, str(start)

    starts = sorted({*_claimed_starts(deals, rounds[-1].start)}, key=order)
    return next(filter(None, (_leap_to(deals, base, rounds, start) for start in starts)), None)


def _claimed_starts(deals: Deals, after: Start) -> Iterator[Start]:
    terms = deals.roll.terms
    for name, book in deals.log.books.items():
        for event in book.rooted if (serial_of(name) or 0) > after.serial else ():
            if isinstance(event.body, Revealed) and (start := event.body.start).fits(terms):
                is_ours = (start.chairs, start.order) == (after.chairs, after.order)
                if is_ours and start.match >= after.match and start.book(terms) == name:
                    yield start


def _leap_to(deals: Deals, base: Start, rounds: Sequence[SharedRound], start: Start) -> Leap | None:
    """Rounds that can be undone must not become a way round their undoing."""
    shared, now = deals.at(start), rounds[-1].start
    if not shared.is_finished or shared.challengers or shared.caught or shared.start != start:
        return None
    imposed = [] if is_firm(deals, base, start) else _requests_between(deals, base, start)
    is_provisional = bool({*imposed} & {*_requests_between(deals, now, start)})
    if is_provisional and start.match == now.match and _has_heard_of(deals, now):
        return None
    if any(_is_undone(deals, start, request) for request in imposed):
        return None
    vouchers = shared.holders_of(shared.revealers | shared.movers)
    is_vouched = deals.me in vouchers or _trusts(deals, base, rounds, start, vouchers)
    return Leap(start, is_provisional) if is_vouched else None


def _requests_between(deals: Deals, before: Start, after: Start) -> list[Note]:
    """Those by which a seat has been taken."""
    marks, holders = {*after.marks} - {*before.marks}, {*after.holders} - {*before.holders}
    handed = [note for note in deals.roll.told(Kind.HANDED_OVER) if note.id in marks]
    claims = {note.author: note for note in deals.roll.told(Kind.CLAIMED) if note.author in holders}
    return [note for note in (*handed, *claims.values()) if note.about in after.chairs]


def _has_heard_of(deals: Deals, start: Start) -> bool:
    """That round, in any line-up, from anyone else."""
    books = (book for name, book in deals.log.books.items() if serial_of(name) == start.serial)
    authors = {event.author for book in books for event in book.rooted}
    return any(deals.roll.holder_of(author) != deals.me for author in authors)


def _is_undone(deals: Deals, start: Start, request: Note) -> bool:
    roll = deals.roll
    if request.kind is Kind.HANDED_OVER:
        return bool(disputes_of(roll, start, request)) and not is_firm(deals, start, start)
    appeals = roll.told(Kind.RETURNED, request.id)
    allowed, refused = (
        any(note.author in start.holders for each in appeals for note in roll.told(kind, each.id))
        for kind in (Kind.ALLOWED, Kind.REFUSED)
    )
    return allowed and not refused


def _trusts(
    deals: Deals, base: Start, rounds: Sequence[SharedRound], start: Start, vouchers: set[str]
) -> bool:
    """Two who were here. A new browser, or one that has resigned, has only the table's word."""
    me, known = deals.me, {base.holders[chair] for chair in base.order}
    has_moved = any(me in each.holders_of(each.movers) for each in rounds)
    has_resigned = deals.roll.has_resigned(me, start.match) and deals.roll.terms.size > 2
    if has_resigned or not (me in known or has_moved):
        return True
    # The old and the new key of one seat are one person.
    players = _players_by_holder(base)
    if me in start.holders:  # or an opponent's second browser could vouch for taking its seat
        players |= _players_by_holder(rounds[-1].start)
        if not _has_heard_of(deals, rounds[-1].start):
            players |= _undisputed_speakers(deals.roll, base)
    return len({players[each] for each in vouchers if each in players}) > 1


def _players_by_holder(start: Start) -> dict[str, str]:
    return {start.holders[chair]: start.chairs[chair] for chair in start.order}


def _undisputed_speakers(roll: Roll, start: Start) -> dict[str, str]:
    """A browser that has since given way to another still answers for the rounds that it played."""
    claims = roll.told(Kind.CLAIMED)
    disputed = {claim.author for claim in claims if roll.told(Kind.RETURNED, claim.id)}
    found = speakers(roll, [start.chairs[chair] for chair in start.order])
    return {holder: player for holder, player in found.items() if holder not in disputed}
