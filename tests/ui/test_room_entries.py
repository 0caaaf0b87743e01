"""A room's entries, how they merge, and which results count."""

import random

import pytest

from boneyard_web.database.schema import DamagedError
from boneyard_web.friends.events import id_of
from boneyard_web.rooms import locks
from boneyard_web.rooms.books import MOST_BY_ONE, Book, Mark, shared
from boneyard_web.rooms.bundles import Bundle, read_bundle, write_bundle
from boneyard_web.rooms.catching_up import MOST_IN_AN_ANSWER, owed
from boneyard_web.rooms.entries import (
    Card,
    Charter,
    Game,
    Lock,
    Notice,
    Phase,
    Removal,
    Report,
    Said,
    Score,
    Sitter,
    is_genuine,
    read_entry,
    signed,
)
from boneyard_web.rooms.register import MOST_CARDS, Register
from boneyard_web.rooms.results import results_in, tallies_of
from boneyard_web.sealing.arithmetic import scalar
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost

KEYS = [scalar(number).to_bytes(32) for number in range(MOST_CARDS + 9)]
IDS = [id_of(CURVE.public_key(key)) for key in KEYS]
ROOM, GAME, NOW = IDS[0], Game("fives", 2, 150, ()), 1_800_000_000


def by(member, body):
    return signed(CURVE, KEYS[member], ROOM, body)


def report(*seats, time=NOW):
    """Each seat is a member, a side and a verdict."""
    scores = tuple(Score(IDS[member], "", side, verdict, 0) for member, side, verdict in seats)
    return Report(time, "2027-01-15", "0" * 16, 1, "partners", scores)


def counted(*entries):
    return results_in(Book(ROOM, "results-2027-01").plus(entries))


def any_body(source):
    time, member = NOW + source.randrange(5), source.randrange(6)
    sitters = (Sitter(IDS[member], "Ж"),)
    phase, secret = source.choice([*Phase]), bytes([source.randrange(4)]) * 16
    return source.choice(
        [
            (0, Charter(time, NOW, f"{time}", GAME)),
            (0, Lock(time, source.randrange(3), 0, bytes(32), (secret,))),
            (member, Card(time, f"{member}", (), source.random() < 0.3)),
            (member, Notice(time, secret, source.randrange(2), phase, 1, GAME, sitters, 1)),
            (member, Said(time, "a\nb \ud800")),
            (member, report((member, 0, "won"))),
        ]
    )


WON = report((0, 0, "won"), (1, 1, "lost"), (2, 0, "won"), (3, 1, "lost"))


@pytest.mark.parametrize(
    ("signers", "counts"),
    [((0,), 0), ((1,), 0), ((0, 2), 0), ((1, 3), 0), ((0, 5), 0), ((2, 3), 1), ((0, 1, 2, 3), 1)],
)
def test_a_match_counts_once_both_sides_have_signed_it(signers, counts):
    assert len(counted(*(by(member, WON) for member in signers))) == counts


def test_reports_that_differ_do_not_count():
    lie = report((0, 0, "lost"), (1, 1, "won"), (2, 0, "lost"), (3, 1, "won"))
    assert counted(by(0, WON), by(1, lie)) == []


def test_two_who_share_a_win_cannot_give_a_third_a_loss():
    shared_win = report((0, 0, "won"), (1, 1, "won"), (2, 2, "lost"))
    assert counted(by(0, shared_win), by(1, shared_win)) == []
    assert counted(*(by(member, shared_win) for member in range(3))) == [shared_win]


def test_a_result_counts_only_for_those_who_signed_it_and_displaces_no_other():
    true = report((0, 0, "won"), (1, 1, "lost"))
    false = report((2, 0, "won"), (0, 1, "lost"), (9, 1, "lost"), time=NOW + 9)
    tallies = tallies_of(counted(by(0, true), by(1, true), by(2, false), by(9, false)))
    assert {(t.won, t.lost) for t in tallies if t.member == IDS[0]} == {(1, 0)}
    assert {(t.won, t.lost) for t in tallies if t.member == IDS[1]} == {(0, 1)}


def test_a_resignation_signs_only_for_an_outcome_in_which_its_author_lost():
    assert counted(by(0, WON), by(1, report((1, 1, "lost")))) == [
        WON._replace(scores=WON.scores[:2])
    ]
    assert counted(by(1, WON), by(0, report((0, 0, "lost")))) == []


def test_a_match_that_has_ended_afresh_counts_once_as_it_last_ended():
    first, last = (
        report((0, 0, "won"), (1, 1, "lost")),
        report((0, 0, "lost"), (1, 1, "won"), time=NOW + 9),
    )
    results = counted(*(by(member, each) for each in (last, first) for member in (0, 1)))
    assert [(t.member, t.won, t.lost) for t in tallies_of(results)] == [
        (IDS[1], 1, 0),
        (IDS[0], 0, 1),
    ]


@pytest.mark.parametrize(
    "body", [Charter(NOW, NOW, "", GAME), Removal(NOW, IDS[2]), Lock(NOW, 1, 0, bytes(32), ())]
)
def test_only_the_maker_writes_the_charter_a_removal_or_a_lock(body):
    assert is_genuine(CURVE, ROOM, by(0, body))
    assert not is_genuine(CURVE, ROOM, by(1, body))


def test_an_entry_is_good_for_one_room_and_one_text():
    entry = by(1, Said(NOW, "yes"))
    assert not is_genuine(CURVE, IDS[1], entry)
    assert not is_genuine(CURVE, ROOM, read_entry(entry.line.replace('"yes"', '"no"')))


def test_a_lock_opens_only_for_those_it_was_wrapped_for():
    secret, maker = locks.new_secret(), CURVE.public_key(KEYS[0])
    wrapped = tuple(locks.wrapped(CURVE, KEYS[0], CURVE.public_key(k), secret) for k in KEYS[:3])
    lock = Lock(NOW, 1, 0, locks.check_of(secret), wrapped)
    opened = [locks.unwrapped(CURVE, key, maker, lock) for key in KEYS[:5]]
    assert opened == [secret] * 3 + [None] * 2


@pytest.mark.parametrize("seed", range(20))
def test_the_register_is_the_same_in_whatever_order_it_is_told(seed):
    source = random.Random(seed)
    entries = [by(*any_body(source)) for _ in range(40)]
    whole, piecemeal = Register().plus(entries), Register()
    for entry in source.sample(entries, len(entries)):
        piecemeal = piecemeal.plus([entry])
    assert piecemeal == whole
    assert whole.plus(entries) is whole


def test_no_flood_of_cards_crowds_a_member_out():
    members = Register().plus(by(number, Card(NOW, "")) for number in range(3))
    flooded = members.plus(by(number, Card(NOW - 9, "")) for number in range(3, len(KEYS)))
    assert len(flooded.members) == MOST_CARDS
    assert flooded.members.keys() > members.members.keys()


def test_one_member_cannot_fill_a_book():
    book = Book(ROOM, "talk-2027-01").plus(by(1, Said(NOW, str(n))) for n in range(MOST_BY_ONE + 5))
    assert len(book.entries) == MOST_BY_ONE
    assert (book.has_room_for(IDS[1]), book.has_room_for(IDS[2])) == (False, True)


@pytest.mark.parametrize("seed", range(10))
def test_a_bundle_reads_back_and_any_change_to_an_entry_is_refused_or_unsigned(seed):
    source = random.Random(seed)
    entries = tuple(by(*any_body(source)) for _ in range(6))
    bundle = Bundle("a" * 16, entries, {"talk-2027-01": Mark(3, "0" * 12)}, True)
    assert read_bundle(write_bundle(bundle)) == bundle
    for _ in range(300):
        entry = source.choice(entries)
        at = source.randrange(154, len(entry.line))
        line = entry.line[:at] + source.choice([*'0-9"[]{},:ef', "null", ""]) + entry.line[at + 1 :]
        try:
            changed = read_entry(line)
        except ValueError:
            continue
        assert line == entry.line or not is_genuine(CURVE, ROOM, changed)


def test_a_bundle_that_inflates_too_far_is_refused():
    with pytest.raises(DamagedError, match="too long"):
        read_bundle(write_bundle(Bundle(entries=(by(1, Said(NOW, "x" * 200)),) * 2_000)))


@pytest.mark.parametrize("seed", range(6))
def test_two_books_with_any_gaps_come_to_agree_by_asking(seed):
    source, name, host = random.Random(seed), "talk-2027-01", FakeHost()
    entries = [
        by(n % 3, Said(NOW + n, "")) for n in range(source.choice([9, 3 * MOST_IN_AN_ANSWER]))
    ]
    books = [Book(ROOM, name).plus(source.sample(entries, len(entries) * 2 // 3)) for _ in range(2)]
    whole = books[0].plus(books[1].entries)

    async def read(_name):
        return books[0]

    for turn in range(16):
        ours, theirs = ({name: book.mark} for book in books)
        answer = host.run(owed(ours, shared(theirs), read, turn // 2))
        assert len(answer) <= MOST_IN_AN_ANSWER
        books = [books[1].plus(answer), books[0]]
    assert books == [whole, whole]
