"""However a match with friends ends, History, Scores and the table tell everyone the same."""

import io
import json
import os
import random
from pathlib import Path
from zipfile import ZipFile

import pytest

from boneyard.core.moves import Action
from boneyard_web.friends import deeds
from boneyard_web.friends.events import Revealed
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.rivals import rivals_of
from tests.ui.company import (
    banner,
    device,
    exchange,
    follow,
    heading,
    link_of,
    place_of,
    play_round,
    rest,
    send,
    use,
)
from tests.ui.party import Party, dealt_party
from tests.ui.player import choose, dialog
from tests.ui.stored import backup, everything, restore, rounds_in, set_aside_in, surveyed, tab
from tests.ui.test_dishonesty import until_honest_can_blame, with_a_fit
from tests.ui.tree import click, control, fill, find, find_all, inserts, text_of

SAMPLE = Path(__file__).parents[1] / "stored" / "backup-3-endings.json"

pytestmark = pytest.mark.usefixtures("small_budget")


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(0).randbytes)


def devices(party):
    return [device(party.route(number)) for number in range(len(party.people))]


def table(*terms, **more):
    return devices(dealt_party(*terms, **more))


def resign(app, *others):
    use(app, "Game", "Resign", "Resign")
    exchange(app, *others)


def tell(app, deed, *others):
    app.context.tables.in_view.act(deed)
    rest(app, 0)
    exchange(app, *others)


def go_on(apps):
    for app in apps:
        if find_all(app, "button", "Next round"):
            use(app, "Next round")


def play_out(apps):
    for _ in range(40):
        go_on(apps)
        play_round(apps)
        if place_of(apps[0]).table.is_over:
            return
    raise AssertionError("the match does not end")


def hand_over(absent, asker, *others):
    """Once the table waits for them, with whatever consent that takes."""
    present = [asker, *others]
    go_on(present)
    play_round(present)
    player = place_of(absent).player
    tell(asker, lambda table: deeds.hand_over(table, player), *others)
    for other in others:
        use(other, "Allow")
    exchange(*present)
    assert place_of(asker).table.latest.start.away


def scores(app):
    return {rival.name: dict(rival.verdicts) for rival in rivals_of(app.saves, "").values()}


def history_of(app):
    return device("history", app.host.storage)


def listed(app):
    """Each entry's verdict, title and lines, less its date."""

    def entry(item):
        lines = [text_of(line) for line in find_all(item, "small")[:-1]]
        lines = [line for line in lines if not line.startswith("Best of")]
        return text_of(find(item, "span.outcome")), text_of(find(item, "b")), *lines

    return [entry(item) for item in find_all(find(app, "section.past-games"), "li")]


def history(app):
    return listed(history_of(app))


def opponents(app):
    return [text_of(option) for option in find_all(control(app, "Opponent"), "option")][1:]


def header(app):
    return text_of(find(find(app, "section.result"), "header"))


def forfeited(size, seed=0):
    """The cheat's name, and everyone's devices, the cheat's first."""
    cheat = with_a_fit(party := dealt_party("block", size, seed))
    cheat.tamper = lambda deed: (
        [] if isinstance(deed.body, Revealed) and deed.body.is_challenge else [deed]
    )
    cheat.play(Action.PASS)
    until_honest_can_blame(party, cheat)
    apps = devices(party)
    return cheat.table.me.name, [apps.pop(party.people.index(cheat)), *apps]


def test_a_match_that_is_played_out():
    play_out(apps := table("block", 3, target=20))
    [winner] = place_of(apps[0]).table.latest.match.winners
    names = ["Ann", "Bob", "Cy"]
    for seat, app in enumerate(apps):
        others = [name for name in names if name != names[seat]]
        verdict = "Won" if seat == winner else "Lost"
        assert history(app)[0] == (verdict, "Block match", f"against {', '.join(others)}")
        assert scores(app) == {
            name: {"won" if seat == winner else "lost" if name == names[winner] else "drawn": 1}
            for name in others
        }


@pytest.mark.parametrize("game", GAMES)
def test_resigning_before_any_move_is_a_loss_in_every_game(game):
    ann, bob, *_others = apps = table(game)
    resign(*apps)
    [(verdict, *_lines, how)] = history(ann)
    assert (verdict, how, scores(ann)["Bob"]) == ("Lost", "You resigned.", {"lost": 1})
    if len(apps) == 2:
        [(verdict, _title, against, how)] = history(bob)
        assert (verdict, against, how) == ("Won", "against Ann", "Ann resigned.")
        assert scores(bob) == {"Ann": {"won": 1}}


def test_a_resignation_keeps_the_rounds_before_it_and_the_score():
    play_round(apps := table("block", target=500))
    go_on(apps)
    ann, bob = apps
    resign(bob, ann)
    end, first = rounds_in(ann.saves)
    assert (end.number, end.totals, first.last) == (2, first.totals, False)
    assert any(end.totals)
    assert history(ann)[0] == ("Won", "Block match", "against Bob", "Bob resigned.")
    assert history(bob)[0] == ("Lost", "Block match", "against Ann", "You resigned.")


def test_two_who_resign_at_once_have_no_winner():
    ann, bob = table("block")
    resign(ann)
    resign(bob, ann)
    assert [[each[0] for each in history(app)] for app in (ann, bob)] == [["Drawn"]] * 2
    assert (scores(ann), scores(bob)) == ({"Bob": {"drawn": 1}}, {"Ann": {"drawn": 1}})


def test_a_resignation_that_comes_after_the_last_round_is_taken_out_again():
    party = dealt_party(seed=1)
    ann, bob = party.people
    while ann.table.latest.shared.played.steps[3:] == ():
        party.step()
    stale = device(party.route(0))
    resign(stale)
    assert [each[-1] for each in history(stale)] == ["You resigned."]
    party.play_out()
    follow(stale, party.route())
    verdict = {(0,): "won", (1,): "lost", (): "drawn"}[bob.table.latest.match.winners]
    assert history(stale) == [(verdict.title(), "Dominoes", "against Bob")]
    assert scores(stale) == {"Bob": {verdict: 1}}


def a_computer_wins_for_cy():
    for seed in range(30):
        party = dealt_party("block", 3, seed, target=10)
        apps = devices(party)
        party.people[2].tell(deeds.resign)
        party.exchange()
        if party.play_out().people[0].table.latest.match.winners == (2,):
            for app in apps:
                follow(app, party.route())
                rest(app, 60_000)
            return apps
    raise AssertionError("it never does")


def test_one_who_resigns_has_lost_though_her_computer_wins():
    ann, _bob, cy = a_computer_wins_for_cy()
    assert history(cy) == [("Lost", "Block match", "against Ann, Bob", "You resigned.")]
    assert scores(cy) == {"Ann": {"lost": 1}, "Bob": {"lost": 1}}
    assert history(ann)[0] == ("Lost", "Block match", "against Bob, Sol (medium)", "Cy resigned.")
    assert scores(ann) == {"Bob": {"drawn": 1}, "Cy": {"won": 1}}
    for app, whom in (ann, "Cy"), (cy, "you"):
        assert header(app).startswith("Luna wins the match")
        assert f"Luna, a computer, plays for {whom}." in header(app)
        assert not find_all(app, "section.result", data_won=True)
    use(cy, "Review")
    assert "Luna" in text_of(cy)
    follow(cy, "scores")
    assert not find_all(cy, "button", "Go through 1 round")


@pytest.mark.parametrize(("game", "target"), [("partners", 10), ("train", 1), ("scored", 10)])
def test_nothing_that_her_computer_does_is_shown_as_hers(game, target):
    party = dealt_party(game, 4, target=target)
    party.people[2].tell(deeds.resign)
    party.exchange()
    party.play_out().people[2].tell(deeds.ask_for_rematch)
    cy = device(party.route(2))
    assert "Luna, a computer, plays for you." in header(cy)
    assert not find_all(cy, "section.result", data_won=True)
    assert not {"You", "Cy", "Us"} & {*map(text_of, find_all(cy, "span.name"))}
    card = find(inserts(device("", cy.host.storage))["home-waiting"], "span.sides")
    own_side = ["Ann", "Luna"] if game == "partners" else ["Luna"]
    assert [*map(text_of, find_all(card, "span.name"))][: len(own_side)] == own_side
    assert [(each[0], each[-1]) for each in history(cy)] == [("Lost", "You resigned.")]


def test_one_who_resigns_keeps_only_the_rounds_that_she_played():
    ann, bob, cy = apps = table("block", 3, target=45)
    play_round(apps)
    go_on(apps)
    resign(cy, ann, bob)
    assert heading(cy) == "You resigned"
    before = rounds_in(cy.saves)
    assert [(each.number, each.is_cut_short) for each in before] == [(2, True), (1, False)]
    play_round([ann, bob])
    exchange(*apps)
    play_out([ann, bob])
    exchange(*apps)
    assert rounds_in(cy.saves) == before
    assert before[0].totals == before[1].totals
    assert not any(each.is_cut_short for each in rounds_in(ann.saves))


def test_of_several_who_resign_each_loses_to_those_who_were_still_playing():
    ann, bob, cy = table("block", 3)
    resign(cy, ann, bob)
    resign(bob, ann, cy)
    resign(ann, bob, cy)
    assert [history(app) for app in (cy, bob, ann)] == [
        [("Lost", "Block match", "against Ann, Bob", "You resigned.")],
        [("Lost", "Block match", "against Ann, Sol (medium)", "Cy resigned. You resigned.")],
        [
            (
                "Lost",
                "Block match",
                "against Sol (medium)",
                "Cy resigned. Bob resigned. You resigned.",
            )
        ],
    ]
    assert scores(cy) == {"Ann": {"lost": 1}, "Bob": {"lost": 1}}
    assert scores(bob) == {"Ann": {"lost": 1}, "Cy": {"won": 1}}
    assert scores(ann) == {"Bob": {"won": 1}, "Cy": {"won": 1}}


def test_no_computer_is_said_to_have_resigned():
    ann, bob = table("partners", computers=2)
    resign(ann, bob)
    resign(bob, ann)
    assert header(bob) == "Match resignedAnn resigned. You resigned."


@pytest.mark.parametrize("size", [2, 3])
def test_a_false_move_forfeits_the_match(size):
    name, (cheat, *honest) = forfeited(size)
    [(verdict, *_lines, how)] = history(cheat)
    assert (verdict, how) == ("Lost", "You forfeited: your device broke the rules.")
    assert [*scores(cheat).values()] == [{"lost": 1}] * len(honest)
    for app in honest:
        [(verdict, *_lines, how)] = history(app)
        assert (verdict, how) == ("Won", f"{name} forfeited: their device broke the rules.")
        assert scores(app)[name] == {"won": 1}
        assert header(app).startswith("You win the match")


def test_a_seat_that_is_never_taken_back_gives_its_player_no_result():
    ann, bob, cy = table("block", 3, target=20)
    hand_over(cy, ann, bob)
    play_out([ann, bob])
    exchange(ann, bob, cy)
    assert (history(cy), scores(cy)) == ([], {})
    assert ([*scores(ann)], [*scores(bob)]) == (["Bob"], ["Ann"])
    assert {each[2] for each in history(ann)} == {"against Bob, Sol (medium)"}
    page = history_of(ann)
    assert opponents(page) == ["Sol (medium)", "Bob, by link"]
    fill(page, "Opponent", "computer:medium")
    rest(page, 0)
    assert listed(page) == history(ann)
    for app in ann, bob:
        use(app, "Rematch")
    exchange(ann, bob, cy)
    assert (place_of(ann).table.match, [*scores(ann)], scores(cy)) == (2, ["Bob"], {})


def test_a_seat_that_is_taken_back_counts_again():
    ann, bob, cy = apps = table("block", 3, target=45)
    hand_over(cy, ann, bob)
    play_round([ann, bob])
    exchange(*apps)
    use(cy, "Take it back")
    exchange(*apps)
    go_on([ann, bob])
    play_out(apps)
    played = [each.number for each in rounds_in(ann.saves) if not each.seats[2].level]
    assert [each.number for each in rounds_in(cy.saves)] == played
    assert played
    assert 1 not in played
    opposite = {"won": "lost", "lost": "won", "drawn": "drawn"}
    [verdict] = scores(ann)["Cy"]
    assert scores(cy)["Ann"] == {opposite[verdict]: 1}
    assert (history(cy)[0][0] == "Won") == (verdict == "lost")


def test_games_that_a_return_undoes_stay_as_games_against_the_computer():
    ann, bob = apps = table("deltas")
    for _ in range(2):
        hand_over(ann, bob)
        play_out([bob])
        assert "A computer plays for Ann." in text_of(find(bob, "button.seat"))
        send(bob, ann)
        exchange(*apps)
        use(ann, "Take it back")
        exchange(*apps)
    assert [each[2] for each in history(bob)] == ["against Sol (medium)"] * 2
    assert (history(ann), scores(ann), scores(bob)) == ([], {}, {})
    resign(ann, bob)
    assert (len(history(bob)), scores(bob)) == (3, {"Ann": {"won": 1}})


def test_a_match_that_another_browser_played_is_taken_out_when_the_seat_is_taken_back():
    ann, bob = devices(party := dealt_party())
    use(browser := device(party.route()), "I am Ann")
    send(browser, bob)
    use(bob, "Allow")
    exchange(bob, browser)
    resign(browser, bob)
    assert (len(history(bob)), scores(bob)) == (1, {"Ann": {"won": 1}})
    exchange(ann, bob)
    use(ann, "Take it back")
    exchange(ann, bob, browser)
    assert not place_of(bob).table.is_over
    assert [(history(app), scores(app)) for app in (ann, bob, browser)] == [([], {})] * 3


def test_a_round_that_is_played_again_after_a_return_shows_its_result():
    ann, bob = apps = table("block", target=500)
    hand_over(ann, bob)
    play_round([bob])
    use(bob, "Next round")
    use(browser := device(link_of(bob)), "I am Ann")
    send(browser, bob)
    assert "The game would return to the round that they left." in banner(bob)
    use(bob, "Allow")
    exchange(*(apps := [bob, browser]))
    play_round(apps)
    assert all(find_all(app, "button", "Next round") for app in apps)


def test_a_table_that_is_removed_leaves_its_results():
    play_round(apps := table("block", target=500))
    use(ann := apps[0], "Next round", "Table", "Remove table", "Remove table")
    assert [each[1] for each in history(ann)] == ["Block match", "Block, round 1"]
    assert scores(ann) == {"Bob": {"lost": 1}}


def test_a_match_that_was_cut_short_has_no_record_to_review_share_save_or_judge():
    ann, bob = apps = table("block", target=500)
    resign(ann, bob)
    page = history_of(bob)
    assert find_all(find(find(page, "section.past-games"), "ol"), "button") == []
    assert find_all(page, "button", "Save as zip") == []
    for app in apps:
        use(app, "Rematch")
    exchange(*apps)
    play_round(apps)
    page = history_of(bob)
    assert (len(listed(page)), len(find_all(page, "button.past-game"))) == (2, 1)
    click(page, "Save as zip")
    rest(page)
    [(_name, content)] = page.host.downloads
    archive = ZipFile(io.BytesIO(content))
    assert [archive.read(n).decode() for n in archive.namelist()] == [
        rounds_in(bob.saves)[0].record
    ]
    fill(page, "Result", "won")
    rest(page, 0)
    assert listed(page)[-1][-1] == "Ann resigned."
    follow(page, "scores")
    rest(page)
    use(page, "Go through 1 round")
    assert set_aside_in(page.saves) == []


def test_a_backup_brings_such_an_ending_once():
    ann, bob = table("deltas")
    resign(ann, bob)
    other, file = device(), backup(bob.saves)
    assert surveyed(other.saves, file).adds()["round"] == 1
    for _ in range(2):
        restore(other.saves, file)
    assert surveyed(other.saves, file).adds()["round"] == 0
    assert (history(other), scores(other)) == (history(bob), {"Ann": {"won": 1}})


def test_the_stored_sample_of_endings():
    app = device()
    assert restore(app.saves, SAMPLE.read_bytes()).survey.contents.unreadable == 0
    assert [(each[0], each[-1]) for each in history(app)] == [
        ("Won", "Ann forfeited: their device broke the rules."),
        ("Lost", "You resigned."),
        ("Won", "Ann resigned."),
    ]
    assert [seat.chair for seat in rounds_in(app.saves)[1].seats] == [1, 0]


@pytest.mark.parametrize(
    "damage",
    [{"resigned": []}, {"resigned": [2]}, {"awarded": "1"}, {"chairs": [1, 1]}, {"chairs": [1]}],
)
def test_a_damaged_ending_is_refused(damage):
    restore(saves := tab()[0], SAMPLE.read_bytes())
    kept = next(each for each in everything(saves, ROUNDS) if each.resigned)
    with pytest.raises(ValueError, match="missing or wrong"):
        ROUNDS.read(json.loads(ROUNDS.text_of(kept)) | damage)


@pytest.mark.parametrize(("game", "size"), [("block", 3), ("partners", 4), ("train", 5)])
def test_a_stand_in_is_named_and_heard_as_a_computer(game, size):
    party = dealt_party(game, size)
    party.people[2].tell(deeds.resign)
    party.exchange()
    app = device(party.route(0))
    seat = find(app, "button.siding" if game == "train" else "button.seat", data_seat="2")
    assert text_of(find(seat, "span.name")) == "Luna"
    assert text_of(find(seat, "small.level")) == "for Cy"
    assert find(seat, "use", href="#sign-robot")
    assert "Luna, a computer, plays for Cy." in (seat.attributes.get("aria-label") or text_of(seat))
    choose(app, "Score sheet")
    assert "Luna, a computer, plays for Cy." in dialog(app)
    assert "Cy" not in map(text_of, find_all(app, "span.name"))


@pytest.mark.parametrize(("game", "size", "computers"), [("deltas", 2, 0), ("scored", 4, 2)])
def test_everyone_keeps_their_emblem_and_name_through_a_rematch(game, size, computers):
    def looks(app):
        return {name.label: name.emblem for name in app.screen.state.names}

    apps = devices(Party(game, size, target=computers * 10, computers=computers).seat())
    before = [looks(app) for app in apps]
    for _ in range(2):
        play_out(apps)
        for app in apps:
            use(app, "Rematch")
        exchange(*apps)
        assert [looks(app) for app in apps] == before
    assert place_of(apps[0]).table.match == 3
    page = history_of(apps[0])
    find_all(page, "button.past-game")[0].handlers["click"]()
    rest(page, 0)
    assert {name.label: name.emblem for name in page.screen._names} == before[0]


def test_a_card_on_the_home_screen_keeps_its_emblems_through_a_rematch():
    def signs(app):
        card = find(inserts(device("", app.host.storage))["home-waiting"], "span.sides")
        return [each.attributes["href"] for each in find_all(card, "use")]

    ann, bob = apps = table("deltas")
    assert (signs(ann), signs(bob)) == (["#sign-star", "#sign-sun"], ["#sign-sun", "#sign-star"])
    resign(ann, bob)
    for app in apps:
        use(app, "Rematch")
    exchange(*apps)
    assert (signs(ann), signs(bob)) == (["#sign-star", "#sign-sun"], ["#sign-sun", "#sign-star"])
