"""A puzzle: the table takes no move but the answer, and the round can then be played out."""

from enum import Enum, auto

from boneyard.coach.hints import reason_for
from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard_web.games.commands import Hand, PlaySound, Refuse
from boneyard_web.games.figures import amount
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.seat_names import names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles.sets import (
    GRADES,
    OWN,
    Puzzle,
    is_resting,
    note_missed,
    note_solved,
    puzzle_named,
    route_after,
)
from boneyard_web.screens.table.feedback import ADVICE
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, way_on
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, Command, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, button, icon_button, percent


class _Phase(Enum):
    ASKING = auto()
    EXPLAINING = auto()
    PLAYING = auto()


async def open_puzzle(context: Context, name: str) -> Table:
    puzzle = await puzzle_named(context.saves, name)
    return Table(PuzzleTable(context, puzzle, await route_after(context.saves, puzzle)))


class PuzzleTable(TableKind):
    def __init__(self, context: Context, puzzle: Puzzle, next_route: str) -> None:
        self._puzzle, self._phase, self._seat = puzzle, _Phase.ASKING, puzzle.position.turn or 0
        self._is_missed = self._was_resting = is_resting(context.saves, puzzle)
        self._answer: tuple[Move, Phrase | None] | None = None  # and the praise for finding it
        self._words = ""
        self._next = next_route
        self._keeper = Keeper(Contest.for_practice(puzzle.position, self._seat, "expert"))
        self._keeper.autoplay = Autoplay.NOTHING
        super().__init__(context, self._keeper)

    @property
    def title(self) -> str:
        return _("Puzzle: {game}", game=self.game.view.rules.title)

    @property
    def situation(self) -> object:
        return self._phase

    def translate(self) -> None:
        self._words = self._explanation(*self._answer) if self._answer else ""

    def deal_again(self) -> None:
        self.context.host.go(self._next)

    def play(self, move: Move) -> list[Command]:
        puzzle, saves = self._puzzle, self.context.saves
        if self._phase is not _Phase.ASKING:
            self._play_on()
            return super().play(move)
        if (listed := puzzle.position.as_listed(move)) not in puzzle.answers:
            self._miss()
            return [Hand.PUT_BACK, Refuse(phrase("there is a better move: try again"))]
        self._is_missed |= is_resting(saves, puzzle)  # in another tab
        if not self._is_missed:
            note_solved(saves, puzzle)
        self._explain(listed, phrase("Right, this time.") if self._is_missed else phrase("Solved!"))
        return [PlaySound(sounds.FLOURISH)]

    def _miss(self) -> None:
        self._is_missed = True
        note_missed(self.context.saves, self._puzzle)

    def _give_away(self) -> None:
        self._miss()
        self._explain(self._puzzle.answers[0], None)

    def _explain(self, move: Move, praise: Phrase | None) -> None:
        self._phase, self._answer = _Phase.EXPLAINING, (move, praise)
        self.translate()
        self.dealer.take(Moved(move, is_chosen=True))

    def _explanation(self, move: Move, praise: Phrase | None) -> str:
        view = self._puzzle.position.view(self._seat)
        names = names_at(view.rules, self.game.setup.seats)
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
        self._phase, self._keeper.autoplay = _Phase.PLAYING, Autoplay.ALL
        self.dealer.carry_on()

    def parts(self) -> Parts:
        grade, is_last = self._puzzle.grade, self._next == "puzzles"
        onward = way_on(_("All puzzles") if is_last else _("Next puzzle"), self._next)
        show = icon_button("hint", _("Answer"), self._give_away)
        buttons: dict[_Phase, Child] = {_Phase.ASKING: show, _Phase.EXPLAINING: []}
        return Parts(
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
        is_over = self.game.is_finished
        return banner(
            self._words, None if is_over else [button(_("Play it out"), self._play_on), onward]
        )
