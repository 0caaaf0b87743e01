"""A seat at a table with friends: resigned, handed over, or open in two places."""

import pytest

from boneyard_web.games.commands import Attempt
from tests.ui.company import (
    banner,
    company,
    device,
    exchange,
    follow,
    heading,
    link_of,
    notice,
    play_round,
    private_link,
    reloaded,
    rest,
    scores,
    send,
    sit_down,
    take_turn,
    to_move,
    two_and_two,
    use,
    waiting_for,
)
from tests.ui.player import dialog, hand, log, result
from tests.ui.tree import click, find, find_all, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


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
