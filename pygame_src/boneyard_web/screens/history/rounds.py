"""How a finished round is shown in the list."""

from collections.abc import Sequence
from functools import lru_cache

from boneyard.core.phrases import phrase
from boneyard.core.view import AnyView
from boneyard_web.games.narration import is_shown, is_upset, way_out
from boneyard_web.play.contest import GAMES, Seat
from boneyard_web.play.seat_names import (
    RESIGNED,
    TIMED_OUT,
    AboutSeat,
    Name,
    level_in_words,
    names_at,
)
from boneyard_web.storage.history import Finished
from boneyard_web.ui.markup import Child, el
from boneyard_web.ui.names import shown
from boneyard_web.ui.text import _, say, with_markup
from boneyard_web.ui.widgets import number, person

_FORFEITED = AboutSeat(
    phrase("You forfeited: your device broke the rules."),
    phrase("{Name} forfeited: their device broke the rules."),
)


def verdicts_in_words() -> dict[str, str]:
    return {"won": _("Won"), "lost": _("Lost"), "drawn": _("Drawn")}


def remark_on(finished: Finished, seat: int, other_player: str | None) -> str:
    """Who gave a match up. Or who went out, where the verdict on a round would suggest another."""

    def named(seats: Sequence[Seat]) -> list[Name]:
        names = [*names_at(finished.rules, seats)]
        if other_player:
            names[seat] = Name(shown(other_player), shown(other_player))
        return names

    if finished.resigned or finished.forfeited:
        people = named([s._replace(level=None) if s.is_friend else s for s in finished.seats])
        gave_up = TIMED_OUT if finished.is_timed_out else RESIGNED
        told = [gave_up.of(people[each]) for each in finished.resigned]
        return " ".join([*told, *(_FORFEITED.of(people[each]) for each in finished.forfeited)])
    stands_for_a_match = finished.last and finished.target
    if stands_for_a_match or not is_upset(finished.rules, finished.winner, finished.points):
        return ""
    view = _final_view(finished)
    return way_out(view, named(finished.seats)) if view else ""


def title_of(finished: Finished) -> str:
    game = finished.rules.title
    if finished.target is None:
        return say(game)
    if finished.last:
        return _("{game} match", game=game)
    return _("{game}, round {number}", game=game, number=finished.number)


def summary_of(finished: Finished, seat: int, title: str, date: str, remark: str) -> Child:
    points = _points(finished)
    rivals, verdict = finished.rivals(seat), finished.verdict(seat)
    words = verdicts_in_words()[verdict]
    if verdict == "won" and finished.winners[1:] and not finished.is_cut_short:
        words = _("Tied")
    against = with_markup(_("against {names}"), names=_names(finished, rivals))
    people = (n for n, each in enumerate(finished.seats) if not each.level)
    if partners := [n for n in people if n != seat and n not in rivals]:
        line, partner = _("with {partner}, against {names}"), _names(finished, partners)
        against = with_markup(line, partner=partner, names=_names(finished, rivals))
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
    lines = against, whose, remark, date
    return [
        el(f"span.outcome.{verdict}", words),
        el("span.summary", el("b", title), (el("small", x) for x in lines if x)),
        el("span.past-points", score) if score else None,
    ]


def _names(finished: Finished, seats: list[int]) -> Child:
    names = names_at(finished.rules, finished.seats)

    def label(seat: int) -> str:
        level = names[seat].is_computer and finished.seats[seat].level
        return level_in_words(level) if level else names[seat].label

    labels = dict.fromkeys(map(label, seats))
    return [[", " if place else None, person(name)] for place, name in enumerate(labels)]


@lru_cache(maxsize=32)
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
