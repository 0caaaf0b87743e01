"""'Play Mia again' invites someone who has been played, with no link to send."""

import json
import os
from pathlib import Path

import pytest

from boneyard_web.contacts import letters
from boneyard_web.contacts.contact import CONTACTS, MOST_CONTACTS, contacts_in
from boneyard_web.contacts.invitations import waiting
from boneyard_web.contacts.letters import Letter, Word
from boneyard_web.contacts.meeting import record_meetings
from boneyard_web.contacts.postings import POSTINGS
from boneyard_web.friends import deeds, joining
from boneyard_web.friends.identity import change_identity, identity
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.screens.friends.invitations import about_invitation
from tests.ui.club import HOUR, MINUTE
from tests.ui.company import (
    company,
    device,
    follow,
    heading,
    link_of,
    notice,
    place_of,
    sit_down,
    take_turn,
    to_move,
    use,
)
from tests.ui.curve import CURVE
from tests.ui.player import dialog
from tests.ui.stored import backup, restore, set_aside_in
from tests.ui.tree import click, fill, find, find_all, inserts, name_of, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")

SAMPLES = Path(__file__).parents[1] / "stored"
DAY = 24 * HOUR
INVITED = ["Ann invites you to Dominoes"]


def browser(club, name, person=""):
    app = club.open()
    change_identity(app.saves.store, name=name, person=person)
    return app


def deal(club, host, guest, game="dominoes"):
    """By a link."""
    follow(host, f"invite={game}")
    club.wait()
    join(club, guest, link_of(host))


def join(club, guest, link=""):
    if link:
        follow(guest, link)
    club.wait()
    sit_down(guest, identity(guest.saves.store).name)
    club.wait(MINUTE)


def leave(club, *apps):
    for app in apps:
        joining.remove(app.context.tables.in_view)
        follow(app, "")
    club.wait(MINUTE)


def play(club, host, guest, game="dominoes"):
    """Afterwards neither has a table."""
    deal(club, host, guest, game)
    leave(club, host, guest)


@pytest.fixture
def friends(club):
    play(club, ann := browser(club, "Ann"), mia := browser(club, "Mia"))
    return ann, mia


def again_buttons(app, route="friends"):
    follow(app, route)
    return find_all(find_all(app, "div.again"), "button.primary")


def play_again(club, app, name="Mia"):
    [pressed] = [each for each in again_buttons(app) if f"Play {name} again" in name_of(each)]
    pressed.handlers["click"]()
    club.wait()
    club.wait()


def cards(app):
    follow(app, "")
    return find_all(inserts(app)["home-waiting"], "div.invited")


def invitations(app):
    return [name_of(card) for card in cards(app)]


def accept(club, app):
    click(cards(app), selector="button.game-card")
    join(club, app)


def decline(club, app):
    click(cards(app), "Not now")
    club.wait()


def status(app):
    about = about_invitation(app.context, place_of(app).table.terms.id)
    return about and about[0]


def reload(club, app, away=0):
    club.close(app)
    club.wait(away)
    app = club.open(app.host.route, app.host.storage, app.host.push.held)
    club.wait()
    return app


def contact_of(app):
    [contact] = contacts_in(app.saves.store)
    return contact


def person_of(app):
    return identity(app.saves.store).person


def forget_mia(club, app):
    follow(app, "friends")
    use(app, "More about Mia", "Forget Mia", "Forget")
    club.wait()


class Nosy:
    """A friend who knows an inbox, and reads and writes there by hand."""

    def __init__(self, club, app, person):
        self.heard = []
        self.channel = app.context.tables.relays.open(letters.inbox_of(person), self)
        club.wait()

    def since(self, _relay):
        return 0

    def received(self, _relay, message, _time):
        if message not in self.heard:
            self.heard.append(message)

    def connecting(self, _relay=""):
        pass

    caught_up = reported = connecting


@pytest.mark.parametrize("down", [0, 1], ids=["ntfy", "nostr"])
def test_a_friend_is_invited_to_the_last_game_and_sits_down_with_no_link(club, down):
    club.relays[down].stop()
    ann, mia = browser(club, "Ann"), browser(club, "Mia")
    play(club, ann, mia, "fives")
    assert [*map(name_of, again_buttons(ann))] == ["Play Mia again All Fives"]
    mia.host.sounds.clear()
    play_again(club, ann)
    assert (status(ann), place_of(ann).is_shared) == ("Mia is invited", True)
    assert (notice(mia), len(mia.host.sounds)) == ("Ann invites you to All Fives", 1)
    follow(mia, "friends")
    assert [*map(name_of, find_all(mia, "div.invited"))] == ["Ann invites you to All Fives"]
    accept(club, mia)
    assert {ann.screen.turn, mia.screen.turn} == {"player", "friend"}
    assert (status(ann), invitations(mia), ann.saves.store.all(POSTINGS)) == (None, [], [])
    assert ann.host.copied == ann.host.shared == []
    assert contact_of(ann).proven == contact_of(mia).proven
    assert len(contact_of(ann).proven) == 2


def test_the_size_target_and_house_rules_are_those_of_the_last_table(club, friends):
    ann, mia = friends
    last = contact_of(ann)
    terms = last.terms._replace(game="fives", size=4, target=50, house_rules=(("teams", "yes"),))
    ann.saves.store.put(CONTACTS, last._replace(terms=terms))
    play_again(club, ann)
    click(cards(mia), selector="button.game-card")
    club.wait()
    assert place_of(mia).table.terms[1:5] == terms[1:5]


def test_another_game_can_be_chosen_and_scores_offers_the_last(club, friends):
    ann, mia = friends
    assert [*map(name_of, again_buttons(ann, "scores"))] == ["Play Mia again Dominoes"]
    follow(ann, "friends")
    use(ann, "More about Mia", "Delta-Ominos")
    club.wait()
    assert invitations(mia) == ["Ann invites you to Delta-Ominos"]


def test_a_second_tap_makes_no_second_table_and_nor_does_the_friends(club, friends):
    ann, mia = friends
    [pressed] = again_buttons(ann)
    for _ in range(2):
        pressed.handlers["click"]()
    club.wait()
    play_again(club, ann)
    play_again(club, mia, "Ann")
    assert heading(mia) == INVITED[0]
    assert (len(ann.saves.store.all(PLACES)), mia.saves.store.all(PLACES)) == (1, [])


def test_what_waits_comes_before_friends_and_they_before_the_games(club, friends):
    ann, mia = friends
    deal(club, ann, mia)
    play_again(club, ann)
    follow(mia, "friends")
    assert [text_of(each) for each in find_all(mia, "h2")][:5] == [
        *("Invitations", "Your tables", "Against friends"),
        *("A room of your own", "Choose a game, and invite"),
    ]


def test_an_invitation_waits_for_a_closed_page_and_outlasts_reloads(club, friends):
    ann, mia = friends
    club.close(mia)
    play_again(club, ann)
    club.close(ann)
    club.wait(3 * DAY)
    mia = club.open("", mia.host.storage)
    assert invitations(mia) == INVITED
    for relay in club.relays:
        relay.forget()
    mia = reload(club, mia)
    assert (invitations(mia), mia.host.sounds) == (INVITED, [])
    assert invitations(reload(club, mia, away=7 * DAY)) == []


def test_the_inviter_learns_of_a_decline_and_may_ask_again_at_that_table(club, friends):
    ann, mia = friends
    play_again(club, ann)
    decline(club, mia)
    assert (status(ann), notice(ann)) == ("Mia cannot play now",) * 2
    assert (invitations(mia), mia.saves.store.all(POSTINGS)) == ([], [])
    nosy = Nosy(club, mia, person_of(ann))
    play_again(club, ann)
    nosy.channel.send(nosy.heard[0])  # the old refusal is no answer to this
    club.wait()
    assert (status(ann), invitations(mia)) == ("Mia is invited", INVITED)
    assert len(ann.saves.store.all(PLACES)) == 1


@pytest.mark.parametrize("is_away", [False, True])
@pytest.mark.parametrize("ending", ["cancelled", "full"])
def test_an_invitation_is_withdrawn_once_its_table_has_no_room(club, friends, ending, is_away):
    ann, mia = friends
    if is_away:
        club.close(mia)
    play_again(club, ann)
    if ending == "full":
        join(club, browser(club, "Cy"), link_of(ann))
    else:
        leave(club, ann)
    if is_away:
        mia = club.open("", mia.host.storage)
        assert mia.host.sounds == []
    assert (invitations(mia), ann.saves.store.all(POSTINGS)) == ([], [])


def test_a_table_that_is_seen_to_be_full_ends_its_invitation_with_no_letter(club, friends):
    ann, mia = friends
    play_again(club, ann)
    link = link_of(ann)
    club.close(ann)
    join(club, browser(club, "Cy"), link)
    click(cards(mia), selector="button.game-card")
    club.wait()
    assert invitations(mia) == []


@pytest.mark.parametrize("answer", [accept, decline])
def test_a_replayed_letter_does_not_bring_back_an_invitation(club, friends, answer):
    ann, mia = friends
    play_again(club, ann)
    nosy = Nosy(club, ann, person_of(mia))
    answer(club, mia)
    if answer is accept:
        leave(club, mia)
    mia = reload(club, mia)
    nosy.channel.send(nosy.heard[0])
    club.wait()
    assert (invitations(mia), mia.host.sounds) == ([], [])


def test_idle_pages_post_nothing_and_store_nothing_even_as_they_start(club, friends):
    ann, mia = friends
    play_again(club, ann)
    posts, written = club.posts, [app.host.storage.rows_written for app in friends]
    club.wait(2 * HOUR)
    ann, mia = reload(club, ann), reload(club, mia)
    club.wait(2 * HOUR)
    assert (club.posts, status(ann), invitations(mia)) == (posts, "Mia is invited", INVITED)
    assert [app.host.storage.rows_written for app in friends] == written


def test_a_move_does_not_write_the_contact_again(club, friends):
    deal(club, *friends)
    before = [*map(contact_of, friends)]
    take_turn(to_move(friends))
    club.wait()
    assert [*map(contact_of, friends)] == before


def test_an_inbox_fetches_only_what_is_new(club, friends):
    ann, mia = friends
    nosy = Nosy(club, ann, person_of(mia))
    for _ in range(20):
        nosy.channel.send(b"old")
        club.wait(10_000)
    club.close(ann)
    mia = reload(club, mia)
    given = [relay.given for relay in club.relays]
    reload(club, mia, away=MINUTE)
    assert all(r.given - before <= 5 for r, before in zip(club.relays, given, strict=True))


def test_only_a_relay_that_has_forgotten_is_given_the_letter_again(club, friends):
    ann, mia = friends
    club.close(mia)
    play_again(club, ann)
    nostr, ntfy = club.relays
    posts = nostr.posts
    ntfy.forget()
    reload(club, ann)
    assert nostr.posts == posts
    nostr.stop()
    assert invitations(club.open("", mia.host.storage)) == INVITED


def test_a_relay_that_keeps_nothing_is_not_given_the_letter_at_every_start(club, friends):
    ann, mia = friends
    club.relays[1].keeps_nothing = True
    play_again(club, ann)
    club.wait(MINUTE)
    club.relays[1].keeps_nothing = False
    reload(club, ann)
    club.relays[0].stop()
    assert (invitations(mia), Nosy(club, mia, person_of(mia)).heard) == (INVITED, [])


def test_with_no_relay_working_it_says_so_and_sends_the_letter_later(club, friends):
    ann, mia = friends
    for relay in club.relays:
        relay.stop()
    play_again(club, ann)
    assert status(ann) == "Not sent yet"
    assert find(ann, "button.primary", "Copy link")
    for relay in club.relays:
        relay.start()
    club.wait(3 * MINUTE)
    assert (status(ann), invitations(mia)) == ("Mia is invited", INVITED)


def test_a_site_with_no_relay_gives_the_link_and_says_so():
    ann, _bob = company()
    [pressed] = again_buttons(ann)
    pressed.handlers["click"]()
    ann.host.advance(100)
    assert (heading(ann), status(ann)) == ("Invite 1 friend", None)
    assert notice(ann) == "This site has no relay, so send the link."


def test_a_friend_from_before_there_were_contacts_gets_a_link(club, friends):
    ann, mia = friends
    ann.saves.store.delete(CONTACTS, person_of(mia))
    play_again(club, ann)
    assert "This time you get a link to send" in text_of(dialog(ann))
    use(ann, "Dominoes")
    club.wait()
    assert (heading(ann), invitations(mia)) == ("Invite 1 friend", [])


def test_a_browser_with_no_contact_or_none_for_a_year_dials_no_relay(club, friends):
    ann, mia = friends
    new = club.open()
    assert (new.host.network.dials, "contacts" in vars(new.context)) == (0, False)
    for app in new, mia:
        club.close(app)
    assert (ann := reload(club, ann, away=360 * DAY)).host.network.dials
    assert not reload(club, ann, away=10 * DAY).host.network.dials


def test_strangers_do_not_become_contacts(club, monkeypatch):
    deal(club, ann := browser(club, "Ann"), browser(club, "Mia"))
    store = device().saves.store
    with monkeypatch.context() as patch:
        patch.setattr(Roll, "is_between_strangers", True)
        record_meetings(store, CURVE, [place_of(ann)])
    assert store.all(CONTACTS) == []
    record_meetings(store, CURVE, [place_of(ann)])
    assert [each.proven for each in store.all(CONTACTS)] == [contact_of(ann).proven]


def test_only_the_latest_contacts_are_kept(club, friends):
    ann, _mia = friends
    mia = contact_of(ann)
    for n in range(1, MOST_CONTACTS):
        ann.saves.store.put(CONTACTS, mia._replace(person=f"{n:016x}", name="Old", met=n))
    play(club, ann, browser(club, "Cy"))
    kept = contacts_in(ann.saves.store)
    assert ([c.name for c in kept[:3]], len(kept), kept[-1].met) == (["Cy", "Mia", "Old"], 50, 2)
    assert len(again_buttons(ann)) == 3
    click(ann, "Show more")
    assert len(find_all(ann, "div.again")) == MOST_CONTACTS


def test_of_two_tabs_only_the_leader_posts_and_knocks_and_both_show_the_card(club, friends):
    ann, mia = friends
    others = [club.open("", app.host.storage) for app in friends]
    for app in friends:
        app.host.tab.leads = False
        app.host.sounds.clear()
    play_again(club, ann)
    assert len(Nosy(club, ann, person_of(mia)).heard) == 1
    assert (invitations(mia), invitations(others[1])) == (INVITED, INVITED)
    assert (len(mia.host.sounds), len(others[1].host.sounds)) == (0, 1)
    decline(club, mia)
    assert (invitations(others[1]), status(ann)) == ([], "Mia cannot play now")


def test_a_restored_backup_can_invite_and_be_invited(club, friends):
    ann, mia = friends
    play_again(club, ann)
    saved = backup(mia.saves)
    decline(club, mia)
    restore(mia.saves, saved)
    assert invitations(mia) == []  # it was answered since
    club.close(mia)
    restore((new := club.open()).saves, saved)
    club.wait()
    assert invitations(new) == INVITED
    decline(club, new)
    play_again(club, new, "Ann")
    assert invitations(ann) == ["Mia invites you to Dominoes"]


def test_a_forgotten_friend_is_not_heard_until_they_are_played_at_a_new_table(club, friends):
    ann, mia = friends
    deal(club, ann, mia)
    saved, route = backup(ann.saves), ann.host.route
    forget_mia(club, ann)
    restore(ann.saves, saved)
    follow(ann, route)
    take_turn(to_move(friends))
    club.wait()
    play_again(club, mia, "Ann")
    assert (invitations(ann), again_buttons(ann)) == ([], [])
    join(club, ann, link_of(mia))
    play_again(club, ann)
    assert invitations(mia) == INVITED


def test_the_friend_is_woken_once_by_an_id_that_only_the_two_can_tell(club):
    ann, mia = browser(club, "Ann"), browser(club, "Mia")
    deal(club, ann, mia)
    use(mia, "Table")
    fill(mia, "Notify me", "on")
    club.wait()
    club.close(mia)
    play_again(club, ann)
    club.relays[1].forget()
    reload(club, ann)
    wakes = club.relays[1].wakes_at(mia.context.waking.address)
    [pair] = [each for each, reason in wakes if reason == "invited"]
    assert mia.host.push.briefings[-1]["titles"][pair] == "Ann"
    mia = club.open("", mia.host.storage, mia.host.push.held)
    assert (mia.context.contacts.knows(pair), mia.context.contacts.knows("0" * 16)) == (True, False)
    assert pair in mia.host.push.briefings[-1]["awaited"]


def test_a_hidden_page_shows_a_notification(club, friends):
    ann, mia = friends
    change_identity(mia.saves.store, notifies=True)
    mia.host.tab.hide()
    play_again(club, ann)
    title, text, route = mia.host.tab.notified[-1]
    assert (title, [text]) == ("Ann", INVITED)
    assert mia.context.contacts.knows(route.removeprefix("open="))


def test_a_letter_that_overtakes_its_deal_is_read_once_the_secret_is_known(club, friends):
    ann, mia = friends
    play(club, browser(club, "Cy"), mia)
    contact = mia.saves.store.get(CONTACTS, person_of(ann))
    mia.saves.store.delete(CONTACTS, contact.person)
    mia = reload(club, mia)
    play_again(club, ann)
    assert invitations(mia) == []
    mia.saves.store.put(CONTACTS, contact)
    mia.host.tab.woken()
    club.wait()
    assert invitations(mia) == INVITED


def test_a_third_friend_learns_nothing_and_can_forge_nothing(club, friends):
    ann, mia = friends
    play(club, cy := browser(club, "Cy"), mia)
    play_again(club, ann)
    [envelope] = Nosy(club, cy, person_of(mia)).heard
    assert letters.opened(envelope, person_of(mia), contacts_in(cy.saves.store)) is None
    secret = place_of(ann).secret
    telling = secret, secret.hex().encode(), person_of(ann).encode(), b"Ann", b"dominoes"
    assert not [each for each in telling if each in envelope]
    [(_ann, invitation)] = waiting(mia.saves)
    withdrawal = invitation.letter._replace(word=Word.WITHDRAWN)
    Nosy(club, cy, person_of(mia)).channel.send(letters.sealed(withdrawal, contact_of(cy)))
    Nosy(club, cy, person_of(ann)).channel.send(envelope)  # back to its writer
    club.wait()
    assert (invitations(mia), invitations(ann)) == (INVITED, [])


def test_junk_and_altered_letters_change_nothing(club, friends):
    ann, mia = friends
    letter = Letter(Word.INVITED, "ab" * 16, "dominoes", 1)
    true = letters.sealed(letter, contact_of(ann))
    altered = [true[:n] + bytes([true[n] ^ 1]) + true[n + 1 :] for n in (0, 5, 20, 30, 60, 360)]
    unsound = [letter._replace(secret="x"), letter._replace(word="?"), letter._replace(serial=-1)]
    noise = [b"\x01" + os.urandom(letters.ENVELOPE - 1) for _ in range(30)]
    nosy, before = Nosy(club, ann, person_of(mia)), mia.host.storage.texts
    sealed = [letters.sealed(each, contact_of(ann)) for each in unsound]
    for junk in b"", true[:-1], true + b" ", *altered, *sealed, *noise:
        nosy.channel.send(junk)
    club.wait()
    assert (invitations(mia), mia.host.storage.texts) == ([], before)
    nosy.channel.send(letters.sealed(letter._replace(game="yet-to-come"), contact_of(ann)))
    club.wait()
    assert invitations(mia) == ["Ann invites you to a game"]


def test_one_who_claims_a_friends_id_and_name_can_neither_read_nor_forge(club, friends):
    ann, mia = friends
    eve, before = browser(club, "Mia", person_of(mia)), contact_of(ann)
    for _ in range(4):
        deal(club, eve, ann)
        eve.context.tables.in_view.act(lambda table: deeds.rename(table, "Eve"))
        club.wait()
        leave(club, eve, ann)
    assert (contact_of(ann).name, contact_of(ann).proven) == ("Mia", before.proven)
    play_again(club, eve, "Ann")
    assert invitations(ann) == []
    leave(club, eve)
    play_again(club, ann)
    assert (invitations(eve), invitations(mia)) == ([], INVITED)


def test_friends_who_go_by_different_secrets_still_hear_each_other(club, friends):
    ann, mia = friends
    play(club, ann, mia)
    known = contact_of(mia)
    mia.saves.store.put(CONTACTS, known._replace(proven=known.claimed, claimed=known.proven))
    play_again(club, ann)
    decline(club, mia)
    assert status(ann) == "Mia cannot play now"


def test_the_first_secret_stays_beside_the_latest_two(club, friends):
    ann, mia = friends
    seen = [*contact_of(ann).proven]
    for _ in range(3):
        play_again(club, ann)
        accept(club, mia)
        leave(club, ann, mia)
        seen.append(contact_of(ann).proven[0])
    assert contact_of(ann).proven == contact_of(mia).proven == (seen[3], seen[2], seen[0])


def test_the_longest_letter_fits_its_envelope(friends):
    contact = contact_of(friends[0])
    secrets = [f"{n:032x}" for n in range(6)]
    contact = contact._replace(proven=tuple(secrets[:3]), claimed=tuple(secrets[3:]))
    letter = Letter(Word.WITHDRAWN, "ab" * 16, "g" * 64, 10**13 - 1)
    envelope = letters.sealed(letter, contact)
    assert len(envelope) == letters.ENVELOPE
    for secret in contact.proven:
        reader = contact._replace(proven=(secret,), claimed=())
        assert letters.opened(envelope, contact.person, [reader]) == (reader, letter)


def test_the_stored_samples_of_a_contact_an_invitation_and_a_letter():
    """The table pins how a pair secret is made."""
    sample, app = json.loads((SAMPLES / "letters-1.json").read_bytes()), device()
    restore(app.saves, (SAMPLES / "backup-3-contacts.json").read_bytes())
    assert (invitations(app), set_aside_in(app.saves)) == (INVITED, [])
    [(ann, invitation)] = waiting(app.saves)
    envelope = bytes.fromhex(sample["envelope"])
    assert letters.opened(envelope, person_of(app), [ann]) == (ann, invitation.letter)
    assert letters.inbox_of(person_of(app)).hex() == sample["inbox"]
    assert letters.wake_id(ann.proven[0]) == sample["wake"]
    record_meetings(store := device().saves.store, CURVE, app.saves.store.all(PLACES))
    assert [each.proven for each in store.all(CONTACTS)] == [ann.proven]
