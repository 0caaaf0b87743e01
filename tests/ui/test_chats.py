"""Every kind of link, as a chat program hands it on: with something added, or cut off."""

from urllib.parse import quote

import pytest

from boneyard.records.writer import write_round
from boneyard_web.friends.links import table_route
from boneyard_web.play.contest import GAMES
from boneyard_web.sharing.links import deal_route, review_route
from tests.ui.fakes import open_app
from tests.ui.party import Party, dealt_party
from tests.ui.player import dialog
from tests.ui.puzzles import names_in
from tests.ui.stored import finished
from tests.ui.tree import text_of

# Every character of a link is tried, and one to a table that is dealt has thousands.
GAME, PARTY = finished().round, Party("fives")
DEALT = dealt_party("fives")
LINKS = {
    "review": review_route(GAME),
    "second seat's review": review_route(GAME, 1),
    "deal": deal_route(GAME.rewound(0)),
    "second seat's deal": deal_route(GAME.rewound(0), 1),
    "daily": "daily=2026-03-09",
    "puzzle": f"puzzle={names_in('2')[0]}",
    "lesson": "lesson=fives",
    "table": PARTY.route(),
    "seat at a table": PARTY.route(0),
    **{name: name for name in ("calendar", "puzzles", "lessons", "scores", "history", "friends")},
}
PUNCTUATION = [*".,;:!?)*_~'", ").", "...", "!!"]
TRACKERS = ["?fbclid=IwAR0_a-b", "&utm_source=chat&utm_medium=link", "?igsh=a.", "&fbclid=x"]
TAILS = [*PUNCTUATION, *TRACKERS, "/", "]", "#", "](https://example.org/)", "|this", "&amp;ref=1"]
TAILS += map(
    quote, ['"', '">here', "”", "»", "…", "。", "\u200b", "\u00a0", "🎲", "\r\n", " See it"]
)


def opened(route):
    """A table's events are checked before it is shown."""
    app = open_app(route)
    if route.startswith("table"):
        app.host.advance(0)
    return app


def seen(route):
    return text_of(opened(route))


@pytest.mark.parametrize(
    "route",
    [*LINKS.values(), f"{review_route(GAME)}&seat=1", DEALT.route(), DEALT.route(0)],
    ids=[*LINKS, "earlier review", "dealt table", "seat at a dealt table"],
)
def test_what_a_chat_adds_changes_nothing(route):
    plain = opened(route)
    assert plain.screen.name != "home"
    escaped = quote(route, safe=""), route.replace("&", "&amp;")
    for wrapped in (*(route + tail for tail in TAILS), *escaped):
        app = opened(wrapped)
        assert (text_of(app), app.host.route) == (text_of(plain), plain.host.route), wrapped


@pytest.mark.parametrize("route", [*GAMES, "invite=partners"])
def test_a_game_opens_with_the_end_of_a_sentence_stuck_to_it(route):
    title = opened(route).title
    assert [tail for tail in TAILS if opened(route + tail).title != title] == []


@pytest.mark.parametrize("tail", [*PUNCTUATION, *TRACKERS])
@pytest.mark.parametrize("end", ["", "\n"])
def test_so_does_a_record(tail, end):
    route = "play=" + quote(write_round(GAME.rewound(4)).strip() + end)
    assert seen(route + tail) == seen(route)


@pytest.mark.parametrize(
    "route", [*LINKS.values(), "invite=partners", "dominoes"], ids=[*LINKS, "invite", "game"]
)
@pytest.mark.parametrize("tail", ["", "%E2%80%A6"])
def test_a_link_cut_at_any_character_says_so(route, tail):
    # These are links in their own right: to today's deal, to the same table and to the same seat.
    whole = "daily", table_route(PARTY.secret), table_route(PARTY.secret, key=PARTY.people[0].key)
    for cut in (route[:end] for end in range(1, len(route)) if route[:end] not in whole):
        assert "cut off" in dialog(opened(cut + tail)), cut


@pytest.mark.parametrize("seat", [None, 0], ids=["table", "seat"])
def test_so_does_a_long_link_to_a_table_that_is_dealt(seat):
    route = DEALT.route(seat)
    for end in (*range(100, len(route), 211), *range(len(route) - 16, len(route))):
        assert "cut off" in dialog(opened(route[:end])), end


def test_an_address_that_was_never_ours_leads_home():
    for route in ("nonsense", "_=_", "!", "%"):
        app = opened(route)
        assert (app.screen.name, dialog(app)) == ("home", "")
