"""All dealings with contacts, whichever screen is showing. Only the leading tab uses the relays."""

from boneyard.core.rules import AnyRules
from boneyard_web.contacts import invitations
from boneyard_web.contacts.contact import CONTACTS, DAY_MS, Contact, contact_with, contacts_in
from boneyard_web.contacts.inbox import Inbox
from boneyard_web.contacts.invitations import INVITATIONS, Invitation
from boneyard_web.contacts.letters import Letter, Word, wake_id
from boneyard_web.contacts.meeting import forgotten, record_meetings
from boneyard_web.contacts.outbox import Outbox, has_room
from boneyard_web.contacts.postings import POSTINGS, Posting
from boneyard_web.friends.identity import identity
from boneyard_web.friends.links import table_route
from boneyard_web.friends.place import Place
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.tables import Tables
from boneyard_web.play.contest import GAMES, Seat, Setup, slug
from boneyard_web.play.seat_names import friend
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.text import _
from boneyard_web.waking.subscription import Waking

LISTENING_MS = 365 * DAY_MS  # after the last game with any contact

Game = tuple[AnyRules, Setup]


class Contacts:
    def __init__(
        self, host: Host, saves: Saves, dialogs: Dialogs, tables: Tables, waking: Waking
    ) -> None:
        self._host, self._saves, self._store = host, saves, saves.store
        self._dialogs, self._tables, self._waking = dialogs, tables, waking
        self._inbox: Inbox | None = None
        self._outbox = Outbox(host, saves, tables.relays, self._changed)
        self._is_update_due = False
        tables.listen(self._attend)
        saves.store.listen(self._changed)
        self._changed()

    def knows(self, pair: str) -> bool:
        """By the id that a wake gives."""
        return any(pair in map(wake_id, each.secrets) for each in contacts_in(self._store))

    def invitation_to(self, table: str) -> Posting | None:
        """The one that this browser has made, until its friend sits down."""
        return next((each for each in self._invitations() if each.letter.table == table), None)

    def is_stuck(self, posting: Posting) -> bool:
        """No relay has given it back, and none seems likely to."""
        return self._outbox.is_stuck(posting)

    def awaited_at(self, person: str) -> Letter | None:
        """The unanswered invitation between this browser and that friend, whoever made it."""
        theirs = (each for _contact, each in invitations.waiting(self._saves))
        ours = (each for each in self._invitations() if each.is_unanswered)
        both: list[Invitation | Posting] = [*theirs, *ours]
        return next((each.letter for each in both if each.person == person), None)

    async def invite(self, contact: Contact, game: Game | None = None) -> str:
        """To their last game, unless given another. Gives the route. Raises RefusalError."""
        if letter := self.awaited_at(contact.person):
            return route_to(letter)
        terms = contact.terms
        last = GAMES[terms.game], Setup((Seat(),) * terms.size, terms.target, terms.house_rules)
        rules, setup = game or last
        table = self._declined_table(contact.person, rules, setup)
        opened = self._tables.at(table.secret) if table else await self._tables.invite(rules, setup)
        if not self._host.relays:
            self._dialogs.notify(_("This site has no relay, so send the link."))
        elif known := contact_with(self._store, contact.person):  # afresh, after the wait
            now = self._saves.now()
            serial = max(now, known.written + 1)
            letter = Letter(Word.INVITED, opened.secret.hex(), slug(rules), serial)
            with self._store.together():
                opened.note(lambda place: place._replace(is_shared=True))
                self._store.put(CONTACTS, known.expecting(opened.id)._replace(written=serial))
                self._store.put(POSTINGS, Posting(known.person, letter, now))
            self._changed()
        return opened.route

    def decline(self, invitation: Invitation) -> None:
        person, letter, _when = invitation
        answer = Posting(person, letter._replace(word=Word.DECLINED), self._saves.now())
        with self._store.together():
            invitations.settle(self._store, person, letter.serial)
            self._store.put(POSTINGS, answer)
        self._changed()

    def forget(self, person: str) -> None:
        """They are not told."""
        if contact := contact_with(self._store, person):
            places = self._store.all(PLACES)
            self._store.put(CONTACTS, forgotten(contact, places, self._saves.now()))
            self._changed()

    def _invitations(self) -> list[Posting]:
        return [
            each
            for each in self._store.all(POSTINGS)
            if each.letter.word is Word.INVITED
            and (place := self._store.get(PLACES, each.letter.table))
            and has_room(place)
        ]

    def _declined_table(self, person: str, rules: AnyRules, setup: Setup) -> Place | None:
        """It will do again for the same game, so that empty tables do not pile up."""
        wanted = setup.applied_to(rules), setup.target
        for posting in self._invitations():
            place = self._store.get(PLACES, posting.letter.table)
            game = place and (place.table.terms.rules, place.table.terms.target)
            if posting.person == person and game == wanted:
                return place
        return None

    def _changed(self) -> None:
        def update() -> None:
            self._is_update_due = False
            self._attend()

        if not self._is_update_due:
            self._is_update_due = True
            self._host.later(0, update)

    def _attend(self) -> None:
        places = [each.place for each in self._tables.opened if each.place]
        leads = self._host.tab.leads
        if leads and (arithmetic := self._tables.arithmetic):
            record_meetings(self._store, arithmetic.curve, places)
        self._listen()
        if leads:
            self._read_letters()
            self._settle_invitations(places)
            self._outbox.attend()
        else:
            self._outbox.close()
        self._brief_worker()

    def _listen(self) -> None:
        person, since = identity(self._store).person, self._saves.now() - LISTENING_MS
        has_friends = any(contact.met > since for contact in contacts_in(self._store))
        if person and has_friends and self._host.relays and self._host.tab.leads:
            relays = self._tables.relays
            self._inbox = self._inbox or Inbox(self._saves, relays, person, self._changed)
        elif self._inbox:
            self._inbox.close()
            self._inbox = None

    def _read_letters(self) -> None:
        store, invited = self._store, set[Letter]()
        with store.together():  # with the inbox's marks
            for person, letter in self._inbox.collect() if self._inbox else ():
                if (contact := contact_with(store, person)) is None:
                    continue
                if letter.word is Word.WITHDRAWN:
                    invitations.settle(store, person, letter.serial)
                elif letter.word is Word.DECLINED:
                    self._hear_decline(contact, letter)
                elif invitations.take(self._saves, contact, letter):
                    invited.add(letter)
        for contact, (_person, letter, _when) in invitations.waiting(self._saves):
            if letter in invited and not store.get(PLACES, letter.table):
                self._alert(contact, invitations.in_words(contact, letter))

    def _hear_decline(self, contact: Contact, letter: Letter) -> None:
        posting = self._store.get(POSTINGS, f"{contact.person}:{letter.table}")
        if posting and posting.is_unanswered and posting.letter.serial == letter.serial:
            self._store.put(POSTINGS, posting._replace(is_declined=True))
            self._alert(contact, _("{Name} cannot play now", **friend(contact.name).arguments))

    def _settle_invitations(self, places: list[Place]) -> None:
        """Those that have lapsed, or whose table has been sat at or seen to have no room."""
        waiting = [invitation for _contact, invitation in invitations.waiting(self._saves)]
        over = {place.secret.hex() for place in places if place.me or not has_room(place)}
        for each in self._store.all(INVITATIONS):
            if each not in waiting or each.letter.secret in over:
                invitations.settle(self._store, each.person, each.letter.serial)

    def _alert(self, contact: Contact, text: str) -> None:
        self._tables.alerts.from_afar(friend(contact.name).label, text, wake_id(contact.proven[0]))

    def _brief_worker(self) -> None:
        contacts = contacts_in(self._store)
        titles = {wake_id(s): friend(each.name).label for each in contacts for s in each.proven}
        awaited = [wake_id(each.proven[0]) for each, _theirs in invitations.waiting(self._saves)]
        self._waking.keep_up(self, titles, awaited)


def route_to(letter: Letter) -> str:
    return table_route(bytes.fromhex(letter.secret))
