"""From one state of the table to the next."""

from boneyard_web.board.stage import Viewport
from boneyard_web.games.commands import Hand, Refuse, Say, Select, Selection
from boneyard_web.play.seat_names import names_at
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.table.log import log_lines
from boneyard_web.screens.table.parts import Parts
from boneyard_web.screens.table.state import Remark, TableState
from boneyard_web.storage.arrangements import load_arrangement
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.text import sentence


def at_first(game: Snapshot, parts: Parts, saves: Saves, viewport: Viewport) -> TableState:
    state = worded_afresh(TableState(game, parts, saves.options, viewport))
    return state._replace(arrangement=load_arrangement(saves.store, game))


def following(before: TableState, game: Snapshot, saves: Saves, *, by_move: bool) -> TableState:
    tips = before.tips.following(before.game, game, by_move=by_move)
    state = before._replace(game=game, hint=None, tips=tips)
    if by_move and game.setup.seats == before.game.setup.seats:
        state = state._replace(log=log_lines(game.view, state.names, state.log))
    else:
        state = worded_afresh(state)
    if _whose_hand(game) != _whose_hand(before.game):
        state = state._replace(arrangement=load_arrangement(saves.store, game), before_sorting=())
    return edited(state, Say(""))


def worded_afresh(state: TableState) -> TableState:
    names = names_at(state.view.rules, state.game.setup.seats)
    return state._replace(names=names, log=log_lines(state.view, names))


def edited(state: TableState, command: Select | Say | Refuse | Hand) -> TableState:
    silence = Remark(refusals=state.remark.refusals)
    match command:
        case Select(selection):
            return state._replace(selection=selection)
        case Say(text):
            return state._replace(remark=silence._replace(text=text))
        case Refuse(reason):
            return state._replace(remark=Remark(sentence(reason), True, silence.refusals + 1))
    return state._replace(selection=Selection(), remark=silence)  # the tile is put back


def _whose_hand(game: Snapshot) -> object:
    return game.fingerprint, game.view.seat, game.is_covered
