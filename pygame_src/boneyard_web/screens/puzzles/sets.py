"""A puzzle to be asked: one that ships, or one that a player's own mistake makes."""

from collections.abc import Mapping
from typing import NamedTuple

from boneyard.core.moves import Move
from boneyard.core.phrases import phrase
from boneyard.core.refusals import SetupError
from boneyard.core.round import AnyRound
from boneyard.records.reader import read_round
from boneyard_web.play.contest import Seat, at_chairs, people_in, slug
from boneyard_web.screens.puzzles.catalogue import Entry, catalogue, scale
from boneyard_web.sharing.codes import read_code
from boneyard_web.storage import solved
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.mistakes import MISTAKES, Mistake, unsolved_of
from boneyard_web.storage.saves import Saves

AT_ONCE = 200  # mistakes that are read


class Puzzle(NamedTuple):
    name: str
    entry: Entry | None  # None for a player's own mistake
    position: AnyRound
    answers: tuple[Move, ...]  # the best, and any that is as good
    best: float  # its chance, or its lead in a game for points
    other: float  # that of the next best, or of the move that the player once made
    wrong: Mapping[Move, float]  # that of each wrong move, where it is known

    @property
    def game(self) -> str:
        return slug(self.position.rules)


def puzzle_of(entry: Entry) -> Puzzle:
    answered = read_code(entry.code)
    position, answer = answered.rewound(-1), answered.moves[-1]
    figures = (int(figure) / scale(position.rules) for figure in entry.figures.split(","))
    wrong = dict(zip(position.legal_moves, figures, strict=True))
    best = wrong.pop(answer)
    return Puzzle(entry.name, entry, position, (answer,), best, max(wrong.values()), wrong)


async def puzzle_named(saves: Saves, name: str) -> Puzzle:
    if entry := catalogue().get(name):
        return puzzle_of(entry)
    if mistake := await saves.store.fetch(MISTAKES, name):
        try:
            return _own(mistake)
        except ValueError as fault:
            saves.store.reject(MISTAKES, mistake, fault)
    raise SetupError(phrase("there is no such puzzle on this device"))


async def unsolved_mistakes(saves: Saves) -> dict[str, list[str]]:
    """By game, the oldest first."""
    listed, games = unsolved_of(saves.roster.find(saves.options.player)), dict[str, list[str]]()
    page = await saves.store.page(MISTAKES, listed, AT_ONCE)
    while True:
        for mistake in page.records:
            games.setdefault(mistake.game, []).append(mistake.name)
        if not page.next:
            return games
        page = await saves.store.page(MISTAKES, listed, AT_ONCE, page.next)


async def seats_for(saves: Saves, puzzle: Puzzle) -> tuple[Seat, ...]:
    """A mistake has the computers that it was made against. Elsewhere they are experts.

    Their chairs go round from the player's, so that a name has the same part as in a match.
    """
    own, players = puzzle.position.turn or 0, puzzle.position.rules.players
    if not puzzle.entry:
        rows = await saves.store.read([ROUNDS.key(puzzle.name.rsplit(":", 2)[0])])
        for finished in saves.store.records(ROUNDS, rows):
            if people_in(finished.seats) == (own,) and len(finished.seats) == players:
                return tuple(Seat(level=seat.level, chair=seat.chair) for seat in finished.seats)
    seats = (Seat(level=None if seat == own else "expert") for seat in range(players))
    return at_chairs(seats, ((seat - own) % players for seat in range(players)))


def due_among(saves: Saves, unsolved: list[str]) -> list[str]:
    """Those that can be solved now."""
    resting = solved.resting_for(saves, saves.options.player)
    return [name for name in unsolved if name not in resting]


async def mistake_after(saves: Saves, puzzle: Puzzle) -> str | None:
    """The next of its game that is due, so that one which was missed comes round again."""
    name = puzzle.name
    order = [*(await unsolved_mistakes(saves)).get(puzzle.game, []), name]
    left = [each for each in due_among(saves, order) if each != name]
    return next(iter([each for each in order[order.index(name) :] if each in left] or left), None)


def is_resting(saves: Saves, puzzle: Puzzle) -> bool:
    return puzzle.name in solved.resting_for(saves, saves.options.player)


def note_solved(saves: Saves, puzzle: Puzzle) -> None:
    if puzzle.entry:
        player = saves.roster.id(saves.options.player)
        solved.add(saves, solved.Solved(player, frozenset([puzzle.name]), {}))
    elif mistake := saves.store.get(MISTAKES, puzzle.name):
        saves.store.put(MISTAKES, mistake._replace(is_solved=True))


def note_missed(saves: Saves, puzzle: Puzzle) -> None:
    player, mistake = saves.options.player, saves.store.get(MISTAKES, puzzle.name)
    if not (mistake.is_solved if mistake else puzzle.name in solved.solved_by(saves, player)):
        player_id, missed = saves.roster.id(player), {puzzle.name: saves.now()}
        solved.add(saves, solved.Solved(player_id, frozenset(), missed))
        # Those that ship tell on the player's level. Mistakes do not, and they have no end.
        solved.forget_stale_misses(saves, player_id, but=catalogue())


def _own(mistake: Mistake) -> Puzzle:
    position = read_round(mistake.record)
    answers = tuple(position.as_listed(position.parse(move)) for move in mistake.answers)
    which = position.rules.is_for_points  # indexes a Worth: chance, or points
    return Puzzle(
        mistake.name, None, position, answers, mistake.best[which], mistake.made[which], {}
    )
