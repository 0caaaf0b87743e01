"""The invitations that wait for an answer here: the latest from each contact."""

from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.contacts import INVITED
from boneyard_web.contacts.contact import CONTACTS, DAY_MS, Contact, contact_with
from boneyard_web.contacts.letters import Letter, read_letter
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.friends.terms import read_digits
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import friend
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.text import _

LASTING_MS = 7 * DAY_MS


class Invitation(NamedTuple):
    person: str
    letter: Letter
    when: int  # it came


class _Invitations(Kind[Invitation]):
    name, title = INVITED, phrase("An invitation")

    def name_of(self, invitation: Invitation) -> str:
        return invitation.person

    def read(self, document: Document) -> Invitation:
        get = document.get
        person = read_digits(get("person"), "the friend")
        return Invitation(person, read_letter(get("letter")), check.moment(get("when")))

    def merged(self, ours: Invitation, theirs: Invitation) -> Invitation:
        return max(ours, theirs, key=lambda invitation: invitation.letter.serial)


INVITATIONS = _Invitations()


def waiting(saves: Saves) -> list[tuple[Contact, Invitation]]:
    """The latest first. A backup may have brought back one that is over."""
    return [
        (contact, each)
        for each in sorted(saves.store.all(INVITATIONS), key=lambda each: -each.when)
        if (contact := contact_with(saves.store, each.person))
        and each.letter.serial > contact.settled
        and saves.now() - each.when < LASTING_MS
    ]


def take(saves: Saves, contact: Contact, letter: Letter) -> bool:
    """False if it is no news."""
    store = saves.store
    known = store.get(INVITATIONS, contact.person)
    if letter.serial <= max(contact.settled, known.letter.serial if known else 0):
        return False
    with store.together():
        store.put(CONTACTS, contact.expecting(letter.table))
        store.put(INVITATIONS, Invitation(contact.person, letter, saves.now()))
    return True


def settle(store: Store, person: str, serial: int) -> None:
    """That invitation is over, with all before it, however often their letters are repeated."""
    with store.together():
        if contact := store.get(CONTACTS, person):
            store.put(CONTACTS, contact._replace(settled=max(contact.settled, serial)))
        if (known := store.get(INVITATIONS, person)) and known.letter.serial <= serial:
            store.delete(INVITATIONS, person)


def in_words(contact: Contact, letter: Letter) -> str:
    name = friend(contact.name).arguments
    if letter.game not in GAMES:  # of a later release, as its lobby will say
        return _("{Name} invites you to a game", **name)
    return _("{Name} invites you to {game}", game=GAMES[letter.game].title, **name)
