"""A lesson at the table. The others' moves are set, and the player is shown theirs."""

from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase
from boneyard_web.games.commands import Say
from boneyard_web.play.contest import GAMES, Contest
from boneyard_web.play.dealer import Change
from boneyard_web.play.events import Event, Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.seat_names import names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.lessons.scripts import LESSONS, Lesson
from boneyard_web.screens.table.commands import Point
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, way_on
from boneyard_web.ui.markup import Command, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, icon_button


class _Script(Keeper):
    autoplay = Autoplay.NOTHING  # the player is to learn to draw too

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(Contest.for_practice(lesson.dealt(), 0, "medium"))
        self._moves = lesson.moves.split()

    @property
    def due(self) -> Move:
        played = self.contest.round
        due: Move = played.as_listed(played.parse(self._moves[len(played.steps)]))
        return due

    def add(self, event: Event) -> bool:
        super().add(event)
        self.play_the_others()
        return True

    def play_the_others(self) -> None:
        while self.contest.round.turn not in (0, None):
            super().add(Moved(self.due))


class LessonTable(TableKind):
    def __init__(self, context: Context, name: str) -> None:
        self._name, self._lesson, self._script = name, LESSONS[name], _Script(LESSONS[name])
        super().__init__(context, self._script)
        self._script.play_the_others()

    @property
    def title(self) -> str:
        return _("Lesson: {title}", title=self._lesson.title)

    def play(self, move: Move) -> list[Command]:
        if self._script.contest.round.as_listed(move) == (due := self._script.due):
            return super().play(due)
        return [Point(due), Say(_("That is allowed, but for now make the move above."))]

    def deal_again(self) -> None:
        self.context.host.go(self._lesson.game)

    def changed(self, _change: Change) -> None:
        if self.game.is_finished:
            self.context.saves.preferences.learn(f"lesson:{self._name}")

    def parts(self) -> Parts:
        game, words = self.game, self._lesson.words
        made = sum(step.seat == game.view.seat for step in game.view.steps)
        is_watching = not (game.may_move or game.is_finished)
        step = _("Lesson, {step} of {all}", step=min(made + 1, len(words) - 1), all=len(words) - 1)
        title, back = GAMES[self._lesson.game].title, el("a.button", _("Lessons"), href="#lessons")
        point = Point(self._script.due) if game.may_move else Say("")
        return Parts(
            menu=back,
            onward=way_on(_("Play {game}", game=title), self._lesson.game),
            buttons=icon_button("hint", _("Show me"), point),
            banner=None
            if game.is_finished
            else banner(_("Watch…") if is_watching else self._told(words[made])),
            label=step,
            summary=el("p.race.moral", self._told(words[-1])),
            beside_onward=back,
        )

    def _told(self, words: Phrase) -> str:
        names = names_at(self.game.view.rules, self.game.setup.seats)
        return say(words.given(**names[1].arguments, partner=names[len(names) // 2].label))
