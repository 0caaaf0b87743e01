"""Who sits where at a shared table, and a round as one of them, or an onlooker, may see it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from boneyard.core.levels import LEVELS
from boneyard.core.match import Match
from boneyard.core.tiles import Tile
from boneyard_web.friends import terms
from boneyard_web.friends.course import Stage
from boneyard_web.friends.findings import as_known
from boneyard_web.friends.start import Start
from boneyard_web.friends.table import SharedTable
from boneyard_web.play.contest import Contest, Seat, Terms, at_chairs
from boneyard_web.play.events import Checked, Dealt, Event, GivenUp
from boneyard_web.ui.text import in_context, say

_NOBODY = ""


def chairs_by_seat(table: SharedTable) -> tuple[str, ...]:
    return tuple(table.chairs[chair] for chair in terms.chairs_by_seat(table.terms, table.match))


def level_at(start: Start, chair: int) -> str:
    """A stand-in is as good as the computers that are there already."""
    return next((each for each in (start.chairs[chair], *start.chairs) if each in LEVELS), "medium")


def seats_for(table: SharedTable, viewer: str, stage: Stage | None = None) -> tuple[Seat, ...]:
    """As that player sees them, now or in that round: everyone else is a friend or a computer."""
    stage = stage or (table.latest if table.is_dealt else None)

    def seat(chair: int) -> Seat:
        if (occupant := table.chairs[chair]) in LEVELS:
            return Seat(level=occupant)
        if (player := table.player(occupant)) is None:
            return Seat(say(in_context("a seat", "Open")), is_friend=True)
        if occupant == viewer:
            return Seat(player.name)
        return Seat(player.name, _stand_in(stage, chair) if stage else None, True)

    chairs = terms.chairs_by_seat(table.terms, stage.start.match if stage else 0)
    return at_chairs(map(seat, chairs), chairs)


def contest_id(table: SharedTable, match: int) -> str:
    return f"{table.terms.id}-{match}"


def is_aside(stage: Stage) -> bool:
    """An absent player's return would undo it. Such rounds are a match of their own in History."""
    return bool(stage.imposed and stage.start.away)


def as_seen_by(viewer: str, table: SharedTable, stage: Stage) -> Contest:
    """With no tile face up but that player's own, until it is scored."""
    shared, seats = stage.shared, [*seats_for(table, viewer, stage)]
    seat = shared.chairs.index(chair := table.chairs.index(viewer))
    if level := _stand_in(stage, chair):
        seats[seat] = seats[seat]._replace(level=level, is_vacated=True)
    has_hand = chair in stage.start.present and shared.may_begin
    return _contest(table, stage, seats, table.findings.known(shared, seat) if has_hand else {})


def as_watched(table: SharedTable, stage: Stage) -> Contest:
    """With only the table's own tiles face up until it is scored, even if it is unsealed."""
    rules, deal = stage.shared.rules, stage.shared.played.deal
    in_hands = rules.players * rules.hand_size
    starters = {slot: deal[slot] for slot in range(in_hands, in_hands + rules.starters)}
    return _contest(table, stage, seats_for(table, _NOBODY, stage), starters)


def _contest(
    table: SharedTable, stage: Stage, seats: Sequence[Seat], known: Mapping[int, Tile]
) -> Contest:
    """`known` are the tiles that are face up, by slot of the deal."""
    shared, start, rules = stage.shared, stage.start, stage.shared.rules
    events: list[Event] = []
    played = first = next(as_known(shared, {}))[1].round
    with suppress(ValueError):  # it stops short of a move that this hand shows to be false
        for event, replay in as_known(shared, known):
            played = replay.round
            if event is None:
                first = played
            else:
                events.append(event)
    if stage.is_scored:
        events.append(Checked(played := stage.match.round))
    name = contest_id(table, start.match)
    if is_aside(stage):
        name = f"{name}-aside-{stage.imposed[0].note.number}"
    match = Match(played, table.terms.target, start.earlier)
    contest_terms = Terms.of(match, tuple(seats), name)
    dealt = Dealt(
        first.deal, start.leader, rules.engine, shared.name, shared.name, start.earlier, True
    )
    contest = Contest(contest_terms, (dealt, *events), match, shared.name, shared.name, True, False)
    return contest.after(GivenUp(_losers(stage, seats))) if stage.losers else contest


def _stand_in(stage: Stage, chair: int) -> str | None:
    """The level of the computer that has a person's chair, if one has."""
    is_away = chair in stage.start.away and chair not in stage.losers
    return level_at(stage.start, chair) if is_away else None


def _losers(stage: Stage, seats: Sequence[Seat]) -> tuple[int, ...]:
    """The people, as seats. One who is false loses for their side."""
    chairs, side = stage.shared.chairs, stage.shared.rules.side
    sides = {side(chairs.index(chair)) for chair in stage.losers}
    return tuple(n for n, seat in enumerate(seats) if side(n) in sides and not seat.level)
