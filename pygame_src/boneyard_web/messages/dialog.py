"""Reading and writing messages."""

from typing import TYPE_CHECKING

from boneyard_web.messages.desk import MAX_DRAFT
from boneyard_web.messages.message import MAX_TEXT, Message
from boneyard_web.play.contest import GUEST, MAX_NAME
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import REMOVED, fold, same, tidy
from boneyard_web.ui.widgets import button, field, icon, icon_button, person

if TYPE_CHECKING:
    from boneyard_web.messages.board import MessageBoard

WIDEST_TABLET = 1100  # up to here, a keyboard would come up over the messages


class BoardDialog:
    def __init__(self, board: "MessageBoard") -> None:
        self._board, self._app = board, board.app
        self._author = ""
        self._problem = ""
        self._is_sending = False
        self._failure = ("", "")  # the id of the last message that was not sent, and the cause
        self._listed: tuple[object, Node] | None = None

    @property
    def is_open(self) -> bool:
        return self._app.dialog is not None and self._app.dialog.body == self._render

    def open(self) -> None:
        self._author = "" if self._board.name == GUEST else self._board.name
        self._problem = ""
        app = self._app
        app.open_dialog("Messages", self._render, "sheet.messages")
        if app.dialog:  # what another tab adds in the meantime has been seen too
            app.dialog = app.dialog._replace(closed=self._board.mark_read)

    def _render(self) -> Child:
        board = self._board
        if board.is_shared:
            note = "Messages are public: every visitor can read them, and names are not checked."
        else:
            note = "Messages are public: everyone who plays on this device can read them."
        return [
            el("p.muted.public", note),
            el("div.thread", self._list(), tabindex=0, role="group", aria_label="Messages so far"),
            self._muted(),
            el("p.connection", board.feed.status or None, role="status"),
            self._form(),
        ]

    def _list(self) -> Node:
        """Kept between renders, since there is one for every letter typed."""
        board = self._board
        messages = board.feed.messages
        shown = (messages, board.muted, board.name, board.draft.sent, bool(board.feed.status))
        if self._listed is None or self._listed[0] != shown:
            items = [self._item(message) for message in board.unmuted(messages)]
            empty = None if items or board.feed.status else el("p.empty", "No messages yet.")
            self._listed = (
                shown,
                el("div", empty, el("ol", items), aria_live="polite", data_empty=bool(empty)),
            )
        return self._listed[1]

    def _item(self, message: Message) -> Node:
        author, is_mine = message.author, self._board.is_mine
        # Guests who share a device are told apart only by the names under which they write.
        own = self._board.wrote(message) and (self._board.is_shared or is_mine(author))
        kind = ".own" if own else ".for-me" if message.to and is_mine(message.to) else ""
        heading = el(
            "p.from",
            el("b", person(author)),
            [" to ", el("b", person(message.to))] if message.to else None,
            " ",
            el("small", self._app.host.date(message.when / 1000)),
        )
        mute = icon_button("mute", f"Mute {author}", lambda: self._mute(author, muted=True))
        said = el("div.said", heading, el("p.text", message.text, dir="auto"))
        return el(f"li{kind}", said, None if own else mute, key=message.id)

    def _muted(self) -> Child:
        def unmute(name: str) -> Node:
            label = [icon("mute"), el("span", "Unmute ", person(name))]
            return button(label, lambda: self._mute(name, muted=False), style="quiet", key=name)

        names = self._board.muted
        return el("div.muted-names", map(unmute, names)) if names else None

    def _mute(self, name: str, *, muted: bool) -> None:
        self._board.mute(name, muted=muted)
        self._app.host.focus(".thread")  # the button has gone

    def _form(self) -> Node:
        board, draft = self._board, self._board.draft
        authors = [message.author for message in board.unmuted(board.feed.messages)]
        known = {fold(name): name for name in (*authors, *self._app.saves.players())}
        names = [name for _, name in sorted(known.items()) if name != REMOVED]
        author = el("input", value=self._author, change=self._sign, placeholder=GUEST, dir="auto")
        to = el(
            "input",
            value=draft.to,
            change=lambda name: board.write(to=name[:MAX_DRAFT]),
            placeholder="Everyone",
            list="names",
            autocomplete="off",
            dir="auto",
        )
        text = el(
            "textarea",
            value=draft.text,
            change=self._write,
            rows=2,
            dir="auto",
            placeholder="Write a message",
            aria_label="Message",
            aria_describedby="length",
            autofocus=self._app.host.window()[0] > WIDEST_TABLET,
        )
        length = len(draft.text.strip())
        tone = "error" if length > MAX_TEXT else "muted"
        send = [icon("send"), "Sending…" if self._is_sending else "Send"]
        unsaved = None if board.is_shared else self._app.saves.trouble
        return el(
            "form.compose",
            el("div.row", field("From", author), field("To", to)),
            el("datalist", (el("option", value=name, key=name) for name in names), id="names"),
            text,
            el("p.error", self._problem or self._not_sent() or unsaved, role="alert"),
            el(
                "div.send",
                el(f"small.{tone}", f"{length} of {MAX_TEXT}", id="length", key="length"),
                el("button.primary", send, type="submit"),
            ),
            submit=self._send,
        )

    def _not_sent(self) -> str:
        """Only until it turns out to have arrived."""
        attempt, (failed, cause) = self._board.draft.attempt, self._failure
        return f"Not sent. {cause} Your draft is kept." if attempt and attempt.id == failed else ""

    def _sign(self, name: str) -> None:
        self._author = name
        if tidy(name) and same(name, self._board.draft.to):  # the one who was written to answers
            self._board.write(to="")

    def _write(self, text: str) -> None:
        self._board.write(text=text[:MAX_DRAFT])
        self._problem, self._failure = "", ("", "")

    def _send(self) -> None:
        if self._is_sending:
            return
        board, draft = self._board, self._board.draft
        author, to = tidy(self._author), tidy(draft.to)
        self._problem = _fault(author, to, draft.text.strip())
        if self._problem:
            return
        if not self._app.saves.options.player:
            board.change(signature=author)
        self._is_sending, self._failure = True, ("", "")
        board.send(author or GUEST, to, self._sent)

    def _sent(self, message_id: str, cause: str | None) -> None:
        self._is_sending = False
        if cause is None:
            self._app.host.reveal(".thread li:last-child")
            return
        self._failure = message_id, cause
        if not self.is_open:
            self._app.notify("Your message was not sent. The draft is kept.")


def _fault(author: str, to: str, text: str) -> str:
    if not text:
        return "Write a message first."
    if len(text) > MAX_TEXT:
        return f"A message is at most {MAX_TEXT} characters, and this has {len(text)}."
    if max(len(author), len(to)) > MAX_NAME:
        return f"A name is at most {MAX_NAME} characters."
    return ""
