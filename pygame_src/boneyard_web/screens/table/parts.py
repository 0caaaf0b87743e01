"""What a kind of table has in place of the usual parts, and what a player may do there."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.ui.markup import Child, Node, el

_NO_HELP = phrase("There is no hint or undo here.")


class WayBack(NamedTuple):
    route: str = ""
    label: Phrase = phrase("Home")


class Parts(NamedTuple):
    menu: Child = None  # in place of New, and the other items for a game of one's own
    buttons: Child = None  # by the hand, in place of Undo and Hint
    banner: Child = None  # over the board
    label: str = ""  # by the player's name
    summary: Child = None  # in the result
    rating: Child = None  # what the result did to it
    onward: Child = None  # from the end of the game or match, in place of a new one
    beside_onward: Child = None  # in place of Share and Review
    is_brief: bool = False  # the result has no hands and no score sheet
    has_previews: bool = True  # of scores, if the player wants them. They may give an answer away
    link: str | None = None  # to this table
    way_back: WayBack = WayBack()  # by the arrow
    way_out: str = ""  # the route that Exit leads to
    unread: int | None = None  # of its own messages, if it has them in place of the board's
    no_hint: Phrase = _NO_HELP  # the answers to those keys, where it has its own `buttons`
    no_undo: Phrase = _NO_HELP
    players: Phrase | None = None  # the button that opens its seating, if that can be changed
    fairness: Phrase | None = None  # why its deal is fair, if its fingerprint proves anything
    waiting: str = ""  # what the table waits for, if not simply a move
    verdict: str = ""  # on how fairly a finished round was dealt and played
    is_forfeit: bool = False  # that verdict is what ended it
    is_called_off: bool = False  # so that nobody has won it
    remark: str = ""  # under the score sheet
    may_quit: bool = False  # or else there is only an exit
    overtaken: Phrase | None = phrase("This game has moved on in another tab.")


def way_on(label: str, route: str) -> Node:
    return el("a.button.primary", label, href=f"#{route}", data_rest=True)
