"""What the table shows besides the player's hand. All of it comes from a View."""

from collections.abc import Iterable, Sequence
from functools import partial

from boneyard.core.moves import Action
from boneyard.core.tiles import Tile, spell
from boneyard.core.view import AnyView
from boneyard_web.board.edges import SIDES
from boneyard_web.board.stage import Stage
from boneyard_web.games.words import Name, describe, ending, noun, stock_noun
from boneyard_web.play.contest import Seat
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.widgets import count, face, icon, number, person


def board(stage: Stage, description: str, *over: Child) -> Node:
    canvas = el("canvas", role="img", aria_label=description)
    arrows = (
        el(
            f"button.beyond.{side}",
            click=partial(stage.pan_toward, side),
            type="button",
            tabindex=-1,  # the keyboard has keys for this
            aria_label=f"Look to the {side}",
        )
        for side in SIDES
    )
    return el("div.board", canvas, *over, arrows, id="board")


def back_link(route: str, label: str) -> Node:
    return el("a.button.round", icon("back"), href=f"#{route}", aria_label=label, title=label)


def open_tiles(tiles: Iterable[Tile]) -> Node:
    faces = (face(tile, role="img", aria_label=spell(tile), key=spell(tile)) for tile in tiles)
    return el("span.open-tiles", faces)


def opponent(
    view: AnyView, seat: int, name: Name, sitter: Seat, total: int | None, click: Click
) -> Node:
    """A hand face down. `total` is the standing in a match."""
    rules, size = view.rules, view.hand_sizes[seat]
    backs = el("span.backs", (el("i") for _ in range(size)), css={"many": size}, aria_hidden="true")
    tiles = el("b.size", str(size), el("span.hidden", f" {noun(rules)}s"))
    score = None if total is None else el("b.total", number(total), el("span.hidden", " points"))
    level = el("small", f" {sitter.level}") if sitter.level else None
    last = next((step.move for step in reversed(view.steps) if step.seat == seat), None)
    passed = el("small", "passed") if last is Action.PASS and not view.outcome else None
    return el(
        "button.seat",
        el("span.named", el("span.who", team_mark(view, seat), person(name.label), level), score),
        el("span.holds", backs, tiles, passed),
        el("span.hidden", ", to move") if view.turn == seat else None,
        key=str(seat),
        click=click,
        type="button",
        title="Players and rules",
        data_seat=seat,
        data_to_move=view.turn == seat,
        data_passed=bool(passed),
    )


def team_mark(view: AnyView, seat: int) -> Node | None:
    if not view.rules.teams:
        return None
    team = "AB"[view.rules.side(seat)]
    return el("span.team", el("span.hidden", "Team "), team, data_team=team)


def stock(view: AnyView) -> Node | None:
    rules, frozen = view.rules, view.rules.drawing.frozen
    if rules.hand_size * rules.players == len(rules.tiles):
        return None
    backs = (el("i.frozen" if index < frozen else "i") for index in range(view.stock_size))
    return el(
        "p.stock",
        el("span.who", stock_noun(rules).capitalize(), el("span.hidden", ": ")),
        el(
            "span.holds",
            el("span.backs", backs, css={"many": view.stock_size}, aria_hidden="true"),
            el("b.size", str(view.stock_size), el("span.hidden", f" {noun(rules)}s, ")),
            el("small.ice", icon("frozen"), f"{frozen} frozen") if frozen else None,
        ),
    )


class Log:
    """Lines are kept from move to move: wording them all again would be felt in a long game."""

    def __init__(self) -> None:
        self._lines: list[Node] = []

    def forget(self) -> None:
        self._lines.clear()

    def render(self, view: AnyView, names: Sequence[Name], deal: str) -> Node:
        """`deal` tells one round's log from the next, which must not be read out as news."""
        for step in view.steps[len(self._lines) :]:
            self._lines.append(el("p", describe(view, step, names), key=str(len(self._lines))))
        close = el("p", ending(view, names), key="end") if view.open_hands else None
        return el("div.log", self._lines, close, role="log", aria_label="Moves", key=deal)


def unseen(view: AnyView) -> list[Node]:
    where = f"in other hands{f' or the {stock_noun(view.rules)}' if view.stock_size else ''}"
    summary = el("p.muted", f"{count(len(view.unseen), 'tile')}, {where}.")
    return [summary, el("div.unseen", open_tiles(view.unseen))]
