"""What has ended at a shared table goes to History, and to the running scores.

Both come from one `_Ending` of each match, so that they agree.
"""

from typing import NamedTuple

from boneyard_web.friends.course import Stage
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import as_seen_by, contest_id, is_aside, level_at, seats_for
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import Kind
from boneyard_web.play.contest import Seat
from boneyard_web.storage import history
from boneyard_web.storage.history import Finished
from boneyard_web.storage.rivals import MATCHES, Meeting, Versus
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import STRANGER


class _Ending(NamedTuple):
    """Of a match, for this device's player. The numbers are of seats."""

    meetings: tuple[Meeting, ...] = ()
    resigned: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()
    # Only if it was cut short for them.
    seats: tuple[Seat, ...] = ()
    awarded: tuple[int, ...] = ()  # sides


class _Results(NamedTuple):
    rounds: dict[str, Stage]  # by the position at which each ended
    endings: dict[int, _Ending]  # by match
    cut_short: dict[int, Finished]  # by match, with no time


def book(saves: Saves, before: Place | None, place: Place) -> None:
    """A fork or a return may undo a round or a match, and then it is taken out again."""
    table = place.table
    if not (place.is_kept and table.is_dealt):
        return
    is_known = before and before.me and before.table.is_dealt
    known = before.table if before and is_known and before.table.holder == table.holder else None
    was, now = _results(known) if known else _Results({}, {}, {}), _results(table)
    if before and known:
        _withdraw_undone(saves, before, place, was, now)
    if not place.me:
        return
    for position, stage in now.rounds.items():
        if position not in was.rounds:
            finished = _played(place, stage, saves.now())
            if finished.last and (ending := now.endings.get(stage.start.match)):
                finished = finished._replace(resigned=ending.resigned)
            _book_round(saves, place, finished)
    # Of an earlier match, a device that is new to the table may know only who resigned it.
    seen = {table.match, *(s.start.match for s in table.course.stages if s.shared.book.ids)}
    for match, ending in now.endings.items():
        if match not in seen:
            continue
        if ending.meetings != was.endings.get(match, _Ending()).meetings:
            _book_meetings(saves, place, match, ending.meetings)
        if (entry := now.cut_short.get(match)) and entry != was.cut_short.get(match):
            _book_round(saves, place, entry._replace(when=saves.now()))


def _book_round(saves: Saves, place: Place, finished: Finished) -> None:
    if place.table.roll.is_between_strangers:  # or History would list hundreds of opponents
        seats = (seat._replace(name=STRANGER) for seat in finished.seats)
        finished = finished._replace(seats=tuple(seats))
    history.book_as_own(saves.store, place.owner, finished, PLACES.key_of(place))


def _withdraw_undone(
    saves: Saves, before: Place, place: Place, was: _Results, now: _Results
) -> None:
    """Rounds that were put aside stay, as the games against a computer that they were."""
    table, key = place.table, PLACES.key_of(place)
    first = table.course.stages[0].start  # what came earlier is settled, and no longer kept
    for position, stage in was.rounds.items():
        is_kept = (stage.start.match, stage.start.number) >= (first.match, first.number)
        if is_kept and position not in now.rounds and not is_aside(stage):
            history.withdraw(saves.store, _played(before, stage, 0), key)
    for match, ending in was.endings.items():
        if match < first.match:
            continue
        if ending.meetings and match not in now.endings:
            _book_meetings(saves, place, match, ())
        if match in was.cut_short and match not in now.cut_short:
            history.withdraw(saves.store, was.cut_short[match], key)


def _book_meetings(saves: Saves, place: Place, match: int, meetings: tuple[Meeting, ...]) -> None:
    table, key = place.table, PLACES.key_of(place)
    versus = Versus(contest_id(table, match), saves.now(), place.owner, table.terms.game, meetings)
    saves.store.add(
        MATCHES, versus, merge=lambda old, new: new._replace(when=old.when), provided=key
    )


def _results(table: SharedTable) -> _Results:
    endings = _endings(table)
    cut_short = {m: _cut_short(table, m, ending) for m, ending in endings.items() if ending.seats}
    return _Results(_rounds(table), endings, cut_short)


def _rounds(table: SharedTable) -> dict[str, Stage]:
    """Those that this device's player has played to the end."""
    stages = (stage for stage in table.course.stages if table.holder in stage.shared.people)
    return {stage.shared.tip.id: stage for stage in stages if stage.is_scored}


def _played(place: Place, stage: Stage, now: int) -> Finished:
    return Finished.of(as_seen_by(place.player, place.table, stage), now, 0)


def _cut_short(table: SharedTable, match: int, ending: _Ending) -> Finished:
    """With the score as this player left it, whatever a computer has made of it since."""
    terms, stages = table.terms, [s for s in table.course.stages if s.start.match == match]
    if own := [stage for stage in stages if table.holder in stage.shared.people]:
        points = own[-1].match.points_by_round
        number = len(points) + own[-1].is_scored
    else:  # nobody had left before the first round that was dealt again
        number = min(stages[0].start.voids, default=1)
        points = stages[0].start.earlier[: number - 1]
    nothing = (0,) * terms.size
    return Finished(
        order=0,
        when=0,
        id=contest_id(table, match),
        number=number,
        game=terms.game,
        seats=ending.seats,
        winner=None,
        points=nothing,
        target=terms.target,
        totals=terms.rules.goal.add_up(points) if points and terms.target else nothing,
        last=True,
        record="",
        house_rules=terms.rules.choices,
        resigned=ending.resigned,
        forfeited=ending.forfeited,
        awarded=ending.awarded,
        is_timed_out=bool(ending.resigned and table.roll.late_in(match)),
    )


def verdicts_at(table: SharedTable) -> dict[int, str]:
    """By seat, for its people, once its match is over. Every device at the table has the same."""
    stage = table.latest
    resigned = _resigners(table, stage)
    forfeited = tuple(map(stage.shared.chairs.index, stage.losers)) if stage.verdict else ()
    ranks = _ranks(stage, resigned, forfeited)
    is_level = len(resigned) == table.terms.size == 2 or not (stage.losers or stage.match.winners)
    least_to_win = 0 if stage.losers else 1
    if is_level:
        return {
            seat: "lost" if rank < 0 and not stage.losers else "drawn"
            for seat, rank in ranks.items()
        }
    return {seat: "won" if rank >= least_to_win else "lost" for seat, rank in ranks.items()}


def _endings(table: SharedTable) -> dict[int, _Ending]:
    """By match, of those that have ended for this player."""
    latest = {stage.start.match: stage for stage in table.course.stages}
    found = {match: _ending(table, stage) for match, stage in latest.items()}
    return {match: ending for match, ending in found.items() if ending}


def _ending(table: SharedTable, stage: Stage) -> _Ending | None:
    """None while they play on, or if a computer has their seat and they have not resigned."""
    start, chairs, side = stage.start, stage.shared.chairs, stage.shared.rules.side
    is_called_off = table.roll.is_between_strangers and not stage.has_begun
    if table.holder not in start.holders or is_called_off:
        return None
    mine, resigned = chairs.index(start.holders.index(table.holder)), _resigners(table, stage)
    if not (stage.is_last or mine in resigned):
        return None
    forfeited = tuple(map(chairs.index, stage.losers)) if stage.verdict else ()
    if mine not in (ranks := _ranks(stage, resigned, forfeited)):
        return None

    def verdict(seat: int) -> str:
        if side(seat) == side(mine):
            return "partners"
        ours, theirs = ranks[mine], ranks[seat]
        return "won" if ours > theirs else "lost" if ours < theirs else "drawn"

    seated = ((player, chairs.index(start.chairs.index(player.id))) for player in table.players)
    others = {seat: player for player, seat in seated if seat in ranks and seat != mine}
    friends = {} if table.roll.is_between_strangers else others
    meetings = tuple(Meeting(p.person, p.name, verdict(seat)) for seat, p in friends.items())
    if mine not in resigned and not stage.losers:
        return _Ending(meetings, resigned)

    # Those who were still playing when it ended for this player are people, and not computers.
    seats = [*seats_for(table, start.chairs[chairs[mine]], stage)]
    if mine in resigned and len(seats) > 2:
        gone = resigned[: resigned.index(mine)]
        for seat in resigned:
            level = level_at(start, chairs[seat]) if seat in gone else None
            seats[seat] = seats[seat]._replace(level=level)
        resigned, forfeited = (*gone, mine), ()
    if mine in resigned or side(mine) in map(side, forfeited):
        is_level = len(seats) == len(resigned) == 2
        winners = set() if is_level else {*map(side, range(len(seats)))} - {side(mine)}
    else:
        winners = {side(seat) for seat, rank in ranks.items() if rank == ranks[mine]}
    return _Ending(meetings, resigned, forfeited, tuple(seats), tuple(sorted(winners)))


def _resigners(table: SharedTable, stage: Stage) -> tuple[int, ...]:
    """As seats, the first first. It is too late for one who has finished the last round."""
    start, shared, roll = stage.start, stage.shared, table.roll
    notes = sorted(roll.told(Kind.RESIGNED, str(start.match)), reverse=True)
    when = {note.author: (note.number, note.id) for note in notes}
    chairs = start.away if stage.is_last and shared.is_finished else start.order
    found = [chair for chair in chairs if roll.has_resigned(start.holders[chair], start.match)]
    found.sort(key=lambda chair: when.get(start.holders[chair], (0, "")))
    return tuple(map(shared.chairs.index, found))


def _ranks(stage: Stage, resigned: tuple[int, ...], forfeited: tuple[int, ...]) -> dict[int, int]:
    """By seat, for all who have a result. The higher has beaten the lower.

    One who resigns loses to all who were still playing. If both of two do, neither knew.
    """
    chairs, side = stage.shared.chairs, stage.shared.rules.side
    ranks = {
        seat: -1 if side(seat) in map(side, forfeited) else int(side(seat) in stage.match.winners)
        for seat in map(chairs.index, stage.start.present)
    }
    for earliness, seat in enumerate(reversed(resigned)):
        ranks[seat] = -2 - (earliness if len(chairs) > 2 else 0)
    return ranks
