"""Every screen and dialog, at its fullest. Each function goes through some, and names each."""

from dataclasses import replace
from functools import cache
from itertools import islice

from playwright.sync_api import expect

from boneyard.core.tiles import spell
from boneyard.games.chain.voids import voids
from boneyard_web.friends import deeds
from boneyard_web.friends.links import read_table_route, table_route
from boneyard_web.friends.terms import Kind, table_id
from boneyard_web.play.contest import Seat
from boneyard_web.screens.puzzles.sets import names_in
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.skill import SKILL
from boneyard_web.ui.names import GUEST
from tests.e2e.company_sights import LONG_NAMES, anyone, rooms
from tests.e2e.database import HOLD, OPEN, storage_of, write_to
from tests.e2e.devices import choose_backup, device
from tests.e2e.home_sights import homes
from tests.e2e.pad_sights import pad
from tests.e2e.pages import FINISH, visit
from tests.e2e.rating_sights import ratings, summaries
from tests.e2e.tabletop import await_turn, button, choose, rest, sit, status, tile
from tests.ui import positions
from tests.ui.party import Party, come_back, dealt_party, moved_seat
from tests.ui.positions import (
    first,
    fork,
    largest_hand,
    own_turns,
    plays,
    seated,
    starter,
    torn_bone,
    worked,
)
from tests.ui.stored import altered, backup, finished, remove, restore, tab

# A job that awaits the database goes on late enough to show its progress, and stops there.
_UNTIL_PROGRESS_SHOWS = f"""async () => {{
  const database = await ({OPEN})();
  const watcher = new MutationObserver(() => {{
    if (document.querySelector("dialog progress")) watcher.disconnect(), ({HOLD})(database);
  }});
  watcher.observe(document.body, {{ childList: true, subtree: true }});
  setTimeout(release, 300);
}}"""


def pages(page):
    games = (seated(played, LONG_NAMES[0]) for played in (fork(), worked("triangles, won")))
    sit(page, *games, route="")
    yield "home"
    for route in ("rules", "scores", "history", "partners", "fives"):
        visit(page, route)
        yield route
    page.get_by_role("radio", name="4", exact=True).check()
    page.get_by_role("button", name="Seat 2").click()
    yield "setup, with a computer's seat open"
    page.get_by_role("radio", name="Person").check()
    page.get_by_label("Name for seat 2").fill(LONG_NAMES[1])
    page.get_by_label("Play to").fill("none")
    button(page, "Play").click()
    yield "setup for four, with a fault"
    shared = seated(first("scored", lambda p: p.steps[9:], 4), *LONG_NAMES)
    sit(page, shared, seated(fork(), LONG_NAMES[0]), route="")
    yield "home, with games in progress"
    visit(page, "dominoes")
    choose(page, "Game", "Players and rules")
    page.locator("#app").get_by_text("House rules").click()
    page.get_by_role("radio", name="A tie").check()
    yield "a house rule"
    page.keyboard.press("Escape")


def bones(page):
    sit(page, seated(fork(), LONG_NAMES[0]))
    tile(page, "3-5").click()
    yield "a choice of ends"
    tile(page, "0-0").click()
    yield "a refusal"
    sit(page, seated(own_turns("longest chain")[-1]))
    yield "the longest chain"
    sit(page, seated(positions.twenty_one_bones()))
    yield "21 bones"
    sit(page, seated(positions.long_arms()))
    page.keyboard.type("+++")
    yield "a chain, zoomed in"


def triangles(page):
    sit(page, seated(starter()))
    tile(page, "1-2-2").click()
    yield "a triangle in hand"
    sit(page, seated(own_turns("widest board")[-1]))
    yield "the widest board"
    sit(page, seated(positions.named("wide-board")))
    tile(page, "0-2-2").click()
    yield "places that are far apart"
    sit(page, seated(largest_hand("a large hand of triangles, picked by choice")))
    yield "27 triangles"
    sit(page, seated(positions.hoard_of_triangles()))
    yield "over 35 triangles"


def four_seats(page):
    sit(page, seated(first("fives", lambda p: p.turn == 0 and all(p.board.arms), 4)))
    yield "four arms"
    sit(page, seated(first("scored", lambda p: p.turn == 0 and p.steps[9:], 4)))
    yield "scored triangles for four"
    sit(page, seated(first("partners", lambda p: p.steps[5:]), *LONG_NAMES))
    yield "the cover"
    button(page, "Show my hand").click()
    yield "two teams"
    page.locator("[data-seat]").first.click()
    yield "who is at the table"
    sit(page, seated(first("muggins", lambda p: p.turn == 0 and voids(p.view(0), 1)[3:], 3)))
    yield "three seats, and four numbers that one lacks"


def trains(page):
    sit(page, seated(first("train", lambda p: p.turn == 0 and plays(p)[3:], 2)))
    button(page, "Line up").click()
    page.locator("[data-playable]").first.click()
    yield "a run, and a choice of trains"
    sit(page, seated(positions.hoard_for_trains()))
    yield "30 bones for trains"
    busy = first("train", lambda p: p.turn == 0 and p.board.uncovered and p.steps[60:], 8)
    contest = seated(busy, *LONG_NAMES)
    sit(page, altered(contest, match=replace(contest.match, earlier=((188,) * 8,) * 3)))
    yield "eight trains, under the cover"
    button(page, "Show my hand").click()
    yield "eight trains, and a double to cover"
    page.locator('[data-train="M"]').click()
    yield "a whole train"
    page.keyboard.press("Escape")
    choose(page, "Game", "Score sheet")
    yield "the score sheet for eight"
    sit(page, seated(end := first("train", lambda p: p.outcome, 8)))
    yield "the result for eight"
    visit(page, review_route(end))
    yield "a review of trains"
    sit(page, route="train")
    page.get_by_role("radio", name="8", exact=True).check()
    page.locator("#app").get_by_text("House rules").click()
    yield "setup for eight"


def coops(page):
    def crowded(played):
        return played.turn == 0 and played.board.ends[15:]

    sit(page, seated(first("chicken", lambda p: p.turn == 0 and p.steps and plays(p), 2)))
    yield "an engine that wants bones"
    sit(page, seated(first("chicken", lambda p: crowded(p) and p.board.foot, 6)))
    yield "a foot that wants filling"
    torn = first("chicken", lambda p: crowded(p) and torn_bone(p), 8)
    contest = seated(torn, *LONG_NAMES)
    sit(page, altered(contest, match=replace(contest.match, earlier=((188,) * 8,) * 3)))
    button(page, "Show my hand").click()
    tile(page, spell(torn_bone(torn))).click()
    yield "eight seats, and a choice of two numbers"
    sit(page, seated(positions.fullest_coop()))
    yield "22 open ends"
    sit(page, seated(positions.fullest_coop(set="12", sides="6")))
    yield "30 open ends"
    sit(page, seated(end := first("chicken", lambda p: p.outcome, 8)))
    yield "the result of a coop for eight"
    visit(page, review_route(end))
    yield "a review of a coop"
    sit(page, route="chicken")
    page.locator("#app").get_by_text("House rules").click()
    yield "setup for Chicken Foot"


def partners(page):
    sit(page, seated(first("cuban", lambda p: p.turn == 0 and p.steps[20:])))
    yield "double nines"
    sit(page, seated(first("dominican", lambda p: p.turn == 0 and p.awards and p.steps[-1].awards)))
    yield "a bonus, called out"
    sit(page, seated(first("jamaican", lambda p: p.turn == 0 and p.steps[5:])))
    yield "love all"
    sit(page, route="fives")
    page.locator("#app").get_by_text("House rules").click()
    page.get_by_role("radio", name="Yes").check()
    yield "a house rule that changes the table"
    button(page, "Play").click()
    await_turn(page)
    yield "teams, with a boneyard"
    choose(page, "Game", "This table’s rules")
    yield "this table’s rules"
    page.keyboard.press("Escape")


def results(page):
    for name, before, move in (
        ("the longest chain", own_turns("longest chain")[-1], "65"),
        ("a large hand", own_turns("a large hand of triangles, picked by choice")[-1], "d"),
    ):
        sit(page, seated(before))
        page.keyboard.type(move)
        await_turn(page, "over")
        yield f"the result, with {name}"
    sit(page, seated(first("fives", lambda p: p.outcome, 4), *LONG_NAMES))
    yield "the result for four"
    choose(page, "Game", "Score sheet")
    yield "the score sheet"
    page.keyboard.press("Escape")
    button(page, "Share").click()
    yield "sharing"


def review(page):
    sit(page, route=review_route(worked("no double dealt")))
    page.locator("[data-judged]").wait_for()
    yield "review"
    page.locator("button.overview").click()
    yield "skill and luck"
    page.keyboard.press("Escape")
    visit(page, review_route(first("partners", lambda p: p.outcome and len(p.steps) < 27)))
    page.locator("[data-judged]").wait_for()
    button(page, "Next mistake").click(force=True)
    yield "review for four"
    sit(page, seated(end := worked("triangles, won"), *LONG_NAMES[:2]), route=review_route(end))
    yield "a review for two people"
    page.locator("button.side").click()
    yield "changing sides"
    page.keyboard.press("Escape")


def dialogs(page):
    sit(page, seated(fork()))
    for name in ("Game", "Options", "Quit", "Messages"):
        button(page, name).click()
        yield f"the dialog for {name}"
        page.keyboard.press("Escape")
    for item in ("Players and rules", "Moves so far", "Tiles not yet seen", "Keys", "Fair deal"):
        choose(page, "Game", item)
        yield item
        page.keyboard.press("Escape")
    button(page, "Hint").click()
    button(page, "Show the hint").click()
    expect(status(page)).to_contain_text("%")
    yield "a hint"


def plain_words(page):
    easy_to_see = {"bones": "numerals", "triangles": "ivory", "easy_to_see": True}
    sit(page, seated(first("fives", lambda p: p.outcome)), felt="wine", **easy_to_see)
    choose(page, "Game", "Fair deal")
    button(page, "Verify").click()
    page.get_by_text("Check it yourself").click()
    yield "a verified deal, unfolded"
    page.keyboard.press("Escape")
    button(page, "Share").click()
    page.get_by_text("Links and notation").click()
    yield "sharing, unfolded"
    sit(page, seated(starter()), felt="blue", **easy_to_see)
    yield "large ivory triangles"


def daily(page):
    sit(page, route="daily=2026-12-01")
    yield "a daily deal"
    page.evaluate(FINISH)
    expect(page.get_by_text("Playing…")).to_have_count(0)
    yield "a daily deal’s result"
    visit(page, "calendar")
    yield "the calendar"


def practice(page):
    sit(page, route="puzzles")
    page.locator("main summary").last.click()
    yield "the puzzles"
    visit(page, f"puzzle={names_in('3')[0]}")
    yield "a puzzle"
    button(page, "Answer").click()
    yield "a puzzle’s answer"
    visit(page, "lessons")
    yield "the lessons"
    for name in ("partners", "trains"):
        visit(page, f"lesson={name}")
        await_turn(page)
        yield f"the lesson in {name}"
    saves, host = tab(storage_of(page))
    for judged in positions.judged([0.3, 0.1, 0.2] * 15, player_id=saves.roster.id(GUEST)):
        saves.store.add(SKILL, judged)
    write_to(page, host.storage)
    visit(page, "scores")
    page.locator(".graph.trend").first.wait_for()
    yield "the trend in skill"


@cache
def _two_devices():
    """Ours, and a backup with a namesake of its player, one who is removed here, and a stranger."""
    one, two, three, four = LONG_NAMES
    saves, host = tab(device(finished(20, name=three)))
    theirs = device(finished(21, name=one), finished(22, name=four))
    restore(other := tab(theirs)[0], backup(saves))
    remove(saves, three)
    games = [finished(seed, name=one) for seed in range(8)]
    games += [finished(8, "scored", one), finished(9, "block", seats=(Seat(one), Seat(two)))]
    for game in games:
        assert saves.shelf.save(game)
    saves.preferences.change(player=one)
    return host.storage, backup(other)


def history(page):
    storage, file = _two_devices()
    sit(page, route="")
    write_to(page, storage, empties=True)
    visit(page, "history")
    expect(page.locator("button.past-game")).to_have_count(8)
    yield "history, with filters and pages"
    button(page, "Older games").click()
    yield "history's last page"
    game, opponent, _result = page.locator(".filters select").all()
    game.select_option("scored")
    opponent.select_option(label=LONG_NAMES[1])
    expect(page.locator("button.past-game")).to_have_count(0)
    yield "filters that find nothing"
    choose_backup(page, file)
    expect(page.locator("dialog .choices")).to_have_count(2)
    yield "a backup, with questions"
    page.get_by_role("radio", name="Someone else").check()
    button(page.get_by_role("dialog"), "Restore").click()
    button(page, "OK").wait_for()
    yield "a backup, restored"
    button(page, "OK").click()
    page.evaluate(HOLD)
    try:
        button(page, "Back up").click()
        page.evaluate(_UNTIL_PROGRESS_SHOWS)
        page.get_by_role("progressbar").wait_for()
        yield "a backup's progress"
        expect(page.get_by_role("progressbar")).to_be_attached()
        button(page, "Cancel").click()
    finally:
        page.evaluate("release()")


def _named(party):
    for person, name in zip(party.people, LONG_NAMES, strict=False):
        person.tell(deeds.rename, name)
        party.people[0].hear(person.table.log, {})
    return party


def _with_guests(route):
    """The table of that link, with every open chair taken."""
    link, party = read_table_route(route), Party(seed=7)
    party.secret, party.id, events = link.secret, table_id(link.secret), link.game.events
    for name in LONG_NAMES[1:]:
        (guest := party.newcomer()).hear(events, {})
        guest.tell(deeds.sit, guest.id[:16], name)
        events = guest.table.log
    return table_route(link.secret, guest.place.message(events))


def lobbies(page):
    sit(page, route="friends")
    yield "playing a friend"
    button(page, "Partners").click()
    yield "the terms of an invitation"
    button(page, "Invite").click()
    page.get_by_label("Your name").fill(LONG_NAMES[0])
    page.locator(".lobby button.chair").nth(1).click()
    yield "a host, arranging the seats"
    button(page, "QR code").click()
    page.get_by_role("img", name="QR code").wait_for()
    yield "a QR code"
    visit(page, _named(Party("fives", 3, seed=1)).route())
    yield "an invitation"
    button(page, "Sit down").click()
    yield "waiting for the host"
    visit(page, _named(Party("partners", seed=6)).route())
    page.get_by_role("radio", name="With").check()
    yield "a choice of teams"
    visit(page, "invite=partners")
    link = page.locator("[data-link]").get_attribute("data-link").partition("#")[2]
    visit(page, _with_guests(link))
    page.locator("button[data-start]").wait_for()
    yield "a table that is ready to start"
    visit(page, _named(dealt_party("partners", seed=2)).route())
    page.get_by_role("heading", name="This table is full").wait_for()
    yield "a full table"
    button(page, "Watch").click()
    page.locator("main.table").wait_for()
    yield "watching a table"
    visit(page, table_route(b"a lost table...."))
    yield "a table that is not found"


def friends(page):
    sit(page, route="")
    visit(page, _named(Party("fives", 3, seed=3).seat(is_dealt=False)).route(0))
    page.locator("main.table .banner button").wait_for()
    yield "friends, waiting for the deal"
    party = _named(dealt_party("partners", seed=4))
    next(islice(party.play(), 9, None))
    friend = party.people[1]
    friend.tell(deeds.tell, Kind.TEXT, "Well played! " * 8 + "x." * 48)
    party.exchange()
    visit(page, party.route(0))
    page.locator("button[data-tile]").first.wait_for()
    yield "friends, with a move to send"
    party.join(party.newcomer()).tell(deeds.tell, Kind.CLAIMED, about=friend.id)
    party.exchange()
    visit(page, party.route(0))
    button(page, "Allow").wait_for()
    yield "a claim to a seat"
    page.keyboard.press("m")
    yield "a table's messages"
    page.keyboard.press("Escape")
    choose(page, "Game", "This table")
    page.get_by_text("What has happened").click()
    yield "a table's sheet"
    button(page, "Play on another device").click()
    button(page, "Forget it here").wait_for()
    yield "a private link"
    party = _named(dealt_party("partners", seed=8))
    party.people[1].tell(deeds.resign)
    party.exchange()
    next(islice(party.play(), 5, None))
    visit(page, party.route(0))
    page.locator("button[data-tile]").first.wait_for()
    yield "a computer in a friend's seat"
    party, _ann, old, _new = moved_seat(target=500)
    next(islice(_named(party).play(), 6, None))
    come_back(party, old)
    visit(page, party.route(0))
    button(page, "Play on").wait_for()
    yield "an old browser's appeal"
    party, ann, old, _new = moved_seat(1, target=500)
    _named(party).play_round()
    come_back(party, old)
    ann.tell(deeds.answer_appeal, allowed=False)
    party.exchange()
    visit(page, party.route(1))
    button(page, "Forget it here").wait_for()
    expect(button(page, "Copy link")).to_have_count(0)
    yield "an appeal that is lost"
    party = _named(dealt_party(seed=5)).play_out()
    party.people[1].tell(deeds.ask_for_rematch)
    party.exchange()
    visit(page, party.route(0))
    page.locator(".result .checked").wait_for()
    yield "a rematch on offer"
    for route in ("", "friends"):
        visit(page, route)
        yield f"tables on #{route}"


TOURS = [homes, pages, bones, triangles, four_seats, results, review, dialogs, plain_words]
TOURS += [trains, coops, partners, daily, practice, history, lobbies, friends, rooms, anyone]
TOURS += [pad]
TOURS += [summaries, ratings]


def findings(page, tour, examine):
    """What `examine` has to say of each sight."""
    found = []
    for sight in tour(page):
        rest(page)
        found += [f"{sight}: {finding}" for finding in examine()]
    return found


def layout_findings(page, tour, examine):
    """The same, a fifth quicker, when only sizes and places matter: a clear page is not painted."""
    set_opacity = "(opacity) => { document.documentElement.style.opacity = opacity; }"
    page.evaluate(set_opacity, "0")
    try:
        return findings(page, tour, examine)
    finally:
        page.evaluate(set_opacity, "")
