"""People who share a device give names, take turns, change seats and reload, at random.

What each has seen and is owed is kept in a plain model, and checked after every step.
"""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from boneyard_web.ui.names import GUEST
from tests.ui.player import choose, dialog, hand, make, open_tab, press, reload, undrawn_tab
from tests.ui.setups import WHICH_IS_YOU, answer, answers, seating, set_up
from tests.ui.tree import click, draw, fill, find_all, inserts, submit, text_of

GAMES = ["dominoes", "fives"]
NAMES = ["Ann", "Bo", "Cy"]


class Game(NamedTuple):
    route: str
    deal: str
    people: tuple[str, ...]  # by name, in the order of their seats
    moved: bool

    @property
    def is_at_stake(self):
        return self.moved or (self.route == "dominoes" and len(self.people) == 1)


def game_at(app):
    game = app.screen.state.game
    people = tuple(game.setup.seats[seat].name for seat in game.people)
    return game.id, Game(app.host.route.partition("=")[0], game.fingerprint, people, game.moved)


def cards(app):
    return find_all(inserts(app)["home-waiting"], "button.game-card")


def tap(app, card):
    card.handlers["click"]()
    app.host.advance(0)


def games_from_home(storage):
    """Each is opened with one tap, on a copy of the device."""
    found = {}
    for number in range(len(cards(open_tab(storage, "")))):
        home = undrawn_tab(storage.copy(), "")
        tap(home, cards(home)[number])
        game_id, game = game_at(home)
        assert game_id not in found
        found[game_id] = game
    return found


class Household:
    def __init__(self, source):
        self.source, self.app = source, open_tab(None, "")
        self.known, self.waiting, self.scores = set(), {}, Counter()
        self.seen = set()  # of (who, deal, seat)
        self.may_go = None  # the id of the one game that this step may end or deal again

    @property
    def is_at_table(self):
        return self.app.screen.name == "table"

    def go(self, route):
        self.app.host.go(route)
        self.app.host.advance(0)

    def name_guest(self, name):
        def named(game):
            is_guests = game.people[0] == "" and len(game.people) == 1
            return game._replace(people=(name,)) if is_guests else game

        self.scores[name] = self.scores.pop("", 0)
        self.seen = {(who or name, *rest) for who, *rest in self.seen}
        self.waiting = {game_id: named(game) for game_id, game in self.waiting.items()}

    def fill_seats(self):
        """Gives the form's last words, or None if it was refused."""
        app, source = self.app, self.source

        def people():
            labels = (words.split(": ")[1] for words in seating(app) if words.endswith("person"))
            return [name if (name := label.split(",")[0]) in NAMES else "" for label in labels]

        before, is_guest = people(), not app.saves.options.player
        if find_all(app, aria_label="Players") and source.random() < 0.1:
            answer(app, "Players", source.randint(2, 3))
        one, other = source.sample([*NAMES, ""], 2)
        changes = [
            {"seat_1": one, "seat_2": "easy"},
            {"seat_1": one, "seat_2": "easy"},
            {"seat_1": one, "seat_2": other},
            {"seat_1": "easy", "seat_2": before[0]},
            {"seat_1": one},
            {"seat_2": one},
        ]
        if not self.is_at_table:  # someone may have forgotten their match
            alone = (g for g in self.waiting.values() if g.route == "fives" and not g.people[1:])
            changes += 3 * [{"seat_1": game.people[0], "seat_2": "easy"} for game in alone]
        set_up(app, **source.choice(changes))
        after = people()
        you = after[0] if after and after[0] not in self.known else ""
        if WHICH_IS_YOU in text_of(app):
            offered = [name for name in answers(app, WHICH_IS_YOU) if name in NAMES]
            answer(app, WHICH_IS_YOU, you := source.choice([*offered, ""]))
        words = text_of(find_all(app, "p.what-follows"))
        submit(app)
        if find_all(app, "form.setup"):
            app.dialogs.close()
            return None
        if is_guest and not before[0] and you:
            self.name_guest(you)
        self.known.update(after)
        return words

    def start(self):
        """A player with nothing waiting gets the form, so it is often one of those."""
        if self.source.random() < 0.7:
            self.switch()
            self.check()
        self.go("")
        self.go(self.source.choice(GAMES))
        if not self.is_at_table and (words := self.fill_seats()) is not None:
            assert (game_at(self.app)[0] in self.waiting) == ("opens it" in words)

    def reseat(self):
        game_id, game = game_at(self.app)
        choose(self.app, "Players and rules")
        words = self.fill_seats() or ""
        now_id, now = game_at(self.app)
        assert (now_id != game_id and now_id in self.waiting) == ("opens it" in words)
        assert (now.deal != game.deal) == ("opens it" in words or "deals again" in words)
        self.may_go = None if game.is_at_stake else game_id

    def move(self):
        if self.app.screen.turn == "player":
            self.look()
            if len(hand(self.app)) > 4 and self.app.screen.state.view.stock_size > 4:
                make(self.app, self.source.choice(self.app.screen.state.view.legal_moves))

    def deal_anew(self):
        self.may_go, game = game_at(self.app)
        if game.route == "dominoes" and len(game.people) == 1:
            pips = (int(half) for tile in hand(self.app) for half in tile.split("-"))
            self.scores[game.people[0]] -= sum(pips)
        press(self.app, "n")
        if dialog(self.app):
            click(self.app, "New game" if game.route == "dominoes" else "New match")

    def switch(self):
        self.go("scores")
        name = self.source.choice([*NAMES, GUEST, GUEST])
        if name in (*self.known, GUEST):
            click(self.app, name)
            return
        fill(self.app, "New player's name", name)
        submit(self.app, "form.row")
        reply = self.source.choice(["Yes, it is", "Someone else"]) if dialog(self.app) else None
        if reply:
            click(self.app, reply)
        if reply == "Yes, it is":
            self.name_guest(name)
        self.known.add(name)

    def resume(self):
        self.go("")
        if offered := cards(self.app):
            tap(self.app, self.source.choice(offered))

    def reload(self):
        before = game_at(self.app)
        epoch, self.app = self.app.host.now(), reload(self.app)
        self.app.host.epoch = epoch
        assert game_at(self.app) == before

    def look(self):
        if find_all(self.app, "button", "Show my hand"):
            click(self.app, "Show my hand")
        game = self.app.screen.state.game
        who = game.setup.seats[game.view.seat].name
        if hand(self.app) and (who or len(game.people) == 1):  # or else nobody knows who it is
            self.seen.add((who, game.fingerprint, game.view.seat))

    def check(self):
        self.app.host.settle()
        draw(self.app)
        if self.is_at_table:
            self.look()
        assert len({(deal, seat) for _, deal, seat in self.seen}) == len(self.seen)
        assert len({(who, deal) for who, deal, _ in self.seen}) == len(self.seen)

        found = games_from_home(self.app.host.storage)
        for game_id, game in self.waiting.items():
            if game_id != self.may_go:
                assert found[game_id].deal == game.deal
                pairs = zip(game.people, found[game_id].people, strict=True)
                assert all(old == new or (game.people[1:] and not old) for old, new in pairs)
        named = [game for game in found.values() if any(game.people) or len(game.people) == 1]
        assert len({(game.route, *sorted(game.people)) for game in named}) == len(named)
        self.waiting, self.may_go = found, None

        saves = undrawn_tab(self.app.host.storage, "").saves
        assert all(
            saves.household.hi_score(name or GUEST) == self.scores[name] for name in ("", *NAMES)
        )


def live(seed, steps, monkeypatch):
    deals = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: deals)
    monkeypatch.setattr("os.urandom", deals.randbytes)
    monkeypatch.setattr("boneyard.bots.think", lambda _level, view: iter(view.legal_moves[:1]))
    home = Household(source := random.Random(seed))
    home.go("dominoes")  # as the guest
    home.check()
    acts = {
        home.start: 5,
        home.reseat: 6,
        home.move: 1,
        home.deal_anew: 2,
        home.resume: 1,
        home.reload: 3,
    }
    for act in source.choices(list(acts), acts.values(), k=steps):
        (act if home.is_at_table else home.start)()
        home.check()


def test_no_game_or_score_is_lost_no_hand_is_shown_twice_and_quitting_is_paid(seeds, monkeypatch):
    for seed in seeds(2, 6):
        live(seed, 30, monkeypatch)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6, 16))
def test_the_same_holds_for_longer(seed, monkeypatch):
    live(seed, 60, monkeypatch)
