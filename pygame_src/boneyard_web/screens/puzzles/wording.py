"""What is said at a puzzle's table: the question, a wrong move's fault, and the answer."""

from collections.abc import Sequence

from boneyard.coach.faults import faults
from boneyard.coach.hints import reason_for
from boneyard.core.moves import Move
from boneyard.core.phrases import phrase
from boneyard.core.view import AnyView
from boneyard_web.games.figures import amount
from boneyard_web.games.narration import AboutMove
from boneyard_web.play.seat_names import Name
from boneyard_web.screens.puzzles.catalogue import THEMES
from boneyard_web.screens.puzzles.sets import Puzzle
from boneyard_web.screens.table.feedback import ADVICE
from boneyard_web.ui.text import _, sentence
from boneyard_web.ui.widgets import percent

_NOT_THAT = phrase("Not that: {reason}.")
_WRONG = AboutMove(
    *(_NOT_THAT, _NOT_THAT, _NOT_THAT, _NOT_THAT),
    phrase("Not {tile}: {reason}."),
    phrase("Not {tile} {where}: {reason}."),
)
_NO_ONE_FAULT = phrase("it looks worse in the long run")


def question(puzzle: Puzzle) -> str:
    rules = puzzle.position.rules
    # A bare title, such as Draw or Block, would read as an order.
    headings = [_("From your game of {game}.", game=rules.title)]
    if puzzle.entry:
        headings = [_("A game of {game}.", game=rules.title), sentence(THEMES[puzzle.entry.theme])]
    aim = _("Find the best move for the score.")
    if not rules.is_for_points:
        aim = _("Find the move that wins most often.")
    return " ".join([*headings, aim])


def objection(puzzle: Puzzle, move: Move, names: Sequence[Name]) -> str:
    view = _view_of(puzzle)
    found = faults(view, move, puzzle.answers[0], [name.phrase for name in names])
    told = _WRONG.of(move, view, names, reason=next(found, _NO_ONE_FAULT))
    if (worth := puzzle.wrong.get(move)) is None:
        return told
    cost = _("It gives away about {amount}.", amount=amount(view.rules, puzzle.best - worth))
    if not view.rules.is_for_points:
        cost = _("It takes your chance from {best} to {other}.")
    return f"{told} {cost.format(best=percent(puzzle.best), other=percent(worth))}"


def explanation(puzzle: Puzzle, move: Move, names: Sequence[Name]) -> str:
    view = _view_of(puzzle)
    reason = reason_for(view, move, [name.phrase for name in names])
    return f"{ADVICE.of(move, view, names, reason=reason)} {_figures(puzzle)}"


def _figures(puzzle: Puzzle) -> str:
    rules = puzzle.position.rules
    if rules.is_for_points:
        words = _("It is worth about {gap} more than any other move.")
        if not puzzle.entry:
            words = _("It is worth about {gap} more than your move then.")
        return words.format(gap=amount(rules, puzzle.best - puzzle.other))
    words = _("It wins {best} of the time, and the next best {other}.")
    if not puzzle.entry:
        words = _("It wins {best} of the time, and your move then {other}.")
    return words.format(best=percent(puzzle.best), other=percent(puzzle.other))


def _view_of(puzzle: Puzzle) -> AnyView:
    return puzzle.position.view(puzzle.position.turn or 0)
