"""How a chair changes hands. Each line-up has a deal of its own, so no hand is ever passed on."""

from collections import defaultdict
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from boneyard_web.friends.roll import Note, Roll
from boneyard_web.friends.start import Start
from boneyard_web.friends.terms import Kind
from boneyard_web.sealing.arithmetic import digest

# For one round. Only a flood of notes from a changed program comes near either.
_MOST_LINE_UPS, _MOST_TRIES = 256, 4_096


class Change(NamedTuple):
    note: Note
    chair: int
    holder: str
    is_away: bool
    taken_from: str  # the chair's holder, if this is not their own doing
    disputes: tuple[Note, ...]  # by which they have come back to say so


class LineUp(NamedTuple):
    start: Start
    changes: tuple[Change, ...] = ()


@lru_cache(maxsize=64)
def line_ups(roll: Roll, start: Start, followed: frozenset[str]) -> tuple[LineUp, ...]:
    """All that could come of the changes that have been asked for. The first has none.

    The notes that this device has `followed` come first, so that no flood can crowd them out.
    """
    found, seen = [LineUp(start)], {start.marks}

    def try_out(before: LineUp, note: Note) -> None:
        if change := _change(roll, before.start, note):
            after = _changed(before.start, change)
            if after.marks not in seen:
                seen.add(after.marks)
                found.append(LineUp(after, (*before.changes, change)))

    own = [note for note in roll.notes if note.id in followed]
    for before, note in islice(((each, note) for each in found for note in own), _MOST_TRIES):
        try_out(before, note)
    tries = ((each, note) for each in found for note in _about_chairs(roll, each.start))
    for before, note in islice(tries, _MOST_TRIES):
        if len(found) < _MOST_LINE_UPS:
            try_out(before, note)
    return tuple(found)


def is_void(roll: Roll, start: Start, changes: set[Change]) -> bool:
    """One of those takes somebody's hand from it, and so cannot wait for the next deal."""
    present = start.present
    return any(_change(roll, start, c.note) in changes for c in changes if c.chair in present)


def disputes_of(roll: Roll, start: Start, request: Note) -> tuple[Note, ...]:
    """The notes by which its player has come back. From a computer, a new browser will do."""
    holder = start.holders[start.chairs.index(request.about)]
    found = [note for note in roll.told(Kind.RETURNED, request.id) if note.author == holder]
    if request.kind is Kind.HANDED_OVER:
        claims = _due_claims(roll, start, request.about)
        found += (claim.note for claim in claims if claim.note > request or not claim.disputes)
    return tuple(found)


@lru_cache(maxsize=64)
def _due_claims(roll: Roll, start: Start, player: str) -> tuple[Change, ...]:
    claims = (note for note in roll.told(Kind.CLAIMED) if note.about == player)
    allowed = (claim for claim in claims if roll.told(Kind.ALLOWED, claim.id))
    return tuple(filter(None, (_change(roll, start, claim) for claim in allowed)))


def is_agreed(roll: Roll, start: Start, match: int) -> bool:
    """By all who are present, to play that rematch."""
    agreed = [roll.has_agreed(start.holders[chair], match) for chair in start.present]
    return len(agreed) > 1 and all(agreed)


def resigners(roll: Roll, start: Start) -> tuple[int, ...]:
    """Their chairs, if that ends the match. With three seats, it goes on while any person does."""
    chairs = [each for each in start.order if roll.has_resigned(start.holders[each], start.match)]
    return tuple(sorted(chairs)) if roll.terms.size == 2 or len(chairs) == len(start.order) else ()


def judges(roll: Roll, start: Start, request: Note) -> set[str]:
    """Those who may allow it: opponents of whoever could be escaping a bad hand by it."""
    side, chair = roll.terms.rules.side, start.chairs.index(request.about)
    others = [each for each in start.present if each != chair]
    if request.kind is Kind.HANDED_OVER:
        chair = start.holders.index(request.author)
    opponents = [each for each in others if side(each) != side(chair)]
    if request.kind is Kind.CLAIMED:
        opponents = opponents or others
    return {start.holders[each] for each in opponents}


def speakers(roll: Roll, players: list[str]) -> dict[str, str]:
    """By holder, their player. A new browser may allow a claim that is older than its own."""
    claims = {note.id: note for note in roll.told(Kind.CLAIMED) if note.about in players}
    allowed = defaultdict(list)
    for answer in roll.told(Kind.ALLOWED):
        if answer.text in claims:
            allowed[answer.author].append(claims[answer.text])
    found, holders = {player: player for player in players}, [*players]
    for holder in holders:
        for claim in allowed[holder]:
            if claim.about != found[holder] and claim.author not in found:
                found[claim.author] = claim.about
                holders.append(claim.author)
    return found


def requests(roll: Roll, start: Start) -> list[Note]:
    """For a chair, with no answer yet."""

    def is_open(note: Note) -> bool:
        chair = _chair_of(note, start)
        if chair is None or not _is_current(roll, start, note, chair):
            return False
        heeded = *judges(roll, start, note), start.holders[chair]
        return not (_is_allowed(roll, start, note) or is_refused(roll, note, *heeded))

    return sorted(filter(is_open, (*roll.told(Kind.CLAIMED), *roll.told(Kind.HANDED_OVER))))


def is_refused(roll: Roll, request: Note, *heeded: str) -> bool:
    """By one of those or the host. Whoever asked withdraws it by refusing it."""
    noes = *roll.told(Kind.REFUSED, request.id), *roll.told(Kind.RETURNED, request.id)
    return any(no.author in (*heeded, roll.terms.host, request.author) for no in noes)


def _about_chairs(roll: Roll, start: Start) -> list[Note]:
    """The notes that might change it."""
    found = []
    for chair in start.order:
        mark, told = start.marks[chair], roll.told
        own = *told(Kind.LEFT, mark), *told(Kind.RETURNED, mark)
        own += (*told(Kind.RESIGNED, str(start.match)),) if chair in start.present else ()
        found += [note for note in own if note.author == start.holders[chair]]
        asked = *told(Kind.CLAIMED), *told(Kind.HANDED_OVER, mark)
        found += [note for note in asked if note.about == start.chairs[chair]]
    return sorted(found)


def _change(roll: Roll, start: Start, note: Note) -> Change | None:
    if (chair := _chair_of(note, start)) is None or not _is_due(roll, start, note, chair):
        return None
    is_imposed = note.kind in (Kind.HANDED_OVER, Kind.CLAIMED)
    holder = start.holders[chair]
    return Change(
        note,
        chair,
        note.author if note.kind is Kind.CLAIMED else holder,
        note.kind not in (Kind.RETURNED, Kind.CLAIMED),
        holder if is_imposed else "",
        disputes_of(roll, start, note) if is_imposed else (),
    )


def _chair_of(note: Note, start: Start) -> int | None:
    is_seated = note.author in (start.holders[chair] for chair in start.order)
    if note.kind in (Kind.RESIGNED, Kind.LEFT, Kind.RETURNED):
        return start.holders.index(note.author) if is_seated else None
    is_request = note.kind is (Kind.HANDED_OVER if is_seated else Kind.CLAIMED)
    chairs = (chair for chair in start.order if start.chairs[chair] == note.about)
    return next(chairs, None) if is_request else None


def _is_due(roll: Roll, start: Start, note: Note, chair: int) -> bool:
    is_present, follows = chair in start.present, note.text == start.marks[chair]
    # To leave in the midst of a match is to resign it, or it would be a way out of a bad hand.
    is_unagreed = start.match > 1 == start.number and not roll.has_agreed(note.author, start.match)
    is_out = is_unagreed or roll.has_resigned(note.author, start.match)
    match note.kind:
        case Kind.RESIGNED:  # between two, it ends the match instead
            return is_present and note.text == str(start.match) and roll.terms.size > 2
        case Kind.LEFT:
            return is_present and follows and is_out
        case Kind.RETURNED:
            return follows and not (is_present or is_out)
    return _is_current(roll, start, note, chair) and _is_allowed(roll, start, note)


def _is_current(roll: Roll, start: Start, request: Note, chair: int) -> bool:
    if request.kind is Kind.CLAIMED:
        earlier = (n for n in roll.told(Kind.CLAIMED) if n.author == start.holders[chair])
        return all(note < request for note in earlier)
    asker = start.holders.index(request.author)
    is_between_two = asker != chair and {asker, chair} <= set(start.present)
    return is_between_two and request.text == start.marks[chair]


def _is_allowed(roll: Roll, start: Start, request: Note) -> bool:
    """With no opponent to ask, a hand-over only puts the round aside until its player is back."""
    asked = judges(roll, start, request)
    if not asked and request.kind is Kind.HANDED_OVER:
        return True
    return any(note.author in asked for note in roll.told(Kind.ALLOWED, request.id))


def _mark(change: Change) -> str:
    """What a player can say alone has one mark however often it is said, and so one deal."""
    note = change.note
    return note.id if change.taken_from else digest(note.kind, note.author, note.text).hex()[:32]


def _changed(start: Start, change: Change) -> Start:
    def replaced(row: tuple[str, ...], new: str) -> tuple[str, ...]:
        return (*row[: change.chair], new, *row[change.chair + 1 :])

    away = {*start.away, change.chair} if change.is_away else {*start.away} - {change.chair}
    void = {start.number} if change.chair in start.present else set()
    return start._replace(
        holders=replaced(start.holders, change.holder),
        marks=replaced(start.marks, _mark(change)),
        away=tuple(sorted(away)),
        serial=max(start.serial, 1),
        voids=tuple(sorted({*start.voids, *void})),
    )
