"""Who is at the table, what they hold face down, and how they stand."""

from typing import Any

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase, series
from boneyard_web.games.commands import Attempt
from boneyard_web.games.last_bone import seats_on_last_bone
from boneyard_web.games.panels import open_tiles, team_tag
from boneyard_web.play.seat_names import (
    LEVEL_NAMES,
    for_whom,
    labels,
    ladder_name,
    side_name,
    stand_ins_in_words,
)
from boneyard_web.play.terms import progress_in_words
from boneyard_web.screens.table.calls import latest_call
from boneyard_web.screens.table.commands import Open
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.emblems import badge, colours
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say, with_markup
from boneyard_web.ui.widgets import abridged, icon, name_tag, number, person, signed

_MOST_STROKES = 12
_BACK, _FROZEN_BACK = el("i"), el("i.frozen")


def round_the_board(state: TableState) -> tuple[Node, Node, Node]:
    """The other seats: on the player's left, across, and on the right."""
    way = -1 if state.view.rules.is_anticlockwise else 1
    seats = [plate(state, seat) for seat in _in_order(state)[1:][::way]]
    aside = len(seats) // 3
    far = len(seats) - aside
    return (
        el("div.seats.left", seats[:aside]),
        el("div.seats.across", seats[aside:far]),
        el("div.seats.right", seats[far:]),
    )


def standing(state: TableState) -> Node:
    """The name and score of the seat whose hand is showing, or else how far the match has come."""
    game, seat = state.game, state.near_seat
    if game.is_watched:
        return el("p.standing", latest_call(state) or _progress(state))
    name, label = state.names[seat], state.parts.label
    own = name_tag(_whole_name(state, seat), labels(state.names))
    call = latest_call(state)
    return el(
        "p.standing",
        el("span.who", badge(name.emblem), own),
        el("i", label) if label else None,
        call or _score(state, seat),
        _bonus(state, seat),
        css=colours(name.emblem),
        data_to_move=game.turn == "player",
        data_calls=bool(call),
    )


def teams(state: TableState) -> list[Node]:
    """One score for each, the player's first."""
    rules = state.view.rules
    first = state.game.people or (state.near_seat,)
    sides = dict.fromkeys(map(rules.side, (*first, *range(rules.players))))
    return [
        el(
            "p.team-score",
            el("span.members", (badge(name.emblem) for name in state.names[side :: rules.sides])),
            el("span", side_name(rules, state.names, side).label, el("span.hidden", ": ")),
            _team_total(state, state.game.totals[side]),
        )
        for side in (sides if rules.teams else ())
    ]


def stock(state: TableState) -> Node | None:
    rules, size, frozen = state.view.rules, state.view.stock_size, state.view.rules.drawing.frozen
    if rules.hand_size * rules.players == len(rules.tiles):
        return None
    ice = el("small.ice", icon("frozen"), ngettext("{count} frozen", "{count} frozen", frozen))
    is_asleep = Action.DRAW not in rules.drawing.actions
    name = _("Asleep") if is_asleep else say(state.look.words.stock)
    heap = el("span.who", name, el("span.hidden", ": ")), _holding(state, size, frozen)
    if is_asleep:
        return el("p.stock", heap)
    frost = [el("span.hidden", ", "), ice] if frozen else None
    if state.game.is_watched:
        return el("p.stock", heap, frost)
    is_needed = state.game.may_move and state.view.legal_moves == (Action.DRAW,)
    return el(
        "button.stock",
        heap,
        frost,
        click=Attempt(Action.DRAW),
        type="button",
        tabindex=-1,  # the keyboard has the button by the hand
        data_needed=is_needed and state.options.assist,
    )


def roll(state: TableState) -> Node:
    """Every seat with its whole name, and its hand once the round is over."""
    view = state.view

    def entry(seat: int) -> Node:
        name, size = state.names[seat], view.hand_sizes[seat]
        facts = (
            _known_as(state, seat),
            _level(state, seat),
            _for_whom(state, seat),
            team_tag(view.rules, state.names, seat),
            el("span", say(state.look.words.tiles.given(count=size))),
            el("span", _in_words(state.game.totals[seat])) if _seats_have_totals(state) else None,
            _voids(state, seat),
        )
        hand = view.open_hands[seat] if view.open_hands else ()
        return el(
            "li",
            badge(name.emblem),
            el("b", person(_whole_name(state, seat))),
            el("p.muted", facts),
            el("div.unseen", open_tiles(view.rules, hand)) if hand else None,
        )

    return el("ul.roll", map(entry, _in_order(state)))


def is_chalked(state: TableState) -> bool:
    return bool(state.view.rules.teams) and 0 < (state.game.setup.target or 0) <= _MOST_STROKES


def _team_total(state: TableState, total: int) -> Child:
    """A game to a few points is chalked up in strokes."""
    rules, target = state.view.rules, state.game.setup.target or 0
    strokes = (el("i", data_won=n < total) for n in range(target))
    chalk = el("span.chalk", strokes, aria_hidden="true") if is_chalked(state) else None
    return [el("b", _("love") if rules.goal.when_wiped and not total else _points(total)), chalk]


def _in_order(state: TableState) -> list[int]:
    rules, seats = state.view.rules, [state.near_seat]
    while len(seats) < rules.players:
        seats.append(rules.next_seat(seats[-1]))
    return seats


def plate(state: TableState, seat: int) -> Node:
    view, name = state.view, state.names[seat]
    total = el(
        "b.total",
        _points(state.game.totals[seat]),
        el("small", ngettext("pt", "pts", abs(state.game.totals[seat])), aria_hidden="true"),
    )
    return el(
        "button.seat",
        badge(name.emblem),
        el(
            "span.who",
            name_tag(name.label, labels(state.names)),
            _for_whom(state, seat, aria_hidden="true")
            or _known_as(state, seat)
            or _level(state, seat),
        ),
        team_tag(view.rules, state.names, seat),
        total if _seats_have_totals(state) else None,
        _holding(state, view.hand_sizes[seat]),
        _voids(state, seat),
        el("span.hidden", ", ", _("to move")) if view.turn == seat else None,
        el("span.hidden", ". ", stand_ins_in_words(view.rules, [name])) if name.plays_for else None,
        key=str(seat),
        click=Open.SEATS,
        css=colours(name.emblem),
        type="button",
        aria_haspopup="dialog",
        data_seat=seat,
        data_to_move=view.turn == seat,
        data_last_bone=seat in seats_on_last_bone(view),
    )


def _seats_have_totals(state: TableState) -> bool:
    return state.view.rules.target is not None and not state.view.rules.teams


def _level(state: TableState, seat: int) -> Node | None:
    level = state.game.setup.seats[seat].level
    return el("small.level", say(LEVEL_NAMES[level])) if level else None


def _known_as(state: TableState, seat: int) -> Node | None:
    own = state.view.rules.is_classic and ladder_name(state.names[seat])
    return el("small.known-as", own) if own else None


def _for_whom(state: TableState, seat: int, **attributes: Any) -> Node | None:
    words = for_whom(state.names[seat])
    return el("small.level", words, **attributes) if words else None


def _whole_name(state: TableState, seat: int) -> str:
    """The player's own, rather than "You"."""
    name = state.names[seat]
    return name.label if name.is_computer else state.game.setup.seats[seat].name or name.label


def _voids(state: TableState, seat: int) -> Node | None:
    numbers = () if state.game.is_finished else state.look.voids(state.view, seat)
    suits = [phrase("{number}s", number=each) for each in numbers]
    return el("small.voids", _("no {suits}", suits=series(suits))) if suits else None


def _holding(state: TableState, size: int, frozen: int = 0) -> Node:
    backs = [_FROZEN_BACK if index < frozen else _BACK for index in range(size)]
    count = abridged(say(state.look.words.tiles.given(count=size)), str(size))
    return el("span.holds", el("span.backs", backs, aria_hidden="true"), el("b.size", count))


def _in_words(total: int) -> str:
    return ngettext("{points} point", "{points} points", abs(total), points=number(total))


def _points(total: int) -> Child:
    return abridged(_in_words(total), number(total))


def _progress(state: TableState) -> Node | None:
    target, rounds = state.game.setup.target, len(state.game.points_by_round)
    return el("span", progress_in_words(state.view.rules, rounds, target)) if target else None


def _score(state: TableState, seat: int) -> Node | None:
    game, view = state.game, state.view
    if game.has_hi_score:
        hi_score = el("b", number(state.device.hi_score), id="hi-score")
        return el("span", with_markup(_("Hi-Score {score}"), score=hi_score))
    if view.rules.goal.counts_rounds:
        is_untold = any(game.totals) and not state.look.has_seats_on_the_board
        own = el("b.own-total", " · ", _in_words(game.totals[seat])) if is_untold else None
        return el("span", _progress(state), own)
    if view.rules.teams:
        return (
            el("span", _("Playing to {target}", target=game.setup.target))
            if state.is_match
            else None
        )
    if view.rules.target is not None:
        total = game.totals[seat]
        words = ngettext("{points} point", "{points} points", abs(total), points="{score}")
        words = _("{score} of {target}") if state.is_match else words
        score = el("b.score", number(total))
        return el("span", with_markup(words, score=score, target=str(game.setup.target)))
    if not view.rules.has_hi_score:
        return el("span", say(state.look.words.tiles.given(count=view.hand_sizes[seat])))
    return None


def _bonus(state: TableState, seat: int) -> Node | None:
    game, view = state.game, state.view
    held = sum(award.points for award in view.awards if award.held and award.seat == seat)
    if game.gains_nothing and not game.is_finished:
        return el("span", _("A win adds nothing"))
    if game.is_finished or game.assisted or not held:
        return None
    words = with_markup(_("Bonus {points} if you win"), points=el("b", signed(held)))
    return el("span.stake", words, key=str(held))
