"""A whole match as a race: each side's total, round by round."""

from collections.abc import Sequence

from boneyard_web.play.seat_names import Name, labels, side_name
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.ui.emblems import badge, colours
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import name_tag, number


def race_chart(game: Snapshot, names: Sequence[Name]) -> Node:
    """Each line ends in its side's emblem, so that no colour need be told from another."""
    rules, totals = game.view.rules, [(0,) * len(game.totals), *_totals_by_round(game)]
    goal = None if rules.goal.counts_rounds else game.setup.target
    low, high = min(map(min, totals)), max(*map(max, totals), goal or 1)
    sides = sorted(range(rules.sides), key=lambda side: -rules.goal.sign * game.totals[side])
    named = {side: side_name(rules, names, side) for side in sides}

    def height(points: int) -> str:
        return f"{(high - points) / (high - low):.3f}"

    def line(side: int) -> Node:
        spots = (f"{n},{height(each[side])}" for n, each in enumerate(totals))
        return el("polyline", points=" ".join(spots), css=colours(named[side].emblem))

    def finish(side: int) -> Node:
        return el("span", badge(named[side].emblem), css={"y": height(game.totals[side])})

    def standing(side: int) -> Node:
        name, total = named[side], el("b", number(game.totals[side]))
        tag = name_tag(name.label, labels(names))
        return el("li", badge(name.emblem), tag, " ", total, data_winner=side in game.winners)

    rounds = len(totals) - 1
    plot = el(
        "svg",
        el("path", d="".join(f"M{n} 0v1" for n in range(rounds + 1))),
        el("line", x2=rounds, y1=height(goal), y2=height(goal)) if goal else None,
        map(line, sides[::-1]),
        viewBox=f"0 0 {rounds} 1",
        preserveAspectRatio="none",
    )
    length = ngettext("{count} round", "{count} rounds", rounds)
    caption = _("{progress}: the lowest total wins", progress=length)
    if goal:
        caption = _("{rounds}, to {target}", rounds=length, target=goal)
    return el(
        "figure.race-chart",
        el("figcaption", caption),
        el("div.plot", plot, map(finish, sides[::-1]), aria_hidden="true"),
        el("ol", map(standing, sides)),
    )


def race_table(game: Snapshot, names: Sequence[Name]) -> Node:
    """All that the chart shows, in figures."""
    rules = game.view.rules
    heads = (el("th", side_name(rules, names, n).label, scope="col") for n in range(rules.sides))

    def row(n: int, totals: Sequence[int]) -> Node:
        cells = (el("td", number(total)) for total in totals[: rules.sides])
        return el("tr", el("th", _("Round {number}", number=n), scope="row"), cells)

    return el(
        "table",
        el("caption", _("The totals after each round")),
        el("thead", el("tr", el("td"), heads)),
        el("tbody", (row(n, each) for n, each in enumerate(_totals_by_round(game), start=1))),
    )


def _totals_by_round(game: Snapshot) -> list[tuple[int, ...]]:
    rounds, add_up = game.points_by_round, game.view.rules.goal.add_up
    return [add_up(rounds[: n + 1]) for n in range(len(rounds))]
