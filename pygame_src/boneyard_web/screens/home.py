"""The home screen is static, to show before Python has loaded. This adds what is stored."""

from boneyard_web.database.aside import ASIDES
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily import home as daily
from boneyard_web.screens.in_progress import InProgress
from boneyard_web.screens.options import easy_switch
from boneyard_web.screens.play_again import play_again_links
from boneyard_web.screens.rating_marks import rating_note
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.players import PLAYERS
from boneyard_web.storage.results import RESULTS
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import GUEST
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, icon, name_tag, number, unread_badge


class Home(Screen):
    name = "home"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._in_progress = InProgress(context)
        self._again: list[Node] = []
        self._again_for: tuple[int, str] | None = None
        self._notes: dict[str, Child] = {}
        self._unread = 0
        self._daily: Child = None
        # A local board is only for those who share the device, and they find it at the table.
        self._has_board = context.host.messages not in ("off", "local")
        left = (context.came_from or "").partition("=")[0]
        if left in GAMES and context.saves.games.of(left):
            context.host.reveal("#home > header")  # that game is now at the top

    @property
    def situation(self) -> str:
        """An invitation may arrive at any time, and move a card."""
        return self.context.saves.options.player

    def refresh(self) -> None:
        saves = self.context.saves
        now = saves.store.version(SAVED, RESULTS, PLAYERS), saves.options.player
        if self._again_for != now:
            self._again_for, self._again = now, play_again_links(saves)
        self._in_progress.refresh()
        self._notes = {f"note-{game}": self._note(game) for game in GAMES}
        self._unread = self.context.unread() if self._has_board else 0
        self._daily = daily.daily_note(self.context)

    def translate(self) -> None:
        self._again_for = None

    def render(self) -> None:
        return None

    def inserts(self) -> dict[str, Child]:
        has_none = not (self._in_progress.cards or self.context.is_taking_up)
        return self._notes | {
            "note-anyone": self._about_strangers(),
            "note-daily": self._daily,
            "home-easy": easy_switch(self.context.saves),
            "home-waiting": self._in_progress.render(),
            "home-none": _("No game is waiting for you.") if has_none else None,
            "home-again": el("div", self._again, data_quiet=self._in_progress.leads)
            if self._again
            else None,
            "home-tools": self._tools(),
            "home-warnings": self._warnings(),
        }

    def _about_strangers(self) -> str | None:
        tables = (each.table for each in self._in_progress.tables)
        if any(table.roll.is_between_strangers and not table.is_over for table in tables):
            return _("Back to your game")
        is_waiting = (lookout := self.context.posted_lookout) and lookout.search.is_waiting
        return _("Waiting for a player…") if is_waiting else None

    def _note(self, game: str) -> Child:
        """Beside a game's name. One with a Hi-Score deals at once, so it says for whom."""
        saves, has_hi_score = self.context.saves, GAMES[game].has_hi_score
        player, is_waiting = saves.options.player, saves.shelf.is_waiting(game)
        if has_hi_score and not is_waiting:
            player = saves.plans.next_player(game)
        resume = el("span.badge", _("Resume")) if is_waiting else None
        whose = name_tag(player) if has_hi_score and player else None
        score = saves.household.hi_score(player or GUEST) if has_hi_score else 0
        return [
            el("span", resume, whose) if resume or whose else None,
            el("span", _("Hi-Score {score}", score=number(score))) if score else None,
            rating_note(saves, game, player),
        ]

    def _tools(self) -> Child:
        context = self.context
        messages = [icon("message"), _("Messages"), unread_badge(self._unread)]
        return [
            button(messages, context.open_messages) if self._has_board else None,
            button([icon("options"), _("Options")], context.open_options),
        ]

    def _warnings(self) -> Child:
        saves = self.context.saves
        link = el("a", _("Some stored data could not be read. Download it."), href="#history")
        return [
            el("p.trouble", saves.trouble) if saves.trouble else None,
            el("p.trouble", link) if saves.store.names(ASIDES) else None,
        ]
