"""Which of the events that arrive are taken into a table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from boneyard.core.phrases import phrase
from boneyard_web.friends.deeds import MAX_MESSAGES, MAX_PHRASES
from boneyard_web.friends.events import (
    ROLL,
    TALK,
    Carried,
    Event,
    Invited,
    Paired,
    Seated,
    Told,
    id_of,
)
from boneyard_web.friends.format_1.merging import ForeignError, is_by_others, merged
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.log import is_kept
from boneyard_web.friends.roll import secret_for
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import Kind, table_id

MAX_STRANGERS = 64  # events in the roll from those with no chair
MAX_SIGNED = 1_000  # events by one key in the roll, or in one deal
MAX_BOOKS = 200
# So no seat changes hands, and nothing that a stranger has typed is taken in.
_BETWEEN_STRANGERS = {
    Kind.PHRASE,
    Kind.CHOSE,
    Kind.RESIGNED,
    Kind.REMATCH,
    Kind.LEFT,
    Kind.TIMED_OUT,
}


def belongs(secret: bytes, event: Event) -> bool:
    match event.body:
        case Invited(terms) | Paired(terms):
            is_the_hosts = terms.host == id_of(event.author) and terms.id == table_id(secret)
            is_first = not event.parents
            return is_the_hosts and is_first and secret_for(event.author, terms.salt) == secret
        case Carried(_player, old):
            return old.terms.id == table_id(secret)
    return True


def with_events(table: SharedTable, events: Iterable[Event]) -> SharedTable:
    """Those that it has room for. One that is left out may fit once more has come."""
    waiting = [event for event in events if event.id not in table.log.ids]
    while taken := _fitting(table, waiting):
        table = replace(table, log=table.log.plus(taken))
        waiting = [event for event in waiting if event.id not in table.log.ids]
    return table


def with_old(table: SharedTable, secret: bytes, theirs: OldTable) -> SharedTable:
    """Raises ValueError for another table's. It is unsigned, so speaks for no seat with a key."""
    roll = table.roll
    if theirs.terms.id != table_id(secret) or (roll.is_known and roll.old is None):
        raise ForeignError(phrase("it is from another table"))
    both = merged(roll.old, theirs)
    if roll.old and roll.announced and not is_by_others(roll.old, both, roll.announced):
        return table
    return replace(table, old=both)


def _fitting(table: SharedTable, events: list[Event]) -> list[Event]:
    log, roll = table.log, table.roll
    has_terms = roll.is_known and roll.old is None
    if not has_terms and (paired := [e for e in events if isinstance(e.body, Paired)]):
        return paired[:1]  # it says what else may come
    if roll.is_between_strangers:
        events = _fit_for_strangers(table, events)
    speakers = table.speakers if roll.is_known else {}

    def is_seated(event: Event) -> bool:
        return roll.holder_of(event.author) in speakers

    room = MAX_STRANGERS - sum(not is_seated(event) for event in log[ROLL].events.values())
    signed, taken = Counter(map(_share_of, log)), []
    books = {*log.books}
    for event in events:
        book, is_cited = event.book, event.id in log[event.book].missing
        if isinstance(event.body, Invited | Paired):
            if has_terms:  # or the host could change the rules in mid-round
                continue
            has_terms = True
        elif not (is_seated(event) or is_cited):
            if book != ROLL or room <= 0:
                continue
            room -= 1
        has_room = signed[_share_of(event)] < (MAX_MESSAGES if book == TALK else MAX_SIGNED)
        if has_room and is_kept(book, table.floor) and (book in books or len(books) < MAX_BOOKS):
            signed[_share_of(event)] += 1
            books.add(book)
            taken.append(event)
    return taken


def _fit_for_strangers(table: SharedTable, events: list[Event]) -> list[Event]:
    roll, fit = table.roll, []
    pair = roll.keys[roll.terms.host], roll.paired_with
    said = Counter(event.author for event in table.log[TALK].events.values())
    for event in events:
        body = event.body
        is_allowed = not isinstance(body, Told) or body.kind in _BETWEEN_STRANGERS
        if event.author in pair and is_allowed and not isinstance(body, Seated | Carried):
            said[event.author] += event.book == TALK
            if event.book != TALK or said[event.author] <= MAX_PHRASES:
                fit.append(event)
    return fit


def _share_of(event: Event) -> tuple[str, bytes]:
    """Each key has its own room in a book, so that nobody can crowd out another's moves."""
    return event.book, b"" if event.book == TALK else event.author
