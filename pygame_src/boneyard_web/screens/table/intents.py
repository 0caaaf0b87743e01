"""What comes of asking for a hint, an undo or a way out: the thing itself, a question, or a no."""

from boneyard.core.phrases import phrase
from boneyard_web.games.commands import Say
from boneyard_web.games.narration import AboutMove
from boneyard_web.play.contest import slug
from boneyard_web.play.snapshot import Snapshot, Stake, Undo
from boneyard_web.screens.table.commands import Ask, Do, GiveUp, Intent
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Command, el
from boneyard_web.ui.text import _, in_context, ngettext, say
from boneyard_web.ui.widgets import button

_ONLY_MOVE = AboutMove(
    phrase("No hint is needed: you can only pick a tile."),
    phrase("No hint is needed: you can only draw."),
    phrase("No hint is needed: you can only pass."),
    phrase("No hint is needed: you can only stop."),
    phrase("No hint is needed: you can only play {tile}."),
    phrase("No hint is needed: you can only play {tile} {where}."),
)
NO_UNDO_BETWEEN_PEOPLE = phrase("There is no undo when people play each other.")
_NO_UNDO = {
    Undo.NOT_OFFERED: NO_UNDO_BETWEEN_PEOPLE,
    Undo.TOO_LATE: phrase("The result stands."),
    Undo.NOTHING_CHOSEN: phrase("Nothing to undo: you have had no choice yet."),
}


def answer(state: TableState, intent: Intent) -> list[Command]:
    game = state.game
    match intent:
        case Intent.HINT | Intent.UNDO if not state.offers_help:
            return [Say(say(state.parts.no_hint if intent is Intent.HINT else state.parts.no_undo))]
        case Intent.HINT:
            return [_hint(state)]
        case Intent.UNDO if game.undo is Undo.READY:
            return [_with_warning(game, _("Undo your move?"), _("Undo"), Do.UNDO)]
        case Intent.UNDO:
            return [Say(say(_NO_UNDO[game.undo]))]
        case Intent.UNCOVER:
            return [Do.UNCOVER] if game.is_covered and game.turn == "player" else []
        case Intent.NEW_GAME:
            question = _("Start a new match?") if state.is_match else _("Start a new game?")
            label = new_game_label(state)
            return [_giving_up(state, question, label, Do.DEAL_AGAIN, another_game(state))]
        case Intent.EXIT:
            question, yes = _("Resign this match?"), _("Resign")
            if state.view.rules.is_classic:
                question, yes = _("Quit this game?"), say(in_context("to confirm", "Quit"))
            later = button(_("Keep for later"), Do.LEAVE)
            return [_giving_up(state, question, yes, Do.LEAVE, later)]


def exit_label(state: TableState, in_a_classic: str) -> str:
    """The classics have their own words for giving up. Every other game has one."""
    if state.view.rules.is_classic:
        return in_a_classic
    gives_up = state.parts.may_quit and state.is_match and not state.game.is_over
    return _("Resign") if gives_up else _("Exit")


def new_game_label(state: TableState) -> str:
    return _("New match") if state.is_match else _("New game")


def another_game(state: TableState) -> Child:
    """A link to set up one for other people, while this one waits."""
    game = state.game
    if game.is_practice or game.is_over or not (game.moved or game.people[1:]):
        return None
    return el("a.button", _("Keep this, and start another"), href=f"#{slug(game.view.rules)}=new")


def why_wait(game: Snapshot) -> Say:
    if game.is_watched:
        return Say(_("You have no seat at this table."))
    if game.is_finished:
        return Say(_("The round is over."))
    return Say(
        _("Show your hand first.") if game.turn == "player" else _("It is not your turn yet.")
    )


def _hint(state: TableState) -> Command:
    game, moves = state.game, state.view.legal_moves
    if not game.may_move:
        return why_wait(game)
    if _help_would_cost(game) and state.options.assist and len(moves) == 1:
        # Assist has shown this much already, so it is not worth a game's score or rating.
        return Say(_ONLY_MOVE.of(moves[0], game.view, state.names))
    return _with_warning(game, _("Take a hint?"), _("Show the hint"), Do.THINK)


def _help_would_cost(game: Snapshot) -> bool:
    return game.is_rated or (game.has_hi_score and not game.assisted)


def _with_warning(game: Snapshot, question: str, yes: str, then: Command) -> Command:
    cost = _("After a hint or an undo, this match is not rated.")
    if game.has_hi_score:
        cost = _(
            "After a hint or an undo, this game is not rated, and adds nothing to your Hi-Score. "
            "A loss still comes off it."
        )
    elif game.setup.target is None:
        cost = _("After a hint or an undo, this game is not rated.")
    return Ask(question, cost, yes, then) if _help_would_cost(game) else then


def _giving_up(
    state: TableState, question: str, yes: str, then: Command, other: Child = None
) -> Command:
    cost = _cost_of_giving_up(state)
    if cost and state.game.is_rated:
        cost = " ".join([cost, _("It lowers your rating.")])
    elif state.game.stake is Stake.LOSS and state.is_match:
        cost = " ".join([cost, _("This match is not rated, so your rating stays as it is.")])
    return Ask(question, cost, yes, GiveUp(then), other) if cost else GiveUp(then)


def _cost_of_giving_up(state: TableState) -> str:
    match state.game.stake:
        case Stake.PIPS:
            return ngettext(
                "It counts as a loss, and takes the pips in your hand off your Hi-Score: "
                "{count} point.",
                "It counts as a loss, and takes the pips in your hand off your Hi-Score: "
                "{count} points.",
                state.view.rules.count(state.view.hand),
            )
        case Stake.LOSS:
            return _("It counts as a loss.")
        case Stake.NO_WINNER if state.is_match:
            return _("The match ends with no winner.")
        case Stake.NO_WINNER:
            return _("The game ends with no winner.")
        case Stake.NOTHING:
            return ""
