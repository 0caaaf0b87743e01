"""Who is at the table, what they hold face down, and how they stand."""

from boneyard.core.moves import Action
from boneyard_web.games.panels import team_mark
from boneyard_web.play.seat_names import LEVEL_NAMES
from boneyard_web.screens.table.commands import Open
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say, with_markup
from boneyard_web.ui.widgets import figure, icon, number, person, signed


def others(state: TableState) -> Node:
    """In order of play from the player's left. Under the cover, no seat is the player's."""
    rules, seats = state.view.rules, [state.view.seat]
    while len(seats) < rules.players:
        seats.append(rules.next_seat(seats[-1]))
    shown = [_seat(state, seat) for seat in (seats if state.game.is_covered else seats[1:])]
    return el("div.seats", shown, _stock(state), data_seats=len(shown))


def standing(state: TableState) -> Node | None:
    """The player's own."""
    game, view, name = state.game, state.view, state.names[state.view.seat]
    if game.is_covered:
        return None
    own = game.setup.seats[view.seat].name
    who = el("span.who", team_mark(view.rules, view.seat), person(own or name.label))
    goes_without_saying = not own and view.rules.has_hi_score and name.is_you
    practice = el("span", _("Practice")) if game.is_practice else None
    return el(
        "p.standing", None if goes_without_saying else who, practice, _score(state), _bonus(state)
    )


def _seat(state: TableState, seat: int) -> Node:
    view, size, level = state.view, state.view.hand_sizes[seat], state.game.setup.seats[seat].level
    who = el(
        "span.who",
        team_mark(view.rules, seat),
        person(state.names[seat].label),
        el("small", f" {say(LEVEL_NAMES[level])}") if level else None,
    )
    total = _points(state.game.totals[seat]) if view.rules.target is not None else None
    backs = el(
        "span.backs", (el("i") for _n in range(size)), css={"many": size}, aria_hidden="true"
    )
    last = next((step.move for step in reversed(view.steps) if step.seat == seat), None)
    passed = el("small", _("passed")) if last is Action.PASS and not view.outcome else None
    return el(
        "button.seat",
        el("span.named", who, total),
        el("span.holds", backs, el("b.size", _tiles(state, size)), passed),
        el("span.hidden", ", ", _("to move")) if view.turn == seat else None,
        key=str(seat),
        click=Open.PLAYERS,
        type="button",
        title=_("Players and rules"),
        data_seat=seat,
        data_to_move=view.turn == seat,
        data_passed=bool(passed),
    )


def _stock(state: TableState) -> Node | None:
    rules, size, frozen = state.view.rules, state.view.stock_size, state.view.rules.drawing.frozen
    if rules.hand_size * rules.players == len(rules.tiles):
        return None
    backs = (el("i.frozen" if index < frozen else "i") for index in range(size))
    ice = el("small.ice", icon("frozen"), ngettext("{count} frozen", "{count} frozen", frozen))
    return el(
        "p.stock",
        el("span.who", say(state.look.words.stock), el("span.hidden", ": ")),
        el(
            "span.holds",
            el("span.backs", backs, css={"many": size}, aria_hidden="true"),
            el("b.size", _tiles(state, size, then=", ")),
            ice if frozen else None,
        ),
    )


def _tiles(state: TableState, count: int, then: str = "") -> Child:
    return figure(say(state.look.words.tiles.given(count=count)) + then, str(count))


def _points(total: int) -> Node:
    words = ngettext("{points} point", "{points} points", abs(total), points=number(total))
    return el("b.total", figure(words, number(total)))


def _score(state: TableState) -> Node | None:
    game, view = state.game, state.view
    if game.has_hi_score:
        hi_score = el("b", number(state.device.hi_score), id="hi-score")
        return el("span", with_markup(_("Hi-Score {score}"), score=hi_score))
    if view.rules.target is not None:
        words = _("{score} of {target}") if state.is_match else _("{score} points")
        score = el("b.score", number(game.totals[view.seat]))
        return el("span", with_markup(words, score=score, target=str(game.setup.target)))
    if view.hand and not view.rules.has_hi_score:
        return el("span", say(state.look.words.tiles.given(count=len(view.hand))))
    return None


def _bonus(state: TableState) -> Node | None:
    game, view = state.game, state.view
    held = sum(award.points for award in view.awards if award.held and award.seat == view.seat)
    if game.gains_nothing and not game.is_finished:
        return el("span", _("A win adds nothing"))
    if game.is_finished or game.assisted or not held:
        return None
    words = with_markup(_("Bonus {points} if you win"), points=el("b", signed(held)))
    return el("span.stake", words, key=str(held))
