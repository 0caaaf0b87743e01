"""What holds on every screen, and in every dialog."""

import json
import re
from functools import cache, partial

import pytest

from boneyard.coach.verdicts import judge
from boneyard_web.friends import deeds
from boneyard_web.play.contest import GAMES, Seat, slug
from boneyard_web.screens.puzzles.sets import names_in
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.ui.options import SPEEDS, THEMES
from boneyard_web.ui.text import _, catalogue
from tests.bots.positions import finish
from tests.catalogues import pseudo_language
from tests.ui.company import device
from tests.ui.fakes import FakeHost, played_out
from tests.ui.party import Party, dealt_party
from tests.ui.player import open_tab, sit, undrawn_tab
from tests.ui.positions import storage_with
from tests.ui.stored import dealt, finished, play, tab
from tests.ui.tree import click, control, draw, find_all, inserts, name_of, walk

pytestmark = pytest.mark.usefixtures("seeded_secrets")


@cache
def verdict_on(view, move, names):
    return finish(judge(view, move, names))


@pytest.fixture(autouse=True)
def _judging_once(monkeypatch):
    """A tour opens the same review afresh for each of its buttons."""

    def recall(view, move, names):
        yield None
        return verdict_on(view, move, tuple(names))

    monkeypatch.setattr("boneyard_web.screens.analysis.judge", recall)


@cache
def a_past():
    saves, host = tab()
    saves.plans.choose_player("Я")
    for game in "dominoes", "block":
        play(saves, host, [1, 2], game, name="Я")
    return host.storage


def with_a_past(route):
    return open_tab(a_past().copy(), route)


def resuming(contest):
    """A start. Each use of it has its own copy of the storage."""
    stored = cache(lambda: storage_with(contest))
    return lambda: undrawn_tab(stored().copy(), slug(contest.rules), reloaded=True)


def reviewing(game):
    app = open_tab(None, review_route(finished(1, game).round))
    app.host.settle()
    app.press("End")
    return app


def pressing(name, *how):
    click(app := open_tab(*how), _(name))
    return app


def with_friends(gather, *, is_seated=True):
    """A start, at the table of the party that is gathered."""

    @cache
    def route():
        party = gather()
        for person in party.people:
            person.tell(deeds.rename, "Я")
        party.exchange()
        return party.route(0 if is_seated else None)

    return lambda: device(route())


STARTS = {
    **{f"{game} in play": resuming(played_out(dealt(1, game), moves=6)) for game in GAMES},
    **{f"{game} finished": resuming(finished(1, game)) for game in GAMES},
    **{route or "home": partial(with_a_past, route) for route in ("", "scores", "history")},
    "two people": resuming(played_out(dealt(seats=(Seat(), Seat("Я"))), moves=3)),
    "new match": partial(open_tab, None, "partners"),
    "practice": partial(open_tab, None, deal_route(dealt().round, 1)),
    "review": partial(reviewing, "dominoes"),
    **{
        route: partial(open_tab, None, route) for route in ("calendar", "puzzles", "lessons", "pad")
    },
    "daily": partial(open_tab, None, "daily=2027-01-04"),
    "puzzle": partial(open_tab, None, f"puzzle={names_in('1')[0]}"),
    "puzzle answered": partial(pressing, "Answer", None, f"puzzle={names_in('1')[0]}"),
    "lesson": partial(open_tab, None, "lesson=fives"),
    "friends": partial(open_tab, None, "friends"),
    "inviting": partial(device, "invite=partners"),
    "invited": with_friends(Party, is_seated=False),
    "no room": with_friends(dealt_party, is_seated=False),
    "friends in play": with_friends(partial(dealt_party, "partners", computers=1)),
    "friends finished": with_friends(lambda: dealt_party().play_out()),
    "bad link": partial(open_tab, None, "review=1"),
}


def whole_page(app):
    return [draw(app), *inserts(app).values()]


def buttons(app):
    page = whole_page(app)
    return [n for n in find_all(find_all(page, "dialog") or page, "button") if n.handlers]


def tour(start, presses=()):
    """Yield the app as it starts, after each button, and after each in a dialog that that opens."""
    app = start()
    for index in presses:
        buttons(app)[index].handlers["click"]()
    app.refresh()
    yield app
    if not presses or (len(presses) == 1 and app.dialogs.current):
        for index in {name_of(node): n for n, node in enumerate(buttons(app))}.values():
            yield from tour(start, (*presses, index))


class Untouchable:
    def __getattr__(self, name):
        raise AssertionError(f"rendering used the storage's {name}")


def effects(app):
    host = app.host
    asked = host.sounds, host.focused, host.revealed, host.scrolled, host.requests, host.tasks
    parts = app.screen, app.dialogs, app.context, app.screen.stage or app
    return [*map(list, asked), host.route, *(dict(vars(part)) for part in parts)]


def rendered_to_no_effect(app, monkeypatch):
    before = effects(app)
    with monkeypatch.context() as patch:
        for port in app.host.database, app.host.local_storage:
            patch.setattr(port, "_storage", Untouchable())
        page = [app.render(), *app.screen.inserts().values()]
    assert effects(app) == before
    return page


def words_in(app, page):
    yield app.screen.title
    for node in walk(page):
        if node.attributes.get("translate") != "no":
            yield from (child for child in node.children if isinstance(child, str))
        labels = ("aria-label", "aria-valuetext", "title", "placeholder", "data-text")
        yield from (node.attributes.get(name, "") for name in labels)


# A fingerprint and its command, a sample of notation, the fake browser's dates, a language's name.
NOT_LANGUAGE = re.compile(r"^[0-9a-f]{12,}$|^printf .*|^game: (?s:.*)|at -?\d+ s|^English$")


@cache
def pseudo_catalogue():
    return json.dumps(pseudo_language()["game"])


def english_in(app):
    words = words_in(app, whole_page(app))
    return [w for w in words if re.search("[A-Za-z]{2}", NOT_LANGUAGE.sub("", w))]


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_rendering_changes_nothing_and_every_word_can_be_translated(start, monkeypatch):
    monkeypatch.setattr(FakeHost, "catalogue", pseudo_catalogue())
    catalogue.load(FakeHost().language())
    monkeypatch.setattr(catalogue, "load", lambda _: None)  # or each tab would parse it again
    pages = (words_in(app, rendered_to_no_effect(app, monkeypatch)) for app in tour(start))
    shown = {NOT_LANGUAGE.sub("", words) for words in set().union(*pages)}
    assert any("т" in words for words in shown)
    assert not [words for words in shown if re.search("[A-Za-z]{2}", words)]


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_change_of_language_leaves_no_word_behind(start, monkeypatch):
    app = start()
    if app.screen.name not in ("home", "table"):  # the only two that can change it
        app.arrive("")
    app.context.open_options()
    monkeypatch.setattr(FakeHost, "catalogue", pseudo_catalogue())
    app.translate()
    assert not english_in(app)


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_dialog_that_was_opened_before_a_change_of_language_keeps_no_word(start, monkeypatch):
    for index in [
        n for n, node in enumerate(buttons(start())) if "data-tile" not in node.attributes
    ]:
        buttons(app := start())[index].handlers["click"]()
        if app.screen.name not in ("home", "table") or not app.dialogs.current:
            continue
        draw(app)
        app.dialogs.close()
        with monkeypatch.context() as patch:
            patch.setattr(FakeHost, "catalogue", pseudo_catalogue())
            app.translate()
            buttons(app)[index].handlers["click"]()
            assert not english_in(app)


@pytest.mark.parametrize(("label", "values"), [("Speed", SPEEDS), ("Theme", THEMES)])
def test_the_options_menu_offers_every_value_that_can_be_stored(label, values):
    app = sit(dealt())
    click(app, "Options")
    offered = [option.attributes["value"] for option in control(app, label).children]
    assert offered == list(values)
