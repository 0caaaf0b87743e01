"""The message board, kept on the device."""

import json

import pytest

from boneyard_web.messages.local import POSTS, Posted
from boneyard_web.messages.message import Message
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.stored import AWKWARD, backup, remove, restore
from tests.ui.tree import click, control, fill, find, find_all, submit, text_of


def write(app, text, author=None, to=""):
    app.context.open_messages()
    if author is not None:
        fill(app, "From", author)
    fill(app, "To", to)
    fill(app, "Message", text)
    submit(app)


def shown(app):
    return [text_of(node) for node in find_all(app, "p.text")]


def unread(app, player):
    app.dialogs.close()
    app.saves.preferences.change(player=player)
    return app.context.messages.unread


def test_enter_in_a_name_goes_on_to_the_next_field_and_sends_nothing():
    app = open_app()
    app.context.open_messages()
    fill(app, "Message", "Half a thought")
    for label in "From", "To":
        app.handle(control(app, label).handlers["keys"]["Enter"])
    assert (app.host.focused[-2:], shown(app)) == ([".compose [list]", ".compose textarea"], [])


@pytest.mark.parametrize("label", ["From", "To"])
def test_a_fault_in_a_name_goes_when_it_is_put_right(label):
    app = open_app()
    write(app, "Hello", **{"author" if label == "From" else "to": "x" * 25})
    assert "at most 24" in text_of(app)
    fill(app, label, "x")
    assert "at most 24" not in text_of(app)


def test_a_message_goes_to_everyone_or_to_a_named_player():
    app = open_app()
    app.saves.preferences.change(player="Ann")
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


def test_a_board_that_is_switched_off_is_nowhere_offered():
    app = open_app(messages="off")
    assert (app.press("m"), app.dialogs.current) == (False, None)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_and_text_show_as_typed(name):
    app = open_app()
    write(app, f"{name}\n<script>", name, to=name)
    app = open_app(storage=app.host.storage)
    app.context.open_messages()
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
    app.context.open_messages()
    assert control(app, "Message").attributes["value"] == text


def test_a_muted_name_is_neither_shown_nor_counted():
    app = open_app()
    write(app, "Buy now", "Spam")
    write(app, "😀" * 500, "Ann")
    click(app, "Mute Spam")
    assert shown(app) == ["😀" * 500]
    app = open_app(storage=app.host.storage)
    assert unread(app, "Bo") == 1
    app.context.open_messages()
    click(app, "Unmute Spam")
    assert len(shown(app)) == 2


def test_two_tabs_write_at_once_and_all_are_kept():
    one = open_app()
    two = open_app(storage=one.host.storage)
    one.host.database.is_deaf = two.host.database.is_deaf = True
    for number in range(4):
        for app in one, two:
            app.host.advance(1000)
        write([one, two][number % 2], str(number))
    one.saves.store.refresh()
    assert shown(one) == shown(two) == ["0", "1", "2", "3"]


def test_every_message_is_kept_and_the_earlier_ones_are_shown_on_request():
    app, texts = open_app(), [*map(str, range(405))]
    with app.saves.store.together():
        for when, text in enumerate(texts[:-2]):
            app.saves.store.add(POSTS, Posted(Message(when, f"m{when}", "Bo", "", text)))
    write(app, texts[-2])
    write(app := open_app(storage=app.host.storage), texts[-1])
    for most in 200, 400:
        assert shown(app) == texts[-most:]
        click(app, "Earlier messages")
    assert (shown(app), find_all(app, "button", "Earlier messages")) == (texts, [])


@pytest.mark.parametrize("messages", ["local", "https://ntfy.example/boneyard"])
@pytest.mark.parametrize(("player", "author"), [("", "Gran"), ("Ann", "Gran"), ("Ann", "")])
@pytest.mark.parametrize("step", [1, -1], ids=["signed first", "signed last"])
def test_a_draft_keeps_its_from_through_closing_and_a_reload(messages, player, author, step):
    app, typed = open_app(messages=messages), {"From": author, "To": "Bo", "Message": "Supper"}
    composing(app, player)
    for label in [*typed][::step]:
        fill(app, label, typed[label])
    app.dialogs.close()
    for each in app, open_app(storage=app.host.storage, messages=messages):
        each.context.open_messages()
        assert {label: control(each, label).attributes["value"] for label in typed} == typed


def test_once_a_player_has_sent_under_another_name_the_next_draft_has_their_own():
    composing(app := open_app(), "Ann")
    write(app, "Supper", "Gran")
    composing(app := open_app(storage=app.host.storage), "Ann")
    assert control(app, "From").attributes["value"] == "Ann"


def test_messages_and_muted_names_are_in_the_backup():
    app, other = open_app(), open_app()
    write(app, "Buy now", "Spam")
    write(app, "Hello", "Ann")
    click(app, "Mute Spam")
    for _ in range(2):
        restore(other.saves, backup(app.saves))
    other.context.open_messages()
    assert (shown(other), len(other.context.messages.feed.messages)) == (["Hello"], 2)


def composing(app, player):
    app.dialogs.close()
    app.saves.preferences.change(player=player)
    app.context.open_messages()
    return tuple(control(app, label).attributes["value"] for label in ("To", "Message"))


def test_each_player_has_their_own_draft_and_addressee():
    app = open_app()
    composing(app, "Ann")
    write(app, "Your turn", to="Bo")
    fill(app, "Message", "And another thing")
    assert composing(app, "Bo") == ("", "")
    fill(app, "Message", "Coming")
    other = open_app()
    restore(other.saves, backup(app.saves))
    for again in open_app(storage=app.host.storage), other:
        assert composing(again, "ann") == ("Bo", "And another thing")
        assert composing(again, "Bo") == ("", "Coming")


def test_a_backup_does_not_bring_back_a_draft_that_has_been_sent():
    app = open_app()
    composing(app, "Ann")
    fill(app, "Message", "Hello")
    file = backup(app.saves)
    submit(app)
    restore(app.saves, file)
    assert composing(app, "Ann") == ("", "")


def test_a_guest_who_answers_under_the_addressees_name_does_not_write_to_themselves():
    app = open_app()
    write(app, "Your turn", "Ann", to="Bo")
    fill(app, "From", "bo")
    assert control(app, "To").attributes["value"] == ""


def test_the_first_releases_one_draft_goes_to_one_player():
    board = {"format": 1, "opened": True, "bookmarks": [], "muted": [], "signature": ""}
    desk = json.dumps(board | {"to": "Bo", "draft": "Your turn"})
    app = open_app(storage=FakeStorage({"boneyard:board:local": desk}))
    drafts = [composing(app, player) for player in ("Bo", "", "Cy", "")]
    assert drafts == [("", ""), ("Bo", "Your turn")] * 2


def test_messages_and_what_was_read_follow_a_renaming():
    app = open_app("scores")
    composing(app, "Bo")
    write(app, "One", to="ann")
    composing(app, "Ann")
    fill(app, "Message", "Not yet")
    composing(app, "Bo")
    write(app, "Two", to="Ann")
    app.dialogs.close()
    app.saves.preferences.change(player="Ann")
    click(app, "Rename Ann")
    fill(app, "New name", "Anna")
    submit(app)
    assert [unread(app, player) for player in ("Anna", "Ann")] == [1, 0]
    assert [composing(app, player) for player in ("Anna", "Ann")] == [("", "Not yet"), ("", "")]
    assert [message.to for message in app.context.messages.feed.messages] == ["Anna", "Anna"]


def test_a_removal_on_another_device_does_not_take_a_name_off_the_messages_here():
    app, other = open_app(), open_app()
    write(app, "Hello", "Sam")
    other.saves.roster.id("Sam")
    remove(other.saves, "Sam")
    restore(app.saves, backup(other.saves))
    assert [message.author for message in app.context.messages.feed.messages] == ["Sam"]


def test_a_name_is_muted_in_every_letter_case():
    app = open_app()
    for author in "Spam", "SPAM", "Ann":
        write(app, f"From {author}", author)
    click(app, "Mute Spam")
    assert shown(app) == ["From Ann"]


def test_showing_the_board_again_stores_nothing_and_what_was_shown_has_been_read():
    one = open_app()
    two = open_app(storage=one.host.storage)
    composing(one, "Ann")
    two.saves.store.add(POSTS, Posted(Message(1, "m1", "Bo", "", "Hello")))
    one.saves.store.refresh()
    one.refresh()
    before = one.host.storage.texts
    assert (shown(one), one.context.messages.unread) == (["Hello"], 0)
    assert one.host.storage.texts == before
    assert unread(one, "Ann") == 0


@pytest.mark.parametrize("new_name", ["Thomas", ""])
def test_a_drafts_addressee_follows_a_renaming_or_a_removal(new_name):
    app = open_app("scores")
    app.saves.preferences.change(player="Mum")
    write(app, "Supper", to="tom")
    app.dialogs.close()
    app.saves.preferences.change(player="Tom")
    if new_name:
        click(app, "Rename Tom")
        fill(app, "New name", new_name)
        submit(app)
    else:
        click(app, "Remove Tom")
        click(app, "Remove")
    app.saves.preferences.change(player="Mum")
    app.context.open_messages()
    assert control(app, "To").attributes["value"] == new_name
