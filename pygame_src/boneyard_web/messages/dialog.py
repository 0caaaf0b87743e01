"""Reading and writing messages."""

from boneyard.core.phrases import Phrase
from boneyard_web.messages.board import MessageBoard
from boneyard_web.messages.draft import MAX_DRAFT
from boneyard_web.messages.message import MAX_TEXT, Message
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialog, Dialogs
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.names import GUEST, MAX_NAME, REMOVED, fold, same, shown, tidy
from boneyard_web.ui.text import _, catalogue, say, with_markup
from boneyard_web.ui.widgets import button, field, icon, icon_button, person

WIDEST_TABLET = 1100  # up to here, a keyboard would come up over the messages


class BoardDialog:
    def __init__(self, board: MessageBoard, host: Host, saves: Saves, dialogs: Dialogs) -> None:
        self._board, self._host, self._saves, self._dialogs = board, host, saves, dialogs
        self._author = ""
        self._problem = ""
        self._is_sending = False
        self._failure: tuple[str, Phrase] | None = None  # an unsent message's id, and the cause
        self._listed: tuple[object, Node] | None = None

    @property
    def is_open(self) -> bool:
        return self._dialogs.current is not None and self._dialogs.current.body == self._render

    @property
    def _usual_author(self) -> str:
        return "" if self._board.name == GUEST else self._board.name

    def open(self) -> None:
        written = self._board.draft.author
        self._author = self._usual_author if written is None else written
        self._problem = ""
        # What another tab adds before it is closed has been seen too.
        board, style = self._board, "sheet.messages"
        dialog = Dialog(_("Messages"), self._render, style, board.mark_read, board.catch_up)
        self._dialogs.current = dialog
        board.open(lambda: self.is_open)

    def _render(self) -> Child:
        board = self._board
        if board.is_shared:
            note = _("Messages are public: every visitor can read them, and names are not checked.")
        else:
            note = _("Messages are public: everyone who plays on this device can read them.")
        return [
            el("p.muted.public", note),
            el(
                "div.thread",
                self._earlier(),
                self._list(),
                tabindex=0,
                role="group",
                aria_label=_("Messages so far"),
            ),
            self._muted(),
            el("p.connection", board.feed.status or None, role="status"),
            self._form(),
        ]

    def _earlier(self) -> Node | None:
        def show() -> None:
            feed.show_earlier()
            self._host.focus(".thread")  # the button may go

        feed = self._board.feed
        more = button(_("Earlier messages"), show, style="quiet", key="earlier")
        return more if feed.has_earlier else None

    def _list(self) -> Node:
        """Kept between renders, since there is one for every letter typed."""
        board = self._board
        messages = board.feed.messages
        reader = board.muted, board.name, board.draft.sent, catalogue.language
        basis = (messages, reader, bool(board.feed.status))
        if self._listed is None or self._listed[0] != basis:
            items = [self._item(message) for message in board.unmuted(messages)]
            empty = None if items or board.feed.status else el("p.empty", _("No messages yet."))
            self._listed = (
                basis,
                el(
                    "div",
                    empty,
                    el("ol", items),
                    aria_live="polite",
                    data_empty=bool(empty),
                    key="all",
                ),
            )
        return self._listed[1]

    def _item(self, message: Message) -> Node:
        author, is_mine = message.author, self._board.is_mine
        # Guests who share a device are told apart only by the names under which they write.
        own = self._board.wrote(message) and (self._board.is_shared or is_mine(author))
        kind = ".own" if own else ".for-me" if message.to and is_mine(message.to) else ""
        names = {"author": el("b", person(author)), "reader": el("b", person(message.to))}
        heading = el(
            "p.from",
            with_markup(_("{author} to {reader}"), **names) if message.to else names["author"],
            " ",
            el("small", self._host.date(message.when / 1000)),
        )
        mute = icon_button(
            "mute", _("Mute {name}", name=shown(author)), lambda: self._mute(author, muted=True)
        )
        said = el("div.said", heading, el("p.text", message.text, dir="auto"))
        return el(f"li{kind}", said, None if own else mute, key=message.id)

    def _muted(self) -> Child:
        def unmute(name: str) -> Node:
            label = [icon("mute"), el("span", with_markup(_("Unmute {name}"), name=person(name)))]
            return button(label, lambda: self._mute(name, muted=False), style="quiet", key=name)

        names = self._board.muted
        return el("div.muted-names", map(unmute, names)) if names else None

    def _mute(self, name: str, *, muted: bool) -> None:
        self._board.mute(name, muted=muted)
        self._host.focus(".thread")  # the button has gone

    def _form(self) -> Node:
        board, draft = self._board, self._board.draft
        authors = [message.author for message in board.unmuted(board.feed.messages)]
        known = {fold(name): name for name in (*authors, *self._saves.household.players())}
        names = [name for _key, name in sorted(known.items()) if name != REMOVED]
        author = el(
            "input",
            value=self._author,
            change=self._sign,
            keys=self._on_to(".compose [list]"),
            placeholder=shown(GUEST),
            dir="auto",
        )
        to = el(
            "input",
            value=draft.to,
            change=self._address,
            keys=self._on_to(".compose textarea"),
            placeholder=_("Everyone"),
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
            placeholder=_("Write a message"),
            aria_label=_("Message"),
            aria_describedby="length",
            autofocus=self._host.window()[0] > WIDEST_TABLET,
        )
        length = len(draft.text.strip())
        tone = "error" if length > MAX_TEXT else "muted"
        send = [icon("send"), _("Sending…") if self._is_sending else _("Send")]
        unsaved = None if board.is_shared else self._saves.trouble
        return el(
            "form.compose",
            el("div.row", field(_("From"), author), field(_("To"), to)),
            el("datalist", (el("option", value=name, key=name) for name in names), id="names"),
            text,
            el("p.error", self._problem or self._not_sent() or unsaved, role="alert"),
            el(
                "div.send",
                el(
                    f"small.{tone}",
                    _("{length} of {most}", length=length, most=MAX_TEXT),
                    id="length",
                    key="length",
                ),
                el("button.primary", send, type="submit"),
            ),
            submit=self._send,
        )

    def _not_sent(self) -> str:
        """Only until it turns out to have arrived."""
        attempt = self._board.draft.attempt
        if attempt is None or self._failure is None or attempt.id != self._failure[0]:
            return ""
        return " ".join([_("Not sent."), say(self._failure[1]), _("Your draft is kept.")])

    def _on_to(self, selector: str) -> dict[str, Click]:
        """Enter in a name goes on to the next field, and sends nothing."""
        return {"Enter": lambda: self._host.focus(selector)}

    def _address(self, name: str) -> None:
        self._board.write(to=name[:MAX_DRAFT])
        self._problem = ""

    def _sign(self, name: str) -> None:
        self._author, self._problem = name[:MAX_DRAFT], ""
        self._keep()
        if tidy(name) and same(name, self._board.draft.to):  # the one who was written to answers
            self._board.write(to="")

    def _write(self, text: str) -> None:
        self._keep(text=text[:MAX_DRAFT])
        self._problem, self._failure = "", None

    def _keep(self, **changes: str) -> None:
        is_usual = self._author == self._usual_author
        self._board.write(author=None if is_usual else self._author, **changes)

    def _send(self) -> None:
        if self._is_sending:
            return
        board, draft = self._board, self._board.draft
        author, to = tidy(self._author), tidy(draft.to)
        self._problem = _fault(author, to, draft.text.strip())
        if self._problem:
            return
        if not self._saves.options.player:
            board.change(signature=author)
        self._is_sending, self._failure = True, None
        board.send(author or GUEST, to, self._sent)

    def _sent(self, message_id: str, cause: Phrase | None) -> None:
        self._is_sending = False
        if cause is None:
            self._host.reveal(".thread li:last-child")
            return
        self._failure = message_id, cause
        if not self.is_open:
            self._dialogs.notify(_("Your message was not sent. The draft is kept."))


def _fault(author: str, to: str, text: str) -> str:
    if not text:
        return _("Write a message first.")
    if len(text) > MAX_TEXT:
        return _(
            "A message is at most {most} characters, and this has {length}.",
            most=MAX_TEXT,
            length=len(text),
        )
    if max(len(author), len(to)) > MAX_NAME:
        return _("A name is at most {most} characters.", most=MAX_NAME)
    return ""
