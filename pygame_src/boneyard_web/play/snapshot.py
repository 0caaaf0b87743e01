"""All that the people at this device may know of a contest, and what they may do there.

It says what is on offer, so no screen has to work that out from who sits where.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from boneyard.core.inference import is_dead_end
from boneyard.core.match import best_sides
from boneyard.core.moves import Action, Move
from boneyard.core.round import AnyRound
from boneyard.core.seal import check_command
from boneyard.core.view import AnyView
from boneyard_web.play.contest import Contest, Result, Setup
from boneyard_web.play.rated import is_rated
from boneyard_web.play.undo import choices_made

# A move that needs no person is the computer's.
Turn = Literal["player", "friend", "computer", "over"]


class Undo(Enum):
    READY = auto()
    NOTHING_CHOSEN = auto()
    TOO_LATE = auto()
    NOT_OFFERED = auto()


class Stake(Enum):
    """What giving up would cost."""

    NOTHING = auto()
    PIPS = auto()  # off the Hi-Score, and a loss as well
    LOSS = auto()
    NO_WINNER = auto()


class Snapshot(NamedTuple):
    id: str
    view: AnyView
    setup: Setup
    people: tuple[int, ...]  # the seats that are played from this device
    is_watched: bool  # by someone with no seat, so the view holds no hand
    is_against_computers: bool
    turn: Turn
    is_dead_end: bool  # nobody can play again, so the moves that are left are made at once
    # The deal.
    fingerprint: str
    proof: str  # the command that checks the fingerprint, once the round is over
    is_practice: bool  # it was not shuffled here, so its fingerprint proves nothing
    # The match.
    points_by_round: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    is_over: bool
    moved: bool
    assisted: bool
    abandoned: bool
    resigned: tuple[int, ...]
    has_hi_score: bool
    is_rated: bool
    result: Result | None
    # What is on offer.
    can_cover: bool
    is_covered: bool
    undo: Undo
    stake: Stake

    @property
    def is_finished(self) -> bool:
        """The round is over, though the match may not be."""
        return self.turn == "over"

    @property
    def has_friends(self) -> bool:
        return any(seat.is_friend for seat in self.setup.seats)

    @property
    def may_move(self) -> bool:
        return self.turn == "player" and not self.is_covered

    @property
    def gains_nothing(self) -> bool:
        """After help, a win adds nothing to the Hi-Score."""
        return self.has_hi_score and self.assisted

    @property
    def turn_began(self) -> tuple[str, int]:
        """The deal, and how many moves came before this turn."""
        return self.fingerprint, len(self.view.steps) - self.view.draws

    @property
    def best_sides(self) -> tuple[int, ...]:
        """Of the round, once it has been played out."""
        rules, outcome = self.view.rules, self.view.outcome
        return best_sides(rules, outcome.winner, outcome.points) if outcome else ()

    @property
    def victors(self) -> tuple[int, ...]:
        """The sides to cheer: the match's winners, ours first, or the one best in a round."""
        if self.is_over:
            return tuple(sorted(self.winners, key=lambda side: not self.is_ours(side)))
        return () if self.best_sides[1:] else self.best_sides

    @property
    def is_won(self) -> bool:
        """By someone here."""
        return any(map(self.is_ours, self.victors))

    def is_ours(self, side: int) -> bool:
        return side in map(self.view.rules.side, self.people)


def snapshot_of(
    contest: Contest, uncovered: int | None, *, auto_draw: bool = False, may_autoplay: bool = False
) -> Snapshot:
    """Where people share the device, only the hand of the seat that is `uncovered` is in it."""
    match, people, is_dead = contest.match, contest.people, _is_at_a_dead_end(contest.round)
    turn = _turn(contest, auto_draw=may_autoplay and (auto_draw or is_dead))
    can_cover = len(people) > 1
    is_covered = can_cover and uncovered is None and turn != "over"
    view = contest.round.view(contest.own_seat if uncovered is None else uncovered)
    if contest.abandoned:
        hands, is_known = contest.round.hands, all(contest.round.deal)
        view = replace(view, turn=None, legal_moves=(), open_hands=hands if is_known else None)
    if can_cover or contest.is_watched:  # the log is read aloud, and stays on the screen
        view = replace(view, steps=tuple(replace(step, drawn=None) for step in view.steps))
    if is_covered or contest.is_watched:
        view = replace(view, hand=(), legal_moves=(), unseen=tuple(sorted(view.unseen + view.hand)))
    return Snapshot(
        id=contest.id,
        view=view,
        setup=contest.setup,
        people=people,
        is_watched=contest.is_watched,
        is_against_computers=contest.is_against_computers,
        turn=turn,
        is_dead_end=is_dead,
        fingerprint=contest.fingerprint,
        proof=check_command(contest.salt, contest.round.deal) if turn == "over" else "",
        is_practice=contest.terms.is_practice,
        points_by_round=match.points_by_round,
        totals=match.totals,
        winners=contest.winners,
        is_over=contest.is_over,
        moved=contest.moved,
        assisted=contest.assisted,
        abandoned=contest.abandoned,
        resigned=contest.resigned,
        has_hi_score=contest.has_hi_score,
        is_rated=is_rated(contest),
        result=contest.result,
        can_cover=can_cover,
        is_covered=is_covered,
        undo=_undo(contest, turn),
        stake=_stake(contest),
    )


def is_without_choice(moves: Sequence[Move]) -> bool:
    """Nothing fits, and there is one thing to do about it."""
    return len(moves) == 1 and isinstance(moves[0], Action)


def _is_at_a_dead_end(played: AnyRound) -> bool:
    """In the classics a pass is the player's own to make."""
    if played.rules.is_classic or played.turn is None:
        return False
    # A move that lays a tile settles it with no more work.
    is_stuck = all(isinstance(move, Action) for move in played.legal_moves)
    return is_stuck and is_dead_end(played.view(played.turn))


def _turn(contest: Contest, *, auto_draw: bool) -> Turn:
    played = contest.round
    if played.outcome or contest.abandoned:
        return "over"
    if played.turn is None or not played.legal_moves:  # it hangs on tiles that are face down here
        return (
            "computer" if played.turn is not None and contest.seats[played.turn].level else "friend"
        )
    is_forced = not played.steps and played.view(0).forced_opening
    if contest.seats[played.turn].level or is_forced:
        return "computer"
    if contest.seats[played.turn].is_friend:
        return "friend"
    is_stuck = is_without_choice(played.legal_moves)
    return "computer" if auto_draw and is_stuck else "player"


def _undo(contest: Contest, turn: Turn) -> Undo:
    if not contest.is_against_computers:
        return Undo.NOT_OFFERED
    if turn == "over":
        return Undo.TOO_LATE
    return Undo.READY if any(choices_made(contest.round, *contest.people)) else Undo.NOTHING_CHOSEN


def _stake(contest: Contest) -> Stake:
    if contest.is_over or contest.terms.is_practice or contest.has_friends:
        return Stake.NOTHING
    if contest.has_hi_score:
        return Stake.PIPS
    if not contest.moved:
        return Stake.NOTHING
    return Stake.LOSS if len(contest.people) == 1 else Stake.NO_WINNER
