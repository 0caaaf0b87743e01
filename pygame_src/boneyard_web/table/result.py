"""The end of a round: who won, every hand, and the score line by line."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from boneyard.match import Match
from boneyard.rules import AnyRules
from boneyard.scoring import Why
from boneyard.tiles import pips
from boneyard.view import AnyView
from boneyard_web.markup import Child, Node, el
from boneyard_web.sitting import Sitting
from boneyard_web.table.panels import open_tiles
from boneyard_web.widgets import button, count, icon_button, number, person, signed
from boneyard_web.words import YOU, Name, ending, is_shown, listed, side_name

if TYPE_CHECKING:
    from boneyard_web.screens.table import Table

_LINES = {
    Why.OPENING: "Opening bonus",
    Why.ENDS: "Ends in fives",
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
    onward = "New game" if sitting.is_over else "Next round"
    return el(
        "section.result",
        el("header", el("h2", headline(sitting, names)), el("p.muted", ending(view, names))),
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
    )


def open_hands(view: AnyView, names: Sequence[Name]) -> Node:
    counts = view.rules.target is not None or view.rules.has_hi_score
    return el(
        "div.open-hands",
        (
            el(
                "div",
                el("span.who", person(name.label)),
                open_tiles(hand) if hand else el("span.muted", "Out"),
                el("span.muted.pips", count(pips(hand), "pip")) if hand and counts else None,
                data_hand=seat,
            )
            for seat, (name, hand) in enumerate(zip(names, view.open_hands or (), strict=True))
        ),
    )


def score_sheet(match: Match, names: Sequence[Name]) -> Child:
    sides = match.rules.sides
    rows = [_row(f"Round {n}", r.points[:sides]) for n, r in enumerate(match.rounds, start=1)]
    return [
        el("p.muted", f"The first alone in the lead with {match.target} or more wins."),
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
    total = f"Total, to {match.target}" if match.target else "Total"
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
        if names[seat] != YOU:
            label = f"{names[seat].label}: {label[0].lower()}{label[1:]}"
        rows.append(_row(label, [points], ".unpaid" if unpaid else "", signed))
    if (result := sitting.result) and (change := result.hi_score_change) is not None:
        if sitting.assisted and result.score:
            rows.append(_row("Not added, after a hint or an undo", [-result.score]))
        total = number(table.app.saves.hi_score(result.player))
        rows.append(_row(f"Hi-Score, now {total}", [change], ".sum", signed))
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
