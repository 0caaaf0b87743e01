"""The shared board, against a server that the test plays."""

import json

import pytest

from boneyard_web.messages.shared import RETRY_MS
from boneyard_web.ntfy import MAX_STREAM, PATIENCE_MS, SILENCE_MS
from tests.ui.fakes import open_app
from tests.ui.stored import backup, restore
from tests.ui.test_messages import shown, write
from tests.ui.tree import control, fill, find, submit, text_of

TOPIC = "https://ntfy.example/boneyard"
OPEN = '{"id":"o","time":1,"event":"open"}\n'


def event(number, body=None, event="message", **changes):
    message = {"format": 1, "when": 0, "id": f"m{number}", "author": "Bo", "to": ""}
    body = body or json.dumps(message | {"text": f"No. {number}"} | changes)
    return json.dumps({"id": f"e{number}", "time": number, "event": event, "message": body}) + "\n"


def connection(app):
    return text_of(find(app, "p.connection"))


@pytest.fixture
def app():
    app = open_app(messages=TOPIC)
    app.context.open_messages()
    return app


def test_the_server_hears_nothing_until_messages_are_first_opened(app):
    fresh = open_app(messages=TOPIC)
    restore(fresh.saves, backup(app.saves))
    for unopened in (
        fresh,
        open_app(storage=fresh.host.storage, messages=TOPIC),
        open_app(storage=app.host.storage, messages="https://other.example/boneyard"),
    ):
        assert (unopened.context.messages.unread, unopened.host.requests) == (0, [])


def test_unread_counts_what_came_since_across_a_reload(app):
    app.host.requests[0].say(OPEN + event(1))
    app = open_app(storage=app.host.storage, messages=TOPIC)
    assert app.context.messages.unread == 0
    [stream] = app.host.requests
    assert stream.url == f"{TOPIC}/json?since=all"
    for letter in OPEN + event(1) + event(2) + event(3, to="Guest") + event(4, to="Cy"):
        stream.say(letter)
    assert app.context.messages.unread == 2
    app.context.open_messages()
    stream.say(event(5))
    app.dialogs.close()
    assert (app.context.messages.unread, len(app.host.requests)) == (0, 1)


def test_foreign_malformed_and_oversized_events_are_skipped(app):
    junk = [
        "not json\n[]\n\n",
        "[" * 5000 + "\n",
        "x" * 100_000 + "\n",
        event(2, "Backup finished"),
        event(3, "[" * 4000),
        event(4, text="x" * 501),
        event(5, author="n" * 25),
        event(6, author=" "),
        event(7, text=["list"]),
        event(8, format=2),
        event(9, id="m1", text="Forged"),
        event(10, event="message_delete", id="m1"),
        event(10**12),
    ]
    for text in event(1), *junk, event(11):
        app.host.requests[0].say(text)
    assert shown(app) == ["No. 1", "No. 11"]


@pytest.mark.parametrize(
    ("status", "cause"),
    [(0, "cannot be reached"), (403, "refuses"), (429, "too many requests"), (502, "error 502")],
)
def test_a_failure_is_named_and_the_draft_is_kept(app, status, cause):
    write(app, "Anyone?")
    for request in list(app.host.requests):
        request.say('{"error":"no"}\n', status)
        request.end(status)
    assert cause in connection(app)
    assert cause in text_of(find(find(app, "form"), "p.error"))
    assert (control(app, "Message").attributes["value"], shown(app)) == ("Anyone?", [])


def test_a_failure_follows_a_change_of_language(app, monkeypatch):
    write(app, "Anyone?")
    for request in list(app.host.requests):
        request.end(0)
    monkeypatch.setattr(app.host, "catalogue", '{"The message server cannot be reached.": "Nada."}')
    app.translate()
    assert connection(app) == "Nada."
    assert "Nada." in text_of(find(find(app, "form"), "p.error"))


def test_sending_again_after_a_slow_answer_shows_once(app):
    stream = app.host.requests[0]
    stream.say(OPEN)
    write(app, "Anyone?")
    submit(app)  # while the first is still on its way
    app.host.advance(PATIENCE_MS)
    assert "too slow" in text_of(find(app, "form"))
    submit(app)
    _, first, second = app.host.requests
    assert not first.is_open
    fill(app, "Message", "The next one")
    stream.say(event(1, first.body) + event(2, second.body))
    second.end()
    assert shown(app) == ["Anyone?"]
    assert control(app, "Message").attributes["value"] == "The next one"


@pytest.mark.parametrize("letter", ["😀", "\x01"])
def test_the_longest_message_fits_the_server(app, letter):
    write(app, letter * 500, letter * 24, letter * 24)
    body = app.host.requests[-1].body
    assert len(body.encode()) <= 4095
    app.host.requests[0].say(event(1, body))
    assert shown(app) == [letter * 500]


def test_it_reconnects_from_where_it_was_and_ever_more_slowly(app):
    requests = app.host.requests
    requests[0].say(OPEN + event(1) + event(2, "foreign"))
    app.host.advance(SILENCE_MS)
    for wait in (*RETRY_MS, RETRY_MS[-1]):
        assert connection(app)
        app.host.advance(wait - 1)
        assert not requests[-1].is_open
        app.host.advance(1)
        assert (requests[-1].url, requests[-1].is_open) == (f"{TOPIC}/json?since=e2", True)
        requests[-1].end(0)
    app.context.open_messages()  # which need not wait
    requests[-1].say(OPEN + event(3))
    assert (connection(app), shown(app)) == ("", ["No. 1", "No. 3"])


def test_a_flood_is_bounded(app):
    flood = "".join(event(number, text="x" * 500) for number in range(1, 1700))
    assert len(flood) > MAX_STREAM
    app.host.requests[0].say(flood)
    app.host.advance(0)
    assert (len(shown(app)), connection(app), app.host.requests[0].is_open) == (200, "", False)
    app.host.advance(RETRY_MS[0])
    assert app.host.requests[1].url.endswith("since=e1699")


def test_removing_the_last_message_read_leaves_the_rest_of_its_second_read(app):
    read, removed, new = (event(n).replace(f'"time": {n}', '"time": 7') for n in (1, 2, 3))
    app.host.requests[0].say(OPEN + read + removed)
    restore(app.saves, backup(app.saves))
    app = open_app(storage=app.host.storage, messages=TOPIC)
    assert app.context.messages.unread == 0
    app.host.requests[0].say(OPEN + read + new)
    assert app.context.messages.unread == 1


@pytest.mark.parametrize(("player", "author"), [("", ""), ("Ann", "Ann"), ("Ann", "Pen name")])
def test_ones_own_message_is_never_unread(app, player, author):
    app.saves.preferences.change(player=player)
    write(app, "Anyone?", author)
    app.dialogs.close()
    stream, post = app.host.requests
    events = OPEN + event(1, post.body) + event(2, author="Guest")
    stream.say(events)
    post.end()
    assert app.context.messages.unread == 1
    app = open_app(storage=app.host.storage, messages=TOPIC)
    assert app.context.messages.unread == 0
    app.host.requests[0].say(events)
    assert app.context.messages.unread == 1


@pytest.mark.parametrize("order", ["heard first", "failed first", "reloaded"])
def test_a_message_that_arrived_is_sent_whatever_the_server_answered(app, order):
    write(app, "Anyone?")
    stream, post = app.host.requests
    if order != "heard first":
        post.end(502)
        assert "Not sent" in text_of(find(app, "form"))
    if order == "reloaded":
        app = open_app(storage=app.host.storage, messages=TOPIC)
        app.context.open_messages()
        [stream] = app.host.requests
    stream.say(OPEN + event(1, post.body))
    post.end(502)
    assert "ot sent" not in text_of(app)
    assert (control(app, "Message").attributes["value"], shown(app)) == ("", ["Anyone?"])


@pytest.mark.parametrize("game", ["dominoes", "deltas"])
def test_once_they_have_been_opened_every_table_listens_from_the_start(app, game):
    later = open_app(game, app.host.storage, messages=TOPIC)
    later.refresh()
    assert len(later.host.requests) == 1
