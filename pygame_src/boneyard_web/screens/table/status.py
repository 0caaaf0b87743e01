"""The status line: what has just happened, and what to do now."""

from collections.abc import Sequence

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.play.seat_names import WINS, AboutSeat, Name, side_name
from boneyard_web.play.snapshot import Snapshot, is_without_choice
from boneyard_web.screens.table.recap import recap
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon, unbroken

_WINS_THE_ROUND = AboutSeat(phrase("You win the round"), phrase("{Name} wins the round"))
_SCORES_MORE = AboutSeat(phrase("You score more"), phrase("{Name} scores more"))
_WINS_THE_MATCH = AboutSeat(phrase("You win the match"), phrase("{Name} wins the match"))


def status(state: TableState) -> Node:
    remark = state.remark
    if text := remark.text or (state.hint.text if state.hint and not state.selection.typed else ""):
        horn = icon("horn") if remark.is_refusal else None
        style = "span.refusal" if remark.is_refusal else "span.remark"
        line: Child = el(style, horn, el("span", unbroken(text)), key=str(remark.refusals))
    else:
        # The log has already read the moves aloud.
        chosen = state.selection.chosen if state.game.may_move else None
        is_explaining = chosen and not state.handling.plays(chosen)  # which takes the room
        line = [
            el("span.recap", None if is_explaining else recap(state), aria_hidden="true"),
            el("b", _prompt(state)),
        ]
    return el("p.status", line, role="status")


def headline(state: TableState) -> str:
    """Of a round that has ended."""
    if state.parts.is_called_off:
        return _("Game called off")
    return outcome_in_words(state.game, state.names)


def outcome_in_words(game: Snapshot, names: Sequence[Name]) -> str:
    rules, outcome = game.view.rules, game.view.outcome
    if game.abandoned and not (game.resigned and game.winners):
        return _("Game given up") if rules.is_classic else _("Match resigned")
    if game.winners[1:] and not (game.abandoned and game.is_won):
        return _("The match is shared")
    if game.victors:
        victor = game.victors[0]
        if game.is_over:
            told = _WINS_THE_MATCH if game.setup.target else WINS
        else:
            told = _WINS_THE_ROUND if outcome and outcome.winner == victor else _SCORES_MORE
        return told.of(side_name(rules, names, victor))
    if game.best_sides:
        return _("A tie for the best score")
    if outcome and rules.is_for_points:
        return _("Level on points")
    return _("A draw") if outcome and outcome.reason == "empty" else _("No winner")


def _prompt(state: TableState) -> str:
    game, view, selection = state.game, state.view, state.selection
    if game.is_finished:
        return _("{clause}.", clause=headline(state))
    if selection.typed:
        if len(selection.typed) == view.rules.shape.numbers:
            return _("{numbers}… Type the rest, or Enter.", numbers=spell(selection.typed))
        if view.rules.highest > 9:
            return _("{numbers}-… Type the rest. Space ends a 1.", numbers=spell(selection.typed))
        return _("{numbers}-… Type the rest, or Escape.", numbers=spell(selection.typed))
    if not game.may_move:
        return _while_waiting(state)
    if selection.chosen:
        return state.handling.prompt()
    if state.options.assist and is_without_choice(view.legal_moves):
        return _when_nothing_fits(view)
    if urging := state.look.urging(view):
        return say(urging)
    if not view.steps and view.rules.has_opening_tile:
        return say(state.look.words.lead_any)
    is_new = state.look.name not in state.options.learned
    return say(state.look.words.guidance) if is_new else _("Your turn.")


def _while_waiting(state: TableState) -> str:
    game, view = state.game, state.view
    if state.parts.waiting:
        return state.parts.waiting
    if game.turn == "friend":
        return _("Waiting for {name}.", name=state.names[view.turn or 0].phrase)
    if game.is_dead_end:
        return _("Nobody can play again.")
    return "" if view.steps or game.turn == "player" else _("Dealing…")


def _when_nothing_fits(view: AnyView) -> str:
    if Action.STOP in view.legal_moves:
        return _("Nothing more fits: stop.")
    if Action.PASS in view.legal_moves:
        return _("Nothing fits: pass.")
    picks = view.rules.drawing.ends_turn
    return _("Nothing fits: pick a tile.") if picks else _("Nothing fits: draw.")
