"""A shared table's moves, played out by the engine."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from boneyard.core.match import Match
from boneyard.core.moves import Move
from boneyard.core.round import AnyRound, Round
from boneyard_web.friends.deals import deal_of
from boneyard_web.friends.table import Moves, Player, Seating, SharedTable
from boneyard_web.play.packing import Number
from boneyard_web.play.packing_by_deal import put_moves_by_deal, take_moves_by_deal
from boneyard_web.storage.schema import require

_REMEMBERED = 64  # rounds and positions: enough for every table that a device can have open


class Position(NamedTuple):
    """A round is dealt as the last one ends, so the latest is over only if the match is."""

    latest: Match
    previous: Match | None = None  # as it stood when the round before ended

    @property
    def rounds(self) -> dict[int, Match]:
        """By number, from 1."""
        return {len(each.points_by_round): each for each in (self.previous, self.latest) if each}


def position_of(table: SharedTable) -> Position:
    """Raises ValueError if any move is illegal."""
    return _position(_bare(table), table.moves)


def is_over(table: SharedTable) -> bool:
    return table.is_dealt and (table.is_given_up or position_of(table).latest.is_over)


def at_start(table: SharedTable, match: int) -> SharedTable:
    bare = _bare(table)
    first = _known_states(bare, match, 1, _first_leader(bare, match))[0]
    return table._replace(moves=_moves(match, _opened(Position(Match(first, table.terms.target)))))


def after(table: SharedTable, move: Move) -> SharedTable:
    """With all that follows from it and needs no choice: the next deal, and a forced opening."""
    match, (latest, previous) = table.moves.match, position_of(table)
    position = Position(latest.at(latest.round.after(move)), previous)
    if position.latest.round.outcome and not position.latest.is_over:
        deal = deal_of(table, match, table.moves.round_number + 1)
        position = _opened(Position(position.latest.next_round(deal), position.latest))
    return table._replace(moves=_moves(match, position))


def shared_steps(moves: Sequence[object], others: Sequence[object]) -> int:
    """How far two lines of play are the same."""
    pairs = enumerate(zip(moves, others, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(moves), len(others)))


def _bare(table: SharedTable) -> SharedTable:
    """Only what the deals follow from, so that a change of anything else replays nothing."""
    players = tuple(Player(player.id, "") for player in table.players)
    return SharedTable(table.terms, players, Seating(0, table.seating.chairs), table.value)


@lru_cache(_REMEMBERED)
def _position(table: SharedTable, moves: Moves) -> Position:
    rules, target, number = table.terms.rules, table.terms.target, len(moves.earlier) + 1
    if moves.earlier:
        totals = rules.goal.add_up(moves.earlier)[: rules.sides]
        is_open = target is not None and not rules.goal.winners(totals, number - 1, target)
        require(is_open and len(moves.rounds) == 2, "the score of the earlier rounds")
    else:
        require(moves.leader == _first_leader(table, moves.match), "the leader")
    first = _replayed(_known_states(table, moves.match, number, moves.leader), moves.rounds[0])
    position = Position(match := Match(first, target, moves.earlier))
    for packed in moves.rounds[1:]:
        dealt = match.next_round(deal_of(table, moves.match, number + 1))
        states = _known_states(table, moves.match, number + 1, dealt.round.leader)
        position = Position(dealt.at(_replayed(states, packed)), match)
    is_due_a_deal = position.latest.round.outcome and not position.latest.is_over
    require(not is_due_a_deal and _moves(moves.match, _opened(position)) == moves, "a round")
    return position


@lru_cache(_REMEMBERED)
def _known_states(
    table: SharedTable, match: int, number: int, leader: int | None
) -> list[AnyRound]:
    """The round as dealt. `_replayed` appends to this cached list, to check each move only once."""
    return [Round.dealt(table.terms.rules.in_round(number), deal_of(table, match, number), leader)]


def _replayed(states: list[AnyRound], packed: int) -> AnyRound:
    moves = list(take_moves_by_deal(Number(packed), states[0]))
    known = shared_steps(states[-1].moves, moves)
    rest = [states[known]]
    for move in moves[known:]:
        rest.append(rest[-1].after(move))
    if moves[known:]:
        states[known:] = rest
    return rest[-1]


def _first_leader(table: SharedTable, match: int) -> int | None:
    """Each rematch passes the first move on, from whoever opened the first match."""
    if match == 1 or not table.terms.rules.takes_leader:
        return table.terms.rules.first_leader
    return ((_known_states(table, 1, 1, None)[0].turn or 0) + match - 1) % table.terms.size


def _opened(position: Position) -> Position:
    dealt = position.latest.round
    if dealt.steps or not dealt.view(0).forced_opening:
        return position
    return position._replace(latest=position.latest.at(dealt.after(dealt.legal_moves[0])))


def _moves(match: int, position: Position) -> Moves:
    first, *_ = matches = list(position.rounds.values())
    packed = tuple(_packed(each.round) for each in matches)
    return Moves(match, first.earlier, first.round.leader, packed)


def _packed(played: AnyRound) -> int:
    put_moves_by_deal(number := Number(), played)
    return number.value
