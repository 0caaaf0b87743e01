"""The board and the open hands, as both the table and a review show them."""

from collections.abc import Iterable, Mapping, Sequence

from boneyard.core.phrases import phrase
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile, pips, spell
from boneyard.core.view import AnyView
from boneyard_web.board.commands import Board, PanToward
from boneyard_web.board.stage import Stage
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.play.seat_names import Name, labels, side_name
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.options import Options
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import icon, name_tag, number

_FEW_TILES = 3
_LARGE_HAND = 8
_ARROWS = {
    "left": phrase("Look to the left"),
    "top": phrase("Look to the top"),
    "right": phrase("Look to the right"),
    "bottom": phrase("Look to the bottom"),
}


def board(view: AnyView, *over: Child) -> Node:
    canvas = el("canvas", role="img", aria_label=look_of(view.rules).describe_board(view))
    arrows = (
        el(
            f"button.beyond.{side}",
            click=PanToward(side),
            type="button",
            tabindex=-1,  # the keyboard has keys for this
            aria_label=say(label),
        )
        for side, label in _ARROWS.items()
    )
    label = _("Fit the whole board")
    fit = el(
        "button.refit", icon("fit"), click=Board.FIT, type="button", tabindex=-1, aria_label=label
    )
    return el("div.board", canvas, *over, arrows, fit, id="board")


def vantage_of(stage: Stage, seat: int, options: Options) -> Vantage:
    vantage = Vantage(stage.aspect, seat=seat, is_easy=options.easy_to_see, assist=options.assist)
    return vantage._replace(size=stage.size) if stage.is_open else vantage


def open_tiles(rules: AnyRules, tiles: Iterable[Tile], marks: Mapping[Tile, str] = {}) -> Node:
    face = look_of(rules).face
    faces = (
        face(tile, role="img", aria_label=spell(tile), key=spell(tile), data_mark=marks.get(tile))
        for tile in tiles
    )
    return el("span.open-tiles", faces)


def team_tag(rules: AnyRules, names: Sequence[Name], seat: int) -> Node | None:
    if not rules.teams:
        return None
    return el("small.team", side_name(rules, names, rules.side(seat)).label)


def counted_up(words: str, total: int, start: int = 0) -> list[Child]:
    """The total within some words. At the end of a round, the styles count up to it."""
    before, seen, after = words.partition(number(total))
    return [before or None, el("b.counted", seen, css={"from": start, "to": total}), after or None]


def open_hands(
    view: AnyView, names: Sequence[Name], seats: Iterable[int] = (), marks: Mapping[Tile, str] = {}
) -> Node:
    """Of those seats, or else of all. Partners come together."""
    rules, hands = view.rules, view.open_hands or ()
    pips_count = rules.target is not None or rules.has_hi_score

    def row(seat: int) -> Node:
        hand, name = hands[seat], names[seat]
        count = rules.count(hand)
        words = ngettext("{count} pip", "{count} pips", count)
        if count != pips(hand):  # the double blank
            words = ngettext("{count} point", "{count} points", count)
        return el(
            "div",
            el("span.who", badge(name.emblem), name_tag(name.label, labels(names))),
            el("small.weight", counted_up(words, count)) if hand and pips_count else None,
            open_tiles(rules, hand, marks) if hand else el("span.out", _("Out")),
            css={"half": (len(hand) + 1) // 2},
            data_hand=seat,
            data_several=len(hand) > _FEW_TILES,
            data_large=len(hand) > _LARGE_HAND,
        )

    return el("div.open-hands", map(row, sorted(seats or range(len(hands)), key=rules.side)))
