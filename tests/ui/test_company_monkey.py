"""Random presses, reloads and dropped lines, on the screens that need a relay."""

import random

import pytest

from boneyard_web.friends.stored_places import PLACES
from tests.ui.club import MINUTE, Club
from tests.ui.company import follow
from tests.ui.family import SETTLED, family, open_room
from tests.ui.stored import everything, set_aside_in
from tests.ui.tree import draw, find_all, text_of, walk

_FOR_GOOD = "Leave", "Remove", "Forget it"


def press_anything(app, source, *, spares):
    page = draw(app)
    tree = find_all(page, "dialog") or page
    nodes = [n for n in walk(tree) if n.handlers or n.attributes.get("href", "")[1:]]
    nodes = [n for n in nodes if n.tag != "use" and text_of(n).strip() not in spares]
    onward = {"data-move", "data-playable", "data-rest", "data-join"}
    useful = [
        n for n in nodes if onward & {*n.attributes} or "primary" in n.attributes.get("class", "")
    ]
    if not nodes:
        return
    node = source.choice(useful if useful and source.random() < 0.7 else nodes)
    if not node.handlers:
        follow(app, node.attributes["href"])
        return
    event, handler = source.choice(list(node.handlers.items()))
    if event == "change":
        values = [option.attributes["value"] for option in find_all(node, "option")]
        handler(source.choice(values or ["20", "Ann", "Zoë", ""]))
    elif event not in ("keys", "upload"):
        handler()


def wander(club, source, routes, steps, check=lambda app: None, spares=()):
    for _ in range(steps):
        app, luck = source.choice(club.apps), source.random()
        if luck < 0.02:
            club.close(app)
            club.open(app.host.route, app.host.storage)
        elif luck < 0.04:
            app.host.network.go_offline(silently=source.random() < 0.5)
        elif luck < 0.12:
            app.host.network.go_online()
        elif luck < 0.2 or app.screen.name in ("home", "review", "scores", "history"):
            follow(app, source.choice(routes))
        elif luck < 0.21:
            source.choice(club.relays).forget()
        else:
            press_anything(app, source, spares=spares)
        club.wait(source.choice([0, 100, 100, 1_500, 1_500, 20_000]))
        check(app)
    for app in club.apps:
        app.host.network.go_online()
        assert set_aside_in(app.saves) == []


@pytest.mark.parametrize("spares", [_FOR_GOOD, ()])
def test_members_who_press_anything_end_with_the_same_room(spares, effort, monkeypatch):
    for seed in range(effort(1, 3)):
        monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
        club = Club()
        link = open_room(family(club, 3)[0]).link()
        wander(club, random.Random(seed), [link], 250, spares=spares)
        for app in club.apps * 2:
            follow(app, link)
            club.wait(SETTLED)
        club.wait(12 * MINUTE)
        rooms = (open_room(app).room for app in club.apps if app.screen.name == "room")
        assert len({room.state for room in rooms if room.me}) <= 1


def test_strangers_who_press_anything_never_have_two_games(effort, monkeypatch):
    def has_one_game(app):
        tables = (place.table for place in everything(app.saves, PLACES) if not place.is_removed)
        assert sum(t.roll.is_between_strangers and not t.is_over for t in tables) <= 1

    for seed in range(effort(1, 3)):
        monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
        club = Club()
        for _ in range(3):
            club.open("anyone")
        wander(club, random.Random(seed), ["anyone", "anyone=deltas,fives"], 300, has_one_game)
