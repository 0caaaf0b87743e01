"""The lessons on offer."""

from boneyard_web.screens.lessons.scripts import LESSONS, Lesson
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import page


class Lessons(Screen):
    name = "lessons"

    @property
    def title(self) -> str:
        return _("Lessons")

    def render(self) -> Child:
        offers = (self._offer(name, lesson) for name, lesson in LESSONS.items())
        about = el(
            "p", _("Each is one short hand, with every move shown. None takes over a minute.")
        )
        return page(self.title, about, el("section.card", offers))

    def _offer(self, name: str, lesson: Lesson) -> Node:
        is_done = f"lesson:{name}" in self.context.saves.options.learned
        verb, title = _("Again") if is_done else _("Begin"), say(lesson.title)
        label = _("{action}: {what}", action=verb, what=title)
        go = el(
            "a.button" if is_done else "a.button.primary",
            verb,
            href=f"#lesson={name}",
            aria_label=label,
        )
        return el("div.way", el("div", el("h2", title), el("p.muted", say(lesson.games))), go)
