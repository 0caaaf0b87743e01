"""Reading and writing messages."""

import os
from typing import TYPE_CHECKING

from boneyard_web.markup import Child, Node, el
from boneyard_web.messages.desk import MAX_DRAFT
from boneyard_web.messages.message import MAX_TEXT, Message
from boneyard_web.sitting import GUEST, MAX_NAME
from boneyard_web.widgets import button, field, icon, icon_button, person

if TYPE_CHECKING:
    from boneyard_web.messages.board import MessageBoard

WIDEST_TABLET = 1100  # up to here, a keyboard would come up over the messages


class BoardDialog:
    def __init__(self, board: "MessageBoard") -> None:
        self._board, self._app = board, board.app
        self._author = ""
        self._problem = ""
        self._is_sending = False
        self._attempt: Message | None = None
        self._listed: tuple[object, Node] | None = None

    @property
    def is_open(self) -> bool:
        return self._app.dialog is not None and self._app.dialog.body == self._render

    def open(self) -> None:
        self._author = "" if self._board.name == GUEST else self._board.name
        self._app.open_dialog("Messages", self._render, "sheet.messages")

    def _render(self) -> Child:
        board = self._board
        board.mark_read()  # another tab may have added one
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
        messages, muted = board.feed.messages, board.desk.muted
        shown = (messages, muted, board.name, bool(board.feed.status))
        if self._listed is None or self._listed[0] != shown:
            items = [self._item(message) for message in messages if message.author not in muted]
            empty = None if items or board.feed.status else el("p.empty", "No messages yet.")
            self._listed = shown, el("div", empty, el("ol", items), aria_live="polite")
        return self._listed[1]

    def _item(self, message: Message) -> Node:
        author, is_mine = message.author, self._board.is_mine
        own = is_mine(author) and not (author == GUEST and self._board.is_shared)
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

        names = self._board.desk.muted
        return el("div.muted-names", map(unmute, names)) if names else None

    def _mute(self, name: str, *, muted: bool) -> None:
        others = set(self._board.desk.muted) - {name}
        self._board.change(muted=tuple(sorted(others | {name} if muted else others)))
        self._app.host.focus(".thread")  # the button has gone

    def _form(self) -> Node:
        board, desk = self._board, self._board.desk
        authors = {message.author for message in board.feed.messages} - set(desk.muted)
        names = sorted({*authors, *self._app.saves.players()}, key=lambda n: (n.casefold(), n))
        author = el("input", value=self._author, change=self._sign, placeholder=GUEST, dir="auto")
        to = el(
            "input",
            value=desk.to,
            change=lambda name: board.change(to=name[:MAX_DRAFT]),
            placeholder="Everyone",
            list="names",
            autocomplete="off",
            dir="auto",
        )
        text = el(
            "textarea",
            value=desk.draft,
            change=self._write,
            rows=2,
            dir="auto",
            placeholder="Write a message",
            aria_label="Message",
            aria_describedby="length",
            autofocus=self._app.host.window()[0] > WIDEST_TABLET,
        )
        length = len(desk.draft.strip())
        tone = "error" if length > MAX_TEXT else "muted"
        send = [icon("send"), "Sending…" if self._is_sending else "Send"]
        unsaved = None if board.is_shared else self._app.saves.trouble
        return el(
            "form.compose",
            el("div.row", field("From", author), field("To", to)),
            el("datalist", (el("option", value=name, key=name) for name in names), id="names"),
            text,
            el("p.error", self._problem or unsaved, role="alert"),
            el(
                "div.send",
                el(f"small.{tone}", f"{length} of {MAX_TEXT}", id="length", key="length"),
                el("button.primary", send, type="submit"),
            ),
            submit=self._send,
        )

    def _sign(self, name: str) -> None:
        self._author = name

    def _write(self, draft: str) -> None:
        self._board.change(draft=draft[:MAX_DRAFT])
        self._problem = ""

    def _send(self) -> None:
        if self._is_sending:
            return
        board, desk = self._board, self._board.desk
        words = self._author.strip() or GUEST, desk.to.strip(), desk.draft.strip()
        self._problem = _fault(*words)
        if self._problem:
            return
        # A slow server may have taken the last attempt after all. The same id shows only once.
        if self._attempt is None or self._attempt[2:] != words:
            self._attempt = Message(self._app.saves.now(), os.urandom(8).hex(), *words)
        if not self._app.saves.settings.player:
            board.change(signature=self._author.strip())
        self._is_sending = True
        board.feed.send(self._attempt, lambda cause: self._sent(desk.draft, cause))

    def _sent(self, draft: str, cause: str | None) -> None:
        self._is_sending = False
        if cause:
            self._problem = f"Not sent. {cause} Your draft is kept."
            if not self.is_open:
                self._app.notify("Your message was not sent. The draft is kept.")
            return
        self._attempt = None
        if self._board.desk.draft == draft:  # or else the next one has been started
            self._board.change(draft="")
        self._board.mark_read()
        self._app.host.reveal(".thread li:last-child")


def _fault(author: str, to: str, text: str) -> str:
    if not text:
        return "Write a message first."
    if len(text) > MAX_TEXT:
        return f"A message is at most {MAX_TEXT} characters, and this has {len(text)}."
    if max(len(author), len(to)) > MAX_NAME:
        return f"A name is at most {MAX_NAME} characters."
    return ""
