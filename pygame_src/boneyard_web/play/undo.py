"""Taking a move back."""

from collections.abc import Iterator
from dataclasses import replace

from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Contest


def choices_made(played: AnyRound, seat: int) -> Iterator[AnyRound]:
    """The earlier positions of this round in which that seat had more than one move."""
    earlier = played.rewound(0)
    for move in played.moves:
        if earlier.turn == seat and len(earlier.legal_moves) > 1:
            yield earlier
        earlier = earlier.after(move)


def undone(contest: Contest) -> Contest:
    """Back to the person's last choice. A forced move would only have to be made again."""
    *_, last = contest.round, *choices_made(contest.round, contest.people[0])
    return replace(contest.helped(), match=contest.match.at(last))
