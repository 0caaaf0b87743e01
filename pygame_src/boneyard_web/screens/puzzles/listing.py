"""One game's puzzles: the next at the player's level, and all the rest to choose from."""

from functools import partial

from boneyard.core.phrases import either, excerpt, listed, phrase
from boneyard.core.refusals import SetupError
from boneyard_web.database.reading import Reading
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles.cards import card, next_card
from boneyard_web.screens.puzzles.catalogue import GRADES, THEMES, by_game, catalogue
from boneyard_web.screens.puzzles.progress import Progress, State, own_game
from boneyard_web.screens.puzzles.sets import due_among, unsolved_mistakes
from boneyard_web.screens.puzzles_view import AT_A_TIME, View
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.mistakes import MISTAKES
from boneyard_web.storage.solved import REST_HOURS
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, field, page, select


async def open_puzzles(context: Context, game: str) -> "Puzzles":
    """On the way back from a puzzle, the list is as it was left."""
    if game and game not in by_game():
        reason = phrase("there is no game {name}: choose {names}")
        raise SetupError(reason.given(name=excerpt(game), names=either(by_game())))
    left, is_back = context.place_in_puzzles, (context.came_from or "").startswith("puzzle=")
    if is_back and left and game in ("", left.game):
        return Puzzles(context, left)
    return Puzzles(context, View(game or await own_game(context.saves)))


class Puzzles(Screen):
    name = "puzzles"

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context)
        self._view = view
        self._mistakes = Reading(context.host, dict[str, list[str]]())
        self._due: list[str] = []
        self._progress = Progress(context.saves, view.game)

    @property
    def title(self) -> str:
        return _("Puzzles")

    @property
    def is_busy(self) -> bool:
        return self._mistakes.is_awaited

    @property
    def situation(self) -> object:
        return self._view.game, self._view.theme, self._view.grade, self._view.shown

    def refresh(self) -> None:
        saves, view = self.context.saves, self._view
        basis = saves.options.player, saves.store.version(MISTAKES)
        self._mistakes.keep_up(basis, partial(unsolved_mistakes, saves))
        self._due = due_among(saves, self._mistakes.value.get(view.game, []))
        self._progress = Progress(saves, view.game)
        if not view.order:
            self._view = view._replace(order=self._in_order())
        if view.opened and self._mistakes.has_come:
            self._view = self._view._replace(opened="")
            self.context.host.focus(f'[data-puzzle="{view.opened}"] > a')
            self.context.host.reveal(f'[data-puzzle="{view.opened}"]')

    def leave(self) -> None:
        name, view = (self.context.route or "").removeprefix("puzzle="), self._view
        # The next puzzle is at the top too, which is where an untouched list was left.
        is_untouched = view._replace(order=()) == View(view.game)
        is_from_top = is_untouched and catalogue().get(name) == self._progress.next()
        is_card = name in view.order and not is_from_top
        self.context.place_in_puzzles = view._replace(opened=name) if is_card else View(view.game)

    def _in_order(self) -> tuple[str, ...]:
        """The player's own grade comes first, and what is done comes last."""
        progress = self._progress
        entries = sorted(
            progress.entries,
            key=lambda e: (progress.state_of(e) is not State.DUE, e.grade < progress.grade),
        )
        return tuple(entry.name for entry in entries)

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
                select(games, self._view.game, self._choose_game, aria_label=_("Game")),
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
        mistakes, title = self._mistakes.value, _("Your mistakes")
        left = len(mistakes.get(self._view.game, []))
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
        elif others := [rules.title for game, rules in GAMES.items() if game in mistakes]:
            note = _("None in this game. You have some in {games}.", games=listed(others))
        return el(
            "section.card", el("div.way", el("div", el("h2", title), el("p.muted", note)), go)
        )

    def _all(self) -> Node:
        progress, view = self._progress, self._view
        entries = (catalogue()[name] for name in view.order)
        of_theme = [e for e in entries if view.theme in ("", e.theme)]
        chosen = [e for e in of_theme if view.grade in ("", e.grade)]
        themes = [(t, say(THEMES[t])) for t in THEMES if t in {e.theme for e in progress.entries}]
        grades = [(g, say(GRADES[g])) for g in GRADES if g in {e.grade for e in of_theme}]
        any_ = "", _("Any")
        cards = (card(entry, progress.state_of(entry)) for entry in chosen[: view.shown])
        return el(
            "section.card",
            el("h2", _("All puzzles")),
            el(
                "div.sieves",
                field(_("Topic"), select([any_, *themes], view.theme, self._choose_theme)),
                field(_("Difficulty"), select([any_, *grades], view.grade, self._choose_grade)),
            ),
            el("ul.puzzles", cards),
            button(_("Show more"), self._show_more) if chosen[view.shown :] else None,
        )

    def _choose_game(self, game: str) -> None:
        self._view = View(game)
        self.context.rename(f"puzzles={game}")

    def _choose_theme(self, theme: str) -> None:
        view = self._view = self._view._replace(theme=theme)
        grades = {entry.grade for entry in by_game()[view.game] if theme in ("", entry.theme)}
        self._choose_grade(view.grade if view.grade in grades else "")

    def _choose_grade(self, grade: str) -> None:
        self._view = self._view._replace(grade=grade, shown=AT_A_TIME)

    def _show_more(self) -> None:
        self._view = self._view._replace(shown=self._view.shown + 2 * AT_A_TIME)


def _resting() -> str:
    return _("What you missed comes round again within {hours} hours.", hours=REST_HOURS)
