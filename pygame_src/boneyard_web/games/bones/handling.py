"""Handling bones: one tap plays, unless the choice of end matters."""

from boneyard.core.tiles import Tile, spell
from boneyard.games.chain.board import Join
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import FINGER
from boneyard_web.games.bones.look import BoneLook
from boneyard_web.games.handling import Handling, Target
from boneyard_web.games.words import listed


class BoneHandling(Handling):
    look = BoneLook()
    guidance = "Tap a bone that fits an end."
    keys = (
        ("3 5", "Play that bone. The first digit names the end that it joins"),
        ("Esc", "Take back a digit, or put a bone back"),
    )

    _joining: int | None = None  # the end named by a first digit, while its arm is asked for

    def choose(self, tile: Tile) -> None:
        again, plays = self._was_taken_up(tile), self.plays(tile)
        self.put_back()
        if len(plays) == 1:
            self.table.attempt(plays[0])
        elif self.table.dealer.may_move and not plays:
            self._refuse_tile(tile)
        elif not again:
            self._offer(tile)

    def put_back(self) -> None:
        super().put_back()
        self._joining = None

    def prompt(self) -> str:
        if self.table.stage.carried is not None:
            return "Drop it at an end."
        return "Choose an end." if len(self.targets()) > 1 else "Tap it again to play it."

    def _targets(self) -> list[Target]:
        plays = [play for play in self.plays(self.chosen) if self._joining in (None, play.inner)]
        if self.table.stage.carried is not None:  # a dragged bone may go to any arm that fits
            chain = self.view.board
            arms = (p._replace(arm=end.arm) for p in plays for end in chain.showing(p.inner))
            plays = list(dict.fromkeys(arms)) or plays
        return [self._target(play) for play in plays]

    def _target(self, play: Join) -> Target:
        chain, label = self.view.board, f"Lead {spell(play.tile)}"
        if chain.first is not None:
            ends = listed(end.number for end in chain.joined(play).ends)
            label = (
                f"Play {spell(play.tile)} {self.look.whereabouts(self.view, play)}, leaving {ends}"
            )
        piece = self.look.piece_for(self.view, self.table.stage, play)
        return Target(piece, play, label, points=self.points(play))

    def _typed_whole(self, numbers: tuple[int, ...]) -> None:
        tile = tuple(sorted(numbers))
        named = [play for play in self.plays(tile) if play.inner == numbers[0]]
        if len(named) == 1:
            self.table.attempt(named[0])
        else:
            self.choose(tile)
            self._joining = numbers[0] if named else None

    def _refuse_tile(self, tile: Tile) -> None:
        self.table.attempt(spell(tile))  # the engine has the reason

    def _miss(self, point: complex) -> None:
        """Close to an end, it was a try for that end, so the bone stays up for another."""
        stage = self.table.stage
        misses = (target.piece.distance(point) * stage.camera.scale for target in self.targets())
        if stage.carried is not None or any(miss < FINGER for miss in misses):
            self.table.say("Choose a lit end.")
        else:
            self.put_back()

    def _reach(self, target: Target, aim: Aim) -> float:
        stage = self.table.stage
        if stage.carried is None:
            return super()._reach(target, aim)
        return max(FINGER / stage.camera.scale, 1)  # the outline shows where it will go
