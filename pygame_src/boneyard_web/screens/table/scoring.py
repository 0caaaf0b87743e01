"""Scores, line by line. Each column adds up to its last line."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard.core.scoring import Why, all_hands, difference, nothing, one_point, others
from boneyard.core.view import AnyView
from boneyard_web.games.narration import is_shown
from boneyard_web.play.seat_names import AboutSeat, Name, labels, side_name, stand_ins_in_words
from boneyard_web.screens.table import race
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import abridged, name_tag, number, scrolling_columns, signed

_MOST_WIDE = 4  # columns. With more, their names stand on end
_LABELS = {
    Why.OPENING: phrase("Opening bonus"),
    Why.ENDS: phrase("Ends scored"),
    Why.TILE: phrase("Tiles placed"),
    Why.BRIDGE: phrase("Bridges"),
    Why.HEXAGON: phrase("Hexagons"),
    Why.DRAW: phrase("Draws"),
    Why.PASS: phrase("Passes"),
    Why.GOING_OUT: phrase("Going out"),
    Why.FIRST_PASS: phrase("Pase de salida"),
    Why.PASE_CORRIDO: phrase("Pase corrido"),
    Why.CAPICUA: phrase("Capicúa"),
    Why.BATIDA: phrase("Batida: going out"),
    Why.CARROCA: phrase("Carroça: out on a double"),
    Why.LA_E_LO: phrase("Lá-e-lô: two different ends"),
    Why.CRUZADA: phrase("Cruzada: a double on both ends"),
}
_NOT_PAID = AboutSeat(
    phrase("Bonus: {points} not paid"), phrase("Bonus: {name}’s {points} not paid")
)


class _Line(NamedTuple):
    label: str
    side: int
    points: int


def score_sheet(state: TableState) -> Child:
    game, rules, rounds = state.game, state.view.rules, state.game.points_by_round

    def row(n: int) -> Node:
        """Teams keep a running total, with what the round added beside it."""
        words, points = _("Round {number}", number=n), rounds[n - 1][: rules.sides]
        label = abridged(words, str(n)) if rules.sides > _MOST_WIDE else words
        if not rules.teams:
            return _row(label, points)
        pairs = zip(points, rules.goal.add_up(rounds[:n]), strict=False)
        return el("tr", el("th", label, scope="row"), starmap(_running_total, pairs))

    rows = map(row, range(1, len(rounds) + 1))
    goal = say(rules.goal.in_words.given(count=game.setup.target))
    total = _row(_("Total"), game.totals[: rules.sides], ".sum")
    table = _by_side(state, [*rows, total])
    if rules.sides > _MOST_WIDE:
        table = scrolling_columns(table, _("Scores"))
    remarks = stand_ins_in_words(rules, state.names), state.parts.remark
    notes = [el("p.muted", remark) for remark in remarks if remark]
    chart = race.race_chart(game, state.names) if game.is_over else None
    return [chart, el("p.muted", goal), table, notes]


def score_lines(state: TableState) -> Child:
    """For a round that has ended, or been given up."""
    view, sides = state.view, state.view.rules.sides
    lines = [*_earned(view, state.names), *_settled(view)]
    if view.rules.has_hi_score and state.game.is_against_computers:
        return _against_the_computer(state, lines)
    if not lines and (view.rules.target is None or view.rules.goal.sign < 0):
        return None
    by_label: dict[str, list[int]] = {}
    for line in lines:
        by_label.setdefault(line.label, [0] * sides)[line.side] += line.points
    rows = [_row(label, points, write=signed) for label, points in by_label.items()]
    if any(view.points) and view.rules.goal.when_wiped and not any(state.game.totals):
        rows.append(_row(_("That wipes both scores"), state.game.totals[:sides], ".sum"))
    elif len(rows) != 1:
        rows.append(_row(_("This round"), view.points[:sides], ".sum", signed))
    return _by_side(state, rows)


def pips_by_side(view: AnyView) -> list[int]:
    hands, sides = view.open_hands or (), view.rules.sides
    return [sum(map(view.rules.count, hands[side::sides])) for side in range(sides)]


def _running_total(won: int, total: int) -> Node:
    note = _("({points})", points=signed(won) if total else _("wipes"))
    return el("td.number", el("small.muted", note, " ") if won else None, number(total))


def _against_the_computer(state: TableState, lines: Sequence[_Line]) -> Node:
    """One column, in which what the computer scores counts against the player."""
    rows = [
        (line.label, line.points)
        if line.side == state.view.seat
        else (_("{label}, to the computer", label=line.label), -line.points)
        for line in lines
    ]
    total, change = _("Your score"), sum(points for _label, points in rows)
    if (result := state.game.result) and result.hi_score_change is not None:
        if rest := result.hi_score_change - change:
            helped = _("Not added, after a hint, undo or redeal")
            rows.append((_("Your pips, for quitting") if state.game.abandoned else helped, rest))
        now, change = state.device.hi_score, result.hi_score_change
        total = _("Hi-Score: {before} → {after}", before=number(now - change), after=number(now))
    body = [_row(label, [points], "" if points else ".unpaid", signed) for label, points in rows]
    return el("table.lines", el("tbody", body, _row(total, [change], ".sum", signed)))


def _earned(view: AnyView, names: Sequence[Name]) -> Iterator[_Line]:
    """Points earned during play. A bonus that is held is paid only to the winner."""
    winner = view.outcome.winner if view.outcome else None
    awards = [award for award in view.awards if is_shown(award, names)]
    unpaid: Counter[int] = Counter()
    for why, label in _LABELS.items():
        for side in range(view.rules.sides):
            if own := [a for a in awards if a.why is why and view.rules.side(a.seat) == side]:
                points = sum(award.points for award in own)
                if own[0].held and side != winner:
                    unpaid[side] += points
                else:
                    yield _Line(say(label), side, points)
    for side, points in unpaid.items():
        yield _Line(_NOT_PAID.of(names[side], points=points), side, 0)


def _settled(view: AnyView) -> Iterator[_Line]:
    """For the pips left in the hands, with the working wherever the points differ from them."""
    rules, outcome = view.rules, view.outcome
    award = next((a for a in view.awards if a.why in (Why.HANDS, Why.BLOCK)), None)
    side = award.seat if award else outcome.winner if outcome else None
    if side is None or not (view.open_hands and (rules.target or rules.has_hi_score)):
        return
    is_block = bool(outcome and outcome.reason == "blocked")
    pays = (rules.block if is_block and rules.block else rules.going_out).pays
    if pays is nothing:
        return
    weights = pips_by_side(view)
    own, rest, points = weights[side], others(weights, side), award.points if award else 0
    if pays is one_point:
        label = _("The block") if is_block else _("Going out")
    elif pays is all_hands:
        label = ngettext("{count} pip in all four hands", "{count} pips in all four hands", points)
    elif pays is difference:
        less, more = sorted([own, rest])
        label = ngettext(
            "Block: {count} pip less {less}", "Block: {count} pips less {less}", more, less=less
        )
    elif points == rest:
        label = ngettext("{count} pip left in hand", "{count} pips left in hand", rest)
    else:
        label = ngettext(
            "{count} pip, counted as {points}",
            "{count} pips, counted as {points}",
            rest,
            points=points,
        )
    yield _Line(label, side, points)


def _by_side(state: TableState, rows: Sequence[Node]) -> Node:
    rules = state.view.rules
    sides = (side_name(rules, state.names, side) for side in range(rules.sides))

    def heading(name: Name) -> list[Child]:
        emblem = None if rules.teams else badge(name.emblem)
        tag = name_tag(name.label, labels(state.names))
        return [tag, emblem] if rules.sides > _MOST_WIDE else [emblem, tag]

    heads = (el("th.number", heading(name), scope="col") for name in sides)
    head = el("thead", el("tr", el("td"), heads))
    return el(
        "table.lines",
        head,
        el("tbody", rows),
        data_sides=rules.sides,
        data_narrow=rules.sides > _MOST_WIDE,
    )


def _row(
    label: Child, points: Sequence[int], style: str = "", write: Callable[[int], str] = number
) -> Node:
    cells = (el("td.number", write(figure)) for figure in points)
    return el(f"tr{style}", el("th", label, scope="row"), cells)
