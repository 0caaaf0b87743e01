"""The table's view of a shared game, which may be some moves or a round behind the game itself."""

from dataclasses import replace

from boneyard.core.match import Match
from boneyard.core.moves import Move
from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.position import shared_steps
from boneyard_web.friends.seats import contest_for
from boneyard_web.friends.standing import is_my_turn, round_to_show
from boneyard_web.play.contest import Contest
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context


class SharedGame:
    way_back = ""
    reseating = None

    def __init__(self, context: Context, opened: OpenTable, place: Place) -> None:
        self._context, self._opened, self._seated = context, opened, place
        self.shown = self._contest(round_to_show(place))

    @property
    def place(self) -> Place:
        """If the player has lost their seat, the place as it was when this screen opened."""
        place = self._opened.place
        return place if place and place.me else self._seated

    def moves_to_show(self) -> tuple[Move, ...]:
        """Those that have been made since, in the round that is on the table."""
        true, shown = self._contest(round_to_show(self.place)), self.shown
        return true.round.moves[len(shown.round.steps) :] if _leads_to(shown, true) else ()

    def save(self, contest: Contest) -> bool:
        """It is either the next of the moves to show, or the player's own."""
        move, waiting = contest.round.moves[-1], self.moves_to_show()
        place = self.place
        if not waiting and is_my_turn(place) and self.follow(self.shown) == self.shown:
            self._opened.play(place.table, move)
            waiting = self.moves_to_show()
        if is_made := waiting[:1] == (move,):
            self.shown = contest
        return is_made

    def follow(self, contest: Contest) -> Contest:
        """Moves that only add to it are left out, to be shown one by one."""
        true = self._contest(round_to_show(self.place))
        if _leads_to(contest, true) and not true.abandoned:
            true = replace(true, match=contest.match)
        self.shown = true
        return true

    def moved(self, game: Snapshot) -> None:
        if game.view.outcome:
            self._context.persistence.round_ended(game.fingerprint)

    def give_up(self, _dealer: Dealer, _game: Snapshot) -> Change:
        """To leave costs nothing: the table waits."""
        return Change.NONE

    def deal_again(self, dealer: Dealer, game: Snapshot) -> Change:
        if game.is_over:
            self._opened.act(deeds.ask_for_rematch)
        elif game.is_finished:
            self._opened.note(_at_latest_round)
        return dealer.catch_up()

    def _contest(self, match: Match) -> Contest:
        return contest_for(self.place.table, self.place.player, match)


def _at_latest_round(place: Place) -> Place:
    return place._replace(shown=(place.table.moves.match, place.table.moves.round_number))


def _leads_to(shown: Contest, true: Contest) -> bool:
    before, now = shown.round, true.round
    is_same_deal = (shown.salt, before.leader) == (true.salt, now.leader)
    return is_same_deal and shared_steps(before.moves, now.moves) == len(before.steps)
