"""A table's own messages."""

from functools import partial

from boneyard_web.friends import deeds
from boneyard_web.friends.alerts import CHAT
from boneyard_web.friends.events import TALK
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.summons import unread_notes
from boneyard_web.friends.terms import MAX_TEXT, Kind
from boneyard_web.friends.wording import PHRASES, name_of, note_in_words
from boneyard_web.screens.context import Context
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, icon, person


class Chat:
    def __init__(self, context: Context, opened: OpenTable) -> None:
        self._context, self._opened = context, opened
        self._draft = ""

    @property
    def unread(self) -> int:
        place, has_messages = self._opened.place, self._context.has_messages
        notes = unread_notes(place, has_messages=has_messages) if place else []
        return sum(note.kind.is_said for note in notes)

    def open(self) -> None:
        dialog = Dialog(_("Messages"), self._render, CHAT, None, self._mark_read)
        self._context.dialogs.current = dialog
        self._context.dialogs.notify("")

    def _mark_read(self) -> None:
        if self.unread and not self._context.host.tab.is_hidden:
            self._opened.note(lambda p: p._replace(read=frozenset(n.id for n in p.table.notes)))

    def _render(self) -> Child:
        if (place := self._opened.place) is None:
            return None
        items = [_item(place, note) for note in place.table.notes]
        empty = None if items else el("p.empty", _("No messages yet."))
        notes = el("div", empty, el("ol", items), aria_live="polite", data_empty=not items)
        phrases = (
            button(say(words), partial(self._say_phrase, name)) for name, words in PHRASES.items()
        )
        text = el(
            "input",
            value=self._draft,
            change=self._write,
            dir="auto",
            autocomplete="off",
            enterkeyhint="send",
            placeholder=_("Write a message"),
            aria_label=_("Message"),
        )
        send = el("button.primary", icon("send"), type="submit", aria_label=_("Send"))
        length = len(self._draft.strip())
        fault = _(
            "A message is at most {most} characters, and this has {length}.",
            most=MAX_TEXT,
            length=length,
        )
        compose = el(
            "form.compose",
            el("div.chips", phrases),
            el("p.error", fault if length > MAX_TEXT else None, role="alert"),
            el("div.row", text, send),
            submit=self._send,
        )
        if len(place.table.log[TALK].ids) >= deeds.MAX_MESSAGES:
            full = _(
                "A table takes {most} messages. Start another to go on writing.",
                most=deeds.MAX_MESSAGES,
            )
            compose = el("p.error", full)
        return [
            el("p.muted.public", _("Only those who have this table’s link can read these.")),
            el("div.thread", notes, tabindex=0, role="group", aria_label=_("Messages so far")),
            compose,
        ]

    def _write(self, text: str) -> None:
        self._draft = text

    def _send(self) -> None:
        if 0 < len(text := self._draft.strip()) <= MAX_TEXT:
            self._draft = ""
            self._say(Kind.TEXT, text)

    def _say_phrase(self, name: str) -> None:
        """A set phrase is meant to take one tap, so this also closes the dialog."""
        self._say(Kind.PHRASE, name)
        self._context.dialogs.close()
        self._context.dialogs.notify(_("{name}: {words}", name=_("You"), words=PHRASES[name]))

    def _say(self, kind: Kind, text: str) -> None:
        self._opened.act(lambda table: deeds.tell(table, kind, text) if table.me else [])


def _item(place: Place, note: Note) -> Node:
    words = note_in_words(place, note)
    if not note.kind.is_said:
        return el("li.told", words)
    author = el("p.from", el("b", person(name_of(place, note.author).label)))
    said = el("div.said", author, el("p.text", words, dir="auto"))
    return el("li.own" if note.author == place.player else "li", said)
