"""A puzzle: the table takes no move but the answer, and the round can then be played out."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from boneyard.coach.hints import reason_for
from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.view import AnyView
from boneyard_web.games.commands import Hand, Refuse
from boneyard_web.games.figures import amount
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles.sets import (
    GRADES,
    OWN,
    Puzzle,
    is_resting,
    note_missed,
    note_solved,
    route_after,
)
from boneyard_web.screens.table.feedback import ADVICE
from boneyard_web.screens.table.set_piece import SetPiece, Unsaved, against
from boneyard_web.screens.table.state import OwnParts
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, button, icon_button, percent


class _Phase(Enum):
    ASKING = auto()
    EXPLAINING = auto()
    PLAYING = auto()


class PuzzleTable(SetPiece):
    def __init__(self, context: Context, puzzle: Puzzle) -> None:
        self._puzzle, self._phase = puzzle, _Phase.ASKING
        self._is_missed = self._was_resting = is_resting(context.saves, puzzle)
        self._explain: Callable[[], str] = str
        self._words = ""
        contest = against("expert", puzzle.position, puzzle.position.turn or 0)
        self._next = route_after(context.saves, puzzle)
        super().__init__(context, Unsaved(context, contest, self._next))

    @property
    def title(self) -> str:
        return _("Puzzle: {game}", game=self.state.view.rules.title)

    @property
    def situation(self) -> object:
        return super().situation, self._phase

    def translate(self) -> None:
        super().translate()
        self._words = self._explain()

    def _play(self, move: Move, *, chosen: bool) -> None:
        puzzle = self._puzzle
        if self._phase is not _Phase.ASKING:
            self._phase = _Phase.PLAYING
            super()._play(move, chosen=chosen)
        elif (listed := puzzle.position.as_listed(move)) in puzzle.answers:
            self._is_missed |= is_resting(self.context.saves, puzzle)  # in another tab
            if not self._is_missed:
                note_solved(self.context.saves, puzzle)
            praise = phrase("Right, this time.") if self._is_missed else phrase("Solved!")
            self._answer(listed, praise)
            self.context.sound(sounds.FLOURISH)
        else:
            self._miss()
            self.perform(Hand.PUT_BACK, Refuse(phrase("there is a better move: try again")))

    def _start_autoplayer(self, grace: float = 0) -> None:
        if self._phase is _Phase.PLAYING:
            super()._start_autoplayer(grace)

    def _miss(self) -> None:
        self._is_missed = True
        note_missed(self.context.saves, self._puzzle)

    def _give_away(self) -> None:
        self._miss()
        self._answer(self._puzzle.answers[0])

    def _answer(self, move: Move, praise: Phrase | None = None) -> None:
        self._explain = partial(self._explanation, self.state.view, move, praise)
        self._phase, self._words = _Phase.EXPLAINING, self._explain()
        super()._play(move, chosen=True)

    def _explanation(self, view: AnyView, move: Move, praise: Phrase | None) -> str:
        names = self.state.names
        reason = reason_for(view, move, [name.phrase for name in names])
        told = praise and say(praise), ADVICE.of(move, view, names, reason=reason), self._figures()
        return " ".join(filter(None, told))

    def _figures(self) -> str:
        puzzle, rules = self._puzzle, self._puzzle.position.rules
        if rules.is_for_points:
            words = _("It is worth about {gap} more than any other move.")
            if puzzle.grade == OWN:
                words = _("It is worth about {gap} more than your move then.")
            return words.format(gap=amount(rules, puzzle.best - puzzle.other))
        words = _("It wins {best} of the time, and the next best {other}.")
        if puzzle.grade == OWN:
            words = _("It wins {best} of the time, and your move then {other}.")
        return words.format(best=percent(puzzle.best), other=percent(puzzle.other))

    def _play_on(self) -> None:
        self._phase = _Phase.PLAYING
        self._start_autoplayer()

    def _own_parts(self) -> OwnParts:
        grade, is_last = self._puzzle.grade, self._next == "puzzles"
        onward = self._way_on(_("All puzzles") if is_last else _("Next puzzle"), self._next)
        show = icon_button("hint", _("Answer"), self._give_away)
        buttons: dict[_Phase, Child] = {_Phase.ASKING: show, _Phase.EXPLAINING: []}
        return OwnParts(
            menu=el("a.button", _("All puzzles"), href="#puzzles"),
            onward=onward,
            buttons=buttons.get(self._phase),
            banner=self._banner(onward),
            label=_("Your mistake") if grade == OWN else say(GRADES[grade]),
        )

    def _banner(self, onward: Child) -> Child:
        rules = self._puzzle.position.rules
        if self._phase is _Phase.ASKING:
            aim = _("A game of {game}. Find the best move for the score.")
            if not rules.is_for_points:
                aim = _("A game of {game}. Find the move that wins most often.")
            warning = _("You missed it lately, so this try does not count.")
            return banner(aim.format(game=say(rules.title)) + f" {warning}" * self._was_resting)
        if self._phase is _Phase.PLAYING:
            return None
        is_over = self.state.game.is_finished
        return banner(
            self._words, None if is_over else [button(_("Play it out"), self._play_on), onward]
        )
