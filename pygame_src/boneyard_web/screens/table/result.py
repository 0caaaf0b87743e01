"""The end of a round: who won, every hand, and the score line by line."""

from collections.abc import Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from boneyard.core.tiles import Tile, pips
from boneyard.core.view import AnyView
from boneyard_web.games.words import Name, ending, side_name
from boneyard_web.play.contest import Contest
from boneyard_web.screens.table.panels import open_tiles, team_mark
from boneyard_web.screens.table.scoring import score_lines
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.widgets import button, count, icon_button, person

if TYPE_CHECKING:
    from boneyard_web.screens.table.screen import Table


def headline(contest: Contest, names: Sequence[Name]) -> str:
    match, outcome = contest.match, contest.round.outcome
    if outcome is None or contest.abandoned:
        return "Game given up"
    winner = next(iter(match.winners), None) if match.is_over else outcome.winner
    if winner is None:
        return "A draw" if outcome.reason == "empty" else "No winner"
    what = "" if match.target is None else " the match" if match.is_over else " the round"
    return side_name(contest.rules, names, winner).does("win") + what


def result_panel(table: "Table") -> Node:
    view, contest, names = table.dealer.view, table.dealer.contest, table.names
    lines = score_lines(view, contest, names, table.app.saves.hi_score)
    onward = f"New {table.noun}" if contest.is_over else "Next round"
    return el(
        "section.result",
        el(
            "header",
            el("h2", headline(contest, names)),
            el("p.muted", _how_it_ended(view, contest, names)),
        ),
        el(
            "div.scroll.summed" if lines else "div.scroll",
            open_hands(view, names),
            lines,
            tabindex=0,
            role="group",
            aria_label="Hands and score",
        ),
        table.app.persistence.warning(contest.salt),
        el(
            "div.buttons",
            icon_button("share", "Share", table.menus.share) if view.outcome else None,
            button("Review", table.review) if view.outcome else None,
            button(onward, table.deal_again, style="primary", data_rest=True),
        ),
        aria_label="Result",
        data_won=any(view.rules.side(seat) in contest.match.winners for seat in contest.people),
    )


def _how_it_ended(view: AnyView, contest: Contest, names: Sequence[Name]) -> str:
    """The last round of a match may go to a side that loses it."""
    match, outcome = contest.match, view.outcome
    if match.is_over and outcome and match.winners and outcome.winner not in match.winners:
        return f"{ending(view, names)} The totals decide."
    return ending(view, names)


def open_hands(view: AnyView, names: Sequence[Name]) -> Node:
    counts = view.rules.target is not None or view.rules.has_hi_score

    def row(seat: int, hand: Sequence[Tile]) -> Node:
        who = el("span.who", team_mark(view, seat), person(names[seat].label))
        weight = el("small.muted", count(pips(hand), "pip")) if hand and counts else None
        tiles = open_tiles(hand) if hand else el("span.muted", "Out")
        return el("div", el("span.holder", who, weight), tiles, data_hand=seat)

    return el(
        "div.open-hands",
        starmap(row, enumerate(view.open_hands or ())),
        data_teams=bool(view.rules.teams),
    )
