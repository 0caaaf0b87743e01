"""The one screen that is showing. The browser hands every event to it, through here."""

from collections.abc import Callable
from functools import partial

from boneyard_web.app.backlog import Backlog, offers
from boneyard_web.app.first_paint import FirstPaint
from boneyard_web.app.routes import screen_for
from boneyard_web.database.pace import Pace
from boneyard_web.database.reading import Reading
from boneyard_web.migration import moving_in, old_keys
from boneyard_web.ports import Host
from boneyard_web.screens.context import Context
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.sharing import wrapping
from boneyard_web.ui.markup import Child, Handler
from boneyard_web.ui.text import _, catalogue, reason_for, sentence


class App:
    def __init__(self, host: Host) -> None:
        catalogue.load(host.language())
        self.context = context = Context(host)
        self.host, self.saves, self.dialogs = host, context.saves, context.dialogs
        self.screen: Screen = Home(context)
        self._opening = Reading[None](host, None)
        self._backlog = Backlog()
        self._first_paint = FirstPaint(host, self.saves)

    async def open(self, report: Callable[[float], object] = lambda _done: None) -> None:
        """Before all else. `report` is told how far the moving of older data has come."""
        await self.saves.store.in_step()
        if keys := old_keys(self.host.local_storage):
            pace: Pace = Pace(self.host.clock, lambda: report(pace.done))
            await moving_in.move_in(self.saves, self.host.local_storage, keys, pace)
        self.saves.store.listen(lambda: self.screen.stored_elsewhere())  # noqa: PLW0108

    @property
    def is_busy(self) -> bool:
        """It waits a moment for the database, and the page is to stay as it is until then."""
        return self._opening.is_awaited or self.screen.is_busy

    @property
    def situation(self) -> object:
        """Changes whenever the same press might come to mean something else."""
        dialog = self.dialogs.current
        return dialog.title if dialog else (self.screen, self.screen.situation)

    @property
    def title(self) -> str:
        tables = self.context.followed_tables
        call = _("Your turn") if tables and tables.is_awaited else ""
        if (lookout := self.context.posted_lookout) and lookout.is_calling:
            call = _("A player is here")
        return " · ".join(filter(None, [call, self.screen.title, "Boneyard"]))

    def arrive(self, route: str, *, again: bool = False) -> None:
        """The address has changed: `again` by Back, Forward or a reload, and not by a link."""
        context = self.context
        self.dialogs.close()
        context.reading_rules = route.startswith("rules")
        if context.reading_rules:
            return
        if route and not (route.isascii() and route.isalpha()):
            self.host.rename(route := wrapping.unwrapped(route))
        if route == context.route:
            return
        context.came_from, context.route = context.route, route
        self._opening.keep_up(object(), partial(self._open, route, again=again))

    def handle(self, handler: Handler) -> None:
        """Call a pressed control's handler, or have the screen perform it if it is a command."""
        if self.is_busy:
            self._backlog.hold_press(handler)
            return
        self._backlog.note_press(handler, self.situation)
        if callable(handler):
            handler()
        else:
            self.screen.perform(handler)

    def press(self, key: str) -> bool:
        if self.dialogs.current or self.context.reading_rules:
            return False
        if self.is_busy:
            return self._backlog.hold_key(key)
        if key == "m" and self.context.has_messages:
            self.screen.open_messages()
            return True
        return self.screen.press(key)

    def translate(self) -> None:
        """The language has changed."""
        catalogue.load(self.host.language())
        self.context.reviews.forget_analyses()
        self.dialogs.notify("")
        self.screen.translate()

    def refresh(self) -> None:
        """Read from storage what `render` will show, since to read may set damaged data aside."""
        self.context.follow_rooms()  # first, so that no table of theirs is let go unreported
        self.context.follow_tables()
        self.context.follow_contacts()
        self.dialogs.refresh()
        self.screen.refresh()
        self.saves.roster.catch_up()
        if (has_tables := self.context.has_table_cards) is not None:
            self._first_paint.keep_up(has_tables=has_tables)
        while not self.is_busy and (held := self._backlog.take(self.screen, self.situation)):
            if isinstance(held, str):
                self.press(held)
            elif callable(held) or offers(self.render(), held):  # its tile may have been played
                self.handle(held)
            self.screen.refresh()

    def render(self) -> Child:
        return [self.screen.render(), self.dialogs.render()]

    async def _open(self, route: str, *, again: bool) -> None:
        try:
            self._show(await screen_for(self.context, route, self._show, again=again))
        except ValueError as fault:
            self._show(Home(self.context))
            self.context.rename("")
            self.dialogs.tell(_("This link cannot be opened"), sentence(reason_for(fault)))
        await self.saves.store.in_step()  # the page is held until a deal or an invitation is saved

    def _show(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
