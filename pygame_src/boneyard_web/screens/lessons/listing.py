"""The lessons on offer: the rules of each game, and then strategy."""

from collections.abc import Iterable
from itertools import groupby

from boneyard.core.phrases import Phrase, either, excerpt, listed, phrase
from boneyard.core.refusals import SetupError
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.lessons.scripts import LESSONS
from boneyard_web.screens.lessons.strategy.courses import COURSES, STOPS, left_in, stops_of
from boneyard_web.screens.lessons.strategy.table import DrillTable
from boneyard_web.screens.lessons.table import LessonTable
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.screen import Table
from boneyard_web.storage.history import CAREERS
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon, page


def open_lesson(context: Context, name: str) -> Table:
    if name not in LESSONS and name not in STOPS:
        reason = phrase("there is no lesson {name}: choose {names}")
        raise SetupError(reason.given(name=excerpt(name), names=either([*LESSONS, *COURSES])))
    return Table(DrillTable(context, name) if name in STOPS else LessonTable(context, name))


class Lessons(Screen):
    name = "lessons"

    @property
    def title(self) -> str:
        return _("Lessons")

    def render(self) -> Child:
        families = groupby(LESSONS, key=lambda name: LESSONS[name].title)
        rules = _group(
            _("Rules"),
            _("Each is one short hand, with every move shown. None takes over a minute."),
            (self._family(title, names) for title, names in families),
        )
        strategy = _group(
            _("Strategy"),
            _("You make the choice, first with guidance and then alone, and see it played out."),
            map(self._course, COURSES),
        )
        saves = self.context.saves
        has_played = saves.store.summary(CAREERS, saves.roster.find(saves.options.player)).games
        return page(self.title, [strategy, rules] if has_played else [rules, strategy])

    def _is_done(self, name: str) -> bool:
        return f"lesson:{name}" in self.context.saves.options.learned

    def _family(self, title: Phrase, names: Iterable[str]) -> Node:
        links = el("div.chips", [*map(self._link, names)])
        return el("div.way", el("div", el("h3", say(title)), links))

    def _link(self, name: str) -> Node:
        is_done, game = self._is_done(name), say(GAMES[LESSONS[name].game].title)
        label = _("{action}: {what}", action=_("Again") if is_done else _("Begin"), what=game)
        tick = icon("check") if is_done else None
        return el("a.button", tick, game, href=f"#lesson={name}", aria_label=label)

    def _course(self, name: str) -> Node:
        stops, title = stops_of(name), say(COURSES[name].title)
        left = left_in(name, self.context.saves.options.learned)
        action = _("Begin") if len(left) == len(stops) else _("Go on") if left else _("Again")
        games = listed(dict.fromkeys(GAMES[stop.drill.game].title for stop in stops.values()))
        done = len(stops) - len(left)
        note = _("{games}: {done} of {all} done", games=games, done=done, all=len(stops))
        go = el(
            "a.button",
            None if left else icon("check"),
            action,
            href=f"#lesson={next(iter(left), name)}",
            aria_label=_("{action}: {what}", action=action, what=title),
        )
        return el("div.way.course", el("div", el("h3", title), el("p.muted", note)), go)


def _group(title: str, about: str, offers: Child) -> Node:
    return el("section.card", el("div", el("h2", title), el("p.muted", about)), offers)
