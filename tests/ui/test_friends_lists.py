"""Tables with friends away from the board: their cards, their news, and their storage."""

import json
import zlib
from base64 import b32encode

import pytest

from boneyard_web.friends.identity import identity
from boneyard_web.friends.shelving import LINGERING_MS, MAX_UNFINISHED
from boneyard_web.friends.stored_places import HOSTS_VALUES, PLACES
from boneyard_web.ui import sounds
from tests.ui.company import (
    banner,
    cards,
    company,
    device,
    exchange,
    follow,
    heading,
    link_of,
    notice,
    place_of,
    play_round,
    reloaded,
    rest,
    scores,
    send,
    sit_down,
    take_turn,
    use,
)
from tests.ui.party import standing
from tests.ui.player import dialog, hand, press, result
from tests.ui.stored import (
    backup,
    everything,
    restore,
    set_aside_in,
    surveyed,
)
from tests.ui.tree import click, fill, find, find_all, inserts, submit, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


def test_home_lists_the_tables_and_whose_turn_it_is():
    ann, bob = company("deltas")
    assert cards(reloaded(ann)) == ["Delta-Ominos Your turn You  Bob "]
    assert cards(bob) == ["Delta-Ominos Ann’s turn You  Ann "]
    click(inserts(bob)["home-waiting"])
    rest(bob, 0)
    assert bob.screen.turn == "friend"


def test_a_finished_table_leaves_home_once_seen_and_stays_listed_until_removed():
    ann, bob = company()
    use(ann, "Game", "Resign", "Resign", "Copy link")
    send(ann, bob)
    for app in (ann, bob):
        assert cards(app) == []
        app.host.advance(LINGERING_MS + 1)
        app.host.tab.woken()
        rest(app)
        assert reloaded(app).context.followed_tables is None
    follow(bob, "friends")
    card = find(bob, "button.game-card")
    assert "You win" in text_of(card)
    follow(ann, "friends")
    assert "Bob wins" in text_of(find(ann, "button.game-card"))
    card.handlers["click"]()
    rest(bob, 0)
    use(bob, "Game", "This table", "Remove table", "Remove table")
    assert everything(bob.saves, PLACES) == []
    assert scores(bob) == {"Ann": {"won": 1}}


@pytest.mark.parametrize("asked", [False, True])
def test_a_tab_in_the_background_says_when_it_is_the_players_turn(asked):
    ann, bob = company("deltas")
    if asked:
        use(bob, "Table")
        fill(bob, "Notify me", "on")
    follow(bob, "scores")
    bob.host.tab.is_hidden = True
    assert bob.title == "Players and scores · Boneyard"
    take_turn(ann)
    bob.context.tables.at((place := place_of(ann)).secret).take(place.message(place.table.log))
    rest(bob)
    assert bob.title == "Your turn · Players and scores · Boneyard"
    assert bob.host.sounds == [sounds.KNOCK]
    told = (
        "Delta-Ominos, with Ann",
        "Your turn, at the table with Ann.",
        f"open={place.table.terms.id}",
    )
    assert bob.host.tab.notified == ([told] if asked else [])


def test_nudge_shares_the_game_so_far():
    ann, bob = company("deltas")
    ann.host.can_share = True
    take_turn(ann)
    click(ann, "Nudge")
    [(title, text, link)] = ann.host.shared
    follow(bob, link)
    assert (title, text) == ("Our game of Delta-Ominos is waiting for you.", "")
    assert bob.screen.turn == "player"


def test_a_table_has_its_own_messages():
    ann, bob = company()
    use(ann, "Messages", "Good luck!")
    press(ann, "m")
    fill(ann, "Message", "x" * 201)
    submit(ann)
    assert "at most 200 characters, and this has 201" in dialog(ann)
    fill(ann, "Message", " <b>{name}</b> ")
    submit(ann)
    send(ann, bob)
    assert notice(bob) == "Ann: Good luck! Ann: <b>{name}</b>"
    click(bob, "Messages2 unread")
    assert [text_of(line) for line in find_all(bob, "p.text")] == ["Good luck!", "<b>{name}</b>"]
    assert find_all(reloaded(bob), "button", "Messages")
    assert bob.context.messages.feed.messages == ()


def test_with_messages_off_nothing_that_is_said_shows_and_the_table_is_still_told():
    ann = device("invite=dominoes")
    sit_down(bob := device(link_of(ann), messages="off"))
    send(bob, ann)
    use(ann, "Messages", "Hello!", "Game", "Resign", "Resign")
    send(ann, bob)
    press(bob, "m")
    assert (notice(bob), dialog(bob)) == ("Your friend resigned.", "")
    use(bob, "Game")
    assert "Messages" not in text_of(bob)


def test_a_link_from_a_newer_release_asks_for_an_update_and_changes_nothing():
    ann, _bob = company()
    before = ann.host.storage.texts
    later = b32encode(b"\x03" + zlib.compress(b"[]")).decode().rstrip("=")
    follow(ann, f"{ann.host.route}&game={later}")
    assert "newer Boneyard" in banner(ann)
    click(ann, "Update")
    assert (ann.host.tab.updates, ann.host.storage.texts) == (1, before)


def test_a_table_goes_on_from_a_backup_which_never_puts_it_back():
    ann, bob = company("deltas")
    old = backup(ann.saves)
    take_turn(ann)
    phone = device()
    for file, added in (backup(ann.saves), 1), (old, 0):
        assert surveyed(phone.saves, file).adds()["table"] == added
        restore(phone.saves, file)
    follow(phone, ann.host.route)
    assert (hand(phone), phone.screen.turn) == (hand(ann), "friend")
    assert identity(phone.saves.store) == identity(ann.saves.store)
    send(phone, bob)
    assert bob.screen.turn == "player"


def test_a_backup_cannot_deal_a_table_a_second_time():
    host = device("invite=dominoes")
    file, [secret] = backup(host.saves), everything(host.saves, HOSTS_VALUES)
    assert secret.value.encode() not in file
    restore((phone := device()).saves, file)
    sit_down(guest := device(link_of(host)))
    send(guest, phone, host)
    assert heading(phone) == "Only the browser that made this table can deal it"
    exchange(host, guest, phone)
    assert hand(host)
    assert (hand(phone), everything(host.saves, HOSTS_VALUES)) == (hand(host), [])


def test_a_damaged_table_is_set_aside_and_its_link_finds_it_again():
    ann, bob = company()
    stored = json.loads(ann.host.storage.texts[key := PLACES.key_of(place_of(ann))])
    ann.host.storage.spoil(key, json.dumps(stored | {"events": [stored["events"][0][:-9]]}))
    ann = reloaded(ann)
    assert (len(set_aside_in(ann.saves)), heading(ann)) == (1, "This table has not been found")
    send(bob, ann)
    assert heading(ann) == "This table is full"


def test_with_no_storage_a_game_goes_on_from_memory():
    ann, bob = apps = company("deltas")
    ann.host.storage.denied = True
    play_round(apps)
    assert standing(place_of(ann).table) == standing(place_of(bob).table)
    assert "Cannot save" in text_of(ann)


def test_there_is_a_limit_to_the_unfinished_tables():
    host = device()
    for _ in range(MAX_UNFINISHED):
        follow(host, "invite=deltas")
        use(host, "Copy link")
    follow(host, "invite=deltas")
    assert f"You have {MAX_UNFINISHED} tables already" in dialog(host)
    assert len(cards(host)) == MAX_UNFINISHED


@pytest.mark.parametrize(("route", "label"), [("friends", "Paste it here"), ("history", "Record")])
def test_a_link_can_be_pasted_where_there_is_no_address_bar(route, label):
    guest = device(route)
    fill(guest, label, f"Come and play! {link_of(device('invite=deltas'))}")
    submit(guest)
    rest(guest, 0)
    assert heading(guest) == "Your friend invites you to Delta-Ominos"


def test_every_finished_table_is_kept_and_listed_and_opens_by_its_link():
    ann, bob, routes = device(), device(), []
    for _ in range(37):
        follow(ann, "invite=dominoes")
        follow(bob, link_of(ann))
        sit_down(bob, "Bob")
        send(bob, ann)
        use(ann, "Game", "Resign", "Resign", "Copy link")
        send(ann, bob)
        routes.insert(0, bob.host.route)
        rest(bob)
    follow(bob := reloaded(bob), "friends")
    for shown in 12, 24, 36:
        assert len(find_all(bob, "button.game-card")) == shown
        use(bob, "Show more")
    assert not find_all(bob, "button", "Show more")
    opened = []
    for card in find_all(bob, "button.game-card"):
        card.handlers["click"]()
        opened.append(bob.host.route)
    assert (opened, scores(bob)) == (routes, {"": {"won": 37}})
    stored = bob.host.storage.texts
    for route in routes[0], routes[-1]:
        assert "Your friend resigned." in text_of(result(device(route, bob.host.storage)))
    assert bob.host.storage.texts == stored
