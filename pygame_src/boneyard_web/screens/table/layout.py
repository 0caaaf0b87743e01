"""The table's markup: which part goes where, and its buttons."""

from dataclasses import replace

from boneyard_web.board.commands import KeepInSight
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import Piece
from boneyard_web.games.commands import Attempt, Hover
from boneyard_web.games.handling import Handling, Target
from boneyard_web.games.panels import board
from boneyard_web.screens.table import seats
from boneyard_web.screens.table.actions import actions, takes_focus
from boneyard_web.screens.table.commands import Intent, InTurn, Open
from boneyard_web.screens.table.hand import hand
from boneyard_web.screens.table.intents import exit_label
from boneyard_web.screens.table.log import log
from boneyard_web.screens.table.result import result_panel
from boneyard_web.screens.table.state import TableState
from boneyard_web.screens.table.status import status
from boneyard_web.screens.table.tip_cards import offer, rule_card
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say, with_markup
from boneyard_web.ui.widgets import back_link, button, icon, messages_button, person, signed


def lay_table(state: TableState) -> Node:
    view, look, trouble = state.view, state.look, state.device.trouble
    warning = el("p.trouble", trouble, role="alert") if trouble else None
    banner = state.parts.banner
    offered = None if banner else offer(state)
    rule = rule_card(state) if view.rules.has_hi_score else None
    has_tip = bool(offered or (rule and rule.children))
    stock, around = seats.stock(state), None
    if not look.has_seats_on_the_board:
        left, across, right = seats.round_the_board(state)
        totals = el(
            "div.totals",
            seats.teams(state),
            stock,
            data_full=bool(stock) or seats.is_chalked(state),
        )
        stock, around = None, [left, el("div.far", across, totals), right]
    surface = board(view, _underlay(state), _targets(state), warning)
    middle = el("div.middle", surface, rule, banner or offered)
    return el(
        "main.table",
        _bar(state),
        el("div.felt", around, middle, data_banner=bool(banner), data_tip=has_tip),
        seats.standing(state),
        look.instrument(view, state.vantage),
        stock,
        status(state),
        _foot(state),
        log(state),
        _carried(state),
        key=look.name,
        data_game=look.name,
        data_classic=view.rules.is_classic,
        data_seats=view.rules.players,
        data_crowded=view.rules.players > 2,
        data_many=view.rules.players > 4,
        data_teams=bool(view.rules.teams),
        data_finished=state.game.is_finished,
        data_link=state.parts.link,
        data_covered=state.game.is_covered,
        data_watched=state.game.is_watched,
        data_holding=bool(state.selection.chosen),
    )


def _bar(state: TableState) -> Node:
    rules, parts, messages = state.view.rules, state.parts, None
    own_exit = state.look.words.exit
    if state.device.has_messages and (rules.has_hi_score or parts.unread is not None):
        messages = messages_button(state.device.unread, Open.MESSAGES)
    usual = _("Quit") if parts.may_quit and not state.game.is_over else _("Exit")
    way_out = exit_label(state, say(own_exit) if own_exit and parts.may_quit else usual)
    return el(
        "header.bar",
        back_link(parts.way_back.route, say(parts.way_back.label)),
        button(_("Game"), Open.GAME_MENU, aria_haspopup="dialog"),
        button([icon("options"), el("span", _("Options"))], Open.OPTIONS, aria_haspopup="dialog"),
        el("h1", say(rules.title)),
        messages,
        button(way_out, Intent.EXIT),
        data_messages=bool(messages),
    )


def _underlay(state: TableState) -> Child:
    """An onlooker is shown what is open to the seat that is to move."""
    game, turn = state.game, state.view.turn
    seat = turn if game.is_watched and turn is not None else state.near_seat
    view = replace(state.view, seat=seat)
    chosen = state.selection.chosen if game.may_move else None
    aimed = state.handling.aimed() if state.viewport.is_carrying else None
    return state.look.underlay(
        view, state.vantage, state.names, game.totals, chosen, aimed and aimed.move
    )


def _targets(state: TableState) -> Node:
    handling = state.handling
    buttons = (_target(state, handling, target) for target in handling.targets())
    return el(
        "div.targets",
        buttons,
        id="targets",
        data_arrows="by direction",
        data_question=handling.digits_lay,
    )


def _target(state: TableState, handling: Handling, target: Target) -> Node:
    centre, label = target.piece.centre, handling.label(target.move)
    points = state.points_for(target.move) if state.options.previews and target.is_lit else 0
    badge = None
    if points:
        at, size = handling.badges[centre]
        beside = {"x": f"{(at - centre).real:.3f}", "y": f"{(at - centre).imag:.3f}"}
        badge = el("span.points", data_text=signed(points), css=beside | {"size": f"{size:.3f}"})
        label = ngettext(
            "{move}, for {count} point", "{move}, for {count} points", points, move=label
        )
    return el(
        "button.target",
        _ring(target.piece),
        badge,
        key=str(centre),
        click=Attempt(target.move),
        focus=InTurn(KeepInSight(target.piece), Hover(Aim(centre))),
        css={"x": f"{centre.real:.3f}", "y": f"{centre.imag:.3f}"},
        type="button",
        aria_label=label,
        data_move=target.move if target.is_lit else None,
    )


def _ring(piece: Piece) -> Node:
    """For the keyboard's focus. It follows the tile's own edge, so that it crosses no number."""
    box = piece.box
    middle, size = box.centre - piece.centre, box.size
    lengths = {"y": middle.imag, "across": size.real, "down": size.imag}
    css = {name: f"{length:.3f}" for name, length in lengths.items()}
    return el("span.ring", css=css, data_points_down=middle.imag > 0)


def _foot(state: TableState) -> Child:
    if state.game.is_finished:
        return result_panel(state)
    if state.game.is_watched:
        return _watching(state)
    if state.game.is_covered:
        return _cover(state)
    tiles, assist = state.tiles, state.options.assist
    marked = list(filter(state.handling.plays, tiles)) if assist else []
    stuck = assist and state.game.may_move and not marked
    buttons = actions(state, stuck=stuck)
    focused = None if stuck and takes_focus(state) else next(iter(marked or tiles), None)
    return [hand(state, focused), buttons]


def _watching(state: TableState) -> Node:
    """The near seat has no hand to show, so it is drawn like the others."""
    near = None if state.look.has_seats_on_the_board else seats.plate(state, state.near_seat)
    heading = el("h2", _("You are watching"), tabindex=-1, data_rest=True)
    return el("section.watching", near, heading)


def _cover(state: TableState) -> Node:
    """No repeat, however late, may lift it: its button takes no focus, and avoids the last tap."""
    if state.game.turn != "player":
        return el("section.cover", el("h2", _("Hands are hidden"), tabindex=-1, data_rest=True))
    name = person(state.names[state.view.turn or 0].label)
    words = with_markup(_("Hand the device to {name}"), name=name)
    show = button(
        [_("Show my hand"), el("kbd", "V", aria_hidden="true")],
        Intent.UNCOVER,
        style="primary",
        aria_label=_("Show my hand"),
        aria_keyshortcuts="V",
    )
    heading = el("h2", words, tabindex=-1, data_rest=True)
    whose = el("div", heading, role="alert")
    return el("section.cover", whose, show, key=str(state.game.turn_began), data_dodges=True)


def _carried(state: TableState) -> Child:
    sliding = state.selection.sliding
    tile = sliding.tile if sliding else state.selection.chosen
    if tile is None or not state.viewport.is_carrying:
        return None
    face = state.look.in_hand(state.handling.held(tile))
    return el("div.carried", face, id="carried", aria_hidden="true")
