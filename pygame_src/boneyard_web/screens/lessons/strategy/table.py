"""A position of a lesson in strategy. Any choice is explained, and can be played out."""

from collections.abc import Iterable

from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard_web.games.commands import PlaySound
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.seat_names import names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.lessons.strategy.claims import OF_THE_SEQUEL, ON_YOUR_OWN
from boneyard_web.screens.lessons.strategy.courses import COURSES, STOPS, left_in, stops_of
from boneyard_web.screens.table.commands import Point
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, WayBack, way_on
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Child, Command, el
from boneyard_web.ui.text import _, say, sentence
from boneyard_web.ui.widgets import banner, button, icon_button, unbroken


class DrillTable(TableKind):
    def __init__(self, context: Context, name: str) -> None:
        self._name, self._stop = name, STOPS[name]
        self._drill, self._position = self._stop.drill, self._stop.drill.position()
        self._is_guided = self._stop.is_guided
        self._chosen: str | None = None
        self._is_played_out = False
        self._keeper = Keeper(Contest.for_practice(self._position, 0, "expert"))
        self._keeper.autoplay = Autoplay.NOTHING
        super().__init__(context, self._keeper)

    @property
    def title(self) -> str:
        return _("Lesson: {title}", title=self._stop.course.title)

    @property
    def situation(self) -> object:
        return self._chosen, self._is_guided, self._is_played_out, self.dealer.is_up_to_date

    def play(self, move: Move) -> list[Command]:
        """The board then waits, so that the verdict can be checked against it."""
        self._chosen = str(self._position.as_listed(move))
        self.dealer.take(Moved(move, is_chosen=True))
        if not self._is_right:
            return []
        self.context.saves.preferences.learn(f"lesson:{self._name}")
        return [PlaySound(sounds.BELL if self._rest_of_course else sounds.FLOURISH)]

    def _play_out(self) -> None:
        keeper, sequel = self._keeper, self._sequel
        self._is_played_out, keeper.autoplay = True, Autoplay.SCRIPTED
        for written in sequel:
            keeper.add(Moved(keeper.contest.round.parse(written)))
        self.dealer.hear()

    def deal_again(self) -> None:
        if self._is_right:
            self.context.host.go(self._way_on[1])
            return
        self._chosen, self._is_guided, self._keeper.autoplay = None, True, Autoplay.NOTHING
        self._is_played_out = False
        self.dealer.begin(Contest.for_practice(self._position, 0, "expert"))

    def parts(self) -> Parts:
        stop, back = self._stop, el("a.button", _("Lessons"), href="#lessons")
        onward = button(_("Try again"), self.deal_again, style="primary", data_rest=True)
        if self._is_right:
            onward = way_on(*self._way_on)
        play_out = icon_button("next", _("Play it out"), self._play_out) if self._sequel else []
        beside = el("div.after-verdict", onward) if self._chosen else None
        stops = len(stop.course.guided) + len(stop.course.alone)
        return Parts(
            menu=back,
            onward=onward,
            buttons=self._help() if self._chosen is None else play_out,
            banner=None if self.game.is_finished else banner(self._words, beside),
            label=_("Lesson, {step} of {all}", step=stop.number, all=stops),
            summary=el("p.race.moral", unbroken(self._words)),
            beside_onward=back,
            is_brief=True,  # the hands stay hidden, for another try
            has_previews=False,
            way_back=WayBack("lessons", phrase("Lessons")),
        )

    @property
    def _is_right(self) -> bool:
        return self._chosen == self._drill.answer

    @property
    def _sequel(self) -> list[str]:
        """The moves that have yet to be played out."""
        if self._chosen is None or self._is_played_out:
            return []
        return self._drill.choices[self._chosen].sequel.split()

    @property
    def _rest_of_course(self) -> list[str]:
        """The later positions, and then any earlier one that is not done."""
        name, learned = self._stop.course_name, self.context.saves.options.learned
        return [*stops_of(name)][self._stop.number :] or left_in(name, learned)

    @property
    def _way_on(self) -> tuple[str, str]:
        """Its label and its route."""
        if rest := self._rest_of_course:
            return _("Next"), f"lesson={rest[0]}"
        names, learned = list(COURSES), self.context.saves.options.learned
        here = names.index(self._stop.course_name)
        for name in names[here:] + names[:here]:
            if left := left_in(name, learned):
                return _("Next lesson"), f"lesson={left[0]}"
        return _("Puzzles"), f"puzzles={self._drill.game}"

    @property
    def _words(self) -> str:
        if self._chosen is None:
            told = self._told(self._drill.guidance if self._is_guided else [ON_YOUR_OWN])
            return f"{sentence(self._stop.course.title)} {told}"
        mark, verdict = _("Not the best."), self._drill.choices[self._chosen].verdict
        if self._is_right:
            mark = _("Right!") if self._rest_of_course else _("Right, and the lesson is done!")
        if self._is_played_out:
            verdict = tuple(claim for claim in verdict if claim.code in OF_THE_SEQUEL)
        return f"{mark} {self._told(verdict)}".rstrip()

    def _told(self, claims: Iterable[Phrase]) -> str:
        following = names_at(self._position.rules, self.game.setup.seats)[1]
        return " ".join(say(claim.given(**following.arguments)) for claim in claims)

    def _help(self) -> Child:
        if not self._is_guided:
            return icon_button("hint", _("Hint"), self._guide)
        answer = self._position.as_listed(self._position.parse(self._drill.answer))
        return icon_button("hint", _("Show me"), Point(answer))

    def _guide(self) -> None:
        self._is_guided = True
