"""A game with anyone: the queue, the meeting, and what is kept from a stranger."""

import random
from base64 import b64encode
from hashlib import sha256

import pytest

from boneyard_web.friends.events import ROLL, TALK, Sat, Told
from boneyard_web.friends.identity import identity
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import Kind
from boneyard_web.relays.keys import Keys
from boneyard_web.relays.line import MOST_PASSING
from boneyard_web.strangers.calls import SECRET, Call, read_call, write_call
from boneyard_web.strangers.queue import MOST_HEARD, Queue
from boneyard_web.strangers.search import MOST_LETDOWNS, Ending
from tests.ui.club import HOUR, MINUTE, Club, club_of
from tests.ui.company import banner, cards, device, follow, notice, place_of, scores, take_turn, use
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost
from tests.ui.stored import everything, rounds_in
from tests.ui.strangers import Heckler, paired, search_of, sign, status, under_way
from tests.ui.tree import control, find, find_all, text_of

GAMES = frozenset(["dominoes", "deltas", "fives"])


def stranger(number, **more):
    key = CURVE.public_key(sha256(bytes(number)).digest())
    return Call(number.to_bytes(8), key, 1, GAMES)._replace(**more)


def toggle(app, label):
    control(app, label).handlers["change"]("")


@pytest.mark.parametrize("kind", ["nostr", "ntfy"])
@pytest.mark.parametrize("game", sorted(GAMES))
def test_two_who_ask_play_a_sealed_match_to_its_end(kind, game):
    club = club_of(kind)
    apps = paired(club, game)
    terms = place_of(apps[0]).table.terms
    assert (terms.game, terms.size, terms.house_rules) == (game, 2, ())
    assert terms.target == (75 if game == "fives" else None)
    assert {app.host.route for app in apps} == {apps[0].context.tables.in_view.route}
    club.play_out(apps)
    for app in apps:
        assert "Sealed deal, checked." in text_of(app)
        assert {seat.name for r in rounds_in(app.saves) for seat in r.seats if seat.is_friend} == {
            "(Stranger)"
        }
        assert not scores(app)
        assert app.saves.household.hi_score("Guest") == 0


def test_no_relay_is_contacted_until_the_player_asks():
    club = Club()
    app = club.open("anyone")
    club.wait(MINUTE)
    assert app.host.network.dials == 0
    use(app, "Find a player")
    club.wait()
    assert "Nobody else is waiting right now." in status(app)
    assert app.host.route == "anyone=dominoes,deltas,fives"


def test_a_stranger_learns_neither_name_nor_id_and_each_table_has_a_fresh_key():
    club = Club()
    ann, _bob = club.table()
    ann.saves.preferences.change(player="Annabel")
    person, keys = identity(ann.saves.store).person, set()
    for _ in range(2):
        follow(ann, "anyone=dominoes")
        other = club.open("anyone=dominoes")
        club.wait(4_000)
        table = place_of(other).table
        told = " ".join(event.line for event in table.log)
        assert person not in told
        assert "Annabel" not in told
        assert all(player.name[-2:].isdigit() for player in table.players)
        keys.add(place_of(ann).table.own)
        use(ann, "Resign", "Resign")
        club.close(other)
    assert len(keys) == 2
    assert identity(ann.saves.store).person == person
    assert identity(other.saves.store).person == ""


def test_a_wake_address_is_never_given_to_a_stranger():
    club = Club()
    ann = club.open("anyone")
    ann.context.waking.use_app()
    use(ann, "Find a player")
    club.open("anyone=dominoes")
    club.wait(10_000)
    assert ann.context.waking.address
    assert ann.context.waking.address not in " ".join(e.line for e in place_of(ann).table.log)


def test_nothing_that_a_stranger_types_or_asks_of_a_seat_is_taken_in():
    for book, body in [
        (TALK, Told(9, Kind.TEXT, "call me")),
        (ROLL, Told(9, Kind.NAMED, "call me")),
        (ROLL, Told(9, Kind.HANDED_OVER)),
        (ROLL, Told(9, Kind.WAKEABLE, "https://ntfy1.test/boneyard-wake-0000000000000000")),
    ]:
        club = Club()
        ann, bob = paired(club)
        event = sign(ann, book, body)
        club.wait()
        assert event in bob.context.tables.in_view.clerk.waiting
        assert event.id not in place_of(bob).table.log.ids


def test_a_name_in_a_strangers_sitting_down_is_not_shown():
    club = Club()
    ann, bob = paired(club)
    event = sign(ann, ROLL, Sat(9, "0" * 16, "call me"))
    club.wait()
    assert event.id in place_of(bob).table.log.ids
    assert "call me" not in text_of(bob)


def test_a_third_browser_is_offered_no_seat():
    club = Club()
    ann, _bob = paired(club)
    third = club.open(ann.host.route)
    assert "Games between strangers are private." in text_of(third)
    assert not find_all(third, "div.claims")


def test_phrases_can_be_muted_for_good():
    club = Club()
    ann, bob = paired(club)
    use(ann, "Messages")
    assert not find_all(ann, "input", type=None)
    use(ann, "Good luck!")
    club.wait()
    assert notice(bob).endswith(": Good luck!")
    bob.screen.open_messages()
    toggle(bob, "Mute strangers")
    assert "Good luck!" not in text_of(find(bob, "div.thread"))
    bob.dialogs.close()
    use(ann, "Messages", "Oops!")
    club.wait()
    assert "Oops" not in text_of(bob)
    club.close(ann)
    use(bob, "Resign", "Resign", "New opponent")
    club.open("anyone=dominoes")
    club.wait(4_000)
    assert place_of(bob).is_muted


def test_those_who_want_different_games_are_counted_and_not_paired():
    club = Club()
    ann, bob = club.open("anyone=deltas"), club.open("anyone=fives")
    club.wait()
    assert "All FivesPlaying to 75 · 1 other waiting" in text_of(ann)
    assert "DominoesOne round · 0 others waiting" in text_of(ann)
    toggle(bob, "Delta-Ominos")
    club.wait(4_000)
    assert place_of(ann).table.terms == place_of(bob).table.terms
    assert place_of(ann).table.terms.game == "deltas"


def test_nobody_is_counted_who_has_stopped_been_paired_or_vanished():
    club = Club()
    looker = club.open("anyone=deltas")
    use(club.open("anyone=fives"), "Stop waiting")
    for app in paired(club, "fives"):
        club.close(app)
    assert not search_of(looker).counts
    club.close(club.open("anyone=dominoes"))
    assert search_of(looker).counts == {"dominoes": 1}
    club.wait(80_000)
    assert not search_of(looker).counts


def test_a_stale_offer_is_no_longer_counted_once_it_has_not_answered():
    club = Club()
    club.close(club.open("anyone=fives"))
    ann = club.open("anyone=fives")
    assert "Nobody else is waiting" in status(ann)
    club.wait(5_000)
    bob = club.open("anyone=fives")
    club.wait(4_000)
    assert place_of(ann).table.terms == place_of(bob).table.terms


def test_both_confirm_after_a_long_wait_and_the_computers_game_is_kept():
    club = Club()
    ann = club.open("anyone=dominoes")
    follow(ann, find(ann, "a", "Play the computer").attributes["href"])
    club.wait(10_000)
    take_turn(ann)
    club.wait(30_000)
    assert banner(ann) == "Waiting for a player…"
    steps = ann.screen.state.view.steps
    bob = club.open("anyone=dominoes")
    assert ann.title.startswith("A player is here")
    use(bob, "Play")
    club.wait(10_000)
    assert "Waiting for them to confirm…" in text_of(bob)
    assert not any(place.table.is_dealt for place in everything(bob.saves, PLACES))
    use(ann, "Play")
    club.wait(4_000)
    assert place_of(ann).table.terms == place_of(bob).table.terms
    assert (ann.dialogs.current, bob.dialogs.current) == (None, None)
    follow(ann, "dominoes")
    assert ann.screen.state.view.steps == steps
    assert banner(ann) == ""


@pytest.mark.parametrize("answer", ["Not now", None])
def test_one_who_does_not_confirm_stops_waiting_and_the_other_goes_on(answer):
    club = Club()
    ann = club.open("anyone=fives")
    club.wait(MINUTE)
    bob = club.open("anyone=fives")
    use(bob, "Play")
    if answer:
        use(ann, answer)
    club.wait(2_000 if answer else 22_000)
    assert not search_of(ann).is_waiting
    assert ("did not answer in time" in status(ann)) == (answer is None)
    assert search_of(bob).is_waiting
    assert (ann.dialogs.current, bob.dialogs.current) == (None, None)
    assert not everything(ann.saves, PLACES) + everything(bob.saves, PLACES)


def test_a_tap_that_was_meant_for_the_game_turns_nobody_away():
    club = Club()
    ann = club.open("anyone=dominoes")
    follow(ann, "dominoes")
    club.apps.append(device("anyone=dominoes", host=club.join(FakeHost())))
    while not ann.dialogs.current:
        club.wait(100)
    use(ann, "Not now")
    club.wait()
    ann.dialogs.tap_beside()
    assert search_of(ann).meeting
    use(ann, "Not now")
    assert notice(ann) == "You are no longer waiting."


def test_a_reload_goes_on_waiting_as_one_person_and_back_asks_for_nothing():
    club = Club()
    looker, ann = club.open("anyone=deltas"), club.open("anyone=fives")
    club.close(ann)
    ann = club.open(ann.host.route, ann.host.storage)
    assert search_of(looker).counts == {"fives": 1}
    assert search_of(ann).counts == {"deltas": 1}
    use(ann, "Stop waiting")
    follow(ann, "")
    follow(ann, "anyone=fives", again=True)
    assert not search_of(ann).is_waiting


def test_a_reload_in_the_midst_of_a_meeting_leaves_one_table(monkeypatch):
    monkeypatch.setattr(FakeHost, "until_painted", lambda host: host.pause(50))
    club = Club()
    ann = club.open("anyone=dominoes")
    bob = device("anyone=dominoes", host=club.join(FakeHost()))
    club.apps.append(bob)
    while not (hosts := [app for app in (ann, bob) if everything(app.saves, PLACES)]):
        club.advance(5)
    for app in ann, bob:
        club.close(app)
    club.open("anyone=dominoes")
    back = club.open("anyone=dominoes", hosts[0].host.storage)
    club.wait(20_000)
    assert [place.table.is_dealt for place in everything(back.saves, PLACES)] == [True]


def test_two_tabs_of_one_browser_start_one_game():
    club = Club()
    first = club.open("anyone=fives")
    second = club.open("anyone=fives", first.host.storage)
    first.host.tab.leads = False
    assert search_of(first).ending is Ending.ELSEWHERE
    others = [club.open("anyone=fives") for _ in range(2)]
    club.wait(10_000)
    assert len(everything(second.saves, PLACES)) == 1
    assert sorted(app.screen.name for app in others) == ["anyone", "table"]


def test_a_player_with_a_game_under_way_is_led_back_to_it():
    club = Club()
    ann, _bob = under_way(club)
    route, posts = ann.host.route, club.posts
    follow(ann, "anyone=fives")
    club.wait()
    assert find(ann, "a", "Back to your game").attributes["href"] == f"#{route}"
    assert not search_of(ann).is_waiting
    assert club.posts == posts


def test_a_finished_table_is_let_go_and_the_page_falls_silent():
    club = Club()
    ann, bob = apps = paired(club)
    club.play_out(apps)
    use(bob, "Rematch")
    club.wait()
    assert banner(ann).endswith("would like a rematch.")
    assert cards(ann) == []
    club.wait(10_000)
    assert banner(bob).endswith("left the table.")
    assert not ann.host.network.connections
    assert not everything(ann.saves, PLACES)
    assert len(rounds_in(ann.saves)) == 1


def test_strangers_can_have_a_rematch():
    club = Club()
    apps = paired(club)
    club.play_out(apps)
    for app in apps:
        use(app, "Rematch")
    club.wait(5_000)
    club.play_out(apps)
    assert [len(rounds_in(app.saves)) for app in apps] == [2, 2]


@pytest.mark.parametrize("years", [-3, 3])
def test_a_wrong_clock_changes_nothing_in_the_queue(years):
    club = club_of("nostr")
    club.relays[0].clock_tolerance = 600
    looker, host = club.open("anyone=deltas"), club.join(FakeHost())
    host.epoch += years * 365 * 24 * 3600
    club.apps.append(ann := device("anyone=fives", host=host))
    club.wait()
    assert (search_of(ann).counts, search_of(looker).counts) == ({"deltas": 1}, {"fives": 1})
    bob = club.open("anyone=fives")
    club.wait(4_000)
    assert place_of(ann).table.terms == place_of(bob).table.terms


def test_a_waiting_page_speaks_once_a_minute_and_spares_ntfy_then_stops():
    club = Club()
    nostr, ntfy = club.relays
    ann = club.open("anyone=fives")
    club.wait(9.5 * MINUTE)
    assert (nostr.posts, ntfy.posts) == (10, 1)
    club.wait(HOUR)
    assert "Nobody came in half an hour" in status(ann)
    posts = club.posts
    club.wait(HOUR)
    assert club.posts == posts
    assert not ann.host.network.connections


def test_a_day_of_waiting_leaves_most_of_ntfys_messages_for_games():
    club = club_of("ntfy")
    ann, [ntfy] = club.open("anyone"), club.relays
    for _ in range(20):
        use(ann, "Find a player")
        club.wait(31 * MINUTE)
        club.close(ann)
        ending, ann = search_of(ann).ending, club.open("anyone", ann.host.storage)
    assert ntfy.posts == 40
    assert ending is Ending.SPENT
    club.wait(24 * HOUR)
    use(ann, "Find a player")
    club.open("anyone=fives")
    club.wait(4_000)
    assert ann.screen.name == "table"


def test_junk_in_the_queue_changes_nothing():
    club, source = Club(), random.Random(1)
    ann, heckler = club.open("anyone=fives"), Heckler(club)
    for relay in club.relays:
        for text in "", "junk", "A" * 4_000, b64encode(source.randbytes(90)).decode():
            relay.inject(text)
    heckler.say(b"", b"\x01", b"\x09\x09junk", b"\x01\x3c" + bytes(81), b"\x01\x3c" + bytes(3_000))
    club.wait()
    assert "Nobody else is waiting" in status(ann)
    club.open("anyone=fives")
    club.wait(4_000)
    assert ann.screen.name == "table"


def test_a_flood_is_shut_out_undecrypted_while_a_game_goes_on():
    club = Club()
    mover, other = under_way(club)
    ann = club.open("anyone=deltas")
    keys = Keys(SECRET, ann.host.network)
    decrypted = ann.host.network.decryptions
    for relay in club.relays:
        [request] = [each for each in relay.connections if each.network is ann.host.network][:1]
        everyone, relay.connections = relay.connections, {request: None}
        for number in range(2_000):
            body = number.to_bytes(120)
            relay.inject(b64encode(keys._stamp(body) + body).decode())
        relay.connections = everyone
    take_turn(mover)
    club.wait()
    assert ann.host.network.decryptions - decrypted <= 2 * MOST_PASSING
    assert "No relay can be reached" in status(ann)
    assert other.screen.turn == "player"
    club.wait(5 * MINUTE)
    assert "Nobody else is waiting" in status(ann)


def test_offers_that_lead_nowhere_start_no_game_and_end_the_wait():
    club = Club()
    ann, heckler = club.open("anyone=fives"), Heckler(club)
    for number in range(1, 60):
        if own := search_of(ann)._own:
            heckler.say(stranger(number, partner=own.key, answers=own.number))
        if ann.dialogs.current and find_all(ann, "button", "Play"):
            use(ann, "Play")
        club.wait(10_000)
    assert search_of(ann).ending is Ending.LET_DOWN
    assert not everything(ann.saves, PLACES)
    assert club.relays[1].posts - 59 < 3 * MOST_LETDOWNS + 5


def test_a_call_reads_back_and_is_of_one_size():
    source = random.Random(0)
    for number in range(200):
        games = frozenset(source.sample(sorted(GAMES), source.randrange(4)))
        partner = source.choice([b"", source.randbytes(32)])
        call = stranger(number, games=games, partner=partner, answers=source.randrange(2**32))
        assert read_call(write_call(call)) == call
        assert len(write_call(call)) == 82
        assert read_call(write_call(call)[:-1]) is None


@pytest.mark.parametrize("seed", range(5))
def test_devices_that_have_heard_the_same_pair_off_alike(seed):
    calls = [stranger(100 * seed + n + 1) for n in range(random.Random(seed).randrange(2, 25))]
    queue = Queue(lambda: 0)
    for call in calls:
        queue.hear(call, 0, 1)
    matches = {call: queue.match_for(call) for call in calls}
    assert all(matches[other] == call for call, other in matches.items() if other)
    assert list(matches.values()).count(None) == len(calls) % 2


def test_the_queue_remembers_only_so_many():
    queue = Queue(lambda: 0)
    for number in range(1, 3 * MOST_HEARD):
        queue.hear(Call(number.to_bytes(8), number.to_bytes(32), 1, GAMES), 0, 1)
    assert queue.counts(stranger(0))["fives"] == MOST_HEARD


@pytest.mark.parametrize(
    ("route", "has_strangers", "reason"),
    [
        ("anyone", False, "This site does not offer games with strangers."),
        ("anyone=fives", False, "This site does not offer games with strangers."),
        ("anyone=train", True, "There is no game"),
    ],
)
def test_what_a_site_does_not_offer_is_refused_with_no_contact(route, has_strangers, reason):
    club = Club()
    host = club.join(FakeHost())
    host.has_strangers = has_strangers
    app = device(route, host=host)
    club.wait()
    assert reason in text_of(app)
    assert host.network.dials == 0
