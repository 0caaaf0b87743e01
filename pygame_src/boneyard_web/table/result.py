"""The end of a round: who won, every hand, and the score line by line."""

from collections.abc import Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from boneyard.tiles import Tile, pips
from boneyard.view import AnyView
from boneyard_web.markup import Node, el
from boneyard_web.sitting import Sitting
from boneyard_web.table.panels import open_tiles, team_mark
from boneyard_web.table.scoring import score_lines
from boneyard_web.widgets import button, count, icon_button, person
from boneyard_web.words import Name, ending, side_name

if TYPE_CHECKING:
    from boneyard_web.screens.table import Table


def headline(sitting: Sitting, names: Sequence[Name]) -> str:
    match, outcome = sitting.match, sitting.round.outcome
    if outcome is None or sitting.abandoned:
        return "Game given up"
    winner = match.winner if match.is_over else outcome.winner
    if winner is None:
        return "A draw" if outcome.reason == "empty" else "No winner"
    what = "" if match.target is None else " the match" if match.is_over else " the round"
    return side_name(sitting.rules, names, winner).does("win") + what


def result_panel(table: "Table") -> Node:
    view, sitting, names = table.dealer.view, table.dealer.sitting, table.names
    lines = score_lines(view, sitting, names, table.app.saves.hi_score)
    onward = f"New {table.noun}" if sitting.is_over else "Next round"
    return el(
        "section.result",
        el(
            "header",
            el("h2", headline(sitting, names)),
            el("p.muted", _how_it_ended(view, sitting, names)),
        ),
        el(
            "div.scroll.summed" if lines else "div.scroll",
            open_hands(view, names),
            lines,
            tabindex=0,
            role="group",
            aria_label="Hands and score",
        ),
        table.app.safekeeping.warning(sitting.salts[-1]),
        el(
            "div.buttons",
            icon_button("share", "Share", table.menus.share) if view.outcome else None,
            button("Review", table.review) if view.outcome else None,
            button(onward, table.deal_again, style="primary", data_rest=True),
        ),
        aria_label="Result",
        data_won=sitting.match.winner in {view.rules.side(seat) for seat in sitting.people},
    )


def _how_it_ended(view: AnyView, sitting: Sitting, names: Sequence[Name]) -> str:
    """The last round of a match may go to a side that loses it."""
    match, outcome = sitting.match, view.outcome
    if match.is_over and outcome and outcome.winner != match.winner:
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
