"""The home screen is static, to show before Python has loaded. This adds what is stored."""

from boneyard_web.play.contest import GAMES, GUEST
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, el
from boneyard_web.ui.widgets import button, icon, number, person, unread_badge


class Home(Screen):
    def render(self) -> None:
        return None

    def slots(self) -> dict[str, Child]:
        notes = {f"note-{slug}": self._note(slug) for slug in GAMES}
        return notes | {"home-tools": self._tools(), "home-warnings": self._warnings()}

    def _note(self, slug: str) -> Child:
        saves = self.app.saves
        is_waiting = saves.is_waiting(slug)
        resume = el("span.badge", "Resume") if is_waiting else None
        if not GAMES[slug].has_hi_score:
            return resume
        player = saves.options.player if is_waiting else saves.next_player(slug)
        total = saves.hi_score(player or GUEST)
        return [
            resume,
            el("span.who", person(player)) if player else None,
            el("span", f"Hi-Score {number(total)}") if total else None,
        ]

    def _tools(self) -> Child:
        messages = self.app.messages
        mail = [icon("message"), "Messages", unread_badge(messages.unread if messages else 0)]
        return [
            button(mail, messages.open) if messages else None,
            button([icon("options"), "Options"], self._open_options),
        ]

    def _warnings(self) -> Child:
        saves = self.app.saves
        aside = el("a", "Some stored data could not be read. Download it.", href="#history")
        return [
            el("p.trouble", saves.trouble) if saves.trouble else None,
            el("p.trouble", aside) if saves.set_aside else None,
        ]

    def _open_options(self) -> None:
        from boneyard_web.screens.options import open_options

        open_options(self.app)
