"""A database that takes its time, hangs or refuses, and tabs that share it."""

import random
from datetime import date, timedelta

import pytest

from boneyard_web.belongings.kinds import KINDS
from boneyard_web.daily.attempts import ATTEMPTS, Attempt, Ending
from boneyard_web.database.saver import RETRY_MS
from boneyard_web.database.schema import write_document
from boneyard_web.database.store import PATIENCE_MS
from boneyard_web.messages.local import POSTS, Posted
from boneyard_web.messages.message import Message
from boneyard_web.play.contest import Result, Seat
from boneyard_web.storage.history import ROUNDS, Finished
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.storage.rivals import MATCHES, Meeting, Versus
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.storage.skill import SKILL
from tests.ui.fakes import FakeStorage, played_out
from tests.ui.player import hand, make, open_tab, press, sit
from tests.ui.positions import fork, judged, last_move, plays, seated, storage_with
from tests.ui.stored import dealt, finished, play, remove, results_in, rounds_in, tab, total
from tests.ui.tree import click, draw, find_all, text_of

DAY = date(2027, 1, 1)


def stored(storage, kind):
    found = ((key, text) for key, text in storage.texts.items() if key.startswith(kind.key("")))
    return [kind.parse(key, text) for key, text in found]


def stored_moves(storage):
    [saved] = stored(storage, SAVED)
    return [str(move) for move in saved.replayed().round.moves]


def shown_moves(app):
    return [str(step.move) for step in app.screen.state.view.steps]


def warning(app):
    return text_of(find_all(app, "p.trouble"))


def lay(app, tile):
    make(app, next(move for move in app.screen.state.view.legal_moves if str(move) == tile))


def together(apps, milliseconds):
    for _ in range(milliseconds // 10):
        for app in apps:
            app.host.advance(10)


def test_a_move_is_not_shown_until_it_is_saved():
    app = sit(seated(fork()), speed="normal")
    (storage := app.host.storage).lag = 50
    lay(app, "3-1")
    app.host.advance(49)
    assert ("1-3" in hand(app), len(stored_moves(storage))) == (True, 4)
    app.host.advance(1)
    assert ("1-3" in hand(app), stored_moves(storage)[4:], warning(app)) == (False, ["3-1"], "")


def test_a_result_is_not_shown_until_it_is_booked():
    app = sit(seated(played := last_move("dominoes")))
    (storage := app.host.storage).lag = 50
    make(app, plays(played)[0])
    while not stored(storage, RESULTS):
        assert not find_all(app, aria_label="Result")
        assert not stored(storage, ROUNDS)
        app.host.step()
    app.host.settle()
    assert len(find_all(app, aria_label="Result")) == len(stored(storage, ROUNDS)) == 1


def test_a_database_that_hangs_is_said_to_and_play_goes_on_until_it_catches_up():
    app = sit(seated(fork()))
    (storage := app.host.storage).lag = 60_000
    lay(app, "3-1")
    app.host.advance(PATIENCE_MS + 500)
    assert warning(app) == "Cannot save: the browser's storage is slow to answer."
    assert (app.screen.turn, len(shown_moves(app)), len(stored_moves(storage))) == ("player", 6, 4)
    make(app, app.screen.state.view.legal_moves[0])
    assert len(shown_moves(app)) > 6
    storage.lag = 0
    app.host.settle()
    assert (warning(app), stored_moves(storage)) == ("", shown_moves(app))


@pytest.mark.parametrize("is_deaf", [False, True])
def test_of_two_moves_at_once_one_is_made_and_the_other_is_never_shown(is_deaf):
    one = sit(seated(fork()), speed="slow")
    two = open_tab(storage := one.host.storage, "dominoes")
    storage.lag, two.host.database.is_deaf = 20, is_deaf
    lay(one, "3-1")
    click(two, data_tile="3-5")
    click(two, data_move="5-3")
    for _ in range(10):
        together([one, two], 10)
        assert "3-5" in hand(two)
    assert shown_moves(one) == shown_moves(two) == stored_moves(storage)
    assert stored_moves(storage)[4:] == ["3-1"]


@pytest.mark.parametrize("name", ["", "Ann"])
def test_two_tabs_that_cannot_save_do_not_make_two_players_of_one(name):
    one, host = tab()
    tabs = (one, host), tab(host.storage)
    host.storage.quota = 0
    results = [result for n, each in enumerate(tabs) for result in play(*each, [n], name=name)]
    host.storage.quota = None
    for _saves, each in tabs:
        each.advance(RETRY_MS)
    saves, _ = tab(host.storage)
    assert saves.household.players() == ([name] if name else [])
    assert saves.household.hi_score(name) == total(results)


@pytest.mark.parametrize("past", ["plain", "migrated", "removed once"])
def test_a_tab_that_could_not_read_at_its_start_books_to_the_player_who_was_there(past):
    old = {"boneyard:players": write_document(names=["Ann"])}
    saves, host = tab(FakeStorage(old if past == "migrated" else {}))
    if past == "removed once":
        saves.roster.id("Ann")
        remove(saves, "Ann")
    results = play(saves, host, [1], name="Ann")
    host.storage.denied = True
    saves, host = tab(host.storage)
    results += play(saves, host, [2], name="Ann")
    host.storage.denied = False
    host.advance(RETRY_MS)
    for household in saves.household, tab(host.storage)[0].household:
        assert (household.players(), household.hi_score("Ann")) == (["Ann"], total(results))


def fallen_behind():
    """Two tabs at one game, of which the first cannot save until its time passes."""
    one, host = tab()
    one.shelf.save(dealt())
    two, other = tab(host.storage)
    two.shelf.load("dominoes")
    other.advance(1000)
    host.storage.quota = 0
    return one, two, host


def test_moves_that_could_not_be_saved_never_replace_one_that_was():
    one, two, host = fallen_behind()
    unsaved, kept = played_out(dealt(), 1, moves=12), played_out(dealt(), 2, moves=10)
    assert unsaved.round.moves[:10] != kept.round.moves
    one.shelf.save(unsaved)
    host.storage.quota = None
    two.shelf.save(kept)
    host.advance(RETRY_MS)
    assert one.shelf.follow(unsaved) == tab(host.storage)[0].shelf.load("dominoes") == kept


def test_a_move_that_was_saved_late_does_not_revive_a_game_that_has_ended():
    one, two, host = fallen_behind()
    one.shelf.save(played_out(dealt(), moves=2))
    host.storage.quota = None
    two.shelf.save(finished())
    two.shelf.save(dealt(1))
    host.advance(RETRY_MS)
    assert tab(host.storage)[0].games.waiting("dominoes", "") == [dealt(1).id]


def test_a_game_that_two_tabs_end_differently_has_the_result_of_its_round():
    one, two, host = fallen_behind()
    endings = [played_out(dealt(), seed) for seed in (1, 2)]
    one.shelf.save(endings[0])
    host.storage.quota = None
    two.shelf.save(endings[1])
    host.advance(RETRY_MS)
    saves, _ = tab(host.storage)
    [result], [kept] = results_in(saves), rounds_in(saves)
    assert (result, kept.replayed()) in [(each.result, each.round) for each in endings]


def test_a_player_who_is_removed_in_a_tab_that_has_not_heard_leaves_nothing():
    one, host = tab()
    play(one, host, [1], name="Ann")
    two, _ = tab(host.storage)
    play(one, host, [2], name="Ann")
    remove(two, "Ann")
    assert [stored(host.storage, kind) for kind in (RESULTS, ROUNDS, SAVED)] == [[], [], []]


def summed_afresh(storage, kind, player):
    own = [each for each in stored(storage, kind) if player in kind.players(each)]
    summary = kind.summary.empty(player)
    for record in sorted(own, key=lambda each: (-kind.rank(each), kind.key_of(each))):
        summary = kind.summary.after(summary, record)
    return summary


class Tabs:
    """The model is every state of a game that has been stored, or shown with a warning."""

    def __init__(self, source):
        self.source, self.storage = source, storage_with(dealt(name="Ann"))
        self.player = tab(self.storage)[0].roster.find("Ann")
        self.apps = [open_tab(self.storage, "dominoes") for _ in range(3)]
        self.latest, self.ever_stored, self.warned_of = {}, set(), set()
        self._stamp = None

    def move(self, app):
        if app.screen.turn == "player":
            make(app, self.source.choice(app.screen.state.view.legal_moves))
        elif app.screen.turn == "over":
            press(app, "n")

    def note(self, app):
        """What other screens book, a few of them in two tabs."""
        n, store = self.source.randrange(12), app.saves.store
        store.add(
            ATTEMPTS, Attempt(self.player, DAY + timedelta(n), 0, "", n % 5 > 0, Ending("won", 1))
        )
        store.add(
            MATCHES, Versus(f"m{n}", n, self.player, "block", (Meeting("b", f"B{n}", "won"),))
        )
        store.add(SKILL, judged([0.1] * 12, player_id=self.player)[n])

    def close(self, app):
        app.host.database.is_deaf = True
        self.apps[self.apps.index(app)] = again = open_tab(self.storage, "")
        again.host.epoch = app.host.now()
        again.host.go("dominoes")

    def freeze(self, app):
        app.host.database.is_deaf = self.source.random() < 0.5

    def upset(self, _app):
        self.storage.denied = False
        self.storage.lag = self.source.choice([0, 5, 20, 20, 1500])
        self.storage.quota = self.source.choice([None] * 4 + [self.storage.size + 900, 0])

    def deny(self, _app):
        self.storage.denied = True

    def wait(self, milliseconds):
        for app in self.source.sample(self.apps, len(self.apps)):
            end = app.host.milliseconds + milliseconds
            while app.host.tasks and min(app.host.tasks)[0] <= end:
                app.host.step()
                self.check(app)
            app.host.advance(end - app.host.milliseconds)

    def check(self, app):
        app.refresh()
        shown = None
        if app.screen.name == "table":
            shown = app.screen.state.game.id, tuple(shown_moves(app))
            if app.saves.trouble:
                self.warned_of.add(shown)
        if self._stamp != (stamp := self.storage.rows["stamp"]):
            self._stamp = stamp
            self.check_stored()
        if shown and shown[1] and not app.saves.trouble:
            assert shown in self.ever_stored or shown in self.warned_of

    def check_stored(self):
        storage = self.storage
        games, rounds = stored(storage, SAVED), {each.id: each for each in stored(storage, ROUNDS)}
        for each in *games, *rounds.values():
            moves = tuple(each.record.partition("moves:")[2].split())
            before = self.latest.get(place := (type(each), each.id), ())
            assert moves[: len(before)] == before
            self.latest[place] = moves
            self.ever_stored.update((each.id, moves[:n]) for n in range(len(moves) + 1))
        results = {each.id: each.result.verdict for each in stored(storage, RESULTS)}
        assert results == {game: each.verdict(0) for game, each in rounds.items()}
        assert all(each.is_over == (each.id in results) for each in games)
        for kind in (kind for kind in KINDS.values() if kind.summary):
            summaries = {each.player: each for each in stored(storage, kind.summary)}
            summary = summaries.get(self.player, kind.summary.empty(self.player))
            assert summary == summed_afresh(storage, kind, self.player)


def live(seed, monkeypatch):
    deals = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: deals)
    monkeypatch.setattr("os.urandom", deals.randbytes)
    monkeypatch.setattr("boneyard.bots.think", lambda _level, view: iter(view.legal_moves[:1]))
    tabs = Tabs(source := random.Random(seed))
    acts = {tabs.move: 40, tabs.note: 3, tabs.close: 1, tabs.freeze: 2, tabs.upset: 3, tabs.deny: 1}
    for act in source.choices(list(acts), acts.values(), k=200):
        act(app := source.choice(tabs.apps))
        tabs.check(app)
        tabs.wait(source.choice([0, 10, 10, 100, 100, 2000]))
    vars(tabs.storage).update(lag=0, quota=None, denied=False)
    for app in tabs.apps:
        app.host.database.is_deaf = False
        app.saves.store.refresh()
    for _ in range(10):
        tabs.wait(RETRY_MS)
    assert {app.saves.trouble for app in tabs.apps} == {None}
    for app in tabs.apps:
        assert app.saves.household.score("Ann") == summed_afresh(tabs.storage, RESULTS, tabs.player)
    return len(stored(tabs.storage, RESULTS))


QUICK = *range(5), 19  # in the last, a tab moves between reading afresh and being told


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=() if n in QUICK else pytest.mark.long) for n in range(60)]
)
def test_whatever_befalls_several_tabs_what_is_stored_is_whole_and_adds_up(seed, monkeypatch):
    live(seed, monkeypatch)


def with_past(games):
    storage = storage_with(seated(last_move("dominoes"), "Ann"))
    saves, _ = tab(storage)
    store, ann = saves.store, saves.roster.find("Ann")
    kept = Finished.of(finished(seats=(Seat(ann), Seat(level="medium"))), 0, 0)
    with store.together():
        for n, review in enumerate(judged([0.1] * games, player_id=ann)):
            store.add(RESULTS, Entry(n, f"g{n}", Result(ann, "dominoes", "easy", "won", 5, 5)))
            store.add(
                ROUNDS, kept._replace(order=n, when=n, id=f"g{n}", record=f"{kept.record}# {n}\n")
            )
            store.add(SKILL, review._replace(name=f"g{n}:1:0"))
            store.add(MISTAKES, Mistake(f"g{n}:1:0:1", n, ann, "", ("6-6",), (0, 0), (0, 0)))
            store.add(ATTEMPTS, Attempt(ann, DAY - timedelta(n), 0, "", True, Ending("won", 1)))
            store.add(MATCHES, Versus(f"m{n}", n, ann, "block", (Meeting("b", "Bo", "won"),)))
            store.add(POSTS, Posted(Message(when=n, id=f"m{n}", author="Bo", to="", text="Hi")))
    return storage


def rows_read_by_each_step(storage):
    counts, storage.rows_read = {}, 0

    def note(step):
        for _ in range(2):
            draw(app)
            app.host.settle()
        counts[step], storage.rows_read = storage.rows_read, 0

    app = open_tab(storage, "")
    note("start")
    app.arrive("dominoes")
    note("table")
    make(app, plays(last_move("dominoes"))[0])
    note("ending")
    assert app.screen.turn == "over"
    press(app, "n")
    note("deal")
    make(app, app.screen.state.view.legal_moves[0])
    note("move")
    for route in "scores", "history":
        app.arrive(route)
        note(route)
    click(app, "Older games")
    note("older")
    return counts


@pytest.mark.usefixtures("small_budget")
def test_a_long_past_costs_no_step_more_reading_than_a_short_one(monkeypatch):
    counts = []
    for games in 250, 750:
        monkeypatch.setattr("os.urandom", random.Random(0).randbytes)
        monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(0))
        counts.append(rows_read_by_each_step(with_past(games)))
    assert counts[0] == counts[1]
    assert counts[0]["move"] == 0
