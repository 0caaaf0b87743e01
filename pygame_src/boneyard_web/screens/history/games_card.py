"""The finished rounds of one player: filtered, a page at a time, and to be saved as a zip."""

from collections.abc import Callable, Iterable
from functools import partial

from boneyard.core.levels import LEVELS
from boneyard.core.round import AnyRound
from boneyard_web.backup import records_zip
from boneyard_web.database.pace import Pace
from boneyard_web.database.reading import Reading
from boneyard_web.database.store import Page
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import friend, level_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.history.rounds import remark_on, summary_of, title_of, verdicts_in_words
from boneyard_web.screens.history_view import View
from boneyard_web.screens.whose import looked_at, player_choice
from boneyard_web.screens.working import Working
from boneyard_web.sharing.links import review_route
from boneyard_web.storage import history
from boneyard_web.storage.history import CAREERS, ROUNDS, Career, Finished, Selection
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.names import GUEST, STRANGER, fold, same, shown
from boneyard_web.ui.text import _, reason_for, say, sentence, with_markup
from boneyard_web.ui.widgets import button, field, icon, icon_button, person, select

ON_A_PAGE = 8


class GamesCard:
    def __init__(self, context: Context, working: Working, view: View) -> None:
        self._context, self._working, self.view = context, working, view
        self._player, self._career = GUEST, Career("", (), ())
        self._page = Reading[Page[Finished]](context.host, Page([]))

    @property
    def is_busy(self) -> bool:
        return self._page.is_awaited

    @property
    def _selection(self) -> Selection:
        return Selection(self._career.player, *self.view[1:4])

    def refresh(self) -> None:
        saves, before = self._context.saves, self._career.player
        self._player = looked_at(saves, self.view.player)
        self._career = saves.store.summary(CAREERS, saves.roster.find(self._player))
        if before and before != self._career.player:
            self.view = View(self.view.player)
        listed, after = self._selection.listed, self.view.pages[-1]
        fetch = partial(saves.store.page, ROUNDS, listed, ON_A_PAGE, after)
        self._page.keep_up((listed, after, saves.store.version(ROUNDS)), fetch)

    def render(self) -> Node:
        player = self._career.player
        rounds = [each for each in self._page.value.records if player in ROUNDS.players(each)]
        low_wins = any(finished.rules.goal.sign < 0 for finished in rounds)
        save = button([icon("download"), _("Save as zip")], self._save, style="quiet")
        is_whole = not (self._page.value.next or self.view.pages[1:])
        has_records = rounds and not (is_whole and all(each.is_cut_short for each in rounds))
        whose = player_choice(self._context.saves, self._player, self._look_at)
        return el(
            "section.card.past-games",
            el("div.heading", el("h2", _("Finished games")), whose),
            self._filters() if self._career.games else None,
            el("p.muted", _("In Mexican Train and Chicken Foot, the lowest score wins."), key="low")
            if low_wins
            else None,
            el("ol", map(self._item, rounds), key="rounds") if rounds else self._nothing(),
            self._pager(),
            el("div.buttons", save, key="save") if has_records else None,
        )

    def _nothing(self) -> Child:
        if not self._page.has_come:
            return el("p.empty", _("Loading…"))
        if any(self._selection[1:]):
            return el("p.empty", _("No finished game matches these filters."), role="status")
        name = person(self._player)
        return el("p.empty", with_markup(_("{name} has not finished a game yet."), name=name))

    def _filters(self) -> Node:
        def choice(name: str, label: str, every: str, values: Iterable[tuple[str, str]]) -> Node:
            def choose(value: str) -> None:
                self.view = self.view._replace(**{name: value}, pages=("",))

            return field(label, select([("", every), *values], getattr(self.view, name), choose))

        games = ((game, say(GAMES[game].title)) for game in GAMES if game in self._career.games)
        return el(
            "div.filters",
            choice("game", _("Game"), _("All games"), games),
            choice("opponent", _("Opponent"), _("Anyone"), self._opponents()),
            choice("verdict", _("Result"), _("Any result"), verdicts_in_words().items()),
            key="filters",
        )

    def _opponents(self) -> list[tuple[str, str]]:
        """The computer's levels, and then people."""
        met, roster = self._career.opponents, self._context.saves.roster
        levels = [(history.COMPUTER + n, level_in_words(n)) for n in LEVELS]
        people = {}
        for opponent in met:
            name = opponent.partition(":")[2]
            if opponent == history.FRIEND + STRANGER:
                people[opponent] = opponent, shown(STRANGER)
            elif opponent.startswith(history.FRIEND):
                people[fold(opponent)] = opponent, _("{name}, by link", name=friend(name).label)
            elif opponent.startswith(history.PLAYER) and name:
                people[opponent] = opponent, shown(roster.name(name) or GUEST)
        by_name = sorted(people.values(), key=lambda each: fold(each[1]))
        return [each for each in levels if each[0] in met] + by_name

    def _pager(self) -> Node | None:
        view, pages, after = self.view, self.view.pages, self._page.value.next
        after = after if after.startswith(self._selection.listed) else ""  # not the last list's

        def turner(name: str, label: str, to: tuple[str, ...]) -> Node:
            def turn() -> None:
                if to and self.view is view:
                    self.view = self.view._replace(pages=to)
                    self._context.host.reveal(".past-games li")

            return icon_button(name, label, turn, aria_disabled=aria(not to))

        pager = el(
            "div.pager",
            turner("back", _("Newer games"), pages[:-1]),
            el("span", _("Page {number}", number=len(pages)), aria_live="polite"),
            turner("next", _("Older games"), (*pages, after) if after > pages[-1] else ()),
            key="pager",
        )
        return pager if after or pages[1:] else None

    def _look_at(self, player: str) -> None:
        self.view = View(player)

    def _item(self, stored: Finished) -> Node:
        context, seat = self._context, stored.seat_of(self._career.player)
        finished = stored._replace(seats=context.saves.roster.named(stored.seats))
        title, date = title_of(finished), context.host.date(finished.when / 1000)

        def review() -> None:
            self._replay(stored, lambda played: context.host.go(review_route(played, seat)))

        def share() -> None:
            self._replay(stored, lambda played: context.share(played, seat))

        other = None if same(self._player, context.saves.options.player) else self._player
        summary = summary_of(finished, seat, title, date, remark_on(finished, seat, other))
        if finished.is_cut_short:
            return el("li", el("div.past-game", summary), key=ROUNDS.name_of(stored))
        sharer = icon_button("share", _("Share {game}, {date}", game=title, date=date), share)
        purpose, open_it = _("Review"), review
        if finished.has_summary and not other:  # a summary speaks to whoever is playing
            purpose, open_it = _("Summary"), partial(context.host.go, f"match={stored.id}")
        opener = button([el("span.hidden", purpose, ": "), summary], open_it, style="past-game")
        return el("li", opener, sharer, key=ROUNDS.name_of(stored))

    def _replay(self, stored: Finished, then: Callable[[AnyRound], object]) -> None:
        try:
            played = stored.replayed()
        except ValueError as fault:
            self._context.saves.store.reject(ROUNDS, stored, fault)
            text = " ".join([sentence(reason_for(fault)), _("It has been set aside.")])
            self._context.dialogs.tell(_("This game is damaged"), text)
        else:
            then(played)

    def _save(self) -> None:
        async def save(pace: Pace) -> None:
            file = self._context.host.new_file()
            await records_zip.write_records(self._context.saves.store, self._selection, file, pace)
            file.download(self._working.file_name("records", ".zip"))

        self._working.start(_("Saving the records…"), save)
