"""The links on the home screen that deal one of the player's last games again."""

from boneyard_web.play.contest import Contest, slug
from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.play.seat_names import names_at
from boneyard_web.play.terms import house_rules_in_words, length_in_words
from boneyard_web.screens.rating_marks import rating_note
from boneyard_web.screens.rematch import rematch_of
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.emblems import portrait
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import same
from boneyard_web.ui.text import _, ngettext, say, with_markup
from boneyard_web.ui.widgets import icon

AGAIN = "again"  # in a game's route, where the id of a saved one may be


def play_again_links(saves: Saves) -> list[Node]:
    last = (saves.shelf.last_played(game) for game in saves.shelf.played_lately())
    return [_link(saves, rematch_of(saves, contest)) for contest in last if contest]


def _link(saves: Saves, contest: Contest) -> Node:
    rules, target, player = contest.rules, contest.match.target, saves.options.player
    game, is_alone = slug(rules), len(contest.people) == 1
    face, words = _against_computers(contest) if is_alone else _with_people(contest, player)
    terms = [length_in_words(rules, target)] if target else []
    terms += house_rules_in_words(rules)
    return el(
        "a.way-in",
        face,
        el(
            "span",
            el("b", _("Play again"), el("span.hidden", ": ")),
            el("span", words),
            el("small", " ", " · ".join(terms)) if terms else None,
        ),
        " ",
        rating_note(saves, game, player) if is_alone else None,
        icon("next"),
        href=f"#{game}={AGAIN}",
        key=game,
        data_rest=True,
    )


def _against_computers(contest: Contest) -> tuple[Node, Child]:
    """The strongest opponent stands for them all."""
    level = contest.strongest_opponent
    words, name = _("{game}, against {name}"), el("span", say(OPPONENTS[level].name))
    return portrait(level), with_markup(words, game=_title(contest), name=name)


def _with_people(contest: Contest, player: str) -> tuple[Node, Child]:
    face, people = el("span.portrait", icon("people")), contest.people
    others = [seat for seat in people if not same(contest.seats[seat].name, player)]
    if len(people) == 2 and len(others) == 1 and contest.seats[others[0]].name:
        name = el("bdi", names_at(contest.rules, contest.seats)[others[0]].label)
        return face, with_markup(_("{game}, with {names}"), game=_title(contest), names=name)
    count = ngettext("{count} person", "{count} people", len(people))
    return face, with_markup(_("{game}, for {people}"), game=_title(contest), people=count)


def _title(contest: Contest) -> Node:
    return el("strong", say(contest.rules.title))
