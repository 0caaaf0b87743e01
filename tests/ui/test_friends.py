"""Tables with friends, as players use them. These devices have no relay, and send links."""

import json
import random
import zlib
from base64 import b32encode

import pytest

from boneyard.core.tiles import spell
from boneyard_web.friends.duties import seen_by
from boneyard_web.friends.identity import identity
from boneyard_web.friends.links import table_route
from boneyard_web.friends.shelving import LINGERING_MS, MAX_UNFINISHED
from boneyard_web.friends.stored_places import HOSTS_VALUES, PLACES
from boneyard_web.games.commands import Attempt
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.rivals import rivals_of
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
    seat_computer,
    send,
    sit_down,
    take_turn,
    to_move,
    use,
    waiting_for,
)
from tests.ui.party import standing
from tests.ui.player import dialog, hand, log, press, result, status
from tests.ui.stored import (
    backup,
    everything,
    restore,
    results_in,
    rounds_in,
    set_aside_in,
    surveyed,
)
from tests.ui.tree import click, control, fill, find, find_all, inserts, submit, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


def two_and_two():
    def arrange(host):
        for number in (1, 3):
            seat_computer(host, number)

    return company("partners", arrange=arrange)


def scores(app):
    return {rival.name: dict(rival.verdicts) for rival in rivals_of(app.saves, "").values()}


def private_link(app):
    use(app, "Table", "Play on another device")
    link = control(app, "Link").attributes["value"]
    app.dialogs.close()
    return link


@pytest.mark.parametrize("game", GAMES)
def test_an_invitation_opens_a_table_for_the_usual_number(game):
    host = device(f"invite={game}")
    assert len(find_all(host, data_open=True)) == GAMES[game].players - 1
    assert link_of(host).startswith(f"{host.host.address}#{host.host.route}&game=")
    assert link_of(reloaded(host)) == link_of(host)
    use(host, "Copy link")
    assert len(cards(host)) == 1


def test_a_guest_sees_who_invites_them_to_what_and_stores_nothing_until_they_sit():
    host = device("fives")
    click(host, selector="input", name="", value="3")
    fill(host, "Play to", "75")
    use(host, "Invite")
    fill(host, "Your name", "Zoë")
    click(host, "Copy link")
    guest = device(*host.host.copied)
    assert heading(guest) == "Zoë invites you to All Fives"
    assert text_of(find(guest, "p.terms")) == "3 players · Playing to 75"
    assert all("see your network address" in text_of(app) for app in (host, guest))
    assert guest.host.storage.texts == {}
    assert find(guest, "button", data_join=True).attributes["type"] == "submit"
    sit_down(guest)
    assert heading(guest) == "Waiting for 1 more player"


def test_a_classic_game_invites_from_its_menu_with_its_house_rule():
    host = device("dominoes")
    use(host, "Game", "Players and rules")
    click(host, selector="input", name="", value="highest")
    submit(host)
    use(host, "Game", "Invite a friend")
    assert "the heavier hand scores" in text_of(find(device(link_of(host)), "p.terms"))


@pytest.mark.parametrize("game", ["dominoes", "deltas"])
def test_two_people_play_a_whole_game_by_links_and_then_a_rematch(game):
    ann, bob = apps = company(game)
    assert {app.screen.turn for app in apps} == {"player", "friend"}
    assert not set(hand(ann)) & set(hand(bob))
    first = to_move(apps)
    play_round(apps)
    assert [app.screen.turn for app in apps] == ["over", "over"]
    assert standing(place_of(ann).table) == standing(place_of(bob).table)
    use(ann, "Rematch")
    send(ann, bob)
    assert banner(bob) == "Ann would like a rematch."
    use(bob, "Rematch")
    send(bob, ann)
    opener_was = first if game == "deltas" else next(app for app in apps if app is not first)
    assert to_move(apps) is not opener_was
    assert log(ann) == log(bob) == []


@pytest.mark.usefixtures("small_budget")
def test_rounds_go_to_history_and_review_by_name_and_change_no_hi_score():
    ann, bob = apps = company()
    play_round(apps, seed=1)
    winner = place_of(ann).table.latest.match.winners
    verdicts = ["won", "lost"] if winner == (0,) else ["lost", "won"]
    assert [scores(ann), scores(bob)] == [{"Bob": {verdicts[0]: 1}}, {"Ann": {verdicts[1]: 1}}]
    for app, other in ((ann, "Bob"), (bob, "Ann")):
        assert "Hi-Score" not in text_of(app)
        assert (app.saves.household.hi_score("Guest"), results_in(app.saves)) == (0, [])
        assert app.saves.household.players() == []
        follow(app, "history")
        assert f"against {other}" in text_of(find(app, "button.past-game"))
        find(app, "button.past-game").handlers["click"]()
        rest(app, 0)
        assert other in text_of(find_all(app, "div.open-hands"))
        follow(app, "scores")
        assert f"{other}You have won" in text_of(app)


def test_a_friends_name_is_never_taken_for_a_player_of_this_device():
    ann, _bob = apps = company()
    ann.saves.roster.id("Bob")
    play_round(apps)
    ann.saves.roster.rename("Bob", "Robert")
    [finished] = rounds_in(ann.saves)
    assert [seat.name for seat in finished.seats] == ["", "Bob"]
    follow(ann, "history")
    fill(ann, "Player", "Robert")
    assert "Robert has not finished a game yet." in text_of(ann)


def test_a_friend_is_known_by_their_id_and_not_by_their_name():
    ann, bob = company()
    for guest, name in ((bob, "Bob"), (bob, "Robert"), (device(), "Robert")):
        follow(ann, "invite=dominoes")
        follow(guest, link_of(ann))
        sit_down(guest, name)
        send(guest, ann)
        use(ann, "Game", "Resign", "Resign")
    found = [(rival.name, rival.verdicts["lost"]) for rival in rivals_of(ann.saves, "").values()]
    assert sorted(found) == [("Robert", 1), ("Robert", 2)]


def test_there_is_no_hint_and_no_undo():
    mover = to_move(company())
    assert not find_all(mover, "button", "Hint") + find_all(mover, "button", "Undo")
    for key, refusal in (("h", "no hints"), ("u", "no undo")):
        press(mover, key)
        assert refusal in status(mover)
    before = link_of(mover)
    press(mover, "n")
    assert (link_of(mover), dialog(mover)) == (before, "")


def test_the_mover_plays_the_computers_and_both_call_them_by_the_same_names():
    apps = two_and_two()
    for _ in range(3):
        take_turn(mover := to_move(apps))
        [other] = [app for app in apps if app is not mover]
        assert mover.screen.turn == "computer"
        send(mover, other)
        assert other.screen.turn == "player"
        rest(mover)
        assert mover.screen.turn == "friend"
        told = [[line for line in log(app) if line.startswith(("Sol", "Ivy"))] for app in apps]
        assert told[0] == told[1] != []


def test_a_result_is_seen_before_the_next_hand_and_holds_nobody_up():
    apps = company("block")
    play_round(apps, seed=1)
    assert all(find_all(result(app), "button", "Next round") for app in apps)
    table = place_of(apps[0]).table
    leader = table.latest.shared.turn
    quick, slow = apps[leader], apps[1 - leader]
    use(quick, "Next round")
    take_turn(quick)
    send(quick, slow)
    for app in (slow, slow := reloaded(slow)):
        assert (app.screen.turn, hand(app)) == ("over", [])
    use(slow, "Next round")
    assert (slow.screen.turn, len(hand(slow))) == ("player", 7)
    assert reloaded(slow).screen.turn == "player"


def test_no_screen_holds_a_tile_of_another_hand():
    apps, source = company("draw"), random.Random(3)
    while any(app.screen.turn == "player" for app in apps):
        tables = [place_of(app).table for app in apps]
        hands = [seen_by(t, t.latest.shared, n).hands[n] for n, t in enumerate(tables)]
        for seat, app in enumerate(apps):
            view = app.screen.state.view
            assert set(hand(app)) == set(map(spell, hands[seat]))
            assert view.open_hands is None
            assert not any(step.drawn for step in view.steps if step.seat != seat)
        take_turn(mover := to_move(apps), source)
        send(mover, *apps)


def test_the_host_arranges_seats_and_cannot_fill_them_all_with_computers():
    host = device("invite=partners")
    sit_down(guest := device(link_of(host)), "Bob")
    send(guest, host)
    use(host, "Seat 2: Bob, guest, Them", "Swap with seat 3: Open")
    seat_computer(host, 1, "Expert")
    assert heading(host) == "Invite 1 friend"
    use(host, "Seat 3: Bob, guest, Us", "Unseat…", "Take the seat")
    send(host, guest)
    assert "The host has taken your seat away." in text_of(guest)
    assert find_all(guest, data_join=True)
    seat_computer(host, 3)
    use(host, "Seat 3: Open, for a friend, Us")
    assert not find_all(host, "button", "Easy")
    sit_down(guest, "Bob")
    send(guest, host)
    send(host, guest)
    assert [seat.level for seat in guest.screen.state.game.setup.seats] == [
        None,
        "expert",
        None,
        "easy",
    ]


def test_the_second_guest_after_one_seat_is_told_and_sees_no_hand():
    host = device("invite=dominoes")
    early, late = (device(link_of(host)) for _ in range(2))
    for guest in (early, late):
        sit_down(guest)
    for guest in (early, late):
        send(guest, host)
    exchange(host, early)
    send(host, late)
    assert len(hand(early)) in (6, 7)
    assert (heading(late), hand(late), cards(late)) == ("This table is full", [], [])


def test_a_link_to_a_finished_table_says_so():
    play_round(apps := company())
    place = place_of(apps[0])
    stranger = device(table_route(place.secret, place.message(place.table.log)))
    assert (heading(stranger), find_all(stranger, "span.open-tiles")) == ("This game is over", [])


def test_a_cancelled_table_says_so_and_is_never_dealt():
    host = device("invite=dominoes")
    sit_down(guest := device(link_of(host)))
    opened = host.context.tables.in_view
    use(host, "This table", "Cancel table", "Cancel table")
    assert (host.host.route, cards(host)) == ("", [])
    assert {key.partition(":")[0] for key in host.host.storage.texts} == {"identity", "player"}
    follow(guest, opened.link())
    assert (heading(guest), cards(guest)) == ("This table was cancelled", [])


def test_resigning_between_two_ends_the_match():
    ann, bob = company("fives")
    use(ann, "Game", "Resign", "Resign")
    send(ann, bob)
    assert text_of(find(result(bob), "header")) == "You win the matchAnn resigned."
    assert text_of(find(result(ann), "header")) == "Bob wins the matchYou resigned."
    assert (scores(ann), scores(bob)) == ({"Bob": {"lost": 1}}, {"Ann": {"won": 1}})


def test_resigning_among_more_leaves_the_seat_to_a_computer():
    ann, bob = two_and_two()
    use(ann, "Game", "Resign", "Resign")
    assert heading(ann) == "You resigned"
    send(ann, bob)
    assert notice(bob) == "Ann resigned. A computer took the seat, and the round is dealt again."
    assert "computer" in text_of(find(bob, data_seat="0"))
    play_round([bob])
    assert bob.screen.turn == "over"


def test_an_absent_players_seat_goes_to_a_computer_until_they_take_it_back():
    apps = company("deltas")
    present, absent = waiting_for(apps), to_move(apps)
    hands = [hand(app) for app in apps]
    use(present, "Table", "Hand to a computer", "Hand it over")
    rest(present)
    assert present.screen.turn == "player"
    send(present, absent)
    assert (heading(absent), hand(absent)) == ("A computer has your seat", [])
    assert notice(absent) == "Bob asked for a computer to take your seat."
    use(absent, "Take it back")
    send(absent, present)
    assert notice(present) == "Ann is back at their seat."
    assert [hand(app) for app in apps] == hands
    rest(present, 60_000)
    assert present.screen.turn == "friend"


def test_a_new_device_is_not_told_what_its_player_has_already_answered():
    ann, bob = company("deltas")
    use(bob, "Table", "Hand to a computer", "Hand it over")
    send(bob, ann)
    use(ann, "Take it back")
    assert notice(device(private_link(ann))) == ""


def test_a_link_that_is_cut_off_is_refused_where_there_is_no_relay():
    assert "cut off" in dialog(device(link_of(device("invite=dominoes"))[:-40]))


def test_a_private_link_carries_the_seat_and_leaves_the_address():
    ann, bob = company()
    phone = device(private_link(ann))
    assert hand(phone) == hand(ann)
    assert phone.host.route == ann.host.route
    send(phone, bob)
    assert notice(bob) == "Ann took their seat to another device."
    follow(bob, private_link(ann))
    assert "another player’s seat" in dialog(bob)


@pytest.mark.parametrize("answer", ["Allow", "Refuse"])
def test_a_seat_is_taken_back_only_with_another_players_approval(answer):
    ann, bob = company()
    browser = device(link_of(bob))
    use(browser, "I am Ann")
    browser = reloaded(browser)
    assert hand(browser) == []
    send(browser, bob)
    assert "asks for Ann’s seat" in banner(bob)
    use(bob, answer)
    held = hand(ann)
    exchange(bob, browser)
    send(bob, ann)
    if answer == "Allow":
        assert set(hand(browser)) not in (set(), set(held))
        assert heading(ann) == "Another browser has your seat"
    else:
        assert (hand(browser), hand(ann)) == ([], held)
        assert "Bob refused a request for your seat." in notice(ann)


def test_a_player_whose_move_is_dropped_in_a_fork_is_told():
    ann, bob = company("deltas")
    phone = device(private_link(ann))
    click(ann, "Pick Tile")
    while not find_all(phone, data_playable=True):  # so that it has another move to make
        ann, bob = company("deltas")
        phone = device(private_link(ann))
        click(ann, "Pick Tile")
    take_turn(phone)
    rest(ann)
    send(ann, bob)
    take_turn(bob)
    send(bob, phone, ann)
    assert "Some moves are missing" in banner(phone)
    send(phone, bob)
    send(bob, phone, ann)
    assert "Your last move was taken back" in banner(phone)
    assert (hand(phone), "taken back" in banner(ann)) == (hand(ann), False)


def test_two_tabs_follow_each_other_and_a_stale_one_moves_nothing():
    ann, bob = company("deltas")
    other = reloaded(ann)
    click(ann, "Pick Tile")
    click(other, "Pick Tile")
    for tab in (ann, other):
        rest(tab)
    exchange(ann, bob)
    for tab in (ann, other):
        tab.saves.store.refresh()
        rest(tab)
        assert (len(log(tab)), len(hand(tab)), tab.screen.turn) == (1, 10, "friend")


@pytest.mark.parametrize("step", [1, -1])
def test_a_tab_that_has_not_heard_of_a_move_cannot_replace_it(step):
    def choices(app):
        return app.screen.state.view.legal_moves

    apps = company("block")
    while not choices(first := to_move(apps))[1:]:
        take_turn(first)
        send(first, *apps)
    stale = reloaded(first)
    stale.host.database.is_deaf = True
    made, other = choices(first)[:2][::step]
    for tab, move in (first, made), (stale, other):
        tab.screen.perform(Attempt(move))
        rest(tab)
    for tab in first, stale, reloaded(first):
        rest(tab)
        assert tab.screen.state.view.steps[-1].move == made


def test_only_the_leading_tab_deals():
    host = device("invite=dominoes")
    host.host.tab.leads = False
    sit_down(guest := device(link_of(host)))
    send(guest, host)
    assert heading(host) == "Dealing…"
    host.host.tab.leads = True
    host.host.tab.leading()
    rest(host, 0)
    exchange(host, guest)
    assert hand(host)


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
    assert "Finished" in text_of(card)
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
