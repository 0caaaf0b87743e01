"""Taking a move back."""

from collections.abc import Iterator

from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import TakenBack


def choices_made(played: AnyRound, seat: int) -> Iterator[AnyRound]:
    """The earlier positions of this round in which that seat had more than one move."""
    earlier = played.rewound(0)
    for move in played.moves:
        if earlier.turn == seat and len(earlier.legal_moves) > 1:
            yield earlier
        earlier = earlier.after(move)


def last_choice(contest: Contest) -> TakenBack:
    """Back to the person's last choice. A forced move would only have to be made again."""
    *_, last = contest.round, *choices_made(contest.round, contest.people[0])
    return TakenBack(len(last.steps))
