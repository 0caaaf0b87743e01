"""The status line: what has just happened, and what to do now."""

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.tiles import spell
from boneyard_web.games.narration import recap, to_do
from boneyard_web.play.seat_names import Told, side_name
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon

_WINS = Told(phrase("You win"), phrase("{Name} wins"))
_WINS_THE_ROUND = Told(phrase("You win the round"), phrase("{Name} wins the round"))
_WINS_THE_MATCH = Told(phrase("You win the match"), phrase("{Name} wins the match"))


def status(state: TableState) -> Node:
    remark = state.remark
    if text := remark.text or (state.hint.text if state.hint and not state.grip.typed else ""):
        horn = icon("horn") if remark.is_refusal else None
        style = "span.refusal" if remark.is_refusal else "span.remark"
        line: Child = el(style, horn, text, key=str(remark.refusals))
    else:
        # The log has already read the move aloud.
        last = el("span.recap", recap(state.view, state.names), " ", aria_hidden="true")
        line = [last, el("b", _prompt(state))]
    return el("p.status", line, role="status")


def headline(state: TableState) -> str:
    """Of a round that has ended."""
    game, outcome = state.game, state.view.outcome
    if outcome is None or game.abandoned:
        return _("Game given up")
    winner = next(iter(game.winners), outcome.winner)
    if winner is None:
        return _("A draw") if outcome.reason == "empty" else _("No winner")
    told = (_WINS_THE_MATCH if game.is_over else _WINS_THE_ROUND) if state.is_match else _WINS
    return told.of(side_name(state.view.rules, state.names, winner))


def _prompt(state: TableState) -> str:
    game, view, grip = state.game, state.view, state.grip
    if game.is_finished:
        return _("{clause}.", clause=headline(state))
    if grip.typed:
        return _("{numbers}-… Type the rest, or Escape.", numbers=spell(grip.typed))
    if not game.may_move:
        return "" if view.steps else _("Dealing…")
    if grip.chosen:
        return state.handling.prompt()
    if state.options.assist and view.legal_moves in ((Action.DRAW,), (Action.PASS,)):
        return _("Nothing fits: {move}.", move=to_do(view.legal_moves[0], view))
    if not view.steps and not view.rules.starters:
        return say(state.look.words.lead_any)
    is_new = state.look.name not in state.options.learned
    return say(state.look.words.guidance) if is_new else _("Your turn.")
