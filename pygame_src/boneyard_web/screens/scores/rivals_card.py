"""The running score against each friend."""

from collections import Counter
from collections.abc import Mapping

from boneyard.core.phrases import counted, phrase, series
from boneyard_web.play.seat_names import AboutSeat, Name, friend, you
from boneyard_web.storage.rivals import Rival
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import person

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


def rivals_card(rivals: Mapping[str, Rival], whose: Name | None = None) -> Node | None:
    def row(person_id: str) -> Node:
        name, verdicts = rivals[person_id]
        told = el("b", person(friend(name).label)), el("p.muted", running_score(verdicts, whose))
        score = el("b.score", f"{verdicts['won']} : {verdicts['lost']}", aria_hidden="true")
        return el("li", el("div", told), score, key=person_id)

    most_met = sorted(rivals, key=lambda each: -rivals[each].verdicts.total())
    card = el("section.card", el("h2", _("Against friends")), el("ul.friends", map(row, most_met)))
    return card if rivals else None
