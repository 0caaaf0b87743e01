"""The running score against each friend."""

from collections import Counter
from collections.abc import Mapping

from boneyard.core.phrases import counted, phrase, series
from boneyard_web.play.seat_names import AboutSeat, Name, friend, you
from boneyard_web.storage.rivals import Rival
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, person

_SCORE = AboutSeat(
    phrase("You have won {won} and lost {lost}"), phrase("{Name} has won {won} and lost {lost}")
)
_SOMETIMES = {
    "drawn": counted("{count} undecided", "{count} undecided"),
    "partners": counted("{count} as partners", "{count} as partners"),
}


def running_score(verdicts: Counter[str], whose: Name | None = None) -> str:
    if not verdicts:
        return _("Your first game together")
    score = _SCORE.of(whose or you(), won=verdicts["won"], lost=verdicts["lost"])
    rest = (
        words.given(count=verdicts[name]) for name, words in _SOMETIMES.items() if verdicts[name]
    )
    return say(phrase("{score}", score=series([score, *rest])))


def again_button(name: str, play: Click, game: str = "") -> Node:
    words = el("span", _("Play {name} again", **friend(name).arguments))
    return button([words, [" ", el("small", game)] if game else None], play, style="primary")


def rival_row(person_id: str, rival: Rival, whose: Name | None, buttons: Child) -> Node:
    name, verdicts = rival
    told = el("b", person(friend(name).label)), el("p.muted", running_score(verdicts, whose))
    score = el("b.score", f"{verdicts['won']} : {verdicts['lost']}", aria_hidden="true")
    again = el("div.again", buttons) if buttons else None
    return el("li", el("div", told), score, again, key=person_id)


def rivals_card(
    rivals: Mapping[str, Rival], whose: Name, buttons: Mapping[str, Child]
) -> Node | None:
    most_met = sorted(rivals, key=lambda each: -rivals[each].verdicts.total())
    rows = (rival_row(each, rivals[each], whose, buttons.get(each)) for each in most_met)
    card = el("section.card", el("h2", _("Against friends")), el("ul.friends.rivals", rows))
    return card if rivals else None
