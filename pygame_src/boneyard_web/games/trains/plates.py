"""What lies under the trains: rails, and for each a plate that says how it stands."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from boneyard.core.phrases import phrase
from boneyard.core.tiles import Tile, spell
from boneyard.games.trains.board import MEXICAN, Car
from boneyard.games.trains.rules import TrainView
from boneyard_web.games.commands import Attempt, CloseUp
from boneyard_web.games.look import Vantage
from boneyard_web.games.trains.layout import Plan
from boneyard_web.games.trains.scene import ShownTrain, plan_of, trains_of
from boneyard_web.play.seat_names import AboutSeat, Name, for_whom, labels, stand_ins_in_words
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import halves, icon, name_tag, number

_TRAIN = AboutSeat(phrase("Your train"), phrase("{Name}’s train"))
_HOLDS = AboutSeat(phrase("You hold {bones}."), phrase("{Name} holds {bones}."))


def flat_bone(numbers: Sequence[int], **attributes: Any) -> Node:
    return el("span.bone.flat.coloured", halves(numbers), **attributes)


def yard(
    view: TrainView,
    vantage: Vantage,
    names: Sequence[Name],
    totals: Sequence[int],
    chosen: Tile | None,
    aimed_at: int | None,
) -> Node:
    plan, trains = plan_of(view, vantage), trains_of(view, vantage)
    plates = (
        _plate(view, train, shown, names, totals, chosen, is_aimed_at=train == aimed_at)
        for train, shown in trains.items()
    )
    way = "".join(_rails(plan, shown) for shown in trains.values())
    rails = el("svg", el("path", d=way), el("path", d=way), aria_hidden="true")
    css = {"unit": f"{plan.unit:.2f}px"}
    return el(
        "div.yard",
        rails,
        plates,
        css=css,
        data_arrows="by direction",
        data_hub=bool(plan.hub),
        data_aiming=aimed_at is not None,
    )


def _plate(
    view: TrainView,
    train: int,
    shown: ShownTrain,
    names: Sequence[Name],
    totals: Sequence[int],
    chosen: Tile | None,
    *,
    is_aimed_at: bool,
) -> Node:
    board, box, title = view.board, shown.siding.box, _title(train, names)
    owner, end = None if train == MEXICAN else names[train], board.end(train)
    is_open, is_uncovered = (
        train in board.open_to(view.seat),
        train == board.uncovered and not view.outcome,
    )
    is_lit = is_open and chosen is not None and end in chosen
    hidden = len(board.trains[train]) - len(shown.pieces)
    corner = complex(box.left, box.top)
    near, far = (_place(square - corner) for square in shown.free)
    marks = [
        el("span.end", el("b", str(end)), css=near, data_ink=end),
        el("span.marker", icon("train"), css=far) if train in board.marked else None,
    ]
    size = {"across": f"{box.size.real:.0f}px", "down": f"{box.size.imag:.0f}px"}
    score = (
        owner
        and any(totals)
        and el(
            "span.total", number(totals[train]), el("small", ngettext("pt", "pts", totals[train]))
        )
    )
    who = el(
        "span.who",
        badge(owner.emblem) if owner else icon("train"),
        name_tag(owner.label if owner else _("Mexican"), [*labels(names), _("Mexican")]),
        el("span.held", str(view.hand_sizes[train])) if owner else None,
    )
    warning = el("span.badge", _("Double!")) if is_uncovered else None
    more = el("span.more", ngettext("{count} more", "{count} more", hidden)) if hidden else None
    whose = el("small.level", for_whom(owner)) if owner and owner.plays_for else None
    return el(
        "button.siding",
        el("span.heading", who, warning, score or None, more, whose),
        None if view.outcome or is_lit else marks,
        key=str(train),
        click=Attempt(Car(chosen[0], chosen[1], train))
        if chosen
        else CloseUp(title, partial(_whole_train, train, names, totals)),
        css=_place(corner) | size | {"line": f"{(shown.siding.squares[0] - corner).imag:.0f}px"},
        type="button",
        aria_label=" ".join([_("{clause}.", clause=title), *_facts(view, train, names, totals)]),
        data_train=train if owner else "M",
        data_seat=train if owner else None,
        data_open=is_open,
        data_more=bool(hidden),
        data_uncovered=is_uncovered,
        data_lit=is_lit,
        data_aimed_at=is_aimed_at,
        data_to_move=view.turn == train and not chosen,
    )


def _title(train: int, names: Sequence[Name]) -> str:
    return _("Mexican train") if train == MEXICAN else _TRAIN.of(names[train])


def _facts(view: TrainView, train: int, names: Sequence[Name], totals: Sequence[int]) -> list[str]:
    board, end = view.board, view.board.end(train)
    facts = [_("Its open end is {number}.", number=end)]
    if train == board.uncovered:
        facts = [_("Its double {number} must be covered.", number=end)]
    if train == MEXICAN:
        return [*facts, _("Anyone may add to it.")]
    is_marked = train in board.marked
    facts.append(
        _("It is marked, so anyone may add to it.") if is_marked else _("It is not marked.")
    )
    bones = ngettext("{count} bone", "{count} bones", view.hand_sizes[train])
    facts.append(_HOLDS.of(names[train], bones=bones))
    if any(totals):
        facts.append(ngettext("{count} point so far.", "{count} points so far.", totals[train]))
    if stand_in := stand_ins_in_words(view.rules, [names[train]]):
        facts.append(stand_in)
    return facts


def _whole_train(
    train: int, names: Sequence[Name], totals: Sequence[int], view: TrainView
) -> Child:
    engine = view.board.engine
    line = [(engine, engine), *(car[:2] for car in view.board.trains[train])]
    bones = (flat_bone(bone, role="img", aria_label=spell(bone)) for bone in line)
    facts = el("p", " ".join(_facts(view, train, names, totals)))
    return el("div.scroll", facts, el("div.unseen.whole-train", bones), tabindex=0)


def _rails(plan: Plan, shown: ShownTrain) -> str:
    """As an SVG path, to the end of the line that the train has reached."""
    squares, reached = shown.siding.squares, shown.free[-1].imag
    first, second, *_rest = squares = tuple(each for each in squares if each.imag <= reached)
    turns = zip(squares, squares[1:], squares[2:], strict=False)
    corners = [here for before, here, after in turns if abs(after - before) < 1.5 * plan.unit]
    start, lead = f"M{_point(first - (second - first) / 2)}", 2.4 * (second - first)
    if plan.hub is not None:
        bend = plan.hub + 0.6j * (first - plan.hub).imag
        start = f"M{_point(plan.hub)}C{_point(bend)} {_point(first - lead)} {_point(first)}"
    return start + "".join(f"L{_point(point)}" for point in (*corners, squares[-1]))


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _place(point: complex) -> dict[str, str]:
    return {"x": f"{point.real:.0f}px", "y": f"{point.imag:.0f}px"}
