"""Each player's finished games, and the ways in and out of the device."""

from collections.abc import Callable
from functools import cache

from boneyard.core.round import AnyRound
from boneyard.core.view import AnyView
from boneyard_web.games.narration import is_shown, is_upset, way_out
from boneyard_web.play.contest import GAMES, verdict_for
from boneyard_web.play.seat_names import LEVEL_NAMES, Name, names_at
from boneyard_web.screens.context import Context
from boneyard_web.screens.history.backup_card import BackupCard
from boneyard_web.screens.history.record_card import RecordCard
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.whose import looked_at, player_choice
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.history import MAX_HISTORY, Finished, recall
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import same, shown
from boneyard_web.ui.text import _, capitalised, reason_for, say, sentence, with_markup
from boneyard_web.ui.widgets import button, icon_button, number, page, person

FIRST_SHOWN = 5
MORE_SHOWN = 25


class History(Screen):
    name = "history"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._looking_at: str | None = None  # None follows who is playing
        self._shown = FIRST_SHOWN
        if context.place_in_history and (context.came_from or "").startswith("review"):
            self._looking_at, self._shown = context.place_in_history
        self._revision: int | None = None
        self._rounds: dict[str, Finished] = {}
        self._points, self._final_view = cache(_points), cache(_final_view)  # these take a replay
        self._record_card, self._backup_card = RecordCard(context.host), BackupCard(context)

    @property
    def title(self) -> str:
        return _("History")

    def leave(self) -> None:
        self.context.place_in_history = self._looking_at, self._shown

    def refresh(self) -> None:
        saves = self.context.saves
        if self._revision != saves.revision:
            self._revision, self._rounds = saves.revision, recall(saves.store)
        saves.catch_up()
        self._backup_card.refresh()  # last, since to read the rest may set some of it aside

    def render(self) -> Child:
        cards = self._games(), self._record_card.render(), self._backup_card.backup()
        return page(self.title, self._backup_card.quarantined(), cards)

    def _games(self) -> Node:
        saves = self.context.saves
        player = looked_at(saves, self._looking_at)
        seats = {key: finished.seat_of(player) for key, finished in self._rounds.items()}
        theirs = [(key, seat) for key, seat in seats.items() if seat is not None]
        more = len(theirs) - self._shown
        show_more = button(_("Show more ({more})", more=more), self._show_more, style="quiet.more")
        nothing = with_markup(_("{name} has not finished a game yet."), name=person(player))
        limit = _("This device keeps its last {most} rounds, and every score.", most=MAX_HISTORY)
        listed = theirs[: self._shown]
        low_wins = any(self._rounds[key].rules.goal.sign < 0 for key, _seat in listed)
        return el(
            "section.card.past-games",
            el(
                "div.heading",
                el("h2", _("Finished games")),
                player_choice(saves, player, self._look),
            ),
            el("p.muted", _("In Mexican Train, the lowest score wins.")) if low_wins else None,
            el("ol", (self._item(*item) for item in listed)) if theirs else None,
            None if theirs else el("p.empty", nothing),
            show_more if more > 0 else None,
            el("p.muted", limit),
        )

    def _look(self, player: str) -> None:
        self._looking_at, self._shown = player, FIRST_SHOWN

    def _show_more(self) -> None:
        self.context.host.focus(f".past-games li:nth-child({self._shown + 1}) button")
        self._shown += MORE_SHOWN

    def _item(self, key: str, seat: int) -> Node:
        finished, context = self._rounds[key], self.context
        title, date = _title(finished), context.host.date(finished.when / 1000)

        def review() -> None:
            self._replay(key, lambda played: context.host.go(review_route(played, seat)))

        def share() -> None:
            self._replay(key, lambda played: context.share(played, seat))

        sharer = icon_button("share", _("Share {game}, {date}", game=title, date=date), share)
        summary = _summary(
            finished, self._points(finished), seat, title, date, self._upset(finished, seat)
        )
        return el("li", button(summary, review, style="past-game"), sharer, key=key)

    def _upset(self, finished: Finished, seat: int) -> str:
        """Who went out, where the verdict on a round would suggest another."""
        stands_for_a_match = finished.last and finished.target
        if stands_for_a_match or not is_upset(finished.rules, finished.winner, finished.points):
            return ""
        names, saves = [*names_at(finished.rules, finished.seats)], self.context.saves
        player = looked_at(saves, self._looking_at)
        if not same(player, looked_at(saves, None)):
            names[seat] = Name(shown(player), shown(player))
        view = self._final_view(finished)
        return way_out(view, names) if view else ""

    def _replay(self, key: str, then: Callable[[AnyRound], object]) -> None:
        try:
            played = self._rounds[key].replayed()
        except ValueError as fault:
            self.context.saves.store.reject(key, fault)
            self._revision = None
            text = " ".join([sentence(reason_for(fault)), _("It has been set aside.")])
            self.context.dialogs.tell(_("This game is damaged"), text)
        else:
            then(played)


def _title(finished: Finished) -> str:
    game = finished.rules.title
    if finished.target is None:
        return say(game)
    if finished.last:
        return _("{game} match", game=game)
    return _("{game}, round {number}", game=game, number=finished.number)


def _summary(
    finished: Finished, points: tuple[int, ...], seat: int, title: str, date: str, upset: str
) -> Child:
    side = finished.rules.side
    rivals = [n for n in range(len(finished.seats)) if side(n) != side(seat)]
    verdict = verdict_for(side(seat), finished.winners)
    words = {"won": _("Won"), "lost": _("Lost"), "drawn": _("Drawn")}[verdict]
    if verdict == "won" and finished.winners[1:]:
        words = _("Tied")
    against = with_markup(_("against {names}"), names=_names(finished, rivals))
    # Against the best of the rest.
    best = max if finished.rules.goal.sign > 0 else min
    score, whose = "", None
    if any(points):
        theirs = best(points[n] for n in rivals)
        score = f"{number(points[seat])} : {number(theirs)}"
        if finished.rules.sides > 2:
            leaders = _names(finished, [n for n in rivals if points[n] == theirs])
            line = _("Best of the others: {names}, with {score}")
            whose = with_markup(line, names=leaders, score=number(theirs))
    lines = against, whose, upset, date
    return [
        el("span.hidden", _("Review"), ": "),
        el(f"span.outcome.{verdict}", words),
        el("span.summary", el("b", title), (el("small", x) for x in lines if x)),
        el("span.past-points", score) if score else None,
    ]


def _names(finished: Finished, rivals: list[int]) -> Child:
    names = names_at(finished.rules, finished.seats)

    def label(seat: int) -> str:
        level = names[seat].is_computer and finished.seats[seat].level
        return capitalised(say(LEVEL_NAMES[level])) if level else names[seat].label

    labels = dict.fromkeys(map(label, rivals))
    return [[", " if place else None, person(name)] for place, name in enumerate(labels)]


def _final_view(finished: Finished) -> AnyView | None:
    try:
        return finished.replayed().view(0)
    except ValueError:  # opening it says what is wrong
        return None


def _points(finished: Finished) -> tuple[int, ...]:
    """As the table showed them. The engine counts bonuses for a computer too, but it gets none."""
    points, winner = finished.totals if finished.last else finished.points, finished.winner
    if not GAMES[finished.game].has_hi_score or winner is None or not finished.seats[winner].level:
        return points
    if (view := _final_view(finished)) is None:
        return ()
    names = names_at(finished.rules, finished.seats)
    unpaid = sum(a.points for a in view.awards if a.seat == winner and not is_shown(a, names))
    return tuple(each - unpaid * (seat == winner) for seat, each in enumerate(points))
