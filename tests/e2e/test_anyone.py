"""A game with anyone, in separate browsers, over a real Nostr relay and a real ntfy."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.e2e.devices import press
from tests.e2e.friends import QUICK, expect_dealt, play_match, rounds_of, take_turn, to_move
from tests.e2e.pages import visit
from tests.e2e.tabletop import hand, result
from tests.e2e.test_friends import either_relay, lone_nostr, nostr, ntfy, relays  # noqa: F401


@pytest.fixture
def visitor(either_relay, open_page, make_site):  # noqa: F811
    return partial(open_page, site=make_site(relays=(either_relay.url,)), storage=QUICK)


def test_two_who_ask_are_paired_and_play_to_a_checked_result(visitor):
    ann, bob = pages = visitor(size=(320, 568), touch=True), visitor()
    ann.get_by_role("link", name="Play anyone").tap()
    ann.get_by_role("button", name="Find a player").tap()
    visit(bob, "anyone=dominoes")
    expect_dealt(ann, bob)
    expect(ann).to_have_url(re.compile("#table="))
    assert ann.url == bob.url
    assert not set(hand(ann)) & set(hand(bob))
    expect(bob.get_by_role("timer")).to_have_attribute("aria-label", re.compile(r"\d+ second"))
    play_match(pages)
    assert rounds_of(ann) == rounds_of(bob) != []
    expect(result(ann)).to_contain_text("Sealed deal, checked.")


@pytest.mark.journey("a game with anyone")
def test_one_who_plays_the_computer_meanwhile_confirms_and_keeps_that_game(
    lone_nostr,  # noqa: F811
    open_page,
    make_site,
):
    visitor = partial(open_page, site=make_site(relays=(lone_nostr.url,)), storage=QUICK)
    bob, ann = visitor(), visitor("#anyone=deltas")
    expect(ann.get_by_text("Nobody else is waiting right now.")).to_be_visible()
    ann.get_by_role("link", name="Play the computer").click()
    expect_dealt(ann)
    tiles = hand(ann)
    visit(bob, "anyone=deltas")
    for page in ann, bob:
        expect(page.get_by_role("dialog")).to_contain_text("would like to play Delta-Ominos")
        page.keyboard.press("Enter")
    expect(ann).to_have_url(re.compile("#table="))
    expect_dealt(ann, bob)
    take_turn(to_move([ann, bob])[0])
    visit(ann, "deltas")
    assert hand(ann) == tiles


def test_a_turn_that_runs_out_is_claimed(lone_nostr, open_page, make_site):  # noqa: F811
    visitor = partial(open_page, site=make_site(relays=(lone_nostr.url,)), storage=QUICK)
    pages = visitor(clock=True), visitor(clock=True)
    for page in pages:
        visit(page, "anyone=deltas")
    for _ in pages:
        take_turn(to_move(pages)[0])
    slow, other = to_move(pages)
    slow.close()
    for _ in range(200):  # in steps, so that the relay has time to answer
        if other.get_by_role("button", name="Claim the win").is_visible():
            break
        other.clock.run_for(1_000)
    press(other, "Claim the win")
    expect(result(other)).to_contain_text("ran out of time")


def test_nothing_is_contacted_before_the_player_asks(lone_nostr, open_page, make_site):  # noqa: F811
    page, sockets = open_page(route=None, site=(site := make_site(relays=(lone_nostr.url,)))), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(site.url + "#anyone")
    find = page.get_by_role("button", name="Find a player")
    find.wait_for()
    page.wait_for_timeout(1_000)
    assert sockets == []
    find.click()
    expect(page.get_by_text("Nobody else is waiting right now.")).to_be_visible()
    assert len(sockets) == 1


@pytest.mark.parametrize("choices", [{"relays": ("ws://127.0.0.1:9",), "strangers": False}, {}])
def test_a_site_without_strangers_or_relays_has_no_way_in(open_page, make_site, choices):
    page = open_page(site=make_site(**choices))
    expect(page.get_by_role("link", name="Play a friend")).to_be_visible()
    expect(page.get_by_role("link", name="Play anyone")).to_have_count(0)
    visit(page, "anyone=fives")
    expect(page.get_by_role("dialog")).to_contain_text("does not offer games with strangers")
