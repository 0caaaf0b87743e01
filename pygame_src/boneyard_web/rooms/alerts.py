"""Tells the player that a table has been opened in one of their rooms."""

from boneyard_web.ports import Host
from boneyard_web.rooms.entries import Notice
from boneyard_web.rooms.room import WAKE_ID, Room
from boneyard_web.rooms.wording import notice_in_words
from boneyard_web.storage.saves import Saves
from boneyard_web.ui import sounds
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.text import _


def tell_of_table(host: Host, saves: Saves, dialogs: Dialogs, room: Room, notice: Notice) -> None:
    words = _(
        "{name}: {words}", name=notice.game.terms.rules.title, words=notice_in_words(room, notice)
    )
    if not host.tab.leads:
        return
    if not host.tab.is_hidden:
        dialogs.notify(words)
    elif room.wants_waking:
        host.tab.notify(room.title, words, f"open={room.id[:WAKE_ID]}")
    if saves.options.sound and (notice.challenged or room.wants_waking):
        host.play(sounds.KNOCK)
