"""Lays the table: which part goes where, and what the status line says."""

from functools import partial
from typing import TYPE_CHECKING

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.board.gestures import Aim
from boneyard_web.games.handling import Target
from boneyard_web.games.words import noun, recap
from boneyard_web.play.contest import GUEST
from boneyard_web.screens.table import panels
from boneyard_web.screens.table.hand import hand, in_order
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.widgets import (
    button,
    count,
    face,
    home_link,
    icon,
    icon_button,
    number,
    person,
    signed,
    unread_badge,
)

if TYPE_CHECKING:
    from boneyard_web.screens.table.screen import Table


def lay_table(table: "Table") -> Node:
    dealer, handling = table.dealer, table.handling
    view, contest = dealer.view, dealer.contest
    over_the_board = _targets(table), _trouble(table)
    return el(
        "main.table",
        _bar(table),
        _opponents(table),
        panels.board(table.stage, handling.look.describe_board(view), over_the_board),
        el("div.info", _standing(table), _status(table)),
        handling.look.instrument(view, table.stage),
        _foot(table),
        table.log.render(view, table.names, contest.salt),
        _carried(table),
        key=view.rules.game,
        data_game=view.rules.game,
        data_crowded=view.rules.players > 2,
        data_finished=dealer.is_finished,
        data_holding=bool(handling.chosen),
    )


def _bar(table: "Table") -> Node:
    rules, messages = table.dealer.view.rules, table.app.messages
    mail = None
    if messages and rules.has_hi_score:
        label = [icon("message"), el("span.hidden", "Messages"), unread_badge(messages.unread)]
        mail = button(label, messages.open, style="round", title="Messages")
    return el(
        "header.bar",
        panels.back_link(table.way_back, "Back to the review") if table.way_back else home_link(),
        button("Game", table.menus.game, aria_haspopup="dialog"),
        button("Options", table.menus.options, aria_haspopup="dialog"),
        el("h1", str(rules.title)),
        mail,
        button(_way_out(table), table.exit),
    )


def _way_out(table: "Table") -> str:
    if table.dealer.view.rules.game == "deltas":
        return "Leave Game"
    return "Exit" if table.dealer.contest.is_over else "Quit"


def _opponents(table: "Table") -> Node:
    dealer, names = table.dealer, table.names
    view, contest = dealer.view, dealer.contest
    players, totals = view.rules.players, contest.match.totals
    # In order of play from the player's left. Under the cover, no seat is the player's.
    seats = [(view.seat + step) % players for step in range(0 if dealer.is_covered else 1, players)]
    scored = view.rules.target is not None
    chips = (
        panels.opponent(
            view, s, names[s], contest.seats[s], totals[s] if scored else None, table.menus.players
        )
        for s in seats
    )
    return el("div.seats", chips, panels.stock(view), data_seats=len(seats))


def _standing(table: "Table") -> Child:
    dealer = table.dealer
    view, contest = dealer.view, dealer.contest
    if dealer.is_covered:
        return None
    own = contest.seats[view.seat].name
    facts: list[Child] = []
    if contest.practice:
        facts.append(el("span", "Practice"))
    if contest.has_hi_score:
        total = table.app.saves.hi_score(own or GUEST)
        facts.append(el("span", "Hi-Score ", el("b", number(total), id="hi-score")))
    elif view.rules.target is not None:
        goal = contest.match.target and f" of {contest.match.target}"
        facts.append(
            el("span", el("b.score", number(contest.match.totals[view.seat])), goal or " points")
        )
    elif view.hand and not view.rules.has_hi_score:
        facts.append(el("span", count(len(view.hand), noun(view.rules))))
    held = sum(award.points for award in view.awards if award.held and award.seat == view.seat)
    if table.gains_nothing and not dealer.is_finished:
        facts.append(el("span", "A win adds nothing"))
    elif held and not (dealer.is_finished or contest.assisted):
        facts.append(
            el("span.stake", "Bonus ", el("b", signed(held)), " if you win", key=str(held))
        )
    name = el(
        "span.who", panels.team_mark(view, view.seat), person(own or table.names[view.seat].label)
    )
    goes_without_saying = not own and contest.rules.has_hi_score and len(contest.people) == 1
    return el("p.standing", None if goes_without_saying else name, facts)


def _status(table: "Table") -> Node:
    view, typed = table.dealer.view, table.handling.digits.so_far
    if remark := table.remark or ("" if typed else table.coach.advice):
        horn = icon("horn") if table.is_refusal else None
        style = ".refusal" if table.is_refusal else ".remark"
        line: Child = el(f"span{style}", horn, remark, key=f"{table.refusals}")
    else:
        # The log has already read the move aloud.
        last = el("span.recap", recap(view, table.names), " ", aria_hidden="true")
        line = [last, el("b", _prompt(table))]
    return el("p.status", line, role="status")


def _prompt(table: "Table") -> str:
    dealer, handling = table.dealer, table.handling
    view = dealer.view
    if dealer.is_finished:
        from boneyard_web.screens.table.result import headline

        return headline(dealer.contest, table.names) + "."
    if handling.digits.so_far:
        return f"{spell(handling.digits.so_far)}-… Type the rest, or Escape."
    if not dealer.may_move:
        return "" if view.steps else "Dealing…"
    if handling.chosen:
        return handling.prompt()
    if handling.assist and view.legal_moves in ((Action.DRAW,), (Action.PASS,)):
        only = "pick a tile" if view.rules.drawing.ends_turn else view.legal_moves[0]
        return f"Nothing fits: {only}."
    if not view.steps and not view.rules.starters:
        return f"Lead any {noun(view.rules)}."
    is_new = view.rules.game not in table.app.saves.options.learned
    return handling.guidance if is_new else "Your turn."


def _trouble(table: "Table") -> Child:
    trouble = table.app.saves.trouble
    return el("p.trouble", trouble, role="alert") if trouble else None


def _targets(table: "Table") -> Node:
    buttons = (_target(table, target) for target in table.handling.targets())
    return el("div.targets", buttons, id="targets", data_arrows="by direction")


def _target(table: "Table", target: Target) -> Node:
    centre, handling = target.piece.centre, table.handling
    points = target.points if handling.assist else 0

    def look() -> None:
        table.stage.keep_in_sight(target.piece)
        handling.hover(Aim(centre))

    return el(
        "button.target",
        el("span.points", data_text=signed(points)) if points else None,
        key=str(centre),
        click=partial(table.attempt, target.move),
        focus=look,
        css={"x": f"{centre.real:.3f}", "y": f"{centre.imag:.3f}"},
        type="button",
        aria_label=target.label + (f", for {points} points" if points else ""),
        data_move=target.move if target.is_lit else None,
    )


def _foot(table: "Table") -> Child:
    dealer = table.dealer
    if dealer.is_finished:
        from boneyard_web.screens.table.result import result_panel

        return result_panel(table)
    if dealer.is_covered:
        return _cover(table)
    tiles = in_order(table)
    playable = [tile for tile in tiles if table.handling.plays(tile)]
    marked = playable if table.handling.assist else []
    stuck = dealer.may_move and not playable and table.handling.assist
    return [hand(table, None if stuck else (marked or tiles)[0]), _actions(table, stuck=stuck)]


def _cover(table: "Table") -> Node:
    """No repeated press may lift it: its button takes no focus, and keeps away from the finger."""
    dealer = table.dealer
    name = table.names[dealer.view.turn or 0]
    if not dealer.awaits_person:
        return el("section.cover", el("h2", "Hands are hidden", tabindex=-1, data_rest=True))
    heading = el("h2", "Hand the device to ", person(name.label), tabindex=-1, data_rest=True)
    show = button(
        ["Show my hand", el("kbd", "V", aria_hidden="true")],
        dealer.uncover,
        style="primary",
        key=str(dealer.turn_began),
        aria_label="Show my hand",
        aria_keyshortcuts="V",
        data_dodges=True,
    )
    return el("section.cover", el("div", heading, role="alert"), show)


def _actions(table: "Table", *, stuck: bool) -> Node:
    dealer, drawing = table.dealer, table.dealer.view.rules.drawing
    legal = dealer.view.legal_moves if dealer.may_move else ()
    labels = {Action.DRAW: "Pick Tile" if drawing.ends_turn else "Draw", Action.PASS: "Pass"}
    moves = (
        button(
            labels[action],
            partial(table.attempt, action),
            style="primary" if action in legal and (stuck or table.coach.move is action) else "",
            key=action,
            aria_disabled=aria(action not in legal),
            data_move=action if action in legal else None,
            data_rest=stuck and action in legal,
        )
        for action in drawing.actions
    )
    undo = icon_button("undo", "Undo", table.coach.undo, aria_disabled=aria(not dealer.may_undo))
    hide = icon_button("cover", "Cover", dealer.cover)
    is_sorted = table.app.saves.options.sort
    return el(
        "div.actions",
        icon_button("sort", "Sort", table.sort, aria_pressed=aria(is_sorted)),
        hide if len(dealer.contest.people) > 1 else undo,
        icon_button("hint", "Hint", table.coach.hint, aria_disabled=aria(not dealer.may_move)),
        el("div.moves", table.handling.buttons(), moves),
    )


def _carried(table: "Table") -> Child:
    tile = table.handling.chosen
    if tile is None or table.stage.carried is None:
        return None
    return el("div.carried", face(table.handling.held(tile)), id="carried", aria_hidden="true")
