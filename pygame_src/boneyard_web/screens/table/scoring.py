"""Scores, line by line. Each column adds up to its last line."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from boneyard.core.match import Match
from boneyard.core.rules import AnyRules
from boneyard.core.scoring import Why, difference, others
from boneyard.core.tiles import pips
from boneyard.core.view import AnyView
from boneyard_web.games.words import YOU, Name, is_shown, side_name
from boneyard_web.play.contest import Contest
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.widgets import count, number, person, signed

_LABELS = {
    Why.OPENING: "Opening bonus",
    Why.ENDS: "Ends scored",
    Why.TILE: "Tiles placed",
    Why.BRIDGE: "Bridges",
    Why.HEXAGON: "Hexagons",
    Why.DRAW: "Draws",
    Why.PASS: "Passes",
    Why.GOING_OUT: "Going out",
}
_QUIT = "Your pips, for quitting"
_HELPED = "Not added, after a hint, undo or redeal"


class _Line(NamedTuple):
    label: str
    side: int
    points: int
    is_paid: bool = True


def score_sheet(match: Match, names: Sequence[Name]) -> Child:
    sides = match.rules.sides
    rows = [_row(f"Round {n}", p[:sides]) for n, p in enumerate(match.points_by_round, start=1)]
    goal = f"To win, be alone in the lead with {match.target} or more when a round ends."
    return [
        el("p.muted", goal),
        _by_side(match.rules, names, [*rows, _row("Total", match.totals[:sides], ".sum")]),
    ]


def score_lines(
    view: AnyView, contest: Contest, names: Sequence[Name], hi_score: Callable[[str], int]
) -> Child:
    """For a round that has ended, or been given up."""
    lines = [*_earned(view, names), *_settled(view)]
    if view.rules.has_hi_score and YOU in names:
        return _against_the_computer(view, contest, lines, hi_score)
    if not lines and view.rules.target is None:
        return None
    match, sides = contest.match, view.rules.sides
    by_label: dict[str, list[int]] = {}
    for line in lines:
        by_label.setdefault(line.label, [0] * sides)[line.side] += line.points * line.is_paid
    rows = [_row(label, points, write=signed) for label, points in by_label.items()]
    earlier = [total - now for total, now in zip(match.totals, view.points, strict=True)][:sides]
    total = f"Total, of {match.target}" if match.target else "Total"
    before = [_row("Earlier rounds", earlier)] if any(earlier) else []
    return _by_side(view.rules, names, [*before, *rows, _row(total, match.totals[:sides], ".sum")])


def _against_the_computer(
    view: AnyView, contest: Contest, lines: Sequence[_Line], hi_score: Callable[[str], int]
) -> Node:
    """One column, in which what the computer scores counts against the player."""
    rows = [
        (line.label, line.points * line.is_paid)
        if line.side == view.seat
        else (f"{line.label}, to the computer", -line.points)
        for line in lines
    ]
    total, change = "Your score", sum(points for _, points in rows)
    if (result := contest.result) and result.hi_score_change is not None:
        if rest := result.hi_score_change - change:
            rows.append((_QUIT if contest.abandoned else _HELPED, rest))
        now, change = hi_score(result.player), result.hi_score_change
        total = f"Hi-Score: {number(now - change)} → {number(now)}"
    body = [_row(label, [points], "" if points else ".unpaid", signed) for label, points in rows]
    return el("table.lines", el("tbody", body, _row(total, [change], ".sum", signed)))


def _earned(view: AnyView, names: Sequence[Name]) -> Iterator[_Line]:
    """During play. A bonus that is held is paid only to the winner."""
    winner = view.outcome.winner if view.outcome else None
    awards = [award for award in view.awards if is_shown(award, names)]
    for why, label in _LABELS.items():
        for side in range(view.rules.sides):
            if own := [a for a in awards if a.why is why and view.rules.side(a.seat) == side]:
                points = sum(award.points for award in own)
                if own[0].held and side != winner:
                    whose = "" if names[side] == YOU else f"{names[side].possessive} "
                    yield _Line(f"{label}: {whose}{points} not paid", side, points, is_paid=False)
                else:
                    yield _Line(label, side, points)


def _settled(view: AnyView) -> Iterator[_Line]:
    """For the pips left in the hands, with the working wherever the points differ from them."""
    rules, outcome = view.rules, view.outcome
    award = next((a for a in view.awards if a.why in (Why.HANDS, Why.BLOCK)), None)
    side = award.seat if award else outcome.winner if outcome else None
    if side is None or not (view.open_hands and (rules.target or rules.has_hi_score)):
        return
    weights = [sum(map(pips, view.open_hands[each :: rules.sides])) for each in range(rules.sides)]
    own, rest, points = weights[side], others(weights, side), award.points if award else 0
    if award and award.why is Why.BLOCK and rules.block and rules.block.pays is difference:
        label = f"Block: {count(max(own, rest), 'pip')} less {min(own, rest)}"
    elif points == rest:
        label = f"{count(rest, 'pip')} left in hand"
    else:
        label = f"{count(rest, 'pip')}, counted as {points}"
    yield _Line(label, side, points)


def _by_side(rules: AnyRules, names: Sequence[Name], rows: Sequence[Node]) -> Node:
    sides = (side_name(rules, names, side).label for side in range(rules.sides))
    heads = (el("th.number", person(label), scope="col") for label in sides)
    head = el("thead", el("tr", el("td"), heads))
    return el("table.lines", head, el("tbody", rows), css={"sides": rules.sides})


def _row(
    label: str, points: Sequence[int], style: str = "", write: Callable[[int], str] = number
) -> Node:
    cells = (el("td.number", write(figure)) for figure in points)
    return el(f"tr{style}", el("th", label, scope="row"), cells)
