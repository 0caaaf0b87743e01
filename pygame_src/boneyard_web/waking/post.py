"""Waking a friend's device. The relay can read a wake, so it says next to nothing."""

from collections.abc import Callable
from enum import StrEnum, auto
from urllib.parse import quote

from boneyard_web.ports import Host
from boneyard_web.ui.text import _
from boneyard_web.waking.topics import is_address


class Reason(StrEnum):
    TURN = auto()
    DEVICE = auto()  # a deal, a draw or a result needs it
    START = auto()  # a table is ready for its host
    MESSAGE = auto()
    REMATCH = auto()
    OVER = auto()
    ASKED = auto()  # a request for a seat needs an answer
    INVITED = auto()
    TABLE = auto()  # one has been opened in a room


def sentences() -> dict[Reason, str]:
    return {
        Reason.TURN: _("Your turn."),
        Reason.DEVICE: _("The game needs your device. Open it to go on."),
        Reason.START: _("Your table is ready to start."),
        Reason.MESSAGE: _("You have a new message."),
        Reason.REMATCH: _("A friend would like a rematch."),
        Reason.OVER: _("Your game is over."),
        Reason.ASKED: _("A request for a seat needs your answer."),
        Reason.INVITED: _("You are invited to a game."),
        Reason.TABLE: _("A table is open. Come and play."),
    }


def wake(
    host: Host, address: str, table_id: str, reason: Reason, then: Callable[[bool], object]
) -> None:
    """`then` is told whether the relay took it. A friend gave the address, so it may be any."""
    if not is_address(host, address):
        then(False)
        return
    # Headers would need a preflight, which a page that is closing has no time for.
    click = quote(f"{host.address}#open={table_id}", safe="")
    url = f"{address}?tags={reason}&click={click}"

    async def post() -> None:
        then((await host.push.fetch("POST", url, sentences()[reason])).status == 200)

    host.start(post())
