"""A month of daily deals, each with how it went. Any that has come can be played."""

from datetime import date, timedelta
from functools import partial

from boneyard_web.daily.attempts import Attempt, attempt_at, streak
from boneyard_web.daily.week import WEEK, game_of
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
        self._today = date.fromisoformat(context.host.today())
        self._month = self._today.replace(day=1)
        self._attempts: dict[date, Attempt | None] = {}
        self._streak = self._first_weekday = 0

    @property
    def title(self) -> str:
        return _("Daily deals")

    def refresh(self) -> None:
        saves, self._today = self.context.saves, date.fromisoformat(self.context.host.today())
        days = (self._month + timedelta(n) for n in range(31))
        player, month = saves.options.player, self._month.month
        self._attempts = {d: attempt_at(saves, d, player) for d in days if d.month == month}
        self._streak = streak(saves, self._today, player)
        self._first_weekday = self.context.host.first_weekday()

    def render(self) -> Child:
        words = self.context.host.day_in_words
        week = [self._month + timedelta(n - self._column(self._month)) for n in range(len(WEEK))]
        is_latest = self._today in self._attempts
        heading = el(
            "div.heading",
            icon_button("back", _("Previous month"), partial(self._turn, -1)),
            el(
                "h2",
                words(self._month.isoformat(), month="long", year="numeric"),
                aria_live="polite",
            ),
            icon_button(
                "next", _("Next month"), partial(self._turn, 31), aria_disabled=aria(is_latest)
            ),
        )
        names = (
            el("small", words(d.isoformat(), weekday="short"), aria_hidden="true") for d in week
        )
        days = el("div.month", names, map(self._day, self._attempts), data_arrows="by direction")
        games = (
            [el("dt", words(day.isoformat(), weekday="long")), el("dd", say(game_of(day).title))]
            for day in week
        )
        run = (
            streak_in_words(self._streak) if self._streak else _("Play today’s to start a streak.")
        )
        about = _(
            "Everyone gets the same deal, against the same expert. Your first try counts, "
            "with no hints. A streak counts the days that you play on the day."
        )
        return page(
            self.title,
            el("section.card.calendar", heading, days, el("p.streak", run)),
            el("section.card.week", el("h2", _("The week")), el("dl", games), el("p.muted", about)),
        )

    def _turn(self, days: int) -> None:
        if (day := self._month + timedelta(days)).replace(day=1) <= self._today:
            self._month = day.replace(day=1)

    def _column(self, day: date) -> int:
        return (day.weekday() - self._first_weekday) % len(WEEK)

    def _day(self, day: date) -> Node:
        css, attempt = {"column": self._column(day) + 1}, self._attempts[day]
        if day > self._today:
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
            href=f"#daily={day}",
            title=label,
            aria_label=label,
            aria_current="date" if day == self._today else None,
            data_verdict=ending and ending.verdict,
        )
