"""One game's puzzles: the next at the player's level, and all the rest to choose from."""

from typing import NamedTuple

from boneyard.core.phrases import either, excerpt, phrase
from boneyard.core.refusals import SetupError
from boneyard_web.database.reading import Reading
from boneyard_web.play.contest import GAMES
from boneyard_web.ports import Span
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles.cards import card, next_card
from boneyard_web.screens.puzzles.catalogue import GRADES, THEMES, by_game
from boneyard_web.screens.puzzles.progress import Progress, State, own_game
from boneyard_web.screens.puzzles.sets import due_among, unsolved_mistakes
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.mistakes import MISTAKES, unsolved_of
from boneyard_web.storage.solved import REST_HOURS, SOLVED
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, field, page, select

_AT_A_TIME = 6


class _Mistakes(NamedTuple):
    oldest: list[str]
    in_all: int


class Puzzles(Screen):
    name = "puzzles"

    def __init__(self, context: Context, game: str = "") -> None:
        if game and game not in by_game():
            reason = phrase("there is no game {name}: choose {names}")
            raise SetupError(reason.given(name=excerpt(game), names=either(by_game())))
        super().__init__(context)
        self._game = game or own_game(context.saves)
        self._theme, self._grade, self._shown = "", "", _AT_A_TIME
        self._mistakes = Reading(context.host, _Mistakes([], 0))
        self._due: list[str] = []
        self._progress = Progress(context.saves, self._game)

    @property
    def title(self) -> str:
        return _("Puzzles")

    @property
    def is_busy(self) -> bool:
        return self._mistakes.is_awaited

    @property
    def situation(self) -> object:
        return self._game, self._theme, self._grade, self._shown

    def refresh(self) -> None:
        saves = self.context.saves
        self._mistakes.keep_up(
            (saves.options.player, saves.store.version(MISTAKES, SOLVED)), self._read
        )
        self._due = due_among(saves, self._mistakes.value.oldest)
        self._progress = Progress(saves, self._game)

    async def _read(self) -> _Mistakes:
        saves = self.context.saves
        oldest = await unsolved_mistakes(saves)
        count = await saves.store.count(Span(unsolved_of(saves.roster.find(saves.options.player))))
        return _Mistakes(oldest, max(count, len(oldest)))

    def render(self) -> Child:
        if not self._mistakes.has_come:
            return page(self.title)
        return page(self.title, self._next(), self._own(), self._all())

    def _next(self) -> Node:
        progress, games = self._progress, ((g, say(GAMES[g].title)) for g in by_game())
        done, entry = progress.solved, progress.next()
        note = _resting() if done < progress.in_all else _("You have solved them all.")
        about = _(
            "Each has one move that is clearly best, on what your seat can know. "
            "It is solved when you find that move at the first try. "
            "Otherwise it comes round again after {hours} hours.",
            hours=REST_HOURS,
        )
        return el(
            "section.card.next-puzzle",
            el(
                "div.standing-in",
                select(games, self._game, self._choose_game, aria_label=_("Game")),
                el(
                    "p",
                    el("b", _("Your level: {grade}", grade=GRADES[progress.grade])),
                    " ",
                    el("span", _("{done} of {all} solved", done=done, all=progress.in_all)),
                ),
                el("progress", value=done, max=progress.in_all, aria_hidden="true"),
            ),
            next_card(entry) if entry else el("p", note),
            el("p.muted", about),
        )

    def _own(self) -> Node:
        left, title = self._mistakes.value.in_all, _("Your mistakes")
        note, go = _("Review a game, and its mistakes come back here."), None
        if self._due:
            note = ngettext(
                "{count} from your reviews, until you get it right.",
                "{count} from your reviews, until you get them right.",
                left,
            )
            label = _("Solve: {set}", set=title)
            go = el("a.button", _("Solve"), href=f"#puzzle={self._due[0]}", aria_label=label)
        elif left:
            note = _resting()
        return el(
            "section.card", el("div.way", el("div", el("h2", title), el("p.muted", note)), go)
        )

    def _all(self) -> Node:
        progress = self._progress
        of_theme = [e for e in progress.entries if self._theme in ("", e.theme)]
        chosen = [e for e in of_theme if self._grade in ("", e.grade)]
        # The player's own grade comes first, and what is done comes last.
        chosen.sort(key=lambda e: (progress.state_of(e) is not State.DUE, e.grade < progress.grade))
        themes = [(t, say(THEMES[t])) for t in THEMES if t in {e.theme for e in progress.entries}]
        grades = [(g, say(GRADES[g])) for g in GRADES if g in {e.grade for e in of_theme}]
        any_ = "", _("Any")
        cards = (card(entry, progress.state_of(entry)) for entry in chosen[: self._shown])
        return el(
            "section.card",
            el("h2", _("All puzzles")),
            el(
                "div.sieves",
                field(_("Topic"), select([any_, *themes], self._theme, self._choose_theme)),
                field(_("Difficulty"), select([any_, *grades], self._grade, self._choose_grade)),
            ),
            el("ul.puzzles", cards),
            button(_("Show more"), self._show_more) if chosen[self._shown :] else None,
        )

    def _choose_game(self, game: str) -> None:
        self._game = game
        self._choose_theme("")
        self.context.rename(f"puzzles={game}")

    def _choose_theme(self, theme: str) -> None:
        self._theme = theme
        grades = {entry.grade for entry in by_game()[self._game] if theme in ("", entry.theme)}
        self._choose_grade(self._grade if self._grade in grades else "")

    def _choose_grade(self, grade: str) -> None:
        self._grade, self._shown = grade, _AT_A_TIME

    def _show_more(self) -> None:
        self._shown += 2 * _AT_A_TIME


def _resting() -> str:
    return _("What you missed comes round again within {hours} hours.", hours=REST_HOURS)
