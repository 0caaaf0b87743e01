"""A table's own messages. Strangers have only the set phrases."""

from functools import partial

from boneyard_web.friends import deeds
from boneyard_web.friends.alerts import CHAT
from boneyard_web.friends.events import TALK
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.summons import unread_notes
from boneyard_web.friends.terms import Kind
from boneyard_web.friends.wording import PHRASES, name_of, note_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.composer import Composer, message, thread
from boneyard_web.strangers import habits
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, switch


class Chat:
    def __init__(self, context: Context, opened: OpenTable) -> None:
        self._context, self._opened = context, opened
        self._composer = Composer(partial(self._say, Kind.TEXT))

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
        heard = (n for n in place.table.notes if n.author == place.player or not place.is_muted)
        notes = thread([_item(place, note) for note in heard])
        if place.table.roll.is_between_strangers:
            return self._between_strangers(place, notes)
        compose = self._composer.render(self._phrases())
        if len(place.table.log[TALK].ids) >= deeds.MAX_MESSAGES:
            full = _(
                "A table takes {most} messages. Start another to go on writing.",
                most=deeds.MAX_MESSAGES,
            )
            compose = el("p.error", full)
        private = _("Only those who have this table’s link can read these.")
        return [el("p.muted.public", private), notes, compose]

    def _between_strangers(self, place: Place, notes: Node) -> Child:
        def toggle() -> None:
            self._opened.note(lambda now: now._replace(is_muted=not place.is_muted))
            habits.change_habits(self._context.saves.store, is_muted=not place.is_muted)

        said = sum(e.author == place.table.own for e in place.table.log[TALK].events.values())
        enough = el("p.muted", _("That is all that can be said at one table."))
        mute = switch(_("Mute strangers"), "", place.is_muted, toggle)
        return [
            el("p.muted.public", _("Strangers have only these phrases.")),
            notes,
            el("div.compose", self._phrases() if said < deeds.MAX_PHRASES else enough, mute),
        ]

    def _phrases(self) -> Node:
        phrases = (button(say(words), partial(self._say_phrase, n)) for n, words in PHRASES.items())
        return el("div.chips", phrases)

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
    return message(name_of(place, note.author).label, words, is_own=note.author == place.player)
