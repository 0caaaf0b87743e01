"""Messages, on each of the three boards. The shared one is a real ntfy."""

import contextlib
import http.client
import json
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.e2e.devices import device, press, type_move, with_a_choice
from tests.e2e.ntfy import Ntfy
from tests.e2e.pages import visit, wait_ready
from tests.e2e.tabletop import sit

TEXT = "<img src=x onerror=alert(1)> \"مرحبا\"  & '你好' 😀\nsecond line"
NAME = "<i>O'Neil</i> 李"


@pytest.fixture
def ntfy(require, tmp_path):
    server = Ntfy(require("ntfy"), tmp_path)
    try:
        server.start()
        yield server
    finally:
        server.stop()


def write(page, text, author, to=""):
    page.get_by_label("From", exact=True).fill(author)
    page.get_by_label("To", exact=True).fill(to)
    page.get_by_label("Message", exact=True).fill(text)
    press(page, "Send")


def expect_thread(page, texts):
    said = page.locator(".thread .text")
    expect(said).to_have_count(len(texts))
    assert said.all_inner_texts() == texts


def unread(page):
    return page.locator("#home-tools .badge")


@pytest.mark.journey("messages")
def test_the_players_of_one_device_write_to_each_other(desktop):
    sit(page := desktop, with_a_choice()[0])
    page.keyboard.press("m")
    expect(page.get_by_role("dialog")).to_contain_text("Messages are public")
    write(page, TEXT, NAME, to="Ann")
    expect_thread(page, [TEXT])
    assert page.locator(".thread bdi").all_inner_texts() == [NAME, "Ann"]
    page.get_by_label("Message", exact=True).press_sequentially("qdpm 35")  # not the table's keys
    expect(page.get_by_label("Message", exact=True)).to_have_value("qdpm 35")
    visit(page, "scores")
    page.get_by_label("New player's name").fill("Ann")
    press(page, "Add")
    press(page, "Someone else")
    visit(page, "")
    expect(page.get_by_role("button", name="Messages")).to_have_count(0)
    visit(page, "dominoes")
    expect(page.locator(".bar .badge")).to_contain_text("1")
    page.keyboard.press("m")
    expect_thread(page, [TEXT])
    page.keyboard.press("Escape")
    expect(page.locator(".bar .badge")).to_have_count(0)


def test_a_board_that_is_switched_off_is_nowhere_offered(open_page, make_site):
    page = open_page(site=make_site(messages="off"), storage=device(with_a_choice()[0]))
    expect(page.get_by_role("button", name="Options")).to_be_visible()
    expect(page.get_by_role("button", name="Messages")).to_have_count(0)
    visit(page, "dominoes")
    expect(page.locator("button[data-tile]").first).to_be_visible()
    expect(page.get_by_role("button", name="Messages")).to_have_count(0)
    page.keyboard.press("m")
    press(page, "Game")
    expect(page.get_by_role("dialog")).to_contain_text("Exit")
    expect(page.get_by_role("dialog")).not_to_contain_text("Messages")


def test_two_visitors_share_a_board(ntfy, open_page, make_site):
    site = make_site(messages=ntfy.topic)
    assert ntfy.post("Hello", "another-topic") == 403
    ann = open_page(site=site)
    bo = open_page(site=site, wait=False)
    asked = []
    bo.on("request", lambda request: ntfy.topic in request.url and asked.append(request.url))
    wait_ready(bo)
    ann.keyboard.press("m")
    write(ann, TEXT, NAME)
    expect_thread(ann, [TEXT])
    assert asked == []
    bo.keyboard.press("m")
    expect_thread(bo, [TEXT])

    bo.keyboard.press("Escape")
    oversized = {"format": 1, "when": 0, "id": "x", "author": "Cy", "to": "", "text": "x" * 501}
    for junk in "Backup finished", '{"format": 1', "[" * 4000, json.dumps(oversized):
        assert ntfy.post(junk) == 200
    write(ann, "😀" * 500, NAME)
    expect(unread(bo)).to_contain_text("1")
    bo.keyboard.press("m")
    expect_thread(bo, [TEXT, "😀" * 500])
    write(bo, "Offending words", "Bo", to=NAME)
    expect_thread(ann, [TEXT, "😀" * 500, "Offending words"])
    press(ann, "Mute Bo")
    expect_thread(ann, [TEXT, "😀" * 500])
    assert len(asked) == 2  # one stream, and one message

    with contextlib.closing(sqlite3.connect(ntfy.cache)) as cache, cache:
        cache.execute("DELETE FROM messages WHERE message LIKE '%offending words%'")
    bo.keyboard.press("Escape")
    write(ann, "Still there?", NAME)
    expect_thread(ann, [TEXT, "😀" * 500, "Still there?"])
    bo.reload()
    wait_ready(bo)
    expect(unread(bo)).to_contain_text("1")
    bo.keyboard.press("m")
    expect_thread(bo, [TEXT, "😀" * 500, "Still there?"])


def test_the_manuals_settings_allow_more_than_30_pages_at_one_address(ntfy):
    def statuses():
        with contextlib.ExitStack() as pages:
            answers = []
            for _ in range(31):
                connection = http.client.HTTPConnection("127.0.0.1", ntfy.port)
                pages.callback(connection.close)
                connection.request("GET", "/boneyard/json")
                answers.append(pages.enter_context(connection.getresponse()))
            return [answer.status for answer in answers]

    assert statuses() == [200] * 31
    ntfy.start(lambda options: options.replace("visitor-subscription-limit", "# "))
    assert statuses() == [200] * 30 + [429]


def test_play_goes_on_when_the_server_fails(ntfy, open_page, make_site, problems):
    problems.allow(f"Failed to load resource.*{ntfy.topic}")
    contest, move, _ = with_a_choice()
    page = open_page("#dominoes", site=make_site(messages=ntfy.topic), storage=device(contest))
    page.keyboard.press("m")
    expect(page.get_by_text("No messages yet")).to_be_visible()
    fault, draft = page.locator(".compose [role=alert]"), page.get_by_label("Message", exact=True)

    ntfy.stop()
    write(page, "Anyone?", "Ann")
    expect(fault).to_contain_text("cannot be reached")
    expect(page.locator(".connection")).to_contain_text("cannot be reached")

    ntfy.start(lambda options: options.replace("read-write", "read-only"))
    press(page, "Send")
    expect(fault).to_contain_text("refuses")

    limit = "visitor-request-limit-burst: 1\nvisitor-request-limit-replenish: 1h\n"
    ntfy.start(lambda options: options + limit)
    ntfy.post("The one request allowed")
    press(page, "Send")
    expect(fault).to_contain_text("too many requests")

    ntfy.start()
    page.route(ntfy.topic, lambda route: None, times=1)  # never answered
    page.clock.install()
    press(page, "Send")
    page.keyboard.press("Escape")
    type_move(page, move)
    expect(page.locator("button[data-tile='{}-{}']".format(*move.tile))).to_have_count(0)
    page.keyboard.press("m")
    page.clock.fast_forward(10_000)
    expect(fault).to_contain_text("too slow")

    expect(draft).to_have_value("Anyone?")
    press(page, "Send")
    expect_thread(page, ["Anyone?"])
    expect(draft).to_have_value("")
    expect(page.locator(".connection")).to_be_empty()
