"""A month of daily deals, each with how it went. Any that has come can be played."""

from datetime import date, timedelta
from functools import partial

from boneyard_web.daily.attempts import (
    ATTEMPTS,
    Attempt,
    attempts_in,
    days_of,
    streak,
    unfinished_yesterday,
)
from boneyard_web.daily.days import FIRST_DAY, route_of, today_for
from boneyard_web.daily.week import WEEK, game_of
from boneyard_web.database.reading import Reading
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily.wording import ending_in_words, streak_in_words
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon, icon_button, page

_SIGNS = {"won": "check", "lost": "close", "drawn": "level"}


class Calendar(Screen):
    name = "calendar"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._today = today_for(context.host)
        self._month = self._today.replace(day=1)
        self._months = (self._month, self._month)  # the first and the last that can be shown
        self._unfinished: date | None = None
        self._attempts = Reading[dict[date, Attempt]](context.host, {})
        self._streak = self._first_weekday = 0

    @property
    def title(self) -> str:
        return _("Daily deals")

    @property
    def is_busy(self) -> bool:
        return self._attempts.is_awaited

    def refresh(self) -> None:
        saves, today = self.context.saves, today_for(self.context.host)
        if today != self._today:
            self._today, self._month = today, today.replace(day=1)
        player = saves.options.player
        known = {today, min(today, FIRST_DAY), *map(date.fromordinal, days_of(saves, player).tried)}
        self._months = min(known).replace(day=1), max(known).replace(day=1)
        basis = self._month, player, saves.store.version(ATTEMPTS)
        self._attempts.keep_up(basis, partial(attempts_in, saves, self._month, player))
        self._unfinished = unfinished_yesterday(saves, today, player)
        self._streak = streak(saves, self._today, player)
        self._first_weekday = self.context.host.first_weekday()

    def render(self) -> Child:
        words = self.context.host.day_in_words
        week = [self._month + timedelta(n - self._column(self._month)) for n in range(len(WEEK))]
        is_first, is_last = (self._month == end for end in self._months)
        heading = el(
            "div.heading",
            icon_button(
                "back", _("Previous month"), partial(self._turn, -1), aria_disabled=aria(is_first)
            ),
            el(
                "h2",
                words(self._month.isoformat(), month="long", year="numeric"),
                aria_live="polite",
            ),
            icon_button(
                "next", _("Next month"), partial(self._turn, 31), aria_disabled=aria(is_last)
            ),
        )
        # In Portugal, a weekday's short name is a whole word.
        names = (
            el("small", words(d.isoformat(), weekday="short")[:3], aria_hidden="true") for d in week
        )
        days = el(
            "div.month", names, map(self._day, _days_of(self._month)), data_arrows="by direction"
        )
        games = (
            [el("dt", words(day.isoformat(), weekday="long")), el("dd", say(game_of(day).title))]
            for day in week
        )
        run = (
            streak_in_words(self._streak) if self._streak else _("Play today’s to start a streak.")
        )
        finish = None
        if self._unfinished:
            link = f"#{route_of(self._unfinished)}"
            finish = el("a.button.primary", _("Finish yesterday’s deal"), href=link)
        about = _(
            "Everyone gets the same deal, against the same expert. Your first try counts, "
            "with no hints. A streak counts the days that you play on the day."
        )
        return page(
            self.title,
            el("section.card.calendar", heading, days, el("p.streak", run), finish),
            el("section.card.week", el("h2", _("The week")), el("dl", games), el("p.muted", about)),
        )

    def _turn(self, days: int) -> None:
        if self._month != self._months[days > 0]:
            self._month = (self._month + timedelta(days)).replace(day=1)

    def _column(self, day: date) -> int:
        return (day.weekday() - self._first_weekday) % len(WEEK)

    def _day(self, day: date) -> Node:
        css, attempt = {"column": self._column(day) + 1}, self._attempts.value.get(day)
        if not (attempt or day == self._today or FIRST_DAY <= day < self._today):
            return el("span", str(day.day), css=css, aria_hidden="true")
        ending, rules = attempt and attempt.ending, game_of(day)
        state = _("begun") if attempt else _("not played")
        label = _(
            "{day}, {game}: {state}",
            day=self.context.host.day_in_words(day.isoformat(), day="numeric", month="long"),
            game=rules.title,
            state=ending_in_words(rules, ending) if ending else state,
        )
        return el(
            "a.button",
            str(day.day),
            icon(_SIGNS[ending.verdict] if ending else "history") if attempt else None,
            css=css,
            href=f"#{route_of(day)}",
            title=label,
            aria_label=label,
            aria_current="date" if day == self._today else None,
            data_verdict=ending and ending.verdict,
        )


def _days_of(month: date) -> list[date]:
    days = (month + timedelta(n) for n in range(31))
    return [day for day in days if day.month == month.month]
