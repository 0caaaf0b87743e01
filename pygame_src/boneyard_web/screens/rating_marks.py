"""A rating, as it is shown and spoken."""

from boneyard.rating import Rating
from boneyard_web.storage.ratings import rating_in
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, with_markup


def rating_in_words(rating: Rating) -> str:
    """For a label, or to be read aloud: "1662, provisional"."""
    figure = str(rating.shown)
    return _("{rating}, provisional", rating=figure) if rating.is_provisional else figure


def provisional_in_words() -> str:
    return _(
        "Provisional: it starts from {start}, and settles after some matches.",
        start=str(Rating().shown),
    )


def rating_mark(rating: Rating) -> Node:
    """It shows "1662?" while it is provisional, and a screen reader hears it in words."""
    if not rating.is_provisional:
        return el("span.rating", str(rating.shown))
    seen = el("span", f"{rating.shown}?", aria_hidden="true")
    return el("span.rating", seen, el("span.hidden", rating_in_words(rating)))


def rating_note(saves: Saves, game: str, player: str) -> Node | None:
    if not (rating := rating_in(saves, game, player)):
        return None
    words = with_markup(_("Rating {rating}"), rating=rating_mark(rating))
    return el("span.own-rating", words)
