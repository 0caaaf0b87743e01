"""Where a player asks for a game with anyone, and waits for one."""

from functools import partial

from boneyard.core.phrases import either, excerpt, phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.play.contest import GAMES
from boneyard_web.play.terms import length_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.strangers.calls import TARGETS
from boneyard_web.strangers.habits import change_habits, habits
from boneyard_web.strangers.lookout import ENDINGS, ROUTE
from boneyard_web.strangers.search import Search
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, home_link, switch


def open_anyone(context: Context, games: str, *, again: bool) -> Screen:
    """Going back asks for nothing. Raises RefusalError."""
    if not context.host.has_strangers:
        raise RefusalError(phrase("this site does not offer games with strangers"))
    wanted = [*filter(None, games.split(","))]
    for game in wanted:
        if game not in TARGETS:
            reason = phrase("there is no game {name}: choose {names}")
            raise RefusalError(reason.given(name=excerpt(game), names=either(TARGETS)))
    screen = Anyone(context)
    if wanted and not (again and context.came_from is not None):
        change_habits(context.saves.store, games=tuple(each for each in TARGETS if each in wanted))
        screen.find()
    return screen


class Anyone(Screen):
    name = "anyone"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lookout, self._games = context.lookout, tuple[str, ...]()
        self._lookout.is_shown = True
        self._has_waited = False

    @property
    def title(self) -> str:
        return _("Play anyone")

    @property
    def situation(self) -> object:
        return self._search.is_waiting, bool(self._search.game_in_hand)

    def leave(self) -> None:
        self._lookout.is_shown = False

    def find(self) -> None:
        if habits(self.context.saves.store).games:
            self._lookout.begin()
        else:
            self.context.dialogs.notify(_("Choose at least one game."))

    def refresh(self) -> None:
        """So that a reload goes on waiting, and starts no wait that has been stopped."""
        context, is_waiting = self.context, self._search.is_waiting
        self._lookout.is_shown = True  # the last screen may have been this one too
        self._games = habits(context.saves.store).games
        self._has_waited |= is_waiting
        route = f"{ROUTE}={','.join(self._games)}" if is_waiting else ROUTE
        # With a game in hand, the address may be on its way to the table's.
        is_here = (context.route or "").startswith(ROUTE) and not self._search.game_in_hand
        if self._has_waited and is_here and route != context.route:
            context.rename(route)

    def render(self) -> Node:
        search, counts = self._search, self._search.counts
        games = (self._game(game, counts[game]) for game in TARGETS)
        choice = el("div.queues", games, role="group", aria_label=_("Games to wait for"))
        column = el("div.column", el("section.card", self._status(), choice), _terms())
        return el(
            "main.page.anyone",
            el("header", home_link(), el("h1", self.title, tabindex=-1, data_rest=True)),
            el("div.scroll", column, tabindex=0),
            el("div.buttons.foot", self._buttons()),
            data_waiting_for=len(self._games) if search.is_waiting else None,
        )

    @property
    def _search(self) -> Search:
        return self._lookout.search

    def _status(self) -> Node:
        search, heading, words = self._search, *self._words()
        minutes, seconds = divmod(int(search.waited // 1_000), 60)
        timer = (
            el("b.waited", f"{minutes}:{seconds:02}", role="timer") if search.is_waiting else None
        )
        return el("header", el("div", el("h2", heading), el("p", words), role="status"), timer)

    def _words(self) -> tuple[str, str]:
        search = self._search
        if search.game_in_hand:
            return _("Your game is under way"), _("Finish it, and then look for another.")
        if not search.is_waiting:
            usual = _("Wait for several games, and you will be paired sooner.")
            return _("A game for two, with a person"), say(
                ENDINGS[search.ending]
            ) if search.ending else usual
        if search.meeting:
            return _("A player is here"), _("Setting the table…")
        if search.hall.has_no_relay:
            return _("No relay can be reached"), _("Boneyard keeps trying while you wait.")
        if not search.hall.is_ready:
            return _("Connecting…"), ""
        if any(search.counts[game] for game in self._games):
            return _("Waiting for a player"), _("Asking someone who is waiting…")
        if search.counts:
            return _("Waiting for a player"), _("Someone is waiting for another game.")
        return _("Waiting for a player"), _(
            "Nobody else is waiting right now. Meanwhile, you can play the computer."
        )

    def _game(self, game: str, others: int) -> Node:
        rules, target, search = GAMES[game], TARGETS[game], self._search
        notes = [length_in_words(rules, target) if target else _("One round")]
        if search.is_waiting and search.hall.is_ready:
            notes.append(ngettext("{count} other waiting", "{count} others waiting", others))
        chosen = (each for each in TARGETS if (each in self._games) != (each == game))
        toggle = partial(search.choose, tuple(chosen))
        return switch(say(rules.title), " · ".join(notes), game in self._games, toggle)

    def _buttons(self) -> Child:
        search = self._search
        if opened := search.game_in_hand:
            return el("a.button.primary", _("Back to your game"), href=f"#{opened.route}")
        if not search.is_waiting:
            return button(_("Find a player"), self.find, style="primary")
        meanwhile = f"#{next(iter(self._games), next(iter(TARGETS)))}"
        return [
            el("a.button.primary", _("Play the computer"), href=meanwhile),
            button(_("Stop waiting"), search.stop),
        ]


def _terms() -> Node:
    facts = (
        _("You play under a made-up name. Nothing can be typed, and set phrases can be muted."),
        _(
            "You have 30 seconds for your first move. Later turns last a minute, with half a "
            "minute more for a dropped line."
        ),
        _("Hands are sealed, and no Hi-Score or rating changes."),
        _("No server is contacted until you ask. The relays then see your network address."),
    )
    return el("section.card", el("h2", _("How it works")), el("ul", (el("li", f) for f in facts)))
