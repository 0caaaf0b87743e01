"""The end of a round: who won, every hand, the score line by line, and the race to the target."""

from itertools import cycle

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.scoring import blocker_or_next, lightest_hand
from boneyard_web.games.narration import way_out
from boneyard_web.games.panels import counted_up, open_hands
from boneyard_web.play.seat_names import RESIGNED, labels, side_name, stand_ins_in_words
from boneyard_web.play.terms import progress_in_words
from boneyard_web.screens.table.calls import closing_calls
from boneyard_web.screens.table.commands import Do, Open
from boneyard_web.screens.table.intents import new_game_label
from boneyard_web.screens.table.scoring import pips_by_side, score_lines
from boneyard_web.screens.table.state import TableState
from boneyard_web.screens.table.status import headline
from boneyard_web.ui.emblems import EMBLEMS, badge, colours
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon, icon_button, name_tag, number

_CONFETTI_FOR_A_ROUND, _CONFETTI_FOR_A_GAME = 14, 36


def result_panel(state: TableState) -> Node:
    game, view = state.game, state.view
    if state.parts.is_called_off:
        header = el("header", el("h2", headline(state)), el("p", state.parts.verdict))
        onward_only = el("div.buttons", state.parts.onward)
        return el("section.result", header, onward_only, aria_label=_("Result"))
    onward = new_game_label(state) if game.is_over else _("Next round")
    go_on = button(onward, Do.DEAL_AGAIN, style="primary", data_rest=True)
    closer = button(None, Open.SEATS, aria_label=_("Whole names and hands"), aria_haspopup="dialog")
    own, share = state.parts, icon_button("share", _("Share"), Open.SHARING)
    has_played = view.outcome and not game.is_watched
    usual = [share, button(_("Review"), Do.REVIEW)] if has_played else None
    heading = el("h2", _champions(state), headline(state))
    checked = el("p.checked", own.verdict) if own.verdict and not own.is_forfeit else None
    told = filter(None, [_how_it_ended(state), _about_stand_ins(state)])
    hands = el("div.hands", open_hands(view, state.names), closer) if view.open_hands else None
    return el(
        "section.result",
        el("header", heading, closing_calls(state), el("p", " ".join(told)), checked, own.rating),
        None if own.is_brief else [hands, score_lines(state)],
        own.summary or _race(state),
        _erasure_warning() if state.device.may_erase else None,
        el(
            "div.buttons",
            own.beside_onward or usual,
            own.onward if own.onward and game.is_over else go_on,
        ),
        _confetti(state) if state.has_just_ended and game.is_won else None,
        aria_label=_("Result"),
        data_won=game.is_won,
        data_brief=own.is_brief,
        data_skippable=state.has_just_ended,
    )


def _champions(state: TableState) -> Node | None:
    """Once the whole game or match is won."""
    side = state.view.rules.side
    emblems = [
        badge(n.emblem) for seat, n in enumerate(state.names) if side(seat) in state.game.winners
    ]
    return el("span.champions", icon("trophy"), emblems) if emblems else None


def _race(state: TableState) -> Node | None:
    """Each side's total, on its way to the target."""
    game, rules, target = state.game, state.view.rules, state.game.setup.target
    if target is None:
        return None

    earlier = rules.goal.add_up([*game.points_by_round[:-1], (0,) * rules.players])
    words, sides, length = _("Race to {target}", target=target), range(rules.sides), target
    if rules.goal.when_wiped:
        words = say(rules.goal.in_words.given(count=target))
    if rules.goal.counts_rounds:
        progress = progress_in_words(rules, len(game.points_by_round), target)
        words, length = (
            _("{progress}: the lowest total wins", progress=progress),
            max(*game.totals, 1),
        )

    def lane(side: int) -> Node:
        name, total, before = side_name(rules, state.names, side), game.totals[side], earlier[side]
        shares = [f"{min(max(points / length, 0), 1):.3f}" for points in (before, total)]
        tag = name_tag(name.label, labels(state.names))
        return el(
            "li",
            el("span.who", None if rules.teams else badge(name.emblem), tag),
            el("span.track", el("i"), css={"from": shares[0], "to": shares[1]}),
            counted_up(number(total), total, before),
            css=colours(name.emblem),
            data_winner=side in game.winners,
        )

    order = sorted(sides, key=game.totals.__getitem__) if rules.goal.sign < 0 else sides
    lanes = el("ul", map(lane, order))
    whole = None
    if game.is_over and game.has_friends:  # their table has no summary
        whole = icon_button("race", _("Score sheet"), Open.SCORE_SHEET, aria_haspopup="dialog")
    return el(
        "div.race",
        el("h3", words),
        lanes,
        whole,
        data_open_ended=rules.goal.counts_rounds,
        data_whole=bool(whole),
    )


def _confetti(state: TableState) -> Node:
    many = _CONFETTI_FOR_A_GAME if state.game.is_over else _CONFETTI_FOR_A_ROUND
    # Steps of irrational size scatter them evenly, with no need of chance.
    spots = ({"x": f"{n * 0.618 % 1:.2f}", "y": f"{n * 0.414 % 1:.2f}"} for n in range(many))
    scraps = (el("i", css=spot | colours(each)) for spot, each in zip(spots, cycle(EMBLEMS)))
    return el("div.confetti", scraps, aria_hidden="true")


def _how_it_ended(state: TableState) -> str:
    view, winners = state.view, state.game.winners
    if state.parts.is_forfeit:
        return state.parts.verdict
    if state.game.abandoned and state.game.resigned:
        return " ".join(RESIGNED.of(state.names[seat]) for seat in state.game.resigned)
    if state.game.abandoned and not view.outcome:  # the headline has said so
        return ""
    told = [way_out(view, state.names)]
    if view.outcome and view.outcome.reason != "out" and view.rules.teams:
        told.append(_how_the_block_went(state, view.outcome.winner))
    if winners and view.outcome and view.outcome.winner not in winners:
        told.append(_("The totals decide.") if state.is_match else _("The points decide."))
    return " ".join(told)


def _about_stand_ins(state: TableState) -> str:
    """There is room only for those that have won, and for one in the player's own seat."""
    rules, victors = state.view.rules, state.game.victors
    seated = enumerate(state.names)
    names = [name for n, name in seated if rules.side(n) in victors or n == state.view.seat]
    return stand_ins_in_words(rules, names)


def _how_the_block_went(state: TableState, winner: int | None) -> str:
    """Between teams, since the hands alone do not show it."""
    view, scorer = state.view, state.view.rules.block and state.view.rules.block.scorer
    hands = [view.rules.count(hand) for hand in view.open_hands or ()]
    if scorer is blocker_or_next:
        last = next(s.seat for s in reversed(view.steps) if not isinstance(s.move, Action))
        one, other = (
            phrase("{name} {pips}", name=state.names[seat].label, pips=hands[seat])
            for seat in (last, view.rules.next_seat(last))
        )
        return _(
            "The blocker counts against the next player: {one}, {other}.", one=one, other=other
        )
    if scorer is lightest_hand and winner is not None:
        return _("It goes to the lightest hand, with {least}.", least=min(hands))
    if winner is None:
        return _("The lightest are level.")
    least, *_between, more = sorted(pips_by_side(view))
    return _("It goes to the lighter team: {least} against {more}.", least=least, more=more)


def _erasure_warning() -> Node:
    text = el("p", _("After a week away, this browser may erase your games and scores."))
    return el("div.erasure", text, button(_("Keep them"), Open.KEEPING_GAMES, style="quiet"))
