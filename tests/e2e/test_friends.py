"""Tables with friends, in separate browsers, over a real Nostr relay and a real ntfy."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from boneyard_web.friends.links import read_table_route
from boneyard_web.friends.terms import table_id
from tests.e2e.devices import CLIPBOARD, press
from tests.e2e.friends import (
    MANUAL,
    QUICK,
    deal_by_links,
    expect_dealt,
    link_of,
    play_match,
    rounds_of,
    route_of,
    seat_computer,
    sit_down,
    take_turn,
    to_move,
    turn_by_link,
    turn_of,
    until,
)
from tests.e2e.nostr import Nostr
from tests.e2e.ntfy import Ntfy
from tests.e2e.pages import visit, wait_ready
from tests.e2e.programs import ROOT
from tests.e2e.tabletop import await_turn, button, choose, hand, middle, quickly, result, xy
from tests.e2e.test_offline import wait_kept
from tests.sources import MAIN, append, build, copy_project

RELAYED = json.loads((ROOT / "tests/stored/tables-1.json").read_bytes())["relayed"]
UNREACHABLE = "WebSocket connection|Failed to load resource.*127.0.0.1"
# A headless tab is always in view.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture(scope="module")
def relays(require, tmp_path_factory):
    folder = tmp_path_factory.mktemp("relays")
    return Nostr(folder), Ntfy(require("ntfy"), folder, MANUAL)


@pytest.fixture(scope="module")
def relayed_site(relays, make_site):
    return make_site(relays=tuple(relay.url for relay in relays))


@pytest.fixture
def nostr(relays):
    relays[0].start()
    yield relays[0]
    relays[0].stop()


@pytest.fixture
def ntfy(relays):
    relays[1].start()
    yield relays[1]
    relays[1].stop()


@pytest.fixture(params=["nostr", "ntfy"])
def either_relay(request):
    """Ask for it before `open_page`, so that it outlives the pages."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def lone_nostr(tmp_path):
    """Unlike ntfy, it comes with the pinned tools, so its tests are never skipped."""
    relay = Nostr(tmp_path)
    relay.start()
    yield relay
    relay.stop()


@pytest.fixture
def visitor(nostr, ntfy, relayed_site, open_page):
    """The relays outlive the pages, which would otherwise complain."""
    usual = {"site": relayed_site, "storage": QUICK}
    return lambda route="", **options: open_page(route, **usual | options)


def pair(visitor, game="dominoes", **options):
    ann = visitor(f"#invite={game}", **options)
    bob = visitor(route_of(ann), size=(360, 640), touch=True)
    sit_down(bob, "Bob")
    expect_dealt(ann, bob)
    return ann, bob


def relay_rows(page):
    choose(page, "Game", "This table")
    page.get_by_role("dialog").get_by_text("Relays", exact=True).click()
    return page.locator("ul.relays li")


@pytest.mark.journey("friends")
def test_a_friend_follows_a_link_and_plays_a_game_through_a_relay(lone_nostr, open_page, make_site):
    site = make_site(relays=(lone_nostr.url,))
    ann, bob = pages = pair(partial(open_page, site=site, storage=QUICK))
    assert not set(hand(ann)) & set(hand(bob))
    play_match(pages)
    assert rounds_of(ann) == rounds_of(bob) != []
    expect(result(ann)).to_contain_text("Bob")


@pytest.mark.parametrize("game", ["dominoes", "deltas"])
def test_a_classic_game_and_its_rematch(visitor, game):
    ann, bob = pages = pair(visitor, game)
    assert [turn_of(page) for page in to_move(pages)] == ["player", "friend"]
    assert not set(hand(ann)) & set(hand(bob))
    expect(button(ann, "Hint")).to_have_count(0)
    tiles = hand(bob)
    bob.reload()
    wait_ready(bob)
    assert hand(bob) == tiles

    play_match(pages)
    assert rounds_of(ann) == rounds_of(bob) != []
    expect(result(ann)).to_contain_text("Bob")
    expect(relay_rows(ann)).to_contain_text(["stored the last message, and returned it"] * 2)
    ann.keyboard.press("Escape")
    press(ann, "Rematch")
    expect(bob.locator(".banner")).to_contain_text("would like a rematch")
    for width, height in (844, 340), (1440, 900), (360, 640):
        bob.set_viewport_size({"width": width, "height": height})
        banner, board = (bob.locator(part).bounding_box() for part in (".banner", "#board"))
        assert banner["y"] + banner["height"] <= board["y"]
        expect(button(bob, "Rematch")).to_be_in_viewport(ratio=1)
    press(bob, "Rematch")
    assert [turn_of(page) for page in to_move(pages)] != ["over"] * 2
    expect(result(ann)).to_have_count(0)


def test_a_lone_person_deals_for_the_computer_that_has_a_friends_seat(visitor):
    absent, alone = to_move(pair(visitor))
    absent.close()
    choose(alone, "Game", "This table")
    press(alone, "Hand to a computer")
    press(alone, "Hand it over")
    play_match([alone])
    expect(result(alone)).to_contain_text("Sealed deal, checked.")


def test_with_no_share_sheet_and_no_clipboard_the_link_is_selected_in_a_field(visitor):
    ann = visitor("#invite=dominoes", script="delete Navigator.prototype.clipboard")
    press(ann, "Copy link")
    field = ann.get_by_role("dialog").get_by_role("textbox")
    expect(field).to_be_focused()
    selected = field.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)")
    assert selected.partition("#")[2] == route_of(ann)[1:]


def test_the_deal_interrupts_no_message(visitor):
    ann = visitor("#invite=dominoes")
    bob = visitor(route_of(ann))
    press(ann, "Messages")
    ann.get_by_label("Message", exact=True).press_sequentially("Are you")
    sit_down(bob, "Bob")
    expect_dealt(ann, bob)
    ann.keyboard.type(" there?")
    ann.keyboard.press("Enter")
    expect(bob.locator(".notice")).to_contain_text("Are you there?")


def test_couples_choose_their_teams_and_the_host_starts(visitor):
    ann = visitor("#invite=partners")
    ann.get_by_label("Your name").fill("Ann")
    ann.keyboard.press("Enter")
    guests = {}
    for name in "Bob", "Cy", "Di":
        guests[name] = guest = visitor(route_of(ann), size=(320, 568), touch=True)
        if name == "Bob":
            guest.get_by_role("radio", name="With Ann").check()
        sit_down(guest, name)
        expect(ann.locator(".little-table")).to_contain_text(name)
    ann.locator("button[data-start]").click()
    expect_dealt(ann, *guests.values())
    expect(ann.locator(".seats.across")).to_contain_text("Bob")


def test_a_double_tap_on_a_phrase_never_reaches_the_hand_beneath(visitor):
    ann, bob = pair(visitor, "deltas")
    take_turn(ann)
    await_turn(bob)
    press(bob, "Messages")
    bob.touchscreen.tap(*(place := xy(middle(button(bob, "Good game!")))))
    expect(bob.get_by_role("dialog")).to_have_count(0)
    assert bob.evaluate("(at) => !!document.elementFromPoint(...at).closest('.tiles')", place)
    before = bob.locator(".status").inner_text()
    with quickly(bob):
        bob.touchscreen.tap(*place)
    expect(ann.locator(".notice")).to_have_text("Bob: Good game!")
    assert bob.locator(".status").inner_text() == before


def test_a_match_for_four_with_two_computers(visitor):
    ann = visitor("#partners")
    ann.get_by_label("Play to").fill("50")
    press(ann, "Invite")
    for number in (1, 3):
        seat_computer(ann, number)
    bob = visitor(route_of(ann))
    sit_down(bob)
    expect_dealt(ann, bob)
    play_match([ann, bob])
    assert rounds_of(ann) == rounds_of(bob) != []
    expect(result(bob).locator("h2")).to_have_text(result(ann).locator("h2").text_content())

    late = visitor(route_of(ann))
    expect(late.get_by_role("heading", name="This game is over")).to_be_visible()
    assert hand(late) == []


@pytest.mark.parametrize("first", [0, 1], ids=["Nostr first", "ntfy first"])
def test_relays_are_killed_in_mid_game(visitor, relays, problems, first):
    problems.allow(UNREACHABLE)
    pages = pair(visitor, "deltas")
    take_turn(to_move(pages)[0])
    relays[first].stop()
    for _ in range(2):
        take_turn(to_move(pages)[0])
    mover, other = to_move(pages)
    rows = relay_rows(mover)
    expect(rows.nth(first)).to_contain_text("cannot be reached")
    expect(rows.nth(1 - first)).to_contain_text("returned it")
    mover.keyboard.press("Escape")

    relays[1 - first].stop()
    take_turn(mover)
    expect(mover.locator(".banner")).to_contain_text("Not sent yet")
    expect(button(mover, "Copy link")).to_be_visible()
    mover.reload()
    wait_ready(mover)
    assert turn_of(other) == "friend"
    relays[first].start()
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")
    await_turn(other)
    expect(mover.locator(".banner")).to_contain_text("Be told when it is your turn?")
    play_match(pages)
    assert rounds_of(mover) == rounds_of(other) != []


def test_a_whole_game_by_links_alone(open_page):
    ann = open_page("#invite=dominoes", storage=QUICK, permissions=CLIPBOARD)
    bob = open_page(route_of(ann), storage=QUICK, permissions=CLIPBOARD)
    deal_by_links(ann, bob)
    while {turn_of(ann), turn_of(bob)} != {"over"}:
        turn_by_link(ann, bob)
    assert rounds_of(ann) == rounds_of(bob) != []


def test_nothing_is_contacted_or_loaded_until_a_table_needs_it(visitor, relays, relayed_site):
    page = visitor(wait=False)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    wait_ready(page)
    for route in ("dominoes", "partners", "scores", "history", ""):
        visit(page, route)

    def contacted():
        return [any(url.startswith(part) for url in asked) for part in (r.url for r in relays)]

    assert contacted() == [False, False]
    assert not [url for url in asked if re.search("secp|qr", url)]
    visit(page, "invite=deltas")
    until(lambda: all(contacted()), page)
    press(page, "QR code")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_label("Link", exact=True)).to_have_value(link_of(page))


def test_a_sealed_message_of_format_1_opens(visitor, ntfy):
    """Another program sealed it, as the manual describes."""
    assert ntfy.post(RELAYED["text"], RELAYED["topic"]) == 200
    assert ntfy.post("Hello", "another-topic") == 403
    page = visitor("#" + RELAYED["route"])
    expect(page.get_by_role("heading", name="Ann invites you to Delta-Ominos")).to_be_visible()


def test_two_tabs_deal_once_and_either_can_move(visitor, open_page):
    ann = visitor("#invite=deltas")
    second = open_page("#" + ann.url.partition("#")[2], beside=ann)
    locks = """async () => {
      const { held, pending } = await navigator.locks.query();
      return held.length === 1 && pending.length === 1;
    }"""
    until(lambda: ann.evaluate(locks), ann)
    bob = visitor(route_of(ann))
    sit_down(bob)
    expect_dealt(ann, second, bob)
    for tab in (ann, second, ann):
        if to_move([tab, bob])[0] is bob:
            take_turn(bob)
        await_turn(tab)
        take_turn(tab)
        for page in (ann, second):
            await_turn(page, "friend")
        await_turn(bob)
    assert hand(ann) == hand(second)

    visit(second, "invite=dominoes")  # the lead passes to the tab that is left
    route = route_of(second)
    second.close()
    visit(bob, route[1:])
    sit_down(bob)
    expect_dealt(bob)


def test_a_tab_in_the_background_says_whose_turn_it_is(visitor):
    ann, bob = pages = pair(visitor, offline=True, permissions=["notifications"])
    wait_kept(ann)
    press(ann, "Table")
    ann.get_by_label("Notify me of my turn").check()
    ann.keyboard.press("Escape")
    if to_move(pages)[0] is ann:
        take_turn(ann)
    await_turn(bob)
    visit(ann, "scores")
    ann.evaluate(HIDE, True)
    expect(ann).not_to_have_title(re.compile("Your turn"))
    shown = """async () => {
      const worker = await navigator.serviceWorker.ready;
      return (await worker.getNotifications()).map((each) => [each.body, each.data]);
    }"""
    take_turn(bob)
    expect(ann).to_have_title(re.compile("Your turn"))
    table = table_id(read_table_route(route_of(bob)).secret)
    notification = [
        "Your turn, at the table with Bob.",
        f"{bob.url.partition('#')[0]}#open={table}",
    ]
    assert until(lambda: ann.evaluate(shown), ann) == [notification]
    ann.evaluate(HIDE, False)
    until(lambda: not ann.evaluate(shown), ann)
    visit(ann, "")
    ann.get_by_role("button", name=re.compile("Your turn")).click()
    await_turn(ann)


def test_a_newer_release_is_asked_for_and_the_game_goes_on_in_it(
    visitor, relays, make_site, tmp_path
):
    urls = tuple(relay.url for relay in relays)
    site = make_site(relays=urls)
    ann, bob = pages = pair(visitor, site=site, offline=True)
    wait_kept(ann)
    take_turn(to_move(pages)[0])
    to_move(pages)
    tiles, route = hand(ann), ann.url.partition("#")[2]
    sources = copy_project(tmp_path)
    append(tmp_path / MAIN, '\nimport js\njs.document.documentElement.dataset.python = "next"\n')
    site.files = build(sources=sources, relays=urls)

    visit(ann, f"{route}&game=am")  # the byte 3
    with ann.expect_navigation():
        press(ann.locator(".banner"), "Update")
    wait_ready(ann)
    expect(ann.locator("html")).to_have_attribute("data-python", "next")
    assert hand(ann) == tiles
    play_match(pages)
    assert rounds_of(ann) == rounds_of(bob) != []
