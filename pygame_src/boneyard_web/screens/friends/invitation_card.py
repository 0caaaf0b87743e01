"""An invitation as a card, for the home screen and for lists of tables."""

from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button


def invitation_card(
    heading: str, words: str, open_it: Click, decline: Click, key: str = ""
) -> Node:
    """Give a `key` if two may have one heading."""
    told = el("span", el("strong", heading)), " ", el("span", el("small.badge", words))
    return el(
        "div.table-card.invited",
        button(told, open_it, style="game-card"),
        button(_("Not now"), decline),
        key=key or heading,
        role="group",
        aria_label=heading,
    )
