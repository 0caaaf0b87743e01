"""Two copies of a table make one, and the same one in whatever order they come."""

from collections.abc import Collection
from itertools import groupby

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.friends.format_1.deals import seat_order
from boneyard_web.friends.format_1.position import at_start, is_over, position_of
from boneyard_web.friends.format_1.table import Moves, OldTable, Player
from boneyard_web.friends.terms import MAX_COUNT, Presence
from boneyard_web.play.progress import Progress


class ForeignError(RefusalError):
    """A copy that cannot have come from this table."""


def merged(ours: OldTable | None, theirs: OldTable) -> OldTable:
    """Raises ValueError if theirs is another table's, or has a move that is illegal."""
    ours = ours or theirs._replace(value="", moves=Moves())
    if ours.terms != theirs.terms:
        raise ForeignError(phrase("it is from another table"))
    if ours.is_dealt and theirs.is_dealt and ours.seating.chairs != theirs.seating.chairs:
        # Or else a guest who has seen the host's value could try ids until a deal suits them.
        raise ForeignError(phrase("it has a different deal"))
    players = {player.id: player for player in ours.players}
    for player in theirs.players:
        players[player.id] = _player(players.get(player.id, player), player)
    ahead = max(ours, theirs, key=lambda table: (table.is_dealt, table.seating))
    table = ahead._replace(players=tuple(players.values()), notes=ours.notes + theirs.notes)
    return with_any_rematch(table._replace(moves=_further(ours, theirs)).tidied())


def with_any_rematch(table: OldTable) -> OldTable:
    """It is dealt once all who are present have agreed, if they are at least two."""
    present = [player for player in table.players if player.presence is Presence.HERE]
    is_agreed = len(present) > 1 and all(map(table.wants_rematch, present))
    if is_agreed and is_over(table) and table.moves.match < MAX_COUNT:
        return at_start(table, table.moves.match + 1)
    return table


def is_by_others(before: OldTable, after: OldTable, players: Collection[str]) -> bool:
    """Nothing that is new in it is in the name of those players. Nothing here is signed."""

    def deeds(table: OldTable) -> set[object]:
        found: set[object] = {note for note in table.notes if note.author in players}
        found |= {(p.id, p.name, p.resigned, p.agreed) for p in table.players if p.id in players}
        found |= {p.id for p in table.players if p.id in players and p.presence is Presence.GONE}
        chairs = seat_order(table, table.moves.match)
        for number, contest in position_of(table).rounds.items() if table.is_dealt else ():
            played = contest.round
            chosen = [*enumerate(played.steps)][played.view(0).forced_opening :]
            found |= {(number, n, step.move) for n, step in chosen if chairs[step.seat] in players}
        return found

    return after.moves.round_number <= before.moves.round_number + 1 and deeds(after) <= deeds(
        before
    )


def _player(ours: Player, theirs: Player) -> Player:
    renamings, name = max((each.renamings, each.name) for each in (ours, theirs))
    changes, presence = max((each.changes, each.presence) for each in (ours, theirs))
    resigned, agreed = max(ours.resigned, theirs.resigned), max(ours.agreed, theirs.agreed)
    person = max(ours.person, theirs.person)
    return Player(ours.id, person, name, renamings, presence, changes, resigned, agreed)


def _further(ours: OldTable, theirs: OldTable) -> Moves:
    mine, other = ours.moves, theirs.moves
    if mine == other or (other.match, other.round_number) < (mine.match, mine.round_number):
        return mine
    if _progress(theirs) < (_progress(ours) if ours.is_dealt else ()):
        return mine
    # Only someone who has played on alone, against stand-ins, can differ that far back.
    has_had_stand_in = any(player.changes for player in (*ours.players, *theirs.players))
    is_rewritten = other.match == mine.match and other.earlier[: len(mine.earlier)] != mine.earlier
    if is_rewritten and not has_had_stand_in:
        raise ForeignError(phrase("it has a different score"))
    return other


def _progress(table: OldTable) -> tuple[int | Progress | str, ...]:
    """It also settles a fork, when one seat has moved on two devices."""
    moves, latest, chairs = (
        table.moves,
        position_of(table).latest,
        seat_order(table, table.moves.match),
    )
    steps = latest.round.steps
    turns = len(list(groupby(step.seat for step in steps if table.player(chairs[step.seat]))))
    made = Progress(
        rounds=moves.round_number, is_over=latest.is_over, turns=turns, moves=len(steps)
    )
    return moves.match, made, repr(moves)
