"""The end of a round: who won, every hand, and the score line by line."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from boneyard.match import Match
from boneyard.rules import AnyRules
from boneyard.scoring import Why
from boneyard.tiles import Tile, pips
from boneyard.view import AnyView
from boneyard_web.markup import Child, Node, el
from boneyard_web.sitting import Sitting
from boneyard_web.table.panels import open_tiles, team_mark
from boneyard_web.widgets import button, count, icon_button, number, person, signed
from boneyard_web.words import YOU, Name, ending, is_shown, listed, side_name

if TYPE_CHECKING:
    from boneyard_web.screens.table import Table

_LINES = {
    Why.OPENING: "Opening bonus",
    Why.ENDS: "Ends scored",
    Why.TILE: "Tiles placed",
    Why.BRIDGE: "Bridges",
    Why.HEXAGON: "Hexagons",
    Why.DRAW: "Draws",
    Why.PASS: "Passes",
    Why.GOING_OUT: "Going out",
    Why.HANDS: "Others’ pips",
    Why.BLOCK: "Pips for the block",
}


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
    onward = f"New {table.noun}" if sitting.is_over else "Next round"
    return el(
        "section.result",
        el(
            "header",
            el("h2", headline(sitting, names)),
            el("p.muted", _how_it_ended(view, sitting, names)),
        ),
        el(
            "div.scroll",
            open_hands(view, names),
            _round_score(view, sitting.match, names) if view.rules.target else _game_score(table),
            tabindex=0,
            role="group",
            aria_label="Hands and score",
        ),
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

    return el("div.open-hands", starmap(row, enumerate(view.open_hands or ())))


def score_sheet(match: Match, names: Sequence[Name]) -> Child:
    sides = match.rules.sides
    rows = [_row(f"Round {n}", p[:sides]) for n, p in enumerate(match.points_by_round, start=1)]
    return [
        el("p.muted", f"First to {match.target} wins. A tie for the lead plays on."),
        _by_side(match.rules, names, [*rows, _row("Total", match.totals[:sides], ".sum")]),
    ]


def _round_score(view: AnyView, match: Match, names: Sequence[Name]) -> Node:
    rules, sides = view.rules, view.rules.sides
    earned = {why: [0] * sides for why in Why}
    for award in view.awards:
        earned[award.why][rules.side(award.seat)] += award.points
    rows = [
        _row(_LINES[why], points, write=signed) for why, points in earned.items() if any(points)
    ]
    total = f"Total, of {match.target}" if match.target else "Total"
    return _by_side(rules, names, [*rows, _row(total, match.totals[:sides], ".sum")])


def _game_score(table: "Table") -> Child:
    """A classic game has one scorer, and bonuses that only the winner is paid."""
    view, sitting, names = table.dealer.view, table.dealer.sitting, table.names
    winner = view.outcome.winner if view.outcome else None
    earned: Counter[tuple[int, Why, bool]] = Counter()
    for award in view.awards:
        if is_shown(award, names):
            earned[award.seat, award.why, award.held and award.seat != winner] += award.points
    rows = []
    for (seat, why, unpaid), points in earned.items():
        label = _LINES[why] + (", not paid" if unpaid else "")
        if why is Why.HANDS:
            label = f"Pips in {listed(n.possessive for n in names if n is not names[seat])} hand"
        # What the computer scores comes off the Hi-Score, so the column adds up to its change.
        is_against = sitting.has_hi_score and names[seat] != YOU
        if names[seat] != YOU:
            label = f"{label}, to {names[seat].phrase}"
        rows.append(_row(label, [-points if is_against else points], ".unpaid" * unpaid, signed))
    if (result := sitting.result) and (change := result.hi_score_change) is not None:
        if sitting.assisted and result.score:
            rows.append(_row("Not added, after a hint or an undo", [-result.score]))
        total = table.app.saves.hi_score(result.player)
        label = f"Hi-Score: {number(total - change)} → {number(total)}"
        rows.append(_row(label, [change], ".sum", signed))
    return el("table.lines", el("tbody", rows)) if rows else None


def _by_side(rules: AnyRules, names: Sequence[Name], rows: Sequence[Node]) -> Node:
    sides = (side_name(rules, names, side).label for side in range(rules.sides))
    heads = (el("th.number", person(label), scope="col") for label in sides)
    return el("table.lines", el("thead", el("tr", el("td"), heads)), el("tbody", rows))


def _row(
    label: str, points: Sequence[int], style: str = "", write: Callable[[int], str] = number
) -> Node:
    cells = (el("td.number", write(figure)) for figure in points)
    return el(f"tr{style}", el("th", label, scope="row"), cells)
