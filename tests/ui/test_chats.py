"""Every kind of link, as a chat program hands it on: with something added, or cut off."""

from urllib.parse import quote

import pytest

from boneyard.records.writer import write_round
from boneyard_web.friends.links import table_route
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.puzzles.sets import names_in
from boneyard_web.sharing.links import deal_route, review_route
from tests.ui.company import SECRET, dealt_table
from tests.ui.fakes import open_app
from tests.ui.player import dialog
from tests.ui.stored import finished
from tests.ui.tree import text_of

GAME, TABLE = finished().round, dealt_table("fives")
LINKS = {
    "review": review_route(GAME),
    "second seat's review": review_route(GAME, 1),
    "deal": deal_route(GAME.rewound(0)),
    "second seat's deal": deal_route(GAME.rewound(0), 1),
    "daily": "daily=2026-03-09",
    "puzzle": f"puzzle={names_in('2')[0]}",
    "lesson": "lesson=fives",
    "table": table_route(SECRET, TABLE),
    "seat at a table": table_route(SECRET, TABLE, TABLE.players[0].id),
    **{name: name for name in ("calendar", "puzzles", "lessons", "scores", "history", "friends")},
}
PUNCTUATION = [*".,;:!?)*_~'", ").", "...", "!!"]
TRACKERS = ["?fbclid=IwAR0_a-b", "&utm_source=chat&utm_medium=link", "?igsh=a.", "&fbclid=x"]
TAILS = [*PUNCTUATION, *TRACKERS, "/", "]", "#", "](https://example.org/)", "|this", "&amp;ref=1"]
TAILS += map(
    quote, ['"', '">here', "”", "»", "…", "。", "\u200b", "\u00a0", "🎲", "\r\n", " See it"]
)


def seen(route):
    return text_of(open_app(route))


@pytest.mark.parametrize(
    "route", [*LINKS.values(), f"{review_route(GAME)}&seat=1"], ids=[*LINKS, "earlier review"]
)
def test_what_a_chat_adds_changes_nothing(route):
    plain = open_app(route)
    assert plain.screen.name != "home"
    escaped = quote(route, safe=""), route.replace("&", "&amp;")
    for wrapped in (*(route + tail for tail in TAILS), *escaped):
        app = open_app(wrapped)
        assert (text_of(app), app.host.route) == (text_of(plain), plain.host.route), wrapped


@pytest.mark.parametrize("route", [*GAMES, "invite=partners"])
def test_a_game_opens_with_the_end_of_a_sentence_stuck_to_it(route):
    title = open_app(route).title
    assert [tail for tail in TAILS if open_app(route + tail).title != title] == []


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
    # These are links in their own right: to today's deal, and to the same table.
    whole = "daily", table_route(SECRET)
    for cut in (route[:end] for end in range(1, len(route)) if route[:end] not in whole):
        assert "cut off" in dialog(open_app(cut + tail)), cut


def test_an_address_that_was_never_ours_leads_home():
    for route in ("nonsense", "_=_", "!", "%"):
        app = open_app(route)
        assert (app.screen.name, dialog(app)) == ("home", "")
