"""The screens that need a relay, at their fullest. Their page has a real one, which is empty."""

import time
from datetime import UTC, datetime
from functools import cache

from boneyard_web.friends.joining import remember_name
from boneyard_web.rooms.entries import Card, Game, Notice, Phase, Said, Sitter, signed
from boneyard_web.rooms.links import room_route
from boneyard_web.sealing.arithmetic import scalar
from tests.e2e import database
from tests.e2e.pages import visit, wait_ready
from tests.e2e.tabletop import button, choose, sit_with
from tests.ui import company, family, strangers
from tests.ui.club import Club
from tests.ui.curve import CURVE
from tests.ui.network import EPOCH

LONG_NAMES = ["Wilhelmina Montmorency I", "Wolfgang von Wittelsbach", "Maximiliane", "Jo"]
TITLE = f"{LONG_NAMES[0]} {LONG_NAMES[2]}"


def _club():
    club = Club()
    club.site_lead = time.time() - EPOCH
    return club


@cache
def _full_room():
    """Its maker's storage, and the room."""
    club = _club()
    maker = family.make_room(club, "dominican", TITLE)
    opened, now = family.open_room(maker), int(time.time())
    opened.rename(LONG_NAMES[0])
    remember_name(maker.saves, LONG_NAMES[0])
    room, today = opened.room, datetime.now(UTC).date().isoformat()
    keys = [scalar(number).to_bytes(32) for number in range(9)]
    names = [*LONG_NAMES[1:], *(f"Jo {number}" for number in range(6))]
    cards = [signed(CURVE, k, room.id, Card(now, n)) for k, n in zip(keys, names, strict=True)]
    others = [room._replace(key=k, member=card.member) for k, card in zip(keys, cards, strict=True)]
    sitters = [Sitter(each.member, "") for each in others]
    two, four = Game("scored", 2, 400, ()), room.register.charter.game
    told = [
        Notice(now, b"a" * 16, 0, Phase.OPEN, 1, two, (sitters[0],), 1, room.member),
        Notice(now, b"b" * 16, 0, Phase.OPEN, 1, four, tuple(sitters[:2]), 2),
        Notice(now, b"c" * 16, 1, Phase.PLAYING, 1, four, tuple(sitters[:4]), 0),
        Said(now, "Well played! " * 8 + "x." * 48),
    ]
    pairs = zip([room, *others[:6]], others, strict=False)
    results = [e for n, two in enumerate(pairs) for e in family.reports_of(*two, today, n, now)]
    opened.ledger.receive([*cards, *(signed(CURVE, keys[0], room.id, b) for b in told), *results])
    club.wait()
    return maker.host.storage, opened.room


def rooms(page):
    storage, room = _full_room()
    sit_with(page, storage, "")
    page.locator(".room-card").wait_for()
    yield "home, with a room and a challenge"
    visit(page, "friends")
    yield "playing a friend, with a room"
    button(page, "Make a room").click()
    button(page.get_by_role("dialog"), "Make the room").click()
    yield "making a room, with a fault"
    visit(page, room_route(room))
    page.locator(".standings table").wait_for()
    yield "a room"
    page.locator(".members button").first.click()
    yield "a challenge"
    page.keyboard.press("Escape")
    page.keyboard.press("m")
    page.locator(".said").wait_for()
    yield "a room's messages"
    page.keyboard.press("Escape")
    button(page, "This room").click()
    yield "a room's sheet"
    button(page, "Remove a member").click()
    yield "a room's members, to remove one"
    page.keyboard.press("Escape")
    page.locator(".opening > .primary").click()
    page.locator(".lobby [data-wide]").wait_for()
    yield "a room's open table"
    visit(page, room_route(room._replace(id="0" * 32)))
    page.locator(".door p").wait_for()
    yield "a room that is not found"


@cache
def _with_a_stranger(*, is_over):
    club = _club()
    apps = strangers.under_way(club, "fives")
    if is_over:
        club.wait(100_000)
        company.use(apps[1], "Claim the win")
        club.wait()
    return apps[is_over].host.storage, apps[is_over].host.route


@cache
def _called_off():
    club = _club()
    app, _other = strangers.paired(club)
    company.use(app, "Resign", "Resign")
    return app.host.storage, app.host.route


def _see_the_end(page, storage, route):
    """The table is in view before it is stored, since one that is over goes once it is not."""
    visit(page, route)
    page.evaluate(database.WRITE, [database.rows_of(storage), True])
    page.locator(".result").wait_for()


def anyone(page):
    sit_with(page, _club().open().host.storage, "anyone")
    yield "playing anyone"
    button(page, "Find a player").click()
    page.locator(".waited").wait_for()
    yield "waiting for a stranger"
    page.locator("main.anyone a.primary").click()
    page.locator("main.table .banner").wait_for()
    yield "the computer, meanwhile"
    with page.context.browser.new_context(service_workers="block") as elsewhere:
        (other := elsewhere.new_page()).goto(page.url.partition("#")[0] + "#anyone=dominoes")
        wait_ready(other)
        page.locator("dialog [role=timer]").wait_for()
    yield "a player is here"
    page.keyboard.press("Escape")
    sit_with(page, *_with_a_stranger(is_over=False))
    page.locator(".turn-clock").wait_for()
    yield "a stranger's table"
    page.keyboard.press("m")
    yield "set phrases"
    page.keyboard.press("Escape")
    choose(page, "Game", "Resign")
    yield "resigning to a stranger"
    _see_the_end(page, *_with_a_stranger(is_over=True))
    yield "a win on time"
    _see_the_end(page, *_called_off())
    yield "a game called off"
    visit(page, "")


rooms.needs_a_relay = anyone.needs_a_relay = True
