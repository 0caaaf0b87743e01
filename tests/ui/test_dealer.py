"""A contest is its terms and its log, and every kind of table reaches it through the dealer."""

import random

import pytest

from boneyard.core.deals import face_down
from boneyard.core.events import Awaited, Shown
from boneyard.core.refusals import IllegalMoveError
from boneyard_web.friends import deeds
from boneyard_web.friends.duties import seen_by
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.play.contest import GAMES, Contest, Seat
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.events import GivenUp, Hinted, Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.undo import last_choice
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui.options import Options
from tests.ui import company
from tests.ui.fakes import FakeHost, open_app, played_out
from tests.ui.party import Party
from tests.ui.player import BOARD, hand, log, make, score_lines
from tests.ui.stored import dealt, tab
from tests.ui.tree import draw


def some_event(contest, source):
    if contest.round.outcome:
        return contest.next_deal()
    chance = source.random()
    if chance < 0.06:
        return Hinted(0) if chance < 0.03 else last_choice(contest)
    return Moved(source.choice(contest.round.legal_moves), is_chosen=contest.round.turn == 0)


def with_friends(game, seed=0):
    return dealt(
        seed, game, seats=(Seat(), *[Seat("Bo", is_friend=True)] * (GAMES[game].players - 1))
    )


def listened_to(keeper):
    dealer, changes = Dealer(keeper, host := FakeHost(), Options), []
    dealer.listen(lambda change: changes.append((change, len(dealer.snapshot.view.steps))))
    return dealer, host, changes


@pytest.mark.parametrize("game", GAMES)
def test_a_contest_is_what_its_log_comes_to_from_any_deal_and_after_a_save(game, monkeypatch):
    monkeypatch.setattr(random, "SystemRandom", lambda: source)
    contest, source, (saves, host) = dealt(3, game), random.Random(game), tab()
    starts = [0]
    while not contest.is_over and len(contest.log) < 90:
        starts += [len(contest.log)] if contest.round.outcome else []
        contest = contest.after(some_event(contest, source))
    contest = contest if contest.is_over else contest.after(GivenUp())
    for start in starts:
        deal, *rest = contest.log[start:]
        assert Contest.of(contest.terms, deal).after_all(rest) == contest
    assert saves.shelf.save(contest)
    loaded = tab(host.storage)[0].shelf.load(game)
    assert loaded == contest == Contest.of(loaded.terms, loaded.log[0]).after_all(loaded.log[1:])


def test_a_refused_move_is_neither_kept_nor_told():
    dealer, _host, changes = listened_to(keeper := Keeper(start := dealt(1, "deltas")))
    with pytest.raises(IllegalMoveError):
        dealer.take(Moved(start.round.parse("pass")))
    assert (keeper.contest.log, changes) == (start.log, [])


def test_what_the_keeper_refuses_is_never_shown():
    class Overtaken(Keeper):
        def keep(self, contest):
            return False

    dealer, _host, changes = listened_to(Overtaken(start := dealt(1, "deltas")))
    assert not dealer.take(Moved(start.round.legal_moves[0], is_chosen=True))
    assert changes == [(Change.OVERTAKEN, 0)]


def test_moves_that_come_together_are_shown_one_by_one_and_the_awaited_one_at_once():
    start = played_out(with_friends("deltas"), moves=1)
    dealer, host, changes = listened_to(keeper := Keeper(start))
    keeper.contest = played_out(start, moves=3)
    dealer.hear()
    assert changes == [(Change.MOVE, 2)]
    host.settle()
    assert changes == [(Change.MOVE, 2), (Change.MOVE, 3), (Change.MOVE, 4)]


def test_a_log_that_went_another_way_is_shown_as_it_stands():
    start = with_friends("deltas")
    dealer, host, changes = listened_to(keeper := Keeper(played_out(start, 1, moves=3)))
    keeper.contest = played_out(start, 2, moves=5)
    dealer.hear()
    host.settle()
    assert changes == [(Change.OTHER, 5)]


def test_a_computer_at_a_friends_table_makes_the_same_move_on_a_slow_device(monkeypatch):
    def replies(milliseconds_a_look):
        """Every look at the clock takes so long."""
        party = Party("partners")
        ann = party.people[0]
        ann.tell(deeds.arrange, [ann.table.chairs[0], "expert", "", "expert"])
        bob = party.seat(is_dealt=False).people[1]
        bob.hear(ann.table.log, {})
        app, looks = company.device(party.route(0)), iter(range(10**9))
        monkeypatch.setattr(app.host, "clock", lambda: next(looks) * milliseconds_a_look)
        opened = app.context.tables.at(party.secret)
        for _ in range(20):
            app.host.advance(20_000)
            table = opened.place.table
            if wait_at(table) == (Need.MOVE, (table.me,)):
                shared = table.latest.shared
                move = seen_by(table, shared, shared.turn).legal_moves[0]
                opened.play(shared.tip.id, shared.turn, move)
                app.host.advance(20_000)
            bob.hear(opened.place.table.log, opened.place.table.log.offers)
            bob.work()
            while bob.is_to_move and len(bob.shared.played.moves) < 16:
                bob.play(bob.seen.legal_moves[0])
            if len(bob.shared.played.moves) >= 16:
                break
            opened.take(bob.place.message(bob.table.log))
        assert bob.shared.runners.count(bob.shared.people.index(ann.id)) == 2
        return bob.shared.played.moves

    assert len(quick := replies(0)) > 6
    assert replies(700) == quick


class Unseen(Keeper):
    """It stands for the other devices, which tell seat 0 only what it may know."""

    autoplay = Autoplay.NOTHING

    def __init__(self, ended):
        self._true, deal = ended.round, ended.log[0]
        super().__init__(Contest.of(ended.terms, deal._replace(deal=face_down(ended.rules))))

    def tell(self):
        while event := self._due():
            self.add(event)

    def _due(self):
        known, true = self.contest.round, self._true
        if owed := known.owed_to(0):
            return Shown(owed[0], true.deal[owed[0] : owed[0] + 1])
        if known.awaits is Awaited.OPENING:
            return true.opening
        if known.awaits is Awaited.DEAL:
            return Shown(0, true.deal)
        return Moved(true.moves[len(known.steps)]) if known.turn else None


class Plain(TableKind):
    def deal_again(self):
        raise AssertionError("there is one round")


@pytest.mark.parametrize("game", ["dominoes", "deltas", "partners", "train"])
def test_the_table_plays_a_round_whose_deal_it_never_holds_until_the_end(game):
    def table_of(keeper):
        app = open_app()
        app.screen = Table(kind := Plain(app.context, keeper))
        app.screen.stage.resize(BOARD)
        draw(app)
        return app, kind.dealer

    ended = played_out(with_friends(game, 2), 2)
    app, dealer = table_of(keeper := Unseen(ended))
    while app.screen.turn != "over":
        keeper.tell()
        dealer.hear()
        app.host.settle()
        if app.screen.turn == "player":
            known, made = keeper.contest.round, len(keeper.contest.round.steps)
            assert [n for n, tile in enumerate(known.deal) if tile] == sorted(known.slots_of(0))
            assert len(hand(app)) == len(known.hands[0])
            make(app, ended.round.moves[made])
    whole, _dealer = table_of(Keeper(ended))
    assert (log(app), score_lines(app)) == (log(whole), score_lines(whole))
    assert keeper.contest.round == ended.round
