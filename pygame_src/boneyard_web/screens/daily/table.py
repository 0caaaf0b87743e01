"""The table for the day's deal."""

from datetime import date, timedelta

from boneyard.core.phrases import excerpt, phrase
from boneyard.core.refusals import SetupError
from boneyard.core.round import AnyRound
from boneyard_web.daily.attempts import fetch_attempt, streak_on, unfinished_yesterday
from boneyard_web.daily.days import FIRST_DAY, latest_on_earth, route_of, today_for
from boneyard_web.daily.deals import ending_of, played_by_experts
from boneyard_web.daily.first_try import FirstTry
from boneyard_web.play.dealer import Change
from boneyard_web.play.thinking import work_out
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily.wording import (
    ending_in_words,
    past_streak_in_words,
    streak_in_words,
)
from boneyard_web.screens.table.commands import Do
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, way_on
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button, icon


async def open_daily(context: Context, route: str) -> Table:
    host, saves, named = context.host, context.saves, route.partition("=")[2]
    today = today_for(host)
    try:
        day = date.fromisoformat(named) if named else today
    except ValueError as fault:
        reason = phrase("{text} is not a date such as 2026-12-31", text=excerpt(named))
        raise SetupError(reason) from fault
    if not await fetch_attempt(saves, day, saves.options.player) and day != today:
        if day > latest_on_earth(host):
            raise SetupError(phrase("that day has not come yet"))
        if day < FIRST_DAY:
            first = host.day_in_words(FIRST_DAY.isoformat(), dateStyle="long")
            raise SetupError(phrase("the first daily deal was on {day}").given(day=first))
    context.rename(route_of(day))  # so that a reload after midnight, or Back, finds the same deal
    return Table(DailyTable(context, FirstTry(saves, day, in_time=day >= today)))


class DailyTable(TableKind):
    is_stored = True

    def __init__(self, context: Context, first: FirstTry) -> None:
        self._try = first
        self._stop_comparing: Cancel = lambda: None
        super().__init__(context, first)
        self._compare()

    @property
    def title(self) -> str:
        return _("Daily deal: {game}", game=self.game.view.rules.title)

    @property
    def _streak(self) -> int:
        return streak_on(self.context.saves, self._try.day, self._try.player)

    def leave(self) -> None:
        super().leave()
        self._stop_comparing()

    def deal_again(self) -> None:
        self.context.host.go("calendar")

    def changed(self, _change: Change) -> None:
        self._compare()

    def _compare(self) -> None:
        """Once the player has finished, the expert plays the same seat."""
        context, first = self.context, self._try
        if not self.game.is_finished:
            return
        self._stop_comparing()

        def note(played: AnyRound) -> None:
            first.attempt = first.attempt._replace(experts=ending_of(played))
            first.store(first.attempt)

        if first.attempt.experts is None:
            work = played_by_experts(first.contest.round.rewound(0), first.attempt.seed)
            self._stop_comparing = work_out(context.host, work, note)

    def parts(self) -> Parts:
        host = self.context.host
        day = host.day_in_words(self._try.day.isoformat(), day="numeric", month="short")
        share = button([icon("share"), _("Share")], self._share, disabled=not self._endings()[1])
        view = self.game.view
        about = _("{game}: one deal for everyone, with no hints or undo.", game=view.rules.title)
        has_begun = self.game.moved or len(view.steps) > view.rules.players
        return Parts(
            menu=el("a.button", _("Calendar"), href="#calendar"),
            onward=way_on(*self._next_stop()),
            buttons=[],
            banner=None if has_begun else banner(about),
            label=_("Daily") if self._try.day.isoformat() == host.today() else day,
            summary=self._summary() if self.game.is_finished else None,
            beside_onward=[share, button(_("Review"), Do.REVIEW)],
        )

    def _next_stop(self) -> tuple[str, str]:
        """The label and route of a deal that the streak waits for, or else of the calendar."""
        saves, player, today = self.context.saves, self._try.player, today_for(self.context.host)
        if yesterday := unfinished_yesterday(saves, today, player):
            return _("Yesterday’s deal"), route_of(yesterday)
        if not streak_on(saves, today, player):
            return _("Today’s deal"), route_of(today)
        return _("Calendar"), "calendar"

    def _summary(self) -> Node:
        own, experts = self._endings()
        rows = (_("You"), own), (_("The expert, in your seat"), experts or _("Playing…"))
        lines: Child = [[el("dt", who), el("dd", words)] for who, words in rows]
        run = self._streak_in_words()
        return el(
            "div.race.daily", el("dl", lines, aria_live="polite"), el("p", run) if run else None
        )

    def _streak_in_words(self) -> str:
        """The run up to this deal's day, which is not the streak now if that day is long past."""
        host, day, days = self.context.host, self._try.day, self._streak
        if day >= today_for(host) - timedelta(1):
            return streak_in_words(days) if days else ""
        last = host.day_in_words(day.isoformat(), day="numeric", month="short")
        return past_streak_in_words(days, last) if days > 1 else ""

    def _endings(self) -> list[str]:
        rules, attempt = self.game.view.rules, self._try.attempt
        return [ending_in_words(rules, e) if e else "" for e in (attempt.ending, attempt.experts)]

    def _share(self) -> None:
        host, day, (own, experts) = self.context.host, self._try.day.isoformat(), self._endings()
        when, game = host.day_in_words(day, dateStyle="medium"), self.game.view.rules.title
        title = _("Boneyard daily, {day}: {game}", day=when, game=game)
        lines = [
            title,
            _("Me: {result}", result=own),
            _("The expert: {result}", result=experts),
            self._streak_in_words() if self._streak > 1 else "",
        ]
        text, link = "\n".join(filter(None, lines)), f"{host.address}#{route_of(self._try.day)}"
        copied = _("Result copied. It shows no tile.")
        self.context.dialogs.share(title, text, link, copied, instead=f"{text}\n{link}")
