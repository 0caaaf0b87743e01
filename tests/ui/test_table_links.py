"""A table's links, as they are made, and as people really send them."""

import pytest

from boneyard_web.friends.events import (
    ROLL,
    Invited,
    signed,
)
from boneyard_web.friends.links import (
    MAX_ROUTE,
    TableLink,
    TableLinkError,
    read_table_route,
    table_route,
)
from boneyard_web.friends.message import (
    Message,
)
from boneyard_web.sealing.arithmetic import ORDER
from boneyard_web.sharing.pasted import table_route_in
from tests.ui.curve import CURVE
from tests.ui.party import Party
from tests.ui.wire import all_of, base_32, midway


def test_an_invitation_is_short():
    assert len(Party().route()) < 700


def test_a_private_link_has_its_seats_key_and_no_other_link_does():
    party = midway()
    keys = [read_table_route(party.route(number)).key for number in (0, 1, None)]
    assert keys == [*(person.key for person in party.people), b""]
    assert not any(base_32(person.key) in party.route() for person in party.people)
    guessed = party.route().replace("&game", f"&seat={party.people[0].id}&game")
    with pytest.raises(TableLinkError):
        read_table_route(guessed)


@pytest.mark.parametrize("key", [bytes(32), ORDER.to_bytes(32), b"\1" * 31, b"\1" * 33])
def test_a_link_with_an_impossible_key_is_refused(key):
    with pytest.raises(TableLinkError):
        read_table_route(table_route(midway().secret, key=key))


def test_a_link_with_another_tables_game_is_refused():
    with pytest.raises(TableLinkError):
        read_table_route(table_route(Party(seed=1).secret, all_of(midway())))


def test_nobody_but_the_host_can_set_a_tables_terms():
    party = midway()
    ann, bob = party.people
    for terms in ann.table.terms, ann.table.terms._replace(host=bob.id):
        event = signed(CURVE, bob.key, party.id, ROLL, (), Invited(terms))
        with pytest.raises(TableLinkError):
            read_table_route(table_route(party.secret, Message(events=(event,))))


@pytest.mark.parametrize("seat", [None, 1], ids=["table", "seat"])
@pytest.mark.parametrize(
    "sent",
    [
        "{}.",
        "({})",
        "Come and play Dominoes with me. {}\nSee you!",
        lambda link: link.upper(),
        lambda link: link.replace("&", "&amp;"),
        lambda link: link.replace("#", "%23").replace("=", "%3D").replace("&", "%26"),
        lambda link: link.replace("#", "%23").replace("=", "%3d").replace("&", "%26"),
        lambda link: "\r\n".join(link[at : at + 76] for at in range(0, len(link), 76)),
    ],
)
def test_a_link_as_people_really_send_it_opens(sent, seat):
    party = midway()
    link = "https://example.org/boneyard/#" + party.route(seat)
    text = sent.format(link) if isinstance(sent, str) else sent(link)
    key = b"" if seat is None else party.people[seat].key
    expected = TableLink(party.secret, all_of(party, seat), key)
    assert read_table_route(table_route_in(text)) == expected


def test_a_link_that_is_cut_off_says_so():
    party = Party().seat(is_dealt=False)
    route, key = party.route(0), party.people[0].key
    whole = table_route(party.secret), table_route(party.secret, key=key)
    for cut in (route[:end] for end in range(len(route)) if route[:end] not in whole):
        try:
            link = read_table_route(cut)
        except TableLinkError:
            continue
        assert link == TableLink(party.secret, key=key, is_cut_off=True), cut


def test_a_link_that_is_altered_never_opens_another_game():
    party = Party().seat(is_dealt=False)
    route, message, refused = party.route(0), all_of(party), 0
    for at in range(len("table="), len(route)):
        try:
            link = read_table_route(route[:at] + "7" + route[at + 1 :])
        except TableLinkError:
            refused += 1
        else:
            assert (link.secret, link.game or message) == (party.secret, message)
            refused += link.game is None
    assert refused > 0.85 * len(route)
    with pytest.raises(TableLinkError, match="too long"):
        read_table_route(route + "a" * MAX_ROUTE)
