"""A shared table's packed moves, read as the logs of its last two rounds."""

from functools import lru_cache
from typing import Any, NamedTuple

from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard_web.database.schema import require
from boneyard_web.friends.format_1.deals import deal_of, salt_of
from boneyard_web.friends.format_1.table import Moves, OldTable, Player, Seating
from boneyard_web.play.contest import Contest, Seat, Terms
from boneyard_web.play.events import Dealt, Moved
from boneyard_web.play.packing import Number
from boneyard_web.play.packing_by_deal import put_moves_by_deal, take_moves_by_deal

_REMEMBERED = 128  # rounds and positions: enough for every table that a device can have open
_STRIDE = 8  # a round is remembered at every so many moves, so that a new one replays few


class Position(NamedTuple):
    """A round is dealt as the last one ends, so the latest is over only if the match is."""

    latest: Contest
    previous: Contest | None = None  # as it stood when the round before ended

    @property
    def rounds(self) -> dict[int, Contest]:
        """By number, from 1."""
        both = filter(None, (self.previous, self.latest))
        return {len(each.match.points_by_round): each for each in both}


class _Start(NamedTuple):
    """All that a round's deal follows from."""

    table: OldTable
    match: int
    earlier: tuple[tuple[int, ...], ...]
    leader: int | None


def position_of(table: OldTable) -> Position:
    """Raises ValueError if any move is illegal."""
    return _position(_bare(table), table.moves)


def is_over(table: OldTable) -> bool:
    return table.is_dealt and (table.is_given_up or position_of(table).latest.is_over)


def at_start(table: OldTable, match: int) -> OldTable:
    bare = _bare(table)
    first = _replayed(_Start(bare, match, (), _first_leader(bare, match)), ())
    return table._replace(moves=_moves(match, Position(_opened(first))))


def opener_of(table: OldTable) -> int:
    """The seat that opened the first match."""
    leader = table.terms.rules.first_leader
    return _replayed(_Start(_bare(table), 1, (), leader), ()).round.turn or 0


def _bare(table: OldTable) -> OldTable:
    """Only what the deals follow from, so that a change of anything else replays nothing."""
    players = tuple(Player(player.id, "") for player in table.players)
    return OldTable(table.terms, players, Seating(0, table.seating.chairs), table.value)


@lru_cache(_REMEMBERED)
def _position(table: OldTable, moves: Moves) -> Position:
    rules, target = table.terms.rules, table.terms.target
    if moves.earlier:
        totals = rules.goal.add_up(moves.earlier)[: rules.sides]
        is_open = target is not None and not rules.goal.winners(totals, len(moves.earlier), target)
        require(is_open and len(moves.rounds) == 2, "the score of the earlier rounds")
    else:
        require(moves.leader == _first_leader(table, moves.match), "the leader")
    first = _unpacked(_Start(table, moves.match, moves.earlier, moves.leader), moves.rounds[0])
    position = Position(first)
    for packed in moves.rounds[1:]:
        position = Position(_unpacked(_next(table, moves.match, first), packed), first)
    latest = position.latest
    is_whole = _opened(latest) is latest and (latest.is_over or not latest.round.outcome)
    require(is_whole and _moves(moves.match, position) == moves, "a round")
    return position


def _next(table: OldTable, match: int, last: Contest) -> _Start:
    earlier = last.match.points_by_round
    dealt = last.match.next_round(deal_of(table, match, len(earlier) + 1))
    return _Start(table, match, earlier, dealt.round.leader)


def _unpacked(start: _Start, packed: int) -> Contest:
    moves: tuple[Any, ...] = tuple(take_moves_by_deal(Number(packed), _replayed(start, ()).round))
    return _replayed(start, moves)


@lru_cache(_REMEMBERED)
def _replayed(start: _Start, moves: tuple[Any, ...]) -> Contest:
    if moves:
        known = (len(moves) - 1) // _STRIDE * _STRIDE
        return _replayed(start, moves[:known]).after_all(map(Moved, moves[known:]))
    table, number, terms = start.table, len(start.earlier) + 1, start.table.terms
    deal = deal_of(table, start.match, number)
    played = Round.dealt(terms.rules.in_round(number), deal, start.leader)
    match = Match(played, terms.target, start.earlier)
    dealt = Dealt.of(match, salt_of(table, start.match, number))._replace(moved=True)
    unseated = Terms.of(match, (Seat(),) * terms.size, f"{terms.id}-{start.match}")
    return Contest.of(unseated, dealt, played)


def _first_leader(table: OldTable, match: int) -> int | None:
    """Each rematch passes the first move on, from whoever opened the first match."""
    if match == 1 or not table.terms.rules.takes_leader:
        return table.terms.rules.first_leader
    return (opener_of(table) + match - 1) % table.terms.size


def _opened(contest: Contest) -> Contest:
    dealt = contest.round
    if dealt.steps or not dealt.view(0).forced_opening:
        return contest
    return contest.after(Moved(dealt.legal_moves[0]))


def _moves(match: int, position: Position) -> Moves:
    first, *_ = contests = list(position.rounds.values())
    return Moves(match, first.match.earlier, first.round.leader, tuple(map(_packed, contests)))


def _packed(contest: Contest) -> int:
    put_moves_by_deal(number := Number(), contest.round)
    return number.value
