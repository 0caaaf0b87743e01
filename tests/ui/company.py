"""Tables with friends, on devices that send each other links."""

import random

from boneyard_web.storage.rivals import rivals_of
from tests.ui.fakes import FakeHost, started
from tests.ui.party import NAMES
from tests.ui.player import BOARD
from tests.ui.tree import click, control, draw, fill, find, find_all, inserts, submit, text_of


def device(route="", storage=None, *, messages="local", host=None, again=False):
    """A tab. Unless it is given a host that has some, its site has no relay."""
    host = host or FakeHost(storage, messages)
    app = started(host)
    host.on_route = app.arrive
    follow(app, route, again=again)
    return app


def follow(app, link, *, again=False):
    """Open a link, or go to a route."""
    app.host.route = link.rpartition("#")[2]
    app.arrive(app.host.route, again=again)
    until_opened(app)
    rest(app, 0)


def until_opened(app):
    """A screen may take a few transactions to open."""
    app.host.advance(10 * app.host.storage.lag)
    if app.host in (internet := app.host.network.internet).hosts:
        internet.advance(10 * app.host.storage.lag)


def reloaded(app):
    return device(app.host.route, app.host.storage, messages=app.host.messages, again=True)


def rest(app, milliseconds=4000):
    """Long enough for moves to be shown, and not for a notice to go."""
    for _ in range(2):
        draw(app)
        app.host.advance(milliseconds / 2)
    if app.screen.stage and app.screen.stage.box != BOARD:
        app.screen.stage.resize(BOARD)


def link_of(app):
    return find(app, data_link=True).attributes["data-link"]


def send(app, *others):
    for other in others:
        follow(other, link_of(app))


def exchange(*apps):
    """Links go to and fro until no device has more to say."""
    while len({place_of(app).table.log.ids for app in apps}) > 1:
        before = [place_of(app).table.log.ids for app in apps]
        for app in apps:
            rest(app, 0)
            send(app, *(other for other in apps if other is not app))
        if before == [place_of(app).table.log.ids for app in apps]:
            break


def place_of(app):
    return app.context.tables.in_view.place


def sit_down(app, name=""):
    fill(app, "Your name", name)
    submit(app)
    rest(app, 0)


def company(game="dominoes", people=2, arrange=lambda host: None, **more):
    """Ann's, Bob's and so on, each with the table as it was dealt."""
    host = device(f"invite={game}", **more)
    fill(host, "Your name", NAMES[0])
    arrange(host)
    rest(host)
    guests = []
    for name in NAMES[1:people]:
        guests.append(guest := device(link_of(host), **more))
        sit_down(guest, name)
        send(guest, host)
    rest(host)
    if find_all(host, data_start=True):
        use(host, "Start the game")
    exchange(host, *guests)
    return [host, *guests]


def take_turn(app, source=None):
    """By the buttons that are on offer."""
    source = source or random.Random(0)
    assert app.screen.turn == "player"
    turn = app.screen.state.game.turn_began
    while app.screen.turn == "player" and app.screen.state.game.turn_began == turn:
        tree = draw(app)
        options = (
            find_all(find_all(tree, id="targets"), data_move=True)
            or find_all(tree, data_playable=True)
            or find_all(tree, data_move=True)
        )
        source.choice(options).handlers["click"]()
        while app.screen.is_busy:
            app.host.step()
    rest(app, 0)


def to_move(apps):
    return next(app for app in apps if app.screen.turn == "player")


def play_round(apps, seed=0):
    """Until everyone is looking at its result."""
    source = random.Random(seed)
    while any(app.screen.turn in ("player", "computer") for app in apps):
        if any(app.screen.turn == "player" for app in apps):
            take_turn(to_move(apps), source)
        for app in apps:
            rest(app, 20_000)
        exchange(*apps)


def use(app, *names):
    for name in names:
        click(app, name)
        rest(app, 0)


def heading(app):
    return text_of(find(find(app, "div.invitation"), "h2"))


def banner(app):
    return text_of(find_all(find_all(app, "div.banner"), "p"))


def seat_computer(host, number, level="Kiko easy"):
    click(host, aria_label=find_all(host, "button.chair")[number].attributes["aria-label"])
    use(host, level)


def waiting_for(apps):
    return next(app for app in apps if app.screen.turn == "friend")


def notice(app):
    return text_of(find(app, "p.notice"))


def cards(app):
    follow(app, "")
    return [text_of(card) for card in find_all(inserts(app)["home-waiting"], "button.game-card")]


def say(app, text):
    app.screen.open_messages()
    fill(app, "Message", text)
    submit(app, "form.compose")
    app.dialogs.close()


def two_and_two():
    def arrange(host):
        for number in (1, 3):
            seat_computer(host, number)

    return company("partners", arrange=arrange)


def scores(app):
    return {rival.name: dict(rival.verdicts) for rival in rivals_of(app.saves, "").values()}


def private_link(app):
    use(app, "Table", "Play on another device")
    link = control(app, "Link").attributes["value"]
    app.dialogs.close()
    return link
