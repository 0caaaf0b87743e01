"""Tables with friends, as players use them. These devices have no relay, and send links."""

import random

import pytest

from boneyard.core.tiles import spell
from boneyard_web.friends.duties import seen_by
from boneyard_web.friends.links import table_route
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.rivals import rivals_of
from tests.ui.company import (
    banner,
    cards,
    company,
    device,
    exchange,
    follow,
    heading,
    link_of,
    place_of,
    play_round,
    reloaded,
    rest,
    scores,
    seat_computer,
    send,
    sit_down,
    take_turn,
    to_move,
    two_and_two,
    use,
)
from tests.ui.party import standing
from tests.ui.player import dialog, hand, log, press, result, status
from tests.ui.stored import (
    results_in,
    rounds_in,
)
from tests.ui.tree import click, fill, find, find_all, submit, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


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
    seat_computer(host, 1, "Otto expert")
    assert heading(host) == "Invite 1 friend"
    use(host, "Seat 3: Bob, guest, Us", "Unseat…", "Take the seat")
    send(host, guest)
    assert "The host has taken your seat away." in text_of(guest)
    assert find_all(guest, data_join=True)
    seat_computer(host, 3)
    use(host, "Seat 3: Open, for a friend, Us")
    assert not find_all(host, "button", "Kiko easy")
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
