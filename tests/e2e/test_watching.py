"""A third browser watches two friends play, through a real relay."""

from functools import partial

from playwright.sync_api import expect

from tests.e2e.friends import (
    QUICK,
    moves_shown,
    play_match,
    rounds_of,
    route_of,
    take_turn,
    to_move,
)
from tests.e2e.tabletop import hand, result
from tests.e2e.test_friends import lone_nostr, pair  # noqa: F401


def test_a_watcher_sees_each_move_and_the_result_but_no_hand(lone_nostr, open_page, make_site):  # noqa: F811
    visitor = partial(open_page, site=make_site(relays=(lone_nostr.url,)), storage=QUICK)
    ann, bob = players = pair(visitor)
    watcher = visitor(route_of(ann).partition("&")[0].replace("table=", "watch="), size=(320, 568))
    expect(watcher.get_by_role("heading", name="You are watching")).to_be_focused()
    expect(watcher.locator("button.seat")).to_have_count(2)

    mover, _other = to_move(players)
    take_turn(mover)
    expect(moves_shown(watcher)).to_have_count(moves_shown(mover).count())
    markup = watcher.content()
    assert not [tile for tile in hand(ann) + hand(bob) if f'"{tile}"' in markup]
    watcher.keyboard.press("d")
    expect(watcher.locator("p.status")).to_have_text("You have no seat at this table.")

    play_match(players)
    expect(result(watcher)).to_contain_text("Sealed deal, checked.")
    expect(result(watcher).locator("[data-hand]")).to_have_count(2)
    assert rounds_of(watcher) == []
