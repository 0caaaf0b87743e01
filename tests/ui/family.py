"""Tabs that share a room."""

from boneyard_web.rooms.books import RESULTS
from boneyard_web.rooms.entries import Report, Score, signed
from tests.ui.company import NAMES, follow, link_of, sit_down, use
from tests.ui.curve import CURVE
from tests.ui.tree import fill, find, find_all, submit, text_of

SETTLED = 15_000  # milliseconds, for those who are in a room to have tended its relays


def make_room(club, game="dominoes", title="Sundays"):
    app = club.open("friends")
    use(app, "Make a room")
    fill(app, "The room’s name", title)
    fill(app, "Your name", NAMES[0])
    fill(app, "Its usual game", game)
    submit(app)
    if app.dialogs.current:
        submit(app)
    club.wait(SETTLED)
    return app


def join(club, link, name):
    app = club.open(link)
    fill(app, "Your name", name)
    submit(app)
    club.wait(SETTLED)
    return app


def family(club, people=2, game="dominoes"):
    maker = make_room(club, game)
    return [maker, *(join(club, link_of(maker), name) for name in NAMES[1:people])]


def open_room(app):
    [(opened, _steward)] = app.context.rooms._open.values()
    return opened


def room_of(app):
    return open_room(app).room


def go_in(club, *apps):
    for app in apps:
        follow(app, open_room(app).link())
    club.wait(SETTLED)


def back(club, app, route=None):
    """The same browser, opened afresh."""
    if app in club.apps:
        club.close(app)
    return club.open(open_room(app).link() if route is None else route, app.host.storage)


def members(app):
    return [text_of(find(row, "div")) for row in find_all(find(app, "ul.members"), "li")]


def tables(app):
    card = next(each for each in find_all(app, "section.card") if find_all(each, "h2", "Tables"))
    return [text_of(row) for row in find_all(card, "li")]


def standings(app):
    rows = find_all(find_all(find(app, "section.standings"), "tbody"), "tr")
    return {text_of(row.children[0]): [int(text_of(td)) for td in row.children[1:]] for row in rows}


def go(app, name):
    [route] = {link.attributes["href"] for link in find_all(app, "a", name)}
    follow(app, route)


def open_table(club, host, *guests):
    find(host, "div.opening").children[0].handlers["click"]()
    club.wait()
    for guest in guests:
        go(guest, "Join")
        club.wait()
        sit_down(guest, NAMES[club.apps.index(guest) % len(NAMES)])
        club.wait()
    if find_all(host, data_start=True):
        use(host, "Start the game")
    club.wait(SETTLED)


def write(club, app, text):
    app.screen.open_messages()
    fill(app, "Message", text)
    submit(app, "form.compose")
    club.wait()
    app.dialogs.close()


def messages(club, app):
    app.screen.open_messages()
    club.wait(0)
    said = [text_of(each) for each in find_all(app, "p.text")]
    app.dialogs.close()
    return said


def reports_of(winner, loser, day, number, time, game="dominoes"):
    """As their devices would sign them. Each of the two is a `Room`."""
    scores = Score(winner.member, "", 0, "won", 0), Score(loser.member, "", 1, "lost", 0)
    report = Report(time, day, f"{number:016x}", 1, game, scores)
    return [signed(CURVE, each.key, each.id, report) for each in (winner, loser)]


def has_results(app):
    return sum(mark.size for name, mark in room_of(app).books.items() if name.startswith(RESULTS))


def close_all(club):
    for app in list(club.apps):
        club.close(app)


def remove(club, maker, name):
    use(maker, "This room", "Remove a member", name, "Remove")
    club.wait(SETTLED)
