"""A round as the whole table sees it, with an id that stands for every move so far."""

from typing import NamedTuple

from boneyard.core.events import Awaited, Opening, Shown
from boneyard.core.moves import Action
from boneyard.core.notation import read_move
from boneyard_web.database.schema import require
from boneyard_web.friends.events import Event, Played
from boneyard_web.friends.replays import Replay
from boneyard_web.sealing.arithmetic import digest


class Position(NamedTuple):
    """The round after a move. One move from two devices makes one position."""

    id: str
    replay: Replay
    made_by: tuple[tuple[Event, Played], ...] = ()
    weight: int = 0  # how far other people have answered the moves that lead to it

    def after(self, move: Played) -> "Position":
        """Raises ValueError if it is illegal whatever the hands hold."""
        replay, rules = self.replay, self.replay.round.rules
        has_starter = replay.round.awaits is Awaited.STARTER
        require(move.starter < (len(rules.tiles) if has_starter else 1), "the starter")
        if has_starter:
            slot = rules.players * rules.hand_size
            replay = replay.after(Shown(slot, (rules.tiles[move.starter],)))
        elif replay.round.awaits is Awaited.OPENING:
            written = read_move(move.move, rules.shape)
            tile = () if isinstance(written, Action) else tuple(sorted(written.numbers))
            require(tile in rules.tiles, "the opening")
            replay = replay.after(Opening(move.seat, tile))
        require(replay.round.turn == move.seat, "the turn")
        replay = replay.after(replay.parse(move.move))
        made = str(replay.round.steps[-1].move)
        return Position(digest(self.id, move.seat, move.starter, made).hex()[:32], replay)


Line = tuple[Position, ...]  # from the deal on
