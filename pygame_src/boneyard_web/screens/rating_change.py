"""What a game or match that is over did to its player's rating, or why it did nothing."""

from boneyard.core.phrases import phrase
from boneyard_web.play.contest import Contest
from boneyard_web.play.rated import Unrated, why_unrated
from boneyard_web.screens.rating_marks import provisional_in_words, rating_in_words
from boneyard_web.storage.ratings import climb_in
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import signed

_UNRATED = {
    Unrated.HELPED: phrase("Not rated, after a hint or an undo."),
    Unrated.TOO_SHORT: phrase("Not rated: under half the usual length."),
    Unrated.TOO_LONG: phrase("Not rated: over four times the usual length."),
}


def rating_change(saves: Saves, contest: Contest, *, explains: bool = False) -> Node | None:
    """Only the latest match has its change at hand. A backup may have brought a later one."""
    if (result := contest.result) is None:
        return None
    climb = climb_in(saves, result.game, result.player)
    why = why_unrated(contest.rules, contest.match.target, assisted=contest.assisted)
    if why and climb.latest != contest.id:  # that of an earlier release counts all the same
        return el("p.rated", say(_UNRATED[why]))
    if not climb.rated:
        return None
    change = None
    if climb.latest == contest.id and climb.rated > 1:  # before the first, there was no rating
        points = climb.trail[-1] - climb.trail[-2]
        change = el("b.change", signed(points), data_gain=points > 0)
    label = _("Provisional rating") if climb.rating.is_provisional else _("Your rating")
    label = _("Your first rating") if climb.rated == 1 else label
    label = label if climb.latest == contest.id else _("Your rating now")
    note = None
    if explains and climb.rating.is_provisional:
        note = el("small", provisional_in_words())
    figure = el("b", str(climb.rating.shown))
    return el("p.rated", el("span", label), " ", figure, " ", change, note)


def change_in_words(saves: Saves, contest: Contest) -> str:
    """For a match that ends with no result on show. Empty if it moved no rating."""
    result = contest.result
    if not result or (climb := climb_in(saves, result.game, result.player)).latest != contest.id:
        return ""
    rating = rating_in_words(climb.rating)
    return _("{game}: your rating is now {rating}.", game=contest.rules.title, rating=rating)
