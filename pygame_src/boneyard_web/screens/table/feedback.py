"""How a move that has been made, or a hint that has been found, is seen and heard."""

from collections.abc import Iterator

from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, phrase
from boneyard_web.board.stage import FLIGHT_MS
from boneyard_web.games.commands import Focus, Hand, PlaySound
from boneyard_web.games.figures import standing
from boneyard_web.games.handling import tile_button
from boneyard_web.games.last_bone import is_warned_of
from boneyard_web.games.narration import AboutMove
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.table.commands import Do, Reveal, ThrowFrom
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui import sounds
from boneyard_web.ui.markup import Command
from boneyard_web.ui.text import _

ADVICE = AboutMove(
    phrase("Pick a tile: {reason}."),
    phrase("Draw: {reason}."),
    phrase("Pass: {reason}."),
    phrase("Stop: {reason}."),
    phrase("Play {tile}: {reason}."),
    phrase("Play {tile} {where}: {reason}."),
)


def after_move(game: Snapshot) -> Iterator[Command]:
    step = game.view.steps[-1]
    if step.move is Action.DRAW:
        if not game.is_dead_end:  # where they come all at once
            yield PlaySound(sounds.DRAW)
        if step.drawn and not game.may_move:  # or else `at_turn` shows it
            yield Reveal(tile_button(step.drawn))
    elif not isinstance(step.move, Action):
        yield ThrowFrom(f'{tile_button(step.move.tile)}, [data-seat="{step.seat}"]')
        yield PlaySound(sounds.CLICK, delay=0.6 * FLIGHT_MS)
        if is_warned_of(game.view, step):
            yield PlaySound(sounds.BELL, delay=FLIGHT_MS)
        if game.moved and step.seat in game.people:
            yield Do.LEARN


def at_the_end(game: Snapshot) -> Iterator[Command]:
    if game.victors:
        yield PlaySound(sounds.FLOURISH if game.is_won or game.is_watched else sounds.SIGH)


def at_turn(game: Snapshot) -> Iterator[Command]:
    """A large hand scrolls: to the tile that was just drawn, or else to one that fits."""
    if game.may_move:
        own = (step.drawn for step in reversed(game.view.steps) if step.seat == game.view.seat)
        drawn = next(own, None)
        yield Reveal(tile_button(drawn) if drawn else ".tile[data-playable]")


def stays_up(before: Snapshot, now: TableState) -> bool:
    """A tile taken up while another seat moves stays up, unless it turns out not to fit."""
    chosen, game = now.selection.chosen, now.game
    misfits = chosen and game.may_move and not now.handling.plays(chosen)
    return before.turn != "player" and not (misfits or game.is_finished)


def hint_in_words(state: TableState, move: Move, worth: float, reason: Phrase) -> str:
    rules = state.view.rules
    figure = standing(rules, worth)
    told = _("Your chance: {chance}.", chance=figure)
    if rules.is_for_points:
        told = _("Likely lead: {lead}.", lead=figure)
    return f"{ADVICE.of(move, state.view, state.names, reason=reason)} {told}"


def pointing_out(state: TableState, move: Move) -> list[Command]:
    if isinstance(move, Action):
        return [Hand.PUT_BACK, Focus(f"[data-move={move}]")]
    return [*state.handling.suggest(move.tile), Reveal(tile_button(move.tile))]
