"""A lesson at the table. The others' moves are set, and the player is shown theirs."""

from boneyard.core.moves import Move
from boneyard.core.phrases import either, excerpt, phrase
from boneyard.core.refusals import SetupError
from boneyard_web.games.commands import Say
from boneyard_web.play.contest import GAMES
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.lessons.scripts import LESSONS
from boneyard_web.screens.table import feedback
from boneyard_web.screens.table.set_piece import SetPiece, Unsaved, against
from boneyard_web.screens.table.state import Hint, OwnParts
from boneyard_web.ui.markup import el
from boneyard_web.ui.options import SPEEDS
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, icon_button


class LessonTable(SetPiece):
    def __init__(self, context: Context, name: str) -> None:
        if name not in LESSONS:
            reason = phrase("there is no lesson {name}: choose {names}")
            raise SetupError(reason.given(name=excerpt(name), names=either(LESSONS)))
        self._name, self._lesson = name, LESSONS[name]
        contest = against("easy", self._lesson.dealt(), 0)
        self._script = Unsaved(context, contest, self._lesson.game)
        super().__init__(context, self._script)

    @property
    def title(self) -> str:
        return _("Lesson: {title}", title=self._lesson.title)

    @property
    def _due(self) -> Move:
        played = self._script.contest.round
        due: Move = played.as_listed(played.parse(self._lesson.moves.split()[len(played.steps)]))
        return due

    def _play(self, move: Move, *, chosen: bool) -> None:
        if self._script.contest.round.as_listed(move) != self._due:
            self._point()
            self.perform(Say(_("That is allowed, but for now make the move above.")))
            return
        super()._play(self._due, chosen=chosen)
        if self.state.game.is_finished:
            self.context.saves.preferences.learn(f"lesson:{self._name}")

    def _start_autoplayer(self, _grace: float = 0) -> None:
        """It never draws for the player, who is to learn that too."""
        game, pace = self.state.game, SPEEDS[self.context.saves.options.speed]
        if not game.is_finished and game.view.turn != game.view.seat:
            self._autoplayer.show(game.view, self._due, pace)

    def _snapshot(self) -> Snapshot:
        return self._dealer.snapshot(auto_draw=False)

    def _point(self) -> None:
        if self.state.game.may_move:
            self.state = self.state._replace(hint=Hint(self._due, ""))
            self.perform(*feedback.pointing_out(self._now(), self._due))

    def _own_parts(self) -> OwnParts:
        game, words = self.state.game, self._lesson.words
        made = sum(step.seat == game.view.seat for step in game.view.steps)
        is_watching = not (game.may_move or game.is_finished)
        step = _("Lesson, {step} of {all}", step=min(made + 1, len(words) - 1), all=len(words) - 1)
        title, back = (
            GAMES[self._lesson.game].title,
            el("a.button", _("Lessons"), href="#lessons"),
        )
        return OwnParts(
            menu=back,
            onward=self._way_on(_("Play {game}", game=title), self._lesson.game),
            buttons=icon_button("hint", _("Show me"), self._point),
            banner=None
            if game.is_finished
            else banner(_("Watch…") if is_watching else say(words[made])),
            label=step,
            summary=el("p.race.moral", say(words[-1])),
            beside_onward=back,
        )
