"""A room lasts for years: in backups, and over relays that forget."""

import json
from datetime import UTC, datetime

import pytest

from tests.ui.club import HOUR, MINUTE, Club, club_of
from tests.ui.company import (
    follow,
    link_of,
    use,
)
from tests.ui.family import (
    SETTLED,
    back,
    close_all,
    family,
    go_in,
    has_results,
    join,
    members,
    messages,
    open_room,
    open_table,
    reports_of,
    room_of,
    standings,
    write,
)
from tests.ui.stored import backup, restore, set_aside_in, tab
from tests.ui.test_stored_samples import SAMPLES
from tests.ui.tree import fill, submit, text_of

DAY = 24 * HOUR


def test_a_room_is_in_the_backup():
    club = Club()
    ann, bob = family(club, 2)
    open_table(club, ann, bob)
    use(ann, "Game", "Resign", "Resign")
    club.wait(SETTLED)
    go_in(club, bob)
    write(club, bob, "Hello")
    expected = standings(bob), members(bob)[:1]
    close_all(club)
    club.forget()
    saves, host = tab()
    restore(saves, backup(bob.saves))
    new = club.open(open_room(bob).link(), host.storage)
    assert (standings(new), members(new)[:1]) == expected
    assert messages(club, new) == ["Hello"]


def test_an_older_backup_takes_nothing_away():
    club = Club()
    ann, bob = family(club, 2)
    write(club, ann, "One")
    old = backup(bob.saves)
    write(club, ann, "Two")
    use(ann, "This room", "Change the link", "Change it")
    club.wait(SETTLED)
    restore(bob.saves, old)
    bob = back(club, bob)
    club.wait(SETTLED)
    assert messages(club, bob) == ["One", "Two"]
    assert room_of(bob).state == room_of(ann).state


@pytest.mark.parametrize("kind", ["nostr", "ntfy"])
def test_any_members_device_refills_relays_that_have_forgotten(kind):
    club = club_of(kind)
    ann, bob = family(club, 2)
    write(club, ann, "Hello")
    link = link_of(ann)
    close_all(club)
    club.forget()
    club.advance(40 * DAY)
    cy = club.open(link)
    assert "Nobody has been in this room lately" in text_of(cy)
    back(club, bob)
    club.wait(SETTLED)
    fill(cy, "Your name", "Cy")
    submit(cy)
    club.wait(MINUTE)
    assert messages(club, cy) == ["Hello"]
    assert len(members(cy)) == 3


def test_members_who_are_never_there_together_still_come_to_agree():
    club = Club()
    ann, bob = family(club, 2)
    club.close(bob)
    for number in range(30):
        write(club, ann, str(number))
    close_all(club)
    club.forget()
    for app in bob, ann, bob:
        club.advance(HOUR)
        visit = back(club, app)
        club.wait(SETTLED)
        club.close(visit)
    assert messages(club, visit) == [str(number) for number in range(30)]


@pytest.mark.parametrize("held", [([1, 2], [3]), (range(150), range(1, 150))])
def test_members_whose_books_differ_anywhere_come_to_agree(held):
    club = Club()
    apps = family(club, 2)
    rooms, now, day = [*map(room_of, apps)], int(club.now()), apps[0].host.today()
    for app, numbers in zip(apps, held, strict=True):
        follow(app, "")
        reports = [entry for n in numbers for entry in reports_of(*rooms, day, n, now + n)]
        open_room(app).ledger.receive(reports)
    club.wait(MINUTE)
    go_in(club, *apps)
    club.wait(5 * MINUTE)
    assert [standings(app)["Ann"][0] for app in apps] == [len({*held[0], *held[1]})] * 2


def age(club, apps, months, each_month):
    """As if they had played so much, and the relays had forgotten it all."""
    one, other = map(room_of, apps[:2])
    for month in range(months):
        close_all(club)
        club.advance(30 * DAY)
        day = datetime.fromtimestamp(club.now(), UTC).date().isoformat()
        numbers = range(month * each_month, (month + 1) * each_month)
        entries = [
            e
            for n in numbers
            for e in reports_of(one, other, day, n, int(club.now()) + n % each_month)
        ]
        apps = [back(club, app, "") for app in apps]
        for app in apps:
            open_room(app).ledger.receive(entries)
        club.wait()
    club.forget()
    return apps


def cost_of_opening(club, app):
    """Messages and characters fetched, and rows and characters read, on a second visit."""
    close_all(club)
    back(club, app)
    club.wait(SETTLED)
    close_all(club)
    read, database = [], type(app.host.database)
    original, given = database.read, sum(relay.given for relay in club.relays)

    async def counted(*arguments, **more):
        read.extend(rows := await original(*arguments, **more))
        return rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "read", counted)
        back(club, app)
        club.wait(SETTLED)
    fetched = sum(relay.given for relay in club.relays) - given
    return fetched, len(read), sum(len(row.text) for row in read)


def test_opening_a_room_costs_the_same_in_its_third_year():
    club = Club()
    apps = age(club, family(club, 2), 1, 20)
    fetched, rows, size = cost_of_opening(club, apps[0])
    apps = age(club, apps, 35, 20)
    later = cost_of_opening(club, apps[0])
    assert has_results(apps[0]) > 35 * 20 * 2 - 1
    assert later[:2] == (fetched, rows)
    assert later[2] - size < 35 * 150  # each month has a line in the room's own record


def test_a_newcomer_is_given_years_of_results_a_little_at_a_time():
    club = Club()
    ann, _bob = age(club, family(club, 2), 12, 40)
    close_all(club)
    ann = back(club, ann)
    club.wait(SETTLED)
    nostr, ntfy = club.relays
    before = nostr.posts, ntfy.posts
    cy = join(club, link_of(ann), "Cy")
    assert "Some results have yet to reach this device" in text_of(cy)
    club.wait(4 * MINUTE)
    assert "Some results have yet" not in text_of(cy)
    for app in ann, cy:
        fill(app, "Month", "all")
        club.wait(0)
        assert standings(app) == {"Ann": [480, 0, 480], "Bob": [0, 480, 480]}
    assert nostr.posts - before[0] < 80
    assert ntfy.posts - before[1] < 10


def test_the_stored_samples_of_a_room_and_its_links():
    """Ann has lost to Bob, and removed Cy."""
    club, links = Club(), json.loads((SAMPLES / "rooms-1.json").read_bytes())
    ann = club.open()
    restore(ann.saves, (SAMPLES / "backup-3-rooms.json").read_bytes())
    follow(ann, links["room"])
    club.wait(SETTLED)
    tablet = club.open(links["private"])
    club.wait(MINUTE)
    assert not set_aside_in(ann.saves)
    assert link_of(ann) == links["room"]
    for app in ann, tablet:
        assert members(app) == ["AnnYou · Made the room", "Bob"]
        assert standings(app) == {"Bob": [1, 0, 1], "Ann": [0, 1, 1]}
        assert messages(club, app) == ["Muggins tonight? 🁣", "At eight"]
