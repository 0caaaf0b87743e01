"""What the table says only once: a classic rule as it first matters, and the offer to draw."""

from enum import StrEnum
from typing import NamedTuple

from boneyard.core.moves import Action
from boneyard.core.scoring import Why
from boneyard_web.play.snapshot import Snapshot, is_without_choice
from boneyard_web.ui.options import AUTO_DRAW, Options

_ENOUGH_FORCED = 3  # draws and passes, to have tired of them
_TURNS = 2  # of the player's, that a tip stays for unless it is closed


class Topic(StrEnum):
    """Each is stored among what has been learned."""

    OPENING = "opening bonus"
    ENDS = "bonus for the ends"
    FROZEN = "frozen bones"
    OFFER = AUTO_DRAW


class Tips(NamedTuple):
    showing: Topic | None = None
    turns_left: int = 0
    forced: int = 0  # draws and passes that have been made by hand, with no choice

    def opened(self, topic: Topic) -> "Tips":
        return self._replace(showing=topic, turns_left=_TURNS)

    def closed(self) -> "Tips":
        return self._replace(showing=None)

    def following(self, before: Snapshot, game: Snapshot, *, by_move: bool) -> "Tips":
        tips, is_own = self, by_move and before.may_move
        if is_own and is_without_choice(before.view.legal_moves):
            tips = tips._replace(forced=tips.forced + 1)
        if is_own and not game.view.draws:
            tips = tips._replace(turns_left=tips.turns_left - 1)
        # An offer that the end of a round cuts short goes on in the next.
        is_past = game.is_finished or game.fingerprint != before.fingerprint
        is_spent = tips.turns_left <= 0 or (is_past and tips.showing is not Topic.OFFER)
        return tips.closed() if is_spent else tips

    def due(self, game: Snapshot, options: Options) -> Topic | None:
        if self.showing or game.is_finished:
            return None
        # The offer waits for the turn to end, so it never comes before a thumb that is drawing.
        is_between_turns = not (game.may_move or game.view.draws)
        has_tired = self.forced >= _ENOUGH_FORCED and not options.auto_draw
        due = [Topic.OFFER] if has_tired and is_between_turns else _rules_that_matter(game, options)
        return next((topic for topic in due if topic not in options.learned), None)


def _rules_that_matter(game: Snapshot, options: Options) -> list[Topic]:
    """Only while play waits for the player, who then has time to read."""
    view = game.view
    if not (game.may_move and view.rules.has_hi_score):
        return []
    awards = [award for award in view.awards if award.seat == view.seat]
    # Previews show a bonus before it is earned. On a shared device, the next player would see that.
    if options.previews and not game.can_cover:
        plays = (move for move in view.legal_moves if not isinstance(move, Action))
        awards += [award for play in plays for award in view.awards_for(play)]
    earned = set() if game.gains_nothing else {award.why for award in awards}
    matters = {
        Topic.FROZEN: view.stock_size <= view.rules.drawing.frozen,
        Topic.OPENING: Why.OPENING in earned,
        Topic.ENDS: Why.ENDS in earned,
    }
    return [topic for topic, does in matters.items() if does]
