"""The home screen is static, to show before Python has loaded. This adds what is stored."""

from typing import TYPE_CHECKING, NamedTuple

from boneyard_web.play.contest import GAMES, Contest
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import GUEST
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon, name_tag, number, unread_badge

if TYPE_CHECKING:
    from boneyard_web.friends.place import Place


class _Note(NamedTuple):
    """Beside a game's name."""

    is_waiting: bool
    player: str = ""
    hi_score: int = 0


class Home(Screen):
    name = "home"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._notes: dict[str, _Note] = {}
        self._unread = 0
        self._daily: Child = None
        self._waiting: list[Contest] = []
        self._tables: list[Place] = []
        self._read_for: tuple[int, str] | None = None

    def refresh(self) -> None:
        saves = self.context.saves
        if self._read_for != (now := (saves.revision, saves.options.player)):
            self._read_for, self._waiting = now, saves.in_progress()
        tables = self.context.followed_tables
        self._tables = tables.unfinished() if tables else []
        self._notes = {game: self._read_note(game) for game in GAMES}
        self._unread = self.context.unread()
        self._daily = self._read_daily()

    def render(self) -> None:
        return None

    def inserts(self) -> dict[str, Child]:
        notes = {f"note-{game}": _show(note) for game, note in self._notes.items()}
        return notes | {
            "note-daily": self._daily,
            "home-waiting": self._waiting_games(),
            "home-tools": self._tools(),
            "home-warnings": self._warnings(),
        }

    def _read_note(self, game: str) -> _Note:
        saves = self.context.saves
        is_waiting = saves.is_waiting(game)
        if not GAMES[game].has_hi_score:
            return _Note(is_waiting)
        player = saves.options.player if is_waiting else saves.next_player(game)
        return _Note(is_waiting, player, saves.hi_score(player or GUEST))

    def _read_daily(self) -> Child:
        """Today's game until it has been played, and then the streak."""
        from datetime import date

        from boneyard_web.daily.attempts import attempt_at, streak
        from boneyard_web.daily.week import game_of

        saves, today = self.context.saves, date.fromisoformat(self.context.host.today())
        attempt = attempt_at(saves, today, player := saves.options.player)
        if attempt and attempt.ending:
            return el("span", _("Streak {days}", days=streak(saves, today, player)))
        return el("span.badge", _("Resume")) if attempt else el("span", say(game_of(today).title))

    def _waiting_games(self) -> Child:
        go, cards = self.context.host.go, list[Node]()
        if self._tables:
            from boneyard_web.screens.friends.cards import table_card

            cards += (table_card(place, go) for place in self._tables)
        if self._waiting:
            from boneyard_web.screens.waiting import game_card

            cards += (game_card(contest, go) for contest in self._waiting)
        return [el("h2", _("In progress")), el("div", cards)] if cards else None

    def _tools(self) -> Child:
        context = self.context
        messages = [icon("message"), _("Messages"), unread_badge(self._unread)]
        return [
            button(messages, context.open_messages) if context.has_messages else None,
            button([icon("options"), _("Options")], context.open_options),
        ]

    def _warnings(self) -> Child:
        saves = self.context.saves
        link = el("a", _("Some stored data could not be read. Download it."), href="#history")
        return [
            el("p.trouble", saves.trouble) if saves.trouble else None,
            el("p.trouble", link) if saves.has_quarantined else None,
        ]


def _show(note: _Note) -> Child:
    resume = el("span.badge", _("Resume")) if note.is_waiting else None
    player = name_tag(note.player) if note.player else None
    return [
        el("span", resume, player) if resume or player else None,
        el("span", _("Hi-Score {score}", score=number(note.hi_score))) if note.hi_score else None,
    ]
