"""Someone with no seat watches a table, and sees only what lies on it."""

import random
import re

import pytest

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.friends.links import table_route, watch_route
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.friends.watching import RESULT_MS
from boneyard_web.screens.table.commands import Open
from tests.ui.club import MINUTE
from tests.ui.company import (
    banner,
    device,
    follow,
    heading,
    place_of,
    rest,
    say,
    sit_down,
    take_turn,
    to_move,
    use,
)
from tests.ui.party import NAMES, dealt_party, rematch
from tests.ui.player import dialog, hand, log, result, status
from tests.ui.stored import everything, rounds_in
from tests.ui.test_carried_tables import LINKS, UNDER_WAY
from tests.ui.tree import draw, find, find_all, text_of, walk

pytestmark = pytest.mark.usefixtures("seeded_secrets")
TABLES = [(game, None, 0) for game in GAMES] + [("draw", 3, 1), ("train", 8, 5)]


def watcher_of(party):
    """With no relay. It hears of the table by `tell`."""
    app = device(party.route())
    use(app, "Watch")
    return app


def tell(app, party, milliseconds=4000):
    app.context.tables.in_view.take(party.people[0].place.message(party.people[0].heard.values()))
    rest(app, milliseconds)


def watching(club, app):
    watcher = club.open(watch_route(place_of(app).secret))
    club.wait(20_000)
    return watcher


def play(club, apps, turns):
    for _ in range(turns):
        take_turn(to_move(apps))
        club.wait(5_000)


def round_of(app):
    return len(app.screen.state.game.points_by_round)


def all_words(app):
    """Of the page and its sheets, whether shown or only spoken."""
    trees = [draw(app)]
    for sheet in (Open.SEATS, Open.MOVES, Open.GAME_MENU):
        app.screen.perform(sheet)
        trees.append(find(app, "dialog"))
        app.dialogs.close()
    spoken = ("aria-label", "title", "data-tile", "data-move")
    nodes = list(walk(trees))
    labels = (str(node.attributes.get(name, "")) for node in nodes for name in spoken)
    texts = (child for node in nodes for child in node.children if isinstance(child, str))
    return "\n".join([*labels, *texts]).replace("\u2060", "").replace("\u2011", "-")


def check_nothing_is_hidden_there(app, public):
    """`public` is the round as far as the table has played it."""
    words, state, rules = all_words(app), app.screen.state, public.rules
    view, in_hands = state.view, rules.players * rules.hand_size
    laid = {move.tile for move in public.moves if not isinstance(move, Action)}
    on_table = laid | {*public.deal[in_hands : in_hands + rules.starters]}
    assert [step.move for step in view.steps] == [*public.moves]
    assert (view.hand, view.legal_moves, view.open_hands, state.game.proof) == ((), (), None, "")
    assert not any(step.drawn for step in view.steps)
    assert view.hand_sizes == tuple(map(len, public.hands))
    assert view.unseen == tuple(sorted({*rules.tiles} - on_table))
    words = re.sub("Open places need .*", "", words)  # which follows from the board
    named = {tuple(sorted(map(int, t.split("-")))) for t in re.findall(r"\d+(?:-\d+)+", words)}
    assert laid <= named <= on_table
    assert not re.search(r"\b([Yy]our?|Us|Them)\b", words.replace("You are watching", ""))
    scene = state.look.scene(view, state.vantage, [name.emblem for name in state.names])
    assert len(scene.pieces) <= len(on_table) + (rules.engine is not None)
    assert not find_all(app, data_tile=True) + find_all(app, "div.actions")


@pytest.mark.parametrize(("game", "size", "computers"), TABLES)
def test_at_every_move_nothing_hidden_is_shown_and_the_result_has_every_hand(game, size, computers):
    party = dealt_party(game, size, seed=1, computers=computers)
    app, first = watcher_of(party), party.people[0].shared.name
    while (shared := party.people[0].shared).name == first and party.mover:
        check_nothing_is_hidden_there(app, shared.played)
        party.step()
        tell(app, party)
    ended = party.people[0].table.course.stages[0].match
    assert app.screen.state.view.open_hands == ended.round.hands
    assert app.screen.state.game.totals == ended.totals
    shown = {tile.attributes["aria-label"] for tile in find_all(app, "span", role="img")}
    assert shown >= {spell(tile) for held in ended.round.hands for tile in held}
    assert "Sealed deal, checked." in text_of(result(app))
    assert not re.search(r"\b([Yy]our?|Us|Them)\b", all_words(app))


@pytest.mark.parametrize("route", UNDER_WAY, ids=lambda route: LINKS[route].game.terms.game)
def test_a_round_that_any_device_can_work_out_shows_no_hand(route):
    app = device(route)
    use(app, "Watch")
    public = place_of(app).table.latest.shared.played
    assert all(public.deal)
    check_nothing_is_hidden_there(app, public)


def test_every_seat_has_its_name_and_count_and_the_one_to_move_is_marked():
    party = dealt_party("partners", seed=2)
    party.step()
    app, played = watcher_of(party), party.people[0].shared.played
    seats = {int(node.attributes["data-seat"]): node for node in find_all(app, "button.seat")}
    for seat, name in enumerate(NAMES[:4]):
        assert name in text_of(seats[seat])
        assert f"{len(played.hands[seat])} bones" in text_of(seats[seat])
    assert (
        find(app, data_to_move=True).attributes["data-seat"]
        == seats[played.turn].attributes["data-seat"]
    )
    assert f"Waiting for {NAMES[played.turn]}." in status(app)
    assert [text_of(team)[:6] for team in find_all(app, "p.team-score")] == ["Team A", "Team B"]


def test_moves_that_come_together_are_shown_one_at_a_time():
    party = dealt_party("block", 2, seed=3)
    app = watcher_of(party)
    before = len(log(app))
    for _ in range(4):
        party.step()
    tell(app, party, 0)
    lengths = {len(log(app))}
    for _ in range(40):
        rest(app, 100)
        lengths.add(len(log(app)))
    assert lengths >= {before + more for more in (1, 2, 3, 4)}


@pytest.mark.parametrize("way", ["button", "key", "time"])
def test_a_result_stays_until_the_watcher_goes_on_or_some_seconds_pass(way):
    party = dealt_party("block", 2, seed=4, target=500)
    app = watcher_of(party)
    party.play_round()
    party.step()
    tell(app, party, 0)
    while not app.screen.state.game.is_finished:
        rest(app, 500)
    rest(app, RESULT_MS - 1000)
    assert (round_of(app), app.screen.turn) == (1, "over")
    ways = {"button": lambda: use(app, "Next round"), "key": lambda: app.press("n")}
    ways.get(way, lambda: rest(app, 2000))()
    assert (round_of(app), len(log(app))) == (2, 1)


def test_a_result_is_not_taken_from_under_a_sheet():
    party = dealt_party("block", 2, seed=4, target=500)
    app = watcher_of(party)
    use(app, "Game", "At the table")
    party.play_round()
    tell(app, party, 2 * MINUTE)
    assert round_of(app) == 1
    app.dialogs.close()
    rest(app, RESULT_MS)
    assert round_of(app) == 2


def test_the_end_of_a_match_stays_until_there_is_a_rematch():
    party = dealt_party("block", 2, seed=5, target=30)
    app = watcher_of(party)
    near = text_of(find(find(app, "section.watching"), "span.who"))
    for _ in party.play():
        tell(app, party, 20_000)
    assert re.search("(Ann|Bob) wins the match", text_of(result(app)))
    assert find(find(app, "section.result"), "a", "Home").attributes["href"] == "#"
    rematch(party)
    tell(app, party)
    use(app, "Watch the rematch")
    assert (round_of(app), app.screen.state.game.totals) == (1, (0, 0))
    assert text_of(find(find(app, "section.watching"), "span.who")) == near


@pytest.mark.parametrize("game", ["dominoes", "train", "deltas"])
def test_keys_and_taps_change_nothing_and_nothing_is_stored(game):
    party = dealt_party(game, seed=6)
    party.step()
    app = watcher_of(party)
    before, store = app.screen.state.game, app.saves.store
    stored, source = app.host.storage.texts, random.Random(0)
    for key in [*"dpehusvcnmlr0123456+-f", "Enter", "Escape", " "]:
        app.press(key)
        assert app.dialogs.current is None
        source.choice(find_all(find(app, "div.felt"), "button")).handlers["click"]()
        app.dialogs.close()
    app.press("d")
    assert status(app) == "You have no seat at this table."
    assert app.screen.state.game == before
    app.press("?")
    assert "Pass" not in dialog(app)
    app.dialogs.close()
    party.play_round()
    tell(app, party, 5 * MINUTE)
    assert (store.all(PLACES), rounds_in(app.saves)) == ([], [])
    assert app.host.storage.texts == stored


def test_moves_arrive_by_a_relay_and_the_watcher_sends_nothing_and_hears_no_message(club):
    apps = club.table("draw")
    play(club, apps, 2)
    say(apps[0], "Between us")
    club.wait(MINUTE)
    posts, watcher = club.posts, watching(club, apps[0])
    assert club.posts == posts
    assert "You are watching" in text_of(watcher)
    play(club, apps, 3)
    assert len(log(watcher)) == len(log(apps[0])) >= 5
    watcher.press("m")
    assert "Between us" not in text_of(watcher)
    assert "Messages" not in all_words(watcher)
    assert (banner(watcher), everything(watcher.saves, PLACES)) == ("", [])


@pytest.mark.parametrize("have_forgotten", [False, True])
def test_a_latecomer_starts_in_the_round_that_is_being_played(club, have_forgotten):
    party = dealt_party("block", 2, seed=7, target=500)
    apps = [club.open(party.route(number)) for number in range(2)]
    club.wait(MINUTE)
    while round_of(apps[0]) < 3:
        play(club, apps, 1)
        for app in (app for app in apps if app.screen.turn == "over"):
            use(app, "Next round")
    play(club, apps, 3)
    club.wait(MINUTE)
    for relay in club.relays if have_forgotten else ():
        relay.forget()
    watcher, shown = club.open(watch_route(party.secret)), set()
    for _ in range(60):
        club.wait(250)
        shown.add(round_of(watcher) if watcher.screen.name == "table" else None)
    assert shown - {None} == {3}
    assert watcher.screen.state.game.totals == apps[0].screen.state.game.totals
    play(club, apps, 2)
    assert len(log(watcher)) == len(log(apps[0]))


def test_a_player_who_follows_the_link_gets_their_own_table(club):
    host, _guest = club.table()
    held, secret = hand(host), place_of(host).secret
    follow(host, watch_route(secret))
    assert (hand(host), host.host.route) == (held, table_route(secret))


def test_the_lobby_gives_way_to_watching_or_to_play_for_one_who_sat_down(club):
    host = club.open("invite=dominoes")
    secret = place_of(host).secret
    watcher, guest = watching(club, host), watching(club, host)
    assert "invites you" in heading(watcher)
    sit_down(guest, "Bob")
    club.wait(MINUTE)
    assert (len(hand(guest)) > 0, guest.host.route) == (True, table_route(secret))
    assert "You are watching" in text_of(watcher)
    assert watcher.host.route == watch_route(secret)


def test_a_full_table_that_is_dealt_offers_to_be_watched():
    party = dealt_party("block", 2)
    app = device(party.route())
    assert heading(app) == "This table is full"
    use(app, "Watch")
    assert (app.screen.name, app.host.route) == ("table", watch_route(party.secret))


def test_a_table_between_strangers_cannot_be_watched(monkeypatch):
    party = dealt_party("block", 2)
    app = device(party.route())
    monkeypatch.setattr(Roll, "is_between_strangers", True)
    assert not find_all(app, "button", "Watch")
    follow(app, watch_route(party.secret))
    assert app.screen.name == "lobby"
    assert "Games between strangers are private." in text_of(app)


@pytest.mark.parametrize("route", ["wat", "watch=", "watch=abcdefgh", "watch=" + "1" * 26])
def test_a_link_that_is_cut_off_or_wrong_says_so(route):
    assert "cut off" in dialog(device(route))


@pytest.mark.parametrize("part", ["watcher", "player", "lobby"])
def test_the_way_back_from_a_table_outside_any_room_is_home(part):
    party, app = dealt_party("block", 2), device()
    follow(app, party.route(0 if part == "player" else None))
    if part == "watcher":
        use(app, "Watch")
    assert find(app, "a", "Home").attributes["href"] == "#"
