"""Before a match: the last choices, and Play."""

from collections.abc import Callable

from boneyard.core.rules import AnyRules
from boneyard_web.games.kinds import look_of
from boneyard_web.play.contest import Setup, slug
from boneyard_web.screens.context import Context
from boneyard_web.screens.first_name import FirstName
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.setup.form import SetupForm
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say, with_markup
from boneyard_web.ui.widgets import home_link


class NewMatch(Screen):
    name = "newmatch"

    def __init__(
        self,
        context: Context,
        rules: AnyRules,
        setup: Setup,
        first_name: FirstName,
        *,
        start: Callable[[Setup], None],
        invite: Callable[[Setup], None],
        note: Callable[[Setup], str],
    ) -> None:
        """`note` says what Play would do, where that is more than to deal."""
        super().__init__(context)
        self._rules, self._invite, self._note = rules, invite, note
        self._form = SetupForm(context, rules, setup, start, first_name)

    @property
    def title(self) -> str:
        return say(self._rules.title)

    def _offer(self) -> Child:
        """A link to the lesson, until the player has taken it or laid a tile of this kind."""
        look, learned = look_of(self._rules), self.context.saves.options.learned
        lesson = look.lesson(self._rules)
        if learned & {look.name, f"lesson:{lesson}"}:
            return None
        link = el("a", _("Take a short lesson"), href=f"#lesson={lesson}")
        return with_markup(_("New to this game? {link}"), link=link)

    def render(self) -> Node:
        heading = el("h1", self.title, tabindex=-1, data_rest=True)
        how = el("a.button.quiet", _("How to play"), href=f"#rules-{slug(self._rules)}")
        return el(
            "main.page.new-match",
            el("header", home_link(), heading, how),
            el("p", self._offer() or say(self._rules.summary)),
            self._form.render(_("Play"), self._note, self._invite),
            key=self.title,
        )
