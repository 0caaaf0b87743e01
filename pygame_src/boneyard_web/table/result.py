"""The end of a round: who won, every hand, and the score line by line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from boneyard.match import Match
from boneyard.scoring import Why
from boneyard.tiles import pips
from boneyard.view import AnyView
from boneyard_web.markup import Node, el
from boneyard_web.sitting import Result, Sitting
from boneyard_web.table.panels import open_tiles
from boneyard_web.widgets import button, count, icon_button, number, person, signed
from boneyard_web.words import Name, ending, is_shown, side_name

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
    Why.HANDS: "Pips left in other hands",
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
    lines = [*_score_lines(view, names), *_standing(sitting.match, names)]
    result = sitting.result
    if result and result.hi_score_change is not None:
        lines += _hi_score(sitting, result, table.app.saves.hi_score(result.player))
    onward = "New game" if sitting.is_over else "Next round"
    return el(
        "section.result",
        el("header", el("h2", headline(sitting, names)), el("p.muted", ending(view, names))),
        el(
            "div.scroll",
            open_hands(view, names),
            el("table.lines", el("tbody", lines)) if lines else None,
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


def score_sheet(match: Match, names: Sequence[Name]) -> Node:
    sides = range(match.rules.sides)
    heads = (el("th.number", person(side_name(match.rules, names, s).label)) for s in sides)
    rounds = (
        el("tr", el("th", str(index), scope="row"), (_points(played.points[s]) for s in sides))
        for index, played in enumerate(match.rounds, start=1)
    )
    totals = el("tr.sum", el("th", "Total", scope="row"), (_points(match.totals[s]) for s in sides))
    return el(
        "table.lines",
        el("caption.muted", f"First to {match.target}, and alone in the lead, wins."),
        el("thead", el("tr", el("th", "Round"), heads)),
        el("tbody", rounds, totals),
    )


def _points(points: int) -> Node:
    return el("td.number", number(points))


def _line(label: str, figure: str, style: str = "") -> Node:
    return el(f"tr{style}", el("th", label, scope="row"), el("td.number", figure))


def _score_lines(view: AnyView, names: Sequence[Name]) -> Iterator[Node]:
    rules, winner = view.rules, view.outcome and view.outcome.winner
    for side in range(rules.sides):
        earned: Counter[tuple[Why, bool]] = Counter()
        for award in view.awards:
            if rules.side(award.seat) == side and is_shown(award, names):
                earned[award.why, award.held and side != winner] += award.points
        who = side_name(rules, names, side).label
        for (why, lost), points in earned.items():
            label = f"{who}: {_LINES[why].lower()}{', not paid' if lost else ''}"
            yield _line(label, signed(points), ".unpaid" if lost else "")


def _standing(match: Match, names: Sequence[Name]) -> Iterator[Node]:
    if match.target is not None:
        for side in range(match.rules.sides):
            label = side_name(match.rules, names, side).label
            yield _line(label, f"{number(match.totals[side])} of {match.target}", ".sum")


def _hi_score(sitting: Sitting, result: Result, total: int) -> Iterator[Node]:
    change = result.hi_score_change or 0
    if sitting.abandoned:
        yield _line("Quitting: the pips in your hand", signed(change))
    elif sitting.assisted and result.score:
        yield _line("Not added, after a hint or an undo", signed(-result.score))
    yield _line(f"Hi-Score: {signed(change) if change else 'no change'}", number(total), ".sum")
