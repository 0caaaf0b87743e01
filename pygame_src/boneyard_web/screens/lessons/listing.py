"""The lessons on offer."""

from collections.abc import Iterable
from itertools import groupby

from boneyard.core.phrases import Phrase
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.lessons.scripts import LESSONS
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon, page


class Lessons(Screen):
    name = "lessons"

    @property
    def title(self) -> str:
        return _("Lessons")

    def render(self) -> Child:
        families = groupby(LESSONS, key=lambda name: LESSONS[name].title)
        offers = [self._family(title, names) for title, names in families]
        about = el(
            "p", _("Each is one short hand, with every move shown. None takes over a minute.")
        )
        return page(self.title, about, el("section.card", offers))

    def _family(self, title: Phrase, names: Iterable[str]) -> Node:
        links = el("div.chips", [*map(self._link, names)])
        return el("div.way", el("div", el("h2", say(title)), links))

    def _link(self, name: str) -> Node:
        is_done = f"lesson:{name}" in self.context.saves.options.learned
        game = say(GAMES[LESSONS[name].game].title)
        label = _("{action}: {what}", action=_("Again") if is_done else _("Begin"), what=game)
        tick = icon("check") if is_done else None
        return el("a.button", tick, game, href=f"#lesson={name}", aria_label=label)
