"""D16: the message board, kept on the device."""

import pytest

from boneyard_web.messages import local
from boneyard_web.storage.backup import restore, write_backup
from tests.ui.fakes import click, control, fill, find, find_all, open_app, submit, text_of
from tests.ui.stored import AWKWARD


def write(app, text, author=None, to=""):
    app.messages.open()
    if author is not None:
        fill(app, "From", author)
    fill(app, "To", to)
    fill(app, "Message", text)
    submit(app)


def shown(app):
    return [text_of(node) for node in find_all(app, "p.text")]


def unread(app, player):
    app.close_dialog()
    app.saves.change_settings(player=player)
    return app.messages.unread


def test_d16_to_everyone_or_to_a_named_player():
    app = open_app()
    app.saves.change_settings(player="Ann")
    write(app, "Hello, all")
    write(app, "Your turn", to="bo")
    assert "public" in text_of(find(app, "p.public"))
    assert control(app, "Message").attributes["value"] == ""
    app = open_app(storage=app.host.storage)
    assert [unread(app, player) for player in ("Ann", "Bo", "")] == [0, 2, 1]
    app.press("m")
    assert shown(app) == ["Hello, all", "Your turn"]
    assert [unread(app, player) for player in ("Ann", "Bo", "")] == [0, 2, 0]
    assert app.host.requests == []


def test_d16_switched_off():
    app = open_app(messages="off")
    assert (app.press("m"), app.dialog) == (False, None)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_and_text_show_as_typed(name):
    app = open_app()
    write(app, f"{name}\n<script>", name, to=name)
    app = open_app(storage=app.host.storage)
    app.messages.open()
    assert shown(app) == [f"{name}\n<script>"]
    assert [text_of(n) for n in find_all(find(app, "p.from"), "bdi")] == [name, name]


@pytest.mark.parametrize(
    ("text", "author", "cause"),
    [
        (" \n", "Ann", "Write a message first."),
        ("😀" * 501, "Ann", "A message is at most 500 characters, and this has 501."),
        ("Hi", "n" * 25, "A name is at most 24 characters."),
    ],
    ids=["empty", "long", "long name"],
)
def test_what_cannot_be_sent_is_kept(text, author, cause):
    app = open_app()
    write(app, text, author)
    assert (text_of(find(find(app, "form"), "p.error")), shown(app)) == (cause, [])
    app = open_app(storage=app.host.storage)
    app.messages.open()
    assert control(app, "Message").attributes["value"] == text


def test_a_muted_name_is_neither_shown_nor_counted():
    app = open_app()
    write(app, "Buy now", "Spam")
    write(app, "😀" * 500, "Ann")
    click(app, "Mute Spam")
    assert shown(app) == ["😀" * 500]
    app = open_app(storage=app.host.storage)
    assert unread(app, "Bo") == 1
    app.messages.open()
    click(app, "Unmute Spam")
    assert len(shown(app)) == 2


def test_two_tabs_write_at_once_and_the_newest_are_kept(monkeypatch):
    monkeypatch.setattr(local, "MAX_MESSAGES", 3)
    one = open_app()
    two = open_app(storage=one.host.storage)
    for number in range(4):
        for app in one, two:
            app.host.advance(1000)
        write([one, two][number % 2], str(number))
    one.stored_elsewhere()
    assert shown(one) == shown(two) == ["1", "2", "3"]


def test_messages_and_muted_names_are_in_the_backup():
    app, other = open_app(), open_app()
    write(app, "Buy now", "Spam")
    write(app, "Hello", "Ann")
    click(app, "Mute Spam")
    for _ in range(2):
        restore(other.saves, write_backup(app.saves).encode())
    other.messages.open()
    assert (shown(other), len(other.messages.feed.messages)) == (["Hello"], 2)
