"""A puzzle: the table takes no move but the answer, and the round can then be played out."""

from enum import Enum, auto

from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard_web.games.commands import Hand, PlaySound, Refuse
from boneyard_web.play.contest import Contest, Seat
from boneyard_web.play.events import Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.seat_names import names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles import wording
from boneyard_web.screens.puzzles.catalogue import GRADES
from boneyard_web.screens.puzzles.progress import Progress
from boneyard_web.screens.puzzles.sets import (
    Puzzle,
    is_resting,
    mistake_after,
    note_missed,
    note_solved,
    puzzle_named,
    seats_for,
)
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, WayBack, way_on
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, Command, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, button, icon_button


class _Phase(Enum):
    ASKING = auto()
    EXPLAINING = auto()
    PLAYING = auto()


async def open_puzzle(context: Context, name: str) -> Table:
    puzzle = await puzzle_named(context.saves, name)
    following = None if puzzle.entry else await mistake_after(context.saves, puzzle)
    seats = await seats_for(context.saves, puzzle)
    return Table(PuzzleTable(context, puzzle, seats, following))


class PuzzleTable(TableKind):
    def __init__(
        self, context: Context, puzzle: Puzzle, seats: tuple[Seat, ...], next_mistake: str | None
    ) -> None:
        self._puzzle, self._phase = puzzle, _Phase.ASKING
        self._is_missed = self._was_resting = is_resting(context.saves, puzzle)
        self._tried: Move | None = None  # the last wrong move, or the answer
        self._praise: Phrase | None = None
        self._next = next_mistake
        self._listing = f"puzzles={puzzle.game}"
        seat = puzzle.position.turn or 0
        self._keeper = Keeper(
            Contest.for_practice(puzzle.position, seat, "expert").with_seats(seats)
        )
        self._keeper.autoplay = Autoplay.NOTHING
        super().__init__(context, self._keeper)
        self.translate()

    @property
    def title(self) -> str:
        return _("Puzzle: {game}", game=self.game.view.rules.title)

    @property
    def situation(self) -> object:
        return self._phase

    def translate(self) -> None:
        puzzle, names = self._puzzle, names_at(self.game.view.rules, self.game.setup.seats)
        if self._tried is None:
            warning = _("You missed it lately, so this try does not count.")
            self._words = wording.question(puzzle) + f" {warning}" * self._was_resting
        elif self._phase is _Phase.ASKING:
            self._words = wording.objection(puzzle, self._tried, names)
        else:
            praise = f"{say(self._praise)} " if self._praise else ""
            self._words = praise + wording.explanation(puzzle, self._tried, names)

    def deal_again(self) -> None:
        self.context.host.go(self._route_on)

    def play(self, move: Move) -> list[Command]:
        puzzle, saves = self._puzzle, self.context.saves
        if self._phase is not _Phase.ASKING:
            self._play_on()
            return super().play(move)
        if (listed := puzzle.position.as_listed(move)) not in puzzle.answers:
            self._miss()
            self._tried = listed
            self.translate()
            return [Hand.PUT_BACK, Refuse(phrase("there is a better move: try again"))]
        self._is_missed |= is_resting(saves, puzzle)  # in another tab
        if not self._is_missed:
            note_solved(saves, puzzle)
        self._praise = phrase("Right, this time.") if self._is_missed else phrase("Solved!")
        self._explain(listed)
        return [PlaySound(sounds.FLOURISH)]

    def _miss(self) -> None:
        self._is_missed = True
        note_missed(self.context.saves, self._puzzle)

    def _give_away(self) -> None:
        self._miss()
        self._explain(self._puzzle.answers[0])

    def _explain(self, answer: Move) -> None:
        self._phase, self._tried = _Phase.EXPLAINING, answer
        if entry := self._puzzle.entry:  # only now is the player's level known
            following = Progress(self.context.saves, entry.game).next(after=entry.name)
            self._next = following.name if following else None
        self.translate()
        self.dealer.take(Moved(answer, is_chosen=True))

    def _play_on(self) -> None:
        self._phase, self._keeper.autoplay = _Phase.PLAYING, Autoplay.ALL
        self.dealer.carry_on()

    @property
    def _route_on(self) -> str:
        return f"puzzle={self._next}" if self._next else self._listing

    def parts(self) -> Parts:
        entry = self._puzzle.entry
        onward = way_on(_("Next puzzle") if self._next else _("All puzzles"), self._route_on)
        show = icon_button("hint", _("Answer"), self._give_away)
        buttons: dict[_Phase, Child] = {_Phase.ASKING: show, _Phase.EXPLAINING: []}
        return Parts(
            menu=el("a.button", _("All puzzles"), href=f"#{self._listing}"),
            onward=onward,
            buttons=buttons.get(self._phase),
            banner=self._banner(onward),
            label=say(GRADES[entry.grade]) if entry else _("Your mistake"),
            has_previews=self._phase is not _Phase.ASKING,
            way_back=WayBack(self._listing, phrase("All puzzles")),
        )

    def _banner(self, onward: Child) -> Child:
        if self._phase is _Phase.PLAYING:
            return None
        if self._phase is _Phase.ASKING or self.game.is_finished:
            return banner(self._words)
        return banner(self._words, button(_("Play it out"), self._play_on), onward)
