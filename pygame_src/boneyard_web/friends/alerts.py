"""Tells the player what has happened at a table: by a notice, a sound or a notification."""

from boneyard_web.friends.identity import identity
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.standing import is_my_turn
from boneyard_web.friends.summons import Chore, chore_at, unread_notes
from boneyard_web.friends.terms import Kind
from boneyard_web.friends.wording import name_of, names_of, note_in_words, title_of
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui import sounds
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.text import _

CHAT = "sheet.messages.chat"  # the style of the dialog that shows a table's notes
_MOST_SHOWN = 70  # characters of a message, since a notice lies over the board
_SHOWN_ANYWAY = (Kind.REMATCH, Kind.CLAIMED)  # the table itself shows these, with buttons


class Alerts:
    def __init__(self, host: Host, saves: Saves, dialogs: Dialogs) -> None:
        self._host, self._saves, self._dialogs = host, saves, dialogs
        self._last_summons: dict[str, object] = {}  # by table
        self._announced: dict[str, set[str]] = {}  # the ids of notes
        self._shown: dict[str, set[str]] = {}  # at the table itself

    def consider(self, opened: OpenTable, *, is_watched: bool) -> None:
        place = opened.place
        if place is None or place.me is None or place.is_removed or opened.clerk.is_pressed:
            return
        summons, notes = _summons(place), self._news(opened.id, place)
        is_summoned = summons is not None and self._last_summons.get(opened.id, summons) != summons
        self._last_summons[opened.id] = summons
        told = [_in_words(place, note) for note in notes[-2:]]
        if is_watched and not self._host.tab.is_hidden:
            self._at_the_table(opened, place)
        elif is_summoned or told:
            text = _summons_in_words(place) if is_summoned else " ".join(told)
            self.from_afar(title_of(place), text, opened.id)

    def _news(self, table_id: str, place: Place) -> list[Note]:
        """What was there as the page opened is no news."""
        unread = unread_notes(place, has_messages=self._host.messages != "off")
        known = self._announced.get(table_id)
        self._announced[table_id] = {note.id for note in place.table.notes}
        return [note for note in unread if known is not None and note.id not in known]

    def _at_the_table(self, opened: OpenTable, place: Place) -> None:
        unread = unread_notes(place, has_messages=self._host.messages != "off")
        shown = self._shown.setdefault(opened.id, set())
        notes = [n for n in unread if n.id not in shown and n.kind not in _SHOWN_ANYWAY]
        shown.update(note.id for note in notes)
        if appeal := place.table.appeal_to_judge:  # which the table shows, with buttons
            notes = [note for note in notes if note.id != appeal.id]
        # What came before the player's own last note is stale, even on a new device.
        last = max((n.number for n in place.table.notes if n.author == place.player), default=0)
        notes = [note for note in notes if note.number >= last and not place.table.is_cancelled]
        if place.table.roll.is_between_strangers:  # their result shows all the rest
            notes = [note for note in notes if note.kind.is_said]
        if notes and not ((dialog := self._dialogs.current) and dialog.style == CHAT):
            self._dialogs.notify(" ".join(_in_words(place, note) for note in notes[-2:]))
        if told := {note.id for note in unread if not note.kind.is_said}:
            opened.note(lambda now: now._replace(read=now.read | told))

    def from_afar(self, title: str, text: str, wake_id: str) -> None:
        """Of something that is not in view."""
        tab = self._host.tab
        if not tab.leads:
            return
        if self._saves.options.sound:
            self._host.play(sounds.KNOCK)
        if not tab.is_hidden:
            self._dialogs.notify(text)
        elif identity(self._saves.store).notifies:
            tab.notify(title, text, f"open={wake_id}")


def _summons(place: Place) -> object:
    """It differs for each of the player's turns, for the start and for the end. Otherwise None."""
    table = place.table
    if table.is_over:
        return table.match
    if chore_at(place) is Chore.START:
        return Chore.START
    if not is_my_turn(place):
        return None
    shared = table.latest.shared
    return shared.name, len(shared.played.steps) - shared.played.draws


def _summons_in_words(place: Place) -> str:
    table = place.table
    friends = names_of(place, (each for each in table.players if each.id != place.player))
    if table.is_over:
        return _("Your game with {names} is over.", names=friends)
    if not table.is_dealt:
        return _("Your table is full. Start the game when you are ready.")
    return _("Your turn, at the table with {names}.", names=friends)


def _in_words(place: Place, note: Note) -> str:
    words = note_in_words(place, note)
    if not note.kind.is_said:
        return words
    if len(words) > _MOST_SHOWN:
        words = words[:_MOST_SHOWN] + "…"
    return _("{name}: {words}", name=name_of(place, note.author).label, words=words)
